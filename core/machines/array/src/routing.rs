//! Every PE's word moving the same way at once.

use lockstep_parts::topology::Wiring;

/// Cyclic, except on an open network, where the words that go over an edge are lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shift {
    Along(i32),
    Grid { down: i32, across: i32 },
}

impl Shift {
    pub fn destination(self, wiring: Wiring, pe: u32) -> Option<u32> {
        let shifted = |place: u32, by: i32, length: u32| {
            let moved = place as i32 + by;
            (!wiring.topology.is_open() || (0..length as i32).contains(&moved))
                .then(|| moved.rem_euclid(length as i32) as u32)
        };
        let side = wiring.side;
        match self {
            Self::Along(by) => shifted(pe, by, wiring.nodes),
            Self::Grid { down, across } => {
                Some(shifted(pe / side, down, side)? * side + shifted(pe % side, across, side)?)
            }
        }
    }

    pub fn apply(self, wiring: Wiring, words: &[f64], arrived: &mut [f64]) {
        let (open, side) = (wiring.topology.is_open(), wiring.side as usize);
        arrived.copy_from_slice(words);
        match self {
            Self::Along(by) => slide(arrived, by, open),
            Self::Grid { down, across } => {
                slide(arrived, down * side as i32, open);
                arrived
                    .chunks_mut(side)
                    .for_each(|row| slide(row, across, open));
            }
        }
    }
}

fn slide(words: &mut [f64], by: i32, open: bool) {
    let (count, length) = (by.unsigned_abs() as usize, words.len());
    let wrapped = if by >= 0 {
        words.rotate_right(count);
        0..count
    } else {
        words.rotate_left(count);
        length - count..length
    };
    if open {
        words[wrapped].fill(f64::NAN);
    }
}
