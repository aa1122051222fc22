//! The labs on pipelines and vector machines.
//!
//! Each module is one lab, and its `mod.rs` holds the lab's `LAB`: its name, its examples and its
//! fields. A lab runs through `impl Model`, and draws through `impl View`.

pub mod pipeline;
pub mod vector;
