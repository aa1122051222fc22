//! Cells that compute z + x·y, with skewed data pulsing through them.

mod algebra;
mod config;
mod narration;
mod picture;
mod tables;
mod working;

use algebra::Algebra;
use config::Config;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, figures, object, setup};
use lockstep_parts::Machine;
use lockstep_protocol::systolic::{Detail, Name, SUMS, cell_name};
use lockstep_protocol::{Arg, Diagnostic, Figure, Msg, Panel, msg, number};
use lockstep_systolic::{Array, Design, Finished, Sum};
use serde_json::Value;

const FIR: (&str, &str) = ("design", "fir");
const OUTPUTS_STAY: (&str, &str) = ("design", "output-stationary");
const WEIGHTS_STAY: (&str, &str) = ("design", "weight-stationary");
const SYMBOLS: (&str, &str) = ("data", "symbols");
const RANDOM: (&str, &str) = ("data", "random");

pub const LAB: Lab = Lab {
    name: "systolic",
    examples: &[
        ("matrix-vector", &[]),
        ("symbols", &[SYMBOLS]),
        ("fir", &[FIR]),
        ("output-stationary", &[OUTPUTS_STAY]),
        ("weight-stationary", &[WEIGHTS_STAY]),
        (
            "own-symbols",
            &[OUTPUTS_STAY, ("a", "a b; c d"), ("b", "e f; g h")],
        ),
        (
            "rectangular",
            &[
                OUTPUTS_STAY,
                ("a", "1 0 2 -1; 3 1 0 2"),
                ("b", "2 1 0; 0 3 1; 1 -2 4; 5 0 1"),
            ],
        ),
        (
            "batch",
            &[WEIGHTS_STAY, RANDOM, ("m", "64"), ("k", "16"), ("n", "16")],
        ),
        (
            "large",
            &[OUTPUTS_STAY, RANDOM, ("m", "64"), ("k", "64"), ("n", "64")],
        ),
    ],
    declare: |fields| setup::<Systolic>(config::declare(fields)),
};

/// The result is m × n, and each of its entries has up to k terms.
#[derive(Clone, Copy)]
struct Sizes {
    m: usize,
    k: usize,
    n: usize,
}

struct Systolic {
    design: Design,
    names: [Name; 3],
    algebra: Algebra,
    sizes: Sizes,
    /// A warning for each input whose first line was passed over as a heading.
    headings: Vec<Msg>,
    start: Array,
    /// What the picture needs to make room for values, with no tokens yet. It is `None` if the
    /// array is too large to write values in.
    blank_detail: Option<Detail>,
}

impl Systolic {
    /// Shows `visit` the array after each step.
    fn replay(&self, visit: &mut dyn FnMut(&Array)) {
        let mut array = self.start();
        while !array.halted() {
            array.step();
            visit(&array);
        }
    }

    fn shape(&self) -> [u16; 2] {
        self.start.shape.map(|length| length as u16)
    }

    fn cell_name(&self, cell: [usize; 2]) -> String {
        cell_name(self.shape(), cell.map(|along| along as u16))
    }

    fn sum_name(&self, sum: &Sum) -> String {
        self.names[SUMS].entry(sum.index)
    }

    /// A sum with its name, as `y₁ = 14`.
    fn equation(&self, sum: &Sum) -> String {
        [self.sum_name(sum), self.algebra.brief(sum)].join(" = ")
    }

    fn result_rows<'a>(&self, end: &'a Array) -> Vec<Vec<&'a Finished>> {
        let mut rows = vec![Vec::new(); self.sizes.m];
        // The skew finishes each row from left to right.
        for result in &end.finished {
            let [row, _] = result.sum.index;
            rows[usize::from(row)].push(result);
        }
        rows
    }

    fn json(&self, sum: &Sum) -> Value {
        if self.algebra.has_symbols {
            self.algebra.terms(sum).join(" ").into()
        } else if sum.value.fract() == 0.0 {
            (sum.value as i64).into()
        } else {
            number::exact(sum.value).parse::<f64>().ok().into()
        }
    }

    /// A JSON list for a vector, or a list of rows for a matrix.
    fn shaped_like_result(&self, end: &Array, entry: &dyn Fn(&Finished) -> Value) -> Value {
        let row = |row: Vec<&Finished>| {
            if self.names[SUMS].is_vector {
                entry(row[0])
            } else {
                row.into_iter().map(entry).collect()
            }
        };
        self.result_rows(end).into_iter().map(row).collect()
    }
}

impl Model for Systolic {
    type Config = Config;
    type Machine = Array;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let Config { design, tail, .. } = config;
        let names = config.names();
        let inputs = config.into_inputs();
        let mut headings = Vec::new();
        for (input, name) in inputs.iter().zip(names) {
            if let Some(text) = input.heading.clone() {
                headings.push(msg!("systolic.heading", name = name.whole(), text));
            }
        }
        let algebra = Algebra::new(inputs);
        let left = algebra.values(0);
        let right = algebra.values(1);
        let tail_length = if tail { right.len() - 1 } else { 0 };
        let sizes = Sizes {
            m: left.len() + tail_length,
            k: right.len(),
            n: right[0].len(),
        };
        let start = Array::wired(design, &left, &right, sizes.m);
        let mut model = Self {
            design,
            names,
            algebra,
            sizes,
            headings,
            start,
            blank_detail: None,
        };
        model.blank_detail = picture::blank_detail(&model);
        Ok(model)
    }

    fn start(&self) -> Array {
        self.start.clone()
    }

    fn figures(&self, end: &Array) -> Vec<Figure> {
        figures(vec![
            ("steps", end.step.into()),
            ("cells", end.cell_count().into()),
            ("utilisation", Arg::Percent(end.utilisation())),
            ("speedup", end.speedup().into()),
        ])
    }

    fn results(&self, end: &Array) -> Value {
        let mut busy = Vec::new();
        let mut outputs = Vec::new();
        self.replay(&mut |now| {
            busy.push(Value::from(now.busy));
            if self.names[SUMS].is_vector {
                let output = |cell| Value::from(now.sums.at(cell).map(|sum| self.json(sum)));
                outputs.push(now.cells().map(output).collect::<Value>());
            }
        });
        let outputs = (!outputs.is_empty()).then_some(outputs);
        let output = self.shaped_like_result(end, &|result| self.json(&result.sum));
        let finished_at = self.shaped_like_result(end, &|result| result.step.into());
        object(vec![
            ("output", output),
            ("finished_at", finished_at),
            ("steps", end.step.into()),
            ("cells", end.cell_count().into()),
            ("busy_cell_steps", end.busy_cell_steps.into()),
            ("utilisation", end.utilisation().into()),
            ("speedup", end.speedup().into()),
            ("busy_by_step", busy.into()),
            ("outputs_by_step", outputs.into()),
        ])
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.headings
            .iter()
            .map(|heading| Diagnostic::warning("heading", heading.clone()))
            .collect()
    }
}

impl View for Systolic {
    /// The lab opens when the first result is finished, since data is still queued then.
    fn opening_step(&self, end: &Array) -> u64 {
        end.finished[0].step.into()
    }

    fn narration(&self, now: &Array) -> Vec<Msg> {
        narration::say(self, now)
    }

    fn pictures(&self, now: &Array, end: &Array, _: &Lens) -> Vec<Panel> {
        vec![picture::panel(self, now, end)]
    }

    fn findings(&self, end: &Array) -> Vec<Panel> {
        let [outputs, chart] = tables::by_step(self);
        vec![
            working::panel(self, end),
            outputs,
            tables::result(self, end),
            chart,
        ]
    }
}
