//! The machine's registers and memory, as a debugger reads and writes them.
//!
//! The scalar loop keeps no record of what it did. So what the latest instruction touched is worked
//! out afterwards, from the instruction and the registers.

use super::{Action, Code, Float, HI, LO, MASK, Op, Rare, Spacing, Value, VectorMachine, VectorOp};
use lockstep_parts::pokes::{Location, Pokeable, Pokes};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Store {
    /// The integer registers, by their number.
    Integers,
    /// The floating-point registers, by their number. A double takes two.
    Floats,
    /// One vector register, by element through all the strips. Its bits are those of an `f64`.
    Vector(u8),
    Length,
    /// The memory, by byte.
    Memory,
}

/// The elements that the latest vector instruction worked on.
pub(super) struct Elements {
    /// The index of the strip's first element, from which the others count.
    pub first: u32,
    pub length: u32,
    pub enabled: Vec<u32>,
}

/// The elements of memory that one instruction loads or stores.
pub struct Access {
    pub addresses: Vec<u32>,
    /// The bytes in an element.
    pub size: u32,
    pub is_store: bool,
}

impl Access {
    pub fn covers(&self, location: Location<Store>) -> bool {
        let element = |address: u32| Location::span(Store::Memory, address.into(), self.size);
        let mut elements = self.addresses.iter().copied().map(element);
        elements.any(|element| element.overlaps(&location))
    }
}

fn element_bytes(op: &VectorOp) -> u32 {
    if op.words { 4 } else { 8 }
}

impl VectorMachine {
    fn latest_op(&self) -> Option<&Op> {
        Some(&self.program.ops[self.recent().next_back()?])
    }

    fn vector_op(&self, op: &Op) -> Option<&VectorOp> {
        (op.code == Code::Vector).then(|| &self.program.vector_ops[op.target as usize])
    }

    /// What the latest instruction loaded or stored.
    pub fn latest_access(&self) -> Option<Access> {
        let op = self.latest_op()?;
        match self.vector_op(op) {
            Some(op) => self.vector_access(op),
            None => self.scalar_access(op),
        }
    }

    /// An address at or near which one of the last few instructions loaded or stored.
    pub fn recent_address(&self) -> Option<u32> {
        self.recent().rev().find_map(|pc| {
            let op = &self.program.ops[pc];
            let Some(vector_op) = self.vector_op(op) else {
                return Some(self.scalar_access(op)?.addresses[0]);
            };
            let mut demands = self.timer.recent.iter().rev().map(|timed| timed.demand);
            let demand = demands.find(|demand| demand.pc == pc && demand.unit.is_memory())?;
            Some(demand.first_word * element_bytes(vector_op))
        })
    }

    /// The access that `op` would make with the registers as they are now.
    fn scalar_access(&self, op: &Op) -> Option<Access> {
        let (size, is_store) = match op.code {
            Code::StoreByte => (1, true),
            Code::StoreHalf => (2, true),
            Code::StoreWord => (4, true),
            Code::Rare(Rare::Float(Float::Store, precision)) => (precision.bytes(), true),
            Code::Rare(Rare::Float(Float::Load, precision)) => (precision.bytes(), false),
            // A load into its own base register has lost its address.
            _ if op.d == op.a => return None,
            Code::LoadByte | Code::LoadByteUnsigned => (1, false),
            Code::LoadHalf | Code::LoadHalfUnsigned => (2, false),
            Code::LoadWord => (4, false),
            _ => return None,
        };
        let base = self.registers[usize::from(op.a)];
        Some(Access {
            addresses: vec![base.wrapping_add(op.immediate)],
            size,
            is_store,
        })
    }

    fn vector_access(&self, op: &VectorOp) -> Option<Access> {
        let Action::Access {
            store,
            base,
            offset,
            spacing,
            ..
        } = op.action
        else {
            return None;
        };
        let Elements { first, enabled, .. } = &**self.latest_elements.as_ref()?;
        let size = element_bytes(op);
        let base = self.registers[usize::from(base)].wrapping_add(offset);
        let address_of = |element: &u32| {
            let index = first + element;
            base.wrapping_add(match spacing {
                Spacing::Unit => index.wrapping_mul(size),
                Spacing::Stride(stride) => index.wrapping_mul(self.registers[usize::from(stride)]),
                Spacing::Index(offsets) => self.vector_word(offsets, index as usize) as i64 as u32,
            })
        };
        Some(Access {
            addresses: enabled.iter().map(address_of).collect(),
            size,
            is_store: store,
        })
    }

    fn vector_word(&self, register: u8, index: usize) -> f64 {
        let vector = &self.vectors[usize::from(register)];
        vector.get(index).copied().unwrap_or(0.0)
    }

    fn scalar_writes(&self, op: &Op, location: Location<Store>) -> bool {
        let integer = |number: u8| Location::at(Store::Integers, number.into()) == location;
        let floats = |count| Location::span(Store::Floats, op.d.into(), count).overlaps(&location);
        let test = self.registers[usize::from(op.b)];
        match op.code {
            Code::StoreByte | Code::StoreHalf | Code::StoreWord => false,
            Code::BranchEqual | Code::BranchUnequal | Code::Syscall => false,
            Code::MoveIfZero => test == 0 && integer(op.d),
            Code::MoveUnlessZero => test != 0 && integer(op.d),
            Code::Multiply => integer(op.d) || integer(HI) || integer(LO),
            Code::Rare(rare) => match rare {
                Rare::Branch(..) | Rare::BranchOnFlag { .. } => false,
                Rare::Set(..) | Rare::FromFloat => integer(op.d),
                Rare::Product(_) | Rare::AddProduct(_) => integer(HI) || integer(LO),
                Rare::Divide(_) | Rare::Quotient(_) | Rare::Remainder(_) => {
                    integer(op.d) || integer(HI) || integer(LO)
                }
                Rare::ToFloat => floats(1),
                Rare::Float(float, precision) => match float {
                    Float::Store | Float::Less | Float::AtMost | Float::Equal => false,
                    Float::Truncate | Float::Round | Float::Floor | Float::Ceil => floats(1),
                    _ => floats(precision.bytes() / 4),
                },
            },
            _ => integer(op.d),
        }
    }

    fn vector_writes(&self, op: &VectorOp, location: Location<Store>) -> bool {
        let integer = |number: u8| Location::at(Store::Integers, number.into()) == location;
        // The element that the location is in this register, counted from the strip's first.
        let element_of = |register: u8| {
            let elements = self.latest_elements.as_ref()?;
            let index = (location.index as u32).checked_sub(elements.first)?;
            (location.store == Store::Vector(register)).then_some((index, elements))
        };
        match op.action {
            Action::Compute(_, MASK, ..) => {
                element_of(MASK).is_some_and(|(index, elements)| index < elements.length)
            }
            Action::Access { store: true, .. } => false,
            Action::Access { vector, .. } | Action::Compute(_, vector, ..) => element_of(vector)
                .is_some_and(|(index, elements)| elements.enabled.binary_search(&index).is_ok()),
            Action::Indices(vector, _) => element_of(vector)
                .is_some_and(|(index, elements)| (index as usize) < elements.enabled.len()),
            Action::Sum(Value::Double(number), _) => {
                Location::span(Store::Floats, number.into(), 2).overlaps(&location)
            }
            Action::Sum(Value::Integer(number), _) | Action::GetLength(number) => integer(number),
            Action::SetLength(result, _) => {
                location.store == Store::Length || result.is_some_and(integer)
            }
            Action::Sum(..) | Action::ClearMask | Action::Nothing => false,
        }
    }
}

impl Pokeable for VectorMachine {
    type Store = Store;

    fn steps(&self) -> u64 {
        self.steps
    }

    fn pokes(&self) -> &Pokes<Store> {
        &self.pokes
    }

    fn pokes_mut(&mut self) -> &mut Pokes<Store> {
        &mut self.pokes
    }

    fn peek(&self, location: Location<Store>) -> Option<u64> {
        let index = location.index as usize;
        let mut bits = 0;
        match location.store {
            Store::Integers => bits = self.registers[index].into(),
            Store::Floats => {
                for half in 0..location.length as usize {
                    bits |= u64::from(self.floats[index + half]) << (32 * half);
                }
            }
            Store::Vector(register) => bits = self.vector_word(register, index).to_bits(),
            Store::Length => bits = self.length.into(),
            Store::Memory => {
                for byte in 0..location.length {
                    let address = (index as u32).checked_add(byte)?;
                    bits |= u64::from(self.memory.load(address, 1).ok()?) << (8 * byte);
                }
            }
        }
        Some(bits)
    }

    fn poke(&mut self, location: Location<Store>, bits: u64) {
        let index = location.index as usize;
        match location.store {
            Store::Integers => self.registers[index] = bits as u32,
            Store::Floats => {
                for half in 0..location.length as usize {
                    self.floats[index + half] = (bits >> (32 * half)) as u32;
                }
            }
            Store::Vector(register) => {
                let vector = Rc::make_mut(&mut self.vectors[usize::from(register)]);
                vector.resize(vector.len().max(index + 1), 0.0);
                vector[index] = f64::from_bits(bits);
            }
            Store::Length => self.length = bits as u32,
            Store::Memory => {
                for byte in 0..location.length {
                    let value = (bits >> (8 * byte)) as u32;
                    self.memory.store(index as u32 + byte, 1, value).ok();
                }
            }
        }
    }

    fn has_written(&self, location: Location<Store>) -> bool {
        let Some(op) = self.latest_op() else {
            return false;
        };
        if self.ticked || self.fault.is_some() {
            return false;
        }
        if location.store == Store::Memory {
            let access = self.latest_access();
            return access.is_some_and(|access| access.is_store && access.covers(location));
        }
        match self.vector_op(op) {
            Some(op) => self.vector_writes(op, location),
            None => self.scalar_writes(op, location),
        }
    }
}
