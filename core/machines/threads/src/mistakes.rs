//! Keeps what has gone wrong, once for each place.

use super::{Order, State, ThreadMachine};
use lockstep_cc::Pos;
use lockstep_vm::fault::{Fault, Report};
use lockstep_vm::shape::ThreadId;
use std::rc::Rc;

const MOST_MISTAKES: usize = 20;
/// Threads that `main` leaves behind are followed this much further, for their races.
const AFTERLIFE: u64 = 200_000;

#[derive(Clone)]
pub enum Mistake {
    /// A lock is released by a thread that does not hold it. With the one that does.
    NotHeld(u64, Option<usize>),
    LockOrder(Vec<Order>),
    BadJoin,
    /// The process ends with so many threads still at work.
    Abandoned(usize),
}

#[derive(Clone)]
pub struct Complaint {
    pub step: u64,
    pub pos: Pos,
    pub thread: usize,
    pub mistake: Mistake,
}

impl ThreadMachine {
    pub(super) fn report(&mut self, who: usize, fault: Fault) {
        let pos = self.workers[who].host.pos_of(&fault);
        self.is_over |= fault.is_fatal();
        if self.reports.is_new(pos, &fault) {
            let name = fault.access().and_then(|spot| self.name_at(spot.pointer));
            self.log.reports.push((self.step, self.workers[who].time));
            let thread = Some(ThreadId {
                block: 0,
                thread: who as u32,
            });
            Rc::make_mut(&mut self.reports).add(Report {
                step: self.step,
                pos,
                thread,
                shape: None,
                name,
                recursion: self.workers[who].host.recursion_behind(&fault),
                fault,
            });
        }
    }

    pub(super) fn complain(&mut self, thread: usize, mistake: Mistake) {
        let (pos, kind) = (self.workers[thread].pos(), std::mem::discriminant(&mistake));
        let repeats = |known: &Complaint| {
            std::mem::discriminant(&known.mistake) == kind
                && (known.pos == pos || matches!(mistake, Mistake::LockOrder(_)))
        };
        if self.settings.checks
            && self.complaints.len() < MOST_MISTAKES
            && !self.complaints.iter().any(repeats)
        {
            Rc::make_mut(&mut self.complaints).push(Complaint {
                step: self.step,
                pos,
                thread,
                mistake,
            });
        }
    }

    /// In another run, the threads that `main` did not wait for would have got further.
    pub(super) fn follow_abandoned(&mut self) {
        let others = self
            .workers
            .iter()
            .enumerate()
            .filter(|(who, worker)| *who != self.current && worker.is_alive());
        let (any, joinable) = others.fold((false, 0), |(_, count), (_, worker)| {
            (true, count + usize::from(!worker.detached))
        });
        if !any || self.reports.fatal.is_some() || !self.settings.checks {
            return;
        }
        if joinable > 0 && self.current == 0 && self.regions == 0 {
            self.complain(0, Mistake::Abandoned(joinable));
        }
        let mut after = self.clone();
        (after.workers[self.current].state, after.is_over) = (State::Gone, false);
        while let Some(who) = after
            .pick()
            .filter(|_| !after.is_over && after.fuel < self.fuel + AFTERLIFE)
        {
            after.turn(who, false);
        }
        for race in after
            .reports
            .minor
            .iter()
            .filter(|report| matches!(report.fault, Fault::Race { .. }))
        {
            if self.reports.is_new(race.pos, &race.fault) {
                Rc::make_mut(&mut self.reports).add(race.clone());
            }
        }
    }
}
