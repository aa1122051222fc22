//! Lets time pass for a thread that spins on an atomic while the others sleep.
//!
//! A second of spinning is a billion instructions, and none of them changes anything. If a thread
//! ends an atomic operation with the very registers that it had after one just before, it has
//! learnt nothing in between. Nor will it until some other thread runs, so its clock moves on to
//! then.

use crate::{ThreadId, ThreadMachine, Wait, Worker};
use std::rc::Rc;

/// A thread's registers are copied once in this many atomic operations.
const SAMPLE_EVERY: u32 = 1024;
/// The most atomic operations in a round of a spin.
const MOST_OPERATIONS: u32 = 3;
/// The longest that a round may take, in nanoseconds.
const LONGEST_ROUND: u64 = 1000;
/// A thread that is less far ahead than this may just have had a long turn.
const SHORTEST_SKIP: u64 = 50_000;

struct Registers {
    narrow: Vec<[u32; 1]>,
    wide: Vec<[u64; 1]>,
}

#[derive(Clone, Default)]
pub struct Spin {
    /// The registers as the round began.
    registers: Option<Rc<Registers>>,
    /// The thread's time as it began.
    began: u64,
    /// The instructions that the other threads had run by then.
    work_elsewhere: u64,
    /// The atomic operations since then.
    operations: u32,
    /// Whether the round before it changed nothing.
    is_idle: bool,
}

impl Worker {
    fn is_spinning(&self) -> bool {
        self.spin.is_idle && self.time <= self.spin.began + LONGEST_ROUND
    }

    fn has_repeated_itself(&self) -> bool {
        let Some(before) = &self.spin.registers else {
            return false;
        };
        let thread = &self.host.thread;
        self.spin.operations <= MOST_OPERATIONS
            && self.time <= self.spin.began + LONGEST_ROUND
            && before.narrow == thread.narrow
            && before.wide == thread.wide
    }
}

impl ThreadMachine {
    /// Follows each atomic operation.
    pub(super) fn skip_spinning(&mut self, thread: ThreadId) {
        let worker = &mut self.workers[thread];
        let work_elsewhere = self.instructions.wrapping_sub(worker.host.instructions);
        worker.spin.operations += 1;
        let has_repeated = worker.has_repeated_itself();
        if has_repeated {
            // With two flags, another thread may have set the first since it was read.
            if worker.spin.operations == 1 || worker.spin.work_elsewhere == work_elsewhere {
                self.skip_to_next_change(thread);
            }
        } else if worker.spin.operations == SAMPLE_EVERY {
            worker.spin.registers = Some(Rc::new(Registers {
                narrow: worker.host.thread.narrow.clone(),
                wide: worker.host.thread.wide.clone(),
            }));
        } else {
            return;
        }
        let worker = &mut self.workers[thread];
        worker.spin.began = worker.time;
        worker.spin.work_elsewhere = work_elsewhere;
        worker.spin.operations = 0;
        worker.spin.is_idle = has_repeated;
    }

    fn skip_to_next_change(&mut self, thread: ThreadId) {
        // Another rank or the GPU may wake such a thread at any time.
        if self
            .workers
            .iter()
            .any(|worker| worker.wait() == Some(Wait::Outside))
        {
            return;
        }
        let times = self.threads().filter_map(|other| {
            let worker = &self.workers[other];
            let may_change = other != thread && worker.can_run() && !worker.is_spinning();
            may_change.then_some(worker.time)
        });
        if let Some(next) = times.min()
            && next > self.workers[thread].time + SHORTEST_SKIP
        {
            self.workers[thread].time = next;
        }
    }
}
