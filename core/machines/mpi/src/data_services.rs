//! The services that concern only one rank's own data: its datatypes, and the copying and combining
//! that collectives do between their messages.

use crate::Mistake;
use crate::buffer::Buffer;
use crate::datatype::{
    BASIC_TYPES, DENSE, Datatype, DerivedTypeId, FIRST_TYPE, Family, MAX_BLOCKS,
};
use crate::items::Items;
use crate::reduce::{Op, Reduction};
use crate::turn::{Answer, Turn};
use lockstep_cc::ir::{Home, Program, Scalar, Shape};
use lockstep_protocol::msg;
use lockstep_vm::fault::{Fault, Misuse};
use lockstep_vm::inspect;
use lockstep_vm::memory::Origin;
use std::rc::Rc;

const MAX_DERIVED_TYPES: usize = 1 << 16;

// These are what `mpi.h` can ask about a datatype, besides its alignment.
const SIZE: i32 = 0;
const LOWER_BOUND: i32 = 1;
const EXTENT: i32 = 2;

/// Datatypes.
impl Turn<'_> {
    fn datatype(&self, handle: i32) -> Answer<&Rc<Datatype>> {
        let index = handle.wrapping_sub(FIRST_TYPE) as u32 as usize;
        if let Some(predefined) = self.world.predefined_types.get(index) {
            return Ok(predefined);
        }
        let id = DerivedTypeId::from_handle(handle);
        let derived = self.rank.derived_types.get(id);
        Ok(derived.ok_or_else(|| Mistake::bad_argument("type", handle.into(), 0))?)
    }

    pub fn derived_type(&mut self, handle: i32) -> Answer<&mut Datatype> {
        if self.datatype(handle)?.basic.is_some() {
            return Err(Mistake::bad_argument("predefined", handle.into(), 0).into());
        }
        let id = DerivedTypeId::from_handle(handle);
        Ok(Rc::make_mut(&mut self.rank.derived_types[id]))
    }

    /// Checks the count and the datatype that a program gave for a buffer.
    pub fn items(&self, count: i64, handle: i32) -> Answer<Items> {
        let datatype = self.datatype(handle & !DENSE)?.clone();
        let count = checked_count(count)?;
        if !datatype.is_committed {
            return Err(Mistake::bad_argument("uncommitted", 0, 0).into());
        }
        Ok(Items { count, datatype })
    }

    /// Returns the handle of a new, empty datatype.
    pub fn new_type(&mut self) -> Answer {
        if self.rank.derived_types.count() >= MAX_DERIVED_TYPES {
            return Err(Mistake::bad_argument("too-many", 0, MAX_DERIVED_TYPES as i64).into());
        }
        Ok(self.rank.derived_types.insert(Rc::default()).handle())
    }

    /// Adds `count` of the type `part` to a derived type.
    pub fn append(&mut self, handle: i32, part: i32, displacement: i64, count: i64) -> Answer<()> {
        let part = self.datatype(part)?.clone();
        let count = checked_count(count)?;
        let whole = self.derived_type(handle)?;
        let footprint_before = whole.footprint();
        if whole.append(&part, displacement, count).is_err() {
            return Err(Mistake::bad_argument("too-many", 0, MAX_BLOCKS as i64).into());
        }
        let added = whole.footprint() - footprint_before;
        self.world.bytes_in_use += added;
        self.world.fuel += added;
        Ok(())
    }

    /// Committing a predefined type is allowed, and does nothing.
    pub fn commit_type(&mut self, handle: i32) -> Answer<()> {
        if !self.datatype(handle)?.is_committed {
            self.derived_type(handle)?.is_committed = true;
        }
        Ok(())
    }

    pub fn free_type(&mut self, handle: i32) -> Answer<()> {
        self.world.bytes_in_use -= self.derived_type(handle)?.footprint();
        let id = DerivedTypeId::from_handle(handle);
        self.rank.derived_types.remove(id);
        Ok(())
    }

    pub fn measure_type(&self, handle: i32, what: i32) -> Answer {
        let datatype = self.datatype(handle)?;
        Ok(match what {
            SIZE => datatype.size,
            LOWER_BOUND => datatype.bounds.map_or(0, |bounds| bounds.lower as u64),
            EXTENT => datatype.extent() as u64,
            _ => datatype.alignment.max(1).into(),
        })
    }

    /// The offset or the length of one of a committed type's blocks, or 0 past the last.
    pub fn block(&self, handle: i32, index: i64, wants_length: bool) -> Answer {
        let datatype = self.items(1, handle)?.datatype;
        Ok(match datatype.blocks.get(index as usize) {
            Some(block) if wants_length => block.length,
            Some(block) => block.offset as u64,
            None => 0,
        })
    }

    /// Reports a buffer that was declared as numbers of one kind and is given the type for another.
    pub fn check_declaration(&mut self, buffer: &Buffer) {
        if let Some(mistake) = self.misdeclaration(buffer) {
            self.report(mistake);
        }
    }

    fn misdeclaration(&self, buffer: &Buffer) -> Option<Mistake> {
        let given = buffer.items.datatype.basic?;
        if given.family != Family::Number || buffer.items.count == 0 || buffer.is_dense {
            return None;
        }
        let program = &self.world.image.program;
        let origin = self.rank.memory.object(buffer.pointer)?.origin;
        let declared = declared_scalar(program, origin)?;

        // Signedness does not matter, and single bytes may stand for anything.
        let is_alike = declared.size() == given.scalar.size()
            && declared.is_float() == given.scalar.is_float();
        if is_alike || declared.size().min(given.scalar.size()) <= 1 {
            return None;
        }
        let right = BASIC_TYPES.iter().find(|basic| basic.scalar == declared)?;
        let name = inspect::declared_name(program, origin)?;
        let message = msg!(
            "mpi.fault.declared",
            name = &*name,
            given = given.name,
            right = right.name
        );
        Some(Mistake::minor("type-mismatch", message))
    }
}

/// The local parts of collectives.
impl Turn<'_> {
    /// Gives a rank its own share, which needs no message but must fit as if it were one.
    pub fn copy(&mut self, to: &Buffer, from: &Buffer) -> Answer<()> {
        self.check_declaration(from);
        self.check_declaration(to);
        let payload = from.read(&self.rank.memory, from.items.bytes())?;
        if !to.items.match_exactly(&from.items) {
            let message = msg!(
                "mpi.fault.own-share",
                sent = from.items.text(),
                wanted = to.items.text()
            );
            return Err(Mistake::fatal("collective-mismatch", message).into());
        }
        self.world.fuel += from.items.bytes() / 2;
        to.write(&mut self.rank.memory, &payload)?;
        self.touch(from, from.items.bytes(), false);
        self.touch(to, from.items.bytes(), true);
        Ok(())
    }

    /// Checks that the operation suits a rank's values, and that they have all been set.
    pub fn check_operands(&mut self, values: &Buffer, op: i32) -> Answer<()> {
        reduction(&values.items, op)?;
        if !self.world.settings.checks {
            return Ok(());
        }
        let memory = &self.rank.memory;
        let payload = values.read(memory, values.items.bytes())?;
        if let Some(gap) = payload.unset.first() {
            let datatype = &values.items.datatype;
            let index = u64::from(gap.start) / datatype.size;
            let offset = index as i64 * datatype.extent();
            let mut access = memory.access_at(values.pointer, offset, datatype.size, false);
            access.stride = datatype.extent() as u32;
            self.report_fault(Fault::Memory(Misuse::Unset, access));
        }
        Ok(())
    }

    /// Combines the values in `left` into as many values at `right_pointer`.
    pub fn combine(&mut self, left: &Buffer, op: i32, right_pointer: u64) -> Answer<()> {
        let right = Buffer {
            pointer: right_pointer,
            ..left.clone()
        };
        let bytes = left.items.bytes();
        let memory = &mut self.rank.memory;
        let mut result = right.read(memory, bytes)?;
        let reduction = reduction(&left.items, op)?;
        reduction.combine(&left.read(memory, bytes)?, &mut result);
        right.write(memory, &result)?;
        self.world.fuel += 2 * bytes;
        Ok(())
    }
}

fn checked_count(count: i64) -> Answer {
    Ok(u64::try_from(count).map_err(|_| Mistake::bad_argument("count", count, 0))?)
}

/// The type of a variable or of its elements, if that is a number.
fn declared_scalar(program: &Program, origin: Origin) -> Option<Scalar> {
    let mut shape = match origin {
        Origin::Global(index) => &program.globals[index as usize].shape,
        Origin::Slot { function, slot } => {
            let mut variables = program.functions[function.index()].variables.iter();
            let variable = variables.find(|own| own.home == Home::Slot(slot) && !own.indirect)?;
            &variable.shape
        }
        _ => return None,
    };
    while let Shape::Array(element, _) = shape {
        shape = element;
    }
    match *shape {
        Shape::Scalar(scalar) => Some(scalar),
        _ => None,
    }
}

fn reduction(items: &Items, handle: i32) -> Answer<Reduction> {
    let Some(op) = Op::from_handle(handle) else {
        return Err(Mistake::bad_argument("op", handle.into(), 0).into());
    };
    let basic = items.datatype.basic;
    let reduction = basic.and_then(|basic| Reduction::new(op, basic));
    Ok(reduction.ok_or_else(|| op.undefined_for(items))?)
}
