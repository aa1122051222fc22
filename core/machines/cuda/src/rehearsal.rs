//! Runs one host function without its kernels, to learn what it launches.

use super::launch::LAUNCH_WORK;
use super::{CudaMachine, Settings, Shape};
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{self, Program, Scalar, function_at};
use lockstep_vm::fault::Outcome;
use lockstep_vm::host::Request;
use lockstep_vm::image::Callee;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{Kind, Origin};
use std::rc::Rc;

/// The size of each array that the function is lent. Pages of zeros take no room.
const LENT_BYTES: u64 = 64 << 20;
/// In instructions: a fraction of a second.
const LONGEST: u64 = 10_000_000;

/// The first launch of one kernel.
#[derive(Clone)]
pub struct Rehearsal {
    pub shape: Shape,
    pub arguments: Vec<Passed>,
    /// The function launches other kernels too, or this one again.
    pub has_others: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Passed {
    pub bits: u64,
    /// The size of the memory that it points to, if the program allocated that itself.
    pub bytes: Option<u32>,
}

/// Runs the program's `main`, which may be any host function, with `number` for each number that it takes and zeros
/// for most of each array. `None` if it does not get as far as launching `kernel`.
pub fn rehearse(
    program: &Rc<Program>,
    settings: &Rc<Settings>,
    kernel: u32,
    number: u32,
) -> Option<Rehearsal> {
    let mut machine = CudaMachine::new(program, settings.clone()).ok()?;
    let mut first: Option<Rehearsal> = None;
    let mut launches = 0;
    let mut has_arguments = false;
    while !machine.host.has_ended() && machine.spent() < LONGEST {
        if !has_arguments && machine.host.is_in_main() {
            machine.make_up_arguments(number).ok()?;
            has_arguments = true;
        }
        // Until then, one instruction at a time, so as to stop at the function's start.
        machine
            .host
            .begin_turn(if has_arguments { 1 << 16 } else { 1 });
        let outcome =
            match machine
                .host
                .resume(&mut machine.memory, &mut machine.process, false, &mut ())
            {
                Ok(None) => Ok(()),
                Ok(Some(Request::Service(service, call))) => machine.serve(service, call),
                Ok(Some(Request::Launch(call))) => {
                    launches += 1;
                    machine.work += LAUNCH_WORK;
                    first = first.or_else(|| machine.note_launch(call, kernel));
                    Ok(())
                }
                Err(raised) => Err(raised),
            };
        if outcome.is_err_and(|raised| raised.fault.is_fatal()) || first.is_some() && launches > 1 {
            break;
        }
    }
    Some(Rehearsal {
        has_others: launches > 1,
        ..first?
    })
}

impl CudaMachine {
    fn make_up_arguments(&mut self, number: u32) -> Outcome {
        let image = self.host.image.clone();
        let routine = self.host.thread.frames[0].routine;
        for (parameter, &register) in image
            .function(routine)
            .parameters
            .iter()
            .zip(&image.routines[routine.index()].parameters)
        {
            let bits = if let ir::Shape::Scalar(scalar) = parameter.shape {
                converted(Scalar::U32, scalar, number.into())
            } else {
                let pointer = self
                    .memory
                    .allocate(LENT_BYTES, Kind::Managed, Origin::Unknown)?;
                Caller::HOST.fill(&mut self.memory, pointer, LENT_BYTES, Some(0))?;
                // A struct or a reference may hold a size too, and a launch that reads one must be seen to vary.
                Caller::HOST.write(&mut self.memory, pointer, &number.to_le_bytes().repeat(4))?;
                pointer
            };
            self.host.thread.set(register, 0, bits);
        }
        Ok(())
    }

    fn note_launch(&self, call: u32, kernel: u32) -> Option<Rehearsal> {
        let Callee::Pointer(register) = self.host.image.calls[call as usize].callee else {
            return None;
        };
        if function_at(self.host.thread.wide[register as usize][0]) != Some(kernel) {
            return None;
        }
        let values: Vec<u64> = self
            .host
            .arguments_of(call)
            .into_iter()
            .map(|(bits, _)| bits)
            .collect();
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
        let arguments = values[Shape::VALUES..].iter().map(passed).collect();
        Some(Rehearsal {
            shape: Shape::of(&values),
            arguments,
            has_others: false,
        })
    }
}
