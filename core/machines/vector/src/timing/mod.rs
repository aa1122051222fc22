//! When each vector instruction starts and ends, under four conventions.
//!
//! ```text
//! ready        start           first                end
//!   │─ waiting ──│─── start-up ──│─── results flow ───│
//! ```
//!
//! An instruction hands the [`Timer`] a [`Demand`], and gets back these four times. The timer never
//! sees a value, so the same demands can be timed again under other rules or at other lengths.
//! docs/vector.md states the rules of each convention.

mod convoys;
mod scoreboard;
mod streams;

use super::MASK;
use lockstep_protocol::named;
use std::collections::VecDeque;

/// No rule looks further back than this many instructions that have ended.
const REMEMBERED: usize = 24;
/// The Cray-1's memory has this many banks, each busy for `BANK_BUSY` cycles after an access.
pub const BANKS: u32 = 16;
pub const BANK_BUSY: u32 = 4;
/// The cycles for which a Cray-1 unit stays reserved after its last operand has entered.
const CRAY_UNIT_RECOVERY: u64 = 4;

named! {
    pub enum Convention {
        Beats = "beats",
        Chimes = "chimes",
        Cray1 = "cray1",
        Cyber205 = "cyber205",
    }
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
    /// The time through each [`Unit`].
    pub times: [u32; 8],
    /// The maximum vector length.
    pub longest: u32,
    pub lanes: u32,
    pub memory_pipes: u32,
    pub chaining: bool,
    /// Cycles that a unit rests between instructions.
    pub dead_time: u32,
    /// Under `beats`, whether independent instructions run together.
    pub overlap: bool,
    /// Under `beats`, whether a load spends a beat entering its unit.
    pub load_entry: bool,
    /// Under `beats`, whether a unit is free once its last operand has entered.
    pub early_release: bool,
    /// Under `chimes`, the cycles of scalar work for each strip.
    pub loop_overhead: u32,
    /// Under `chimes`, whether all of a convoy's start-ups add up, and not only chained ones.
    pub sum_startups: bool,
    /// Under `chimes`, whether only the first strip pays the start-ups and the loop overhead.
    pub overhead_once: bool,
    /// Under `cyber205`, the cycles before any instruction's first result.
    pub startup: u32,
    /// The cycles that the scalar pipeline loses when an instruction needs a word just loaded.
    pub load_stall: u32,
    /// The cycles that it loses to a taken branch.
    pub branch_stall: u32,
}

impl Rules {
    /// The length of the first strip, which takes the elements that do not fill a whole one.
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
            for demand in demands {
                // Each strip has addresses of its own.
                let footprint = demand.footprint.moved_by(strip << 28);
                let demand = Demand {
                    length,
                    footprint,
                    ..*demand
                };
                timer.issue(demand, 0, 0);
            }
        }
        timer.end()
    }
}

/// The lowest and the highest address that an access touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    low: u32,
    high: u32,
}

impl Footprint {
    pub(crate) fn of(addresses: impl Iterator<Item = u32>) -> Self {
        let mut low = u32::MAX;
        let mut high = 0;
        for address in addresses {
            low = low.min(address);
            high = high.max(address);
        }
        Self { low, high }
    }

    fn moved_by(self, bytes: u32) -> Self {
        Self {
            low: self.low.wrapping_add(bytes),
            high: self.high.wrapping_add(bytes),
        }
    }

    fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}

/// What an instruction needs of the machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub pc: usize,
    pub unit: Unit,
    pub length: u32,
    pub sources: [Option<u8>; 2],
    pub masked: bool,
    pub result: Option<u8>,
    /// Whether it is a reduction, whose result goes to a scalar register.
    pub to_scalar: bool,
    // The rest describe a load or a store.
    pub footprint: Footprint,
    pub first_word: u32,
    /// The stride in words, unless the access is indexed.
    pub stride: Option<i32>,
}

impl Demand {
    /// The registers that it reads, including the mask.
    fn inputs(&self) -> impl Iterator<Item = u8> + use<> {
        let [first, second] = self.sources;
        let mask = self.masked.then_some(MASK);
        [first, second, mask].into_iter().flatten()
    }

    fn reads(&self, register: u8) -> bool {
        self.sources.contains(&Some(register))
    }

    /// Whether this is a load of words that `earlier` may store.
    fn conflicts_in_memory(&self, earlier: &Self) -> bool {
        self.unit == Unit::Load
            && earlier.unit == Unit::Store
            && self.footprint.overlaps(earlier.footprint)
    }
}
/// Why an instruction could not start sooner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Instructions run one at a time.
    InSequence,
    Unit,
    /// An earlier instruction is still reading this register.
    SameSource(u8),
    /// An earlier instruction is still using the register that this one writes.
    Destination(u8),
    /// It needs this register whole: chaining is off, or not allowed here.
    Unchained(u8),
    /// It could not start in the one cycle in which this register's first element came out.
    MissedSlot(u8),
    /// It loads what an earlier instruction is still storing.
    Memory,
    LoopOverhead,
    Branch,
}

/// An instruction with its times.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timed {
    pub demand: Demand,
    /// Instructions are numbered from 1, through the whole run.
    pub number: u64,
    /// Under `chimes`, the number of its convoy, from 1.
    pub convoy: u64,
    /// When it was next in line.
    pub ready: u64,
    pub start: u64,
    /// When its first result was out.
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
        let since = clock.checked_sub(self.start + age)?;
        let interval = u64::from(self.interval);
        if !since.is_multiple_of(interval) {
            return None;
        }
        Some(since / interval)
    }
}
#[derive(Clone)]
pub struct Timer {
    pub rules: Rules,
    /// The latest instructions, with the newest last.
    pub recent: VecDeque<Timed>,
    pub convoys: u64,
    /// Under `chimes`, when the open convoy began.
    pub convoy_start: u64,
    /// Under `chimes`, the start-up time of the first strip's convoys.
    pub startup: u64,
    strips: u32,
    /// Whether the next instruction is the first of its strip.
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
        self.strips += 1;
        self.strip_opening = true;
    }

    /// The latest instruction to write this register.
    pub fn producer(&self, register: u8) -> Option<&Timed> {
        self.recent
            .iter()
            .rfind(|earlier| earlier.demand.result == Some(register))
    }

    /// Times the next instruction. `earliest` is when the scalar pipeline reaches it, and
    /// `branches` is how many branches that pipeline has taken.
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
        let branched = branches != self.branches;
        self.branches = branches;
        match self.rules.convention {
            Convention::Beats | Convention::Cray1 => self.by_scoreboard(&mut timed, groups),
            Convention::Chimes => self.by_convoys(&mut timed, groups, branched),
            Convention::Cyber205 => self.by_streams(&mut timed, groups),
        }
        self.end = self.end.max(timed.end);
        self.strip_opening = false;
        self.forget_before(timed.start);
        self.recent.push_back(timed);
        timed
    }

    /// Drops old instructions. One that is still running, or resting, may yet hold up another.
    fn forget_before(&mut self, now: u64) {
        let rest = u64::from(self.rules.dead_time) + CRAY_UNIT_RECOVERY;
        while self.recent.len() >= REMEMBERED {
            let is_over = self.recent[0].end + rest <= now;
            if !is_over && self.recent.len() <= 8 * REMEMBERED {
                break;
            }
            self.recent.pop_front();
        }
    }
}
