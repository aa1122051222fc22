//! Reads source lanes, and tells a recorder which ones a result lane was made from.

use crate::{Lane, Operation, Origin, Vector};

pub trait Recorder {
    fn read(&mut self, _source: usize, _lane: usize) {}
    fn wrapped(&mut self, _did: bool) {}
    fn saturated(&mut self, _did: bool) {}
    /// What follows is about the next lane of the result.
    fn begin_lane(&mut self) {}
}

pub struct Silent;

impl Recorder for Silent {}

impl Recorder for Vec<Origin> {
    fn read(&mut self, source: usize, lane: usize) {
        let from = (source as u8, lane as u8);
        if let Some(origin) = self
            .last_mut()
            .filter(|origin| !origin.from.contains(&from))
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

pub struct Sources<'a> {
    pub operation: &'a Operation,
    pub values: [&'a Vector; 4],
    pub immediate: usize,
}

impl Sources<'_> {
    pub fn count(&self, source: usize) -> usize {
        self.operation.source_counts[source % 4].into()
    }

    pub fn last(&self) -> usize {
        self.operation.last_source.into()
    }

    #[inline(always)]
    pub fn shift_count(&self) -> u64 {
        if self.last() == 0 {
            self.immediate as u64
        } else {
            lane_of(self.values[1], Lane::U64, 0) as u64
        }
    }

    /// For a value that steers the work, and is no part of the result.
    #[inline(always)]
    pub fn peek(&self, source: usize, index: usize) -> i64 {
        lane_of(
            self.values[source % 4],
            self.operation.source_lanes[source % 4],
            index,
        )
    }

    /// Lanes past the end of a source are zero.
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
    let at = index * lane.bytes() % 32;
    lane.wrap(i64::from_le_bytes(vector.as_chunks().0[at / 8]) >> (at % 8 * 8))
}
