//! The chance in a question. Published seeds depend on every throw, so neither this nor a generator may change.

use lockstep_typed::normalised;
use oorandom::Rand32;
use std::ops::RangeInclusive;

pub struct Dice(Rand32);

impl Dice {
    /// `repeat` counts the earlier questions of this kind on the sheet.
    pub fn new(id: &str, repeat: usize, seed: &str) -> Self {
        let text = format!("{id} {repeat} {}", normalised(seed));
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(Rand32::new(text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv)))
    }

    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.rand_range(*range.start()..range.end() + 1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() as u32 - 1) as usize]
    }

    /// One of `0..count`, but not `taken`.
    pub fn other_than(&mut self, taken: u32, count: u32) -> u32 {
        (taken + self.roll(1..=count - 1)) % count
    }

    pub fn list(&mut self, length: u32, range: RangeInclusive<u32>) -> Vec<u32> {
        (0..length).map(|_| self.roll(range.clone())).collect()
    }
}

pub fn joined<T: ToString>(items: &[T], gap: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(gap)
}
