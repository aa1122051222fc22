//! Every PE's word moving the same way at once.

use lockstep_parts::topology::Wiring;

/// A movement of all the words. It is cyclic, except on an open network, where the words that go
/// over an edge are lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shift {
    /// Adds to each PE's number.
    Along(i32),
    Grid {
        down: i32,
        across: i32,
    },
}

impl Shift {
    /// The PE that receives this PE's word, unless the word is lost.
    pub fn destination(self, wiring: Wiring, pe: u32) -> Option<u32> {
        match self {
            Self::Along(by) => wiring.shifted(pe, by, wiring.nodes),
            Self::Grid { down, across } => {
                let side = wiring.side;
                let row = wiring.shifted(pe / side, down, side)?;
                let column = wiring.shifted(pe % side, across, side)?;
                Some(row * side + column)
            }
        }
    }

    /// The most links that any word must cross.
    pub(crate) fn longest_journey(self, wiring: Wiring) -> u32 {
        let journey = |pe| Some(wiring.distance(pe, self.destination(wiring, pe)?));
        (0..wiring.nodes).filter_map(journey).max().unwrap_or(0)
    }

    /// Writes to `arrived` the word that each PE receives, or NaN where it receives none.
    pub(crate) fn apply(self, wiring: Wiring, words: &[f64], arrived: &mut [f64]) {
        let is_open = wiring.topology.is_open();
        arrived.copy_from_slice(words);
        match self {
            Self::Along(by) => slide(arrived, by, is_open),
            Self::Grid { down, across } => {
                slide(arrived, down * wiring.side as i32, is_open);
                for row in arrived.chunks_mut(wiring.side as usize) {
                    slide(row, across, is_open);
                }
            }
        }
    }
}

fn slide(words: &mut [f64], by: i32, is_open: bool) {
    let count = by.unsigned_abs() as usize;
    let wrapped = if by >= 0 {
        words.rotate_right(count);
        0..count
    } else {
        words.rotate_left(count);
        words.len() - count..words.len()
    };
    if is_open {
        words[wrapped].fill(f64::NAN);
    }
}
