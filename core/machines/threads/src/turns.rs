//! Who runs next, and for how long.
//!
//! Each thread has its own time. The seed picks one of those that are furthest behind, for one statement or, in a
//! loop that is being hurried through, for a slice that grows as the loop goes on.

use super::races::Access;
use super::services::Call;
use super::watch::Watch;
use super::worker::{State, Worker};
use super::{Event, ThreadMachine};
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::host::Request;
use lockstep_vm::image::Service;

const SHORTEST_SLICE: u64 = 64;
const LONGEST_SLICE: u64 = 1 << 15;
/// In the time that it takes to simulate instructions.
const TURN_FUEL: u64 = 20;
const CALL_FUEL: u64 = 10;
/// While the stacks are crowded, the deepest thread is favoured in all but one of so many turns.
const FAIR_TURN_EVERY: u32 = 64;

impl ThreadMachine {
    fn earliest(&self) -> Option<u64> {
        self.workers
            .iter()
            .filter(|worker| worker.can_run())
            .map(|worker| worker.time)
            .min()
    }

    pub(super) fn pick(&mut self) -> Option<usize> {
        let latest = &self.workers[self.current];
        if latest.state == State::Ready
            && latest.put_off.is_none()
            && latest.host.is_in_deep_recursion(&self.memory)
        {
            return Some(self.current);
        }
        let (earliest, draw) = (self.earliest()?, self.random.rand_u32());
        if self.memory.has_crowded_stacks()
            && !draw.is_multiple_of(FAIR_TURN_EVERY)
            && let Some(deepest) = self.deepest()
        {
            return Some(deepest);
        }
        let is_due = |&who: &usize| {
            let worker = &self.workers[who];
            worker.can_run() && worker.time <= earliest + worker.put_off.unwrap_or(worker.slack())
        };
        let mut due = (0..self.workers.len()).filter(is_due);
        let count = due.clone().count();
        due.nth(draw as usize % count)
    }

    /// Threads that take a lock at each level of a recursion would all go down it together. This lets one go ahead,
    /// once those that it would have to wait for have opened their locks.
    fn deepest(&self) -> Option<usize> {
        let is_recursing = |worker: &Worker| {
            !worker.held.is_empty() || worker.host.is_in_deep_recursion(&self.memory)
        };
        let ready = self
            .workers
            .iter()
            .enumerate()
            .filter(|(_, worker)| worker.state == State::Ready && is_recursing(worker));
        let (who, _) = ready.max_by_key(|(_, worker)| {
            (!worker.held.is_empty(), worker.host.thread.recursion_bytes)
        })?;
        Some(who)
    }

    /// A thread that the user has kept waiting was off its core meanwhile.
    pub(super) fn hold_back(&mut self, who: usize) {
        self.set_state(who, State::Ready);
        let worker = &mut self.workers[who];
        worker.queued += self.time.saturating_sub(worker.time);
        worker.time = worker.time.max(self.time);
    }

    /// With more threads than cores, a turn waits for one.
    fn take_core(&mut self, who: usize) -> Option<usize> {
        if self.workers.len() <= self.cores.len() {
            return None;
        }
        let (worker, cores) = (&mut self.workers[who], &self.cores);
        let fit = |&core: &usize| (cores[core] > worker.time, cores[core].abs_diff(worker.time));
        let core = (0..cores.len()).min_by_key(fit)?;
        let delay = cores[core].saturating_sub(worker.time);
        worker.time += delay;
        worker.queued += delay;
        Some(core)
    }

    /// `chosen` by the user, it does not let the others catch up first.
    pub(super) fn turn(&mut self, who: usize, chosen: bool) {
        self.current = who;
        self.set_state(who, State::Ready);
        let core = self.take_core(who);
        let worker = &mut self.workers[who];
        let longest = if self.unjoined == 0 {
            LONGEST_SLICE
        } else {
            (worker.hurried / 8).clamp(SHORTEST_SLICE, LONGEST_SLICE)
        } as u32;
        worker
            .host
            .begin_turn(self.random.rand_range(longest / 2..longest));
        if std::mem::take(&mut worker.interrupted) || worker.put_off.is_some() {
            worker.host.continue_statement();
        }
        if let Some(read) = worker
            .half
            .take()
            .filter(|read| read.bits_in(&self.memory) != Some(read.bits))
        {
            self.lost_updates += 1;
            self.tell(Event::Overwrites(
                read.bits_in(&self.memory).unwrap_or(0),
                read,
            ));
        }
        let (start, before) = (self.workers[who].time, self.instructions);
        while !self.is_over && self.workers[who].state == State::Ready {
            match self.advance(who, chosen) {
                Ok(true) => {}
                Ok(false) => break,
                Err(raised) => self.report(who, raised.fault),
            }
        }
        let hosts = self.workers.iter().map(|worker| &worker.host);
        if !self.is_over
            && let Some(limit) = self.workers[who].host.limit_among(hosts)
        {
            self.report(who, Fault::Limit(limit));
        }
        let (worker, done) = (&mut self.workers[who], self.instructions - before);
        worker.hurried += done * u64::from(worker.host.fast_forwarded);
        self.hurried |= worker.host.fast_forwarded;
        self.fuel += done + TURN_FUEL + self.workers.len() as u64 / 4;
        core.into_iter()
            .for_each(|core| self.cores[core] = start + done);
        self.time = self.time.max(start + done);
    }

    /// False once the turn is over.
    fn advance(&mut self, who: usize, chosen: bool) -> Outcome<bool> {
        let was_put_off = self.workers[who].put_off.take().is_some();
        if !was_put_off && !self.run_to_call(who)? {
            return self.end_turn(who);
        }
        let worker = &self.workers[who];
        let (index, host) = (worker.call, &worker.host);
        let (call, written) = (
            self.calls[index as usize].ok_or(Fault::NotFunction)?,
            &host.image.calls[index as usize],
        );
        let arguments = [0, 1, 2, 3].map(|place| {
            written
                .arguments
                .get(place)
                .map_or(0, |&value| host.thread.get(value, 0))
        });
        let slack = self
            .slack(who, call)
            .filter(|_| !was_put_off && !chosen && self.unjoined > 0);
        // With crowded stacks, a thread stops before each lock, since a queue would keep the threads in step.
        if slack.zip(self.earliest()).is_some_and(|(slack, earliest)| {
            self.workers[who].time > earliest + slack || self.memory.has_crowded_stacks()
        }) {
            self.workers[who].put_off = slack;
            if self.events.is_empty() && self.noted.is_empty() {
                self.tell(Event::PutsOff);
            }
            return Ok(false);
        }
        self.fuel += CALL_FUEL;
        let answer = self.serve(who, call, arguments)?;
        self.workers[who].host.answer(index, answer);
        Ok(true)
    }

    fn end_turn(&mut self, who: usize) -> Outcome<bool> {
        let worker = &mut self.workers[who];
        if let Some(value) = worker.host.returned {
            self.finish(who, value)?;
        } else if worker.host.has_ended() {
            self.status = worker.host.status;
            self.is_over = true;
        } else if worker.atomic.is_some() && self.instructions < self.settings.limit {
            worker.host.begin_turn(SHORTEST_SLICE as u32);
            return Ok(true);
        } else {
            worker.interrupted = !worker.host.is_between_statements();
        }
        Ok(false)
    }

    /// True if the thread has come to a call of the runtime.
    fn run_to_call(&mut self, who: usize) -> Outcome<bool> {
        let (worker, has_company) = (&mut self.workers[who], self.unjoined > 0);
        let (thread, tick, atomic) = (
            who as u16,
            worker.clock.of(who).all,
            worker.atomic.is_some(),
        );
        let mut watch = Watch {
            image: &self.image,
            races: (has_company && self.settings.checks).then_some(&mut self.races),
            clock: &worker.clock,
            access: Access {
                thread,
                tick,
                atomic,
                ..Access::default()
            },
            noted: (has_company && !worker.host.is_fast_forwarding()).then_some(&mut self.noted),
            half: None,
            more: Vec::new(),
        };
        self.process.nanoseconds = worker.time;
        let request = worker.host.resume(
            &mut self.memory,
            &mut self.process,
            self.settings.checks,
            &mut watch,
        );
        let Watch { half, more, .. } = watch;
        let done = self.process.nanoseconds - worker.time;
        self.instructions += done;
        self.serial_time += done * u64::from(!has_company && self.regions == 0);
        (worker.time, worker.half) = (self.process.nanoseconds, half);
        if let Ok(Some(Request::Service(_, call))) = request {
            worker.call = call;
        }
        more.into_iter().for_each(|fault| self.report(who, fault));
        Ok(request?.is_some())
    }
}

/// What each of an image's calls asks of this machine.
pub(super) fn calls_of(image: &lockstep_vm::image::Image) -> Vec<Option<Call>> {
    use lockstep_vm::image::{Callee, Native};
    let call = |(name, call): (Option<&str>, &lockstep_vm::image::Call)| match call.callee {
        Callee::Native(Native::Service(Service::Wait)) => Some(Call::Sleep),
        Callee::Native(Native::Service(Service::Clock)) => Some(Call::Clock),
        _ => lockstep_protocol::Named::from_name(name?),
    };
    image.runtime_calls().zip(&image.calls).map(call).collect()
}
