//! The calls that the library leaves to the machine.

use crate::Mistake;
use crate::agreement::{CollectiveCall, CollectiveId};
use crate::buffer::Buffer;
use crate::datatype::{Bounds, DENSE};
use crate::mailbox::Pattern;
use crate::requests::Mode;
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
        // Datatypes.
        NewType = "new_type",
        Append = "append",
        Resize = "resize",
        Commit = "commit",
        FreeType = "free_type",
        Measure = "measure",
        // The parts of collectives that are not messages.
        Copy = "copy",
        Agree = "agree",
        CheckOperands = "check_operands",
        Combine = "combine",
    }
}

/// A call's arguments, which are read by their positions in its declaration.
#[derive(Default)]
struct Arguments([u64; 8]);

impl Arguments {
    fn pointer(&self, position: usize) -> u64 {
        self.0[position]
    }

    fn long(&self, position: usize) -> i64 {
        self.0[position] as i64
    }

    fn int(&self, position: usize) -> i32 {
        self.0[position] as i32
    }

    fn flag(&self, position: usize) -> bool {
        self.int(position) != 0
    }

    /// Reads a rank, a tag and a context.
    fn pattern(&self, first: usize) -> Pattern {
        Pattern {
            peer: self.int(first),
            tag: self.int(first + 1),
            context: self.int(first + 2),
        }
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
                let buffer = self.buffer(&args, 0)?;
                let request = self.send(buffer, args.pattern(3), Mode(args.int(6)), args.int(7))?;
                answer = request.handle();
            }
            Service::Receive => {
                let buffer = self.buffer(&args, 0)?;
                let request = self.receive(buffer, args.pattern(3), Mode(args.int(6)))?;
                answer = request.handle();
            }
            Service::Finish => self.finish(args.int(0), args.pointer(1), args.flag(2))?,
            Service::Abandon => self.abandon(args.int(0))?,
            Service::Any => {
                answer = self.find_done(args.pointer(0), args.int(1), args.flag(2))? as u64;
            }
            Service::Probe => {
                let has_come = self.probe(args.pattern(0), args.pointer(3), args.flag(4))?;
                answer = has_come.into();
            }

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

            Service::Copy => self.copy(&self.buffer(&args, 0)?, &self.buffer(&args, 3)?)?,
            Service::Agree => self.agree(&args)?,
            Service::CheckOperands => self.check_operands(&self.buffer(&args, 0)?, args.int(3))?,
            Service::Combine => {
                self.combine(&self.buffer(&args, 0)?, args.int(3), args.pointer(4))?;
            }
        }
        Ok(answer)
    }

    fn arguments_of(&self, call: u32) -> Arguments {
        let host = &self.rank.host;
        let operands = &host.image.calls[call as usize].arguments;
        let mut args = Arguments::default();
        for (bits, &operand) in args.0.iter_mut().zip(operands) {
            *bits = host.thread.get(operand, 0);
        }
        args
    }

    /// Reads a pointer, a count and a datatype.
    fn buffer(&self, args: &Arguments, first: usize) -> Answer<Buffer> {
        let handle = args.int(first + 2);
        Ok(Buffer {
            pointer: args.pointer(first),
            items: self.items(args.long(first + 1), handle)?,
            is_dense: handle & DENSE != 0,
        })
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
