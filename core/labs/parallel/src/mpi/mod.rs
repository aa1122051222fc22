//! The lab for C programs that pass messages with MPI.

mod chart;
mod checks;
mod config;
mod contents;
mod deadlock;
mod debugging;
mod model;
mod narration;
mod opening;
mod survey;
mod tabs;
mod team;
mod variables;
mod view;
mod wording;
mod working;

pub use config::{Config, declare};
pub use model::MpiProgram;

use lockstep_lab::{Example, Lab, setup};

/// The parameter that sets the program to the example file of this name.
macro_rules! program {
    ($name:literal) => {
        ("program", include_str!(concat!("examples/", $name, ".c")))
    };
}

const EXAMPLES: &[Example] = &[
    ("pi", &[program!("pi")]),
    ("ring", &[program!("ring")]),
    ("ping-pong", &[program!("ping-pong"), ("ranks", "2")]),
    ("collectives", &[program!("collectives"), ("ranks", "8")]),
    ("halo", &[program!("halo")]),
    ("workers", &[program!("workers")]),
    ("grid", &[program!("grid"), ("ranks", "6")]),
    ("deadlock-bug", &[program!("deadlock-bug")]),
    ("buffered-bug", &[program!("buffered-bug"), ("ranks", "2")]),
    ("types-bug", &[program!("types-bug"), ("ranks", "2")]),
];

const DEFAULT_PROGRAM: &str = include_str!("examples/pi.c");

pub const LAB: Lab = Lab {
    name: "mpi",
    examples: EXAMPLES,
    declare: |fields| setup::<MpiProgram>(declare(fields)),
};
