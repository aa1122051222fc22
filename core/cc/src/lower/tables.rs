//! A long initialiser of constants becomes one copy from a table, in place of a store for each element.

use super::Compiler;
use super::value::Value;
use crate::ir::{Address, Base, Global, Instruction, Op, Operand, Shape, Space, pointer_to};
use crate::problems::Fallible;
use crate::types::Type;

/// With fewer instructions than this, the stores are kept as they were written.
const FEWEST_STORES: usize = 1024;
/// Designators can scatter a few values over a vast array. A table may take this many bytes for each store.
const MOST_BYTES_PER_STORE: usize = 256;

impl Compiler<'_> {
    /// Like [`Self::initialize`], for a whole variable.
    pub(super) fn initialize_variable(
        &mut self,
        address: Address,
        ty: Type,
        value: Option<Value>,
    ) -> Fallible<()> {
        let block = self.body.current as usize;
        let first = self.body.function.blocks[block].instructions.len();
        self.initialize(address, ty, value)?;
        let emitted = &self.body.function.blocks[block].instructions[first..];
        if emitted.len() < FEWEST_STORES || self.body.current as usize != block || self.on_device()
        {
            return Ok(());
        }
        // The first instruction clears the whole variable, and stays for what the table does not reach.
        if !matches!(emitted[0].op, Op::Clear(cleared, _) if cleared == address) {
            return Ok(());
        }
        let Some(bytes) = self.table_of(address, &emitted[1..]) else {
            return Ok(());
        };
        let instructions = &mut self.body.function.blocks[block].instructions;
        instructions.truncate(first + 1);
        instructions.shrink_to_fit();
        let size = bytes.len() as u32;
        self.program.globals.push(Global {
            name: "".into(),
            pos: self.user_pos(),
            space: Space::Literal,
            size,
            align: 1,
            shape: Shape::Opaque,
            bytes,
        });
        let from = Address::at(Operand::Wide(pointer_to(self.program.globals.len() as u32)));
        self.emit(Op::Copy {
            to: address,
            from,
            size,
            align: 1,
        });
        Ok(())
    }

    /// The bytes that these instructions leave in a cleared variable, if all that they write is constant.
    fn table_of(&self, variable: Address, instructions: &[Instruction]) -> Option<Vec<u8>> {
        let mut table = Vec::new();
        for instruction in instructions {
            let (to, bytes, size) = match instruction.op {
                Op::Store(access, value) => (
                    access.address,
                    value.bits()?.to_le_bytes().to_vec(),
                    access.scalar.size(),
                ),
                Op::Copy { to, from, size, .. } => (to, self.literal_at(from)?.to_vec(), size),
                Op::Clear(to, size) => (to, Vec::new(), size),
                _ => return None,
            };
            if to.base != variable.base || to.index != variable.index {
                return None;
            }
            let start = usize::try_from(to.offset - variable.offset).ok()?;
            let end = start + size as usize;
            if end > MOST_BYTES_PER_STORE * instructions.len() {
                return None;
            }
            table.resize(table.len().max(end), 0);
            for (place, byte) in table[start..end]
                .iter_mut()
                .zip(bytes.into_iter().chain(std::iter::repeat(0)))
            {
                *place = byte;
            }
        }
        Some(table)
    }

    /// The bytes of the string that starts there, without its final zero.
    fn literal_at(&self, address: Address) -> Option<&[u8]> {
        let Address {
            base: Base::Pointer(Operand::Wide(pointer)),
            index: None,
            offset: 0,
        } = address
        else {
            return None;
        };
        let number = (pointer >> 32) as u32;
        let global = self.program.globals.get(number.checked_sub(1)? as usize)?;
        (global.space == Space::Literal && pointer == pointer_to(number))
            .then_some(&global.bytes[..])
    }
}
