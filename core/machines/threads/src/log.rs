//! What each thread did when, for the picture. Only the start of a long run is kept.

use lockstep_cc::Pos;
use std::rc::Rc;

pub const MOST_ENTRIES: usize = 20_000;
const MOST_LOOPS: usize = 6;
pub const MOST_CHUNKS: usize = 256;
const SHEAF: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    Working,
    /// Working, with a lock held.
    Holding,
    AwaitingLock,
    /// At a barrier, a join or a condition.
    AwaitingOthers,
    Asleep,
    #[default]
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Fork,
    Join,
    Lock,
    Signal,
    Task,
}

#[derive(Clone, Copy)]
pub enum Entry {
    /// `step` is the one that began it.
    Span {
        thread: u16,
        activity: Activity,
        time: (u64, u64),
        step: u64,
        line: u32,
    },
    Arrow {
        from: (u16, u64),
        to: (u16, u64),
        cause: Cause,
        step: u64,
    },
}

impl Entry {
    pub fn time(&self) -> (u64, u64) {
        match *self {
            Self::Span { time, .. } => time,
            Self::Arrow { from, to, .. } => (from.1, to.1),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Chunk {
    pub first: u64,
    pub count: u64,
    pub thread: u16,
    pub step: u64,
}

/// The first time that a loop was shared out.
#[derive(Clone)]
pub struct SharedLoop {
    pub pos: Pos,
    pub plan: super::schedule::Plan,
    /// The first [`MOST_CHUNKS`], in order.
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Default)]
pub struct Log {
    /// Checkpoints share all but the last.
    sheaves: Vec<Rc<Vec<Entry>>>,
    count: usize,
    pub loops: Vec<Rc<SharedLoop>>,
    /// The step and the time of each report.
    pub(super) reports: Vec<(u64, u64)>,
}

impl Log {
    pub fn is_full(&self) -> bool {
        self.count >= MOST_ENTRIES
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + Clone {
        self.sheaves.iter().flat_map(|sheaf| sheaf.iter())
    }

    pub fn time_of_report(&self, step: u64) -> Option<u64> {
        self.reports
            .iter()
            .find(|report| report.0 == step)
            .map(|report| report.1)
    }

    pub(super) fn add(&mut self, entry: Entry) {
        match self.sheaves.last_mut() {
            _ if self.count >= MOST_ENTRIES => return,
            Some(last) if last.len() < SHEAF => Rc::make_mut(last).push(entry),
            _ => self.sheaves.push(Rc::new(vec![entry])),
        }
        self.count += 1;
    }

    /// Where its chunks are to be noted, if they are.
    pub(super) fn begin_loop(&mut self, pos: Pos, plan: super::schedule::Plan) -> Option<usize> {
        let is_new =
            self.loops.len() < MOST_LOOPS && self.loops.iter().all(|known| known.pos != pos);
        is_new.then(|| {
            self.loops.push(Rc::new(SharedLoop {
                pos,
                plan,
                chunks: Vec::new(),
            }));
            self.loops.len() - 1
        })
    }

    pub(super) fn add_chunk(&mut self, index: usize, chunk: Chunk) {
        let chunks = &mut Rc::make_mut(&mut self.loops[index]).chunks;
        chunks.insert(
            chunks.partition_point(|earlier| earlier.first < chunk.first),
            chunk,
        );
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.sheaves) + SHEAF * size_of::<Entry>()
    }
}
