//! What the interpreter leaves to the host: calls of the C library, and instructions on whole
//! objects.

use super::{Bytes, Host, Watcher};
use crate::fault::{Fault, Misuse, Outcome};
use crate::image::{Code, Opcode, Service};
use crate::interpreter;
use crate::libc::{Argument, Caller, Process};
use crate::memory::Memory;

/// Copying or clearing this many bytes takes as long as an instruction.
const BYTES_PER_INSTRUCTION: u32 = 16;

impl Host {
    pub fn arguments_of(&self, call: u32) -> Vec<Argument> {
        let arguments = &self.image.calls[call as usize].arguments;
        arguments
            .iter()
            .map(|&value| Argument {
                bits: self.thread.get(value, 0),
                scalar: value.scalar,
            })
            .collect()
    }

    /// Gives a call its result.
    pub fn answer(&mut self, call: u32, bits: u64) {
        if let Some(result) = self.image.calls[call as usize].result {
            self.thread.set(result, 0, bits);
        }
    }

    /// Carries out a call of the C library. Returns false if the service is for the machine
    /// instead.
    pub(super) fn serve<W: Watcher>(
        &mut self,
        service: Service,
        call: u32,
        memory: &mut Memory,
        process: &mut Process,
        watcher: &mut W,
    ) -> Outcome<bool> {
        let is_about_time = matches!(service, Service::Wait | Service::Clock);
        if service == Service::Runtime || W::THREADS && is_about_time {
            return Ok(false);
        }
        let arguments = self.arguments_of(call);
        let pos = || self.thread.pos(&self.image);
        let Some(result) = process.call(service, &arguments, memory, &pos)? else {
            return Ok(false);
        };
        self.answer(call, result);
        self.spend(std::mem::take(&mut process.effort), process);
        if let Some(status) = process.exit.take() {
            self.exit(status, memory)?;
        }
        if W::THREADS {
            let (to, from, size) = match (service, &arguments[..]) {
                (Service::Memcpy, [to, from, size]) => (to.bits, Some(from.bits), size.bits),
                (Service::Memset, [to, _, size]) => (to.bits, None, size.bits),
                (Service::Sprintf, [to, ..]) => (to.bits, None, result + 1),
                _ => return Ok(true),
            };
            self.show_copy(to, from, size, memory, watcher)?;
        }
        Ok(true)
    }

    /// Shows the watcher both sides of a copy, even if the first has a fault.
    fn show_copy(
        &self,
        to: u64,
        from: Option<u64>,
        size: u64,
        memory: &Memory,
        watcher: &mut impl Watcher,
    ) -> Outcome {
        let mut touch =
            |pointer, write| watcher.touch(memory, &self.thread, Bytes::at(pointer, size), write);
        let read = from.map_or(Ok(()), |from| touch(from, false));
        let written = touch(to, true);
        read.and(written)
    }

    /// Runs an instruction that the interpreter has returned as [`interpreter::Event::Other`].
    pub(super) fn execute<W: Watcher>(
        &mut self,
        code: &Code,
        memory: &mut Memory,
        process: &mut Process,
        checks: bool,
        watcher: &mut W,
    ) -> Outcome {
        let pointer = |register: u32| self.thread.wide[register as usize][0];
        let size = u64::from(code.x);
        let mut from = None;
        match code.op {
            Opcode::Copy => {
                if W::VECTORS && code.is_vector_move() {
                    check_alignment(memory, pointer(code.b), code, false)?;
                    check_alignment(memory, pointer(code.a), code, true)?;
                }
                Caller::HOST.copy(memory, pointer(code.a), pointer(code.b), size)?;
                from = Some(pointer(code.b));
            }
            Opcode::Clear => Caller::HOST.fill(memory, pointer(code.a), size, Some(0))?,
            Opcode::Forget => {
                let object = memory.object(pointer(code.a));
                let size = object.map_or(0, |object| object.size.into());
                return Caller::HOST.fill(memory, pointer(code.a), size, None);
            }
            Opcode::Resize => return self.thread.resize(code, memory),
            _ if checks => return interpreter::unset_variable(&self.thread, &self.image, code),
            _ => return Ok(()),
        }
        let to = pointer(code.a);
        if !(W::VECTORS && code.fits_in_vector()) {
            self.spend((code.x / BYTES_PER_INSTRUCTION).into(), process);
        }
        if W::THREADS {
            self.show_copy(to, from, size, memory, watcher)?;
        }
        Ok(())
    }
}

fn check_alignment(memory: &Memory, pointer: u64, copy: &Code, write: bool) -> Outcome {
    let access = memory.access_at(pointer, 0, copy.x.into(), write);
    if access.offset % i64::from(copy.y) != 0 {
        return Err(Fault::Memory(Misuse::Misaligned, access).into());
    }
    Ok(())
}
