//! One turn of one thread: it runs, and has its runtime calls served, until its slice is used up
//! or it has to wait.

use crate::clock::VectorClock;
use crate::hosted::is_about_threads;
use crate::races::{Access, Watch};
use crate::scheduler::{Picked, SHORTEST_SLICE};
use crate::services::Arguments;
use crate::vectors::VectorWatch;
use crate::{Event, State, ThreadId, ThreadMachine, Wait};
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::host::{Bytes, Request, Watcher};
use lockstep_vm::image::{Image, Service};

/// What a turn and a call cost the simulator, in units of one instruction.
const TURN_FUEL: u64 = 20;
const CALL_FUEL: u64 = 10;

enum Turn {
    GoesOn,
    IsOver,
    /// The thread asks for something that only a machine around this one could give.
    Asks(Request),
}

impl ThreadMachine {
    pub(crate) fn take_turn(&mut self, thread: ThreadId, picked: Picked) {
        self.probe.worker = thread.index() as u64;
        self.open_turn(thread);
        match self.run_turn(thread, picked) {
            Ok(None) => {}
            // This copy of a hosted machine only looks for races, and has no machine around it.
            Ok(Some(_)) if self.is_hosted => self.set_state(thread, State::Waiting(Wait::Outside)),
            Ok(Some(_)) => self.report(thread, Fault::NotFunction),
            Err(raised) => self.report(thread, raised.fault),
        }
    }

    pub(crate) fn open_turn(&mut self, thread: ThreadId) {
        self.current = thread;
        self.set_state(thread, State::Ready);
        self.core = self.take_core(thread);
        self.fuel += TURN_FUEL + self.workers.len() as u64 / 4;
        if let Some(vectors) = &mut self.vectors {
            vectors.counter.switch_to(thread.index());
        }
        self.begin_turn(thread);
    }

    /// Goes on with the open turn until it is over, or until it has a request or a fault for the
    /// machine around this one.
    pub(crate) fn run_turn(
        &mut self,
        thread: ThreadId,
        picked: Picked,
    ) -> Outcome<Option<Request>> {
        let start = self.workers[thread].time;
        let instructions_before = self.instructions;
        let request = self.run_while_ready(thread, picked);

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
        self.fuel += executed;
        if let Some(core) = self.core {
            self.cores[core] = start + executed;
        }
        self.time = self.time.max(start + executed);
        request
    }

    fn run_while_ready(&mut self, thread: ThreadId, picked: Picked) -> Outcome<Option<Request>> {
        while !self.is_over && self.workers[thread].state == State::Ready {
            match self.advance(thread, picked) {
                Ok(Turn::GoesOn) => {}
                Ok(Turn::IsOver) => break,
                Ok(Turn::Asks(request)) => return Ok(Some(request)),
                Err(raised) if self.is_for_outside(thread, &raised.fault) => return Err(raised),
                Err(raised) => self.report(thread, raised.fault),
            }
        }
        Ok(None)
    }

    /// Whether the machine around this one is to report a fault. A read that is known to race is no
    /// second mistake.
    fn is_for_outside(&self, thread: ThreadId, fault: &Fault) -> bool {
        self.is_hosted
            && !is_about_threads(fault)
            && self
                .reports
                .is_new(self.workers[thread].host.pos_of(fault), fault)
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
        if !was_deferred {
            match self.run_to_request(thread)? {
                None => return self.stop_without_call(thread),
                Some(Request::Service(Service::Intrinsic, call)) if self.runs_intrinsics() => {
                    self.run_intrinsic(thread, call)?;
                    return Ok(Turn::GoesOn);
                }
                Some(Request::Service(_, call)) if self.calls[call as usize].is_some() => {}
                Some(request) => return Ok(Turn::Asks(request)),
            }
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

    /// Shows the race finder an access that a call has made for a thread.
    pub(crate) fn show_access(&mut self, thread: ThreadId, bytes: Bytes, write: bool) {
        if self.unjoined == 0 || !self.settings.checks {
            return;
        }
        let worker = &self.workers[thread];
        let mut watch = watch_of(thread, &worker.clock, worker.in_atomic, &self.image);
        watch.races = Some(&mut self.races);
        if let Err(raised) = watch.touch(&self.memory, &worker.host.thread, bytes, write) {
            watch.faults.push(raised.fault);
        }
        for fault in watch.faults {
            self.report(thread, fault);
        }
    }

    /// Runs the interpreter until it stops.
    fn run_to_request(&mut self, thread: ThreadId) -> Outcome<Option<Request>> {
        let has_company = self.unjoined > 0;
        let checks = self.settings.checks;
        let worker = &mut self.workers[thread];
        let mut watch = watch_of(thread, &worker.clock, worker.in_atomic, &self.image);
        if has_company && checks {
            watch.races = Some(&mut self.races);
        }
        if has_company && !worker.host.is_fast_forwarding() {
            watch.noted = Some(&mut self.accesses);
        }

        self.process.nanoseconds = worker.time;
        let host = &mut worker.host;
        let memory = &mut self.memory;
        let process = &mut self.process;
        let request = match &mut self.vectors {
            None => host.resume(memory, process, checks, &mut watch, &mut self.probe),
            Some(vectors) => {
                let mut watch = VectorWatch {
                    watch: &mut watch,
                    counter: &mut vectors.counter,
                };
                host.resume(memory, process, checks, &mut watch, &mut self.probe)
            }
        };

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
        request
    }
}

/// A watch on a thread that is yet to be given the race finder.
fn watch_of<'a>(
    thread: ThreadId,
    clock: &'a VectorClock,
    atomic: bool,
    image: &'a Image,
) -> Watch<'a> {
    Watch {
        image,
        races: None,
        clock,
        template: Access {
            thread,
            epoch: clock.epoch_of(thread),
            atomic,
            ..Access::default()
        },
        noted: None,
        unfinished_update: None,
        faults: Vec::new(),
    }
}
