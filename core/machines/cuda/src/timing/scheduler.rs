//! One SM, cycle by cycle. Each scheduler issues from a warp whose operands are ready and whose unit is free.

use super::costs::Unit;
use super::optimizer::Step;
use super::queues::PRINT_NANOSECONDS;
use super::trace::{Cost, Path, Trace};
use super::values::NONE;
use super::{Sample, SampledBlock, Timing};
use lockstep_gpu::devices::Device;
use lockstep_protocol::gpu::Cause;
use lockstep_protocol::named;

named! {
    pub enum Policy { RoundRobin = "round-robin", GreedyThenOldest = "greedy-then-oldest" }
}

pub struct Span {
    /// The warp slot, and whose it is.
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
const PIPES: usize = 4;

/// A local in memory is served by the cache, if there is one.
fn bytes_from_memory(cost: &Cost, device: &Device) -> u32 {
    if cost.path == Path::Local && device.cache_kib > 0 {
        0
    } else {
        cost.bytes
    }
}

pub fn memory_bytes(steps: &[Step], trace: &Trace, device: &Device) -> u64 {
    steps
        .iter()
        .filter_map(|step| trace.costs.get(step.cost as usize))
        .map(|cost| u64::from(bytes_from_memory(cost, device)))
        .sum()
}

#[derive(Default)]
struct Warp<'a> {
    steps: &'a [Step],
    costs: &'a [Cost],
    block: u32,
    next: usize,
    /// How many of the next step's instructions have been issued.
    issued: u8,
    /// The scoreboard: when each step's result is there, and what waiting for it is called.
    results: Vec<(u64, Cause)>,
    /// It has been accounted for up to here.
    since: u64,
    waits_for: Option<Cause>,
    at_barrier: bool,
}

/// What choosing a warp looks at, kept apart so that it is quick to look through.
#[derive(Clone, Copy)]
struct Candidate {
    ready: u64,
    pipe: usize,
    scheduler: usize,
    age: u32,
}

struct Sm<'a, 'b> {
    device: &'a Device,
    waiting: std::slice::Iter<'a, SampledBlock>,
    warps: Vec<Warp<'a>>,
    candidates: Vec<Candidate>,
    warps_per_block: usize,
    blocks_begun: u32,
    /// When each is next free: the schedulers, and each one's pipes followed by the SM's one memory unit.
    schedulers: Vec<(u64, usize)>,
    pipes: Vec<u64>,
    memory: f64,
    cycles_per_byte: f64,
    timing: Timing,
    each: &'b mut dyn FnMut(Span) -> bool,
    watching: bool,
}

pub fn run(
    sample: &Sample,
    blocks: &[SampledBlock],
    at_once: u32,
    each: &mut dyn FnMut(Span) -> bool,
) -> Timing {
    let (device, warps_per_block) = (
        &sample.device,
        blocks.first().map_or(1, |block| block.steps.len()),
    );
    let (slots, schedulers) = (
        warps_per_block * blocks.len().min(at_once as usize),
        device.schedulers as usize,
    );
    let share = 1000.0 * device.gb_per_s() / f64::from(device.clock_mhz * sample.sms_at_work);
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
        schedulers: vec![(0, usize::MAX); schedulers],
        pipes: vec![0; schedulers * PIPES + 1],
        memory: 0.0,
        cycles_per_byte: 1.0 / share.min(PORT_BYTES),
        timing: Timing::default(),
        each,
        watching: true,
    };
    (0..slots)
        .step_by(warps_per_block)
        .for_each(|first| sm.begin_block(first, 0));
    while let Some((slot, time)) = sm.choose(sample.policy).filter(|_| sm.watching) {
        sm.issue(slot, time);
    }
    Timing {
        sampled_cycles: sm.timing.sampled_cycles.max(sm.memory.ceil() as u64),
        ..sm.timing
    }
}

impl<'a> Sm<'a, '_> {
    fn choose(&self, policy: Policy) -> Option<(usize, u64)> {
        let mut best = (NEVER, 0, 0);
        for (slot, candidate) in self.candidates.iter().enumerate() {
            if candidate.ready > best.0 {
                continue;
            }
            let (free, last) = self.schedulers[candidate.scheduler];
            let rank = match policy {
                Policy::RoundRobin => slot.wrapping_sub(last).wrapping_sub(1) as u32 % 64,
                Policy::GreedyThenOldest => {
                    if slot == last {
                        0
                    } else {
                        candidate.age
                    }
                }
            };
            let time = candidate.ready.max(free).max(self.pipes[candidate.pipe]);
            if time < best.0 || time == best.0 && rank < best.1 {
                best = (time, rank, slot);
            }
        }
        (best.0 != NEVER).then_some((best.2, best.0))
    }

    fn begin_block(&mut self, first: usize, time: u64) {
        let Some(block) = self.waiting.next() else {
            return;
        };
        self.blocks_begun += 1;
        for (slot, (steps, trace)) in (first..).zip(block.steps.iter().zip(&*block.traces)) {
            let results = vec![(0, Cause::Dependency); steps.len()];
            self.warps[slot] = Warp {
                steps,
                costs: &trace.costs,
                block: block.number,
                results,
                since: time,
                ..Warp::default()
            };
            self.candidates[slot].age = 64 * self.blocks_begun + slot as u32;
            self.prepare(slot, (time, Cause::Dependency));
        }
        self.settle_block(first, time);
    }

    /// Tesla has no memory unit of its own, and only Volta and later have integer units of their own.
    fn pipe(&self, unit: Unit, scheduler: usize) -> usize {
        match unit {
            Unit::Load | Unit::Store | Unit::Shuffle if self.device.capability >= 20 => {
                self.pipes.len() - 1
            }
            Unit::Integer if self.device.capability >= 70 => scheduler * PIPES + 1,
            Unit::Special => scheduler * PIPES + 2,
            Unit::Double => scheduler * PIPES + 3,
            _ => scheduler * PIPES,
        }
    }

    /// Works out when the warp's next instruction could issue, at the earliest then.
    fn prepare(&mut self, slot: usize, earliest: (u64, Cause)) {
        let warp = &mut self.warps[slot];
        while warp
            .steps
            .get(warp.next)
            .is_some_and(|step| step.count == 0)
        {
            warp.next += 1;
        }
        let Some(step) = warp.steps.get(warp.next) else {
            self.candidates[slot].ready = NEVER;
            return;
        };
        let sources = step
            .sources
            .iter()
            .filter(|&&id| id != NONE)
            .map(|&id| warp.results[id as usize]);
        let (ready, cause) =
            sources.fold(
                earliest,
                |latest, result| if result.0 > latest.0 { result } else { latest },
            );
        warp.waits_for = Some(cause);
        (self.candidates[slot].ready, self.candidates[slot].pipe) =
            (ready, self.pipe(step.unit, self.candidates[slot].scheduler));
    }

    #[inline(always)]
    fn account(&mut self, slot: usize, end: u64, cause: Cause, pc: u32) {
        let warp = &mut self.warps[slot];
        if end > warp.since {
            self.timing.causes[cause as usize] += end - warp.since;
            self.watching &= (self.each)(Span {
                slot,
                block: warp.block,
                start: warp.since,
                end,
                cause,
                pc,
            });
            warp.since = end;
        }
    }

    fn issue(&mut self, slot: usize, time: u64) {
        let (
            device,
            Candidate {
                ready,
                pipe,
                scheduler,
                ..
            },
            warp,
        ) = (self.device, self.candidates[slot], &self.warps[slot]);
        let (step, waited) = (
            warp.steps[warp.next],
            warp.waits_for.unwrap_or(Cause::Dependency),
        );
        let cost = warp.costs.get(step.cost as usize).copied().unwrap_or(Cost {
            path: Path::Shared,
            passes: 1,
            bytes: 0,
        });
        let held_up = self.pipes[pipe] == time
            && !matches!(step.unit, Unit::Float | Unit::Integer | Unit::Barrier);
        self.account(slot, ready, waited, step.pc);
        self.account(
            slot,
            time,
            if held_up {
                Cause::UnitBusy
            } else {
                Cause::NotSelected
            },
            step.pc,
        );

        let cycles_on = |units: u32| u64::from((32 * device.schedulers).div_ceil(units.max(1)));
        let (tesla, ordinary) = (device.capability < 20, cycles_on(device.cores));
        let busy = match step.unit {
            Unit::Special => cycles_on(device.special_units),
            Unit::Double => cycles_on(device.double_units),
            Unit::Load | Unit::Store | Unit::Shuffle if tesla => {
                ordinary.max(2 * u64::from(cost.passes))
            }
            Unit::Load | Unit::Store | Unit::Shuffle => cost.passes.max(1).into(),
            _ => ordinary,
        };
        let (slot_cycles, end) = (if tesla { ordinary } else { 1 }, time + busy);
        self.schedulers[scheduler] = (time + slot_cycles.min(2), slot);
        self.pipes[pipe] = end;
        self.account(slot, time + slot_cycles, Cause::Issuing, step.pc);

        let mut next = (time + slot_cycles, Cause::Dependency);
        let result = match step.unit {
            Unit::Load | Unit::Store | Unit::Shuffle => {
                // Each pass after the first is a replay, and the warp is held for it.
                self.account(slot, end, Cause::UnitBusy, step.pc);
                let result = self.access(&cost, end.max(next.0) - slot_cycles);
                // Stores are not waited for, but their queue is not endless.
                let queued = (self.memory as u64).saturating_sub(device.memory_latency.into());
                next = if step.unit == Unit::Store && result.1 == Cause::Memory && queued > end {
                    (queued, Cause::Memory)
                } else {
                    (end.max(next.0), next.1)
                };
                result
            }
            Unit::Print => {
                next = (time + device.cycles_in(PRINT_NANOSECONDS), Cause::Memory);
                self.account(slot, next.0, Cause::Memory, step.pc);
                self.timing.sampled_cycles = self.timing.sampled_cycles.max(next.0);
                next
            }
            _ => (
                time + u64::from(device.arithmetic_latency) + busy.saturating_sub(ordinary),
                Cause::Dependency,
            ),
        };
        self.timing.sampled_cycles = self.timing.sampled_cycles.max(end);
        let warp = &mut self.warps[slot];
        warp.issued += 1;
        if warp.issued < step.count {
            return self.prepare(slot, result);
        }
        (
            warp.results[step.id as usize],
            warp.next,
            warp.issued,
            warp.at_barrier,
        ) = (result, warp.next + 1, 0, step.unit == Unit::Barrier);
        self.prepare(slot, next);
        if self.warps[slot].at_barrier || self.candidates[slot].ready == NEVER {
            self.candidates[slot].ready = NEVER;
            self.settle_block(slot - slot % self.warps_per_block, next.0);
        }
    }

    /// When the data is there.
    fn access(&mut self, cost: &Cost, time: u64) -> (u64, Cause) {
        let (device, bytes) = (self.device, bytes_from_memory(cost, self.device));
        match cost.path {
            Path::Shared | Path::Constant => {
                (time + u64::from(device.shared_latency), Cause::Shared)
            }
            _ if bytes == 0 => (time + u64::from(device.cache_latency), Cause::Memory),
            _ => {
                self.memory =
                    self.memory.max(time as f64) + f64::from(bytes) * self.cycles_per_byte;
                (
                    self.memory as u64 + u64::from(device.memory_latency),
                    Cause::Memory,
                )
            }
        }
    }

    /// If none of a block's warps can go on: opens its barrier, or gives its place to the next block.
    fn settle_block(&mut self, first: usize, time: u64) {
        let slots = first..first + self.warps_per_block;
        if slots
            .clone()
            .any(|slot| self.candidates[slot].ready != NEVER)
        {
            return;
        }
        for slot in slots.clone() {
            if std::mem::take(&mut self.warps[slot].at_barrier) {
                let warp = &self.warps[slot];
                let pc = warp.steps[..warp.next]
                    .iter()
                    .rfind(|step| step.unit == Unit::Barrier)
                    .map_or(0, |step| step.pc);
                self.account(slot, time, Cause::Barrier, pc);
                self.prepare(slot, (time, Cause::Barrier));
            }
        }
        if slots
            .clone()
            .all(|slot| self.candidates[slot].ready == NEVER)
        {
            self.begin_block(first, time);
        }
    }
}
