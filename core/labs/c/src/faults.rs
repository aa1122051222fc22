//! What can go wrong in any C program, in words. The lab adds `who` and `place` to each message.

use super::elements::{dimensions, element, is_structured};
use super::files::Files;
use lockstep_cc::Pos;
use lockstep_cc::ir::Shape;
use lockstep_protocol::{Diagnostic, Edit, Msg, msg};
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Misuse, Recursion, Report, Touch};
use lockstep_vm::host::recursion;
use lockstep_vm::inspect::Named;
use lockstep_vm::libc::MAX_OUTPUT_BYTES;
use lockstep_vm::memory::{self, Origin};

/// A machine cannot start only if its globals alone are past the limit.
pub fn too_large(_: Fault) -> Diagnostic {
    Diagnostic::error("limit", memory_limit()).on(Edit::PROGRAM)
}

pub fn memory_limit() -> Msg {
    msg!("c.limit.memory", limit = memory::MAX_BYTES >> 20)
}

/// The code and the message. The lab has dealt with the troubles that only its own machine has.
pub fn describe(files: &Files, report: &Report) -> (&'static str, Msg) {
    match &report.fault {
        Fault::Memory(misuse, spot) => {
            let (code, problem) = misused(*misuse, report, spot);
            (code, about(problem, files, report, spot))
        }
        Fault::Unterminated(spot) => (
            "uninitialized-read",
            about(msg!("c.fault.unterminated"), files, report, spot),
        ),
        Fault::UnsetVariable(variable) => (
            "uninitialized-read",
            msg!("c.fault.unset-variable", name = &**variable),
        ),
        Fault::DivisionByZero => ("arithmetic", msg!("c.fault.division")),
        Fault::NotFunction => ("bad-call", msg!("c.fault.not-function")),
        Fault::NoResult(function) => ("bad-call", msg!("c.fault.no-result", name = &**function)),
        Fault::NegativeLength(_) => ("out-of-bounds", msg!("cc.negative-length")),
        Fault::Format {
            conversion,
            has_argument: true,
        } => (
            "bad-format",
            msg!("c.fault.format", conversion = conversion.as_str()),
        ),
        Fault::Format { conversion, .. } => (
            "bad-format",
            msg!("c.fault.format-missing", conversion = conversion.as_str()),
        ),
        Fault::Assertion(condition) => (
            "assertion",
            msg!("c.fault.assertion", condition = condition.as_str()),
        ),
        Fault::Thrown(what) => ("exception", msg!("c.fault.thrown", what = what.as_str())),
        Fault::Unsupported(what) => ("unsupported", msg!("cc.unsupported", name = &**what)),
        Fault::Limit(Limit::Memory) => ("limit", with_recursion(memory_limit(), files, report)),
        Fault::Limit(Limit::Output) => {
            let problem = msg!("c.limit.output", limit = MAX_OUTPUT_BYTES >> 20);
            ("limit", with_recursion(problem, files, report))
        }
        Fault::Limit(Limit::Depth) => (
            "limit",
            msg!(
                "c.limit.depth",
                limit = lockstep_vm::MAX_DEPTH[usize::from(report.thread.is_some())]
            ),
        ),
        Fault::Limit(Limit::Stacks) => (
            "limit",
            msg!("c.limit.stacks", limit = memory::MAX_STACK_BYTES >> 20),
        ),
        Fault::Limit(Limit::ThreadStack) => (
            "limit",
            msg!(
                "c.limit.thread-stack",
                limit = recursion::MAX_THREAD_STACK_BYTES >> 20
            ),
        ),
        Fault::Limit(Limit::NestedWaits) => (
            "limit",
            msg!("c.limit.nested-waits", limit = recursion::MAX_NESTED_WAITS),
        ),
        _ => ("assertion", msg!("c.fault.aborted")),
    }
}

/// Adds to the message of a limit that it was reached deep in a recursion, if it was.
pub fn with_recursion(problem: Msg, files: &Files, report: &Report) -> Msg {
    match report.recursion {
        Some(Recursion { call, depth }) => {
            msg!(
                "c.limit.in-recursion",
                problem,
                depth,
                line = files.line(call)
            )
        }
        None => problem,
    }
}

pub fn verb(touch: Touch) -> Msg {
    Msg::within("c.verb", ["reads", "writes", "updates"][touch as usize - 1])
}

/// Adds `does`, `what` (an element), `array` and the sizes to a message about memory.
pub fn about(problem: Msg, files: &Files, report: &Report, spot: &MemoryAccess) -> Msg {
    let (object, stride) = (
        spot.object.unwrap_or_default(),
        i64::from(spot.stride.max(1)),
    );
    let array = match (&report.name, object.origin) {
        (Some(named), _) => Msg::plain(&*named.name),
        (None, Origin::Call(pos)) if !pos.in_library() => {
            msg!("c.allocated-at", line = files.line(pos))
        }
        _ => msg!("c.unnamed"),
    };
    let (index, count) = (
        spot.offset.div_euclid(stride),
        i64::from(object.size) / stride,
    );
    let declared_whole = count == 1 && index == 0 && !matches!(object.origin, Origin::Call(_));
    let structured = report
        .name
        .as_ref()
        .filter(|named| is_structured(&named.shape));
    // A string or a block of bytes is named by where it starts.
    let part =
        structured.and_then(|named| element(named, spot, if stride == 1 { 1 } else { spot.size }));
    let what = match (part, &report.name) {
        (Some(part), _) => Msg::plain(part),
        (None, Some(named)) if declared_whole => Msg::plain(&*named.name),
        (None, Some(named)) => Msg::plain(format!("{}[{index}]", named.name)),
        (None, None) => msg!(
            "c.element-of",
            index = index.to_string(),
            array = array.clone()
        ),
    };
    let count = match structured.map(|named| &named.shape) {
        Some(Shape::Array(_, length @ 1..)) => i64::from(*length),
        _ => count,
    };
    let problem = problem
        .with(
            "does",
            verb(if spot.write {
                Touch::Write
            } else {
                Touch::Read
            }),
        )
        .with("what", what)
        .with("array", array);
    let problem = problem
        .with("count", count as f64)
        .with("bytes", object.size);
    problem
        .with("size", spot.size)
        .with("offset", spot.offset as f64)
        .with("freed", object.freed.unwrap_or(0).to_string())
}

/// The message is still to be given to [`about`].
pub fn misused(misuse: Misuse, report: &Report, spot: &MemoryAccess) -> (&'static str, Msg) {
    match misuse {
        Misuse::Null => ("out-of-bounds", msg!("c.fault.null")),
        Misuse::OutOfBounds => ("out-of-bounds", out_of_bounds(report.name.as_ref(), spot)),
        Misuse::Freed => (
            "use-after-free",
            match spot.object.and_then(|object| object.freed) {
                Some(1..) if spot.size == 0 => msg!("c.fault.freed-twice"),
                Some(1..) => msg!("c.fault.freed"),
                _ => msg!("c.fault.gone"),
            },
        ),
        Misuse::ReadOnly => ("wrong-memory", msg!("c.fault.read-only")),
        Misuse::Unset => ("uninitialized-read", msg!("c.fault.unset")),
        _ => ("out-of-bounds", msg!("c.fault.wild")),
    }
}

/// Counts in elements where the access is to one of the object's own, and in bytes where it is not.
fn out_of_bounds(named: Option<&Named>, spot: &MemoryAccess) -> Msg {
    let shape = named.map_or(&Shape::Opaque, |named| &named.shape);
    let is_block = spot.stride == 1 && spot.size > 1;
    let starts_inside =
        named.is_some_and(|named| (0..i64::from(named.size)).contains(&spot.offset));
    if is_structured(shape) && starts_inside {
        return msg!("c.fault.overrun-from");
    }
    if let Some(sizes) = dimensions(shape).filter(|_| !is_block) {
        return msg!("c.fault.bounds-of-matrix", sizes);
    }
    // No number has more than 8 bytes, so a wider access is to a vector such as `float4`.
    let is_cast = match shape {
        Shape::Array(element, _) => element
            .size()
            .is_some_and(|size| u64::from(size) < spot.size),
        _ => spot.size > 8,
    };
    let bytes = spot.object.unwrap_or_default().size;
    let ends_in_element = spot.stride > 4 && !bytes.is_multiple_of(spot.stride);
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
