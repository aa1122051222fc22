//! GPUs as hardware: devices, occupancy, thread indices and the chip.

pub mod capability;
pub mod chip;
pub mod devices;
pub mod indexing;
pub mod occupancy;
