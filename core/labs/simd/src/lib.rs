//! The labs on SIMD instruction sets: one in x86 assembly, and one in C with intrinsics.

pub mod intrinsics;
mod shared;
pub mod x86;
