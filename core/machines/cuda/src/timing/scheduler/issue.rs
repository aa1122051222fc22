//! Issuing one instruction: how long it holds its scheduler, its pipe and its warp, and when its
//! result is there.

use super::{Candidate, NEVER, Ready, Scheduler, Sm, bytes_from_memory};
use crate::timing::costs::Unit;
use crate::timing::queues::PRINT_NANOSECONDS;
use crate::timing::trace::{Cost, Path};
use crate::timing::values::Step;
use lockstep_protocol::gpu::Cause;

/// A shuffle has no cost in the trace, and takes one pass through shared memory.
const ONE_PASS: Cost = Cost {
    path: Path::Shared,
    passes: 1,
    bytes: 0,
};

impl Sm<'_, '_> {
    /// The cycles that a warp takes on one scheduler's share of so many units.
    #[inline(always)]
    fn cycles_on(&self, units: u32) -> u64 {
        (32 * self.device.schedulers).div_ceil(units.max(1)).into()
    }

    /// How long an instruction keeps its pipe busy. An `ordinary` one runs on the cores.
    #[inline(always)]
    fn busy_cycles(&self, unit: Unit, cost: &Cost, ordinary: u64) -> u64 {
        match unit {
            Unit::Special => self.cycles_on(self.device.special_units),
            Unit::Double => self.cycles_on(self.device.double_units),
            _ if !unit.accesses_memory() => ordinary,
            _ if self.device.is_tesla() => ordinary.max(2 * u64::from(cost.passes)),
            _ => cost.passes.max(1).into(),
        }
    }

    /// Accounts for a warp's cycles before it issues at `time`: first it waited for its operands,
    /// and then for its pipe or its scheduler.
    #[inline(always)]
    fn account_for_wait(&mut self, slot: usize, step: &Step, time: u64) {
        let Candidate { ready, pipe, .. } = self.candidates[slot];
        let waited = self.warps[slot].waits_for.unwrap_or(Cause::Dependency);
        let held_up = self.pipes[pipe] == time
            && !matches!(step.unit, Unit::Float | Unit::Integer | Unit::Barrier);
        self.account(slot, ready, waited, step.pc);
        let cause = if held_up {
            Cause::UnitBusy
        } else {
            Cause::NotSelected
        };
        self.account(slot, time, cause, step.pc);
    }

    pub(super) fn issue(&mut self, slot: usize, time: u64) {
        let device = self.device;
        let Candidate {
            pipe, scheduler, ..
        } = self.candidates[slot];
        let warp = &self.warps[slot];
        let step = warp.steps[warp.next];
        let cost = warp
            .costs
            .get(step.cost as usize)
            .copied()
            .unwrap_or(ONE_PASS);
        self.account_for_wait(slot, &step, time);

        let ordinary = self.cycles_on(device.cores);
        let busy = self.busy_cycles(step.unit, &cost, ordinary);
        let issue_cycles = if device.is_tesla() { ordinary } else { 1 };
        let issued = time + issue_cycles;
        let pipe_free = time + busy;
        self.schedulers[scheduler] = Scheduler {
            free_at: time + issue_cycles.min(2),
            last_slot: slot,
        };
        self.pipes[pipe] = pipe_free;
        self.lasts_until(pipe_free);
        self.account(slot, issued, Cause::Issuing, step.pc);

        // This is when the warp may go on, which is mostly long before the result is there.
        let mut next = Ready::at(issued, Cause::Dependency);
        let result = if step.unit.accesses_memory() {
            // Each pass after the first is a replay, and the warp is held for it.
            self.account(slot, pipe_free, Cause::UnitBusy, step.pc);
            next.cycle = issued.max(pipe_free);
            let result = self.access(&cost, next.cycle - issue_cycles);
            // Stores are not waited for, but their queue is not endless.
            let queued = (self.memory_free_at as u64).saturating_sub(device.memory_latency.into());
            if step.unit == Unit::Store && result.cause == Cause::Memory && queued > pipe_free {
                next = Ready::at(queued, Cause::Memory);
            }
            result
        } else if step.unit == Unit::Print {
            next = Ready::at(time + device.cycles_in(PRINT_NANOSECONDS), Cause::Memory);
            self.account(slot, next.cycle, Cause::Memory, step.pc);
            self.lasts_until(next.cycle);
            next
        } else {
            let latency = u64::from(device.arithmetic_latency) + busy.saturating_sub(ordinary);
            Ready::at(time + latency, Cause::Dependency)
        };
        self.advance(slot, &step, result, next);
    }

    /// Moves a warp past the instruction that it has just issued.
    #[inline(always)]
    fn advance(&mut self, slot: usize, step: &Step, result: Ready, next: Ready) {
        let warp = &mut self.warps[slot];
        warp.issued += 1;
        if warp.issued < step.count {
            // The next instruction of a sequence needs the result of this one.
            self.prepare(slot, result);
            return;
        }
        warp.scoreboard[step.id as usize] = result;
        warp.next += 1;
        warp.issued = 0;
        warp.at_barrier = step.unit == Unit::Barrier;
        self.prepare(slot, next);
        if self.warps[slot].at_barrier || self.candidates[slot].ready == NEVER {
            self.candidates[slot].ready = NEVER;
            self.settle_block(slot - slot % self.warps_per_block, next.cycle);
        }
    }

    /// Starts an access at `time`, and returns when its data is there.
    fn access(&mut self, cost: &Cost, time: u64) -> Ready {
        let device = self.device;
        if matches!(cost.path, Path::Shared | Path::Constant) {
            return Ready::at(time + u64::from(device.shared_latency), Cause::Shared);
        }
        let bytes = bytes_from_memory(cost, device);
        if bytes == 0 {
            return Ready::at(time + u64::from(device.cache_latency), Cause::Memory);
        }
        let start = self.memory_free_at.max(time as f64);
        self.memory_free_at = start + f64::from(bytes) * self.cycles_per_byte;
        Ready::at(
            self.memory_free_at as u64 + u64::from(device.memory_latency),
            Cause::Memory,
        )
    }
}
