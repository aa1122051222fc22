//! What went wrong in a run, in words.

use super::job::Job;
use super::scene::thread_name;
use lockstep_cuda::{CudaMachine, Illegal, MAX_THREADS};
use lockstep_labs_c::faults::{self, about, verb};
use lockstep_protocol::{Diagnostic, Edit, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Misuse, Report, Touch};
use lockstep_vm::memory::Kind;

pub fn panel(job: &Job, end: &CudaMachine) -> Panel {
    let jump = |report: &Report| {
        [
            Edit {
                key: "thread".to_owned(),
                value: None,
            },
            Edit::step(report.step),
        ]
        .into()
    };
    let note = |report: &Report| {
        Note::judged(Verdict::Bad, explain(job, report).message)
            .offering(msg!("editor.go-there"), jump(report))
    };
    let mut notes: Vec<Note> = end.reports.minor.iter().map(note).collect();
    notes.extend(match (&end.reports.fatal, end.settings.checks) {
        (Some(report), _) => Some(Note::judged(
            Verdict::Bad,
            msg!("c.checks.stopped", line = job.files.line(report.pos)),
        )),
        (None, false) => Some(Note::judged(Verdict::Caution, msg!("gpu.checks.off"))),
        (None, true) => notes
            .is_empty()
            .then(|| Note::judged(Verdict::Good, msg!("gpu.checks.clean"))),
    });
    Panel::of_notes("checks", msg!("c.checks"), Width::UnderEditor, notes)
}

pub fn space(kind: Kind) -> Msg {
    Msg::within(
        "gpu.space",
        match kind {
            Kind::Static | Kind::Stack | Kind::Heap | Kind::Literal => "host",
            Kind::Device => "global",
            Kind::Managed => "managed",
            Kind::Pinned => "pinned",
            Kind::Constant | Kind::Argument => "constant",
            Kind::Shared => "shared",
            Kind::Local => "local",
        },
    )
}

pub fn explain(job: &Job, report: &Report) -> Diagnostic {
    let name = |id| {
        report
            .shape
            .map_or(Msg::plain(""), |shape| thread_name(id, &shape))
    };
    let (code, problem) = match &report.fault {
        Fault::Memory(misuse, spot) => misused(job, report, *misuse, spot),
        Fault::Refused(misuse, spot) => refused(job, report, *misuse, spot),
        Fault::Race {
            access: spot,
            touch,
            other,
            other_touch,
            other_pos,
        } => {
            let same_block = report.thread.is_some_and(|own| own.block == other.block);
            let same_warp = same_block
                && report
                    .thread
                    .is_some_and(|own| own.thread / 32 == other.thread / 32);
            let advice = match () {
                _ if *touch != Touch::Read
                    && *other_touch != Touch::Atomic
                    && other_pos.line == report.pos.line
                    && !spot
                        .object
                        .is_some_and(|object| object.kind == Kind::Shared) =>
                {
                    msg!("gpu.race.atomic")
                }
                _ if same_warp && !job.start.settings.device.runs_in_lockstep() => {
                    msg!("gpu.race.warp")
                }
                _ if same_block => msg!("gpu.race.block"),
                _ => msg!("gpu.race.grid"),
            };
            let problem = msg!(
                "gpu.fault.race",
                other = name(*other),
                other_does = verb(*other_touch),
                other_line = job.files.line(*other_pos),
                advice
            );
            (
                "data-race",
                about(problem.with("does", verb(*touch)), &job.files, report, spot),
            )
        }
        Fault::Barrier {
            waiting,
            absent,
            example,
            other_barrier,
        } => {
            let problem = other_barrier.map_or(msg!("gpu.fault.barrier-skipped"), |pos| {
                msg!("gpu.fault.barrier-other", other_line = job.files.line(pos))
            });
            (
                "barrier-divergence",
                problem
                    .with("waiting", *waiting)
                    .with("absent", *absent)
                    .with("example", name(*example)),
            )
        }
        Fault::Deadlock if job.start.settings.device.runs_in_lockstep() => {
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
            msg!("gpu.limit.instructions", limit = job.start.settings.limit),
        ),
        Fault::Limit(Limit::Threads) => ("limit", msg!("gpu.limit.threads", limit = MAX_THREADS)),
        Fault::Limit(Limit::RaceHistory) => ("limit", msg!("gpu.limit.history")),
        _ => faults::describe(&job.files, report),
    };
    job.files.diagnostic(
        code,
        report.pos,
        placed(problem, report).with("who", report.thread.map_or(msg!("gpu.the-host"), name)),
    )
}

fn placed(problem: Msg, report: &Report) -> Msg {
    let object = report.fault.access().and_then(|spot| spot.object);
    problem.with("place", space(object.unwrap_or_default().kind))
}

fn misused(job: &Job, report: &Report, misuse: Misuse, spot: &MemoryAccess) -> (&'static str, Msg) {
    let (code, problem) = match misuse {
        Misuse::WrongSide if report.thread.is_some() => {
            ("wrong-memory", msg!("gpu.fault.host-pointer"))
        }
        Misuse::WrongSide => ("wrong-memory", msg!("gpu.fault.device-pointer")),
        Misuse::Misaligned => ("misaligned", msg!("gpu.fault.misaligned")),
        Misuse::InFlight => ("data-race", msg!("gpu.fault.in-flight")),
        Misuse::BadFree => ("wrong-memory", msg!("gpu.fault.bad-free")),
        _ => faults::misused(misuse, report, spot),
    };
    (code, about(problem, &job.files, report, spot))
}

fn refused(job: &Job, report: &Report, misuse: Misuse, spot: &MemoryAccess) -> (&'static str, Msg) {
    let (code, problem) = match misuse {
        Misuse::WrongSide => (
            "wrong-memory",
            about(
                if spot.write {
                    msg!("gpu.fault.copy-to")
                } else {
                    msg!("gpu.fault.copy-from")
                },
                &job.files,
                report,
                spot,
            ),
        ),
        other => misused(job, report, other, spot),
    };
    (
        code,
        msg!(
            "gpu.fault.refused",
            problem = placed(problem, report).with("who", msg!("gpu.the-call"))
        ),
    )
}

fn illegal_launch(illegal: Illegal) -> Msg {
    let axis = |axis: usize| ["x", "y", "z"][axis];
    match illegal {
        Illegal::Empty => msg!("gpu.illegal.empty"),
        Illegal::Threads(given, limit) => msg!("gpu.illegal.threads", given, limit),
        Illegal::BlockAxis(along, given, limit) => {
            msg!("gpu.illegal.block", axis = axis(along), given, limit)
        }
        Illegal::GridAxis(along, given, limit) => {
            msg!("gpu.illegal.grid", axis = axis(along), given, limit)
        }
        Illegal::Shared(given, limit) => msg!("gpu.illegal.shared", given, limit),
        Illegal::Registers(given, limit) => msg!("gpu.illegal.registers", given, limit),
    }
}
