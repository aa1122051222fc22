//! What went wrong in a run, in words.

use super::model::SimdProgram;
use lockstep_intrinsics::SimdMachine;
use lockstep_labs_c::faults;
use lockstep_labs_c::threads::hosted::Problems;
use lockstep_protocol::{Diagnostic, Edit, Note, Panel, Verdict, Width, msg};
use lockstep_vm::fault::{Fault, Limit, Misuse, Report};

pub fn of_threads(model: &SimdProgram, now: &SimdMachine) -> Problems {
    Problems::of(&model.files, now.threads.as_ref(), &now.host, &now.memory)
}

pub fn panel(model: &SimdProgram, end: &SimdMachine) -> Panel {
    let note = |report: &Report| {
        let problem = explain(model, report);
        Note::judged(faults::verdict(&problem), problem.message)
            .offering(msg!("editor.go-there"), vec![Edit::step(report.step)])
    };
    let mut notes: Vec<Note> = end.reports.minor.iter().map(note).collect();
    notes.extend(of_threads(model, end).notes());
    if let Some(report) = &end.reports.fatal {
        let stopped = msg!("c.checks.stopped", line = model.files.line(report.pos));
        notes.push(Note::judged(Verdict::Bad, stopped));
    } else if !end.settings.checks {
        notes.push(Note::judged(
            Verdict::Caution,
            msg!("intrinsics.checks.off"),
        ));
    } else if notes.is_empty() {
        notes.push(Note::judged(Verdict::Good, msg!("intrinsics.checks.clean")));
    }
    Panel::of_notes("checks", msg!("c.checks"), Width::Half, notes)
}

pub fn explain(model: &SimdProgram, report: &Report) -> Diagnostic {
    let (code, problem) = match &report.fault {
        Fault::Memory(Misuse::BadFree, _) => ("wrong-memory", msg!("intrinsics.fault.bad-free")),
        Fault::Limit(Limit::Instructions) => (
            "limit",
            msg!("intrinsics.fault.limit", limit = model.start.settings.limit),
        ),
        _ => faults::describe(&model.files, report),
    };
    let problem = problem
        .with("who", msg!("intrinsics.the-program"))
        .with("place", msg!("intrinsics.in-memory"));
    model.files.diagnostic(code, report.pos, problem)
}
