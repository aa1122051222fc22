//! What a step did, and why.

use super::checks::{self, DATA_RACE};
use super::names::{self, sync_object, thread};
use lockstep_cc::Pos;
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::Scalar;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::values;
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};
use lockstep_threads::{Event, NotedAccess, Schedule, ThreadMachine, Wait};

const MOST_SENTENCES: usize = 2;

/// The statement that this step ran, or the place where the run went wrong.
pub fn pos(now: &ThreadMachine) -> Option<Pos> {
    if let Some(report) = &now.reports.fatal {
        return Some(report.pos);
    }
    let statement = now.workers[now.current].host.statement?;
    Some(now.image.statements[statement as usize].pos)
}

pub fn sentences(files: &Files, now: &ThreadMachine) -> Vec<Msg> {
    if let Some(report) = &now.reports.fatal {
        return vec![checks::explain(files, now, report).message];
    }
    // A problem takes the place of the narration. But a race in a step that is shown is better
    // told after the access that made it.
    let mut has_race = false;
    for finding in checks::findings(files, now) {
        if finding.step != now.step {
            continue;
        }
        if finding.problem.code != DATA_RACE || now.fast_forwarded || now.halted() {
            return vec![finding.problem.message];
        }
        has_race = true;
    }
    if now.halted() {
        return vec![msg!("c.step.ended", status = now.status.unwrap_or(0))];
    }
    if now.step == 0 {
        return vec![msg!("threads.step.start")];
    }

    let mut told = what_happened(now);
    if has_race && told.len() == 1 {
        told.push(msg!("threads.step.races"));
    }
    let latest = told.drain(told.len().saturating_sub(MOST_SENTENCES)..);
    let mut sentences: Vec<Msg> = latest
        .map(|sentence| sentence.with("who", names::subject(now.current)))
        .collect();
    if let Some(pos) = pos(now) {
        sentences[0] = files.at(pos, sentences[0].clone());
    }
    sentences
}

/// At least one sentence, each of which still needs its `who`.
fn what_happened(now: &ThreadMachine) -> Vec<Msg> {
    let mut told = Vec::new();
    if now.fast_forwarded {
        told.push(msg!("threads.step.hurried"));
    } else {
        let events = now.events.iter();
        told.extend(events.filter_map(|&event| tell_event(now, event)));
    }
    if told.is_empty() {
        told.push(tell_access(now).unwrap_or_else(|| msg!("threads.step.runs")));
    }
    told
}

fn tell_event(now: &ThreadMachine, event: Event) -> Option<Msg> {
    Some(match event {
        Event::Forks { team_size } => msg!("threads.step.forks", count = team_size),
        Event::Joins { team_size } => msg!("threads.step.joins", count = team_size),
        Event::Creates(other) => msg!("threads.step.creates", other = thread(other)),
        Event::Cancels(other) => msg!("threads.step.cancels", other = thread(other)),
        Event::Collects(other) => msg!("threads.step.collects", other = thread(other)),
        Event::Ends => msg!("threads.step.ends"),
        Event::Waits(wait) => tell_wait(now, wait)?,
        Event::TimesOut(wait) => msg!("threads.step.times-out", what = names::wait(now, wait)),
        Event::Fulfils => msg!("threads.step.fulfils"),
        Event::OpensBarrier { threads } => msg!("threads.step.opens", count = threads),
        Event::Locks(lock) => msg!("threads.step.locks", lock = sync_object(now, lock)),
        Event::Unlocks(lock) => msg!("threads.step.unlocks", lock = sync_object(now, lock)),
        Event::HandsOn(other) => msg!("threads.step.hands-on", other = thread(other)),
        Event::Signals { address, woken } => {
            let name = sync_object(now, address);
            match woken {
                0 => msg!("threads.step.signals-none", name),
                count => msg!("threads.step.signals", name, count),
            }
        }
        Event::Counts { address, value } => {
            let name = sync_object(now, address);
            msg!("threads.step.counts", name, count = value)
        }
        Event::Sleeps { nanoseconds } => {
            let milliseconds = nanoseconds as f64 / 1e6;
            msg!("threads.step.sleeps", time = milliseconds)
        }
        Event::TakesChunk {
            schedule,
            first,
            count,
        } => tell_chunk(schedule, first, count),
        Event::RunsOut => msg!("threads.step.runs-out"),
        Event::DefersCall => msg!("threads.step.puts-off"),
        Event::Single { is_first: true } => msg!("threads.step.single"),
        Event::Single { .. } => msg!("threads.step.not-single"),
        Event::MakesTask { runs_at_once: true } => msg!("threads.step.task-now"),
        Event::MakesTask { .. } => msg!("threads.step.task"),
        Event::HoldsTask => msg!("threads.step.holds-task"),
        Event::TakesTask { creator } => msg!("threads.step.takes-task", other = thread(creator)),
        Event::Atomic => msg!("threads.step.atomic"),
        Event::Reduces => msg!("threads.step.reduces"),
        Event::LosesUpdate { read, lost } => {
            let write = now.accesses.iter().find(|noted| noted.access.write)?;
            let lost = value_text(read.scalar, lost);
            let old = value_text(read.scalar, read.bits);
            about(msg!("threads.step.loses", lost, old), now, write)?
        }
    })
}

fn tell_wait(now: &ThreadMachine, wait: Wait) -> Option<Msg> {
    let what = names::wait(now, wait);
    Some(match wait {
        Wait::Lock { address, .. } => {
            let other = thread(*now.holders(address).first()?);
            msg!("threads.step.waits-lock", lock = what, other)
        }
        Wait::Condition(_) => msg!("threads.step.waits-condition", name = what),
        _ => msg!("threads.step.waits", what),
    })
}

fn tell_chunk(schedule: Schedule, first: u64, count: u64) -> Msg {
    let chunk = match count {
        1 => msg!("threads.iteration", first),
        _ => msg!("threads.iterations", first, last = first + count - 1),
    };
    match schedule {
        Schedule::Static => msg!("threads.step.owns", chunk),
        Schedule::Dynamic | Schedule::Guided => msg!("threads.step.takes", chunk),
        Schedule::Sections => msg!("threads.step.section", number = first + 1),
    }
}

/// Tells of the access that matters most: half an update, or the last write, or the last read.
fn tell_access(now: &ThreadMachine) -> Option<Msg> {
    if let Some(read) = &now.workers[now.current].unfinished_update {
        return about(msg!("threads.step.half"), now, read);
    }
    if let Some(write) = now.accesses.iter().rfind(|noted| noted.access.write) {
        return about(msg!("threads.step.writes"), now, write);
    }
    about(msg!("threads.step.reads"), now, now.accesses.last()?)
}

/// Adds `what` and `value` to a sentence, if the memory has a name.
fn about(sentence: Msg, now: &ThreadMachine, noted: &NotedAccess) -> Option<Msg> {
    let object_name = now.name_at(noted.access.pointer);
    let what = names::element(&noted.access, object_name.as_ref())?;
    let value = value_text(noted.scalar, noted.bits);
    Some(sentence.with("what", what).with("value", value))
}

/// The bits are as memory holds them, so a short value must first be widened.
fn value_text(scalar: Scalar, mut bits: u64) -> String {
    if scalar.size() < 4 {
        bits = converted(Scalar::U32, scalar, bits);
    }
    values::scalar(scalar, bits)
}
