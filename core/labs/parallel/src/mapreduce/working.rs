//! The working: the bytes shuffled, the load on each reducer and the makespan, with how they come
//! about.

use super::rerun::{Rerun, Reruns};
use super::results::Totals;
use super::wording::short_text;
use lockstep_mapreduce::{MapReduceMachine, Settings, TaskId};
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};

pub fn panel(reruns: &Reruns, end: &MapReduceMachine) -> Panel {
    let totals = Totals::of(end);
    let settings = &end.plan.settings;
    let mut sentences = bytes_shuffled(reruns, end, &totals);
    sentences.extend(skew(end, &totals));
    let bandwidth = settings.bandwidth;
    sentences.push(msg!("mapreduce.working.time", bandwidth));
    sentences.extend(makespan(end));
    sentences.extend(other_makespans(reruns, settings));

    let body = Body::Table(load_by_reducer(end, &totals));
    let mut panel = Panel::new("working", msg!("c.working"), Width::Half, body);
    panel.notes = sentences.into_iter().map(Note::from).collect();
    panel
}

fn totals_of(rerun: &Option<Rerun>) -> Option<&Totals> {
    rerun.as_ref()?.totals.as_ref()
}

/// What is shuffled without a combiner and with one, and how much of it crosses the network.
fn bytes_shuffled(reruns: &Reruns, end: &MapReduceMachine, totals: &Totals) -> Vec<Msg> {
    let before = totals.bytes_mapped;
    let pairs = totals.pairs_mapped;
    let mut sentences = vec![msg!("mapreduce.working.uncombined", pairs, bytes = before)];

    let combined = if end.plan.combines() {
        Some(totals)
    } else {
        totals_of(&reruns.other_combiner)
    };
    if let Some(combined) = combined {
        sentences.push(msg!(
            "mapreduce.working.combined",
            pairs = combined.pairs_shuffled,
            bytes = combined.bytes_shuffled,
            before,
            share = share(combined.bytes_shuffled, before)
        ));
    }

    let bytes = totals.network_bytes;
    sentences.push(msg!("mapreduce.working.network", bytes));
    sentences
}

fn share(part: u64, whole: u64) -> Arg {
    Arg::Percent(part as f64 / whole.max(1) as f64)
}

/// How far the busiest reducer's load is above the mean, and the key that is most to blame.
fn skew(end: &MapReduceMachine, totals: &Totals) -> Option<Msg> {
    let reducers = end.reduces.len();
    if reducers == 1 {
        return None;
    }
    // Going backwards makes a tie fall to the first.
    let load = |reducer: &usize| end.reduces[*reducer].products.fetched.count;
    let busiest = (0..reducers).rev().max_by_key(load)?;
    let heaviest = end.reduces[busiest].products.heaviest_key.as_ref()?;
    let most = load(&busiest);
    let pairs = totals.pairs_shuffled;
    let percent_of_mean = 100.0 * most as f64 * reducers as f64 / pairs as f64;
    Some(msg!(
        "mapreduce.working.load",
        task = TaskId::Reduce(busiest),
        most,
        pairs,
        reducers,
        ratio = percent_of_mean.round() / 100.0,
        key = short_text(&heaviest.key),
        values = heaviest.values
    ))
}

/// The makespan, as the stages of the reduce task that ended last.
fn makespan(end: &MapReduceMachine) -> Option<Msg> {
    let last = end.last_done()?;
    let [fetched, sorted, done] = last.stage_ends[..] else {
        return None;
    };
    Some(msg!(
        "mapreduce.working.makespan",
        task = last.task,
        start = last.start,
        done,
        shuffle = fetched - last.start,
        sort = sorted - fetched,
        reduce = done - sorted
    ))
}

/// How long the job takes in each of the reruns.
fn other_makespans(reruns: &Reruns, settings: &Settings) -> Vec<Msg> {
    let other_combiner = if settings.combiner {
        msg!("mapreduce.rerun.no-combiner")
    } else {
        msg!("mapreduce.rerun.combiner")
    };
    let other_backup = if settings.backup {
        msg!("mapreduce.rerun.no-backup")
    } else {
        msg!("mapreduce.rerun.backup")
    };
    let mut sentences = Vec::new();
    for (rerun, sentence) in [
        (&reruns.other_combiner, other_combiner),
        (&reruns.other_backup, other_backup),
        (&reruns.healthy, msg!("mapreduce.rerun.healthy")),
    ] {
        if let Some(totals) = totals_of(rerun) {
            sentences.push(sentence.with("ticks", totals.makespan));
        }
    }
    sentences
}

fn load_by_reducer(end: &MapReduceMachine, totals: &Totals) -> Table {
    let heading = |name| Msg::within("mapreduce.column", name);
    let columns = ["reducer", "keys", "pairs", "bytes", "share"].map(heading);
    let rows = end.plan.reduce_tasks().into_iter().map(|task| {
        let products = &end.task(task).products;
        vec![
            task.into(),
            products.keys.into(),
            products.fetched.count.into(),
            products.fetched.bytes.into(),
            share(products.fetched.count, totals.pairs_shuffled),
        ]
    });
    Table {
        columns: columns.into(),
        rows: rows.collect(),
        row_per_step: false,
    }
}
