//! Runs one host function without its kernels, to learn what it launches.
//!
//! Students often paste a kernel with the function that launches it, but no `main`. The sizes
//! between the chevrons may be any expression, so reading them from the text is not enough. A
//! rehearsal runs that function on a machine of its own, with made-up arguments and no checks, and
//! notes each launch in place of running it. It is bounded by a count of instructions, so it is as
//! deterministic as any run. The caller tells constants from made-up figures by rehearsing again
//! with another number.

use super::launch::LAUNCH_WORK;
use super::{CudaMachine, Settings, Shape};
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{self, FunctionId, Program, Scalar};
use lockstep_vm::fault::Outcome;
use lockstep_vm::host::Request;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{Kind, Origin};
use std::rc::Rc;

/// The size of each array that the function is lent. Pages of zeros take no room.
const LENT_BYTES: u64 = 64 << 20;
/// The most instructions that a rehearsal may run, which take a fraction of a second.
const LONGEST: u64 = 10_000_000;
/// The instructions that it runs between two looks at that limit.
const TURN: u32 = 1 << 16;

/// The first launch of one kernel.
#[derive(Clone)]
pub struct Rehearsal {
    pub shape: Shape,
    pub arguments: Vec<Passed>,
    /// The function launches other kernels too, or this one again.
    pub has_others: bool,
}

/// One argument of a launch.
#[derive(Clone, Copy, PartialEq)]
pub struct Passed {
    pub bits: u64,
    /// The size of the memory that it points to, if the program allocated that itself.
    pub bytes: Option<u32>,
}

/// Runs the program's `main`, which may be any host function. Each number that it takes is
/// `number`, and each array is mostly zeros. `None` if it never launches `kernel`.
pub fn rehearse(
    program: &Rc<Program>,
    settings: &Rc<Settings>,
    kernel: FunctionId,
    number: u32,
) -> Option<Rehearsal> {
    let mut machine = CudaMachine::new(program, settings.clone()).ok()?;
    let mut first: Option<Rehearsal> = None;
    let mut launches = 0;
    let mut has_arguments = false;
    while !machine.host.has_ended() && machine.spent().max(machine.host.instructions) < LONGEST {
        if !has_arguments && machine.host.is_in_main() {
            machine.make_up_arguments(number).ok()?;
            has_arguments = true;
        }
        let request = if has_arguments && machine.threads.is_some() {
            machine.begin_host_step();
            machine.resume_host()
        } else {
            // Until the arguments are in place, go one instruction at a time, so as to stop at the
            // function's start.
            machine.run_alone(if has_arguments { TURN } else { 1 })
        };
        let outcome = match request {
            Ok(None) => Ok(()),
            Ok(Some(Request::Service(service, call))) => machine.serve(service, call),
            Ok(Some(Request::Launch(call))) => {
                launches += 1;
                machine.work += LAUNCH_WORK;
                if first.is_none() {
                    first = machine.note_launch(call, kernel);
                }
                Ok(())
            }
            Err(raised) => Err(raised),
        };
        let is_fatal = outcome.is_err_and(|raised| raised.fault.is_fatal());
        let knows_all = first.is_some() && launches > 1;
        if is_fatal || knows_all {
            break;
        }
    }
    Some(Rehearsal {
        has_others: launches > 1,
        ..first?
    })
}

impl CudaMachine {
    fn run_alone(&mut self, instructions: u32) -> Outcome<Option<Request>> {
        self.host.begin_turn(instructions);
        self.host.resume(
            &mut self.memory,
            &mut self.process,
            false,
            &mut (),
            &mut self.probe,
        )
    }

    fn make_up_arguments(&mut self, number: u32) -> Outcome {
        let image = self.host.image.clone();
        let routine = self.host.thread.frames[0].routine;
        let parameters = &image.function(routine).parameters;
        let registers = &image.routines[routine.index()].parameters;
        for (parameter, &register) in parameters.iter().zip(registers) {
            let bits = if let ir::Shape::Scalar(scalar) = parameter.shape {
                converted(Scalar::U32, scalar, number.into())
            } else {
                let pointer = self
                    .memory
                    .allocate(LENT_BYTES, Kind::Managed, Origin::Unknown)?;
                Caller::HOST.fill(&mut self.memory, pointer, LENT_BYTES, Some(0))?;
                // A struct or a reference may hold a size too, and a launch that reads one must be
                // seen to vary.
                Caller::HOST.write(&mut self.memory, pointer, &number.to_le_bytes().repeat(4))?;
                pointer
            };
            self.host.thread.set(register, 0, bits);
        }
        Ok(())
    }

    /// `None` if the call launches another kernel.
    fn note_launch(&self, call: u32, kernel: FunctionId) -> Option<Rehearsal> {
        if FunctionId::at(self.launched_pointer(call)?) != Some(kernel) {
            return None;
        }
        let (shape, values) = self.launch_values(call);
        let passed = |&bits: &u64| {
            let own = self
                .memory
                .object(bits)
                .filter(|object| !matches!(object.origin, Origin::Unknown));
            Passed {
                bits,
                bytes: own.map(|object| object.size),
            }
        };
        Some(Rehearsal {
            shape,
            arguments: values.iter().map(passed).collect(),
            has_others: false,
        })
    }
}
