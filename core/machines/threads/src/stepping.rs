//! Turns make up a step, and steps make up a run.

use crate::log::Activity;
use crate::scheduler::Picked;
use crate::sync::SyncObject;
use crate::{Event, ThreadMachine, Wait, Worker};
use lockstep_parts::Machine;
use lockstep_vm::fault::{Fault, Limit};
use std::iter;

/// The most fuel that a fast-forwarded step aims to burn.
const LONGEST_STEP: u64 = 1 << 16;
/// What a vector clock takes for each thread.
const CLOCK_BYTES_PER_THREAD: usize = 8;

impl ThreadMachine {
    /// Forgets what the latest step did.
    pub(crate) fn clear_step(&mut self) {
        self.events.clear();
        self.accesses.clear();
        self.fast_forwarded = false;
    }

    /// Makes the user's choice for this step, if there is one, the next thread to run.
    fn apply_choice(&mut self) -> Picked {
        let Some(&thread) = self.settings.choices.get(&self.step) else {
            return Picked::BySeed;
        };
        let worker = self.workers.get(thread.index());
        if !worker.is_some_and(Worker::can_run) {
            self.stale_choice.get_or_insert(self.step);
            return Picked::BySeed;
        }
        self.catch_up(thread);
        self.next = thread;
        Picked::ByUser
    }

    /// Chooses the next thread, or ends the run.
    fn look_ahead(&mut self) {
        let next = self.pick();
        if self.is_over {
            return;
        }
        match next {
            Some(next) if self.instructions >= self.settings.limit => {
                self.report(next, Fault::Limit(Limit::Instructions));
            }
            Some(next) => self.next = next,
            None => self.end_with_none_to_run(),
        }
    }

    /// No thread can run: either all have ended, or some are deadlocked.
    pub(crate) fn end_with_none_to_run(&mut self) {
        let mut suspects = iter::once(self.current).chain(self.threads());
        if let Some(stuck) = suspects.find(|&thread| self.workers[thread].wait().is_some()) {
            self.report(stuck, Fault::Deadlock);
        } else if let Err(raised) = self.process.flush_streams() {
            self.report(self.current, raised.fault);
        } else {
            self.status = Some(0);
            self.is_over = true;
        }
    }

    /// Keeps `all_at_work` up to date. The step that reduces first is the last that counts.
    fn note_whether_all_at_work(&mut self) {
        if self.fast_forwarded || self.has_reduced || self.workers.len() == 1 {
            return;
        }
        let is_done =
            |worker: &Worker| !worker.is_alive() || worker.wait() == Some(Wait::RegionEnd);
        if self.workers.iter().any(is_done) {
            return;
        }
        self.all_at_work = Some(self.step);
        let is_reduction = |event: &Event| matches!(event, Event::Reduces);
        self.has_reduced = self.events.iter().any(is_reduction);
    }

    /// Closes every thread's last span. A thread that still waits has waited to the very end.
    fn close_log(&mut self) {
        self.time = self.time.max(self.workers[self.current].time);
        for thread in self.threads() {
            let worker = &mut self.workers[thread];
            if worker.wait().is_some() {
                worker.time = worker.time.max(self.time);
            }
            self.begin_activity(thread, Activity::Absent);
        }
    }
}

impl Machine for ThreadMachine {
    fn halted(&self) -> bool {
        self.is_over
    }

    /// A step is one turn. While the threads are fast-forwarding it is many, and more of them the
    /// longer the run has been going.
    fn step(&mut self) -> u64 {
        self.step += 1;
        self.clear_step();

        let fuel_before = self.fuel;
        let budget = (fuel_before / 16).min(LONGEST_STEP);
        let picked = self.apply_choice();
        loop {
            self.take_turn(self.next, picked);
            if self.probe.has_stopped() {
                break;
            }
            self.look_ahead();
            let goes_on = self.fast_forwarded
                && self.workers[self.next].host.is_fast_forwarding()
                && picked == Picked::BySeed;
            if self.is_over || !goes_on || self.fuel - fuel_before > budget {
                break;
            }
        }

        self.note_whether_all_at_work();
        if self.is_over {
            self.check_abandoned_threads();
            self.close_log();
        }
        self.fuel - fuel_before
    }

    fn progress(&self) -> f32 {
        (self.instructions as f32 / self.settings.limit as f32).min(0.999)
    }

    fn bytes(&self) -> usize {
        let clock = CLOCK_BYTES_PER_THREAD * self.workers.len();
        let bytes_of = |worker: &Worker| size_of::<Worker>() + clock + worker.host.bytes();
        let workers: usize = self.workers.iter().map(bytes_of).sum();
        let sync_objects = self.sync_objects.len() * (2 * size_of::<SyncObject>() + clock);
        size_of::<Self>()
            + self.memory.table_bytes()
            + workers
            + sync_objects
            + self.races.bytes()
            + self.tasks.bytes(self.workers.len())
            + self.log.bytes()
    }

    fn bytes_kept_by_clones(&self) -> usize {
        self.memory.bytes_kept_by_clones()
    }
}
