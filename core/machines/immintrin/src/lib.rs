//! The vector unit that `<immintrin.h>` reaches. Every machine with a CPU has one.
//!
//! ```text
//! table.txt ─▶ Intrinsic ─▶ a declaration in C ─▶ the compiler ─▶ Host
//!                  │                                               │ a call
//!                  └─▶ an instruction of lockstep-simd ◀─ execute ─┘
//! ```
//!
//! An intrinsic runs the same instruction as the x86 lab does, so the two cannot disagree.

mod bindings;
mod counter;
#[cfg(test)]
mod every;
mod execute;
mod immediates;
mod intrinsic;
mod operators;
mod platform;
mod signature;
mod table;

pub use bindings::{Bindings, IntrinsicId};
pub use counter::{Counter, Operations};
pub use execute::{Executed, Footprint, Ran, skew};
pub use immediates::check_immediates;
pub use intrinsic::{Intrinsic, Work};
pub use platform::Immintrin;
pub use signature::Kind;

/// An intrinsic takes about as long to simulate as this many instructions.
pub const INTRINSIC_FUEL: u64 = 20;
