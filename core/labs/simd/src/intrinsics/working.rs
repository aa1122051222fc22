//! The operations that were run, function by function, and the speedup that follows.

use super::model::SimdProgram;
use lockstep_intrinsics::{Operations, SimdMachine};
use lockstep_lab::object;
use lockstep_labs_c::{faults, folder};
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};
use serde_json::Value;

/// A function with one of these words in its name is what the others are measured against.
const BASELINE_WORDS: [&str; 3] = ["scalar", "naive", "serial"];

#[derive(Clone, Copy)]
struct Function<'a> {
    name: &'a str,
    operations: Operations,
}

impl Function<'_> {
    fn is_baseline(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        BASELINE_WORDS.iter().any(|word| name.contains(word))
    }

    fn row(&self) -> Vec<Arg> {
        let Self { name, operations } = *self;
        vec![
            name.into(),
            operations.scalar.into(),
            operations.vector.into(),
            operations.total().into(),
        ]
    }

    fn result(&self) -> Value {
        object(vec![
            ("name", self.name.into()),
            ("scalar", self.operations.scalar.into()),
            ("vector", self.operations.vector.into()),
        ])
    }
}

/// A function that uses vectors, and the one that does the same work without.
struct Speedup<'a> {
    baseline: Function<'a>,
    packed: Function<'a>,
}

impl Speedup<'_> {
    fn ratio(&self) -> f64 {
        self.baseline.operations.total() as f64 / self.packed.operations.total() as f64
    }

    fn sentence(&self) -> Msg {
        let before = self.baseline.operations.total();
        let after = self.packed.operations.total();
        let ratio = (100.0 * before as f64 / after as f64).round() / 100.0;
        msg!(
            "intrinsics.working.speedup",
            scalar = self.baseline.name,
            before,
            packed = self.packed.name,
            after,
            ratio
        )
    }
}

/// Returns `main`, and each function that it called.
fn functions(end: &SimdMachine) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    for (routine, &operations) in end.host.image.routine_ids().zip(&end.counter.by_routine) {
        if operations.total() > 0 {
            let name = &end.host.image.function(routine).name;
            functions.push(Function { name, operations });
        }
    }
    functions
}

/// Counts the letters that two names share at their starts and at their ends.
fn likeness(a: &str, b: &str) -> usize {
    let starts = a.bytes().zip(b.bytes());
    let ends = a.bytes().rev().zip(b.bytes().rev());
    starts.take_while(|(a, b)| a == b).count() + ends.take_while(|(a, b)| a == b).count()
}

/// Pairs each function that uses vectors with the baseline whose name is most like its own.
fn speedups<'a>(functions: &[Function<'a>]) -> Vec<Speedup<'a>> {
    let mut speedups = Vec::new();
    for &packed in functions {
        if packed.operations.vector == 0 || packed.name == "main" || packed.is_baseline() {
            continue;
        }
        let baselines = functions.iter().filter(|other| other.is_baseline());
        if let Some(&baseline) = baselines.max_by_key(|other| likeness(packed.name, other.name)) {
            speedups.push(Speedup { baseline, packed });
        }
    }
    speedups
}

pub fn panel(model: &SimdProgram, end: &SimdMachine) -> Panel {
    let title = msg!("c.working");
    if let Some(report) = &end.reports.fatal {
        let note = faults::unfinished(&model.files, report.pos, false).into();
        return Panel::of_notes("working", title, Width::Half, vec![note]);
    }
    let functions = functions(end);
    let columns = ["function", "scalar", "vector", "all"]
        .map(|column| Msg::within("intrinsics.column", column));
    let table = Table {
        columns: columns.into(),
        rows: functions.iter().map(Function::row).collect(),
        row_per_step: false,
    };

    let speedups = speedups(&functions);
    let all = end.counter.all();
    let mut sentences: Vec<Msg> = speedups.iter().map(Speedup::sentence).collect();
    sentences.push(msg!(
        "intrinsics.working.total",
        scalar = all.scalar,
        vector = all.vector,
        all = all.total()
    ));
    if speedups.is_empty() {
        sentences.push(msg!("intrinsics.working.hint"));
    }
    Panel {
        notes: sentences.into_iter().map(Note::from).collect(),
        ..Panel::new("working", title, Width::Half, Body::Table(table))
    }
}

pub fn results(end: &SimdMachine) -> Value {
    let all = end.counter.all();
    let functions = functions(end);
    let speedup = speedups(&functions).first().map(Speedup::ratio);
    object(vec![
        ("cycles", all.total().into()),
        ("scalar_operations", all.scalar.into()),
        ("vector_operations", all.vector.into()),
        ("speedup", speedup.into()),
        (
            "functions",
            functions.iter().map(Function::result).collect(),
        ),
        ("exit_code", end.host.status.unwrap_or(0).into()),
        ("stderr", end.process.console.text(true).into()),
        ("files", folder::results([&end.process.folder])),
    ])
}
