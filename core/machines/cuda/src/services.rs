//! What a warp does besides arithmetic, loads and stores: copies of whole structs, `printf` and
//! the like.

use super::access::WarpContext;
use lockstep_vm::fault::{Fault, Limit, Outcome, Raised, Touch};
use lockstep_vm::image::{Call, Code, Opcode, Service};
use lockstep_vm::interpreter::{self, Thread};
use lockstep_vm::lanes;
use lockstep_vm::libc::{self, Argument, Caller, MAX_OUTPUT_BYTES};

/// What one lane's `printf` counts as towards the limit, in instructions.
const PRINT_EFFORT: u64 = 8;
/// The most bytes that one lane can load or store at once.
const WIDEST_ACCESS: u32 = 16;

/// Keeps the first minor fault for when the instruction is complete. A fatal fault ends it at once.
fn defer(outcome: Outcome, minor: &mut Option<Box<Raised>>) -> Outcome {
    let Err(raised) = outcome else { return Ok(()) };
    if raised.fault.is_fatal() {
        return Err(raised);
    }
    minor.get_or_insert(raised);
    Ok(())
}

impl WarpContext<'_> {
    /// Runs any built-in function but a barrier or a collective.
    pub fn serve(&mut self, service: Service, call: &Call, thread: &mut Thread<32>) -> Outcome {
        if service.is_atomic() {
            return self.atomic(service, call, thread);
        }
        if matches!(service, Service::Memcpy | Service::Memset) {
            return self.move_bytes(service, call, thread);
        }
        if service == Service::Printf {
            self.launch.queues.add_print(thread.mask);
        }
        let mut minor = None;
        for lane in lanes(thread.mask) {
            let result = match service {
                Service::Printf => {
                    defer(self.print(call, thread, lane), &mut minor)?;
                    // On a GPU, its result is the number of arguments after the format.
                    call.arguments.len() as u64 - 1
                }
                Service::AssertFail => {
                    let condition = Caller::lane(lane)
                        .string(self.memory, thread.get(call.arguments[0], lane))?;
                    return Err(Fault::Assertion(condition).in_lane(lane));
                }
                Service::ActiveMask => thread.mask.into(),
                Service::Clock => self.issued,
                Service::Fence => {
                    self.log.clock.fenced |= 1 << lane;
                    0
                }
                _ => return Err(Fault::NotFunction.in_lane(lane)),
            };
            if let Some(to) = call.result {
                thread.set(to, lane, result);
            }
        }
        minor.map_or(Ok(()), Err)
    }

    /// One lane's `printf`.
    fn print(&mut self, call: &Call, thread: &Thread<32>, lane: usize) -> Outcome {
        let arguments: Vec<_> = call
            .arguments
            .iter()
            .map(|&value| Argument {
                bits: thread.get(value, lane),
                scalar: value.scalar,
            })
            .collect();
        let mut output = libc::format(&arguments, self.memory, Caller::lane(lane))?;
        self.launch.printed.append(&mut output.text);
        if self.launch.printed.len() > MAX_OUTPUT_BYTES {
            return Err(Fault::Limit(Limit::Output).in_lane(lane));
        }
        self.effort += PRINT_EFFORT;
        match output.unknown {
            Some(conversion) => Err(Fault::FormatOnGpu(conversion).in_lane(lane)),
            None => Ok(()),
        }
    }

    /// `memcpy` and `memset`, where each lane may have a size of its own.
    fn move_bytes(&mut self, service: Service, call: &Call, thread: &mut Thread<32>) -> Outcome {
        for lane in lanes(thread.mask) {
            let [to, from, size] = [0, 1, 2].map(|index| thread.get(call.arguments[index], lane));
            match service {
                Service::Memcpy => Caller::lane(lane).copy(self.memory, to, from, size)?,
                _ => Caller::lane(lane).fill(self.memory, to, size, Some(from as u8))?,
            }
            self.effort += 1 + size / 128;
            if let Some(result) = call.result {
                thread.set(result, lane, to);
            }
        }
        self.launch.progress += 1;
        Ok(())
    }

    /// Runs an instruction that the interpreter leaves to its machine.
    pub fn run_uncommon(&mut self, code: &Code, thread: &mut Thread<32>) -> Outcome {
        match code.op {
            Opcode::Copy => return self.copy(code, thread),
            Opcode::Require if self.settings.checks => {
                return interpreter::unset_variable(thread, &self.kernel.image, code);
            }
            Opcode::Require => return Ok(()),
            Opcode::Resize | Opcode::Launch => {
                return Err(Fault::Unsupported("int a[n]".into()).into());
            }
            _ => {}
        }
        // What is left either zeroes a local, or marks all its bytes as never set.
        for lane in lanes(thread.mask) {
            let pointer = thread.wide[code.a as usize][lane];
            let (size, byte) = match code.op {
                Opcode::Clear => (code.x, Some(0)),
                _ => (
                    self.memory.object(pointer).map_or(0, |object| object.size),
                    None,
                ),
            };
            Caller::lane(lane).fill(self.memory, pointer, size.into(), byte)?;
            self.effort += u64::from(size / 256);
        }
        Ok(())
    }

    /// Copies a struct in pieces as wide as its alignment allows, so a `float4` is one access.
    fn copy(&mut self, code: &Code, thread: &Thread<32>) -> Outcome {
        let width = code.y.min(WIDEST_ACCESS);
        let mut minor = None;
        for offset in (0..code.x).step_by(width as usize) {
            let [from, to] = [code.b, code.a].map(|a| Code {
                a,
                y: offset,
                ..Code::new(Opcode::Copy)
            });
            self.locate(thread, &from, width, false)?;
            let read = self.observe(thread, &from, width, Touch::Read, 0);
            defer(read, &mut minor)?;

            let sources = self.at;
            let mut unchanged = thread.mask;
            self.locate(thread, &to, width, true)?;
            for lane in lanes(thread.mask) {
                let changed = self
                    .memory
                    .pages
                    .copy_small(self.at[lane], sources[lane], width);
                unchanged &= !(u32::from(changed) << lane);
            }
            let written = self.observe(thread, &to, width, Touch::Write, unchanged);
            defer(written, &mut minor)?;
            self.effort += 2;
        }
        minor.map_or(Ok(()), Err)
    }
}
