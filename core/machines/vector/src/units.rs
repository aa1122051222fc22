//! What vector instructions compute, and what they ask of the timing.

use super::stores::Elements;
use super::timing::{Demand, Footprint, Unit};
use super::{Action, Arithmetic, Fault, MASK, Precision, Spacing, Value, VectorMachine, VectorOp};
use lockstep_parts::formula::is_whole;
use std::rc::Rc;

/// The fuel for an instruction that only sets or reads the length or the mask.
const CONTROL_FUEL: u64 = 8;
const FUEL_PER_INSTRUCTION: u64 = 100;
const FUEL_PER_ELEMENT: u64 = 4;

impl Value {
    fn vector_register(self) -> Option<u8> {
        match self {
            Self::Vector(register) => Some(register),
            _ => None,
        }
    }
}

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
        let x = a as i64;
        let y = b as i64;
        let bits = match self {
            Self::Move => return Ok(a),
            Self::Compare(comparison) => return Ok(u8::from(comparison.holds(a, b)).into()),
            Self::Min => return Ok(a.min(b)),
            Self::Max => return Ok(a.max(b)),
            Self::Add if !words => return Ok(a + b),
            Self::Subtract if !words => return Ok(a - b),
            Self::Multiply if !words => return Ok(a * b),
            Self::Divide if !words => return Ok(a / b),
            _ if !is_whole(a) => return Err(Fault::NotWhole(a)),
            _ if !is_whole(b) => return Err(Fault::NotWhole(b)),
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
            Value::Vector(register) => {
                let vector = &self.vectors[usize::from(register)];
                let index = (self.strip.first + index) as usize;
                vector.get(index).copied().unwrap_or(0.0)
            }
            Value::Integer(register) => (self.registers[usize::from(register)] as i32).into(),
            Value::Double(register) => self.read_float(register, Precision::Double),
            Value::Constant(value) => value,
        }
    }

    /// The elements that the mask lets through.
    fn enabled(&self) -> Vec<u32> {
        (0..self.length)
            .filter(|&index| !self.masked || self.element(Value::Vector(MASK), index) != 0.0)
            .collect()
    }

    /// Sets these elements of a register. Nothing is written unless every element succeeds.
    fn write(
        &mut self,
        register: u8,
        indices: &[u32],
        result: impl Fn(&Self, u32) -> Result<f64, Fault>,
    ) -> Result<(), Fault> {
        let results = indices.iter().map(|&index| result(self, index));
        let results: Vec<f64> = results.collect::<Result<_, _>>()?;
        let vector = Rc::make_mut(&mut self.vectors[usize::from(register)]);
        let first = self.strip.first as usize;
        vector.resize(vector.len().max(first + self.length as usize), 0.0);
        for (&index, result) in indices.iter().zip(results) {
            vector[first + index as usize] = result;
        }
        Ok(())
    }

    /// Runs a vector instruction and times it. Returns its cost in fuel.
    pub(super) fn vector_instruction(&mut self, op: &VectorOp) -> Result<u64, Fault> {
        let enabled = self.enabled();
        let mut demand = Demand {
            pc: self.pc,
            length: self.length,
            masked: self.masked,
            ..Demand::default()
        };
        match op.action {
            Action::Access { .. } => self.access(op, &enabled, &mut demand)?,
            Action::Compute(arithmetic, register, a, b) => {
                self.compute(arithmetic, register, [a, b], op.words, &enabled)?;
                demand.unit = arithmetic.unit(op.words);
                demand.sources = [a.vector_register(), b.vector_register()];
                demand.result = Some(register);
            }
            Action::Sum(to, register) => {
                self.sum(to, register, op.words, &enabled)?;
                demand.unit = Arithmetic::Add.unit(op.words);
                demand.sources = [Some(register), None];
                demand.to_scalar = true;
            }
            Action::Indices(register, step) => {
                self.write_indices(register, step, &enabled)?;
                demand.unit = Unit::Logic;
                demand.result = Some(register);
            }
            Action::SetLength(result, wanted) => {
                self.set_length(result, wanted)?;
                return Ok(CONTROL_FUEL);
            }
            Action::GetLength(register) => {
                self.registers[usize::from(register)] = self.length;
                return Ok(CONTROL_FUEL);
            }
            Action::ClearMask => {
                self.masked = false;
                return Ok(CONTROL_FUEL);
            }
            Action::Nothing => return Ok(CONTROL_FUEL),
        }
        self.counts.vector_instructions += 1;
        self.counts.elements += u64::from(self.length);
        if demand.unit.is_arithmetic() {
            self.counts.flops += enabled.len() as u64;
        } else if demand.unit.is_memory() {
            self.counts.words += enabled.len() as u64;
        }
        if self.length > 0 {
            self.time(demand);
        }
        self.latest_elements = Some(Rc::new(Elements {
            first: self.strip.first,
            length: self.length,
            enabled,
        }));
        Ok(FUEL_PER_INSTRUCTION + FUEL_PER_ELEMENT * u64::from(self.length))
    }

    fn compute(
        &mut self,
        arithmetic: Arithmetic,
        register: u8,
        [a, b]: [Value; 2],
        words: bool,
        enabled: &[u32],
    ) -> Result<(), Fault> {
        let result = |machine: &Self, index| {
            arithmetic.apply(machine.element(a, index), machine.element(b, index), words)
        };
        if register != MASK {
            return self.write(register, enabled, result);
        }
        // A comparison sets the whole mask, whatever the old one was.
        let all: Vec<u32> = (0..self.length).collect();
        self.write(MASK, &all, result)?;
        self.masked = true;
        Ok(())
    }

    /// Adds up a register's enabled elements. The sum of the mask is how many there are.
    fn sum(&mut self, to: Value, register: u8, words: bool, enabled: &[u32]) -> Result<(), Fault> {
        let mut sum = 0.0;
        for &index in enabled {
            let term = self.element(Value::Vector(register), index);
            sum = Arithmetic::Add.apply(sum, term, words)?;
        }
        match to {
            Value::Double(to) => self.write_float(to, Precision::Double, sum),
            Value::Integer(to) if register == MASK => {
                self.registers[usize::from(to)] = enabled.len() as u32;
            }
            Value::Integer(to) => self.registers[usize::from(to)] = sum as i64 as u32,
            Value::Vector(_) | Value::Constant(_) => {}
        }
        Ok(())
    }

    /// Under a mask, the indices of the enabled elements are packed together, ready for a gather.
    fn write_indices(&mut self, register: u8, step: Value, enabled: &[u32]) -> Result<(), Fault> {
        let packed: Vec<u32> = (0..enabled.len() as u32).collect();
        self.write(register, &packed, |machine, index| {
            Ok(f64::from(enabled[index as usize]) * machine.element(step, 0))
        })
    }

    /// A length that is too long is a fault, unless the program asks to be told what it was cut to.
    fn set_length(&mut self, result: Option<u8>, wanted: Value) -> Result<(), Fault> {
        let wanted = self.element(wanted, 0) as i32;
        let longest = self.timer.rules.longest;
        if wanted < 0 || (wanted as u32 > longest && result.is_none()) {
            return Err(Fault::Length(wanted));
        }
        self.length = longest.min(wanted as u32);
        if let Some(register) = result {
            self.registers[usize::from(register)] = self.length;
        }
        Ok(())
    }

    /// Runs a load or a store, and fills in what it asks of the memory.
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
        let address_of = |machine: &Self, element: u32| {
            let offset = match index {
                Some(register) => machine.element(Value::Vector(register), element) as i64 as u32,
                None => (machine.strip.first + element).wrapping_mul(stride),
            };
            base.wrapping_add(offset)
        };
        demand.footprint = Footprint::of(enabled.iter().map(|&element| address_of(self, element)));
        demand.first_word = address_of(self, 0) / size;
        if index.is_none() {
            demand.stride = Some(stride as i32 / size as i32);
        }

        if store {
            // Every address is tried before any is written, so that a fault changes nothing.
            for &element in enabled {
                let address = address_of(self, element);
                self.memory.load_element(address, op.words)?;
            }
            for &element in enabled {
                let address = address_of(self, element);
                let value = self.element(Value::Vector(vector), element);
                self.memory.store_element(address, op.words, value)?;
            }
            demand.unit = Unit::Store;
            demand.sources = [Some(vector), index];
        } else {
            self.write(vector, enabled, |machine, element| {
                let address = address_of(machine, element);
                machine.memory.load_element(address, op.words)
            })?;
            demand.unit = Unit::Load;
            demand.sources = [index, None];
            demand.result = Some(vector);
        }
        Ok(())
    }
}
