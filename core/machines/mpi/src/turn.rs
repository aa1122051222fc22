//! One rank's go: it runs until its statement is over, or until it must let others catch up.

use super::log::Stay;
use super::rank::{Inside, Phase, Rank};
use super::reports::{Cause, Mistake, Report, Site, Stop, Waiting};
use super::{Effect, World};
use lockstep_protocol::msg;
use lockstep_vm::fault::{Fault, Limit, Misuse};
use lockstep_vm::host::Request;
use lockstep_vm::image::Service;
use lockstep_vm::memory::MAX_BYTES;
use std::rc::Rc;

/// What each takes to simulate, in instructions.
const TURN_FUEL: u64 = 80;
const CALL_FUEL: u64 = 60;
/// A seed delays a rank after each call by up to half the latency, within these nanoseconds.
const DELAYS: (u64, u64) = (400, 5000);

pub(super) type Answer<T = u64> = Result<T, Stop>;

pub(super) struct Turn<'a> {
    pub world: &'a mut World,
    pub rank: &'a mut Rank,
    pub number: u32,
    effect: Option<(Effect, Site)>,
    /// It was woken, and has not got past the call that it slept in.
    woken: bool,
}

impl<'a> Turn<'a> {
    /// `None` if it did nothing worth a step.
    pub fn take(world: &'a mut World, rank: &'a mut Rank, number: u32) -> Option<(Effect, Site)> {
        rank.set_clock(rank.clock.max(world.network.now()));
        rank.host.begin_step();
        let before = (
            rank.host.instructions,
            rank.memory.in_use,
            world.reports.minor.len(),
        );
        rank.memory.stacks_elsewhere = world.stacks - rank.memory.stacks;
        let room_before = rank.memory.room_for_locals;
        let woken = rank.waiting.take().is_some();
        let mut turn = Self {
            world,
            rank,
            number,
            effect: None,
            woken,
        };
        turn.run();
        let Self { world, rank, .. } = &mut turn;
        world.spent += rank.host.instructions - before.0 + TURN_FUEL;
        world.in_use = world.in_use + rank.memory.in_use - before.1;
        world.stacks = rank.memory.stacks_elsewhere + rank.memory.stacks;
        world.room_for_locals += rank.memory.room_for_locals - room_before;
        if let Err(raised) = rank.flush(
            &mut world.console,
            rank.pending.is_some() || rank.host.has_ended(),
        ) {
            turn.report_trouble(raised.fault);
        }
        if turn.world.in_use.max(turn.world.room_for_locals) > MAX_BYTES {
            turn.report_trouble(Fault::Limit(Limit::Memory));
        }
        if turn.world.spent >= turn.world.settings.limit && turn.world.alive > 0 {
            turn.report_trouble(Fault::Limit(Limit::Instructions));
        }
        let has_reported = turn.world.reports.minor.len() > before.2;
        turn.effect
            .or(has_reported.then_some((Effect::Ran, Site::default())))
    }

    /// Ends the run, because of what this rank did in its latest turn.
    pub fn stop(world: &'a mut World, rank: &'a mut Rank, number: u32, limit: Limit) {
        Self {
            world,
            rank,
            number,
            effect: None,
            woken: false,
        }
        .report_trouble(Fault::Limit(limit));
    }

    fn run(&mut self) {
        while self.world.reports.fatal.is_none() {
            let (rank, checks) = (&mut *self.rank, self.world.settings.checks);
            let request = match rank.pending.take() {
                Some(call) => Ok(Some(Request::Service(Service::Runtime, call))),
                None => rank
                    .host
                    .resume(&mut rank.memory, &mut rank.process, checks, &mut ()),
            };
            rank.read_clock();
            match request {
                Ok(Some(Request::Service(Service::Runtime, call))) if self.call(call) => {}
                Ok(Some(Request::Service(Service::Runtime, _))) => return,
                Ok(Some(_)) => self.report_trouble(Fault::NotFunction),
                Ok(None) if self.rank.host.has_ended() => return self.end(),
                Ok(None) => {
                    self.effect.get_or_insert((Effect::Ran, Site::default()));
                    let agenda = &mut self.world.network.agenda;
                    // It may run ahead of the others, since it catches up before it does anything that they can see.
                    let due = if self.rank.host.is_in_deep_recursion(&self.rank.memory) {
                        agenda.now
                    } else {
                        self.rank.clock
                    };
                    return agenda.book_rank(self.number, due);
                }
                Err(raised) => self.report_trouble(raised.fault),
            }
        }
    }

    /// False if the rank must stop there.
    fn call(&mut self, call: u32) -> bool {
        self.world.spent += CALL_FUEL;
        let answer = self.serve(call);
        self.woken = false;
        let agenda = &mut self.world.network.agenda;
        match answer {
            Ok(bits) => {
                self.rank.host.answer(call, bits);
                return true;
            }
            Err(Stop::Fault(raised)) => self.report_trouble(raised.fault),
            Err(Stop::Mistake(mistake)) => self.report(*mistake),
            Err(Stop::Later) => agenda.book_rank(self.number, self.rank.clock),
            Err(Stop::Asleep) => agenda.sleep(self.number, self.rank.clock),
        }
        self.rank.pending = Some(call);
        false
    }

    fn end(&mut self) {
        self.world.alive -= 1;
        self.effect.get_or_insert((Effect::Ended, Site::default()));
        if self.rank.phase == Phase::Working {
            let rank = &*self.rank;
            let statement = rank
                .host
                .statement
                .map(|statement| rank.host.image.statements[statement as usize].pos);
            let cause = Cause::Mistake(Mistake::minor(
                "missing-finalize",
                msg!("mpi.fault.no-finalize"),
            ));
            if self.world.settings.checks
                && self.world.reports.all().all(|known| {
                    known
                        .mistake()
                        .is_none_or(|own| own.code != "missing-finalize")
                })
            {
                self.add_report(statement.unwrap_or_default(), cause);
            }
        }
        if self.rank.phase != Phase::Finalized {
            self.stop_working();
        }
    }

    fn stop_working(&mut self) {
        self.world.working -= 1;
        if self.world.working == 0 {
            (0..self.world.settings.ranks).for_each(|rank| self.world.network.agenda.wake(rank));
        }
    }

    /// The call of MPI that it is in, or else where it is.
    pub fn site(&self) -> Site {
        self.rank
            .inside
            .map_or_else(|| self.rank.site(), |inside| inside.site)
    }

    /// A step shows one effect, so a second must wait for the next.
    pub fn ensure_fresh(&self) -> Answer<()> {
        if self.effect.is_some() {
            Err(Stop::Later)
        } else {
            Ok(())
        }
    }

    /// Whatever other ranks can see is done in the order of time.
    pub fn catch_up(&mut self) -> Answer<()> {
        let agenda = &mut self.world.network.agenda;
        if agenda.is_ahead(self.number, self.rank.clock) {
            return Err(Stop::Later);
        }
        agenda.now = self.rank.clock;
        Ok(self.rank.flush(&mut self.world.console, true)?)
    }

    pub fn show(&mut self, effect: Effect) {
        if self.effect.is_none() {
            self.world.handled +=
                u64::from(matches!(effect, Effect::Sent(_) | Effect::Received(_)));
            self.effect = Some((effect, self.site()));
            self.rank.host.continue_statement();
            if let Some(inside) = self.rank.inside.as_mut().filter(|inside| !inside.shown) {
                (inside.step, inside.shown) = (self.world.step, true);
            }
        }
    }

    pub fn sleep(&mut self, waiting: Waiting) -> Stop {
        if !self.woken {
            self.show(Effect::Waits(waiting));
        }
        self.rank.host.note_wait();
        self.rank.waiting = Some(waiting);
        Stop::Asleep
    }

    pub fn start(&mut self) -> Answer {
        if self.rank.phase != Phase::Before {
            return Err(Mistake::fatal("bad-call", msg!("mpi.fault.init-twice")).into());
        }
        self.rank.phase = Phase::Working;
        self.enter().map(|_| self.number.into())
    }

    pub fn enter(&mut self) -> Answer {
        match (&mut self.rank.inside, self.rank.phase) {
            (Some(inside), _) => inside.depth += 1,
            (_, Phase::Before) => {
                return Err(Mistake::fatal("missing-init", msg!("mpi.fault.no-init")).into());
            }
            (_, Phase::Finalized) => {
                return Err(Mistake::fatal("bad-call", msg!("mpi.fault.finalized")).into());
            }
            (None, _) => {
                self.delay((self.rank.clock - self.rank.left_at) / 32);
                let (site, since, step) = (self.site(), self.rank.clock, self.world.step);
                self.rank.inside = Some(Inside {
                    site,
                    since,
                    step,
                    shown: false,
                    depth: 0,
                });
            }
        }
        Ok(0)
    }

    pub fn leave(&mut self) {
        let Some(
            inside @ Inside {
                site,
                since,
                step,
                depth,
                ..
            },
        ) = self.rank.inside
        else {
            return;
        };
        self.rank.inside = depth.checked_sub(1).map(|depth| Inside { depth, ..inside });
        if depth > 0 {
            return;
        }
        let time = (since, self.rank.clock);
        if time.1 > time.0 {
            self.rank.communication += time.1 - time.0;
            self.world.network.log.add_stay(Stay {
                rank: self.number,
                site,
                time,
                step,
            });
        }
        // Calls that take no time would only add up delays. The first is MPI_Init.
        if time.1 > time.0 || self.rank.left_at == 0 {
            self.delay((self.world.settings.latency / 2).clamp(DELAYS.0, DELAYS.1));
        }
        self.rank.left_at = self.rank.clock;
    }

    fn delay(&mut self, most: u64) {
        if self.world.settings.seed != 0 {
            let delay = self.rank.luck.rand_range(0..most.min(1 << 20) as u32 + 1);
            self.rank.set_clock(self.rank.clock + u64::from(delay));
        }
    }

    /// No rank leaves `MPI_Finalize` until all have come, as with MPICH.
    pub fn finalize(&mut self) -> Answer {
        if self.rank.phase == Phase::Working {
            self.ensure_fresh()?;
            self.catch_up()?;
            self.rank.phase = Phase::Finalized;
            self.stop_working();
            self.show(Effect::Finalizes);
        }
        if self.world.working > 0 {
            Err(Stop::Asleep)
        } else {
            Ok(0)
        }
    }

    pub fn report(&mut self, mistake: Mistake) {
        self.world
            .report(self.number, self.site(), self.world.step, mistake);
    }

    fn add_report(&mut self, pos: lockstep_cc::Pos, cause: Cause) {
        let report = Report {
            step: self.world.step,
            rank: self.number,
            site: self.site(),
            pos,
            cause,
        };
        Rc::make_mut(&mut self.world.reports).add(report);
    }

    pub fn report_trouble(&mut self, fault: Fault) {
        let Rank { host, memory, .. } = &*self.rank;
        let (pos, reports) = (host.pos_of(&fault), &self.world.reports);
        let is_new = reports.is_new(pos, None) && reports.is_new(pos, Some("buffer-in-use"));
        if !is_new && !fault.is_fatal() {
            return;
        }
        if matches!(&fault, Fault::UnsetVariable(name) if self.rank.may_leave_unset(name)) {
            return;
        }
        if let Fault::Memory(Misuse::Unset, spot) = &fault
            && let Some(receive) = self.receive_into(spot)
        {
            return self.report(
                Mistake::minor("buffer-in-use", msg!("mpi.fault.read-early")).with(receive),
            );
        }
        let report = host.report_of(fault, self.world.step, memory);
        self.add_report(pos, Cause::Fault(report));
    }
}
