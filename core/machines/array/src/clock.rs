//! The machine's time.
//!
//! The control unit and the array each keep their own. The control unit puts array instructions in
//! a queue and runs ahead, until the queue is full or it needs a result from the PEs.

use super::{Event, Interval, Timing};

const QUEUE_LENGTH: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// When the control unit is next free.
    control: u64,
    /// When the array is next free.
    array: u64,
    /// When the array began each of the latest instructions, as a ring that starts at `oldest`.
    begun: [u64; QUEUE_LENGTH],
    oldest: usize,
    /// The cycles that the array spent computing.
    pub compute: u64,
    /// The cycles that the array spent routing.
    pub routing: u64,
    /// The compute cycles, summed over the PEs that took part.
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

    /// Times the control unit's share of an instruction.
    pub(super) fn scalar(&mut self, timing: &Timing, event: &mut Event) {
        event.issued = self.control;
        self.control += u64::from(timing.control);
    }

    /// Times an instruction that keeps the array busy for `cycles`.
    pub(super) fn broadcast(&mut self, timing: &Timing, cycles: u64, event: &mut Event) {
        // The queue has room once the array has begun the oldest instruction in it.
        self.control = self.control.max(self.begun[self.oldest]);
        self.scalar(timing, event);
        let start = self.cycles();
        self.array = start + cycles;
        self.begun[self.oldest] = start;
        self.oldest = (self.oldest + 1) % QUEUE_LENGTH;
        event.array_time = Some(Interval {
            start,
            end: self.array,
        });
        if event.shift.is_some() {
            self.routing += cycles;
        } else {
            self.compute += cycles;
        }
        if !timing.overlap {
            self.await_array();
        }
    }

    /// Holds the control unit until the array has caught up.
    pub(super) fn await_array(&mut self) {
        self.control = self.cycles();
    }
}
