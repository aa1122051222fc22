//! The control unit and the array each keep their own time, joined by a queue of array instructions.

use super::{Event, Timing};

const QUEUE: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// When each is next free.
    control: u64,
    array: u64,
    /// When the array began each of the last instructions, as a ring.
    begun: [u64; QUEUE],
    oldest: usize,
    /// Cycles that the array spent each way.
    pub compute: u64,
    pub routing: u64,
    /// Compute cycles, summed over the PEs that took part.
    pub useful: u64,
}

impl Clock {
    pub fn cycles(&self) -> u64 {
        self.control.max(self.array)
    }

    /// Cycles in which the array had nothing to do.
    pub fn waiting(&self) -> u64 {
        self.cycles() - self.compute - self.routing
    }

    pub(super) fn scalar(&mut self, timing: &Timing, event: &mut Event) {
        event.issued = self.control;
        self.control += u64::from(timing.control);
    }

    pub(super) fn broadcast(&mut self, timing: &Timing, cycles: u64, event: &mut Event) {
        self.control = self.control.max(self.begun[self.oldest]);
        self.scalar(timing, event);
        let start = self.cycles();
        self.array = start + cycles;
        self.begun[self.oldest] = start;
        self.oldest = (self.oldest + 1) % QUEUE;
        event.array_time = Some((start, self.array));
        *(if event.shift.is_some() {
            &mut self.routing
        } else {
            &mut self.compute
        }) += cycles;
        if !timing.overlap {
            self.await_array();
        }
    }

    /// The control unit needs a result from the PEs.
    pub(super) fn await_array(&mut self) {
        self.control = self.cycles();
    }
}
