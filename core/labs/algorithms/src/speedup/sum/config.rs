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
    /// Empty if they are to be generated.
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
    let typed = fields
        .text("values")
        .is_some_and(|text| !text.trim().is_empty());
    let count = fields.when(!typed, |fields| {
        fields.field("n").follows(&["model"]).int(8, 2..=MAX_COUNT)
    });
    let count = if typed { values.len() as u32 } else { count };
    let processors = fields
        .field("processors")
        .preset_by(&["model"])
        .placeholder(Msg::plain("N"))
        .optional_int(1..=MAX_COUNT);
    let scheme = fields
        .field("scheme")
        .folded()
        .choice("speedup.scheme", Scheme::Doubling);
    let seed = fields.when(!typed, |fields| {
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
    pub fn problem(self) -> Result<Problem, Diagnostic> {
        let Self {
            operation,
            scheme,
            mut values,
            mut weights,
            count,
            ..
        } = self;
        let refuse = |code, key, message| Err(Diagnostic::error(code, message).on(key));
        if count < 2 {
            return refuse("bad-value", "values", msg!("speedup.error.few"));
        }
        if values.is_empty() {
            values = match self.seed.map(|seed| Rand32::new(seed.into())) {
                Some(mut random) => (0..count)
                    .map(|_| random.rand_range(0..100).into())
                    .collect(),
                None => (1..=count).map(f64::from).collect(),
            };
        } else if let Some(index) = values
            .iter()
            .position(|value| operation.is_bitwise() && value.fract() != 0.0)
        {
            return refuse(
                "bad-value",
                "values",
                msg!(
                    "speedup.error.bitwise",
                    nth = index + 1,
                    value = Msg::datum(values[index])
                ),
            );
        }
        if operation == Operation::Dot && weights.is_empty() {
            weights = (0..count).map(|index| f64::from(index % 3 + 1)).collect();
        } else if operation == Operation::Dot && weights.len() != values.len() {
            return refuse(
                "bad-value",
                "weights",
                msg!(
                    "speedup.error.lengths",
                    values = count,
                    weights = weights.len()
                ),
            );
        }
        let sizes = values.iter().map(|value| value.abs());
        let (largest, key) = match operation {
            Operation::Add => (sizes.sum(), "values"),
            Operation::Dot => (
                sizes
                    .zip(&weights)
                    .map(|(size, weight)| size * weight.abs())
                    .sum(),
                "weights",
            ),
            _ => (sizes.fold(0.0, f64::max), "values"),
        };
        if largest >= EXACT_BELOW {
            return refuse("limit", key, msg!("speedup.error.large"));
        }
        Ok(Problem {
            plan: Plan::new(operation, count, self.processors),
            scheme,
            values,
            weights,
        })
    }
}
