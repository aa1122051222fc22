//! The labs on SIMD instruction sets.

pub mod intrinsics;
mod simd;
pub mod x86;
