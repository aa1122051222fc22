//! Pieces that several machines are built from: the [`Machine`] trait, memories and banks, scalar
//! formulas, and the static interconnection networks with the searches over them.

pub mod abreast;
pub mod banks;
pub mod calls;
pub mod census;
pub mod counter;
pub mod formula;
pub mod graph;
mod machine;
pub mod memory;
pub mod pages;
pub mod paths;
pub mod pokes;
pub mod printer;
pub mod probe;
pub mod topology;

pub use machine::{Machine, Ran, share_spent};
