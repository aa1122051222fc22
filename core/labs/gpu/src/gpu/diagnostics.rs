//! What went wrong in a run, in words.

use super::model::CudaProgram;
use super::wording::{memory_name, thread_name};
use lockstep_cuda::{CudaMachine, Illegal, MAX_THREADS, ThreadId};
use lockstep_labs_c::faults::{self, about, verb};
use lockstep_labs_c::threads::hosted::Problems;
use lockstep_labs_c::{folder, output};
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Misuse, Report, Touch};
use lockstep_vm::memory::Kind;

/// A diagnostic's code, and its message.
type Problem = (&'static str, Msg);

/// The compiler's warnings, and those about the run's input and output.
pub fn warnings(model: &CudaProgram, end: &CudaMachine) -> Vec<Diagnostic> {
    let mut warnings = model.files.warnings(&model.program);
    if end.lost_output {
        warnings.push(Diagnostic::warning(
            "unflushed-output",
            msg!("gpu.output.lost"),
        ));
    }
    if let Some(warning) = output::input_warning(&end.process.console, &end.settings.input) {
        warnings.push(warning);
    }
    warnings.extend(folder::warnings(&model.files, &end.process.folder));
    warnings
}

pub fn of_host_threads(model: &CudaProgram, now: &CudaMachine) -> Problems {
    Problems::of(&model.files, now.threads.as_ref(), &now.host, &now.memory)
}

pub fn explain(model: &CudaProgram, report: &Report) -> Diagnostic {
    let (code, problem) = describe(model, report);
    let who = match report.thread {
        Some(thread) => name(report, thread),
        None => msg!("gpu.the-host"),
    };
    let message = with_place(problem, report).with("who", who);
    model.files.diagnostic(code, report.pos, message)
}

fn describe(model: &CudaProgram, report: &Report) -> Problem {
    let settings = &model.start.settings;
    match &report.fault {
        Fault::Memory(misuse, access) => misused(model, report, *misuse, access),
        Fault::Refused(misuse, access) => refused(model, report, *misuse, access),
        Fault::Race {
            access,
            touch,
            other,
            other_touch,
            other_pos,
        } => {
            // Threads that update one word of global memory on the same line want an atomic.
            let is_shared = access
                .object
                .is_some_and(|object| object.kind == Kind::Shared);
            let wants_atomic = *touch != Touch::Read
                && *other_touch != Touch::Atomic
                && other_pos.line == report.pos.line
                && !is_shared;
            let advice = if wants_atomic {
                msg!("gpu.race.atomic")
            } else {
                how_to_order(model, report, *other)
            };
            let problem = msg!(
                "gpu.fault.race",
                other = name(report, *other),
                other_does = verb(*other_touch),
                other_line = model.files.line(*other_pos),
                advice,
                does = verb(*touch)
            );
            ("data-race", about(problem, &model.files, report, access))
        }
        Fault::Barrier {
            waiting,
            absent,
            example,
            other_barrier,
        } => {
            let problem = match *other_barrier {
                Some(pos) => msg!(
                    "gpu.fault.barrier-other",
                    other_line = model.files.line(pos)
                ),
                None => msg!("gpu.fault.barrier-skipped"),
            };
            let problem = problem
                .with("waiting", *waiting)
                .with("absent", *absent)
                .with("example", name(report, *example));
            ("barrier-divergence", problem)
        }
        Fault::Deadlock if settings.device.runs_in_lockstep() => {
            ("deadlock", msg!("gpu.fault.deadlock-lockstep"))
        }
        Fault::Deadlock => ("deadlock", msg!("gpu.fault.deadlock")),
        Fault::Launch(illegal) => (
            "illegal-launch",
            msg!("gpu.fault.launch", why = illegal_launch(*illegal)),
        ),
        Fault::NotSymbol => ("wrong-memory", msg!("gpu.fault.not-symbol")),
        Fault::Limit(Limit::Instructions) => (
            "limit",
            msg!("gpu.limit.instructions", limit = settings.limit),
        ),
        Fault::Limit(Limit::Threads) => ("limit", msg!("gpu.limit.threads", limit = MAX_THREADS)),
        Fault::Limit(Limit::RaceHistory) => ("limit", msg!("gpu.limit.history")),
        _ => faults::describe(&model.files, report),
    }
}

/// What would order the reported thread and `other`, which depends on how far apart they are.
fn how_to_order(model: &CudaProgram, report: &Report, other: ThreadId) -> Msg {
    let Some(own) = report.thread.filter(|own| own.block == other.block) else {
        return msg!("gpu.race.grid");
    };
    let same_warp = own.thread / 32 == other.thread / 32;
    if same_warp && !model.start.settings.device.runs_in_lockstep() {
        msg!("gpu.race.warp")
    } else {
        msg!("gpu.race.block")
    }
}

/// The name of a thread of the launch that a report is about.
fn name(report: &Report, thread: ThreadId) -> Msg {
    match &report.shape {
        Some(shape) => thread_name(thread, shape),
        None => Msg::plain(""),
    }
}

/// Adds the kind of memory that the fault was in.
fn with_place(problem: Msg, report: &Report) -> Msg {
    let object = report.fault.access().and_then(|access| access.object);
    problem.with("place", memory_name(object.unwrap_or_default().kind))
}

/// A bad access by the program itself.
fn misused(model: &CudaProgram, report: &Report, misuse: Misuse, access: &MemoryAccess) -> Problem {
    let (code, problem) = match misuse {
        Misuse::WrongSide if report.thread.is_some() => {
            ("wrong-memory", msg!("gpu.fault.host-pointer"))
        }
        Misuse::WrongSide => ("wrong-memory", msg!("gpu.fault.device-pointer")),
        Misuse::Misaligned if report.thread.is_some() => {
            ("misaligned", msg!("gpu.fault.misaligned"))
        }
        Misuse::InFlight => ("data-race", msg!("gpu.fault.in-flight")),
        Misuse::BadFree => ("wrong-memory", msg!("gpu.fault.bad-free")),
        _ => faults::misused(misuse, report, access),
    };
    (code, about(problem, &model.files, report, access))
}

/// A bad pointer that was given to the CUDA runtime, which then returned an error.
fn refused(model: &CudaProgram, report: &Report, misuse: Misuse, access: &MemoryAccess) -> Problem {
    let (code, problem) = if misuse == Misuse::WrongSide {
        let problem = if access.write {
            msg!("gpu.fault.copy-to")
        } else {
            msg!("gpu.fault.copy-from")
        };
        ("wrong-memory", about(problem, &model.files, report, access))
    } else {
        misused(model, report, misuse, access)
    };
    let problem = with_place(problem, report).with("who", msg!("gpu.the-call"));
    (code, msg!("gpu.fault.refused", problem))
}

fn illegal_launch(illegal: Illegal) -> Msg {
    let axis = |axis: usize| ["x", "y", "z"][axis];
    match illegal {
        Illegal::Empty => msg!("gpu.illegal.empty"),
        Illegal::Threads { given, limit } => msg!("gpu.illegal.threads", given, limit),
        Illegal::BlockAxis {
            axis: along,
            given,
            limit,
        } => {
            msg!("gpu.illegal.block", axis = axis(along), given, limit)
        }
        Illegal::GridAxis {
            axis: along,
            given,
            limit,
        } => {
            msg!("gpu.illegal.grid", axis = axis(along), given, limit)
        }
        Illegal::Shared { given, limit } => msg!("gpu.illegal.shared", given, limit),
        Illegal::Registers { given, limit } => msg!("gpu.illegal.registers", given, limit),
    }
}
