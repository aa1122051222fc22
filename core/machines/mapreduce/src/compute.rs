//! Computes the stages that have begun, within the job's limits, and says how long each takes.

use crate::fault::Stop;
use crate::worker::{Progress, Worker};
use crate::{Cause, Event, MapReduceMachine, Stage, TaskFault};
use lockstep_cc::Pos;
use lockstep_vm::fault::{Fault, Limit, Report};
use lockstep_vm::memory::MAX_BYTES;

/// The most pairs that a job may emit, over all its attempts.
pub const MAX_PAIRS: u64 = 1 << 22;
/// The most bytes that it may emit or print.
pub const MAX_EMITTED_BYTES: u64 = 128 << 20;
/// A step ends once it has burnt this much fuel, even if nothing has happened.
const LONGEST_STEP: u64 = 100_000;

impl MapReduceMachine {
    /// If some stage cannot be finished in this step, returns the event that says so.
    pub(crate) fn compute_stages(&mut self) -> Option<Event> {
        let fuel_limit = self.fuel + LONGEST_STEP;
        for node in self.plan.node_ids() {
            let slot = &mut self.workers[node];
            let Some(mut worker) = slot.take_if(|worker| worker.is_computing()) else {
                continue;
            };
            self.compute_stage(&mut worker, fuel_limit);
            let worker = self.workers[node].insert(worker);
            if worker.is_computing() {
                return Some(Event::Working {
                    attempt: worker.attempt,
                    stage: worker.stage,
                });
            }
        }
        None
    }

    /// The worker has been taken out of `workers` meanwhile.
    fn compute_stage(&mut self, worker: &mut Worker, fuel_limit: u64) {
        let memory_elsewhere = self.memory_in_use();
        self.probe.worker = worker.attempt.number() as u64;
        while worker.is_computing()
            && self.fuel < fuel_limit
            && self.fatal.is_none()
            && !self.probe.has_stopped()
        {
            match self.advance_within_limits(worker, memory_elsewhere) {
                Ok(Progress::MoreToDo) => {}
                Ok(Progress::Done) => worker.stage_ends_at = Some(self.now + self.duration(worker)),
                Err(stop) => self.report(worker, stop),
            }
        }
    }

    fn advance_within_limits(
        &mut self,
        worker: &mut Worker,
        memory_elsewhere: u64,
    ) -> Result<Progress, Stop> {
        let fuel_before = worker.sandbox.fuel();
        let emitted_before = worker.emitted();
        let progress = worker.advance(&self.plan, &mut self.probe);
        let emitted = worker.emitted();
        self.fuel += worker.sandbox.fuel() - fuel_before;
        self.emitted.pairs += emitted.pairs - emitted_before.pairs;
        self.emitted.bytes += emitted.bytes - emitted_before.bytes;

        if self.emitted.pairs > MAX_PAIRS || self.emitted.bytes > MAX_EMITTED_BYTES {
            return Err(Stop::Mistake(Cause::TooMuchEmitted));
        }
        if self.fuel >= self.plan.settings.limit {
            return Err(Stop::Fault(Fault::Limit(Limit::Instructions)));
        }
        if memory_elsewhere + worker.sandbox.memory.in_use > MAX_BYTES {
            return Err(Stop::Fault(Fault::Limit(Limit::Memory)));
        }
        progress
    }

    pub(crate) fn memory_in_use(&self) -> u64 {
        let workers = self.workers.iter().flatten();
        workers.map(|worker| worker.sandbox.memory.in_use).sum()
    }

    /// A stage takes a tick to begin, a tick for each pair that it writes, and the time to fetch
    /// what is on other nodes. A slow node takes some times that.
    fn duration(&self, worker: &Worker) -> u64 {
        let attempt = &self.attempts[worker.attempt];
        let settings = &self.plan.settings;
        let mut ticks = 1 + worker.pairs_written();
        if worker.stage == Stage::Shuffle {
            ticks += attempt.remote_bytes.div_ceil(settings.bandwidth);
        }
        ticks * settings.nodes[attempt.node].slowdown
    }

    fn report(&mut self, worker: &Worker, stop: Stop) {
        let is_fatal = match &stop {
            Stop::Fault(fault) => fault.is_fatal(),
            Stop::Mistake(_) => true,
        };
        let cause = match stop {
            Stop::Mistake(cause) => cause,
            Stop::Fault(fault) => match self.report_if_new(worker, fault) {
                Some(report) => Cause::Fault(Box::new(report)),
                None => return,
            },
        };
        let task = self.attempts[worker.attempt].task;
        let fault = TaskFault {
            cause,
            pos: self.pos_to_blame(worker),
            step: self.step,
            task,
            stage: worker.stage,
            subject: worker.subject.clone(),
        };
        if is_fatal {
            self.fatal = Some(fault);
            // What the task had made and printed may say why it went wrong.
            self.task_mut(task).products = worker.publish();
        } else {
            self.minor.push(fault);
        }
    }

    fn report_if_new(&mut self, worker: &Worker, fault: Fault) -> Option<Report> {
        let host = &worker.sandbox.host;
        let memory = &worker.sandbox.memory;
        host.report(fault, self.step, true, memory, &mut self.reports);
        let new_minor = self.reports.minor.get(self.minor.len());
        self.reports.fatal.as_ref().or(new_minor).cloned()
    }

    /// Some faults are noticed only after the user's code has been left. Those are placed at the
    /// user's function for the stage.
    fn pos_to_blame(&self, worker: &Worker) -> Pos {
        let host = &worker.sandbox.host;
        let pos = host.thread.pos(&host.image);
        let program = &host.image.program;
        let is_in_driver = program
            .main
            .is_some_and(|main| program.functions[main as usize].pos.file == pos.file);
        if !host.has_ended() && !is_in_driver && !pos.in_library() {
            return pos;
        }
        let interface = &self.plan.interface;
        let function = interface.pos_of(worker.stage);
        function.or(interface.pos_of(Stage::Reduce)).unwrap_or(pos)
    }
}
