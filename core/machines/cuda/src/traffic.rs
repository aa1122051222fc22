//! What one warp's access costs: transactions in global memory, and passes in shared memory.
//!
//! `capability` is ten times the compute capability. `at` has each lane's address, and `size` is
//! the bytes that each asks for. The addresses of lanes outside `mask` are ignored.

use crate::first_lane;
use lockstep_vm::interpreter::LANE_BITS;
use lockstep_vm::lanes;

/// The smallest transaction, in bytes.
pub const SECTOR: u32 = 32;

/// From Kepler on, every transaction is one sector.
#[inline(always)]
pub fn uses_sectors(capability: u32) -> bool {
    capability >= 30
}

/// The passes that an access takes through shared memory.
#[derive(Clone, Copy)]
pub struct Passes {
    pub taken: u32,
    /// The fewest that so many lanes could take.
    pub least: u32,
}

impl Passes {
    pub fn has_conflict(self) -> bool {
        self.taken > self.least
    }

    /// The n of "an n-way bank conflict".
    #[inline(always)]
    pub fn conflict_ways(self) -> u32 {
        self.taken.div_ceil(self.least)
    }
}

/// How the lanes of an access are spread over addresses.
#[derive(Clone, Copy)]
pub struct Spread {
    /// How many different addresses there are.
    pub distinct: u32,
    /// The most lanes on any one of them.
    pub most_on_one: u32,
}

/// Aligned bytes that travel together, and the lanes that asked for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transaction {
    pub start: u32,
    pub bytes: u32,
    pub lanes: u32,
}

/// The masks of a warp cut into runs of `width` lanes, leaving out those with no lane at work.
fn parts(mask: u32, width: u32) -> impl Iterator<Item = u32> {
    (0..32 / width)
        .map(move |part| mask & ((u32::MAX >> (32 - width)) << (part * width)))
        .filter(|&part| part != 0)
}

/// Some lanes whose addresses agree in certain bits.
struct Alike {
    /// The bits that the addresses share. All the other bits are zero.
    address: u32,
    lanes: u32,
}

/// Removes from `left` its first lane, and every other whose address agrees with it in the bits of
/// `key`. Returns the lanes that it removed.
#[inline(always)]
fn take_alike(left: &mut u32, at: &[u32; 32], key: u32) -> Alike {
    let first = at[first_lane(*left)] & key;
    let mut alike = 0;
    for (address, bit) in at.iter().zip(LANE_BITS) {
        alike |= if address & key == first { bit } else { 0 };
    }
    alike &= *left;
    *left &= !alike;
    Alike {
        address: first,
        lanes: alike,
    }
}

/// Coalesces an access to global memory, and calls `each` with the transactions that result.
#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn transactions(
    capability: u32,
    at: &[u32; 32],
    mask: u32,
    size: u32,
    each: &mut dyn FnMut(Transaction),
) {
    // So many lanes are served together, in segments of so many bytes.
    let (width, segment) = match capability {
        ..12 => {
            for half in parts(mask, 16) {
                in_order_or_apart(at, half, size, each);
            }
            return;
        }
        12..20 => (16, SECTOR * size.min(4)),
        20..30 => (128 / size.max(4), 128),
        _ => (32, SECTOR),
    };
    for mut left in parts(mask, width) {
        while left != 0 {
            let Alike {
                address: mut start,
                lanes: asking,
            } = take_alike(&mut left, at, !(segment - 1));
            let mut bytes = segment;
            // GT200 halves a transaction for as long as only one half of it is wanted.
            while capability < 20 && bytes > SECTOR {
                let mut unserved = asking;
                let half = take_alike(&mut unserved, at, !(bytes / 2 - 1));
                if half.lanes != asking {
                    break;
                }
                start = half.address;
                bytes /= 2;
            }
            each(Transaction {
                start,
                bytes,
                lanes: asking,
            });
        }
    }
}

/// The G80's rule: thread k of a half-warp must take word k of an aligned run, or else each thread
/// gets a transaction of its own.
fn in_order_or_apart(at: &[u32; 32], half: u32, size: u32, each: &mut dyn FnMut(Transaction)) {
    let run = at[first_lane(half)] & !(16 * size - 1);
    if size < 4 || lanes(half).any(|lane| at[lane] != run + lane as u32 % 16 * size) {
        for lane in lanes(half) {
            each(Transaction {
                start: at[lane] & !(SECTOR - 1),
                bytes: SECTOR,
                lanes: 1 << lane,
            });
        }
        return;
    }
    for asking in parts(half, 128 / size.max(8)) {
        let bytes = (16 * size).min(128);
        each(Transaction {
            start: at[first_lane(asking)] & !(bytes - 1),
            bytes,
            lanes: asking,
        });
    }
}

pub fn banks(capability: u32) -> u32 {
    if capability < 20 { 16 } else { 32 }
}

/// The masks of the lanes that shared memory serves together.
pub fn bank_groups(capability: u32, mask: u32, size: u32) -> impl Iterator<Item = u32> {
    let width = if capability < 20 {
        16
    } else {
        128 / size.max(4)
    };
    parts(mask, width)
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn passes(capability: u32, at: &[u32; 32], mask: u32, size: u32) -> Passes {
    // Capability 1.x makes a wide access as several of 32 bits.
    let repeats = if capability < 20 { size.div_ceil(4) } else { 1 };
    let mut passes = Passes { taken: 0, least: 0 };
    for group in bank_groups(capability, mask, size) {
        let own = if capability < 20 {
            one_broadcast(at, group)
        } else {
            any_broadcasts(at, group)
        };
        passes.taken += repeats * own;
        passes.least += repeats;
    }
    passes
}

/// The passes on capability 1.x. Each broadcasts one word, and serves one lane from each other
/// bank.
#[inline(always)]
fn one_broadcast(at: &[u32; 32], mut left: u32) -> u32 {
    let mut passes = 0;
    while left != 0 {
        let broadcast = take_alike(&mut left, at, !3).address;
        let mut busy = 1_u32 << (broadcast / 4 % 16);
        for lane in lanes(left) {
            let bank = 1 << (at[lane] / 4 % 16);
            left &= !(u32::from(busy & bank == 0) << lane);
            busy |= bank;
        }
        passes += 1;
    }
    passes
}

/// The passes from Fermi on, which is the most different words that one bank is asked for.
#[inline(always)]
fn any_broadcasts(at: &[u32; 32], mut left: u32) -> u32 {
    let mut passes = 0;
    // The word that each busy bank is serving in this pass.
    let mut serving = [0; 32];
    while left != 0 {
        let mut busy = 0_u32;
        for lane in lanes(left) {
            let word = at[lane] / 4;
            let bank = word as usize % 32;
            serving[bank] = if busy >> bank & 1 == 0 {
                word
            } else {
                serving[bank]
            };
            busy |= 1 << bank;
            left &= !(u32::from(serving[bank] == word) << lane);
        }
        passes += 1;
    }
    passes
}

pub fn spread(at: &[u32; 32], mut left: u32) -> Spread {
    let mut spread = Spread {
        distinct: 0,
        most_on_one: 0,
    };
    while left != 0 {
        let alike = take_alike(&mut left, at, u32::MAX);
        spread.distinct += 1;
        spread.most_on_one = spread.most_on_one.max(alike.lanes.count_ones());
    }
    spread
}
