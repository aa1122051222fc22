//! What went wrong in a run, in words.

use super::{deadlock, names};
use crate::faults;
use crate::files::Files;
use crate::notes::problem_note;
use lockstep_cc::Pos;
use lockstep_protocol::{Diagnostic, Edit, Msg, Note, Panel, Severity, Verdict, Width, msg};
use lockstep_threads::{
    Complaint, LockRequest, MAX_THREADS, Mistake, ThreadId, ThreadMachine, history_limit,
};
use lockstep_vm::fault::{Fault, Limit, Misuse, Report};

/// The code of a race's diagnostic.
pub const DATA_RACE: &str = "data-race";

/// A problem that did not stop the run, and the step that found it.
pub struct Finding {
    pub step: u64,
    pub problem: Diagnostic,
}

pub fn findings(files: &Files, machine: &ThreadMachine) -> Vec<Finding> {
    let mut findings = Vec::new();
    for report in &machine.reports.minor {
        findings.push(Finding {
            step: report.step,
            problem: explain(files, machine, report),
        });
    }
    for complaint in machine.complaints.iter() {
        // A deadlock that might happen is no news once one has.
        let is_prediction = matches!(complaint.mistake, Mistake::LockOrder(_));
        if is_prediction && deadlock::has_happened(machine) {
            continue;
        }
        findings.push(Finding {
            step: complaint.step,
            problem: explain_complaint(files, machine, complaint),
        });
    }
    findings
}

pub fn panel(files: &Files, end: &ThreadMachine) -> Panel {
    let mut notes = Vec::new();
    for Finding { step, problem } in findings(files, end) {
        notes.push(problem_note(problem, vec![Edit::step(step)]));
    }
    if let Some(report) = &end.reports.fatal {
        let stopped = msg!("c.checks.stopped", line = files.line(report.pos));
        notes.push(Note::judged(Verdict::Bad, stopped));
    } else if !end.settings.checks {
        notes.push(Note::judged(Verdict::Caution, msg!("threads.checks.off")));
    } else if notes.is_empty() {
        notes.push(Note::judged(Verdict::Good, msg!("threads.checks.clean")));
    }
    Panel::of_notes("checks", msg!("c.checks"), Width::Half, notes)
}

/// Where to point for a report. A deadlock is placed at the thread that says most about it.
pub fn pos_of(machine: &ThreadMachine, report: &Report) -> Pos {
    if matches!(report.fault, Fault::Deadlock)
        && let Some(first) = deadlock::blocked_threads(machine).first()
    {
        return first.pos;
    }
    report.pos
}

pub fn explain(files: &Files, machine: &ThreadMachine, report: &Report) -> Diagnostic {
    let (code, problem) = describe(files, machine, report);
    let thread = report.thread.map_or(ThreadId::MAIN, ThreadId::from);
    let problem = problem
        .with("who", names::thread(thread))
        .with("place", msg!("threads.in-memory"));
    files.diagnostic(code, pos_of(machine, report), problem)
}

/// The code and the message, as [`faults::describe`] gives them for any C program.
fn describe(files: &Files, machine: &ThreadMachine, report: &Report) -> (&'static str, Msg) {
    match &report.fault {
        Fault::Race {
            access,
            touch,
            other,
            other_touch,
            other_pos,
        } => {
            let mut problem = msg!(
                "threads.fault.race",
                other = names::thread((*other).into()),
                line = files.line(*other_pos),
                verb = faults::verb(*touch),
                other_verb = faults::verb(*other_touch)
            );
            if let Some(what) = names::element(access, report.name.as_ref()) {
                problem = problem.with("what", what);
            }
            (DATA_RACE, faults::about(problem, files, report, access))
        }
        Fault::Deadlock => {
            let waits = deadlock::who_waits(files, machine);
            ("deadlock", msg!("threads.fault.deadlock", waits))
        }
        Fault::StillJoinable => ("not-joined", msg!("threads.fault.still-joinable")),
        Fault::Memory(Misuse::BadFree, _) => ("wrong-memory", msg!("threads.fault.bad-free")),
        Fault::Limit(Limit::Instructions) => {
            let problem = msg!("threads.limit.instructions", limit = machine.settings.limit);
            ("limit", faults::with_recursion(problem, files, report))
        }
        Fault::Limit(Limit::Threads) => {
            ("limit", msg!("threads.limit.threads", limit = MAX_THREADS))
        }
        Fault::Limit(Limit::RaceHistory) => {
            let megabytes = history_limit(&machine.memory) >> 20;
            let problem = msg!("threads.limit.history", limit = megabytes);
            ("limit", faults::with_recursion(problem, files, report))
        }
        _ => {
            // Given a thread, the common wording would quote the limits of a GPU's threads.
            let mut report = report.clone();
            report.thread = None;
            faults::describe(files, &report)
        }
    }
}

fn explain_complaint(files: &Files, machine: &ThreadMachine, complaint: &Complaint) -> Diagnostic {
    let (code, problem) = match &complaint.mistake {
        Mistake::NotHeld { lock, holder } => {
            let lock = names::sync_object(machine, *lock);
            let problem = match holder.map(names::thread) {
                Some(other) => msg!("threads.fault.not-held", lock, other),
                None => msg!("threads.fault.not-locked", lock),
            };
            ("lock-misuse", problem)
        }
        Mistake::LockOrder(cycle) => ("deadlock", describe_cycle(files, machine, cycle)),
        Mistake::BadJoin => ("bad-call", msg!("threads.fault.bad-join")),
        &Mistake::Abandoned(count) => ("not-joined", msg!("threads.fault.abandoned", count)),
    };
    let problem = problem.with("who", names::thread(complaint.thread));
    let mut diagnostic = files.diagnostic(code, complaint.pos, problem);
    diagnostic.severity = match complaint.mistake {
        Mistake::Abandoned(_) => Severity::Warning,
        _ => Severity::Error,
    };
    diagnostic
}

/// Each request holds the lock that the one before it wants.
fn describe_cycle(files: &Files, machine: &ThreadMachine, cycle: &[LockRequest]) -> Msg {
    let clauses = cycle.iter().enumerate().map(|(index, request)| {
        let previous = &cycle[(index + cycle.len() - 1) % cycle.len()];
        msg!(
            "threads.fault.order",
            who = names::thread(request.thread),
            held = names::sync_object(machine, previous.wanted),
            wanted = names::sync_object(machine, request.wanted),
            line = files.line(request.pos)
        )
    });
    msg!("threads.fault.lock-order", orders = names::listed(clauses))
}
