//! The chance in a question. Published seeds depend on every throw, so neither this nor a generator
//! may change.

use lockstep_typed::normalised;
use oorandom::Rand32;
use std::ops::RangeInclusive;

pub struct Dice(Rand32);

impl Dice {
    /// `repeat` counts the earlier questions of this kind on the sheet.
    pub fn new(id: &str, repeat: usize, seed: &str) -> Self {
        let text = format!("{id} {repeat} {}", normalised(seed));
        Self(Rand32::new(fnv1a(&text)))
    }

    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.rand_range(*range.start()..range.end() + 1)
    }

    /// One of `0..count`.
    pub fn below(&mut self, count: u32) -> u32 {
        self.roll(0..=count - 1)
    }

    /// An index into a slice of this length.
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    /// One of `0..count`, but not `taken`.
    pub fn other_than(&mut self, taken: u32, count: u32) -> u32 {
        (taken + self.roll(1..=count - 1)) % count
    }

    pub fn list(&mut self, length: u32, range: RangeInclusive<u32>) -> Vec<u32> {
        (0..length).map(|_| self.roll(range.clone())).collect()
    }
}

/// The 64-bit FNV-1a hash, which is the same on every platform.
fn fnv1a(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}

pub fn joined<T: ToString>(items: &[T], gap: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(gap)
}
