//! Warps and blocks, as they stand between steps.

use super::collectives::Shuffle;
use super::has_lane;
use super::races::{BlockClock, WarpClock};
use super::timing::Trace;
use lockstep_vm::image::Image;
use lockstep_vm::inspect::Scope;
use lockstep_vm::interpreter::Location;
use lockstep_vm::interpreter::{Thread, Wait};

/// How many of its latest steps a warp remembers, for the picture of its lanes.
const ROWS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    /// Its registers are set up when it first runs.
    #[default]
    New,
    Ready,
    /// It is polling memory, and has let the other warps go first.
    Yielded,
    AtBarrier,
    Finished,
}

/// One step of one warp.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    pub statement: u32,
    pub mask: u32,
    /// It ended in a branch on which its lanes disagreed.
    pub diverged: bool,
}

/// Some lanes of a warp, and an instruction that they are at.
#[derive(Clone, Copy)]
pub struct Lanes {
    pub mask: u32,
    pub pc: u32,
}

/// What a warp has ever done in one statement.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub ran: bool,
    pub diverged: bool,
}

#[derive(Clone)]
pub struct Warp {
    pub(crate) thread: Thread<32>,
    pub log: Log,
}

/// All of a warp but its registers.
#[derive(Clone, Default)]
pub struct Log {
    pub state: State,
    /// The lanes that have a thread. Only a block's last warp can have fewer than 32.
    pub present: u32,
    /// The lanes whose thread has ended.
    pub ended: u32,
    /// The ended lanes that left by a `return`, and not at the kernel's closing brace.
    pub(super) returned: u32,
    /// A ring of the latest steps.
    rows: [Row; ROWS],
    pub(super) steps: usize,
    /// The latest shuffle, if there has been one.
    pub(super) shuffle: Option<Box<Shuffle>>,
    /// There is an entry for each statement.
    pub(super) seen: Vec<Seen>,
    pub(super) clock: WarpClock,
    /// Reads of what another thread might change, since it last changed anything itself.
    pub(super) polls: u32,
    /// A digest of its registers when it last yielded.
    pub(super) digest: u64,
    /// Only the warps that the timing model samples have a trace.
    pub(super) trace: Option<Trace>,
}

impl Log {
    /// Readies the log for a warp of another block, and keeps its allocations.
    pub(super) fn renew(&mut self, present: u32, first_thread: u32, statements: usize) {
        self.state = State::New;
        self.present = present;
        self.ended = 0;
        self.returned = 0;
        self.steps = 0;
        self.shuffle = None;
        self.polls = 0;
        self.clock = WarpClock {
            first_thread,
            ..WarpClock::default()
        };
        self.seen.clear();
        self.seen.resize(statements, Seen::default());
    }

    #[inline(always)]
    pub(super) fn push(&mut self, row: Row) {
        self.rows[self.steps % ROWS] = row;
        self.steps += 1;
    }

    pub(super) fn last_mut(&mut self) -> &mut Row {
        &mut self.rows[(self.steps + ROWS - 1) % ROWS]
    }

    /// The shuffle that the latest step made, if it made one.
    pub fn shuffle(&self) -> Option<&Shuffle> {
        let shuffle = self.shuffle.as_deref()?;
        (shuffle.step == self.steps).then_some(shuffle)
    }

    /// The latest steps, oldest first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> {
        (self.steps.saturating_sub(ROWS)..self.steps).map(|step| self.rows[step % ROWS])
    }
}

impl Warp {
    /// The frame and the statement from which a lane's variables are looked up. `None` if the warp
    /// has yet to start. A warp that `is_paused` by a debugger is seen from the statement ahead.
    pub(super) fn scope(&self, image: &Image, lane: usize, is_paused: bool) -> Option<Scope> {
        if self.log.state == State::New {
            return None;
        }
        let thread = &self.thread;
        let mut groups = thread.parked.iter().copied().chain([thread.running()]);
        let Location { pc, frame } = match groups.find(|group| has_lane(group.mask, lane)) {
            Some(group) => thread.in_user_code(image, group.pc, group.frame),
            None => Location { pc: 0, frame: 0 },
        };
        // What the lane has just run is the better place to look from, if that was in the same
        // function.
        let routine = thread.frames.get(frame as usize).map(|frame| frame.routine);
        if !is_paused
            && let Some(last) = self.log.rows().rev().find(|row| has_lane(row.mask, lane))
            && Some(image.statements[last.statement as usize].routine) == routine
        {
            return Some(Scope {
                frame,
                statement: last.statement,
            });
        }
        let statement = image.places[pc as usize].statement;
        Some(Scope { frame, statement })
    }

    /// The lanes that have diverged and wait for their turn, at the earliest of their instructions.
    pub fn held_back(&self) -> Option<Lanes> {
        let parked = self
            .thread
            .parked
            .iter()
            .filter(|group| group.wait == Wait::Nothing);
        Some(Lanes {
            mask: parked.clone().fold(0, |mask, group| mask | group.mask),
            pc: parked.map(|group| group.pc).min()?,
        })
    }

    /// The lanes that will run next.
    pub fn next(&self) -> Lanes {
        Lanes {
            mask: self.thread.mask,
            pc: self.thread.pc,
        }
    }

    /// A hash of all its registers, for telling whether polling has got it anywhere.
    pub(super) fn digest(&self) -> u64 {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let narrow = self
            .thread
            .narrow
            .iter()
            .flatten()
            .map(|&word| u64::from(word));
        let wide = self.thread.wide.iter().flatten().copied();
        narrow
            .chain(wide)
            .fold(0, |digest, word| (digest ^ word).wrapping_mul(FNV_PRIME))
    }

    pub(super) fn bytes(&self) -> usize {
        self.thread.bytes() + self.log.trace.as_ref().map_or(0, Trace::bytes)
    }
}

#[derive(Clone)]
pub struct Block {
    /// Blocks are numbered along x first, then y, then z.
    pub number: u32,
    pub sm: u32,
    /// This is empty until the block first runs.
    pub warps: Vec<Warp>,
    /// The object that holds all its shared memory.
    pub(super) shared: u64,
    pub(super) clock: BlockClock,
}

impl Block {
    pub(super) fn new(number: u32, sm: u32, threads: u32) -> Self {
        let clock = BlockClock {
            first_thread: number * threads,
            threads,
            ..BlockClock::default()
        };
        Self {
            number,
            sm,
            warps: Vec::new(),
            shared: 0,
            clock,
        }
    }

    pub fn count(&self, state: State) -> usize {
        self.warps
            .iter()
            .filter(|warp| warp.log.state == state)
            .count()
    }

    /// Whether every warp is at a barrier or has finished.
    pub fn has_stopped(&self) -> bool {
        let is_stopped = |warp: &Warp| matches!(warp.log.state, State::AtBarrier | State::Finished);
        self.warps.iter().all(is_stopped)
    }

    /// The first warp that can run, looking from `start` onwards and then round from the first.
    pub(super) fn next_runnable(&self, start: usize) -> Option<usize> {
        let mut order = (start..self.warps.len()).chain(0..start);
        order.find(|&index| matches!(self.warps[index].log.state, State::New | State::Ready))
    }
}
