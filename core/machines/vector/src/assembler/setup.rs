//! The machine's first state, and the arrays that are made up for a listing with no set-up.

use super::operands::Address;
use super::{Assembler, Listing, STATIC_DATA};
use crate::{
    Code, DATA_START, Float, Op, PAGE_BYTES, Program, Rare, Spacing, Start, TEXT_START,
    VECTOR_REGISTERS,
};
use lockstep_asm::{Parsed, Place};
use lockstep_parts::memory::MAX_BYTES;
use lockstep_protocol::msg;
use std::rc::Rc;

const GLOBAL_POINTER: u32 = 0x1000_8000;
const STACK_POINTER: u32 = 0x7FFF_EFFC;
/// As in MARS, the heap starts here if the static data leaves room.
const HEAP: u32 = 0x1004_0000;
/// Unmapped, after each made-up array, so that running off its end is a fault.
const GAP: u32 = 16 * PAGE_BYTES;
pub(super) const STRIDE_ELEMENTS: u32 = 2;

/// An array that was made up for a name or a base register.
pub struct Named {
    pub name: String,
    pub address: u32,
    pub size: u32,
    pub count: u32,
    /// How many of its elements are the user's.
    pub given: u32,
    pub stored: bool,
    pub(super) contents: Contents,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contents {
    Zeros,
    Scalar,
    Offsets,
    Data,
}

/// Element `index` of the nth input: small, whole and never zero.
pub fn generated(nth: usize, index: u32) -> f64 {
    f64::from(index % 100 + 1 + nth as u32)
}

/// The integer registers that an operation reads, and the floating-point ones.
pub(super) fn reads(op: &Op) -> ([u8; 2], Option<[u8; 2]>) {
    match op.code {
        Code::Rare(Rare::Float(Float::Load | Float::Store, _)) => ([op.a, 0], None),
        Code::Rare(Rare::Float(Float::Constant, _)) => ([0, 0], None),
        Code::Rare(Rare::Float(..) | Rare::FromFloat) => ([0, 0], Some([op.a, op.b])),
        _ => ([op.a, op.b], None),
    }
}

/// An operation's access to memory: whether it stores, and the bytes in an element.
pub(super) fn access(op: &Op) -> Option<(bool, u32)> {
    match op.code {
        Code::LoadByte
        | Code::LoadByteUnsigned
        | Code::LoadHalf
        | Code::LoadHalfUnsigned
        | Code::LoadWord => Some((false, 4)),
        Code::StoreByte | Code::StoreHalf | Code::StoreWord => Some((true, 4)),
        Code::Rare(Rare::Float(float @ (Float::Load | Float::Store), double)) => {
            Some((float == Float::Store, if double { 8 } else { 4 }))
        }
        _ => None,
    }
}

fn mark_load_stalls(ops: &mut [Op]) {
    for index in 1..ops.len() {
        let (load, next) = (ops[index - 1], ops[index]);
        let needs = match load.code {
            Code::Rare(_) => reads(&next).1.is_some() && [next.a, next.b].contains(&load.d),
            _ => reads(&next).0.contains(&load.d),
        };
        ops[index - 1].stalls = needs && matches!(access(&load), Some((false, _)));
    }
}

impl<'a> Assembler<'a> {
    /// The address's offset. In a listing with no set-up, a name that it never defines is a new array.
    pub(super) fn locate(&mut self, address: &Address<'a>, size: u32) -> Parsed<i64> {
        let Some(name) = address
            .unknown
            .as_ref()
            .filter(|_| self.listing.is_bare && self.final_pass)
        else {
            return self.known(address);
        };
        if self
            .listing
            .arrays
            .iter()
            .all(|array| array.name != name.text)
        {
            self.check_new_name(name)?;
        }
        let array = self.made_up(name.text, size, address.spacing, name.place)?;
        Ok(i64::from(self.listing.arrays[array].address) + address.offset)
    }

    /// It ends where its last page does.
    pub(super) fn made_up(
        &mut self,
        name: &str,
        size: u32,
        spacing: Spacing,
        place: Place,
    ) -> Parsed<usize> {
        let arrays = &mut self.listing.arrays;
        if let Some(known) = arrays.iter().position(|array| array.name == name) {
            return Ok(known);
        }
        let count = self.target.elements
            * if matches!(spacing, Spacing::Stride(_)) {
                STRIDE_ELEMENTS
            } else {
                1
            };
        let after = arrays
            .last()
            .map_or(STATIC_DATA, |last| last.address + last.size * last.count);
        let end =
            (u64::from(after + GAP) + u64::from(size * count)).next_multiple_of(PAGE_BYTES.into());
        let start = end - u64::from(size * count);
        self.memory.map(start..end).map_err(|_| {
            place.fault("limit", msg!("vector.error.data", limit = MAX_BYTES >> 20))
        })?;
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
        mark_load_stalls(&mut self.program.ops);
        self.program.entry = self.entry()?;
        self.program.elements = self.target.elements;
        let mut start = Start {
            registers: [0; _],
            floats: [0; _],
            vectors: vec![Rc::default(); VECTOR_REGISTERS],
            memory: Default::default(),
        };
        // Returning from `main` ends the run.
        start.registers[28..32].copy_from_slice(&[
            GLOBAL_POINTER,
            STACK_POINTER,
            0,
            TEXT_START + 4 * self.program.ops.len() as u32,
        ]);
        if self.listing.is_bare {
            self.supply_inputs(&mut start)?;
        } else {
            self.memory.heap = self.data_end.next_multiple_of(PAGE_BYTES).max(HEAP);
            self.memory
                .map(DATA_START.into()..self.memory.heap.into())
                .ok();
        }
        start.memory = self.memory;
        Ok((self.program, start, self.listing))
    }
}
