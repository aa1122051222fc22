//! The two lists of values that a program can ask for: the user's, or else generated ones.

use lockstep_lab::fields::Fields;
use lockstep_protocol::{Msg, msg, named};
use lockstep_typed::MAX_VALUES;
use oorandom::Rand32;

/// The fields that hold the two lists.
pub const LIST_KEYS: [&str; 2] = ["values", "weights"];

named! {
    /// What the I/O processor loads when the user gives no values.
    enum Pattern { Counting = "counting", Random = "random", HotEdge = "hot-edge" }
}

pub struct Data {
    /// The user's lists. One that was not typed is empty.
    given: [Vec<f64>; 2],
    /// The length of a generated list.
    count: u32,
    pattern: Pattern,
    seed: u32,
}

pub fn declare(fields: &mut Fields, pes: u32) -> Data {
    let values = fields.numbers("values", MAX_VALUES, |field| {
        field.placeholder(msg!("array.hint.values"))
    });
    let weights = fields.numbers("weights", MAX_VALUES, |field| field.folded());
    let is_typed = fields
        .text("values")
        .is_some_and(|text| !text.trim().is_empty());
    let count = fields.when(!is_typed, |fields| {
        let field = fields.field("n").folded().placeholder(Msg::plain("PES"));
        field.optional_int(1..=MAX_VALUES as u32)
    });
    let pattern = fields.when(!is_typed, |fields| {
        let field = fields.field("data").folded();
        field.choice("array.data", Pattern::Counting)
    });
    let seed = fields.when(pattern == Pattern::Random, |fields| {
        fields.field("seed").folded().int(1, 0..=u32::MAX)
    });
    let count = if is_typed {
        values.len() as u32
    } else {
        count.unwrap_or(pes)
    };
    Data {
        given: [values, weights],
        count,
        pattern,
        seed,
    }
}

impl Data {
    /// Whether the user typed each of the two lists.
    pub fn typed(&self) -> [bool; 2] {
        self.given.each_ref().map(|list| !list.is_empty())
    }

    pub fn lists(&self) -> [Vec<f64>; 2] {
        let mut random = Rand32::new(self.seed.into());
        let [mut values, mut weights] = self.given.clone();
        if values.is_empty() {
            let edge = self.count.isqrt();
            values = self.generate(|index| match self.pattern {
                Pattern::Random => random.rand_range(0..100),
                Pattern::Counting => index + 1,
                Pattern::HotEdge if index < edge => 100,
                Pattern::HotEdge => 0,
            });
        }
        if weights.is_empty() {
            weights = self.generate(|index| match self.pattern {
                Pattern::Random => random.rand_range(0..100),
                Pattern::Counting | Pattern::HotEdge => index % 3 + 1,
            });
        }
        [values, weights]
    }

    fn generate(&self, value_at: impl FnMut(u32) -> u32) -> Vec<f64> {
        (0..self.count).map(value_at).map(f64::from).collect()
    }
}
