//! What a step did, and why.

use super::job::Job;
use super::names::{self, gate};
use super::{checks, pos, thread};
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::Scalar;
use lockstep_labs_c::values;
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};
use lockstep_threads::schedule::Schedule;
use lockstep_threads::{Event, Noted, ThreadMachine, Wait};

const MOST_SENTENCES: usize = 2;

/// What is waited for, in a word or two.
pub fn waiting(now: &ThreadMachine, wait: Wait) -> Msg {
    match wait {
        Wait::Lock(address, _)
        | Wait::Condition(address)
        | Wait::Semaphore(address)
        | Wait::Barrier(address) => gate(now, address),
        Wait::Join(other, _) => msg!("threads.wait.join", other = thread(other)),
        Wait::Team(false) => msg!("threads.wait.barrier"),
        Wait::Team(true) => msg!("threads.wait.end"),
        Wait::Tasks(_) => msg!("threads.wait.tasks"),
        Wait::Turn => msg!("threads.wait.turn"),
    }
}

fn value(noted: &Noted, bits: u64) -> String {
    let scalar = noted.scalar;
    values::scalar(
        scalar,
        if scalar.size() < 4 {
            converted(Scalar::U32, scalar, bits)
        } else {
            bits
        },
    )
}

/// Adds `what` and `value` to a sentence, if the memory has a name.
fn about(sentence: Msg, now: &ThreadMachine, noted: &Noted) -> Option<Msg> {
    let what = names::of_spot(&noted.spot, now.name_at(noted.spot.pointer).as_ref())?;
    Some(
        sentence
            .with("what", what)
            .with("value", value(noted, noted.bits)),
    )
}

fn tell(now: &ThreadMachine, event: Event) -> Option<Msg> {
    Some(match event {
        Event::Forks(count) => msg!("threads.step.forks", count),
        Event::Joins(count) => msg!("threads.step.joins", count),
        Event::Creates(other) => msg!("threads.step.creates", other = thread(other)),
        Event::Collects(other) => msg!("threads.step.collects", other = thread(other)),
        Event::Ends => msg!("threads.step.ends"),
        Event::Waits(Wait::Lock(lock, _)) => {
            msg!(
                "threads.step.waits-lock",
                lock = gate(now, lock),
                other = thread(*now.holders(lock).first()?)
            )
        }
        Event::Waits(Wait::Condition(address)) => {
            msg!("threads.step.waits-condition", name = gate(now, address))
        }
        Event::Waits(wait) => msg!("threads.step.waits", what = waiting(now, wait)),
        Event::Opens(count) => msg!("threads.step.opens", count),
        Event::Locks(lock) => msg!("threads.step.locks", lock = gate(now, lock)),
        Event::Unlocks(lock) => msg!("threads.step.unlocks", lock = gate(now, lock)),
        Event::HandsOn(other) => msg!("threads.step.hands-on", other = thread(other)),
        Event::Signals(address, 0) => msg!("threads.step.signals-none", name = gate(now, address)),
        Event::Signals(address, count) => {
            msg!("threads.step.signals", name = gate(now, address), count)
        }
        Event::Counts(address, count) => {
            msg!("threads.step.counts", name = gate(now, address), count)
        }
        Event::Sleeps(time) => msg!("threads.step.sleeps", time = time as f64 / 1e6),
        Event::Takes(Schedule::Sections, first, _) => {
            msg!("threads.step.section", number = first + 1)
        }
        Event::Takes(schedule, first, count) => {
            let chunk = match count {
                1 => msg!("threads.iteration", first),
                _ => msg!("threads.iterations", first, last = first + count - 1),
            };
            if schedule == Schedule::Static {
                msg!("threads.step.owns", chunk)
            } else {
                msg!("threads.step.takes", chunk)
            }
        }
        Event::PutsOff => msg!("threads.step.puts-off"),
        Event::RunsOut => msg!("threads.step.runs-out"),
        Event::Single(true) => msg!("threads.step.single"),
        Event::Single(false) => msg!("threads.step.not-single"),
        Event::MakesTask(true) => msg!("threads.step.task-now"),
        Event::MakesTask(false) => msg!("threads.step.task"),
        Event::TakesTask(other) => msg!("threads.step.takes-task", other = thread(other)),
        Event::Atomic => msg!("threads.step.atomic"),
        Event::Reduces => msg!("threads.step.reduces"),
        Event::Overwrites(lost, read) => {
            let written = now.noted.iter().find(|noted| noted.spot.write)?;
            about(
                msg!(
                    "threads.step.loses",
                    lost = value(&read, lost),
                    old = value(&read, read.bits)
                ),
                now,
                written,
            )?
        }
    })
}

fn access(now: &ThreadMachine) -> Option<Msg> {
    let (written, worker) = (
        now.noted.iter().rfind(|noted| noted.spot.write),
        &now.workers[now.current],
    );
    match (&worker.half, written) {
        (Some(read), _) => about(msg!("threads.step.half"), now, read),
        (_, Some(written)) => about(msg!("threads.step.writes"), now, written),
        _ => about(msg!("threads.step.reads"), now, now.noted.last()?),
    }
}

pub fn of(job: &Job, now: &ThreadMachine) -> Vec<Msg> {
    let (races, others): (Vec<_>, Vec<_>) = checks::all(job, now)
        .into_iter()
        .filter_map(|(step, problem)| (step == now.step).then_some(problem))
        .partition(|problem| problem.code == "data-race" && !now.hurried && !now.halted());
    let problem = now
        .reports
        .fatal
        .as_ref()
        .map(|report| checks::explain(job, now, report));
    let problem = problem.or(others.into_iter().next());
    let mut sentences: Vec<Msg> = match problem {
        Some(problem) => return vec![problem.message],
        None if now.halted() => {
            return vec![msg!("c.step.ended", status = now.status.unwrap_or(0))];
        }
        None if now.step == 0 => return vec![msg!("threads.step.start")],
        None if now.hurried => vec![msg!("threads.step.hurried")],
        None => now
            .events
            .iter()
            .filter_map(|&event| tell(now, event))
            .collect(),
    };
    if sentences.is_empty() {
        sentences.push(access(now).unwrap_or_else(|| msg!("threads.step.runs")));
    }
    sentences
        .extend((!races.is_empty() && sentences.len() == 1).then(|| msg!("threads.step.races")));
    sentences.drain(..sentences.len().saturating_sub(MOST_SENTENCES));
    let who = msg!("threads.subject", who = now.current.to_string());
    let mut sentences: Vec<Msg> = sentences
        .into_iter()
        .map(|sentence| sentence.with("who", who.clone()))
        .collect();
    if let Some(pos) = pos(now) {
        sentences[0] = job.files.at(pos, sentences[0].clone());
    }
    sentences
}
