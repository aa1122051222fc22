//! The `compare` lab: one problem on every machine.
//!
//! ```text
//! config ─▶ trials ─▶ recipe ─▶ another lab's model ─▶ measure ─▶ score ─▶ results and panels
//!                       └─────▶ a link to that lab
//! ```
//!
//! Each run is a config of the machine's own lab, so its link gives the same figure there. A step
//! of this lab reveals one machine.

// Running.
mod config;
mod crossovers;
mod machines;
mod measure;
mod model;
mod problem;
mod recipe;
mod results;
mod score;
mod sources;
mod trials;

// Drawing.
mod charts;
mod pictures;
mod sentences;
mod view;

use lockstep_lab::{Lab, setup};
use model::Comparison;

pub const LAB: Lab = Lab {
    name: "compare",
    examples: &[
        ("daxpy", &[]),
        ("short", &[("problem", "add"), ("n", "8")]),
        ("sum", &[("problem", "sum")]),
        ("matmul", &[("problem", "matmul")]),
    ],
    declare: |fields| setup::<Comparison>(config::declare(fields)),
};
