//! A long initialiser of constants becomes one copy from a table, in place of a store for each element.

use super::Generator;
use super::globals::STRING;
use super::places::Place;
use crate::ir::{Address, Base, Global, Instruction, Op, Operand, pointer_to};
use crate::tree::Expr;
use crate::types::Type;

/// With fewer instructions than this, the stores are kept as they were written.
const FEWEST_STORES: usize = 1024;
/// Designators can scatter a few values over a vast array. A table may take this many bytes for each
/// store.
const MOST_BYTES_PER_STORE: usize = 256;

impl<'a> Generator<'a, '_> {
    /// Like [`Self::initialize`], for an object that is not a part of a larger initialiser.
    pub(super) fn initialize_whole(&mut self, address: Address, ty: Type, value: &'a Expr) {
        let block = self.code.current;
        let first = self.code.instructions().len();
        self.initialize(Place::at(address), ty, value);
        if self.code.current != block || self.on_device {
            return;
        }
        let instructions = self.code.instructions();
        let emitted = &instructions[first..];
        // The first instruction clears the whole object, and stays for what the table does not reach.
        if emitted.len() < FEWEST_STORES
            || !matches!(emitted[0].op, Op::Clear(cleared, _) if cleared == address)
        {
            return;
        }
        let Some(bytes) = table_of(address, &emitted[1..], &self.linker.program.globals) else {
            return;
        };
        instructions.truncate(first + 1);
        instructions.shrink_to_fit();
        let size = bytes.len() as u32;
        let pos = self.user_pos();
        let table = self.linker.literal("", bytes, size, pos);
        self.code
            .copy(address, Address::at(Operand::Wide(table)), size, 1);
    }
}

/// Returns the bytes that these instructions leave in a cleared object, if all that they write is
/// constant.
fn table_of(object: Address, instructions: &[Instruction], globals: &[Global]) -> Option<Vec<u8>> {
    let mut table = Vec::new();
    for instruction in instructions {
        let (to, bytes, size) = match instruction.op {
            Op::Store(access, value) => (
                access.address,
                value.bits()?.to_le_bytes().to_vec(),
                access.scalar.size(),
            ),
            Op::Copy { to, from, size, .. } => (to, string_at(from, globals)?.to_vec(), size),
            Op::Clear(to, size) => (to, Vec::new(), size),
            _ => return None,
        };
        if to.base != object.base || to.index != object.index {
            return None;
        }
        let start = usize::try_from(to.offset.checked_sub(object.offset)?).ok()?;
        let end = start.checked_add(size as usize)?;
        if end > MOST_BYTES_PER_STORE * instructions.len() {
            return None;
        }
        table.resize(table.len().max(end), 0);
        let padded = bytes.into_iter().chain(std::iter::repeat(0));
        for (place, byte) in table[start..end].iter_mut().zip(padded) {
            *place = byte;
        }
    }
    Some(table)
}

/// Returns the bytes of the string literal that starts there, without its final zero.
fn string_at(address: Address, globals: &[Global]) -> Option<&[u8]> {
    let Base::Pointer(Operand::Wide(pointer)) = address.base else {
        return None;
    };
    let number = (pointer >> 32) as u32;
    let global = globals.get(number.checked_sub(1)? as usize)?;
    let is_start = address == Address::at(Operand::Wide(pointer_to(number)));
    (is_start && &*global.name == STRING).then_some(&global.bytes[..])
}
