//! One call of the library: its arguments, and its uses of the program's memory.

use super::Caller;
use super::errno::{Attempt, Errno};
use crate::fault::{Fault, Outcome};
use crate::host::Bytes;
use crate::image::Service;
use crate::memory::{Kind, Memory, offset_of};
use lockstep_cc::Pos;
use lockstep_cc::ir::Scalar;

/// These are Linux's limits on a path and on one part of it.
const LONGEST_PATH: usize = 4095;
const LONGEST_NAME: usize = 255;
/// A variadic function of the program's own gets each extra argument as two longs: its bits, and
/// the number of its [`Scalar`].
const CELL_BYTES: u64 = 16;

/// An argument of a call, with its type, which a variadic function cannot otherwise know.
#[derive(Clone, Copy)]
pub struct Argument {
    pub bits: u64,
    pub scalar: Scalar,
}

pub struct Call<'a> {
    pub service: Service,
    pub arguments: Vec<Argument>,
    pub memory: &'a mut Memory,
    /// Finds the line of the user's code that made the call.
    pub pos: &'a dyn Fn() -> Pos,
    /// What the call has read and written, for the race finder.
    pub read: Vec<Bytes>,
    pub written: Vec<Bytes>,
}

impl Call<'_> {
    /// The bits of the first arguments. A missing one is 0.
    pub(super) fn words(&self) -> [u64; 4] {
        std::array::from_fn(|index| self.arguments.get(index).map_or(0, |given| given.bits))
    }

    /// The arguments from the format on, which is at `index`.
    pub(super) fn format_and_values(&self, index: usize) -> Outcome<Vec<Argument>> {
        match self.arguments.get(index..) {
            Some(rest @ [_, ..]) => Ok(rest.to_vec()),
            _ => Err(Fault::NotFunction.into()),
        }
    }

    /// Replaces the last argument, which is a `va_list`, by the values that are left in it.
    pub(super) fn spread_list(&mut self) -> Outcome {
        let list = self.arguments.pop().ok_or(Fault::NotFunction)?;
        let cursor = self.load_word(list.bits)?;
        let size = self.memory.object(cursor).map_or(0, |cells| cells.size);
        let left = (i64::from(size) - offset_of(cursor)).max(0) as u64;
        for cell in (0..left / CELL_BYTES).map(|index| cursor + index * CELL_BYTES) {
            let bits = self.load_word(cell)?;
            let kind = self.load_word(cell + 8)?;
            // Whatever is no scalar comes as its address.
            let scalar = [Scalar::I32, Scalar::U32, Scalar::I64, Scalar::F64]
                .into_iter()
                .find(|&scalar| scalar as u64 == kind)
                .unwrap_or(Scalar::U64);
            let unused_bits = 64 - 8 * scalar.size();
            let bits = bits << unused_bits >> unused_bits;
            self.arguments.push(Argument { bits, scalar });
        }
        Ok(())
    }

    pub(super) fn text(&self, pointer: u64) -> Outcome<Vec<u8>> {
        Caller::HOST.text(self.memory, pointer, usize::MAX)
    }

    pub(super) fn path(&self, pointer: u64) -> Attempt<String> {
        let path = Caller::HOST.text(self.memory, pointer, LONGEST_PATH + 1)?;
        let mut names = path.split(|&byte| byte == b'/');
        if path.len() > LONGEST_PATH || names.any(|name| name.len() > LONGEST_NAME) {
            return Err(Errno::NameTooLong.into());
        }
        Ok(String::from_utf8_lossy(&path).into_owned())
    }

    pub(super) fn load(&mut self, pointer: u64, size: u64) -> Outcome<Vec<u8>> {
        let bytes = Caller::HOST.bytes(self.memory, pointer, size)?;
        if size > 0 {
            self.read.push(Bytes::at(pointer, size));
        }
        Ok(bytes)
    }

    pub(super) fn load_word(&self, pointer: u64) -> Outcome<u64> {
        let at = Caller::HOST.reach(self.memory, pointer, 8, false)?;
        Ok(self.memory.pages.read_any(at, 8).bits)
    }

    pub(super) fn store(&mut self, pointer: u64, bytes: &[u8]) -> Outcome {
        if !bytes.is_empty() {
            Caller::HOST.write(self.memory, pointer, bytes)?;
            self.written.push(Bytes::at(pointer, bytes.len() as u64));
        }
        Ok(())
    }

    pub(super) fn free(&mut self, pointer: u64) -> Outcome {
        let freed = self.memory.free(pointer, &[Kind::Heap], (self.pos)().line);
        freed.map_err(|(misuse, access)| Fault::Memory(misuse, access).into())
    }
}
