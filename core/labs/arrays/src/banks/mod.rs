//! The `banks` lab: interleaved memory, against the banks' busy time.
//!
//! It has two modes, each with a model and a view of its own: [`vector`] loads with a stride, and
//! [`matrix`] fetches a row, a column or a diagonal at once. In both, a step is one request.

mod chart;
mod matrix;
mod matrix_view;
mod vector;
mod vector_view;

use lockstep_lab::fields::Fields;
use lockstep_lab::{Lab, Setup, setup};
use lockstep_protocol::named;

const MAX_BANKS: u32 = 1 << 16;

named! {
    enum Mode { Vector = "vector", Matrix = "matrix" }
}

const MATRIX: (&str, &str) = ("mode", "matrix");

pub const LAB: Lab = Lab {
    name: "banks",
    examples: &[
        ("stride-1", &[]),
        ("stride-2", &[("stride", "2")]),
        ("stride-32", &[("stride", "32")]),
        ("prime", &[("banks", "17"), ("stride", "32")]),
        (
            "cray-t932",
            &[
                ("banks", "1024"),
                ("busy", "7"),
                ("ports", "192"),
                ("n", "13440"),
            ],
        ),
        ("straight", &[MATRIX]),
        ("skewed", &[MATRIX, ("mapping", "skewed")]),
        (
            "prime-matrix",
            &[MATRIX, ("mapping", "prime"), ("line", "diagonal")],
        ),
        (
            "conflict-free",
            &[
                MATRIX,
                ("size", "4"),
                ("banks", "5"),
                ("mapping", "skewed"),
                ("skew", "2"),
                ("line", "diagonal"),
            ],
        ),
    ],
    declare,
};

fn declare(fields: &mut Fields) -> Setup {
    let mode = fields.field("mode").choice("banks.mode", Mode::Vector);
    let banks = fields.field("banks").int(8, 1..=MAX_BANKS);
    let vector = fields.when(mode == Mode::Vector, |fields| {
        vector::declare(fields, banks)
    });
    let matrix = fields.when(mode == Mode::Matrix, |fields| {
        matrix::declare(fields, banks)
    });
    match mode {
        Mode::Vector => setup::<vector::Vector>(vector),
        Mode::Matrix => setup::<matrix::Matrix>(matrix),
    }
}

/// The least prime that is no smaller than `least`.
fn prime_from(least: u32) -> u32 {
    let is_prime = |number: u32| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    let mut candidate = least.max(2);
    while !is_prime(candidate) {
        candidate += 1;
    }
    candidate
}
