//! When each vector instruction starts and ends, under four conventions. docs/vector.md states their rules.

mod convoys;
mod scoreboard;
mod streams;

use super::MASK;
use lockstep_protocol::named;
use std::collections::VecDeque;

/// No rule looks further back than this many instructions that have ended.
const REMEMBERED: usize = 24;
pub const BANKS: u32 = 16;
pub const BANK_BUSY: u32 = 4;

named! {
    pub enum Convention { Beats = "beats", Chimes = "chimes", Cray1 = "cray1", Cyber205 = "cyber205" }
}

named! {
    /// A unit's name is also the parameter for its time.
    #[derive(Default)]
    pub enum Unit {
        #[default]
        Load = "load",
        Store = "store",
        Add = "fadd",
        Multiply = "fmul",
        Reciprocal = "recip",
        IntegerAdd = "iadd",
        Shift = "shift",
        Logic = "logic",
    }
}

impl Unit {
    pub fn is_memory(self) -> bool {
        matches!(self, Self::Load | Self::Store)
    }

    pub fn is_arithmetic(self) -> bool {
        matches!(
            self,
            Self::Add | Self::Multiply | Self::Reciprocal | Self::IntegerAdd
        )
    }

    /// Loads and stores use the same pipes.
    pub fn shares_with(self, other: Self) -> bool {
        self == other || (self.is_memory() && other.is_memory())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub convention: Convention,
    /// By [`Unit`].
    pub times: [u32; 8],
    pub longest: u32,
    pub lanes: u32,
    pub memory_pipes: u32,
    pub chaining: bool,
    /// Cycles that a unit rests between instructions.
    pub dead_time: u32,
    /// `beats`: independent instructions run together; a load spends a beat entering its unit; a unit is free once
    /// its last operand has entered.
    pub overlap: bool,
    pub load_entry: bool,
    pub early_release: bool,
    /// `chimes`: cycles for each strip; a convoy's start-ups all add; only the first strip pays either.
    pub loop_overhead: u32,
    pub sum_startups: bool,
    pub overhead_once: bool,
    /// `cyber205`: cycles before any instruction's first result.
    pub startup: u32,
    /// The scalar pipeline's.
    pub load_stall: u32,
    pub branch_stall: u32,
}

impl Rules {
    /// The odd strip runs first.
    pub fn first_strip(&self, elements: u32) -> u32 {
        (elements - 1) % self.longest + 1
    }

    fn pipes(&self, unit: Unit) -> usize {
        if unit.is_memory() {
            self.memory_pipes as usize
        } else {
            1
        }
    }

    /// The cycles that an exercise would take on this many elements.
    pub fn cycles(self, demands: &[Demand], elements: u32) -> u64 {
        let mut timer = Timer::new(self);
        for strip in 0..elements.div_ceil(self.longest) {
            let length = if strip == 0 {
                self.first_strip(elements)
            } else {
                self.longest
            };
            timer.begin_strip();
            // Each strip has addresses of its own.
            let moved = |(low, high): (u32, u32)| {
                (
                    low.wrapping_add(strip << 28),
                    high.wrapping_add(strip << 28),
                )
            };
            for demand in demands {
                timer.issue(
                    Demand {
                        length,
                        addresses: moved(demand.addresses),
                        ..*demand
                    },
                    0,
                    0,
                );
            }
        }
        timer.end()
    }
}

/// What an instruction needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub pc: usize,
    pub unit: Unit,
    pub length: u32,
    pub sources: [Option<u8>; 2],
    pub masked: bool,
    pub result: Option<u8>,
    pub to_scalar: bool,
    /// Of an access: its lowest and highest bytes, its first word, and its stride in words unless it is indexed.
    pub addresses: (u32, u32),
    pub first_word: u32,
    pub stride: Option<i32>,
}

impl Demand {
    fn inputs(&self) -> impl Iterator<Item = u8> + use<> {
        self.sources
            .into_iter()
            .flatten()
            .chain(self.masked.then_some(MASK))
    }

    /// The two touch the same words, and one of them writes.
    fn conflicts_in_memory(&self, other: &Self) -> bool {
        let overlap =
            self.addresses.0 <= other.addresses.1 && other.addresses.0 <= self.addresses.1;
        self.unit == Unit::Load && other.unit == Unit::Store && overlap
    }
}

/// Why an instruction could not start sooner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    InSequence,
    Unit,
    SameSource(u8),
    Destination(u8),
    /// It needs this register whole: chaining is off, or not allowed here.
    Unchained(u8),
    /// It could not start in the one cycle in which this register's first element came out.
    MissedSlot(u8),
    Memory,
    LoopOverhead,
    Branch,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Timed {
    pub demand: Demand,
    /// From 1, through the whole run; likewise the convoy, under `chimes`.
    pub number: u64,
    pub convoy: u64,
    /// When it was next in line, when it started, when its first result was out, and when it was over.
    pub ready: u64,
    pub start: u64,
    pub first: u64,
    pub end: u64,
    /// Cycles from one group of elements to the next.
    pub interval: u32,
    pub cause: Option<Cause>,
    /// The numbers of the instructions whose results it takes as they appear.
    pub chained: [Option<u64>; 2],
}

impl Timed {
    pub fn is_running(&self, clock: u64) -> bool {
        self.start < clock && clock <= self.end
    }

    /// The group of elements that set out `age` cycles before `clock`, counting on past the last.
    pub fn group_at(&self, clock: u64, age: u64) -> Option<u64> {
        let (since, interval) = (
            clock.checked_sub(self.start + age)?,
            u64::from(self.interval),
        );
        since.is_multiple_of(interval).then(|| since / interval)
    }
}

#[derive(Clone)]
pub struct Timer {
    pub rules: Rules,
    /// The newest is last.
    pub recent: VecDeque<Timed>,
    pub convoys: u64,
    /// Under `chimes`: when the open convoy began, and the start-up of the first strip's convoys.
    pub convoy_start: u64,
    pub startup: u64,
    strips: u32,
    strip_opening: bool,
    branches: u64,
    end: u64,
}

impl Timer {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            recent: VecDeque::new(),
            convoys: 0,
            convoy_start: 0,
            startup: 0,
            strips: 0,
            strip_opening: false,
            branches: 0,
            end: 0,
        }
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn begin_strip(&mut self) {
        (self.strips, self.strip_opening) = (self.strips + 1, true);
    }

    /// The latest instruction to write this register.
    fn producer(&self, register: u8) -> Option<&Timed> {
        self.recent
            .iter()
            .rfind(|earlier| earlier.demand.result == Some(register))
    }

    /// `earliest` is when the scalar pipeline reaches it; `branches` is how many it has taken.
    pub fn issue(&mut self, demand: Demand, earliest: u64, branches: u64) -> Timed {
        let number = self.recent.back().map_or(1, |last| last.number + 1);
        let mut timed = Timed {
            demand,
            number,
            ready: earliest,
            interval: 1,
            ..Timed::default()
        };
        let groups = u64::from(demand.length.div_ceil(self.rules.lanes));
        let branched = std::mem::replace(&mut self.branches, branches) != branches;
        match self.rules.convention {
            Convention::Beats | Convention::Cray1 => self.by_scoreboard(&mut timed, groups),
            Convention::Chimes => self.by_convoys(&mut timed, groups, branched),
            Convention::Cyber205 => self.by_streams(&mut timed, groups),
        }
        (self.end, self.strip_opening) = (self.end.max(timed.end), false);
        // One that is still running, or resting, may yet hold up another.
        let spent =
            |oldest: &Timed| oldest.end + u64::from(self.rules.dead_time) + 4 <= timed.start;
        while self.recent.len() >= REMEMBERED
            && (spent(&self.recent[0]) || self.recent.len() > 8 * REMEMBERED)
        {
            self.recent.pop_front();
        }
        self.recent.push_back(timed);
        timed
    }
}
