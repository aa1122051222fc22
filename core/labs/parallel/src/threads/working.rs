//! Where the time went, and the figures that follow from it.

use super::checks;
use super::job::Job;
use super::lanes::activity;
use super::loops::clause;
use super::scaling::amdahl;
use lockstep_lab::object;
use lockstep_labs_c::faults;
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};
use lockstep_threads::log::SharedLoop;
use lockstep_threads::schedule::{Plan, Schedule};
use lockstep_threads::{ThreadMachine, Worker};
use serde_json::Value;

const CHUNKS_NAMED: usize = 8;

fn division(job: &Job, shared: &SharedLoop) -> Option<Msg> {
    let Plan {
        schedule,
        chunk,
        iterations,
        threads,
    } = shared.plan;
    let (size, chunks) = (chunk.max(1), iterations.div_ceil(chunk.max(1)));
    let sentence = match schedule {
        Schedule::Static if chunk == 0 && iterations % threads == 0 => {
            msg!("threads.working.even", each = iterations / threads)
        }
        Schedule::Static if chunk == 0 => {
            msg!(
                "threads.working.uneven",
                each = iterations / threads,
                spare = iterations % threads
            )
        }
        Schedule::Static => msg!("threads.working.cyclic", size, chunks),
        Schedule::Dynamic => msg!("threads.working.dynamic", size, chunks),
        Schedule::Guided => {
            let sizes = shared
                .chunks
                .iter()
                .take(CHUNKS_NAMED)
                .map(|chunk| chunk.count.to_string());
            let more = (shared.chunks.len() > CHUNKS_NAMED).then(|| "…".to_owned());
            msg!(
                "threads.working.guided",
                size,
                sizes = lockstep_lab::joined(sizes.chain(more), ", ")
            )
        }
        Schedule::Sections => return None,
    };
    let sentence = sentence
        .with("iterations", iterations)
        .with("threads", threads)
        .with("clause", clause(&shared.plan));
    Some(job.files.at(shared.pos, sentence))
}

fn speedup(job: &Job, end: &ThreadMachine) -> Option<[Msg; 2]> {
    let (scaling, threads) = (&job.scaling, end.settings.threads);
    let (alone, together, serial) = (
        scaling.time_on(1)?,
        scaling.time_on(threads)?,
        scaling.serial_share()?,
    );
    let speedup = alone as f64 / together as f64;
    let efficiency = Arg::Percent(speedup / f64::from(threads));
    let bound = amdahl(serial, threads.into());
    Some([
        msg!(
            "threads.working.speedup",
            alone,
            together,
            threads,
            speedup,
            efficiency
        ),
        msg!(
            "threads.working.amdahl",
            time = scaling.serial_time,
            alone,
            serial,
            threads,
            bound
        ),
    ])
}

pub fn panel(job: &Job, end: &ThreadMachine) -> Panel {
    let loops = end
        .log
        .loops
        .iter()
        .filter_map(|shared| division(job, shared));
    let outcome = match &end.reports.fatal {
        Some(report) => faults::unfinished(
            &job.files,
            checks::pos_of(end, report),
            checks::is_deadlocked(end),
        ),
        None => msg!(
            "threads.working.model",
            instructions = end.instructions,
            time = end.time
        ),
    };
    let sentences = loops
        .chain([outcome])
        .chain(speedup(job, end).into_iter().flatten());
    Panel::of_notes(
        "working",
        msg!("c.working"),
        Width::Half,
        sentences.map(Note::from).collect(),
    )
}

/// Working, waiting for a lock, for others, for a core, and asleep.
fn times_of(worker: &Worker) -> [u64; 5] {
    let [working, holding, lock, others, asleep, _] = worker.spent;
    [
        (working + holding).saturating_sub(worker.queued),
        lock,
        others,
        worker.queued,
        asleep,
    ]
}

pub fn times(end: &ThreadMachine) -> Panel {
    let labels = [
        activity(0),
        activity(2),
        activity(3),
        msg!("threads.activity.awaiting-core"),
        activity(4),
    ];
    let used: Vec<usize> = (0..5)
        .filter(|&column| {
            end.workers
                .iter()
                .any(|worker| times_of(worker)[column] > 0)
        })
        .collect();
    let row = |(who, worker): (usize, &Worker)| {
        [Arg::from(who)]
            .into_iter()
            .chain(used.iter().map(|&column| times_of(worker)[column].into()))
            .collect()
    };
    let table = Table {
        columns: [msg!("threads.column")]
            .into_iter()
            .chain(used.iter().map(|&column| labels[column].clone()))
            .collect(),
        rows: end.workers.iter().enumerate().map(row).collect(),
        row_per_step: false,
    };
    Panel::new(
        "times",
        msg!("threads.times"),
        Width::Half,
        Body::Table(table),
    )
}

pub fn results(end: &ThreadMachine) -> Value {
    let column = |index: usize| {
        Value::Array(
            end.workers
                .iter()
                .map(|worker| times_of(worker)[index].into())
                .collect(),
        )
    };
    object(vec![
        ("cycles", end.time.into()),
        ("instructions", end.instructions.into()),
        ("threads", end.workers.len().into()),
        ("working", column(0)),
        ("lock_waits", column(1)),
    ])
}
