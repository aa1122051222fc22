//! What went wrong in a run, in words; and who waits for whom in a deadlock.

use super::job::Job;
use super::names::{self, gate};
use super::narration::waiting;
use super::thread;
use lockstep_cc::Pos;
use lockstep_labs_c::faults;
use lockstep_protocol::models::{self, Picture, Waiter, Waits};
use lockstep_protocol::{Diagnostic, Edit, Msg, Note, Panel, Severity, Verdict, Width, msg};
use lockstep_threads::{
    Complaint, MAX_THREADS, Mistake, Order, State, ThreadMachine, Wait, history_limit,
};
use lockstep_vm::fault::{Fault, Limit, Misuse, Report};

const MOST_WAITERS: usize = 16;
const MOST_NAMED: usize = 4;

pub fn is_deadlocked(now: &ThreadMachine) -> bool {
    now.reports
        .fatal
        .as_ref()
        .is_some_and(|report| matches!(report.fault, Fault::Deadlock))
}

/// The problems that did not stop the run, each with its step.
pub fn all(job: &Job, end: &ThreadMachine) -> Vec<(u64, Diagnostic)> {
    let is_news = |complaint: &&Complaint| {
        !(matches!(complaint.mistake, Mistake::LockOrder(_)) && is_deadlocked(end))
    };
    let reports = end
        .reports
        .minor
        .iter()
        .map(|report| (report.step, explain(job, end, report)));
    let complaints = end
        .complaints
        .iter()
        .filter(is_news)
        .map(|complaint| (complaint.step, complain(job, end, complaint)));
    reports.chain(complaints).collect()
}

pub fn panel(job: &Job, end: &ThreadMachine) -> Panel {
    let note = |(step, problem): (u64, Diagnostic)| {
        let verdict = if problem.is_error() {
            Verdict::Bad
        } else {
            Verdict::Caution
        };
        Note::judged(verdict, problem.message)
            .offering(msg!("editor.go-there"), vec![Edit::step(step)])
    };
    let mut notes: Vec<Note> = all(job, end).into_iter().map(note).collect();
    notes.extend(match (&end.reports.fatal, end.settings.checks) {
        (Some(report), _) => Some(Note::judged(
            Verdict::Bad,
            msg!("c.checks.stopped", line = job.files.line(report.pos)),
        )),
        (None, false) => Some(Note::judged(Verdict::Caution, msg!("threads.checks.off"))),
        (None, true) => notes
            .is_empty()
            .then(|| Note::judged(Verdict::Good, msg!("threads.checks.clean"))),
    });
    Panel::of_notes("checks", msg!("c.checks"), Width::UnderEditor, notes)
}

/// The first few, as one clause after another.
fn listed(mut clauses: impl Iterator<Item = Msg>) -> Msg {
    let all = clauses
        .by_ref()
        .take(MOST_NAMED)
        .reduce(|first, second| msg!("threads.both", first, second));
    let all = all.unwrap_or_else(|| Msg::plain(""));
    if clauses.next().is_some() {
        msg!("threads.and-so-on", all)
    } else {
        all
    }
}

fn stuck(now: &ThreadMachine) -> impl Iterator<Item = (usize, Wait)> {
    let wait_of = |who: usize| {
        if let State::Waiting(wait) = now.workers[who].state {
            Some((who, wait))
        } else {
            None
        }
    };
    // One that only waits for the others to end says least about the cause.
    let all = (0..now.workers.len()).filter_map(wait_of);
    let is_idle = |(_, wait): &(usize, Wait)| matches!(wait, Wait::Join(..) | Wait::Team(true));
    all.clone()
        .filter(move |own| !is_idle(own))
        .chain(all.filter(is_idle))
}

/// Threads that wait for the same thing at the same line are named together.
fn who_waits(job: &Job, now: &ThreadMachine) -> Msg {
    let place = |(who, wait): (usize, Wait)| (wait, now.workers[who].pos());
    let clause = |own @ (who, wait): (usize, Wait)| {
        let mut alike = stuck(now).filter(|&other| place(other) == place(own));
        let clause = match (alike.next()? == own).then(|| alike.count())? {
            0 => msg!("threads.fault.stuck"),
            more => msg!("threads.fault.stuck-together", more),
        };
        Some(
            clause
                .with("who", thread(who))
                .with("what", waiting(now, wait))
                .with("line", job.files.line(place(own).1)),
        )
    };
    listed(stuck(now).filter_map(clause))
}

/// A deadlock is placed at the thread that says most about it.
pub fn pos_of(now: &ThreadMachine, report: &Report) -> Pos {
    match (&report.fault, stuck(now).next()) {
        (Fault::Deadlock, Some((who, _))) => now.workers[who].pos(),
        _ => report.pos,
    }
}

pub fn explain(job: &Job, now: &ThreadMachine, report: &Report) -> Diagnostic {
    let files = &job.files;
    let (code, problem) = match &report.fault {
        Fault::Race {
            access: spot,
            touch,
            other,
            other_touch,
            other_pos,
        } => {
            let problem = msg!(
                "threads.fault.race",
                other = thread(other.thread as usize),
                line = files.line(*other_pos)
            );
            let problem = problem
                .with("verb", faults::verb(*touch))
                .with("other_verb", faults::verb(*other_touch));
            let named = names::of_spot(spot, report.name.as_ref());
            let problem = named
                .into_iter()
                .fold(problem, |problem, what| problem.with("what", what));
            ("data-race", faults::about(problem, files, report, spot))
        }
        Fault::Deadlock => (
            "deadlock",
            msg!("threads.fault.deadlock", waits = who_waits(job, now)),
        ),
        Fault::Memory(Misuse::BadFree, _) => ("wrong-memory", msg!("threads.fault.bad-free")),
        Fault::Limit(Limit::Instructions) => {
            let problem = msg!("threads.limit.instructions", limit = now.settings.limit);
            ("limit", faults::with_recursion(problem, files, report))
        }
        Fault::Limit(Limit::Threads) => {
            ("limit", msg!("threads.limit.threads", limit = MAX_THREADS))
        }
        Fault::Limit(Limit::RaceHistory) => {
            let problem = msg!(
                "threads.limit.history",
                limit = history_limit(&now.memory) >> 20
            );
            ("limit", faults::with_recursion(problem, files, report))
        }
        _ => faults::describe(
            files,
            &Report {
                thread: None,
                ..report.clone()
            },
        ),
    };
    let who = thread(report.thread.map_or(0, |id| id.thread as usize));
    files.diagnostic(
        code,
        pos_of(now, report),
        problem
            .with("who", who)
            .with("place", msg!("threads.in-memory")),
    )
}

fn complain(job: &Job, end: &ThreadMachine, complaint: &Complaint) -> Diagnostic {
    let (code, problem) = match &complaint.mistake {
        Mistake::NotHeld(lock, None) => (
            "lock-misuse",
            msg!("threads.fault.not-locked", lock = gate(end, *lock)),
        ),
        Mistake::NotHeld(lock, Some(holder)) => (
            "lock-misuse",
            msg!(
                "threads.fault.not-held",
                lock = gate(end, *lock),
                other = thread(*holder)
            ),
        ),
        Mistake::LockOrder(cycle) => {
            let clause = |(index, order): (usize, &Order)| {
                let held = gate(end, cycle[(index + cycle.len() - 1) % cycle.len()].wanted);
                let line = job.files.line(order.pos);
                msg!(
                    "threads.fault.order",
                    who = thread(order.thread),
                    held,
                    wanted = gate(end, order.wanted),
                    line
                )
            };
            (
                "deadlock",
                msg!(
                    "threads.fault.lock-order",
                    orders = listed(cycle.iter().enumerate().map(clause))
                ),
            )
        }
        Mistake::BadJoin => ("bad-call", msg!("threads.fault.bad-join")),
        Mistake::Abandoned(count) => (
            "not-joined",
            msg!("threads.fault.abandoned", count = *count),
        ),
    };
    let problem = job.files.diagnostic(
        code,
        complaint.pos,
        problem.with("who", thread(complaint.thread)),
    );
    Diagnostic {
        severity: if code == "not-joined" {
            Severity::Warning
        } else {
            Severity::Error
        },
        ..problem
    }
}

pub fn waits(job: &Job, now: &ThreadMachine) -> Option<Panel> {
    let mut shown: Vec<usize> = stuck(now)
        .filter(|_| is_deadlocked(now))
        .map(|(who, _)| who)
        .take(MOST_WAITERS)
        .collect();
    let mut arrows = Vec::new();
    for (from, (who, wait)) in (0..shown.len() as u32).zip(stuck(now)) {
        for other in now.awaited_by(who).into_iter().take(MOST_NAMED) {
            if !shown.contains(&other) && shown.len() < MOST_WAITERS {
                shown.push(other);
            }
            let to = shown.iter().position(|&known| known == other);
            arrows.extend(to.map(|to| models::Wait {
                from,
                to: to as u32,
                what: waiting(now, wait),
            }));
        }
    }
    let waiter = |&who: &usize| {
        let state = if now.workers[who].is_alive() {
            job.files.line(now.workers[who].pos())
        } else {
            msg!("threads.state.ended")
        };
        Waiter {
            owner: who as u32,
            name: thread(who),
            state,
        }
    };
    let picture = Picture::Waits(Waits {
        waiters: shown.iter().map(waiter).collect(),
        arrows,
    });
    (!shown.is_empty()).then(|| {
        Panel::new(
            "waits",
            msg!("threads.waits"),
            Width::BesideEditor,
            picture.into(),
        )
    })
}
