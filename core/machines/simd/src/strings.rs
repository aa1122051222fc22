//! The string compares of SSE4.2. Source 0 is what to look for, and source 1 is the text.

use crate::flags::{CARRY, OVERFLOW, SIGN, ZERO};
use crate::kind::{Kind, Length};
use crate::reader::{Recorder, Sources, lane_of};
use crate::{Lane, Operation};

/// The immediate chooses the type of the characters, and that of a mask.
pub fn with_lanes(mut operation: Operation, immediate: u8) -> Operation {
    let lane = [Lane::U8, Lane::U16, Lane::I8, Lane::I16][usize::from(immediate & 3)];
    operation.source_lanes[..2].fill(lane);
    operation.source_counts[..2].fill(16 >> (immediate & 1));
    if let Kind::StringMask(_) = operation.kind {
        let of_bytes = immediate & 0x41 == 0x40;
        (operation.result_lane, operation.result_count) = if of_bytes {
            (Lane::U8, 16)
        } else {
            (Lane::U16, 8)
        };
    }
    operation
}

pub struct Search {
    /// A bit for each character of the text.
    found: u32,
    /// For each character of the text, a bit for each character of source 0 that it matched.
    partners: [u16; 16],
    pub flags: u32,
}

impl Search {
    pub fn new(sources: &Sources, length: Length) -> Self {
        let (count, immediate) = (sources.count(0), sources.immediate);
        let character = |source: usize, at| {
            lane_of(
                sources.values[source],
                sources.operation.source_lanes[0],
                at,
            )
        };
        let length_of = |source: usize| match length {
            Length::InRegisters => {
                sources.peek(source + 2, 0).unsigned_abs().min(count as u64) as usize
            }
            Length::UpToZero => (0..count)
                .find(|&at| character(source, at) == 0)
                .unwrap_or(count),
        };
        let (sought, text) = (length_of(0), length_of(1));
        let same = |i, j| i < sought && j < text && character(0, i) == character(1, j);
        let (mut found, mut partners) = (0, [0; 16]);
        for (j, partners) in partners.iter_mut().enumerate().take(count) {
            let in_range = |i| (character(0, i)..=character(0, i + 1)).contains(&character(1, j));
            let mode = immediate >> 2 & 3;
            for i in 0..sought {
                let matched = match mode {
                    0 => u16::from(same(i, j)),
                    1 => 3 * u16::from(i % 2 == 0 && i + 1 < sought && j < text && in_range(i)),
                    2 => u16::from(i == j && same(i, j)),
                    _ => u16::from(same(i, j + i)),
                };
                *partners |= matched << i;
            }
            let hit = match mode {
                0 | 1 => *partners != 0,
                2 => *partners != 0 || j >= sought.max(text),
                _ => partners.count_ones() as usize == sought.min(count - j),
            };
            if !hit {
                *partners = 0;
            }
            let negated = immediate & 0x10 != 0 && (immediate & 0x20 == 0 || j < text);
            found |= u32::from(hit != negated) << j;
        }
        let flags = (CARRY * u32::from(found != 0))
            | (ZERO * u32::from(text < count))
            | (SIGN * u32::from(sought < count))
            | (OVERFLOW * (found & 1));
        Search {
            found,
            partners,
            flags,
        }
    }

    pub fn lane(&self, sources: &Sources, index: usize, recorder: &mut impl Recorder) -> i64 {
        let bit_6 = sources.immediate & 0x40 != 0;
        let (value, shown) = match sources.operation.kind {
            Kind::StringIndex(_) if self.found == 0 => (sources.count(0) as i64, 0),
            Kind::StringIndex(_) => {
                let at = if bit_6 {
                    self.found.ilog2()
                } else {
                    self.found.trailing_zeros()
                };
                (at.into(), 1 << at)
            }
            _ if bit_6 => (-i64::from(self.found >> index & 1), 1 << index),
            _ if index == 0 => (self.found.into(), self.found),
            _ => (0, 0),
        };
        for j in (0..16).filter(|j| shown >> j & 1 == 1) {
            (0..16)
                .filter(|i| self.partners[j] >> i & 1 == 1)
                .for_each(|i| recorder.read(0, i));
            recorder.read(1, j);
        }
        value
    }
}
