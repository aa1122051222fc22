//! The figures of a run, and the API's form of them.

use super::wording::whole_text;
use lockstep_lab::object;
use lockstep_labs_c::folder;
use lockstep_mapreduce::{Attempt, MapReduceMachine, Pair, Task, Value};
use lockstep_protocol::Named;
use lockstep_vm::libc::{Console, Folder};
use serde_json::Value as Json;

#[derive(Default)]
pub struct Totals {
    pub makespan: u64,
    /// What `map` emitted, before any combining.
    pub pairs_mapped: u64,
    pub bytes_mapped: u64,
    /// What the reduce tasks fetched.
    pub pairs_shuffled: u64,
    pub bytes_shuffled: u64,
    /// The bytes that went between nodes, in every shuffle that came to its end.
    pub network_bytes: u64,
}

impl Totals {
    pub fn of(end: &MapReduceMachine) -> Self {
        let mut totals = Self {
            makespan: end.now,
            ..Self::default()
        };
        for task in &end.maps {
            totals.pairs_mapped += task.products.mapped.count;
            totals.bytes_mapped += task.products.mapped.bytes;
        }
        for task in &end.reduces {
            totals.pairs_shuffled += task.products.fetched.count;
            totals.bytes_shuffled += task.products.fetched.bytes;
        }
        for attempt in &end.attempts {
            if !attempt.stage_ends.is_empty() {
                totals.network_bytes += attempt.remote_bytes;
            }
        }
        totals
    }
}

/// What the tasks printed, one after another, up to the limit of one console.
pub fn printed(end: &MapReduceMachine) -> Console {
    let mut merged = Console::default();
    for (bytes, _) in end.tasks().flat_map(|task| task.products.console.chunks()) {
        if merged.write(bytes, false).is_err() {
            break;
        }
    }
    merged
}

/// Each task has a folder of its own, as each node has its own disk.
pub fn folders(now: &MapReduceMachine) -> impl Iterator<Item = &Folder> {
    now.tasks().map(|task| &task.products.folder)
}

pub fn json(end: &MapReduceMachine) -> Json {
    let totals = Totals::of(end);
    let output = end.output().sorted();
    let attempts = end.attempts.iter().map(|own| attempt_json(own, end.now));
    object(vec![
        ("output", output.iter().map(pair_json).collect()),
        ("bytes_shuffled", totals.bytes_shuffled.into()),
        ("bytes_mapped", totals.bytes_mapped.into()),
        ("network_bytes", totals.network_bytes.into()),
        ("makespan", totals.makespan.into()),
        ("reducers", end.reduces.iter().map(reducer_json).collect()),
        ("attempts", attempts.collect()),
        ("printed", printed(end).text(false).into()),
        ("files", folder::results(folders(end))),
    ])
}

fn pair_json(pair: &Pair) -> Json {
    let value = match pair.value {
        Value::Whole(whole) => whole.into(),
        Value::Real(real) => real.into(),
        _ => pair.value.text().into(),
    };
    Json::Array(vec![whole_text(&pair.key).into(), value])
}

fn reducer_json(task: &Task) -> Json {
    let products = &task.products;
    object(vec![
        ("keys", products.keys.into()),
        ("pairs", products.fetched.count.into()),
        ("bytes", products.fetched.bytes.into()),
    ])
}

fn attempt_json(attempt: &Attempt, now: u64) -> Json {
    object(vec![
        ("task", attempt.task.to_string().into()),
        ("node", attempt.node.0.into()),
        ("start", attempt.start.into()),
        ("end", attempt.end.unwrap_or(now).into()),
        ("backup", attempt.is_backup.into()),
        ("outcome", attempt.fate.name().into()),
    ])
}
