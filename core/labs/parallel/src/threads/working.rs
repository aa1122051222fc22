//! The working: how each loop was divided, and the speedup that follows from the times.

use super::loops::clause;
use super::scaling::Scaling;
use super::{checks, deadlock};
use lockstep_lab::joined;
use lockstep_labs_c::faults;
use lockstep_labs_c::files::Files;
use lockstep_protocol::{Arg, Msg, Note, Panel, Width, msg};
use lockstep_threads::log::SharedLoop;
use lockstep_threads::{Schedule, ThreadMachine};

const CHUNKS_NAMED: usize = 8;

pub fn panel(files: &Files, scaling: &Scaling, end: &ThreadMachine) -> Panel {
    let mut sentences = Vec::new();
    for shared in &end.log.loops {
        if let Some(sentence) = division(shared) {
            sentences.push(files.at(shared.pos, sentence));
        }
    }
    sentences.push(outcome(files, end));
    sentences.extend(speedup(scaling, end.settings.threads));
    let notes = sentences.into_iter().map(Note::from).collect();
    Panel::of_notes("working", msg!("c.working"), Width::Half, notes)
}

/// How a loop's schedule divides its iterations. Sections need no sum.
fn division(shared: &SharedLoop) -> Option<Msg> {
    let plan = &shared.plan;
    let size = plan.chunk.max(1);
    let chunks = plan.iterations.div_ceil(size);
    let sentence = match plan.schedule {
        Schedule::Static if plan.chunk == 0 => {
            let each = plan.iterations / plan.threads;
            match plan.iterations % plan.threads {
                0 => msg!("threads.working.even", each),
                spare => msg!("threads.working.uneven", each, spare),
            }
        }
        Schedule::Static => msg!("threads.working.cyclic", size, chunks),
        Schedule::Dynamic => msg!("threads.working.dynamic", size, chunks),
        Schedule::Guided => msg!("threads.working.guided", size, sizes = first_sizes(shared)),
        Schedule::Sections => return None,
    };
    let sentence = sentence
        .with("iterations", plan.iterations)
        .with("threads", plan.threads)
        .with("clause", clause(plan));
    Some(sentence)
}

/// The sizes of a loop's first chunks, as a list.
fn first_sizes(shared: &SharedLoop) -> String {
    let first_chunks = shared.chunks.iter().take(CHUNKS_NAMED);
    let mut sizes = joined(first_chunks.map(|chunk| chunk.count), ", ");
    if shared.chunks.len() > CHUNKS_NAMED {
        sizes += ", …";
    }
    sizes
}

fn outcome(files: &Files, end: &ThreadMachine) -> Msg {
    if let Some(report) = &end.reports.fatal {
        let pos = checks::pos_of(end, report);
        return faults::unfinished(files, pos, deadlock::has_happened(end));
    }
    let instructions = end.instructions;
    msg!("threads.working.model", instructions, time = end.time)
}

/// The measured speedup and Amdahl's bound on it, once the reruns have given them.
fn speedup(scaling: &Scaling, threads: u32) -> Vec<Msg> {
    let (Some(baseline), Some(together)) = (scaling.baseline(), scaling.time_on(threads)) else {
        return Vec::new();
    };
    let alone = baseline.time;
    let speedup = alone as f64 / together as f64;
    let measured = msg!(
        "threads.working.speedup",
        alone,
        together,
        threads,
        speedup,
        efficiency = Arg::Percent(speedup / f64::from(threads))
    );
    let amdahl = msg!(
        "threads.working.amdahl",
        time = baseline.serial_time,
        alone,
        serial = baseline.serial_share(),
        threads,
        bound = baseline.amdahl_bound(threads)
    );
    vec![measured, amdahl]
}
