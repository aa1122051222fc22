//! The small models behind the laws of speedup: a parallel reduction and a pipeline, which run,
//! and the closed forms of Amdahl and Gustafson.

pub mod pipeline;
pub mod reduction;
pub mod scaling;
