//! Keeps what has gone wrong, once for each place in the source.

use crate::scheduler::Picked;
use crate::{LockRequest, State, ThreadId, ThreadMachine};
use lockstep_cc::Pos;
use lockstep_vm::fault::{Fault, Report};
use std::mem::discriminant;
use std::rc::Rc;

const MOST_COMPLAINTS: usize = 20;
/// The threads that the process leaves behind are followed for this much more fuel.
const ABANDONED_FUEL: u64 = 200_000;

/// A misuse of threads or locks that does not stop the run.
#[derive(Clone)]
pub enum Mistake {
    /// A thread released a lock that it did not hold.
    NotHeld { lock: u64, holder: Option<ThreadId> },
    /// These requests could deadlock: each wants a lock that the next one holds.
    LockOrder(Vec<LockRequest>),
    /// A thread tried to join one that cannot be joined.
    BadJoin,
    /// The process ended with this many joinable threads still at work.
    Abandoned(usize),
}

/// A mistake, with when, where and by whom it was made.
#[derive(Clone)]
pub struct Complaint {
    pub step: u64,
    pub pos: Pos,
    pub thread: ThreadId,
    pub mistake: Mistake,
}

impl ThreadMachine {
    /// Keeps a fault unless it is known already. A fatal one ends the run.
    pub(crate) fn report(&mut self, thread: ThreadId, mut fault: Fault) {
        if let Fault::Race {
            other, other_pos, ..
        } = &mut fault
        {
            *other_pos = self.workers[ThreadId::from(*other)].in_user_code(*other_pos);
        }
        let worker = &self.workers[thread];
        let pos = worker.in_user_code(worker.host.pos_of(&fault));
        self.is_over |= fault.is_fatal();
        if !self.reports.is_new(pos, &fault) {
            return;
        }
        let report = Report {
            step: self.step,
            pos,
            thread: Some(thread.into()),
            shape: None,
            name: fault
                .access()
                .and_then(|access| self.name_at(access.pointer)),
            recursion: worker.host.recursion_behind(&fault),
            fault,
        };
        self.log.add_report(self.step, worker.time);
        Rc::make_mut(&mut self.reports).add(report);
    }

    /// Keeps a mistake unless its like was made at the same place. One bad lock order is enough,
    /// wherever it is.
    pub(crate) fn complain(&mut self, thread: ThreadId, mistake: Mistake) {
        if !self.settings.checks || self.complaints.len() >= MOST_COMPLAINTS {
            return;
        }
        let pos = self.workers[thread].pos();
        let is_repeated = self.complaints.iter().any(|known| {
            discriminant(&known.mistake) == discriminant(&mistake)
                && (known.pos == pos || matches!(mistake, Mistake::LockOrder(_)))
        });
        if is_repeated {
            return;
        }
        Rc::make_mut(&mut self.complaints).push(Complaint {
            step: self.step,
            pos,
            thread,
            mistake,
        });
    }

    /// Looks at the threads that are still alive when the process ends.
    pub(crate) fn check_abandoned_threads(&mut self) {
        let abandoned = self
            .threads()
            .filter(|&thread| thread != self.current && self.workers[thread].is_alive());
        if abandoned.clone().count() == 0 || self.reports.fatal.is_some() || !self.settings.checks {
            return;
        }
        let joinable = abandoned
            .filter(|&thread| !self.workers[thread].detached)
            .count();
        if joinable > 0 && self.current == ThreadId::MAIN && self.regions == 0 {
            self.complain(ThreadId::MAIN, Mistake::Abandoned(joinable));
        }
        self.find_races_of_abandoned_threads();
    }

    /// In another run the abandoned threads would have got further, so a copy of the machine runs
    /// them on for a while. Only their races are taken from it.
    fn find_races_of_abandoned_threads(&mut self) {
        let mut future = self.clone();
        future.workers[self.current].state = State::Gone;
        future.is_over = false;
        while !future.is_over
            && future.fuel < self.fuel + ABANDONED_FUEL
            && let Some(thread) = future.pick()
        {
            future.take_turn(thread, Picked::BySeed);
        }
        for report in &future.reports.minor {
            let is_race = matches!(report.fault, Fault::Race { .. });
            if is_race && self.reports.is_new(report.pos, &report.fault) {
                Rc::make_mut(&mut self.reports).add(report.clone());
            }
        }
    }
}
