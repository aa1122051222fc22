//! What went wrong in a run, in words, and who waits for whom.

use super::job::Job;
use lockstep_labs_c::faults;
use lockstep_mpi::{Cause, MpiMachine, Phase, Report, Waiting};
use lockstep_protocol::models::{Picture, Wait, Waiter, Waits};
use lockstep_protocol::{Diagnostic, Edit, Msg, Note, Panel, Severity, Verdict, Width, msg};
use lockstep_vm::fault::{Fault, Limit, Misuse};

const MOST_WAITERS: usize = 16;

pub fn explain(job: &Job, report: &Report) -> Diagnostic {
    let (mut severity, settings) = (Severity::Error, &job.start.world.settings);
    let (code, problem) = match &report.cause {
        Cause::Mistake(mistake) => {
            severity = mistake.severity;
            let other = mistake.other.unwrap_or(report.site);
            let problem = mistake.message.clone().with("call", job.call(report.site));
            (
                mistake.code,
                problem
                    .with("other_call", job.call(other))
                    .with("other_line", job.line(other)),
            )
        }
        Cause::Fault(own) => match own.fault {
            Fault::Memory(Misuse::BadFree, _) => ("wrong-memory", msg!("mpi.fault.bad-free")),
            Fault::Limit(Limit::Instructions) => {
                let problem = msg!("mpi.fault.limit", limit = settings.limit);
                ("limit", faults::with_recursion(problem, &job.files, own))
            }
            _ => faults::describe(&job.files, own),
        },
    };
    let problem = problem
        .with("who", msg!("mpi.who", rank = report.rank))
        .with("place", msg!("mpi.place"));
    Diagnostic {
        severity,
        ..job.files.diagnostic(code, report.pos, problem)
    }
}

/// Goes to its step, and shows its message.
pub fn visit(report: &Report) -> Vec<Edit> {
    let value = report
        .mistake()
        .and_then(|mistake| mistake.message_number)
        .map(|number| number.to_string());
    vec![
        Edit {
            key: "message".to_owned(),
            value,
        },
        Edit::step(report.step),
    ]
}

pub fn panel(job: &Job, end: &MpiMachine) -> Panel {
    let reports = &end.world.reports;
    let note = |report: &Report| {
        let diagnostic = explain(job, report);
        Note::judged(
            if diagnostic.is_error() {
                Verdict::Bad
            } else {
                Verdict::Caution
            },
            diagnostic.message,
        )
        .offering(msg!("editor.go-there"), visit(report))
    };
    let mut notes: Vec<Note> = reports.minor.iter().map(note).collect();
    notes.extend(match (&reports.fatal, end.world.settings.checks) {
        (Some(report), _) => Some(Note {
            text: msg!("c.checks.stopped", line = job.files.line(report.pos)),
            ..note(report)
        }),
        (None, false) => Some(Note::judged(Verdict::Caution, msg!("mpi.checks.off"))),
        (None, true) => notes
            .is_empty()
            .then(|| Note::judged(Verdict::Good, msg!("mpi.checks.clean"))),
    });
    Panel::of_notes("checks", msg!("c.checks"), Width::UnderEditor, notes)
}

fn what(waiting: &Waiting) -> Msg {
    match (waiting.sends, waiting.tag) {
        (true, _) => msg!("mpi.waits.receive"),
        (false, Some(tag)) => msg!("mpi.waits.tag", tag),
        (false, None) => msg!("mpi.waits.message"),
    }
}

/// Of the deadlock that ended the run, or else of the first that buffering hid.
pub fn waits(job: &Job, end: &MpiMachine) -> Option<Panel> {
    let reports = &end.world.reports;
    let mut mistakes = reports
        .fatal
        .iter()
        .chain(&reports.minor)
        .filter_map(Report::mistake);
    let deadlock = mistakes.find(|mistake| !mistake.waits.is_empty())?;
    let is_gone = |rank: u32| deadlock.waits.iter().all(|waiting| waiting.rank != rank);
    let mut ranks: Vec<u32> = Vec::new();
    for waiting in &deadlock.waits {
        // One that would take a message from anyone waits on those that could still have sent it.
        let peer = waiting
            .peer
            .or_else(|| (0..end.world.settings.ranks).find(|&rank| is_gone(rank)));
        for rank in [waiting.rank].into_iter().chain(peer) {
            if ranks.len() < MOST_WAITERS && !ranks.contains(&rank) {
                ranks.push(rank);
            }
        }
    }
    let (mut waiters, mut arrows) = (Vec::new(), Vec::new());
    for (from, &rank) in (0..).zip(&ranks) {
        let waiting = deadlock.waits.iter().find(|waiting| waiting.rank == rank);
        let state = match (waiting, &end.ranks[rank as usize]) {
            (Some(waiting), _) => job.at(msg!("mpi.state.at"), waiting.site),
            (None, own) if own.phase == Phase::Finalized => Msg::plain("MPI_Finalize"),
            _ => msg!("mpi.state.ended"),
        };
        waiters.push(Waiter {
            owner: rank,
            name: msg!("mpi.rank", rank),
            state,
        });
        let Some(waiting) = waiting else { continue };
        let awaited = (0..)
            .zip(&ranks)
            .filter(|&(_, &other)| waiting.peer.map_or(other != rank, |peer| peer == other));
        arrows.extend(awaited.take(3).map(|(to, _)| Wait {
            from,
            to,
            what: what(waiting),
        }));
    }
    let title = if deadlock.fatal {
        msg!("mpi.waits")
    } else {
        msg!("mpi.waits.hidden")
    };
    let left_out = deadlock
        .waits
        .iter()
        .filter(|waiting| !ranks.contains(&waiting.rank))
        .count();
    let notes =
        Vec::from_iter((left_out > 0).then(|| msg!("mpi.waits.more", count = left_out).into()));
    let body = Picture::Waits(Waits { waiters, arrows }).into();
    Some(Panel {
        notes,
        ..Panel::new("waits", title, Width::BesideEditor, body)
    })
}
