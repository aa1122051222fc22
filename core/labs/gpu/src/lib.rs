//! The labs on GPUs.

pub mod gpu;
pub mod gpu_chip;
pub mod indexing;
pub mod occupancy;
