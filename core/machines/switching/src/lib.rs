//! Interconnection functions, and the networks of switches that carry them out.
//!
//! There are 2ⁿ lines, bit 0 is the lowest, and what is at `x` moves to `f(x)`.

mod benes;
mod colouring;
pub mod fabric;
pub mod functions;
pub mod routing;

fn low_bits(count: u32) -> u32 {
    (1 << count) - 1
}

fn reversed(value: u32, count: u32) -> u32 {
    value.reverse_bits().checked_shr(32 - count).unwrap_or(0)
}
