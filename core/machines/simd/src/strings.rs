//! The string compares of SSE4.2. Source 0 is what to look for, and source 1 is the text.
//!
//! An instruction first gives each character of the text one bit, which says whether it matches in
//! the way that the immediate chooses. It may then negate those bits, and gives either the bits
//! themselves or the index of the first or last that is set.

use crate::flags::{CARRY, OVERFLOW, SIGN, ZERO};
use crate::kind::{Kind, Length};
use crate::reader::{Recorder, Sources, lane_of};
use crate::{Lane, Operation};

/// The bit of the immediate that negates the matches.
const NEGATE: usize = 0x10;
/// With this bit, only the matches before the end of the text are negated.
const ONLY_VALID: usize = 0x20;
/// This bit asks for the last index and not the first, or for a mask of lanes and not of bits.
const LAST_OR_EXPANDED: usize = 0x40;

/// What makes a character of the text match. The names are Intel's.
#[derive(Clone, Copy)]
enum Aggregation {
    /// It is any of the characters that are sought.
    EqualAny,
    /// It lies between any pair of them.
    Ranges,
    /// It equals the one in the same place.
    EqualEach,
    /// The sought string starts at it.
    EqualOrdered,
}

impl Aggregation {
    fn of(immediate: usize) -> Self {
        match immediate >> 2 & 3 {
            0 => Self::EqualAny,
            1 => Self::Ranges,
            2 => Self::EqualEach,
            _ => Self::EqualOrdered,
        }
    }
}

/// The immediate chooses the type of the characters, and that of a mask.
pub fn with_lanes(mut operation: Operation, immediate: u8) -> Operation {
    let lane = [Lane::U8, Lane::U16, Lane::I8, Lane::I16][usize::from(immediate & 3)];
    operation.source_lanes[..2].fill(lane);
    operation.source_counts[..2].fill(16 >> (immediate & 1));
    if let Kind::StringMask(_) = operation.kind {
        let is_expanded = usize::from(immediate) & LAST_OR_EXPANDED != 0;
        if is_expanded && lane.bytes() == 1 {
            operation.result_lane = Lane::U8;
            operation.result_count = 16;
        } else {
            operation.result_lane = Lane::U16;
            operation.result_count = 8;
        }
    }
    operation
}

#[inline(always)]
fn character(sources: &Sources, source: usize, at: usize) -> i64 {
    let lane = sources.operation.source_lanes[0];
    lane_of(sources.values[source], lane, at)
}

fn length_of(sources: &Sources, source: usize, length: Length) -> usize {
    let count = sources.count(0);
    match length {
        Length::InRegisters => {
            sources.peek(source + 2, 0).unsigned_abs().min(count as u64) as usize
        }
        Length::UpToZero => (0..count)
            .find(|&at| character(sources, source, at) == 0)
            .unwrap_or(count),
    }
}

/// The two strings of one instruction.
struct Strings<'a> {
    sources: &'a Sources<'a>,
    aggregation: Aggregation,
    sought_length: usize,
    text_length: usize,
}

impl Strings<'_> {
    /// A bit for each sought character that has a part in matching the text at `at`.
    #[inline(always)]
    fn partners(&self, at: usize) -> u16 {
        let sought = |index| character(self.sources, 0, index);
        let text = |at| character(self.sources, 1, at);
        let same = |index, at| at < self.text_length && sought(index) == text(at);
        let mut partners = 0;
        for index in 0..self.sought_length {
            let bits = match self.aggregation {
                Aggregation::EqualAny => u16::from(same(index, at)),
                Aggregation::Ranges => {
                    let starts_pair = index % 2 == 0 && index + 1 < self.sought_length;
                    let is_within = starts_pair
                        && at < self.text_length
                        && (sought(index)..=sought(index + 1)).contains(&text(at));
                    if is_within { 0b11 } else { 0 }
                }
                Aggregation::EqualEach => u16::from(index == at && same(index, at)),
                Aggregation::EqualOrdered => u16::from(same(index, at + index)),
            };
            partners |= bits << index;
        }
        partners
    }

    #[inline(always)]
    fn is_match(&self, at: usize, partners: u16) -> bool {
        match self.aggregation {
            Aggregation::EqualAny | Aggregation::Ranges => partners != 0,
            // Two strings that have both ended are equal from there on.
            Aggregation::EqualEach => {
                partners != 0 || at >= self.sought_length.max(self.text_length)
            }
            // A match may run off the end of the register.
            Aggregation::EqualOrdered => {
                let room = self.sources.count(0) - at;
                partners.count_ones() as usize == self.sought_length.min(room)
            }
        }
    }
}

pub struct Search {
    /// A bit for each character of the text.
    found: u32,
    /// For each character of the text, a bit for each sought character that it matched.
    partners: [u16; 16],
    pub flags: u32,
}

impl Search {
    pub fn new(sources: &Sources, length: Length) -> Self {
        let count = sources.count(0);
        let immediate = sources.immediate;
        let strings = Strings {
            sources,
            aggregation: Aggregation::of(immediate),
            sought_length: length_of(sources, 0, length),
            text_length: length_of(sources, 1, length),
        };
        let mut found = 0;
        let mut partners = [0; 16];
        for (at, kept) in partners.iter_mut().enumerate().take(count) {
            let partners = strings.partners(at);
            let is_match = strings.is_match(at, partners);
            if is_match {
                *kept = partners;
            }
            let is_spared = immediate & ONLY_VALID != 0 && at >= strings.text_length;
            let is_negated = immediate & NEGATE != 0 && !is_spared;
            found |= u32::from(is_match != is_negated) << at;
        }
        let flag = |bit: u32, is_set: bool| if is_set { bit } else { 0 };
        let flags = flag(CARRY, found != 0)
            | flag(ZERO, strings.text_length < count)
            | flag(SIGN, strings.sought_length < count)
            | flag(OVERFLOW, found & 1 != 0);
        Search {
            found,
            partners,
            flags,
        }
    }

    /// Lane `index` of the result.
    pub fn lane(&self, sources: &Sources, index: usize, recorder: &mut impl Recorder) -> i64 {
        let last_or_expanded = sources.immediate & LAST_OR_EXPANDED != 0;
        // `wired` has a bit for each character of the text that the lane speaks of.
        let (value, wired) = match sources.operation.kind {
            Kind::StringIndex(_) if self.found == 0 => (sources.count(0) as i64, 0),
            Kind::StringIndex(_) => {
                let at = if last_or_expanded {
                    self.found.ilog2()
                } else {
                    self.found.trailing_zeros()
                };
                (at.into(), 1 << at)
            }
            _ if last_or_expanded => (-i64::from(self.found >> index & 1), 1 << index),
            _ if index == 0 => (self.found.into(), self.found),
            _ => (0, 0),
        };
        for at in set_bits(wired) {
            for partner in set_bits(self.partners[at].into()) {
                recorder.read(0, partner);
            }
            recorder.read(1, at);
        }
        value
    }
}

fn set_bits(bits: u32) -> impl Iterator<Item = usize> {
    (0..16).filter(move |bit| bits >> bit & 1 == 1)
}
