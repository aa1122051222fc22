//! GPUs as hardware, with no program to run: their figures, the rules of occupancy, how thread
//! indices cover data, and a chip with a grid passing through it.

pub mod capability;
pub mod chip;
pub mod devices;
pub mod indexing;
pub mod occupancy;
