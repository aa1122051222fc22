//! Warps and blocks, as they stand between steps.

use super::races::{BlockClock, WarpClock};
use super::timing::Trace;
use lockstep_vm::image::Image;
use lockstep_vm::interpreter::{Thread, Wait};

pub const ROWS: usize = 10;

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

#[derive(Clone)]
pub struct Warp {
    pub(crate) thread: Thread<32>,
    pub log: Log,
}

/// All of a warp but its registers.
#[derive(Clone, Default)]
pub struct Log {
    pub state: State,
    /// The lanes that have a thread, those whose thread has ended, and of those the ones that said `return`.
    pub present: u32,
    pub ended: u32,
    pub(super) returned: u32,
    rows: [Row; ROWS],
    steps: usize,
    /// For each statement: whether this warp has run it, and diverged in it.
    pub(super) seen: Vec<(bool, bool)>,
    pub(super) clock: WarpClock,
    /// Reads of what another thread might change, since it last changed anything itself.
    pub(super) polls: u32,
    /// A digest of its registers when it last yielded.
    pub(super) digest: u64,
    pub(super) trace: Option<Trace>,
}

impl Log {
    /// Makes it as new, and keeps its room.
    pub(super) fn renew(&mut self, present: u32, first_thread: u32, statements: usize) {
        (
            self.state,
            self.present,
            self.ended,
            self.returned,
            self.steps,
            self.polls,
        ) = (State::New, present, 0, 0, 0, 0);
        self.clock = WarpClock {
            first_thread,
            ..WarpClock::default()
        };
        self.seen.clear();
        self.seen.resize(statements, (false, false));
    }

    #[inline(always)]
    pub(super) fn push(&mut self, row: Row) {
        self.rows[self.steps % ROWS] = row;
        self.steps += 1;
    }

    pub(super) fn last_mut(&mut self) -> &mut Row {
        &mut self.rows[(self.steps + ROWS - 1) % ROWS]
    }

    /// The latest, oldest first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> {
        (self.steps.saturating_sub(ROWS)..self.steps).map(|step| self.rows[step % ROWS])
    }
}

impl Warp {
    /// The frame and the statement that a lane is at, unless it has yet to start or has ended.
    pub fn whereabouts(&self, image: &Image, lane: usize) -> Option<(u32, u32)> {
        let thread = &self.thread;
        let last = self.log.rows().rev().find(|row| row.mask >> lane & 1 != 0);
        let group = thread
            .parked
            .iter()
            .copied()
            .chain([thread.running()])
            .find(|group| group.mask >> lane & 1 != 0);
        let (pc, frame) = group.map_or((0, 0), |group| {
            let location = thread.in_user_code(image, group.pc, group.frame);
            (location.pc, location.frame)
        });
        let ahead = image.places[pc as usize].statement;
        // What it has just run is the better place to look from, if that was in the same function.
        let routine = |statement: u32| image.statements[statement as usize].routine;
        let here = thread.frames.get(frame as usize).map(|frame| frame.routine);
        let statement = last
            .map(|row| row.statement)
            .filter(|&statement| Some(routine(statement)) == here);
        (self.log.state != State::New).then(|| (frame, statement.unwrap_or(ahead)))
    }

    /// The lanes that are held back from running, and the first instruction that any of them waits at.
    pub fn held_back(&self) -> Option<(u32, u32)> {
        let parked = self
            .thread
            .parked
            .iter()
            .filter(|group| group.wait == Wait::Nothing);
        Some((
            parked.clone().fold(0, |mask, group| mask | group.mask),
            parked.map(|group| group.pc).min()?,
        ))
    }

    /// The lanes that will run next, and their instruction.
    pub fn next(&self) -> (u32, u32) {
        (self.thread.mask, self.thread.pc)
    }
}

#[derive(Clone)]
pub struct Block {
    /// x first, then y, then z.
    pub number: u32,
    pub sm: u32,
    /// Empty until it first runs.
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
}
