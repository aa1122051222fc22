//! The classic interconnection functions.

use super::low_bits;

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

impl Function {
    pub fn apply(self, x: u32, bits: u32) -> u32 {
        let add =
            |by: i32, width| x & !low_bits(width) | x.wrapping_add_signed(by) & low_bits(width);
        match self {
            Self::Pm2 { plus, bit } => add(if plus { 1 << bit } else { -1 << bit }, bits),
            Self::Shift { by, width } => add(by, width),
            _ => (0..bits)
                .filter_map(|bit| Some((bit, self.origin(bit)?)))
                .map(|(bit, (from, inverted))| (x >> from & 1 ^ u32::from(inverted)) << bit)
                .sum(),
        }
    }

    /// Which bit of the input becomes this bit, and whether it is inverted. `None` for a bit of a sum.
    pub fn origin(self, bit: u32) -> Option<(u32, bool)> {
        Some(match self {
            Self::Cube(own) => (bit, bit == own),
            Self::Flip(width) => (bit, bit < width),
            Self::Pm2 { bit: lowest, .. } if bit >= lowest => return None,
            Self::Shift { width, .. } if bit < width => return None,
            Self::Reorder { how, low, width } if (low..low + width).contains(&bit) => {
                let (own, top) = (bit - low, width - 1);
                let from = match how {
                    Reordering::Shuffle => (own + top) % width,
                    Reordering::Unshuffle => (own + 1) % width,
                    Reordering::Butterfly if own != 0 && own != top => own,
                    Reordering::Butterfly | Reordering::Reverse => top - own,
                };
                (low + from, false)
            }
            _ => (bit, false),
        })
    }

    pub fn inverse(self) -> Self {
        use Reordering::{Shuffle, Unshuffle};
        match self {
            Self::Pm2 { plus, bit } => Self::Pm2 { plus: !plus, bit },
            Self::Shift { by, width } => Self::Shift { by: -by, width },
            Self::Reorder {
                how: Shuffle,
                low,
                width,
            } => Self::Reorder {
                how: Unshuffle,
                low,
                width,
            },
            Self::Reorder {
                how: Unshuffle,
                low,
                width,
            } => Self::Reorder {
                how: Shuffle,
                low,
                width,
            },
            other => other,
        }
    }
}

/// Where each line goes, with the functions applied in order.
pub fn mapping(functions: &[Function], bits: u32) -> Vec<u32> {
    (0..1 << bits)
        .map(|x| {
            functions
                .iter()
                .fold(x, |x, function| function.apply(x, bits))
        })
        .collect()
}

pub fn inverse(mapping: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; mapping.len()];
    (0..)
        .zip(mapping)
        .for_each(|(x, &y)| inverse[y as usize] = x);
    inverse
}

/// Each starts with its least line, and they are in order of that.
pub fn cycles(mapping: &[u32]) -> Vec<Vec<u32>> {
    let mut seen = vec![false; mapping.len()];
    let from = |start: u32| {
        let orbit = std::iter::successors(Some(start), |&x| Some(mapping[x as usize]));
        orbit
            .take_while(|&x| !std::mem::replace(&mut seen[x as usize], true))
            .collect::<Vec<_>>()
    };
    (0..mapping.len() as u32)
        .map(from)
        .filter(|cycle| !cycle.is_empty())
        .collect()
}
