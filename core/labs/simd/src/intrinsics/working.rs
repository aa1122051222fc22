//! The operations that were run, function by function, and the speedup that follows.

use super::job::Job;
use lockstep_intrinsics::{Operations, SimdMachine};
use lockstep_lab::object;
use lockstep_labs_c::faults;
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};
use serde_json::Value;

/// `main`, and each function that it called.
fn functions(end: &SimdMachine) -> Vec<(&str, Operations)> {
    let named = (0..)
        .zip(&end.counter.by_routine)
        .map(|(routine, own)| (&*end.host.image.function(routine).name, *own));
    named.filter(|(_, own)| own.total() > 0).collect()
}

/// Each function that uses vectors, after the one with `scalar` in its name that it is measured against.
fn speedups(end: &SimdMachine) -> Vec<[(&str, u64); 2]> {
    let functions = functions(end);
    let is_baseline = |name: &str| {
        ["scalar", "naive", "serial"]
            .iter()
            .any(|word| name.to_ascii_lowercase().contains(word))
    };
    let shared_ends = |a: &str, b: &str| {
        let front = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
        front
            + a.bytes()
                .rev()
                .zip(b.bytes().rev())
                .take_while(|(a, b)| a == b)
                .count()
    };
    let packed = functions
        .iter()
        .filter(|(name, own)| own.vector > 0 && *name != "main" && !is_baseline(name));
    packed
        .filter_map(|&(name, own)| {
            let baselines = functions.iter().filter(|(other, _)| is_baseline(other));
            let &(baseline, theirs) =
                baselines.max_by_key(|(other, _)| shared_ends(name, other))?;
            Some([(baseline, theirs.total()), (name, own.total())])
        })
        .collect()
}

pub fn panel(job: &Job, end: &SimdMachine) -> Panel {
    if let Some(report) = &end.reports.fatal {
        let note = faults::unfinished(&job.files, report.pos, false).into();
        return Panel::of_notes("working", msg!("c.working"), Width::Half, vec![note]);
    }
    let (all, speedups) = (end.counter.all(), speedups(end));
    let row = |(name, own): (&str, Operations)| {
        vec![
            Arg::from(name),
            own.scalar.into(),
            own.vector.into(),
            own.total().into(),
        ]
    };
    let columns = ["function", "scalar", "vector", "all"]
        .map(|column| Msg::within("intrinsics.column", column));
    let table = Table {
        columns: columns.into(),
        rows: functions(end).into_iter().map(row).collect(),
        row_per_step: false,
    };
    let speedup = |&[(scalar, before), (packed, after)]: &[(&str, u64); 2]| {
        let ratio = (100.0 * before as f64 / after as f64).round() / 100.0;
        msg!(
            "intrinsics.working.speedup",
            scalar,
            before,
            packed,
            after,
            ratio
        )
    };
    let mut steps: Vec<Msg> = speedups.iter().map(speedup).collect();
    steps.push(msg!(
        "intrinsics.working.total",
        scalar = all.scalar,
        vector = all.vector,
        all = all.total()
    ));
    steps.extend(speedups.is_empty().then(|| msg!("intrinsics.working.hint")));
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

pub fn results(end: &SimdMachine) -> Value {
    let all = end.counter.all();
    let function = |(name, own): (&str, Operations)| {
        object(vec![
            ("name", name.into()),
            ("scalar", own.scalar.into()),
            ("vector", own.vector.into()),
        ])
    };
    object(vec![
        ("cycles", all.total().into()),
        ("scalar_operations", all.scalar.into()),
        ("vector_operations", all.vector.into()),
        (
            "speedup",
            speedups(end)
                .first()
                .map(|[before, after]| before.1 as f64 / after.1 as f64)
                .into(),
        ),
        (
            "functions",
            functions(end).into_iter().map(function).collect(),
        ),
        ("exit_code", end.host.status.unwrap_or(0).into()),
        ("stderr", end.process.console.text(true).into()),
    ])
}
