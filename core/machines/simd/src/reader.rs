//! Reads source lanes, and tells a recorder which ones a result lane was made from.

use crate::{Lane, Operation, Origin, Vector};
use lockstep_protocol::simd::SourceLane;

/// Hears how each lane of a result comes about.
pub trait Recorder {
    fn read(&mut self, _source: usize, _lane: usize) {}
    fn wrapped(&mut self, _did: bool) {}
    fn saturated(&mut self, _did: bool) {}
    /// What follows is about the next lane of the result.
    fn begin_lane(&mut self) {}
}

/// The recorder for a run. It compiles to nothing.
pub struct Silent;

impl Recorder for Silent {}

impl Recorder for Vec<Origin> {
    fn read(&mut self, source: usize, lane: usize) {
        let from = SourceLane {
            source: source as u8,
            lane: lane as u8,
        };
        if let Some(origin) = self.last_mut()
            && !origin.from.contains(&from)
        {
            origin.from.push(from);
        }
    }

    fn wrapped(&mut self, did: bool) {
        if let Some(origin) = self.last_mut() {
            origin.wrapped |= did;
        }
    }

    fn saturated(&mut self, did: bool) {
        if let Some(origin) = self.last_mut() {
            origin.saturated |= did;
        }
    }

    fn begin_lane(&mut self) {
        self.push(Origin::default());
    }
}

/// The operands of one execution of an instruction.
pub struct Sources<'a> {
    pub operation: &'a Operation,
    pub values: [&'a Vector; 4],
    pub immediate: usize,
}

pub struct Position {
    /// How many lanes a block has.
    pub block: usize,
    /// The first lane of this lane's block.
    pub start: usize,
    /// This lane's place in its block.
    pub offset: usize,
}

impl Sources<'_> {
    /// How many lanes a source has.
    pub fn count(&self, source: usize) -> usize {
        self.operation.source_counts[source % 4].into()
    }

    /// The index of the last source.
    pub fn last(&self) -> usize {
        self.operation.last_source.into()
    }

    /// A shift's count is its second source if it has one, and otherwise its immediate.
    #[inline(always)]
    pub fn shift_count(&self) -> u64 {
        if self.last() == 0 {
            self.immediate as u64
        } else {
            lane_of(self.values[1], Lane::U64, 0) as u64
        }
    }

    /// Where a lane of the result lies among the blocks.
    #[inline(always)]
    pub fn position(&self, index: usize) -> Position {
        let block = usize::from(self.operation.block_lanes);
        let offset = index & (block - 1);
        Position {
            block,
            start: index - offset,
            offset,
        }
    }

    /// Reads a lane without recording it. That suits a value that steers the work, and is no part
    /// of the result.
    #[inline(always)]
    pub fn peek(&self, source: usize, index: usize) -> i64 {
        lane_of(
            self.values[source % 4],
            self.operation.source_lanes[source % 4],
            index,
        )
    }

    /// Reads a lane and records it. Lanes past the end of a source are zero.
    pub fn take(&self, source: usize, index: usize, recorder: &mut impl Recorder) -> i64 {
        if index >= self.count(source) {
            return 0;
        }
        recorder.read(source, index);
        self.peek(source, index)
    }
}

#[inline(always)]
pub fn lane_of(vector: &Vector, lane: Lane, index: usize) -> i64 {
    let byte = index * lane.bytes() % 32;
    let word = i64::from_le_bytes(vector.as_chunks().0[byte / 8]);
    lane.wrap(word >> (byte % 8 * 8))
}

/// Writes a lane that holds zero so far.
#[inline(always)]
pub fn fill_lane(vector: &mut Vector, lane: Lane, index: usize, value: i64) {
    let byte = index * lane.bytes() % 32;
    let bits = (value as u64 & lane.mask()) << (byte % 8 * 8);
    let word = &mut vector.as_chunks_mut().0[byte / 8];
    *word = (u64::from_le_bytes(*word) | bits).to_le_bytes();
}
