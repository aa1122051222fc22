//! The small models behind the laws of speedup.

pub mod pipeline;
pub mod reduction;
pub mod scaling;
