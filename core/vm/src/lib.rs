//! Runs compiled C.
//!
//! ```text
//! ir::Program ─ link ─▶ Image ─▶ interpreter::run ◀─▶ World (loads and stores) ◀─▶ Memory
//!                                      │ Event
//!                                      ▼
//!                               Host ─▶ libc
//!                                      │ Request
//!                                      ▼
//!                  a machine: CUDA, threads, MPI, MapReduce or intrinsics
//! ```
//!
//! One interpreter serves a host's single thread and a GPU's warps of 32. It runs until it needs
//! the outside world, and returns that need as an event. [`libc`] answers what any C program may
//! ask, and the rest is left to the machines, each of which has a crate of its own.
//!
//! Like the other machines it has no prose: a [`fault::Fault`] is data.

pub mod debugging;
pub mod fault;
pub mod host;
pub mod image;
pub mod inspect;
pub mod interpreter;
pub mod libc;
pub mod memory;
pub mod progress;
pub mod shape;
pub mod watch;

pub use interpreter::{MAX_HOST_DEPTH, MAX_WARP_DEPTH};

/// The lanes of a mask, lowest first.
#[inline(always)]
pub fn lanes(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        // The remainder changes nothing, but it spares the callers their bounds checks.
        let lane = mask.trailing_zeros() as usize % 32;
        mask &= mask - 1;
        Some(lane)
    })
}
