//! Interconnection functions, and the networks of switches that carry them out.
//!
//! ```text
//! inputs   stage 0     stage 1   outputs
//!   0 ─────┤ 2×2 ├─────┤ 2×2 ├───── 0
//!   1 ─────┤     ├─╮ ╭─┤     ├───── 1       A switch goes straight, exchanges,
//!                   ╳                       or broadcasts one of its inputs.
//!   2 ─────┤ 2×2 ├─╯ ╰─┤ 2×2 ├───── 2
//!   3 ─────┤     ├─────┤     ├───── 3
//! ```
//!
//! There are 2ⁿ lines, bit 0 is the lowest, and what is at `x` moves to `f(x)`. [`functions`] has
//! the permutations that books name, [`fabric`] the networks, and [`routing`] sends requests
//! through them.

mod benes;
mod colouring;
pub mod fabric;
pub mod functions;
pub mod routing;

/// A mask of the lowest `count` bits.
fn low_bits(count: u32) -> u32 {
    (1 << count) - 1
}

/// The lowest `count` bits of `value`, in reverse order.
fn reversed(value: u32, count: u32) -> u32 {
    value.reverse_bits().checked_shr(32 - count).unwrap_or(0)
}

/// `value` with one bit set to `to`, which is 0 or 1.
fn with_bit(value: u32, bit: u32, to: u32) -> u32 {
    value & !(1 << bit) | to << bit
}
