//! The lab's fields, and the two inputs that they describe.

use lockstep_lab::fields::Fields;
use lockstep_protocol::systolic::Name;
use lockstep_protocol::{Diagnostic, Msg, msg, named};
use lockstep_systolic::{Design, Index};
use lockstep_typed::{Entry, Matrix, Read};
use oorandom::Rand32;

const MAX_SIDE: usize = 64;
const MAX_SAMPLES: usize = 1024;

named! {
    enum Data { Own = "own", Symbols = "symbols", Random = "random" }
}

#[derive(Clone, Copy, Default)]
struct Shape {
    rows: u16,
    columns: u16,
}

enum Inputs {
    Typed([Matrix; 2]),
    Symbols([Shape; 2]),
    Random { shapes: [Shape; 2], seed: u32 },
}

pub struct Config {
    pub design: Design,
    /// A filter goes on until its last sample has met every weight.
    pub tail: bool,
    inputs: Inputs,
}

impl Config {
    /// The names of the two inputs and of the result.
    pub fn names(&self) -> [Name; 3] {
        let matrix = |letter| Name {
            letter,
            is_vector: false,
        };
        let vector = |letter| Name {
            letter,
            is_vector: true,
        };
        match self.design {
            Design::MatrixVector => [matrix('a'), vector('x'), vector('y')],
            Design::Fir => [vector('x'), vector('w'), vector('y')],
            _ => [matrix('a'), matrix('b'), matrix('c')],
        }
    }

    pub fn into_inputs(self) -> [Matrix; 2] {
        let names = self.names();
        match self.inputs {
            Inputs::Typed(inputs) => inputs,
            Inputs::Symbols(shapes) => [0, 1].map(|input| {
                generated(shapes[input], &mut |index| Entry {
                    factor: 1.0,
                    symbol: names[input].entry(index),
                })
            }),
            Inputs::Random { shapes, seed } => {
                let mut random = Rand32::new(seed.into());
                let mut digit = |_| Entry {
                    factor: random.rand_range(1..10).into(),
                    symbol: String::new(),
                };
                shapes.map(|shape| generated(shape, &mut digit))
            }
        }
    }
}

fn generated(shape: Shape, entry: &mut dyn FnMut(Index) -> Entry) -> Matrix {
    let mut rows = Vec::new();
    for row in 0..shape.rows {
        let entries = (0..shape.columns).map(|column| entry([row, column]));
        rows.push(entries.collect());
    }
    Matrix {
        rows,
        heading: None,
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
        Data::Symbols => Inputs::Symbols(shapes),
        Data::Random => Inputs::Random { shapes, seed },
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
    let matrix = |text: &str| lockstep_typed::matrix(text, MAX_SIDE);
    let vector = |text: &str| lockstep_typed::vector(text, MAX_SIDE);
    let signal = |text: &str| lockstep_typed::vector(text, MAX_SAMPLES);
    let a = input(design != Design::Fir, "a", "1 2 3; 4 5 6; 7 8 9", &matrix);
    let b = input(is_product(design), "b", "9 8 7; 6 5 4; 3 2 1", &matrix);
    let x = input(design == Design::MatrixVector, "x", "1 2 3", &vector);
    let samples = input(design == Design::Fir, "samples", "3 1 4 1 5 9", &signal);
    let weights = input(design == Design::Fir, "weights", "1 2 3", &vector);
    let (key, right, mismatch) = match design {
        Design::Fir => return [samples, weights],
        Design::MatrixVector => ("x", x, msg!("systolic.input.vector")),
        _ => ("b", b, msg!("systolic.input.matrix")),
    };
    let columns = a.rows[0].len();
    let rows = right.rows.len();
    // A field with a mistake yields its default, whose shape says nothing.
    if columns != rows && !fields.has_errors() {
        let message = mismatch.with("columns", columns).with("rows", rows);
        fields.reject(key, Diagnostic::error("bad-value", message));
    }
    [a, right]
}

fn shapes(fields: &mut Fields, design: Design) -> [Shape; 2] {
    let is_filter = design == Design::Fir;
    let labels = if is_filter {
        "systolic.filter"
    } else {
        "systolic.field"
    };
    let mut length = |in_use, key, most: usize| {
        fields.when(in_use, |fields| {
            let field = fields.field(key).label(Msg::within(labels, key));
            field.follows(&["design"]).int(3, 1..=most as u32) as u16
        })
    };
    let m = length(true, "m", if is_filter { MAX_SAMPLES } else { MAX_SIDE });
    let k = length(true, "k", MAX_SIDE);
    let n = length(is_product(design), "n", MAX_SIDE);
    let left = Shape {
        rows: m,
        columns: if is_filter { 1 } else { k },
    };
    let right = Shape {
        rows: k,
        columns: if is_product(design) { n } else { 1 },
    };
    [left, right]
}
