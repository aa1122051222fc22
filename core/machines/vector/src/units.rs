//! What vector instructions compute, and what they ask of the timing.

use super::timing::{Demand, Unit};
use super::{Action, Arithmetic, Fault, MASK, Spacing, Value, VectorMachine, VectorOp};
use lockstep_parts::formula::is_whole;
use std::rc::Rc;

impl Arithmetic {
    fn unit(self, words: bool) -> Unit {
        match self {
            Self::Add | Self::Subtract | Self::Min | Self::Max if words => Unit::IntegerAdd,
            Self::Add | Self::Subtract | Self::Min | Self::Max => Unit::Add,
            Self::Multiply => Unit::Multiply,
            Self::Divide => Unit::Reciprocal,
            Self::ShiftLeft | Self::ShiftRight => Unit::Shift,
            Self::And | Self::Or | Self::Xor | Self::Move | Self::Compare(_) => Unit::Logic,
        }
    }

    /// Words wrap at 32 bits. Doubles follow IEEE, but their bitwise operations need whole numbers.
    fn apply(self, a: f64, b: f64, words: bool) -> Result<f64, Fault> {
        let (x, y) = (a as i64, b as i64);
        let bits = match self {
            Self::Move => return Ok(a),
            Self::Compare(comparison) => return Ok(u8::from(comparison.holds(a, b)).into()),
            Self::Min => return Ok(a.min(b)),
            Self::Max => return Ok(a.max(b)),
            Self::Add if !words => return Ok(a + b),
            Self::Subtract if !words => return Ok(a - b),
            Self::Multiply if !words => return Ok(a * b),
            Self::Divide if !words => return Ok(a / b),
            _ if !is_whole(a) || !is_whole(b) => {
                return Err(Fault::NotWhole(if is_whole(a) { b } else { a }));
            }
            Self::Add => x.wrapping_add(y),
            Self::Subtract => x.wrapping_sub(y),
            Self::Multiply => x.wrapping_mul(y),
            Self::Divide => x.checked_div(y).ok_or(Fault::DivideByZero)?,
            Self::And => x & y,
            Self::Or => x | y,
            Self::Xor => x ^ y,
            Self::ShiftLeft => x.wrapping_shl(y as u32 % if words { 32 } else { 64 }),
            Self::ShiftRight if words => (x as u32).wrapping_shr(y as u32).into(),
            Self::ShiftRight => x.wrapping_shr(y as u32),
        };
        Ok(if words {
            (bits as i32).into()
        } else {
            bits as f64
        })
    }
}

impl VectorMachine {
    /// Element `index` of the current strip. One that was never written is 0.
    pub fn element(&self, value: Value, index: u32) -> f64 {
        match value {
            Value::Vector(register) => self.vectors[usize::from(register)]
                .get((self.strip.first + index) as usize)
                .copied()
                .unwrap_or(0.0),
            Value::Integer(register) => (self.registers[usize::from(register)] as i32).into(),
            Value::Double(register) => self.read_float(register, true),
            Value::Constant(value) => value,
        }
    }

    /// The elements that the mask lets through.
    fn enabled(&self) -> Vec<u32> {
        (0..self.length)
            .filter(|&index| !self.masked || self.element(Value::Vector(MASK), index) != 0.0)
            .collect()
    }

    /// Nothing is written unless every element succeeds.
    fn write(
        &mut self,
        register: u8,
        indices: &[u32],
        result: impl Fn(&Self, u32) -> Result<f64, Fault>,
    ) -> Result<(), Fault> {
        let results = indices
            .iter()
            .map(|&index| result(self, index))
            .collect::<Result<Vec<_>, _>>()?;
        let (vector, first) = (
            Rc::make_mut(&mut self.vectors[usize::from(register)]),
            self.strip.first as usize,
        );
        vector.resize(vector.len().max(first + self.length as usize), 0.0);
        indices
            .iter()
            .zip(results)
            .for_each(|(&index, result)| vector[first + index as usize] = result);
        Ok(())
    }

    /// Returns its cost in fuel.
    pub(super) fn vector_instruction(&mut self, op: &VectorOp) -> Result<u64, Fault> {
        let (words, enabled) = (op.words, self.enabled());
        let vector = |value: Value| {
            if let Value::Vector(register) = value {
                Some(register)
            } else {
                None
            }
        };
        let mut demand = Demand {
            pc: self.pc,
            length: self.length,
            masked: self.masked,
            ..Demand::default()
        };
        match op.action {
            Action::Access { .. } => self.access(op, &enabled, &mut demand)?,
            Action::Compute(arithmetic, register, a, b) => {
                // A comparison sets the whole mask, whatever the old one was.
                let all: Vec<u32> = (0..self.length).collect();
                self.write(
                    register,
                    if register == MASK { &all } else { &enabled },
                    |machine, index| {
                        arithmetic.apply(
                            machine.element(a, index),
                            machine.element(b, index),
                            words,
                        )
                    },
                )?;
                self.masked |= register == MASK;
                (demand.unit, demand.sources, demand.result) = (
                    arithmetic.unit(words),
                    [vector(a), vector(b)],
                    Some(register),
                );
            }
            Action::Sum(to, register) => {
                let mut terms = enabled
                    .iter()
                    .map(|&index| self.element(Value::Vector(register), index));
                let sum =
                    terms.try_fold(0.0, |sum, term| Arithmetic::Add.apply(sum, term, words))?;
                match to {
                    Value::Double(register) => self.write_float(register, true, sum),
                    Value::Integer(to) if register == MASK => {
                        self.registers[usize::from(to)] = enabled.len() as u32
                    }
                    Value::Integer(to) => self.registers[usize::from(to)] = sum as i64 as u32,
                    Value::Vector(_) | Value::Constant(_) => {}
                }
                (demand.unit, demand.sources, demand.to_scalar) =
                    (Arithmetic::Add.unit(words), [Some(register), None], true);
            }
            Action::Indices(register, step) => {
                // Under a mask they are packed, ready for a gather.
                let packed: Vec<u32> = (0..enabled.len() as u32).collect();
                self.write(register, &packed, |machine, index| {
                    Ok(f64::from(enabled[index as usize]) * machine.element(step, 0))
                })?;
                (demand.unit, demand.result) = (Unit::Logic, Some(register));
            }
            Action::SetLength(result, wanted) => {
                let (wanted, longest) = (self.element(wanted, 0) as i32, self.timer.rules.longest);
                let length = u32::try_from(wanted)
                    .ok()
                    .filter(|&length| length <= longest || result.is_some());
                self.length = length.ok_or(Fault::Length(wanted))?.min(longest);
                result
                    .into_iter()
                    .for_each(|register| self.registers[usize::from(register)] = self.length);
                return Ok(8);
            }
            Action::GetLength(register) => {
                self.registers[usize::from(register)] = self.length;
                return Ok(8);
            }
            Action::ClearMask | Action::Nothing => {
                self.masked &= matches!(op.action, Action::Nothing);
                return Ok(8);
            }
        }
        self.counts.vector_instructions += 1;
        self.counts.elements += u64::from(self.length);
        self.counts.flops += u64::from(demand.unit.is_arithmetic()) * enabled.len() as u64;
        self.counts.words += u64::from(demand.unit.is_memory()) * enabled.len() as u64;
        if self.length > 0 {
            self.time(demand);
        }
        Ok(100 + 4 * u64::from(self.length))
    }

    fn access(&mut self, op: &VectorOp, enabled: &[u32], demand: &mut Demand) -> Result<(), Fault> {
        let Action::Access {
            store,
            vector,
            base,
            offset,
            spacing,
        } = op.action
        else {
            return Ok(());
        };
        let size = if op.words { 4 } else { 8 };
        let base = self.registers[usize::from(base)].wrapping_add(offset);
        let (stride, index) = match spacing {
            Spacing::Unit => (size, None),
            Spacing::Stride(register) => (self.registers[usize::from(register)], None),
            Spacing::Index(register) => (0, Some(register)),
        };
        let address = |machine: &Self, element: u32| match index {
            Some(register) => {
                base.wrapping_add(machine.element(Value::Vector(register), element) as i64 as u32)
            }
            None => base.wrapping_add((machine.strip.first + element).wrapping_mul(stride)),
        };
        let places = enabled.iter().map(|&element| address(self, element));
        demand.addresses = places.fold((u32::MAX, 0), |(low, high), place| {
            (low.min(place), high.max(place))
        });
        (demand.first_word, demand.stride) = (
            address(self, 0) / size,
            index.is_none().then_some(stride as i32 / size as i32),
        );
        if store {
            enabled.iter().try_for_each(|&element| {
                self.memory
                    .load_element(address(self, element), op.words)
                    .map(drop)
            })?;
            for &element in enabled {
                self.memory.store_element(
                    address(self, element),
                    op.words,
                    self.element(Value::Vector(vector), element),
                )?;
            }
            (demand.unit, demand.sources) = (Unit::Store, [Some(vector), index]);
        } else {
            self.write(vector, enabled, |machine, element| {
                machine
                    .memory
                    .load_element(address(machine, element), op.words)
            })?;
            (demand.unit, demand.sources, demand.result) =
                (Unit::Load, [index, None], Some(vector));
        }
        Ok(())
    }
}
