//! What the interpreter leaves to the host: calls of the C library, and instructions on whole
//! objects.

use super::{Bytes, Host, Watcher};
use crate::fault::{Fault, Misuse, Outcome};
use crate::image::{Code, Opcode, Service};
use crate::interpreter;
use crate::libc::{Argument, Call, Caller, Process};
use crate::memory::{Kind, Memory, Origin};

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
        let first = arguments.first().map_or(0, |argument| argument.bits);
        if let Some(result) = self.serve_for_thread(service, first, memory, process)? {
            self.answer(call, result);
            return Ok(true);
        }
        let mut made = Call {
            service,
            arguments,
            memory,
            pos: &|| self.thread.pos(&self.image),
            read: Vec::new(),
            written: Vec::new(),
        };
        let Some(result) = process.call(&mut made)? else {
            return Ok(false);
        };
        let Call {
            arguments,
            read,
            written,
            ..
        } = made;
        self.answer(call, result);
        self.spend(std::mem::take(&mut process.effort), process);
        if let Some(error) = process.error.take() {
            let errno = self.errno_location(memory)?;
            Caller::HOST.write(memory, errno, &(error as i32).to_le_bytes())?;
        }
        if !W::THREADS {
            return Ok(true);
        }
        for bytes in read {
            watcher.touch(memory, &self.thread, bytes, false)?;
        }
        for bytes in written {
            watcher.touch(memory, &self.thread, bytes, true)?;
        }
        let (to, from, size) = match (service, &arguments[..]) {
            (Service::Memcpy, [to, from, size]) => (to.bits, Some(from.bits), size.bits),
            (Service::Memset, [to, _, size]) => (to.bits, None, size.bits),
            _ => return Ok(true),
        };
        self.show_copy(to, from, size, memory, watcher)?;
        Ok(true)
    }

    /// Carries out the calls that concern the thread itself. Returns `None` for any other.
    fn serve_for_thread(
        &mut self,
        service: Service,
        argument: u64,
        memory: &mut Memory,
        process: &mut Process,
    ) -> Outcome<Option<u64>> {
        match service {
            Service::ErrnoLocation => return self.errno_location(memory).map(Some),
            Service::Alloca => {
                let origin = Origin::Call(self.thread.pos(&self.image));
                return self.thread.alloca(argument, origin, memory).map(Some);
            }
            Service::Exit => self.exit(argument as i32, memory)?,
            Service::ExitAtOnce => {
                process.abandon_streams();
                self.exit_at_once(argument as i32, memory)?;
            }
            _ => return Ok(None),
        }
        Ok(Some(0))
    }

    /// Each thread has an `errno` of its own, which is made when it is first needed.
    fn errno_location(&mut self, memory: &mut Memory) -> Outcome<u64> {
        if let Some(errno) = self.errno {
            return Ok(errno);
        }
        let errno = memory.allocate(4, Kind::Static, Origin::Unknown)?;
        Caller::HOST.fill(memory, errno, 4, Some(0))?;
        self.errno = Some(errno);
        Ok(errno)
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
