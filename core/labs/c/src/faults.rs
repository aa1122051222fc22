//! What can go wrong in any C program, in words. The lab adds `who` and `place` to each message.

use super::elements::{dimensions, element, is_structured};
use super::files::Files;
use lockstep_cc::Pos;
use lockstep_cc::ir::Shape;
use lockstep_protocol::{Diagnostic, Edit, Msg, Verdict, msg};
use lockstep_vm::fault::{
    Fault, Limit, MemoryAccess, Misuse, Recursion, Report, StreamMisuse, Touch,
};
use lockstep_vm::host::recursion::{MAX_NESTED_WAITS, MAX_THREAD_STACK_BYTES};
use lockstep_vm::inspect::Named;
use lockstep_vm::libc::{MAX_FILE_BYTES, MAX_FILES, MAX_OUTPUT_BYTES};
use lockstep_vm::memory::{self, Origin};
use lockstep_vm::{MAX_HOST_DEPTH, MAX_WARP_DEPTH};

const UNDEFINED: &str = "undefined-arithmetic";
const UNKNOWN_FORMAT: &str = "unknown-format";

/// Whether a diagnostic's code is that of a fault with which the run still counts as finished.
pub(crate) fn is_warning(code: &str) -> bool {
    code == UNDEFINED || code == UNKNOWN_FORMAT
}

/// How the list of checks marks a problem.
pub fn verdict(problem: &Diagnostic) -> Verdict {
    if problem.is_error() {
        Verdict::Bad
    } else {
        Verdict::Caution
    }
}

/// A machine cannot start only if its globals alone are past the limit.
pub fn too_large(_: Fault) -> Diagnostic {
    Diagnostic::error("limit", memory_limit()).on(Edit::PROGRAM)
}

pub fn memory_limit() -> Msg {
    msg!("c.limit.memory", limit = memory::MAX_BYTES >> 20)
}

/// Returns the diagnostic's code and its message. The lab has already dealt with the faults that
/// only its own machine has.
pub fn describe(files: &Files, report: &Report) -> (&'static str, Msg) {
    match &report.fault {
        Fault::Memory(misuse, access) => {
            let (code, problem) = misused(*misuse, report, access);
            (code, about(problem, files, report, access))
        }
        Fault::Unterminated(access) => {
            let problem = about(msg!("c.fault.unterminated"), files, report, access);
            ("uninitialized-read", problem)
        }
        Fault::UnsetVariable(name) => (
            "uninitialized-read",
            msg!("c.fault.unset-variable", name = &**name),
        ),
        Fault::DivisionByZero => ("arithmetic", msg!("c.fault.division")),
        Fault::DivisionOverflow => ("arithmetic", msg!("c.fault.division-overflow")),
        Fault::Undefined(undefined) => (UNDEFINED, super::undefined::describe(*undefined)),
        Fault::FormatOnGpu(conversion) => (
            UNKNOWN_FORMAT,
            msg!("c.fault.format-on-gpu", conversion = conversion.as_str()),
        ),
        Fault::NotFunction => ("bad-call", msg!("c.fault.not-function")),
        Fault::NoResult(function) => ("bad-call", msg!("c.fault.no-result", name = &**function)),
        Fault::NegativeLength(_) => ("out-of-bounds", msg!("cc.negative-length")),
        Fault::Format {
            conversion,
            has_argument,
        } => {
            let problem = if *has_argument {
                msg!("c.fault.format")
            } else {
                msg!("c.fault.format-missing")
            };
            (
                "bad-format",
                problem.with("conversion", conversion.as_str()),
            )
        }
        Fault::Stream(misuse) => {
            let problem = match misuse {
                StreamMisuse::Null => msg!("c.file.null"),
                StreamMisuse::Closed => msg!("c.file.closed"),
                StreamMisuse::Wild => msg!("c.file.wild"),
            };
            ("bad-file", problem)
        }
        Fault::Assertion(condition) => (
            "assertion",
            msg!("c.fault.assertion", condition = condition.as_str()),
        ),
        Fault::Thrown(what) => ("exception", msg!("c.fault.thrown", what = what.as_str())),
        Fault::Unsupported(what) => ("unsupported", msg!("cc.unsupported", name = &**what)),
        Fault::Limit(limit) => match limit_reached(*limit, files, report) {
            Some(problem) => ("limit", problem),
            None => ("assertion", msg!("c.fault.aborted")),
        },
        _ => ("assertion", msg!("c.fault.aborted")),
    }
}

/// Returns `None` for the limits that each lab words for itself.
fn limit_reached(limit: Limit, files: &Files, report: &Report) -> Option<Msg> {
    Some(match limit {
        Limit::Memory => with_recursion(memory_limit(), files, report),
        Limit::Output => {
            let problem = msg!("c.limit.output", limit = MAX_OUTPUT_BYTES >> 20);
            with_recursion(problem, files, report)
        }
        Limit::Files => msg!(
            "c.file.limit",
            count = MAX_FILES,
            size = MAX_FILE_BYTES >> 20
        ),
        Limit::Depth if report.thread.is_some() => msg!("c.limit.depth", limit = MAX_WARP_DEPTH),
        Limit::Depth => msg!("c.limit.depth", limit = MAX_HOST_DEPTH),
        Limit::Stacks => msg!("c.limit.stacks", limit = memory::MAX_STACK_BYTES >> 20),
        Limit::ThreadStack => msg!("c.limit.thread-stack", limit = MAX_THREAD_STACK_BYTES >> 20),
        Limit::NestedWaits => msg!("c.limit.nested-waits", limit = MAX_NESTED_WAITS),
        Limit::Instructions | Limit::Threads | Limit::RaceHistory => return None,
    })
}

/// Adds to the message of a limit that it was reached deep in a recursion, if it was.
pub fn with_recursion(problem: Msg, files: &Files, report: &Report) -> Msg {
    let Some(Recursion { call, depth }) = report.recursion else {
        return problem;
    };
    let line = files.line(call);
    msg!("c.limit.in-recursion", problem, depth, line)
}

pub fn verb(touch: Touch) -> Msg {
    let verb = match touch {
        Touch::Read => "reads",
        Touch::Write => "writes",
        Touch::Atomic => "updates",
    };
    Msg::within("c.verb", verb)
}

/// Adds `does`, `what` (an element), `array` and the sizes to a message about memory.
pub fn about(problem: Msg, files: &Files, report: &Report, access: &MemoryAccess) -> Msg {
    let object = access.object.unwrap_or_default();
    let touch = if access.write {
        Touch::Write
    } else {
        Touch::Read
    };
    let named = report.name.as_ref();
    let array = match (named, object.origin) {
        (Some(named), _) => Msg::plain(&*named.name),
        (None, Origin::Call(pos)) if !pos.in_library() => {
            msg!("c.allocated-at", line = files.line(pos))
        }
        _ => msg!("c.unnamed"),
    };
    let what = match named {
        Some(named) => Msg::plain(accessed_part(named, access)),
        None => msg!(
            "c.element-of",
            index = index_of(access).to_string(),
            array = array.clone()
        ),
    };
    let count = match named.map(|named| &named.shape) {
        Some(shape @ Shape::Array(_, length @ 1..)) if is_structured(shape) => *length,
        _ => object.size / access.stride.max(1),
    };
    problem
        .with("does", verb(touch))
        .with("what", what)
        .with("array", array)
        .with("count", f64::from(count))
        .with("bytes", object.size)
        .with("size", access.size)
        .with("offset", access.offset as f64)
        .with("freed", object.freed.unwrap_or(0).to_string())
}

fn index_of(access: &MemoryAccess) -> i64 {
    access.offset.div_euclid(access.stride.max(1).into())
}

/// Spells the part of a named object that an access is to, such as `sum`, `a[3]` or `grid[1][2].x`.
fn accessed_part(named: &Named, access: &MemoryAccess) -> String {
    let stride = access.stride.max(1);
    // A string or a block of bytes is named by where it starts.
    let size = if stride == 1 { 1 } else { access.size };
    if is_structured(&named.shape)
        && let Some(part) = element(named, access, size)
    {
        return part;
    }
    let object = access.object.unwrap_or_default();
    let index = index_of(access);
    let is_lone_variable = object.size / stride == 1 && !matches!(object.origin, Origin::Call(_));
    if is_lone_variable && index == 0 {
        return named.name.to_string();
    }
    format!("{}[{index}]", named.name)
}

/// Returns the diagnostic's code, and a message that is still to be given to [`about`].
pub fn misused(misuse: Misuse, report: &Report, access: &MemoryAccess) -> (&'static str, Msg) {
    match misuse {
        Misuse::Null => ("out-of-bounds", msg!("c.fault.null")),
        Misuse::OutOfBounds => ("out-of-bounds", out_of_bounds(report.name.as_ref(), access)),
        Misuse::Freed => ("use-after-free", freed(access)),
        Misuse::ReadOnly => ("wrong-memory", msg!("c.fault.read-only")),
        // An access that is in place within its array is let down by the array itself.
        Misuse::Misaligned if access.offset % access.size.max(1) as i64 == 0 => {
            ("misaligned", msg!("c.vectors.misaligned-array"))
        }
        Misuse::Misaligned => ("misaligned", msg!("c.vectors.misaligned")),
        Misuse::Unset => ("uninitialized-read", msg!("c.fault.unset")),
        _ => ("out-of-bounds", msg!("c.fault.wild")),
    }
}

fn freed(access: &MemoryAccess) -> Msg {
    match access.object.and_then(|object| object.freed) {
        // An access of no bytes is a call of `free`.
        Some(1..) if access.size == 0 => msg!("c.fault.freed-twice"),
        Some(1..) => msg!("c.fault.freed"),
        _ => msg!("c.fault.gone"),
    }
}

/// Counts in elements where the access is to one of the object's own, and in bytes where it is not.
fn out_of_bounds(named: Option<&Named>, access: &MemoryAccess) -> Msg {
    let shape = named.map_or(&Shape::Opaque, |named| &named.shape);
    let is_block = access.stride == 1 && access.size > 1;
    let starts_inside =
        named.is_some_and(|named| (0..i64::from(named.size)).contains(&access.offset));
    if is_structured(shape) && starts_inside {
        return msg!("c.fault.overrun-from");
    }
    if !is_block && let Some(sizes) = dimensions(shape) {
        return msg!("c.fault.bounds-of-matrix", sizes);
    }
    // No number has more than 8 bytes, so a wider access is to a vector such as `float4`.
    let is_cast = match shape {
        Shape::Array(element, _) => element
            .size()
            .is_some_and(|size| u64::from(size) < access.size),
        _ => access.size > 8,
    };
    let bytes = access.object.unwrap_or_default().size;
    let ends_in_element = access.stride > 4 && !bytes.is_multiple_of(access.stride);
    if is_block || is_cast || ends_in_element || matches!(shape, Shape::Record(_)) {
        return msg!("c.fault.overrun");
    }
    msg!("c.fault.bounds")
}

/// Stands in the working for the times and speedups that a run which did not end does not have.
pub fn unfinished(files: &Files, pos: Pos, is_deadlock: bool) -> Msg {
    let sentence = if is_deadlock {
        msg!("c.working.deadlock")
    } else {
        msg!("c.working.stopped")
    };
    sentence.with("line", files.line(pos))
}
