//! The bytes shuffled, the load on each reducer and the makespan, with how they come about.

use super::job::Job;
use super::rerun::{Rerun, Totals};
use super::{listing, name, short_text, whole_text};
use lockstep_lab::object;
use lockstep_mapreduce::{self as mapreduce, Attempt, MapReduceMachine, Pair, Task};
use lockstep_protocol::{Arg, Body, Msg, Named, Note, Panel, Table, Width, msg};
use serde_json::Value;

fn mapped_bytes(end: &MapReduceMachine) -> u64 {
    end.maps()
        .iter()
        .map(|task| task.products.mapped.bytes)
        .sum()
}

/// Of every shuffle that came to its end.
fn network_bytes(end: &MapReduceMachine) -> u64 {
    end.attempts
        .iter()
        .filter(|attempt| !attempt.stages.is_empty())
        .map(|attempt| attempt.remote_bytes)
        .sum()
}

fn totals(rerun: &Option<Rerun>) -> Option<&Totals> {
    rerun.as_ref()?.totals.as_ref()
}

fn shuffle(job: &Job, end: &MapReduceMachine, ours: &Totals, steps: &mut Vec<Msg>) {
    let pairs: u64 = end
        .maps()
        .iter()
        .map(|task| task.products.mapped.count)
        .sum();
    let before = mapped_bytes(end);
    steps.push(msg!("mapreduce.working.uncombined", pairs, bytes = before));
    if let Some(Totals { pairs, bytes, .. }) = if end.plan.combines() {
        Some(ours)
    } else {
        totals(&job.other_combiner)
    } {
        let share = Arg::Percent(*bytes as f64 / before.max(1) as f64);
        steps.push(msg!(
            "mapreduce.working.combined",
            pairs = *pairs,
            bytes = *bytes,
            before,
            share
        ));
    }
    steps.push(msg!(
        "mapreduce.working.network",
        bytes = network_bytes(end)
    ));
}

fn load(end: &MapReduceMachine, ours: &Totals) -> Option<Msg> {
    let reducers = Some(end.reduces().len()).filter(|&reducers| reducers > 1)?;
    let load = |task: &usize| end.tasks[*task].products.fetched.count;
    let busiest = (end.plan.maps()..end.tasks.len()).rev().max_by_key(load)?;
    let (key, values) = end.tasks[busiest].products.largest.as_ref()?;
    let (most, pairs) = (load(&busiest), ours.pairs);
    let ratio = (100.0 * most as f64 * reducers as f64 / pairs as f64).round() / 100.0;
    let sentence = msg!(
        "mapreduce.working.load",
        task = name(&end.plan, busiest),
        most,
        pairs,
        reducers,
        ratio
    );
    Some(
        sentence
            .with("key", short_text(key))
            .with("values", *values),
    )
}

fn makespan(end: &MapReduceMachine) -> Option<Msg> {
    let last = end.last_done()?;
    let (start, &[fetched, sorted, done]) = (last.start, &last.stages[..]) else {
        return None;
    };
    let sentence = msg!(
        "mapreduce.working.makespan",
        task = name(&end.plan, last.task),
        start,
        done
    );
    Some(
        sentence
            .with("shuffle", fetched - start)
            .with("sort", sorted - fetched)
            .with("reduce", done - sorted),
    )
}

pub fn panel(job: &Job, end: &MapReduceMachine) -> Panel {
    let (ours, settings, mut steps) = (Totals::of(end), &end.plan.settings, Vec::new());
    shuffle(job, end, &ours, &mut steps);
    steps.extend(load(end, &ours));
    steps.push(msg!(
        "mapreduce.working.time",
        bandwidth = settings.bandwidth
    ));
    steps.extend(makespan(end));
    let others = [
        (
            &job.other_combiner,
            if settings.combiner {
                "no-combiner"
            } else {
                "combiner"
            },
        ),
        (
            &job.other_backup,
            if settings.backup {
                "no-backup"
            } else {
                "backup"
            },
        ),
        (&job.healthy, "healthy"),
    ];
    for (rerun, change) in others {
        let sentence =
            |theirs: &Totals| Msg::within("mapreduce.rerun", change).with("ticks", theirs.makespan);
        steps.extend(totals(rerun).map(sentence));
    }
    let row = |task: usize| {
        let products = &end.tasks[task].products;
        let (pairs, bytes) = (products.fetched.count, products.fetched.bytes);
        let share = Arg::Percent(pairs as f64 / ours.pairs.max(1) as f64);
        vec![
            name(&end.plan, task).into(),
            products.keys.into(),
            pairs.into(),
            bytes.into(),
            share,
        ]
    };
    let columns = ["reducer", "keys", "pairs", "bytes", "share"]
        .map(|column| Msg::within("mapreduce.column", column));
    let rows = (end.plan.maps()..end.tasks.len()).map(row).collect();
    let table = Table {
        columns: columns.into(),
        rows,
        row_per_step: false,
    };
    let notes = steps.into_iter().map(Note::from).collect();
    Panel {
        notes,
        ..Panel::new(
            "working",
            msg!("c.working"),
            Width::Half,
            Body::Table(table),
        )
    }
}

pub fn results(end: &MapReduceMachine) -> Value {
    let pair = |pair: &Pair| {
        let value = match pair.value {
            mapreduce::Value::Whole(whole) => whole.into(),
            mapreduce::Value::Real(real) => real.into(),
            _ => pair.value.text().into(),
        };
        Value::Array(vec![whole_text(&pair.key).into(), value])
    };
    let reducer = |Task { products, .. }: &Task| {
        let (pairs, bytes) = (products.fetched.count, products.fetched.bytes);
        object(vec![
            ("keys", products.keys.into()),
            ("pairs", pairs.into()),
            ("bytes", bytes.into()),
        ])
    };
    let attempt = |attempt: &Attempt| {
        object(vec![
            ("task", name(&end.plan, attempt.task).into()),
            ("node", (attempt.node as u64).into()),
            ("start", attempt.start.into()),
            ("end", attempt.end.unwrap_or(end.now).into()),
            ("backup", attempt.backup.into()),
            ("outcome", attempt.fate.name().into()),
        ])
    };
    object(vec![
        (
            "output",
            end.output().first(usize::MAX).iter().map(pair).collect(),
        ),
        ("bytes_shuffled", Totals::of(end).bytes.into()),
        ("bytes_mapped", mapped_bytes(end).into()),
        ("network_bytes", network_bytes(end).into()),
        ("makespan", end.now.into()),
        ("reducers", end.reduces().iter().map(reducer).collect()),
        ("attempts", end.attempts.iter().map(attempt).collect()),
        ("printed", listing::console(end).text(false).into()),
    ])
}
