//! Gives a listing with no set-up whatever it reads before it writes: arrays, vectors, scalars and
//! strides.
//!
//! This is one forward pass of data-flow analysis over the program in the order written, with jumps
//! ignored. It tracks each integer register's *origin*: the unset register that its value was
//! derived from by additions. An access through a register whose origin is `Rx` is then an access
//! to an array `Rx`, which is made up on the spot. Whatever is read before it is written is an
//! input, and the user's lists go to the first two inputs that hold data.

use super::Assembler;
use super::registers::{BOOK, GP, ZERO};
use super::setup::{Contents, Named, generated};
use super::uses::{Access, Uses};
use super::vector::Elements;
use crate::{Action, Code, MASK, Op, Spacing, Start, VECTOR_REGISTERS, Value};
use lockstep_asm::Parsed;
use std::rc::Rc;

/// The value of every scalar that is made up.
const SCALAR: f64 = 2.0;

#[derive(Clone, Copy)]
enum Input {
    Vector(u8),
    /// An index into the listing's arrays.
    Array(usize),
}

/// What is known at one point of the program.
struct Flow {
    origins: [Option<u8>; 256],
    floats_set: [bool; 256],
    vectors_set: [bool; VECTOR_REGISTERS],
    /// The inputs so far, in the order in which they are first read.
    inputs: Vec<Input>,
}

impl Flow {
    fn new() -> Self {
        let origin = |register| match register as u8 {
            // These registers have their values from the start.
            ZERO | GP..BOOK => None,
            unset => Some(unset),
        };
        Self {
            origins: std::array::from_fn(origin),
            floats_set: [false; 256],
            vectors_set: [false; VECTOR_REGISTERS],
            inputs: Vec::new(),
        }
    }

    fn origin(&self, register: u8) -> Option<u8> {
        self.origins[usize::from(register)]
    }

    fn note_reads(&mut self, uses: &Uses, start: &mut Start) {
        for &value in &uses.read {
            match value {
                Value::Integer(register) => self.supply_integer(register, SCALAR as u32, start),
                Value::Double(register) if !self.floats_set[usize::from(register)] => {
                    // A double's high word is in the odd register of its pair.
                    start.floats[usize::from(register | 1)] = (SCALAR.to_bits() >> 32) as u32;
                }
                Value::Vector(register)
                    if register != MASK && !self.vectors_set[usize::from(register)] =>
                {
                    self.vectors_set[usize::from(register)] = true;
                    self.inputs.push(Input::Vector(register));
                }
                _ => {}
            }
        }
        if let Some(setting) = &uses.setting {
            self.supply_integer(setting.register, setting.value, start);
        }
    }

    /// Gives a register its first value, if it is still unset.
    fn supply_integer(&self, register: u8, value: u32, start: &mut Start) {
        if self.origin(register) == Some(register) {
            start.registers[usize::from(register)] = value;
        }
    }

    fn note_write(&mut self, written: Value, op: &Op) {
        match written {
            Value::Vector(register) => self.vectors_set[usize::from(register)] = true,
            Value::Double(register) => self.floats_set[usize::from(register)] = true,
            // An address that has had an offset added is still in the same array.
            Value::Integer(register) => {
                self.origins[usize::from(register)] = match op.code {
                    Code::Add | Code::AddTrapping => self.origin(op.a).or(self.origin(op.b)),
                    _ => None,
                };
            }
            Value::Constant(_) => {}
        }
    }
}

impl Assembler<'_> {
    pub(super) fn supply_inputs(&mut self, start: &mut Start) -> Parsed<()> {
        let vector_contents = self.vector_contents();
        let mut flow = Flow::new();
        self.program.exercise = !self.program.vector_ops.is_empty();
        for pc in 0..self.program.ops.len() {
            let op = self.program.ops[pc];
            let uses = self.uses(&op);
            if uses.steers {
                self.program.exercise = false;
            }
            if uses.once_only {
                self.listing.once_only.get_or_insert(pc);
            }
            if let Some(access) = &uses.access
                && let Some(index) =
                    self.array_accessed(access, flow.origin(access.base), pc, start)?
            {
                let contents = match access.vector {
                    Some(register) => vector_contents[usize::from(register)],
                    // Beside vector instructions, a scalar load fetches a factor or a term.
                    None if !self.program.vector_ops.is_empty() => Contents::Scalar,
                    None => Contents::Data,
                };
                let array = &mut self.listing.arrays[index];
                array.stored |= access.store;
                if !array.stored && array.contents == Contents::Zeros {
                    array.contents = contents;
                    flow.inputs.push(Input::Array(index));
                }
            }
            flow.note_reads(&uses, start);
            if let Some(written) = uses.written {
                flow.note_write(written, &op);
            }
        }
        self.fill(&flow.inputs, &vector_contents, start);
        Ok(())
    }

    fn uses(&self, op: &Op) -> Uses {
        if op.code == Code::Vector {
            Uses::of_vector(
                self.program.vector_ops[op.target as usize],
                self.target.elements,
            )
        } else {
            Uses::of_scalar(op)
        }
    }

    /// What each vector register should hold: offsets if a gather or a scatter takes its indices
    /// from it, and otherwise data.
    fn vector_contents(&self) -> [Contents; VECTOR_REGISTERS] {
        let mut contents = [Contents::Data; VECTOR_REGISTERS];
        for op in &self.program.vector_ops {
            if let Action::Access {
                spacing: Spacing::Index(register),
                ..
            } = op.action
            {
                contents[usize::from(register)] = Contents::Offsets;
            }
        }
        contents
    }

    /// The index of the array that the instruction at `pc` accesses. If its address comes from the
    /// unset register `origin`, an array is made up for that register.
    fn array_accessed(
        &mut self,
        access: &Access,
        origin: Option<u8>,
        pc: usize,
        start: &mut Start,
    ) -> Parsed<Option<usize>> {
        let holds_offset = |array: &Named| (array.address..array.end()).contains(&access.offset);
        if let Some(named) = self.listing.arrays.iter().position(holds_offset) {
            return Ok(Some(named));
        }
        let Some(register) = origin else {
            return Ok(None);
        };
        let name = self.listing.integers[&register].clone();
        let place = self.listing.source[pc].place;
        let index = self.made_up(&name, access.size, access.spacing, place)?;
        start.registers[usize::from(register)] = self.listing.arrays[index].address;
        Ok(Some(index))
    }

    /// Gives every input its values.
    fn fill(&mut self, inputs: &[Input], vector_contents: &[Contents], start: &mut Start) {
        let has_words = self.program.vector_ops.iter().any(|op| op.words);
        let in_registers = if has_words {
            Elements::Words
        } else {
            Elements::Doubles
        };
        let elements = self.target.elements;
        // This counts the inputs that hold data.
        let mut nth = 0;
        for &input in inputs {
            let (contents, size) = match input {
                Input::Vector(register) => {
                    (vector_contents[usize::from(register)], in_registers.bytes())
                }
                Input::Array(index) => {
                    let array = &self.listing.arrays[index];
                    (array.contents, array.size)
                }
            };
            let given = self.target.list(nth);
            let value = |index: u32| match contents {
                Contents::Data => given
                    .get(index as usize)
                    .copied()
                    .unwrap_or(generated(nth, index)),
                // The offsets go through the elements backwards.
                Contents::Offsets => f64::from(size * (elements - 1 - index % elements)),
                Contents::Scalar | Contents::Zeros => SCALAR,
            };
            match input {
                Input::Vector(register) => {
                    start.vectors[usize::from(register)] =
                        Rc::new((0..elements).map(value).collect());
                }
                Input::Array(index) => {
                    if contents == Contents::Data {
                        self.listing.arrays[index].given = given.len() as u32;
                    }
                    self.fill_array(index, value);
                }
            }
            if contents == Contents::Data {
                if let Some(taken) = self.listing.takes.get_mut(nth) {
                    *taken = Some(size);
                }
                nth += 1;
            }
        }
    }

    fn fill_array(&mut self, array: usize, value: impl Fn(u32) -> f64) {
        let Named {
            address,
            size,
            count,
            ..
        } = self.listing.arrays[array];
        let is_word = size == Elements::Words.bytes();
        for index in 0..count {
            let stored = self
                .memory
                .store_element(address + size * index, is_word, value(index));
            if stored.is_err() {
                break;
            }
        }
    }
}
