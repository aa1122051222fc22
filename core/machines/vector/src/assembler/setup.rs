//! The machine's first state, and the arrays that are made up for a listing with no set-up.

use super::data::too_much_data;
use super::operands::Address;
use super::registers::{GP, RA, SP};
use super::uses::{floats_read, integers_read, scalar_access};
use super::{Assembler, Listing, STATIC_DATA};
use crate::{Code, DATA_START, Op, PAGE_BYTES, Program, Spacing, Start, VECTOR_REGISTERS};
use lockstep_asm::{Parsed, Place};
use std::rc::Rc;

const GLOBAL_POINTER: u32 = 0x1000_8000;
const STACK_POINTER: u32 = 0x7FFF_EFFC;
/// As in MARS, the heap starts here if the static data leaves room.
const HEAP: u32 = 0x1004_0000;
/// So much is left unmapped after each made-up array, so that running off its end is a fault.
const GAP: u32 = 16 * PAGE_BYTES;
/// The stride that is made up for a strided access, in elements.
pub(super) const STRIDE_ELEMENTS: u32 = 2;

/// An array that was made up for a name or a base register.
pub struct Named {
    pub name: String,
    pub address: u32,
    /// The bytes in an element, and the number of elements.
    pub size: u32,
    pub count: u32,
    /// How many of its elements are the user's.
    pub given: u32,
    /// Whether the program stores into it.
    pub stored: bool,
    pub(super) contents: Contents,
}

impl Named {
    pub(super) fn end(&self) -> u32 {
        self.address + self.size * self.count
    }
}

/// What a made-up array or vector is filled with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contents {
    Zeros,
    /// Every element is the one made-up scalar.
    Scalar,
    /// The elements are offsets in bytes, for a gather or a scatter.
    Offsets,
    /// The elements are the user's, or else generated.
    Data,
}

/// Element `index` of the `nth` input. It is small, whole and never zero.
pub fn generated(nth: usize, index: u32) -> f64 {
    f64::from(index % 100 + 1 + nth as u32)
}

/// Whether `op` is a load whose result the `next` operation needs at once.
fn stalls(op: &Op, next: &Op) -> bool {
    if scalar_access(op).is_none_or(|access| access.store) {
        return false;
    }
    let loads_float = matches!(op.code, Code::Rare(_));
    if loads_float {
        floats_read(next).is_some_and(|floats| floats.contains(&op.d))
    } else {
        integers_read(next).contains(&op.d)
    }
}

impl<'a> Assembler<'a> {
    /// The offset of an address of elements of this size. In a listing with no set-up, a name that
    /// is never defined is a new array.
    pub(super) fn locate(&mut self, address: &Address<'a>, size: u32) -> Parsed<i64> {
        let name = match &address.unknown {
            Some(name) if self.listing.is_bare && self.final_pass => name,
            _ => return self.known(address),
        };
        if self.array_named(name.text).is_none() {
            self.check_new_name(name)?;
        }
        let array = self.made_up(name.text, size, address.spacing, name.place)?;
        Ok(i64::from(self.listing.arrays[array].address) + address.offset)
    }

    fn array_named(&self, name: &str) -> Option<usize> {
        self.listing
            .arrays
            .iter()
            .position(|array| array.name == name)
    }

    /// The index of the array of this name, which is made up if it is new.
    pub(super) fn made_up(
        &mut self,
        name: &str,
        size: u32,
        spacing: Spacing,
        place: Place,
    ) -> Parsed<usize> {
        if let Some(known) = self.array_named(name) {
            return Ok(known);
        }
        let count = match spacing {
            Spacing::Stride(_) => self.target.elements * STRIDE_ELEMENTS,
            Spacing::Unit | Spacing::Index(_) => self.target.elements,
        };
        let arrays = &mut self.listing.arrays;
        let earliest = arrays.last().map_or(STATIC_DATA, Named::end) + GAP;
        let bytes = u64::from(size * count);
        // The array ends where its last page does, so that the very next element is unmapped.
        let end = (u64::from(earliest) + bytes).next_multiple_of(PAGE_BYTES.into());
        let start = end - bytes;
        self.memory
            .map(start..end)
            .map_err(|_| too_much_data(place))?;
        arrays.push(Named {
            name: name.to_owned(),
            address: start as u32,
            size,
            count,
            given: 0,
            stored: false,
            contents: Contents::Zeros,
        });
        Ok(arrays.len() - 1)
    }

    pub(super) fn finish(mut self) -> Parsed<(Program, Start, Listing)> {
        let ops = &mut self.program.ops;
        for next in 1..ops.len() {
            ops[next - 1].stalls = stalls(&ops[next - 1], &ops[next]);
        }
        self.program.entry = self.entry()?;
        self.program.elements = self.target.elements;

        let mut start = Start {
            registers: [0; _],
            floats: [0; _],
            vectors: vec![Rc::default(); VECTOR_REGISTERS],
            memory: Default::default(),
        };
        start.registers[usize::from(GP)] = GLOBAL_POINTER;
        start.registers[usize::from(SP)] = STACK_POINTER;
        // Returning from `main` ends the run.
        start.registers[usize::from(RA)] = self.text_end();
        if self.listing.is_bare {
            self.supply_inputs(&mut start)?;
        } else {
            let heap = self.data_end.next_multiple_of(PAGE_BYTES).max(HEAP);
            self.memory.heap = heap;
            self.memory.map(DATA_START.into()..heap.into()).ok();
        }
        start.memory = self.memory;
        Ok((self.program, start, self.listing))
    }
}
