//! Turns make up a step, and steps a run.

use super::log::Activity;
use super::{Event, State, ThreadMachine, Wait, Worker, gates};
use lockstep_parts::Machine;
use lockstep_vm::fault::{Fault, Limit};

impl ThreadMachine {
    /// Chooses the next thread, or finds that there is none.
    fn look_ahead(&mut self) {
        let next = self.pick();
        let is_stuck = |&who: &usize| matches!(self.workers[who].state, State::Waiting(_));
        match (next, self.is_over) {
            (_, true) => {}
            (Some(next), _) if self.instructions >= self.settings.limit => {
                self.report(next, Fault::Limit(Limit::Instructions))
            }
            (Some(next), _) => self.next = next,
            (None, _) => match [self.current]
                .into_iter()
                .chain(0..self.workers.len())
                .find(is_stuck)
            {
                Some(stuck) => self.report(stuck, Fault::Deadlock),
                None => (self.status, self.is_over) = (Some(0), true),
            },
        }
    }

    fn close_log(&mut self) {
        self.time = self.time.max(self.workers[self.current].time);
        for who in 0..self.workers.len() {
            let worker = &mut self.workers[who];
            if matches!(worker.state, State::Waiting(_)) {
                worker.time = worker.time.max(self.time);
            }
            self.begin_activity(who, Activity::Absent);
        }
    }
}

impl Machine for ThreadMachine {
    fn halted(&self) -> bool {
        self.is_over
    }

    /// One turn; or, while the threads are fast-forwarding, more and more of them.
    fn step(&mut self) -> u64 {
        self.step += 1;
        self.events.clear();
        self.noted.clear();
        self.hurried = false;
        let (before, wanted) = (self.fuel, self.settings.choices.get(&self.step).copied());
        let chosen = wanted.filter(|&who| self.workers.get(who).is_some_and(Worker::can_run));
        self.stale_choice = self
            .stale_choice
            .or((wanted != chosen).then_some(self.step));
        if let Some(who) = chosen {
            self.hold_back(who);
            self.next = who;
        }
        loop {
            self.turn(self.next, chosen.is_some());
            self.look_ahead();
            let goes_on = self.hurried
                && self.workers[self.next].host.is_fast_forwarding()
                && chosen.is_none();
            if self.is_over || !goes_on || self.fuel - before > (before / 16).min(1 << 16) {
                break;
            }
        }
        let is_done = |worker: &Worker| {
            !worker.is_alive() || worker.state == State::Waiting(Wait::Team(true))
        };
        if !self.hurried
            && !self.has_reduced
            && self.workers.len() > 1
            && !self.workers.iter().any(is_done)
        {
            self.all_at_work = Some(self.step);
            self.has_reduced = self
                .events
                .iter()
                .any(|event| matches!(event, Event::Reduces));
        }
        self.first_loss = self
            .first_loss
            .or((self.lost_updates > 0).then_some(self.step));
        if self.is_over {
            self.follow_abandoned();
            self.close_log();
        }
        self.fuel - before
    }

    fn progress(&self) -> f32 {
        (self.instructions as f32 / self.settings.limit as f32).min(0.999)
    }

    fn bytes(&self) -> usize {
        let clock = 8 * self.workers.len();
        let workers: usize = self
            .workers
            .iter()
            .map(|worker| size_of::<Worker>() + clock + worker.host.bytes())
            .sum();
        let gates = self.gates.len() * (2 * size_of::<gates::Gate>() + clock);
        size_of::<Self>()
            + self.memory.table_bytes()
            + workers
            + gates
            + self.races.bytes()
            + self.tasks.bytes(self.workers.len())
            + self.log.bytes()
    }

    fn bytes_kept_by_clones(&self) -> usize {
        self.memory.bytes_kept_by_clones()
    }
}
