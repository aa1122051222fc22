//! The bits of EFLAGS that vector instructions set.

pub const CARRY: u32 = 1;
pub const PARITY: u32 = 1 << 2;
pub const ZERO: u32 = 1 << 6;
pub const SIGN: u32 = 1 << 7;
pub const OVERFLOW: u32 = 1 << 11;
