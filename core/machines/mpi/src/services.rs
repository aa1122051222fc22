//! The calls that the library leaves to the machine.

use crate::Mistake;
use crate::agreement::{CollectiveCall, CollectiveId};
use crate::arguments::Arguments;
use crate::datatype::Bounds;
use crate::guard::Guard;
use crate::turn::{Answer, Stop, Turn};
use lockstep_protocol::{msg, named};
use lockstep_vm::fault::Fault;
use lockstep_vm::libc::Caller;

named! {
    /// Each is declared in a header as `__runtime_` and its name.
    pub enum Service {
        // The life of a rank and of a call.
        Start = "start",
        WorldSize = "world_size",
        Phase = "phase",
        ThreadLevel = "thread_level",
        IsMainThread = "is_main_thread",
        Finalize = "finalize",
        Abort = "abort",
        Enter = "enter",
        Leave = "leave",
        Refuse = "refuse",
        Doubt = "doubt",
        // Messages.
        Send = "send",
        Receive = "receive",
        Finish = "finish",
        Abandon = "abandon",
        Any = "any",
        Probe = "probe",
        Cancel = "cancel",
        Prepare = "prepare",
        Activate = "activate",
        // Non-blocking collectives.
        OpenSchedule = "open_schedule",
        Lend = "lend",
        Suspend = "suspend",
        ResumeSchedule = "resume_schedule",
        ConcludeSchedule = "conclude_schedule",
        // Windows.
        Expose = "expose",
        Withdraw = "withdraw",
        Access = "access",
        PassFence = "pass_fence",
        BeginEpoch = "begin_epoch",
        EndEpoch = "end_epoch",
        LockWindow = "lock_window",
        UnlockWindow = "unlock_window",
        FlushWindow = "flush_window",
        // Datatypes.
        NewType = "new_type",
        Append = "append",
        Resize = "resize",
        Commit = "commit",
        FreeType = "free_type",
        Measure = "measure",
        Block = "block",
        // The parts of collectives that are not messages.
        Copy = "copy",
        Agree = "agree",
        CheckOperands = "check_operands",
        Combine = "combine",
    }
}

impl Turn<'_> {
    /// Serves the call that has this index in the image.
    pub fn serve(&mut self, call: u32) -> Answer {
        let Some(service) = self.world.services[call as usize] else {
            return Err(Stop::Fault(Fault::NotFunction.into()));
        };
        let args = self.arguments_of(call);
        let mut answer = 0;
        match service {
            Service::Start => {
                self.initialize()?;
                answer = self.id.0.into();
            }
            Service::WorldSize => answer = self.world.settings.ranks.into(),
            Service::Phase => answer = self.rank.phase as u64,
            Service::ThreadLevel => answer = self.rank.thread_level(args.int(0)) as u64,
            Service::IsMainThread => answer = self.rank.is_in_main_thread().into(),
            Service::Finalize => self.finalize()?,
            Service::Abort => self.abort(args.int(0))?,
            Service::Enter => self.enter_call()?,
            Service::Leave => self.leave_call(),
            Service::Refuse | Service::Doubt => {
                let what = Caller::HOST.string(&self.rank.memory, args.pointer(0))?;
                let mut mistake = Mistake::bad_argument(&what, args.long(1), args.long(2));
                mistake.fatal = service == Service::Refuse;
                self.report(mistake);
            }

            Service::Send => {
                let request = self.send(self.transfer(&args)?, args.long(9))?;
                answer = self.handle_of(request);
            }
            Service::Receive => {
                let request = self.receive(self.transfer(&args)?)?;
                answer = self.handle_of(request);
            }
            Service::Finish => {
                answer = self.finish(args.int(0), args.pointer(1), args.flag(2))? as u64;
            }
            Service::Abandon => self.abandon(args.int(0))?,
            Service::Any => {
                answer = self.find_done(args.pointer(0), args.int(1), args.flag(2))? as u64;
            }
            Service::Probe => {
                answer = self.probe(args.pattern(0), args.pointer(3), args.flag(4))? as u64;
            }
            Service::Cancel => self.cancel(args.int(0))?,
            Service::Prepare => answer = self.prepare(args.direction(9), self.transfer(&args)?)?,
            Service::Activate => self.activate(args.int(0), args.long(1))?,

            Service::OpenSchedule => answer = self.open_schedule()?.handle(),
            Service::Lend => {
                let guard = Guard::lifted(self.buffer(&args, 1)?, args.direction(4));
                self.add_guard(args.request(0), guard);
            }
            Service::Suspend => answer = self.suspend(args.request(0), args.request(1)).into(),
            Service::ResumeSchedule => answer = self.resume_schedule(),
            Service::ConcludeSchedule => self.conclude_schedule(args.request(0)),

            Service::Expose => {
                let windows = &mut self.world.network.windows;
                windows.expose(args.window(), args.pointer(2), args.long(3), args.long(4));
            }
            Service::Withdraw => self.world.network.windows.withdraw(args.window()),
            Service::Access => {
                let request = self.access(self.access_arguments(&args)?)?;
                answer = self.handle_of(request);
            }
            Service::PassFence => {
                let memory = &mut self.rank.memory;
                self.world.pass_fence(args.window(), args.int(2), memory);
            }
            Service::BeginEpoch => self.world.begin_epoch(args.window(), &self.rank.memory),
            Service::EndEpoch => self.world.end_epoch(args.window(), &mut self.rank.memory),
            Service::LockWindow => answer = self.lock(args.window(), args.flag(2))? as u64,
            Service::UnlockWindow => self.unlock(args.window())?,
            Service::FlushWindow => self.world.network.windows.flush(args.window(), self.id),

            Service::NewType => answer = self.new_type()?,
            Service::Append => self.append(args.int(0), args.int(1), args.long(2), args.long(3))?,
            Service::Resize => {
                let lower = args.long(1);
                let upper = lower.wrapping_add(args.long(2));
                self.derived_type(args.int(0))?.bounds = Some(Bounds { lower, upper });
            }
            Service::Commit => self.commit_type(args.int(0))?,
            Service::FreeType => self.free_type(args.int(0))?,
            Service::Measure => answer = self.measure_type(args.int(0), args.int(1))?,
            Service::Block => answer = self.block(args.int(0), args.long(1), args.flag(2))?,

            Service::Copy => self.copy(&self.buffer(&args, 0)?, &self.buffer(&args, 3)?)?,
            Service::Agree => self.agree(&args)?,
            Service::CheckOperands => self.check_operands(&self.buffer(&args, 0)?, args.int(3))?,
            Service::Combine => {
                self.combine(&self.buffer(&args, 0)?, args.int(3), args.pointer(4))?;
            }
        }
        Ok(answer)
    }

    fn abort(&mut self, status: i32) -> Answer<()> {
        self.catch_up()?;
        Err(Mistake::fatal("abort", msg!("mpi.fault.abort", status)).into())
    }

    /// Checks a rank's call of a collective against the first rank's.
    fn agree(&mut self, args: &Arguments) -> Answer<()> {
        self.catch_up()?;
        let collective = CollectiveId {
            context: args.int(0),
            number: args.int(1),
        };
        let size = args.int(2) as u32;
        let items = match args.long(5) {
            ..0 => None,
            count => Some(self.items(count, args.int(6))?),
        };
        let own = CollectiveCall {
            call: self.current_call(),
            root: args.int(3),
            op: args.int(4),
            items,
        };
        let world = &mut *self.world;
        if let Some(mistake) = world.agreements.join(collective, size, own, &world.image) {
            self.report(mistake);
        }
        Ok(())
    }
}
