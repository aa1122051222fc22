//! What went wrong in a run, in words.

use super::MpiProgram;
use super::config::MESSAGE;
use crate::common::{problem_note, reset};
use lockstep_labs_c::faults;
use lockstep_labs_c::threads::hosted::Problems;
use lockstep_mpi::{Cause, MpiMachine, Report};
use lockstep_protocol::{Diagnostic, Edit, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_vm::fault::{self, Fault, Limit, Misuse};

pub fn explain(model: &MpiProgram, report: &Report) -> Diagnostic {
    let (code, problem) = match &report.cause {
        Cause::Mistake(mistake) => {
            let other = mistake.other_site.unwrap_or(report.site);
            let problem = Msg::clone(&mistake.message)
                .with("call", model.call_name(report.site))
                .with("other_call", model.call_name(other))
                .with("other_line", model.call_line(other));
            (mistake.code, problem)
        }
        Cause::Fault(fault) => describe_fault(model, fault),
    };
    let problem = problem
        .with("who", msg!("mpi.who", rank = report.rank))
        .with("place", msg!("mpi.place"));
    let mut diagnostic = model.files.diagnostic(code, report.pos, problem);
    if let Some(mistake) = report.mistake() {
        diagnostic.severity = mistake.severity;
    }
    diagnostic
}

/// The code and the message, as [`faults::describe`] gives them for any C program.
fn describe_fault(model: &MpiProgram, report: &fault::Report) -> (&'static str, Msg) {
    let files = &model.files;
    match report.fault {
        Fault::Memory(Misuse::BadFree, _) => ("wrong-memory", msg!("mpi.fault.bad-free")),
        Fault::Limit(Limit::Instructions) => {
            let problem = msg!("mpi.fault.limit", limit = model.start.world.settings.limit);
            ("limit", faults::with_recursion(problem, files, report))
        }
        Fault::Deadlock
        | Fault::StillJoinable
        | Fault::Limit(Limit::Threads | Limit::RaceHistory) => {
            ("deadlock", msg!("mpi.fault.threads-stopped"))
        }
        _ => faults::describe(files, report),
    }
}

/// What the checks of threads found inside the ranks.
pub fn of_threads(model: &MpiProgram, now: &MpiMachine) -> Problems {
    let mut all = Problems::default();
    for (number, rank) in now.ranks.iter().enumerate() {
        let own = Problems::of(
            &model.files,
            rank.threads.as_ref(),
            &rank.host,
            &rank.memory,
        );
        all.add(own, |problem| {
            msg!("mpi.in-rank", rank = number.to_string(), problem)
        });
    }
    all
}

/// The edits that go to a report's step, and show its message if it has one.
pub fn go_to(report: &Report) -> Vec<Edit> {
    let show_message = match report.mistake().and_then(|mistake| mistake.message_number) {
        Some(number) => Edit::set(MESSAGE, number),
        None => reset(MESSAGE),
    };
    vec![show_message, Edit::step(report.step)]
}

pub fn panel(model: &MpiProgram, end: &MpiMachine) -> Panel {
    let reports = &end.world.reports;
    let note_on = |report: &Report| problem_note(explain(model, report), go_to(report));
    let mut notes: Vec<Note> = reports.minor.iter().map(note_on).collect();
    notes.extend(of_threads(model, end).notes());
    if let Some(report) = &reports.fatal {
        notes.push(Note {
            text: msg!("c.checks.stopped", line = model.files.line(report.pos)),
            ..note_on(report)
        });
    } else if !end.world.settings.checks {
        notes.push(Note::judged(Verdict::Caution, msg!("mpi.checks.off")));
    } else if notes.is_empty() {
        notes.push(Note::judged(Verdict::Good, msg!("mpi.checks.clean")));
    }
    Panel::of_notes("checks", msg!("c.checks"), Width::Half, notes)
}
