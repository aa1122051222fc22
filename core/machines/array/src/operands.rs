//! Reading an instruction's operands, and storing its results.

use super::alu::Mask;
use super::fault::{Outcome, Trap};
use super::{ArrayMachine, Event, FaultKind, Place, Register, Source};
use lockstep_parts::formula::{Formula, index_below, is_whole};
use lockstep_parts::memory::{MAX_BYTES, Memory};

/// A memory operand as the control unit broadcasts it, before each PE adds its own index.
pub(crate) struct Address<'a> {
    array: Option<usize>,
    base: usize,
    rows: usize,
    offset: f64,
    /// Each PE's X register, if the operand is indexed.
    indices: Option<&'a [f64]>,
}

impl Address<'_> {
    /// The row of memory that this operand names in one PE.
    pub(crate) fn row_in(&self, pe: usize) -> Outcome<usize> {
        let index = match self.indices {
            Some(indices) => self.offset + indices[pe],
            None => self.offset,
        };
        if let Some(row) = index_below(index, self.rows) {
            return Ok(self.base + row);
        }
        let kind = FaultKind::Address {
            index,
            array: self.array,
        };
        match self.indices {
            Some(_) => Err(Trap::in_pe(pe, kind)),
            None => Err(kind.into()),
        }
    }
}

impl ArrayMachine {
    /// Works out a formula in the control unit.
    pub(crate) fn value(&self, formula: &Formula) -> Outcome<f64> {
        let value = formula.value(&self.state.scalars);
        if !value.is_finite() {
            return Err(FaultKind::Undefined.into());
        }
        Ok(value)
    }

    /// A distance to route by, which must be whole and shorter than `length`.
    pub(crate) fn distance(&self, formula: &Formula, length: u32) -> Outcome<i32> {
        let distance = self.value(formula)?;
        if !is_whole(distance) || distance.abs() >= length.into() {
            return Err(FaultKind::Distance(distance).into());
        }
        Ok(distance as i32)
    }

    pub(crate) fn mask(&self, depth: usize) -> Mask<'_> {
        Mask::at_depth(&self.state.mode, depth)
    }

    /// Puts the place's address on the bus.
    pub(crate) fn address(&self, place: &Place, event: &mut Event) -> Outcome<Address<'_>> {
        let mut address = Address {
            array: place.array,
            base: 0,
            rows: self.hardware.memory_words,
            offset: self.value(&place.offset)?,
            indices: None,
        };
        if let Some(array) = place.array {
            address.base = self.program.arrays[array].base;
            address.rows = self.program.arrays[array].rows;
        }
        if place.indexed {
            address.indices = Some(self.state.register(Register::X));
        }
        event.address = Some(address.base as f64 + address.offset);
        Ok(address)
    }

    /// The source's word in each PE. Where a PE is masked, the word may be anything. `buffer` is
    /// used only if the words do not already lie side by side.
    pub(crate) fn read<'a>(
        &'a self,
        source: &Source,
        depth: usize,
        buffer: &'a mut [f64],
        event: &mut Event,
    ) -> Outcome<&'a [f64]> {
        match source {
            Source::Register(register) => Ok(self.state.register(*register)),
            Source::Coordinate(coordinate) => Ok(&self.hardware.coordinates[*coordinate as usize]),
            Source::Broadcast(formula) => {
                let word = self.value(formula)?;
                event.word = Some(word);
                buffer.fill(word);
                Ok(buffer)
            }
            Source::Memory(place) => {
                let address = self.address(place, event)?;
                if !place.indexed {
                    return Ok(self.state.memory.row(address.row_in(0)?));
                }
                for pe in self.mask(depth).enabled() {
                    buffer[pe] = self.state.memory.row(address.row_in(pe)?)[pe];
                }
                Ok(buffer)
            }
        }
    }

    pub(crate) fn store(
        &mut self,
        register: Register,
        place: &Place,
        depth: usize,
        event: &mut Event,
    ) -> Outcome<()> {
        let mask = Mask::at_depth(&self.state.mode, depth);
        let words = &self.state.registers[register as usize];
        // Only the routing register can hold a word that never arrived.
        if register == Register::R
            && let Some(pe) = mask.enabled().find(|&pe| words[pe].is_nan())
        {
            return Err(Trap::in_pe(pe, FaultKind::MissingWord));
        }
        let address = self.address(place, event)?;
        if place.indexed {
            // Every address is checked before any word is written.
            let rows = mask.enabled().map(|pe| address.row_in(pe));
            let rows: Vec<usize> = rows.collect::<Outcome<_>>()?;
            for (pe, row) in mask.enabled().zip(rows) {
                self.state.memory.row_mut(row)[pe] = words[pe];
                check_size(&self.state.memory)?;
            }
        } else {
            let row = address.row_in(0)?;
            let row = self.state.memory.row_mut(row);
            for pe in mask.enabled() {
                row[pe] = words[pe];
            }
        }
        check_size(&self.state.memory)
    }
}

fn check_size(memory: &Memory) -> Outcome<()> {
    if memory.bytes() > MAX_BYTES {
        return Err(FaultKind::MemoryFull.into());
    }
    Ok(())
}
