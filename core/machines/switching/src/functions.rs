//! The classic interconnection functions.

use super::low_bits;

/// A way to reorder the bits of a line's number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reordering {
    Shuffle,
    Unshuffle,
    Butterfly,
    Reverse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Identity,
    /// Inverts this bit.
    Cube(u32),
    /// Reverses each group of 2ᵏ lines.
    Flip(u32),
    /// Adds or subtracts 2ᵏ.
    Pm2 {
        plus: bool,
        bit: u32,
    },
    /// Adds `by` within each group of 2^`width` lines.
    Shift {
        by: i32,
        width: u32,
    },
    /// Acts on `width` bits, from bit `low` up.
    Reorder {
        how: Reordering,
        low: u32,
        width: u32,
    },
}

/// Where a bit of a function's result comes from.
#[derive(Clone, Copy)]
pub struct BitOrigin {
    /// The bit of the input that is copied.
    pub bit: u32,
    pub inverted: bool,
}

impl Function {
    /// The line that `x` moves to, in a network whose line numbers have `bits` bits.
    pub fn apply(self, x: u32, bits: u32) -> u32 {
        let add_within = |by: i32, width: u32| {
            let mask = low_bits(width);
            x & !mask | x.wrapping_add_signed(by) & mask
        };
        match self {
            Self::Pm2 { plus: true, bit } => add_within(1 << bit, bits),
            Self::Pm2 { plus: false, bit } => add_within(-1 << bit, bits),
            Self::Shift { by, width } => add_within(by, width),
            _ => {
                let mut result = 0;
                for bit in 0..bits {
                    if let Some(origin) = self.origin(bit) {
                        let value = (x >> origin.bit & 1) ^ u32::from(origin.inverted);
                        result |= value << bit;
                    }
                }
                result
            }
        }
    }

    /// Where this bit of the result comes from. It is `None` for a bit of a sum.
    pub fn origin(self, bit: u32) -> Option<BitOrigin> {
        let mut origin = BitOrigin {
            bit,
            inverted: false,
        };
        match self {
            Self::Cube(flipped) => origin.inverted = bit == flipped,
            Self::Flip(width) => origin.inverted = bit < width,
            Self::Pm2 { bit: lowest, .. } if bit >= lowest => return None,
            Self::Shift { width, .. } if bit < width => return None,
            Self::Reorder { how, low, width } if (low..low + width).contains(&bit) => {
                origin.bit = low + how.source(bit - low, width);
            }
            _ => {}
        }
        Some(origin)
    }

    pub fn inverse(self) -> Self {
        match self {
            Self::Pm2 { plus, bit } => Self::Pm2 { plus: !plus, bit },
            Self::Shift { by, width } => Self::Shift { by: -by, width },
            Self::Reorder { how, low, width } => Self::Reorder {
                how: how.inverse(),
                low,
                width,
            },
            Self::Identity | Self::Cube(_) | Self::Flip(_) => self,
        }
    }
}

impl Reordering {
    /// Which of `width` bits moves to `bit`.
    fn source(self, bit: u32, width: u32) -> u32 {
        let top = width - 1;
        match self {
            Self::Shuffle => (bit + top) % width,
            Self::Unshuffle => (bit + 1) % width,
            Self::Butterfly if bit != 0 && bit != top => bit,
            Self::Butterfly | Self::Reverse => top - bit,
        }
    }

    fn inverse(self) -> Self {
        match self {
            Self::Shuffle => Self::Unshuffle,
            Self::Unshuffle => Self::Shuffle,
            Self::Butterfly | Self::Reverse => self,
        }
    }
}

/// Where each line goes, with the functions applied in order.
pub fn mapping(functions: &[Function], bits: u32) -> Vec<u32> {
    let mut lines: Vec<u32> = (0..1 << bits).collect();
    for function in functions {
        for line in &mut lines {
            *line = function.apply(*line, bits);
        }
    }
    lines
}

/// The permutation that undoes `mapping`.
pub fn inverse(mapping: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; mapping.len()];
    for (x, &y) in (0..).zip(mapping) {
        inverse[y as usize] = x;
    }
    inverse
}

/// The cycles of a permutation. Each starts with its least line, and they are sorted by that line.
pub fn cycles(mapping: &[u32]) -> Vec<Vec<u32>> {
    let mut seen = vec![false; mapping.len()];
    let mut cycles = Vec::new();
    for start in 0..mapping.len() as u32 {
        let mut cycle = Vec::new();
        let mut line = start;
        while !seen[line as usize] {
            seen[line as usize] = true;
            cycle.push(line);
            line = mapping[line as usize];
        }
        if !cycle.is_empty() {
            cycles.push(cycle);
        }
    }
    cycles
}
