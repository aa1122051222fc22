//! The labs on pipelines and vector machines.

pub mod pipeline;
pub mod vector;
