//! GPUs: how a grid covers its data, how blocks fill the SMs, and what a warp's lanes touch.

pub mod coverage;
pub mod heat;
pub mod lanes;
pub mod occupancy;
pub mod sms;
pub mod threads;

/// The lanes in a warp.
const WARP: u32 = 32;
