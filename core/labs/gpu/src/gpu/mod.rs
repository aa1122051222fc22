//! CUDA programs on a simulated GPU.
//!
//! `model` compiles and runs a program, and `view` draws it. Each panel has a file of its own, and
//! those that show one step start from a `Scene`.

// Running.
mod config;
mod debugging;
mod devices;
mod diagnostics;
mod driver;
mod examples;
mod guess;
mod launch_form;
mod metrics;
mod model;
mod results;
mod stated;
mod summary;
mod tabs;
mod wording;

// Drawing.
mod arrays;
mod charts;
mod checks;
mod figures;
mod heat;
mod lanes;
mod margins;
mod narration;
mod navigation;
mod opening;
mod output;
mod scene;
mod schedule;
mod sms;
mod tables;
mod variables;
mod view;
mod working;

pub use config::{Config, declare};
pub use model::CudaProgram;

use lockstep_lab::{Lab, setup};
use lockstep_protocol::Edit;

pub const LAB: Lab = Lab {
    name: "gpu",
    examples: examples::ALL,
    declare: |fields| setup::<CudaProgram>(declare(fields)),
};

/// The edit that gives a field its default again.
fn unset(key: &str) -> Edit {
    Edit {
        key: key.to_owned(),
        value: None,
    }
}
