//! The fields of a reduction, and the problem that they describe.

use crate::speedup::shared::{MAX_COUNT, declare_log_axes};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_speedup::reduction::{Operation, Plan, Problem, Scheme};
use oorandom::Rand32;

/// Below this, whole numbers and their sums are exact in 64-bit floating point.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

pub struct Config {
    operation: Operation,
    scheme: Scheme,
    /// The values that the user typed. If there are none, `count` values are generated.
    values: Vec<f64>,
    weights: Vec<f64>,
    count: u32,
    seed: Option<u32>,
    pub processors: u32,
    pub log: bool,
}

pub fn declare(fields: &mut Fields) -> Config {
    let operation = fields
        .field("operation")
        .choice("speedup.operation", Operation::Add);
    let limit = MAX_COUNT as usize;
    let values = fields.numbers("values", limit, |field| {
        field.placeholder(msg!("speedup.hint.values"))
    });
    let weights = fields.when(operation == Operation::Dot, |fields| {
        fields.numbers("weights", limit, |field| {
            field.placeholder(Msg::plain("1 2 3 1 2 3 …"))
        })
    });
    let is_typed = fields
        .text("values")
        .is_some_and(|text| !text.trim().is_empty());
    let count = fields.when(!is_typed, |fields| {
        fields.field("n").follows(&["model"]).int(8, 2..=MAX_COUNT)
    });
    let count = if is_typed { values.len() as u32 } else { count };
    let processors = fields
        .field("processors")
        .preset_by(&["model"])
        .placeholder(Msg::plain("N"))
        .optional_int(1..=MAX_COUNT);
    let scheme = fields
        .field("scheme")
        .folded()
        .choice("speedup.scheme", Scheme::Doubling);
    let seed = fields.when(!is_typed, |fields| {
        fields.field("seed").folded().optional_int(0..=u32::MAX)
    });
    let log = declare_log_axes(fields);
    fields.show_first(&["model", "operation", "n", "processors"]);
    Config {
        operation,
        scheme,
        values,
        weights,
        count,
        seed,
        processors: processors.unwrap_or(count),
        log,
    }
}

impl Config {
    /// Generates whatever the user did not type, and checks whatever they did.
    pub fn problem(self) -> Result<Problem, Diagnostic> {
        let Self {
            operation,
            scheme,
            mut values,
            mut weights,
            count,
            ..
        } = self;
        if count < 2 {
            return Err(bad_value("values", msg!("speedup.error.few")));
        }
        if values.is_empty() {
            values = generated_values(count, self.seed);
        } else if operation.is_bitwise() {
            check_whole(&values)?;
        }
        if operation == Operation::Dot {
            if weights.is_empty() {
                weights = (0..count).map(|index| f64::from(index % 3 + 1)).collect();
            } else if weights.len() != values.len() {
                let weights = weights.len();
                let message = msg!("speedup.error.lengths", values = count, weights);
                return Err(bad_value("weights", message));
            }
        }
        check_exact(operation, &values, &weights)?;
        Ok(Problem {
            plan: Plan::new(operation, count, self.processors),
            scheme,
            values,
            weights,
        })
    }
}

fn bad_value(key: &'static str, message: Msg) -> Diagnostic {
    Diagnostic::error("bad-value", message).on(key)
}

/// Random values below 100 if there is a seed, or else 1, 2, 3 and so on.
fn generated_values(count: u32, seed: Option<u32>) -> Vec<f64> {
    let mut random = seed.map(|seed| Rand32::new(seed.into()));
    let value = |index: u32| match &mut random {
        Some(random) => random.rand_range(0..100),
        None => index + 1,
    };
    (0..count).map(value).map(f64::from).collect()
}

fn check_whole(values: &[f64]) -> Result<(), Diagnostic> {
    let Some(index) = values.iter().position(|value| value.fract() != 0.0) else {
        return Ok(());
    };
    let value = Msg::datum(values[index]);
    let message = msg!("speedup.error.bitwise", nth = index + 1, value);
    Err(bad_value("values", message))
}

/// Refuses values so large that some partial result might not be exact.
fn check_exact(operation: Operation, values: &[f64], weights: &[f64]) -> Result<(), Diagnostic> {
    let mut largest = 0.0;
    for (index, value) in values.iter().enumerate() {
        match operation {
            Operation::Add => largest += value.abs(),
            Operation::Dot => largest += value.abs() * weights[index].abs(),
            _ => largest = value.abs().max(largest),
        }
    }
    if largest >= EXACT_BELOW {
        let key = if operation == Operation::Dot {
            "weights"
        } else {
            "values"
        };
        return Err(Diagnostic::error("limit", msg!("speedup.error.large")).on(key));
    }
    Ok(())
}
