//! The lab's fields, and the two inputs that they describe.

use lockstep_lab::fields::Fields;
use lockstep_protocol::schematics::systolic::Name;
use lockstep_protocol::{Diagnostic, Msg, msg, named};
use lockstep_systolic::Design;
use lockstep_typed::{self as typed, Entry, Matrix, Read};

const MAX_SIDE: usize = 64;
const MAX_SAMPLES: usize = 1024;

named! {
    enum Data { Own = "own", Symbols = "symbols", Random = "random" }
}

enum Inputs {
    Typed([Matrix; 2]),
    /// Their shapes, and a seed for numbers or none for symbols.
    Made([[u32; 2]; 2], Option<u32>),
}

pub struct Config {
    pub design: Design,
    /// A filter goes on until its last sample has met every weight.
    pub tail: bool,
    inputs: Inputs,
}

impl Config {
    /// Of the two inputs and of the result.
    pub fn names(&self) -> [Name; 3] {
        let (letters, vectors) = match self.design {
            Design::MatrixVector => (['a', 'x', 'y'], [false, true, true]),
            Design::Fir => (['x', 'w', 'y'], [true; 3]),
            _ => (['a', 'b', 'c'], [false; 3]),
        };
        [0, 1, 2].map(|which| Name {
            letter: letters[which],
            is_vector: vectors[which],
        })
    }

    pub fn into_inputs(self) -> [Matrix; 2] {
        let names = self.names();
        let (shapes, mut random) = match self.inputs {
            Inputs::Typed(inputs) => return inputs,
            Inputs::Made(shapes, seed) => {
                (shapes, seed.map(|seed| oorandom::Rand32::new(seed.into())))
            }
        };
        [0, 1].map(|which| {
            let mut entry = |index| match &mut random {
                Some(random) => Entry {
                    factor: random.rand_range(1..10).into(),
                    symbol: String::new(),
                },
                None => Entry {
                    factor: 1.0,
                    symbol: names[which].entry(index),
                },
            };
            let [rows, columns] = shapes[which].map(|length| length as u16);
            let rows =
                (0..rows).map(|row| (0..columns).map(|column| entry([row, column])).collect());
            Matrix {
                rows: rows.collect(),
                heading: None,
            }
        })
    }
}

pub fn declare(fields: &mut Fields) -> Config {
    let design = fields
        .field("design")
        .choice("systolic.design", Design::MatrixVector);
    let data = fields.field("data").choice("systolic.data", Data::Own);
    let typed = fields.when(data == Data::Own, |fields| typed_inputs(fields, design));
    let shapes = fields.when(data != Data::Own, |fields| shapes(fields, design));
    let seed = fields.when(data == Data::Random, |fields| {
        fields.field("seed").folded().int(1, 0..=u32::MAX)
    });
    let tail = fields.when(design == Design::Fir, |fields| {
        fields.field("tail").folded().toggle(false)
    });
    let inputs = match data {
        Data::Own => Inputs::Typed(typed),
        _ => Inputs::Made(shapes, (data == Data::Random).then_some(seed)),
    };
    Config {
        design,
        tail,
        inputs,
    }
}

fn is_product(design: Design) -> bool {
    matches!(design, Design::OutputStationary | Design::WeightStationary)
}

fn typed_inputs(fields: &mut Fields, design: Design) -> [Matrix; 2] {
    let mut input =
        |in_use, key, default, read: &dyn Fn(&str) -> Result<Read<Matrix>, Diagnostic>| {
            fields.when(in_use, |fields| {
                fields.data(key, default, |field| field, read)
            })
        };
    let (matrix, vector) = (
        |text: &str| typed::matrix(text, MAX_SIDE),
        |text: &str| typed::vector(text, MAX_SIDE),
    );
    let a = input(design != Design::Fir, "a", "1 2 3; 4 5 6; 7 8 9", &matrix);
    let b = input(is_product(design), "b", "9 8 7; 6 5 4; 3 2 1", &matrix);
    let x = input(design == Design::MatrixVector, "x", "1 2 3", &vector);
    let samples = input(design == Design::Fir, "samples", "3 1 4 1 5 9", &|text| {
        typed::vector(text, MAX_SAMPLES)
    });
    let weights = input(design == Design::Fir, "weights", "1 2 3", &vector);
    let (key, right, mismatch) = match design {
        Design::Fir => return [samples, weights],
        Design::MatrixVector => ("x", x, msg!("systolic.input.vector")),
        _ => ("b", b, msg!("systolic.input.matrix")),
    };
    let (columns, rows) = (a.rows[0].len(), right.rows.len());
    // A field with a mistake yields its default, whose shape says nothing.
    if columns != rows && !fields.has_errors() {
        fields.reject(
            key,
            Diagnostic::error(
                "bad-value",
                mismatch.with("columns", columns).with("rows", rows),
            ),
        );
    }
    [a, right]
}

fn shapes(fields: &mut Fields, design: Design) -> [[u32; 2]; 2] {
    let is_filter = design == Design::Fir;
    let labels = if is_filter {
        "systolic.filter"
    } else {
        "systolic.field"
    };
    let mut length = |in_use, key, most: usize| {
        fields.when(in_use, |fields| {
            fields
                .field(key)
                .label(Msg::within(labels, key))
                .follows(&["design"])
                .int(3, 1..=most as u32)
        })
    };
    let m = length(true, "m", if is_filter { MAX_SAMPLES } else { MAX_SIDE });
    let (k, n) = (
        length(true, "k", MAX_SIDE),
        length(is_product(design), "n", MAX_SIDE),
    );
    [
        [m, if is_filter { 1 } else { k }],
        [k, if is_product(design) { n } else { 1 }],
    ]
}
