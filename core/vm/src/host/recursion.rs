//! Keeps a recursion with no end from taking minutes when hundreds of threads or ranks are in it.
//!
//! A thread that is deep runs ahead of the others, so that it alone reaches a limit. Threads that
//! wait for each other at every level cannot do that, so the waits of the calls that have not
//! returned have a limit of their own.

use super::Host;
use crate::fault::{Fault, Limit, Recursion};
use crate::memory::Memory;
use lockstep_cc::Pos;

/// The next two limits hold for this many threads or ranks, or more. Fewer reach the other limits
/// soon enough.
pub const MANY_THREADS: usize = 10;
/// The most stack for one thread. It is four times what Linux gives a thread.
pub const MAX_THREAD_STACK_BYTES: u64 = 32 << 20;
/// The most waits in unfinished calls, for all the threads together.
pub const MAX_NESTED_WAITS: usize = 300_000;
/// A level that waits several times, as a collective does, costs more. But a loop of waits is no
/// recursion.
const WAITS_COUNTED_IN_A_CALL: usize = 4;
/// The threads' nested waits are added up whenever one of them has gained this many.
const WAITS_BETWEEN_SUMS: usize = 32;

/// A recursion with more stack than this is deep.
const DEEP_BYTES: u64 = 32 << 10;
/// With the stacks this full, the deepest thread is favoured over the others.
const CROWDED_BYTES: u64 = 8 << 20;
/// A call is given this many instructions for each byte of its stack, to fill its arrays and make
/// the next call.
const INSTRUCTIONS_PER_BYTE: u64 = 16;
/// A recursion that halves its problem never has more levels than this.
const DOUBTFUL_DEPTH: usize = 40;

/// A thread's way down a recursion.
#[derive(Clone, Default)]
pub(super) struct Descent {
    /// The stack that the thread's recursion took when the latest step began.
    bytes_before: u64,
    /// The thread's count of instructions by which its latest call should have filled its arrays.
    fills_until: u64,
    /// The frame of each wait for other threads, outermost first. The last ones may have returned.
    waits: Vec<u32>,
    is_sum_due: bool,
}

impl Memory {
    pub fn has_crowded_stacks(&self) -> bool {
        self.stacks + self.stacks_elsewhere > CROWDED_BYTES
    }
}

impl Host {
    pub(super) fn note_descent(&mut self) {
        let descent = &mut self.descent;
        let bytes = self.thread.recursion_bytes;
        if bytes > descent.bytes_before {
            descent.fills_until =
                self.instructions + INSTRUCTIONS_PER_BYTE * (bytes - descent.bytes_before);
        }
        descent.bytes_before = bytes;
        descent.is_sum_due = false;
    }

    /// Whether the thread should run on, since it is on its way down or up a deep recursion.
    pub fn is_in_deep_recursion(&self, memory: &Memory) -> bool {
        let bytes = self.thread.recursion_bytes;
        let is_filling =
            memory.has_crowded_stacks() && self.instructions < self.descent.fills_until;
        bytes > DEEP_BYTES && (bytes != self.descent.bytes_before || is_filling)
    }

    /// Notes that the thread waits for others: at a barrier, or for a signal or a message.
    pub fn note_wait(&mut self) {
        let thread = &self.thread;
        let call = thread.pc.saturating_sub(1);
        let frame = thread.in_user_code(&self.image, call, thread.frame).frame;
        let waits = &mut self.descent.waits;
        waits.truncate(waits.partition_point(|&earlier| earlier <= frame));
        if waits.iter().nth_back(WAITS_COUNTED_IN_A_CALL - 1) != Some(&frame) {
            waits.push(frame);
            self.descent.is_sum_due = waits.len().is_multiple_of(WAITS_BETWEEN_SUMS);
        }
    }

    fn nested_waits(&self) -> usize {
        self.descent
            .waits
            .partition_point(|&frame| (frame as usize) < self.thread.frames.len())
    }

    /// The limit that the latest step has passed, if any. `all` includes this thread.
    pub fn limit_among<'a>(&self, all: impl ExactSizeIterator<Item = &'a Self>) -> Option<Limit> {
        if all.len() < MANY_THREADS {
            return None;
        }
        if self.thread.recursion_bytes > MAX_THREAD_STACK_BYTES {
            return Some(Limit::ThreadStack);
        }
        if self.descent.is_sum_due && all.map(Self::nested_waits).sum::<usize>() > MAX_NESTED_WAITS
        {
            return Some(Limit::NestedWaits);
        }
        None
    }

    /// The innermost recursive call of the user's own code, with the depth of all the calls.
    fn recursion(&self) -> Option<Recursion> {
        let frames = &self.thread.frames;
        let recursive = frames.iter().rev().filter(|frame| frame.is_recursive());
        let call = recursive
            .map(|frame| self.image.places[frame.call as usize].pos)
            .find(|pos| !pos.in_library())?;
        Some(Recursion {
            call,
            depth: frames.len(),
        })
    }

    /// Where to report the fault. The limits of a recursion are found a little after the call that
    /// passed them.
    pub fn pos_of(&self, fault: &Fault) -> Pos {
        if matches!(fault, Fault::Limit(Limit::ThreadStack | Limit::NestedWaits))
            && let Some(recursion) = self.recursion()
        {
            return recursion.call;
        }
        self.thread.pos(&self.image)
    }

    /// The recursion that may be why the run has reached a limit which is not that of a stack.
    pub fn recursion_behind(&self, fault: &Fault) -> Option<Recursion> {
        match fault {
            Fault::Limit(
                Limit::Instructions | Limit::Memory | Limit::RaceHistory | Limit::Output,
            ) => self
                .recursion()
                .filter(|recursion| recursion.depth > DOUBTFUL_DEPTH),
            _ => None,
        }
    }
}
