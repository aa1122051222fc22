//! A listing with no set-up is given whatever it reads before it writes: arrays, vectors, scalars and strides.

use super::Assembler;
use super::setup::{Contents, Named, STRIDE_ELEMENTS, access, generated, reads};
use crate::{
    Action, Code, Float, MASK, Op, Rare, Spacing, Start, VECTOR_REGISTERS, Value, VectorOp,
};
use lockstep_asm::Parsed;
use std::rc::Rc;

const SCALAR: f64 = 2.0;

#[derive(Clone, Copy)]
enum Input {
    Vector(u8),
    Array(usize),
}

struct Access {
    base: u8,
    offset: u32,
    spacing: Spacing,
    size: u32,
    store: bool,
    contents: Contents,
}

/// What an instruction uses.
#[derive(Default)]
struct Uses {
    read: Vec<Value>,
    written: Option<Value>,
    access: Option<Access>,
    /// An integer register that it reads, and a sensible value for it.
    setting: Option<(u8, u32)>,
    /// It decides for itself how many elements there are.
    steers: bool,
    /// Running it again for each strip would change the answer.
    once_only: bool,
}

impl Assembler<'_> {
    fn is_index(&self, register: u8) -> bool {
        self.indices.contains(&register)
    }

    fn find_indices(&mut self) {
        for op in &self.program.vector_ops {
            if let Action::Access {
                spacing: Spacing::Index(register),
                ..
            } = op.action
                && !self.indices.contains(&register)
            {
                self.indices.push(register);
            }
        }
    }

    fn vector_uses(&self, op: VectorOp) -> Uses {
        let (size, none) = (if op.words { 4 } else { 8 }, Uses::default());
        match op.action {
            Action::Access {
                store,
                vector,
                base,
                offset,
                spacing,
            } => {
                let contents = if !store && self.is_index(vector) {
                    Contents::Offsets
                } else {
                    Contents::Data
                };
                let index = if let Spacing::Index(index) = spacing {
                    Some(index)
                } else {
                    None
                };
                Uses {
                    read: index
                        .into_iter()
                        .chain(store.then_some(vector))
                        .map(Value::Vector)
                        .collect(),
                    written: (!store).then_some(Value::Vector(vector)),
                    access: Some(Access {
                        base,
                        offset,
                        spacing,
                        size,
                        store,
                        contents,
                    }),
                    setting: if let Spacing::Stride(stride) = spacing {
                        Some((stride, STRIDE_ELEMENTS * size))
                    } else {
                        None
                    },
                    ..none
                }
            }
            Action::Compute(_, d, a, b) => Uses {
                read: vec![a, b],
                written: Some(Value::Vector(d)),
                ..none
            },
            Action::Sum(to, vector) => Uses {
                read: vec![Value::Vector(vector)],
                written: Some(to),
                once_only: true,
                ..none
            },
            Action::Indices(d, step) => Uses {
                read: vec![step],
                written: Some(Value::Vector(d)),
                once_only: true,
                ..none
            },
            Action::SetLength(d, wanted) => {
                let setting = if let Value::Integer(wanted) = wanted {
                    Some((wanted, self.target.elements))
                } else {
                    None
                };
                Uses {
                    written: d.map(Value::Integer),
                    setting,
                    steers: true,
                    ..none
                }
            }
            Action::GetLength(d) => Uses {
                written: Some(Value::Integer(d)),
                once_only: true,
                ..none
            },
            Action::ClearMask | Action::Nothing => none,
        }
    }

    fn scalar_uses(&self, op: &Op) -> Uses {
        let contents = if self.program.vector_ops.is_empty() {
            Contents::Data
        } else {
            Contents::Scalar
        };
        let access = access(op).map(|(store, size)| Access {
            base: op.a,
            offset: op.immediate,
            spacing: Spacing::Unit,
            size,
            store,
            contents,
        });
        let floating = matches!(op.code, Code::Rare(Rare::Float(..) | Rare::ToFloat));
        let loads_constant = matches!(
            op.code,
            Code::Rare(Rare::Float(Float::Load | Float::Constant, _))
        ) || (op.code, op.a, op.b) == (Code::Add, 0, 0);
        Uses {
            // Only the books' own registers are given values; MIPS's start at 0.
            read: reads(op)
                .1
                .into_iter()
                .flatten()
                .filter(|&float| float >= 64)
                .map(Value::Double)
                .collect(),
            written: access
                .as_ref()
                .is_none_or(|access| !access.store)
                .then_some(if floating {
                    Value::Double(op.d)
                } else {
                    Value::Integer(op.d)
                }),
            access,
            setting: None,
            steers: matches!(
                op.code,
                Code::BranchEqual
                    | Code::BranchUnequal
                    | Code::Jump
                    | Code::JumpRegister
                    | Code::Rare(Rare::Branch(..) | Rare::BranchOnFlag(_))
            ),
            once_only: !loads_constant,
        }
    }

    /// Goes through the program in the order written, following each unset register to where it is used.
    pub(super) fn supply_inputs(&mut self, start: &mut Start) -> Parsed<()> {
        let mut origin: [Option<u8>; 256] = std::array::from_fn(|register| {
            (!matches!(register, 0 | 28..64)).then_some(register as u8)
        });
        let (mut floats_set, mut vectors_set, mut inputs) =
            ([false; 256], [false; VECTOR_REGISTERS], Vec::new());
        self.program.exercise = !self.program.vector_ops.is_empty();
        self.find_indices();
        for (pc, op) in self.program.ops.clone().iter().enumerate() {
            let uses = if op.code == Code::Vector {
                self.vector_uses(self.program.vector_ops[op.target as usize])
            } else {
                self.scalar_uses(op)
            };
            self.program.exercise &= !uses.steers;
            self.listing.once_only = self.listing.once_only.or(uses.once_only.then_some(pc));
            if let Some(access) = &uses.access {
                inputs.extend(self.note_access(
                    access,
                    origin[usize::from(access.base)],
                    pc,
                    start,
                )?);
            }
            let integers = uses.read.iter().filter_map(|value| {
                if let Value::Integer(integer) = value {
                    Some((*integer, SCALAR as u32))
                } else {
                    None
                }
            });
            for (register, value) in integers
                .chain(uses.setting)
                .filter(|&(register, _)| origin[usize::from(register)] == Some(register))
            {
                start.registers[usize::from(register)] = value;
            }
            for value in uses.read {
                match value {
                    Value::Vector(vector)
                        if vector != MASK
                            && !std::mem::replace(&mut vectors_set[usize::from(vector)], true) =>
                    {
                        inputs.push(Input::Vector(vector))
                    }
                    Value::Double(float) if !floats_set[usize::from(float)] => {
                        start.floats[usize::from(float | 1)] = (SCALAR.to_bits() >> 32) as u32
                    }
                    _ => {}
                }
            }
            match uses.written {
                Some(Value::Vector(vector)) => vectors_set[usize::from(vector)] = true,
                Some(Value::Double(float)) => floats_set[usize::from(float)] = true,
                // An address that has had an offset added is still that array's.
                Some(Value::Integer(integer)) => {
                    let adds = matches!(op.code, Code::Add | Code::AddTrapping);
                    origin[usize::from(integer)] = origin[usize::from(op.a)]
                        .or(origin[usize::from(op.b)])
                        .filter(|_| adds);
                }
                _ => {}
            }
        }
        self.fill(&inputs, start);
        Ok(())
    }

    /// `origin` is the unset register that its address comes from. Returns its array, if this is the first read of it.
    fn note_access(
        &mut self,
        access: &Access,
        origin: Option<u8>,
        pc: usize,
        start: &mut Start,
    ) -> Parsed<Option<Input>> {
        let holds = |array: &Named| {
            (array.address..array.address + array.size * array.count).contains(&access.offset)
        };
        let index = match (self.listing.arrays.iter().position(holds), origin) {
            (Some(named), _) => named,
            (None, Some(register)) => {
                let name = self.listing.integers[&register].clone();
                let index = self.made_up(
                    &name,
                    access.size,
                    access.spacing,
                    self.listing.source[pc].1,
                )?;
                start.registers[usize::from(register)] = self.listing.arrays[index].address;
                index
            }
            (None, None) => return Ok(None),
        };
        let array = &mut self.listing.arrays[index];
        array.stored |= access.store;
        let first_read = !array.stored && array.contents == Contents::Zeros;
        array.contents = if first_read {
            access.contents
        } else {
            array.contents
        };
        Ok(first_read.then_some(Input::Array(index)))
    }

    /// The user's two lists go to the first two inputs that take data.
    fn fill(&mut self, inputs: &[Input], start: &mut Start) {
        let (mut nth, elements) = (0, self.target.elements);
        for &input in inputs {
            let (contents, size) = match input {
                Input::Array(array) => (
                    self.listing.arrays[array].contents,
                    self.listing.arrays[array].size,
                ),
                Input::Vector(vector) => {
                    let size = if self.program.vector_ops.iter().any(|op| op.words) {
                        4
                    } else {
                        8
                    };
                    (
                        if self.is_index(vector) {
                            Contents::Offsets
                        } else {
                            Contents::Data
                        },
                        size,
                    )
                }
            };
            let given = [self.target.values, self.target.weights]
                .get(nth)
                .copied()
                .unwrap_or_default();
            let value = |index: u32| match contents {
                Contents::Data => given
                    .get(index as usize)
                    .copied()
                    .unwrap_or(generated(nth, index)),
                Contents::Offsets => f64::from(size * (elements - 1 - index % elements)),
                Contents::Scalar | Contents::Zeros => SCALAR,
            };
            match input {
                Input::Vector(vector) => {
                    start.vectors[usize::from(vector)] = Rc::new((0..elements).map(value).collect())
                }
                Input::Array(array) => {
                    if contents == Contents::Data {
                        self.listing.arrays[array].given = given.len() as u32;
                    }
                    let Named { address, count, .. } = self.listing.arrays[array];
                    (0..count)
                        .try_for_each(|index| {
                            self.memory.store_element(
                                address + size * index,
                                size == 4,
                                value(index),
                            )
                        })
                        .ok();
                }
            }
            if contents == Contents::Data {
                self.listing
                    .takes
                    .get_mut(nth)
                    .into_iter()
                    .for_each(|taken| *taken = Some(size));
                nth += 1;
            }
        }
    }
}
