//! Runs compiled C.
//!
//! One interpreter serves the host's single thread and a GPU's warps of 32. It runs until something needs the
//! outside world, and returns that as an event: [`libc`] answers for the host, [`cuda`] for the GPU, and
//! [`intrinsics`] for the vector unit.
//!
//! Like the other machines it has no prose: a [`fault::Fault`] is data.

pub mod fault;
pub mod host;
pub mod image;
pub mod inspect;
pub mod interpreter;
pub mod libc;
pub mod memory;
mod object;
pub mod progress;
pub mod shape;

pub use interpreter::MAX_DEPTH;

/// The lanes of a mask, lowest first.
#[inline(always)]
pub fn lanes(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % 32)?;
        mask &= mask - 1;
        Some(lane)
    })
}
