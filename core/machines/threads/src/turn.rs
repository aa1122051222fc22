//! One turn of one thread: it runs, and has its runtime calls served, until its slice is used up
//! or it has to wait.

use crate::races::{Access, Watch};
use crate::scheduler::{Picked, SHORTEST_SLICE};
use crate::services::Arguments;
use crate::{Event, State, ThreadId, ThreadMachine};
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::host::Request;

/// What a turn and a call cost the simulator, in units of one instruction.
const TURN_FUEL: u64 = 20;
const CALL_FUEL: u64 = 10;

#[derive(PartialEq)]
enum Turn {
    GoesOn,
    IsOver,
}

impl ThreadMachine {
    pub(crate) fn take_turn(&mut self, thread: ThreadId, picked: Picked) {
        self.current = thread;
        self.probe.worker = thread.index() as u64;
        self.set_state(thread, State::Ready);
        let core = self.take_core(thread);
        self.begin_turn(thread);

        let start = self.workers[thread].time;
        let instructions_before = self.instructions;
        while !self.is_over && self.workers[thread].state == State::Ready {
            match self.advance(thread, picked) {
                Ok(Turn::GoesOn) => {}
                Ok(Turn::IsOver) => break,
                Err(raised) => self.report(thread, raised.fault),
            }
        }
        let hosts = self.workers.iter().map(|worker| &worker.host);
        if !self.is_over
            && let Some(limit) = self.workers[thread].host.limit_among(hosts)
        {
            self.report(thread, Fault::Limit(limit));
        }

        let executed = self.instructions - instructions_before;
        let worker = &mut self.workers[thread];
        if worker.host.fast_forwarded {
            worker.fast_forwarded += executed;
            self.fast_forwarded = true;
        }
        self.fuel += executed + TURN_FUEL + self.workers.len() as u64 / 4;
        if let Some(core) = core {
            self.cores[core] = start + executed;
        }
        self.time = self.time.max(start + executed);
    }

    fn begin_turn(&mut self, thread: ThreadId) {
        let slice = self.draw_slice(thread);
        let worker = &mut self.workers[thread];
        worker.host.begin_turn(slice);
        if worker.interrupted || worker.deferred_lead.is_some() {
            worker.host.continue_statement();
        }
        worker.interrupted = false;

        // If another thread has written since the first half of an update, the second undoes that.
        if let Some(read) = worker.unfinished_update.take() {
            let bits_now = read.bits_in(&self.memory);
            if bits_now != Some(read.bits) {
                self.first_lost_update.get_or_insert(self.step);
                let lost = bits_now.unwrap_or(0);
                self.tell(Event::LosesUpdate { read, lost });
            }
        }
    }

    /// Runs a thread to its next runtime call, and serves or defers that.
    fn advance(&mut self, thread: ThreadId, picked: Picked) -> Outcome<Turn> {
        let was_deferred = self.workers[thread].deferred_lead.take().is_some();
        if !was_deferred && !self.run_to_call(thread)? {
            return self.stop_without_call(thread);
        }
        let call_index = self.workers[thread].call;
        let call = self.calls[call_index as usize].ok_or(Fault::NotFunction)?;
        let arguments = self.arguments_of_call(thread);

        let may_defer = !was_deferred && picked == Picked::BySeed && self.unjoined > 0;
        if let Some(lead) = self.lead_for_call(thread, call)
            && may_defer
            && self.must_defer(thread, lead)
        {
            self.workers[thread].deferred_lead = Some(lead);
            if self.events.is_empty() && self.accesses.is_empty() {
                self.tell(Event::DefersCall);
            }
            return Ok(Turn::IsOver);
        }

        self.fuel += CALL_FUEL;
        let answer = self.serve(thread, call, arguments)?;
        self.workers[thread].host.answer(call_index, answer);
        Ok(Turn::GoesOn)
    }

    fn arguments_of_call(&self, thread: ThreadId) -> Arguments {
        let worker = &self.workers[thread];
        let operands = &self.image.calls[worker.call as usize].arguments;
        let mut arguments = Arguments::default();
        for (argument, &operand) in arguments.iter_mut().zip(operands.iter()) {
            *argument = worker.host.thread.get(operand, 0);
        }
        arguments
    }

    /// Deals with an interpreter that has stopped for some other reason than a runtime call.
    fn stop_without_call(&mut self, thread: ThreadId) -> Outcome<Turn> {
        if self.probe.has_stopped() {
            return Ok(Turn::IsOver);
        }
        let worker = &mut self.workers[thread];
        if let Some(result) = worker.host.returned {
            self.exit_thread(thread, result)?;
        } else if worker.host.has_ended() {
            self.status = worker.host.status;
            self.is_over = true;
        } else if worker.in_atomic && self.instructions < self.settings.limit {
            // No other thread may run in the middle of an atomic statement.
            worker.host.begin_turn(SHORTEST_SLICE);
            return Ok(Turn::GoesOn);
        } else {
            worker.interrupted = !worker.host.is_between_statements();
        }
        Ok(Turn::IsOver)
    }

    /// Runs the interpreter until it stops. Returns whether it stopped at a runtime call.
    fn run_to_call(&mut self, thread: ThreadId) -> Outcome<bool> {
        let has_company = self.unjoined > 0;
        let checks = self.settings.checks;
        let worker = &mut self.workers[thread];
        let mut watch = Watch {
            image: &self.image,
            races: None,
            clock: &worker.clock,
            template: Access {
                thread,
                epoch: worker.clock.epoch_of(thread),
                atomic: worker.in_atomic,
                ..Access::default()
            },
            noted: None,
            unfinished_update: None,
            faults: Vec::new(),
        };
        if has_company && checks {
            watch.races = Some(&mut self.races);
        }
        if has_company && !worker.host.is_fast_forwarding() {
            watch.noted = Some(&mut self.accesses);
        }

        self.process.nanoseconds = worker.time;
        let host = &mut worker.host;
        let request = host.resume(
            &mut self.memory,
            &mut self.process,
            checks,
            &mut watch,
            &mut self.probe,
        );

        let executed = self.process.nanoseconds - worker.time;
        self.instructions += executed;
        if !has_company && self.regions == 0 {
            self.serial_time += executed;
        }
        worker.time = self.process.nanoseconds;
        worker.unfinished_update = watch.unfinished_update;
        if let Ok(Some(Request::Service(_, call))) = request {
            worker.call = call;
        }
        for fault in watch.faults {
            self.report(thread, fault);
        }
        Ok(request?.is_some())
    }
}
