//! The machine's registers and memories, as a debugger reads and writes them.

use super::{ArrayMachine, Kind, Register};
use lockstep_parts::pokes::{Location, Pokeable, Pokes};

/// A word's bits are those of its `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Store {
    /// The control unit's scalars, by their index in the program.
    Scalars,
    /// One register of every PE, by the PE's number.
    Register(Register),
    /// Whether each PE is enabled for the next instruction. It can only be read.
    Mode,
    /// One PE's memory, by address.
    Memory { pe: usize },
}

impl ArrayMachine {
    /// Whether a PE is enabled for the next instruction.
    pub fn is_enabled(&self, pe: usize) -> bool {
        let next = self.program.instructions.get(self.state.pc);
        let depth = next.map_or(0, |instruction| instruction.depth);
        self.state.is_enabled(pe, depth)
    }
}

impl Pokeable for ArrayMachine {
    type Store = Store;

    fn steps(&self) -> u64 {
        self.counts.instructions
    }

    fn pokes(&self) -> &Pokes<Store> {
        &self.pokes
    }

    fn pokes_mut(&mut self) -> &mut Pokes<Store> {
        &mut self.pokes
    }

    fn peek(&self, location: Location<Store>) -> Option<u64> {
        let index = location.index as usize;
        Some(match location.store {
            Store::Scalars => self.state.scalars[index].to_bits(),
            Store::Register(register) => self.state.register(register)[index].to_bits(),
            Store::Mode => self.is_enabled(index).into(),
            Store::Memory { pe } => self.state.memory.row(index)[pe].to_bits(),
        })
    }

    fn poke(&mut self, location: Location<Store>, bits: u64) {
        let index = location.index as usize;
        let word = f64::from_bits(bits);
        match location.store {
            Store::Scalars => self.state.scalars[index] = word,
            Store::Register(register) => self.state.registers[register as usize][index] = word,
            Store::Mode => {}
            Store::Memory { pe } => self.state.memory.row_mut(index)[pe] = word,
        }
        // To come back to a state by way of a poke is no sign of an endless loop.
        self.landmark = None;
    }

    fn has_written(&self, location: Location<Store>) -> bool {
        let (Some(event), None) = (self.recent.back(), self.fault) else {
            return false;
        };
        let instruction = &self.program.instructions[event.pc];
        let index = location.index as usize;
        let took_part = |pe| self.state.is_enabled(pe, instruction.depth);
        match (&instruction.kind, location.store) {
            (
                Kind::Scalar(_, scalar, _) | Kind::Gather(_, scalar, _) | Kind::Fetch(scalar, ..),
                Store::Scalars,
            ) => *scalar == index,
            (Kind::Compute(_, written, _), Store::Register(register)) => {
                *written == register && took_part(index)
            }
            (Kind::Route(..) | Kind::Shift(..), Store::Register(Register::R)) => true,
            (Kind::Where(_) | Kind::Else | Kind::End, Store::Mode) => true,
            (Kind::Store(_, place), Store::Memory { pe }) => {
                let mut address = event.address.unwrap_or(0.0);
                if place.indexed {
                    address += self.state.register(Register::X)[pe];
                }
                took_part(pe) && address as usize == index
            }
            _ => false,
        }
    }
}
