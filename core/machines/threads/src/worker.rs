//! One thread, and the changes of state that every service is made of.

use super::clock::Clock;
use super::log::{Activity, Cause, Entry};
use super::team::Seat;
use super::watch::Noted;
use super::{Event, MAX_THREADS, ThreadMachine, costs};
use lockstep_cc::Pos;
use lockstep_vm::fault::{Fault, Limit, Outcome};
use lockstep_vm::host::Host;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    /// With whether it only wants to read.
    Lock(u64, bool),
    Condition(u64),
    Semaphore(u64),
    /// One of Pthreads'.
    Barrier(u64),
    /// With where the result goes.
    Join(usize, u64),
    /// At an OpenMP barrier. True for the one that ends the region.
    Team(bool),
    /// True if their descendants count too.
    Tasks(bool),
    /// At `ordered`, or to leave a chunk of such a loop.
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Ready,
    Asleep,
    Waiting(Wait),
    /// And has not been joined.
    Ended(u64),
    /// Its number can be used again.
    Gone,
}

#[derive(Clone)]
pub struct Worker {
    pub host: Host,
    pub state: State,
    /// In nanoseconds.
    pub time: u64,
    /// The time spent in each [`Activity`], and waiting for a core.
    pub spent: [u64; 6],
    pub queued: u64,
    pub held: Vec<u64>,
    /// It has read this, and has yet to write it.
    pub half: Option<Noted>,
    pub(super) clock: Clock,
    /// The teams that it is in, innermost last.
    pub(super) seats: Vec<Seat>,
    /// The call that it waits in, or has put off until the others have caught up.
    pub(super) call: u32,
    /// How far ahead of the others it may make that call.
    pub(super) put_off: Option<u64>,
    /// Its last turn ended inside a statement.
    pub(super) interrupted: bool,
    /// Inside an atomic statement: whether that keeps what it reads.
    pub(super) atomic: Option<bool>,
    /// How many threads have had its number.
    pub(super) generation: u64,
    pub(super) detached: bool,
    pub(super) team_size: u32,
    /// How many more semaphores it has taken than posted.
    pub(super) permits: u32,
    /// Each `threadprivate` global, and its own copy.
    pub(super) copies: Vec<(u64, u64)>,
    pub(super) hurried: u64,
    activity: Activity,
    /// The time, the step and the line at which that began.
    since: (u64, u64, u32),
}

impl Worker {
    pub(super) fn new(host: Host, team_size: u32) -> Self {
        let (time, spent, queued, held, half, clock, seats, call, put_off, interrupted, atomic) =
            Default::default();
        let (generation, detached, permits, copies, hurried, activity, since) = Default::default();
        Self {
            host,
            state: State::Gone,
            time,
            spent,
            queued,
            held,
            half,
            clock,
            seats,
            call,
            put_off,
            interrupted,
            atomic,
            generation,
            detached,
            team_size,
            permits,
            copies,
            hurried,
            activity,
            since,
        }
    }

    pub fn can_run(&self) -> bool {
        matches!(self.state, State::Ready | State::Asleep)
    }

    /// How far ahead of the others it may run.
    pub(super) fn slack(&self) -> u64 {
        if self.host.is_fast_forwarding() {
            costs::HURRIED_SLACK
        } else {
            costs::SLACK
        }
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.state, State::Ended(_) | State::Gone)
    }

    /// Of the instruction that it ran last, in the user's code.
    pub fn pos(&self) -> Pos {
        self.host.thread.pos(&self.host.image)
    }

    /// Of the one that it runs next.
    pub fn next_pos(&self) -> Pos {
        let (thread, image) = (&self.host.thread, &*self.host.image);
        if !self.can_run() || self.put_off.is_some() {
            return self.pos();
        }
        let pc = thread.in_user_code(image, thread.pc, thread.frame).pc;
        image
            .statement_ahead(pc)
            .map_or(image.places[pc as usize].pos, |statement| statement.pos)
    }
}

impl ThreadMachine {
    /// Logs what a thread has been doing, if its state no longer fits that.
    pub(super) fn note_activity(&mut self, who: usize) {
        let worker = &mut self.workers[who];
        let activity = match worker.state {
            State::Ready if worker.held.is_empty() => Activity::Working,
            State::Ready => Activity::Holding,
            State::Asleep => Activity::Asleep,
            State::Waiting(Wait::Lock(..)) => Activity::AwaitingLock,
            State::Waiting(_) => Activity::AwaitingOthers,
            State::Ended(_) | State::Gone => Activity::Absent,
        };
        if activity != worker.activity {
            self.begin_activity(who, activity);
        }
    }

    pub(super) fn begin_activity(&mut self, who: usize, next: Activity) {
        let worker = &mut self.workers[who];
        let (activity, (start, step, line)) =
            (std::mem::replace(&mut worker.activity, next), worker.since);
        worker.spent[activity as usize] += worker.time - start;
        if worker.time > start && activity != Activity::Absent {
            self.log.add(Entry::Span {
                thread: who as u16,
                activity,
                time: (start, worker.time),
                step,
                line,
            });
        }
        let is_logged = next != Activity::Absent && !self.log.is_full();
        worker.since = (
            worker.time,
            self.step,
            if is_logged { worker.next_pos().line } else { 0 },
        );
    }

    pub(super) fn set_state(&mut self, who: usize, state: State) {
        self.workers[who].state = state;
        self.note_activity(who);
    }

    pub(super) fn block(&mut self, who: usize, wait: Wait) {
        if !matches!(wait, Wait::Lock(..) | Wait::Join(..) | Wait::Tasks(_)) {
            self.workers[who].host.note_wait();
        }
        self.set_state(who, State::Waiting(wait));
        self.tell(Event::Waits(wait));
    }

    /// Ends a thread's wait, because of what another did at `from`.
    pub(super) fn wake(
        &mut self,
        who: usize,
        answer: u64,
        from: (usize, u64),
        cause: Option<Cause>,
    ) {
        let worker = &mut self.workers[who];
        worker.host.answer(worker.call, answer);
        worker.time = worker.time.max(from.1 + costs::WAKE);
        self.set_state(who, State::Ready);
        cause
            .into_iter()
            .for_each(|cause| self.draw_arrow(from, who, cause));
    }

    pub(super) fn draw_arrow(&mut self, from: (usize, u64), to: usize, cause: Cause) {
        if from.0 != to {
            let (from, to) = ((from.0 as u16, from.1), (to as u16, self.workers[to].time));
            self.log.add(Entry::Arrow {
                from,
                to,
                cause,
                step: self.step,
            });
        }
    }

    pub(super) fn now_of(&self, who: usize) -> (usize, u64) {
        (who, self.workers[who].time)
    }

    /// All that `from` has done happens before what `to` does next.
    pub(super) fn order(&mut self, from: usize, to: usize) {
        if let Ok([earlier, later]) = self.workers.get_disjoint_mut([from, to]) {
            earlier.clock.release(from, &mut later.clock, true);
        }
    }

    /// Starts a thread on a function, under the lowest number that is free. One of a team starts at once.
    pub(super) fn start(
        &mut self,
        parent: usize,
        function: u64,
        argument: u64,
        in_team: bool,
    ) -> Outcome<usize> {
        let find = |wanted: fn(&Worker) -> bool| {
            (1..self.workers.len()).find(|&who| wanted(&self.workers[who]))
        };
        let who = match find(|worker| worker.state == State::Gone) {
            Some(free) => free,
            None if self.workers.len() <= MAX_THREADS => self.workers.len(),
            None => find(|worker| worker.detached && !worker.is_alive())
                .ok_or(Fault::Limit(Limit::Threads))?,
        };
        if who == self.workers.len() {
            self.workers
                .push(Worker::new(self.workers[0].host.sibling(), 0));
        }
        let (time, team_size) = (self.workers[parent].time, self.workers[parent].team_size);
        let hurries = in_team && self.workers[parent].host.is_fast_forwarding();
        let delay = self.random.rand_range(
            0..if in_team {
                costs::JITTER
            } else {
                costs::FORK as u32
            },
        );
        let worker = &mut self.workers[who];
        worker
            .host
            .run_function(function, argument, hurries, &mut self.memory)?;
        worker.time = worker.time.max(time + costs::WAKE + u64::from(delay));
        (
            worker.team_size,
            worker.detached,
            worker.interrupted,
            worker.permits,
        ) = (team_size, false, false, 0);
        worker.generation += 1;
        worker.held.clear();
        worker.clock.tick(who, true);
        self.unjoined += usize::from(worker.state == State::Gone);
        self.order(parent, who);
        self.set_state(who, State::Ready);
        self.draw_arrow((parent, time), who, Cause::Fork);
        Ok(who)
    }

    /// `heir` has waited for it to end.
    pub(super) fn retire(&mut self, who: usize, heir: usize) {
        self.order(who, heir);
        self.set_state(who, State::Gone);
        self.workers[who].host.thread.abandon(&mut self.memory);
        self.unjoined -= 1;
    }
}
