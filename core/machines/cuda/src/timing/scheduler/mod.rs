//! The warp schedulers of one SM, cycle by cycle.
//!
//! ```text
//! warp slots ─▶ scheduler 0 ─▶ float · integer · special · double ─┐
//!    (mod n) ─▶ scheduler 1 ─▶ float · integer · special · double ─┴─▶ memory unit ─▶ memory
//! ```
//!
//! Each warp issues its instructions in order, and a scoreboard holds it until their operands are
//! ready. Meanwhile its scheduler issues from other warps, which is how a GPU hides latency. An
//! instruction also needs its pipe to be free, and the memory is a queue that serves bytes at this
//! SM's share of the bandwidth. The simulation is driven by events: it jumps to the earliest cycle
//! at which any warp can issue, and the [`Policy`] breaks ties. The invariant is that each of a
//! warp's cycles is put down to exactly one [`Cause`], so the causes add up to the warps' time.

mod issue;

use super::costs::Unit;
use super::trace::{Cost, Path, Trace};
use super::values::{NONE, Step};
use super::{Sample, SampledBlock, Timing};
use lockstep_gpu::devices::Device;
use lockstep_protocol::gpu::Cause;
use lockstep_protocol::named;

named! {
    /// Which of the warps that are ready a scheduler takes.
    pub enum Policy {
        RoundRobin = "round-robin",
        GreedyThenOldest = "greedy-then-oldest",
    }
}

/// Cycles that one warp spent on one thing.
pub struct Span {
    /// The SM's warp slot, and the block whose warp is in it.
    pub slot: usize,
    pub block: u32,
    pub start: u64,
    pub end: u64,
    pub cause: Cause,
    pub pc: u32,
}

/// No SM can take more than this from the memory in a cycle, however few others are asking.
const PORT_BYTES: f64 = 64.0;
const NEVER: u64 = u64::MAX;
/// The arithmetic pipes that each scheduler has.
const PIPES: usize = 4;
/// No SM has more warp slots than this.
const MOST_SLOTS: u32 = 64;

/// A local in memory is served by the cache, if there is one.
fn bytes_from_memory(cost: &Cost, device: &Device) -> u32 {
    if cost.path == Path::Local && device.cache_kib > 0 {
        0
    } else {
        cost.bytes
    }
}

/// The bytes that one warp moves to or from the GPU's memory.
pub fn memory_bytes(steps: &[Step], trace: &Trace, device: &Device) -> u64 {
    steps
        .iter()
        .filter_map(|step| trace.costs.get(step.cost as usize))
        .map(|cost| u64::from(bytes_from_memory(cost, device)))
        .sum()
}

/// When something will be ready, and what waiting for it is put down to.
#[derive(Clone, Copy)]
struct Ready {
    cycle: u64,
    cause: Cause,
}

impl Ready {
    fn at(cycle: u64, cause: Cause) -> Self {
        Self { cycle, cause }
    }
}

#[derive(Default)]
struct Warp<'a> {
    steps: &'a [Step],
    costs: &'a [Cost],
    block: u32,
    /// The index of the step that it is to issue next.
    next: usize,
    /// How many of the next step's instructions have been issued.
    issued: u8,
    /// When the result of each step will be there, by the step's id.
    scoreboard: Vec<Ready>,
    /// The cycles before this one have been put down to a cause.
    accounted: u64,
    waits_for: Option<Cause>,
    at_barrier: bool,
}

/// What choosing a warp looks at. It is kept apart from [`Warp`] to be quick to look through.
#[derive(Clone, Copy)]
struct Candidate {
    /// When its operands will be ready. It is [`NEVER`] at a barrier, and once it has finished.
    ready: u64,
    pipe: usize,
    scheduler: usize,
    /// A lower number is an older warp.
    age: u32,
}

#[derive(Clone, Copy)]
struct Scheduler {
    free_at: u64,
    /// The slot that it last issued from.
    last_slot: usize,
}

/// The warp that issues next.
struct Choice {
    slot: usize,
    /// The cycle in which it issues.
    time: u64,
}

struct Sm<'a, 'b> {
    device: &'a Device,
    /// The blocks that have yet to begin.
    waiting: std::slice::Iter<'a, SampledBlock>,
    warps: Vec<Warp<'a>>,
    candidates: Vec<Candidate>,
    warps_per_block: usize,
    blocks_begun: u32,
    schedulers: Vec<Scheduler>,
    /// When each pipe is next free: those of each scheduler, and then the SM's one memory unit.
    pipes: Vec<u64>,
    /// When the memory will have served all that it has been asked for.
    memory_free_at: f64,
    cycles_per_byte: f64,
    timing: Timing,
    each: &'b mut dyn FnMut(Span) -> bool,
    /// Whether `each` wants to hear more.
    watching: bool,
}

/// Runs these blocks, `at_once` at a time, until they finish or `each` returns false.
pub fn run(
    sample: &Sample,
    blocks: &[SampledBlock],
    at_once: u32,
    each: &mut dyn FnMut(Span) -> bool,
) -> Timing {
    let device = &sample.device;
    let warps_per_block = blocks.first().map_or(1, |block| block.steps.len());
    let slots = warps_per_block * blocks.len().min(at_once as usize);
    let schedulers = device.schedulers as usize;
    let bytes_per_cycle =
        1000.0 * device.gb_per_s() / f64::from(device.clock_mhz * sample.sms_at_work);
    let mut sm = Sm {
        device,
        waiting: blocks.iter(),
        warps: (0..slots).map(|_| Warp::default()).collect(),
        candidates: (0..slots)
            .map(|slot| Candidate {
                ready: NEVER,
                pipe: 0,
                scheduler: slot % schedulers,
                age: 0,
            })
            .collect(),
        warps_per_block,
        blocks_begun: 0,
        schedulers: vec![
            Scheduler {
                free_at: 0,
                last_slot: usize::MAX
            };
            schedulers
        ],
        pipes: vec![0; schedulers * PIPES + 1],
        memory_free_at: 0.0,
        cycles_per_byte: 1.0 / bytes_per_cycle.min(PORT_BYTES),
        timing: Timing::default(),
        each,
        watching: true,
    };
    for first in (0..slots).step_by(warps_per_block) {
        sm.begin_block(first, 0);
    }
    while sm.watching
        && let Some(Choice { slot, time }) = sm.choose(sample.policy)
    {
        sm.issue(slot, time);
    }
    sm.lasts_until(sm.memory_free_at.ceil() as u64);
    sm.timing
}

impl<'a> Sm<'a, '_> {
    /// Chooses the warp that issues next. Returns `None` if no warp ever can.
    fn choose(&self, policy: Policy) -> Option<Choice> {
        let mut best_time = NEVER;
        let mut best_rank = 0;
        let mut best_slot = 0;
        for (slot, candidate) in self.candidates.iter().enumerate() {
            if candidate.ready > best_time {
                continue;
            }
            let Scheduler { free_at, last_slot } = self.schedulers[candidate.scheduler];
            let rank = match policy {
                Policy::RoundRobin => {
                    slot.wrapping_sub(last_slot).wrapping_sub(1) as u32 % MOST_SLOTS
                }
                Policy::GreedyThenOldest if slot == last_slot => 0,
                Policy::GreedyThenOldest => candidate.age,
            };
            let time = candidate.ready.max(free_at).max(self.pipes[candidate.pipe]);
            if time < best_time || time == best_time && rank < best_rank {
                best_time = time;
                best_rank = rank;
                best_slot = slot;
            }
        }
        if best_time == NEVER {
            return None;
        }
        Some(Choice {
            slot: best_slot,
            time: best_time,
        })
    }

    /// Puts the next block's warps in the slots from `first` on.
    fn begin_block(&mut self, first: usize, time: u64) {
        let Some(block) = self.waiting.next() else {
            return;
        };
        self.blocks_begun += 1;
        for (slot, (steps, trace)) in (first..).zip(block.steps.iter().zip(&*block.traces)) {
            self.warps[slot] = Warp {
                steps,
                costs: &trace.costs,
                block: block.number,
                scoreboard: vec![Ready::at(0, Cause::Dependency); steps.len()],
                accounted: time,
                ..Warp::default()
            };
            self.candidates[slot].age = MOST_SLOTS * self.blocks_begun + slot as u32;
            self.prepare(slot, Ready::at(time, Cause::Dependency));
        }
        self.settle_block(first, time);
    }

    /// The pipe that serves a unit. Tesla has no memory unit of its own, and only Volta and later
    /// have integer units of their own.
    fn pipe(&self, unit: Unit, scheduler: usize) -> usize {
        match unit {
            _ if unit.accesses_memory() && !self.device.is_tesla() => self.pipes.len() - 1,
            Unit::Integer if self.device.capability >= 70 => scheduler * PIPES + 1,
            Unit::Special => scheduler * PIPES + 2,
            Unit::Double => scheduler * PIPES + 3,
            _ => scheduler * PIPES,
        }
    }

    /// Works out when the warp's next instruction could issue, which is no sooner than `earliest`.
    fn prepare(&mut self, slot: usize, earliest: Ready) {
        let warp = &mut self.warps[slot];
        while warp.steps.get(warp.next).is_some_and(Step::is_absorbed) {
            warp.next += 1;
        }
        let Some(step) = warp.steps.get(warp.next) else {
            self.candidates[slot].ready = NEVER;
            return;
        };
        let mut ready = earliest;
        for source in step.sources {
            if source != NONE && warp.scoreboard[source as usize].cycle > ready.cycle {
                ready = warp.scoreboard[source as usize];
            }
        }
        warp.waits_for = Some(ready.cause);
        self.candidates[slot].ready = ready.cycle;
        self.candidates[slot].pipe = self.pipe(step.unit, self.candidates[slot].scheduler);
    }

    /// Puts the warp's cycles up to `end` down to a cause.
    #[inline(always)]
    fn account(&mut self, slot: usize, end: u64, cause: Cause, pc: u32) {
        let warp = &mut self.warps[slot];
        if end > warp.accounted {
            self.timing.causes[cause as usize] += end - warp.accounted;
            self.watching &= (self.each)(Span {
                slot,
                block: warp.block,
                start: warp.accounted,
                end,
                cause,
                pc,
            });
            warp.accounted = end;
        }
    }

    #[inline(always)]
    fn lasts_until(&mut self, cycle: u64) {
        self.timing.sampled_cycles = self.timing.sampled_cycles.max(cycle);
    }

    /// Whether none of the warps can go on, in the block whose slots start at `first`.
    fn is_block_stopped(&self, first: usize) -> bool {
        let candidates = &self.candidates[first..first + self.warps_per_block];
        candidates.iter().all(|candidate| candidate.ready == NEVER)
    }

    /// Once a block has stopped, opens its barrier, or gives its place to the next block.
    fn settle_block(&mut self, first: usize, time: u64) {
        if !self.is_block_stopped(first) {
            return;
        }
        for slot in first..first + self.warps_per_block {
            if std::mem::take(&mut self.warps[slot].at_barrier) {
                let warp = &self.warps[slot];
                let pc = warp.steps[..warp.next]
                    .iter()
                    .rfind(|step| step.unit == Unit::Barrier)
                    .map_or(0, |step| step.pc);
                self.account(slot, time, Cause::Barrier, pc);
                self.prepare(slot, Ready::at(time, Cause::Barrier));
            }
        }
        if self.is_block_stopped(first) {
            self.begin_block(first, time);
        }
    }
}
