//! What one warp's access costs: transactions in global memory, and passes in shared memory.
//!
//! `capability` is ten times the compute capability. Addresses of lanes outside `mask` are ignored.

use lockstep_vm::lanes;

pub const SECTOR: u32 = 32;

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
        .map(move |part| mask & u32::MAX >> (32 - width) << (part * width))
        .filter(|&part| part != 0)
}

/// Takes from `left` its first lane, and every other in the same `key`.
#[inline(always)]
fn take_alike(left: &mut u32, at: &[u32; 32], key: u32) -> (u32, u32) {
    let (first, mut alike) = (at[left.trailing_zeros() as usize % 32] & key, 0);
    for (address, bit) in at.iter().zip(lockstep_vm::interpreter::LANE_BITS) {
        alike |= if address & key == first { bit } else { 0 };
    }
    alike &= *left;
    *left &= !alike;
    (first, alike)
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn transactions(
    capability: u32,
    at: &[u32; 32],
    mask: u32,
    size: u32,
    each: &mut dyn FnMut(Transaction),
) {
    let (width, segment) = match capability {
        ..12 => return parts(mask, 16).for_each(|half| in_order_or_apart(at, half, size, each)),
        12..20 => (16, SECTOR * size.min(4)),
        20..30 => (128 / size.max(4), 128),
        _ => (32, SECTOR),
    };
    for mut left in parts(mask, width) {
        while left != 0 {
            let (mut start, asking) = take_alike(&mut left, at, !(segment - 1));
            let mut bytes = segment;
            // GT200 halves a transaction for as long as only one half of it is wanted.
            while capability < 20 && bytes > SECTOR {
                let (half, alike) = take_alike(&mut { asking }, at, !(bytes / 2 - 1));
                if alike != asking {
                    break;
                }
                (start, bytes) = (half, bytes / 2);
            }
            each(Transaction {
                start,
                bytes,
                lanes: asking,
            });
        }
    }
}

/// G80: thread k of a half-warp must take word k of an aligned run, or each gets a transaction of its own.
fn in_order_or_apart(at: &[u32; 32], half: u32, size: u32, each: &mut dyn FnMut(Transaction)) {
    let run = at[half.trailing_zeros() as usize % 32] & !(16 * size - 1);
    if size < 4 || lanes(half).any(|lane| at[lane] != run + lane as u32 % 16 * size) {
        return lanes(half).for_each(|lane| {
            each(Transaction {
                start: at[lane] & !(SECTOR - 1),
                bytes: SECTOR,
                lanes: 1 << lane,
            })
        });
    }
    for asking in parts(half, 128 / size.max(8)) {
        let bytes = (16 * size).min(128);
        each(Transaction {
            start: at[asking.trailing_zeros() as usize % 32] & !(bytes - 1),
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
    parts(
        mask,
        if capability < 20 {
            16
        } else {
            128 / size.max(4)
        },
    )
}

/// The passes that it takes, and the fewest that so many lanes could.
#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn passes(capability: u32, at: &[u32; 32], mask: u32, size: u32) -> (u32, u32) {
    // 1.x makes a wide access as several of 32 bits.
    let repeats = if capability < 20 { size.div_ceil(4) } else { 1 };
    bank_groups(capability, mask, size).fold((0, 0), |(passes, least), group| {
        let own = if capability < 20 {
            one_broadcast(at, group)
        } else {
            any_broadcasts(at, group)
        };
        (passes + repeats * own, least + repeats)
    })
}

/// Each pass broadcasts one word, and serves one lane from each other bank.
#[inline(always)]
fn one_broadcast(at: &[u32; 32], mut left: u32) -> u32 {
    let mut passes = 0;
    while left != 0 {
        let mut busy = 1_u32 << (take_alike(&mut left, at, !3).0 / 4 % 16);
        for lane in lanes(left) {
            let bank = 1 << (at[lane] / 4 % 16);
            left &= !(u32::from(busy & bank == 0) << lane);
            busy |= bank;
        }
        passes += 1;
    }
    passes
}

/// The most different words that one bank is asked for.
#[inline(always)]
fn any_broadcasts(at: &[u32; 32], mut left: u32) -> u32 {
    let (mut passes, mut serving) = (0, [0; 32]);
    while left != 0 {
        let mut busy = 0_u32;
        for lane in lanes(left) {
            let (word, bank) = (at[lane] / 4, at[lane] as usize / 4 % 32);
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

/// How many different addresses there are, and the most lanes on any one of them.
pub fn spread(at: &[u32; 32], mut left: u32) -> (u32, u32) {
    let (mut distinct, mut most) = (0, 0);
    while left != 0 {
        (distinct, most) = (
            distinct + 1,
            take_alike(&mut left, at, u32::MAX).1.count_ones().max(most),
        );
    }
    (distinct, most)
}
