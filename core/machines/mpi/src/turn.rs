//! One turn of one rank: it runs until its statement is over, or until it has to let the others
//! catch up.
//!
//! A rank that only computes may run ahead of the others, since none of them can tell. Before it
//! does anything that they could see, it calls [`Turn::catch_up`], which gives up the turn if an
//! earlier event is on the agenda. A runtime call that gives up is made again from its start in a
//! later turn, so it must change nothing before that point.

use crate::reports::Call;
use crate::{Cause, Effect, Mistake, Operation, Phase, Rank, RankId, Report, Step, World};
use lockstep_cc::Pos;
use lockstep_protocol::msg;
use lockstep_vm::fault::{Fault, Limit, Misuse, Outcome, Raised};
use lockstep_vm::host::Request;
use lockstep_vm::image::Service;
use lockstep_vm::memory::MAX_BYTES;
use std::rc::Rc;

/// What a turn and a runtime call cost the simulator, in units of one instruction.
const TURN_FUEL: u64 = 80;
const CALL_FUEL: u64 = 60;

/// What a runtime call returns to the program, or why it does not.
pub type Answer<T = u64> = Result<T, Stop>;

/// Why a runtime call gives no answer.
pub enum Stop {
    Fault(Box<Raised>),
    Mistake(Box<Mistake>),
    /// The call is to be made again in the rank's next turn.
    Yield,
    /// The call is to be made again once the rank is woken.
    Sleep,
}

impl From<Box<Raised>> for Stop {
    fn from(raised: Box<Raised>) -> Self {
        Self::Fault(raised)
    }
}

impl From<Mistake> for Stop {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(Box::new(mistake))
    }
}

pub struct Turn<'a> {
    pub world: &'a mut World,
    pub rank: &'a mut Rank,
    pub id: RankId,
    /// What the turn has to show, once it has anything.
    step: Option<Step>,
    /// The rank was woken, and has not got past the call that it slept in.
    was_woken: bool,
}

impl<'a> Turn<'a> {
    pub fn new(world: &'a mut World, rank: &'a mut Rank, id: RankId) -> Self {
        Self {
            world,
            rank,
            id,
            step: None,
            was_woken: false,
        }
    }

    /// Returns the step that the turn makes, if the rank did anything worth one.
    pub fn run(mut self) -> Option<Step> {
        if self.rank.threads.is_some() {
            self.begin_threads_step();
        } else {
            self.rank
                .set_clock(self.rank.clock.max(self.world.network.now()));
            self.rank.host.begin_step();
        }
        self.was_woken = self.rank.blocked_on.take().is_some();
        let reports_before = self.world.reports.minor.len();

        self.execute_and_charge();
        if let Err(raised) = self.forward_output() {
            self.report_fault(raised.fault);
        }
        if self.world.bytes_in_use.max(self.world.room_for_locals) > MAX_BYTES {
            self.report_fault(Fault::Limit(Limit::Memory));
        }
        if self.world.fuel >= self.world.settings.limit && self.world.ranks_alive > 0 {
            self.report_fault(Fault::Limit(Limit::Instructions));
        }

        if self.world.reports.minor.len() > reports_before {
            self.show_outside_mpi(Effect::Ran);
        }
        self.step
    }

    /// The limits are on all the ranks together, so what this one uses is added to the totals.
    fn execute_and_charge(&mut self) {
        let fuel_before = self.rank.fuel();
        let memory = &mut self.rank.memory;
        let bytes_before = memory.in_use;
        let room_before = memory.room_for_locals;
        memory.stacks_elsewhere = self.world.stack_bytes - memory.stacks;

        std::mem::swap(&mut self.world.folder, &mut self.rank.process.folder);
        self.execute();
        std::mem::swap(&mut self.world.folder, &mut self.rank.process.folder);

        let world = &mut *self.world;
        let memory = &self.rank.memory;
        world.fuel += self.rank.fuel() - fuel_before + TURN_FUEL;
        world.bytes_in_use = world.bytes_in_use + memory.in_use - bytes_before;
        world.stack_bytes = memory.stacks_elsewhere + memory.stacks;
        world.room_for_locals += memory.room_for_locals - room_before;
    }

    fn forward_output(&mut self) -> Outcome {
        if self.rank.pending_call.is_some() || self.rank.host.has_ended() {
            self.rank.forward_all_output(&mut self.world.console)
        } else {
            self.rank.forward_whole_lines(&mut self.world.console)
        }
    }

    fn execute(&mut self) {
        while self.world.reports.fatal.is_none() {
            match self.run_to_request() {
                Ok(Some(Request::Service(Service::Runtime, call))) => {
                    if let Err(stop) = self.make_call(call) {
                        return self.stop_at(call, stop);
                    }
                }
                Ok(Some(_)) => self.report_fault(Fault::NotFunction),
                Ok(None) if self.rank.host.has_ended() => return self.end_process(),
                Ok(None) => return self.end_statement(),
                Err(raised) => self.report_fault(raised.fault),
            }
        }
    }

    /// Runs the interpreter until it stops, unless the rank has a call still to make.
    fn run_to_request(&mut self) -> Outcome<Option<Request>> {
        let rank = &mut *self.rank;
        let checks = self.world.settings.checks;
        let probe = &mut self.world.probe;
        probe.worker = self.id.0.into();
        let request = if let Some(call) = rank.pending_call.take() {
            Ok(Some(Request::Service(Service::Runtime, call)))
        } else if let Some((threads, seat)) = rank.seated(probe) {
            threads.resume(seat)
        } else {
            rank.host
                .resume(&mut rank.memory, &mut rank.process, checks, &mut (), probe)
        };
        rank.update_clock();
        request
    }

    fn make_call(&mut self, call: u32) -> Answer<()> {
        self.world.fuel += CALL_FUEL;
        self.pass_library_lock();
        let answer = self.serve(call);
        self.was_woken = false;
        self.rank.host.answer(call, answer?);
        Ok(())
    }

    /// Leaves the rank at a call that gave no answer.
    fn stop_at(&mut self, call: u32, stop: Stop) {
        let agenda = &mut self.world.network.agenda;
        let clock = self.rank.clock;
        match (stop, &mut self.rank.threads) {
            (Stop::Fault(raised), _) => self.report_fault(raised.fault),
            (Stop::Mistake(mistake), _) => self.report(*mistake),
            (Stop::Yield, None) => agenda.book_rank(self.id, clock),
            (Stop::Sleep, None) => agenda.sleep(self.id, clock),
            (Stop::Yield, Some(threads)) => threads.defer(clock),
            (Stop::Sleep, Some(threads)) => {
                // The threads that blocked before may have been woken during this turn.
                if !agenda.is_asleep(self.id) {
                    threads.wake_blocked(agenda.now, &mut self.rank.process);
                }
                threads.block(clock);
                agenda.sleep(self.id, agenda.now);
            }
        }
        self.book_threads();
        self.rank.pending_call = Some(call);
    }

    fn end_statement(&mut self) {
        self.show_outside_mpi(Effect::Ran);
        if self.rank.threads.is_some() {
            return self.book_threads();
        }
        // A rank that is deep in a recursion goes on at once, so that only one stack grows at a
        // time. It still catches up before it does anything that the others can see.
        let agenda = &mut self.world.network.agenda;
        let due = if self.rank.host.is_in_deep_recursion(&self.rank.memory) {
            agenda.now
        } else {
            self.rank.clock
        };
        agenda.book_rank(self.id, due);
    }

    fn end_process(&mut self) {
        self.world.ranks_alive -= 1;
        self.world.network.agenda.forget(self.id);
        self.show_outside_mpi(Effect::Ended);
        if self.rank.phase == Phase::Working && self.world.settings.checks {
            self.report_missing_finalize();
        }
        if self.rank.phase != Phase::Finalized {
            self.stop_working();
        }
    }

    /// One report of this is enough, wherever the ranks end.
    fn report_missing_finalize(&mut self) {
        const CODE: &str = "missing-finalize";
        let reports = &self.world.reports;
        if reports.all().any(|known| known.code() == Some(CODE)) {
            return;
        }
        let pos = self.rank.statement_pos().unwrap_or_default();
        let mistake = Mistake::minor(CODE, msg!("mpi.fault.no-finalize"));
        self.add_report(pos, Cause::Mistake(mistake));
    }
}

/// What the services use to keep their order, and to show what they do.
impl Turn<'_> {
    /// Gives up the turn if an earlier event is due. So whatever other ranks can see is done in
    /// the order of time.
    pub fn catch_up(&mut self) -> Answer<()> {
        let agenda = &mut self.world.network.agenda;
        let threads = self.rank.threads.as_ref();
        if agenda.has_event_before(self.id, self.rank.clock)
            || threads.is_some_and(|threads| threads.has_thread_before(self.rank.clock))
        {
            return Err(Stop::Yield);
        }
        agenda.now = self.rank.clock;
        self.rank.forward_all_output(&mut self.world.console)?;
        Ok(())
    }

    /// Gives up the turn if it has an effect already, since a step shows only one.
    pub fn need_own_step(&self) -> Answer<()> {
        if self.step.is_some() {
            return Err(Stop::Yield);
        }
        Ok(())
    }

    /// Makes this the step's effect, unless it has one already.
    pub fn show(&mut self, effect: Effect) {
        if self.step.is_some() {
            return;
        }
        if effect.handles_message() {
            self.world.handled += 1;
        }
        self.step = Some(Step {
            rank: self.id,
            effect,
            site: self.rank.site(),
        });
        self.rank.host.continue_statement();
        if let Some(call) = &mut self.rank.open_call
            && !call.is_shown
        {
            call.step = self.world.step;
            call.is_shown = true;
        }
    }

    fn show_outside_mpi(&mut self, effect: Effect) {
        self.step.get_or_insert(Step::outside_mpi(self.id, effect));
    }

    /// Blocks the rank. One that was woken for nothing goes back to sleep without a step.
    pub fn block_on(&mut self, operation: Operation) -> Stop {
        if !self.was_woken {
            self.show(Effect::Waits(operation));
        }
        self.rank.host.note_wait();
        self.rank.blocked_on = Some(operation);
        Stop::Sleep
    }
}

/// Reports.
impl Turn<'_> {
    /// The call of MPI that the rank is making now.
    pub fn current_call(&self) -> Call {
        Call {
            rank: self.id,
            site: self.rank.site(),
            step: self.world.step,
        }
    }

    pub fn report(&mut self, mistake: Mistake) {
        self.world.report(self.current_call(), mistake);
    }

    pub fn report_fault(&mut self, fault: Fault) {
        const BUFFER_IN_USE: &str = "buffer-in-use";
        let pos = self.rank.host.pos_of(&fault);
        let reports = &self.world.reports;
        let is_new = reports.is_new(pos, None) && reports.is_new(pos, Some(BUFFER_IN_USE));
        if !is_new && !fault.is_fatal() {
            return;
        }
        if let Fault::UnsetVariable(name) = &fault
            && self.rank.may_leave_unset(name)
        {
            return;
        }
        // The buffer of a receive that is under way is unset only because we made it so.
        if let Fault::Memory(Misuse::Unset, access) = &fault
            && let Some(receive) = self.receive_that_guards(access)
        {
            let mistake = Mistake::minor(BUFFER_IN_USE, msg!("mpi.fault.read-early"));
            return self.report(mistake.involving(receive));
        }
        let rank = &*self.rank;
        let report = rank.host.report_of(fault, self.world.step, &rank.memory);
        self.add_report(pos, Cause::Fault(report));
    }

    fn add_report(&mut self, pos: Pos, cause: Cause) {
        let report = Report::new(self.current_call(), pos, cause);
        Rc::make_mut(&mut self.world.reports).add(report);
    }
}
