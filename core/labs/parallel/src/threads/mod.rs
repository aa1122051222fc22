//! The lab for OpenMP and Pthreads programs.

mod config;
mod debugging;
mod lanes;
mod loops;
mod model;
mod narration;
mod opening;
mod scaling;
mod tabs;
mod team;
mod times;
mod variables;
mod view;
mod working;

pub use config::{Config, declare};
pub use model::ThreadedProgram;

use lockstep_lab::{Example, Lab, setup};
use lockstep_labs_c::threads::{checks, deadlock, names};

/// An example whose program is the file of that name.
macro_rules! example {
    ($name:literal) => {
        (
            $name,
            &[("program", include_str!(concat!("examples/", $name, ".c")))],
        )
    };
}

const EXAMPLES: &[Example] = &[
    example!("integral"),
    example!("hello"),
    example!("schedules"),
    example!("critical"),
    example!("stencil"),
    example!("tasks"),
    example!("mandelbrot"),
    example!("private-bug"),
    example!("lost-update-bug"),
    example!("queue"),
    example!("deadlock-bug"),
];

const DEFAULT_PROGRAM: &str = include_str!("examples/integral.c");

pub const LAB: Lab = Lab {
    name: "threads",
    examples: EXAMPLES,
    declare: |fields| setup::<ThreadedProgram>(declare(fields)),
};
