//! The lab for MapReduce: the user's `map` and `reduce` run on the user's text, across nodes that
//! may die or lag.

mod checks;
mod config;
mod debugging;
mod examples;
mod failures;
mod flow;
mod listing;
mod model;
mod narration;
mod nodes;
mod opening;
mod progress;
mod rerun;
mod results;
mod tabs;
mod variables;
mod verdicts;
mod view;
mod wording;
mod working;

pub use model::MapReduceProgram;

use lockstep_lab::{Lab, setup};

pub const LAB: Lab = Lab {
    name: "mapreduce",
    examples: examples::EXAMPLES,
    declare: |fields| setup::<MapReduceProgram>(config::declare(fields)),
};
