//! Decides which thread runs next, on which core, and for how long.
//!
//! The threads take turns in the simulator, but each keeps its own time, as if they all ran at
//! once. To keep those times together, a turn always goes to a thread that is at most a small
//! *lead* ahead of the one that is furthest behind. The seed picks among those, so that different
//! seeds give different interleavings, and one seed always gives the same.
//!
//! A turn is one statement. In a loop that is being fast-forwarded it is a slice of instructions,
//! which grows as the loop goes on, so a thread can end up far ahead of the others. That is
//! harmless until it comes to a call whose outcome depends on who is first, such as taking a lock
//! or a dynamic chunk. There it *defers* the call, and the others catch up. So calls are served in
//! the order of simulated time, to within the lead, however long the slices are.

use crate::services::Call;
use crate::{State, ThreadId, ThreadMachine, Worker};

/// The seed may pick any thread that is at most this many nanoseconds ahead.
const LEAD: u64 = 16;
/// The lead for a thread that is fast-forwarding, whose turns are not seen one by one.
pub const FAST_FORWARD_LEAD: u64 = 100;

/// The bounds of a slice, in instructions.
pub const SHORTEST_SLICE: u32 = 64;
const LONGEST_SLICE: u32 = 1 << 15;

/// While the stacks are crowded, the deepest thread is favoured in all but one of so many turns.
const FAIR_TURN_EVERY: u32 = 64;

/// Who gave a thread its turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Picked {
    BySeed,
    /// A thread that the user chose does not let the others catch up first.
    ByUser,
}

impl Worker {
    /// How far ahead of the others it may run.
    fn lead(&self) -> u64 {
        if self.host.is_fast_forwarding() {
            FAST_FORWARD_LEAD
        } else {
            LEAD
        }
    }

    /// Keeps it off the cores until `time`, unless that is past.
    fn queue_until(&mut self, time: u64) {
        let delay = time.saturating_sub(self.time);
        self.time += delay;
        self.time_queued += delay;
    }
}

impl ThreadMachine {
    /// The thread to run next, if any can run.
    pub(crate) fn pick(&mut self) -> Option<ThreadId> {
        // A thread that is deep in a recursion goes on, so that only one stack grows at a time.
        let current = &self.workers[self.current];
        if current.state == State::Ready
            && current.deferred_lead.is_none()
            && current.host.is_in_deep_recursion(&self.memory)
        {
            return Some(self.current);
        }

        let earliest = self.earliest_time()?;
        let draw = self.random.rand_u32();
        if self.memory.has_crowded_stacks()
            && !draw.is_multiple_of(FAIR_TURN_EVERY)
            && let Some(deepest) = self.deepest_thread()
        {
            return Some(deepest);
        }

        let mut due = self.threads().filter(|&thread| {
            let worker = &self.workers[thread];
            worker.can_run()
                && worker.time <= earliest + worker.deferred_lead.unwrap_or(worker.lead())
        });
        let count = due.clone().count();
        due.nth(draw as usize % count)
    }

    /// The time of the thread that is furthest behind, among those that can run.
    pub(crate) fn earliest_time(&self) -> Option<u64> {
        let runnable = self.workers.iter().filter(|worker| worker.can_run());
        runnable.map(|worker| worker.time).min()
    }

    /// Threads that take a lock at each level of a recursion would all go down it together. This
    /// lets one go ahead, once those that it would have to wait for have released their locks.
    fn deepest_thread(&self) -> Option<ThreadId> {
        let holds_lock = |worker: &Worker| !worker.locks_held.is_empty();
        let candidates = self.threads().filter(|&thread| {
            let worker = &self.workers[thread];
            worker.state == State::Ready
                && (holds_lock(worker) || worker.host.is_in_deep_recursion(&self.memory))
        });
        candidates.max_by_key(|&thread| {
            let worker = &self.workers[thread];
            (holds_lock(worker), worker.host.thread.recursion_bytes)
        })
    }

    /// Draws the most instructions that a thread may run in its turn.
    pub(crate) fn draw_slice(&mut self, thread: ThreadId) -> u32 {
        let longest = if self.unjoined == 0 {
            LONGEST_SLICE
        } else {
            let earned = self.workers[thread].fast_forwarded / 8;
            earned.clamp(SHORTEST_SLICE.into(), LONGEST_SLICE.into()) as u32
        };
        self.random.rand_range(longest / 2..longest)
    }

    /// If it matters who makes this call first, how far ahead of the others a thread may make it.
    pub(crate) fn lead_for_call(&mut self, thread: ThreadId, call: Call) -> Option<u64> {
        match call {
            Call::Lock
            | Call::TryLock
            | Call::Critical
            | Call::SleepOn
            | Call::Signal
            | Call::Down
            | Call::TryDown
            | Call::Cancel
            | Call::Up
            | Call::Count
            | Call::BeginAccess
            | Call::AwaitResult
            | Call::SetResult
            | Call::Create => Some(self.workers[thread].lead()),
            Call::Await | Call::Task | Call::TaskDone | Call::Single => Some(0),
            Call::Chunk if self.membership(thread).share?.is_dynamic() => Some(0),
            _ => None,
        }
    }

    /// Whether a thread must let the others catch up before a call that allows it this lead.
    pub(crate) fn must_defer(&self, thread: ThreadId, lead: u64) -> bool {
        let Some(earliest) = self.earliest_time() else {
            return false;
        };
        // With crowded stacks a thread stops before each lock, since a queue for the lock would
        // keep the threads in step.
        self.workers[thread].time > earliest + lead || self.memory.has_crowded_stacks()
    }

    /// Brings a thread that the user chose up to the present. It was off its core meanwhile.
    pub(crate) fn catch_up(&mut self, thread: ThreadId) {
        self.set_state(thread, State::Ready);
        self.workers[thread].queue_until(self.time);
    }

    /// With more threads than cores, a turn needs a core, and may have to wait for it.
    pub(crate) fn take_core(&mut self, thread: ThreadId) -> Option<usize> {
        if self.workers.len() <= self.cores.len() {
            return None;
        }
        // The best is the core that fell idle last. Failing that, it is the one that is free first.
        let worker = &mut self.workers[thread];
        let (core, &free_at) = self.cores.iter().enumerate().min_by_key(|&(_, &free_at)| {
            let is_busy = free_at > worker.time;
            (is_busy, free_at.abs_diff(worker.time))
        })?;
        worker.queue_until(free_at);
        Some(core)
    }
}
