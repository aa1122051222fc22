//! The inner loops, which compare or interchange a run of pairs. Each is given the keys from the
//! run's first PE on, and returns how many pairs changed places.

use crate::Key;
use crate::moves::Run;

/// Puts the smaller key in `low`, and returns 1 if they changed places. It has no branch, since
/// half of them would be mispredicted.
#[inline(always)]
pub fn order(low: &mut Key, high: &mut Key) -> u32 {
    let exchanged = *low > *high;
    let difference = (*low ^ *high) & Key::from(exchanged).wrapping_neg();
    *low ^= difference;
    *high ^= difference;
    exchanged.into()
}

#[inline]
pub fn compare(keys: &mut [Key], run: Run) -> u32 {
    if run.reach > 1 {
        let (upper_row, lower_row) = keys.split_at_mut(run.reach);
        let pairs = upper_row[..run.pairs].iter_mut().zip(lower_row);
        return pairs.map(|(upper, lower)| order(upper, lower)).sum();
    }
    let pairs = keys[..2 * run.pairs].as_chunks_mut().0.iter_mut();
    if run.descending {
        pairs.map(|[left, right]| order(right, left)).sum()
    } else {
        pairs.map(|[left, right]| order(left, right)).sum()
    }
}

/// Only neighbours in a row are ever interchanged. A long line spends nearly all its time here.
#[inline]
pub fn interchange(keys: &mut [Key], run: Run) -> u32 {
    let (eights, rest) = keys[..2 * run.pairs].as_chunks_mut::<8>();
    for eight in eights {
        if let [first, second] = eight.as_chunks_mut().0 {
            *first = swap_two_pairs(*first);
            *second = swap_two_pairs(*second);
        }
    }
    for [left, right] in rest.as_chunks_mut().0 {
        std::mem::swap(left, right);
    }
    run.pairs as u32
}

/// Gives `[b, a, d, c]`. It works on one 64-bit word, so it is fast in engines without SIMD too.
#[inline(always)]
fn swap_two_pairs([a, b, c, d]: [Key; 4]) -> [Key; 4] {
    const LEFTS: u64 = 0x0000_FFFF_0000_FFFF;
    let word = a as u64 | (b as u64) << 16 | (c as u64) << 32 | (d as u64) << 48;
    let word = (word & LEFTS) << 16 | (word >> 16) & LEFTS;
    [
        word as Key,
        (word >> 16) as Key,
        (word >> 32) as Key,
        (word >> 48) as Key,
    ]
}
