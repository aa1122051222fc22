//! What each thread did when, for the picture. Only the start of a long run is kept.

use crate::{Moment, Plan, ThreadId};
use lockstep_cc::Pos;
use std::rc::Rc;

pub const MOST_ENTRIES: usize = 20_000;
const MOST_LOOPS: usize = 6;
/// Only this many chunks from the start of each loop are kept.
pub(crate) const MOST_CHUNKS: u64 = 256;
const ENTRIES_PER_BLOCK: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Working,
    /// The thread is working with a lock held.
    Holding,
    AwaitingLock,
    /// The thread is at a barrier, a join or a condition.
    AwaitingOthers,
    Asleep,
    /// The thread has not started, or has ended.
    Absent,
}

impl Activity {
    pub(crate) const COUNT: usize = Self::Absent as usize + 1;
}

/// Why one thread set another going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Fork,
    Join,
    Lock,
    Signal,
    Task,
}

/// A stretch of time that a thread spent on one activity.
#[derive(Clone, Copy)]
pub struct Span {
    pub thread: ThreadId,
    pub activity: Activity,
    pub start: u64,
    pub end: u64,
    /// The step that began it.
    pub step: u64,
    /// The line at which it began.
    pub line: u32,
}

/// One thread set another going.
#[derive(Clone, Copy)]
pub struct Arrow {
    pub from: Moment,
    pub to: Moment,
    pub cause: Cause,
    pub step: u64,
}

#[derive(Clone, Copy)]
pub enum Entry {
    Span(Span),
    Arrow(Arrow),
}

impl Entry {
    pub fn start(&self) -> u64 {
        match self {
            Self::Span(span) => span.start,
            Self::Arrow(arrow) => arrow.from.time,
        }
    }

    pub fn end(&self) -> u64 {
        match self {
            Self::Span(span) => span.end,
            Self::Arrow(arrow) => arrow.to.time,
        }
    }
}

/// Some iterations of a loop, with the thread that took them and the step in which it did.
#[derive(Clone, Copy)]
pub struct TakenChunk {
    pub first: u64,
    pub count: u64,
    pub thread: ThreadId,
    pub step: u64,
}

/// How a loop was shared out, the first time that it ran.
#[derive(Clone)]
pub struct SharedLoop {
    pub pos: Pos,
    pub plan: Plan,
    /// Its first chunks, in the order of their iterations.
    pub chunks: Vec<TakenChunk>,
}

#[derive(Clone, Copy)]
struct ReportTime {
    step: u64,
    time: u64,
}

#[derive(Clone, Default)]
pub struct Log {
    /// The entries are kept in blocks, so that checkpoints can share all but the last.
    blocks: Vec<Rc<Vec<Entry>>>,
    count: usize,
    pub loops: Vec<Rc<SharedLoop>>,
    report_times: Vec<ReportTime>,
}

impl Log {
    pub fn is_full(&self) -> bool {
        self.count >= MOST_ENTRIES
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + Clone {
        self.blocks.iter().flat_map(|block| block.iter())
    }

    /// The time of the first report that was made in `step`.
    pub fn time_of_report(&self, step: u64) -> Option<u64> {
        let report = self.report_times.iter().find(|own| own.step == step)?;
        Some(report.time)
    }

    pub(crate) fn add_report(&mut self, step: u64, time: u64) {
        self.report_times.push(ReportTime { step, time });
    }

    pub(crate) fn add(&mut self, entry: Entry) {
        if self.is_full() {
            return;
        }
        match self.blocks.last_mut() {
            Some(last) if last.len() < ENTRIES_PER_BLOCK => Rc::make_mut(last).push(entry),
            _ => self.blocks.push(Rc::new(vec![entry])),
        }
        self.count += 1;
    }

    /// Returns the loop's index in `loops`, if its chunks are to be logged.
    pub(crate) fn begin_loop(&mut self, pos: Pos, plan: Plan) -> Option<usize> {
        if self.loops.len() >= MOST_LOOPS || self.loops.iter().any(|known| known.pos == pos) {
            return None;
        }
        let chunks = Vec::new();
        self.loops.push(Rc::new(SharedLoop { pos, plan, chunks }));
        Some(self.loops.len() - 1)
    }

    pub(crate) fn add_chunk(&mut self, loop_index: usize, chunk: TakenChunk) {
        let chunks = &mut Rc::make_mut(&mut self.loops[loop_index]).chunks;
        let place = chunks.partition_point(|earlier| earlier.first < chunk.first);
        chunks.insert(place, chunk);
    }

    /// The bytes that a checkpoint does not share with the others.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.blocks) + ENTRIES_PER_BLOCK * size_of::<Entry>()
    }
}
