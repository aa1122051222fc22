//! The floating-point coprocessor. Singles are worked out as doubles, which rounds these operations
//! the same way.

use super::{Fault, Float, Op, Precision, VectorMachine};

impl VectorMachine {
    /// A double has its low half in `register`, and its high half in the odd register beside it.
    pub fn read_float(&self, register: u8, precision: Precision) -> f64 {
        let low = self.floats[usize::from(register)];
        if precision == Precision::Single {
            return f32::from_bits(low).into();
        }
        join_halves(low, self.floats[usize::from(register | 1)])
    }

    pub(super) fn write_float(&mut self, register: u8, precision: Precision, value: f64) {
        if precision == Precision::Double {
            self.floats[usize::from(register)] = value.to_bits() as u32;
            self.floats[usize::from(register | 1)] = (value.to_bits() >> 32) as u32;
        } else {
            self.floats[usize::from(register)] = (value as f32).to_bits();
        }
    }

    /// Runs one instruction of the coprocessor.
    pub(super) fn float(
        &mut self,
        float: Float,
        precision: Precision,
        op: &Op,
    ) -> Result<(), Fault> {
        let a = self.read_float(op.a, precision);
        let b = self.read_float(op.b, precision);
        let d = usize::from(op.d);
        let base = self.registers[usize::from(op.a)].wrapping_add(op.immediate);
        let address_of = |half: usize| base.wrapping_add(4 * half as u32);
        let halves = match precision {
            Precision::Single => 0..1,
            Precision::Double => 0..2,
        };
        match float {
            // These three move bits, which may be an integer's.
            Float::Load => {
                for half in halves {
                    self.floats[d | half] = self.memory.load(address_of(half), 4)?;
                }
            }
            Float::Store => {
                for half in halves {
                    let bits = self.floats[d | half];
                    self.memory.store(address_of(half), 4, bits)?;
                }
            }
            Float::Move => {
                for half in halves {
                    self.floats[d | half] = self.floats[usize::from(op.a) | half];
                }
            }
            Float::Less => self.set_flag(op.immediate, a < b),
            Float::AtMost => self.set_flag(op.immediate, a <= b),
            Float::Equal => self.set_flag(op.immediate, a == b),
            Float::Truncate => self.floats[d] = to_word(a.trunc()),
            Float::Round => self.floats[d] = to_word(a.round_ties_even()),
            Float::Floor => self.floats[d] = to_word(a.floor()),
            Float::Ceil => self.floats[d] = to_word(a.ceil()),
            Float::Constant => {
                self.write_float(op.d, precision, join_halves(op.immediate, op.target))
            }
            Float::Add => self.write_float(op.d, precision, a + b),
            Float::Subtract => self.write_float(op.d, precision, a - b),
            Float::Multiply => self.write_float(op.d, precision, a * b),
            Float::Divide => self.write_float(op.d, precision, a / b),
            Float::Abs => self.write_float(op.d, precision, a.abs()),
            Float::Negate => self.write_float(op.d, precision, -a),
            Float::Sqrt => self.write_float(op.d, precision, a.sqrt()),
            Float::FromWord => {
                let word = self.floats[usize::from(op.a)] as i32;
                self.write_float(op.d, precision, word.into())
            }
            Float::FromOther => {
                self.write_float(op.d, precision, self.read_float(op.a, precision.other()))
            }
        }
        Ok(())
    }

    fn set_flag(&mut self, flag: u32, holds: bool) {
        self.flags = self.flags & !(1 << flag) | u8::from(holds) << flag;
    }
}

fn join_halves(low: u32, high: u32) -> f64 {
    f64::from_bits(u64::from(low) | u64::from(high) << 32)
}

/// A whole number as a word. One that no word holds becomes the largest word, as on MIPS.
fn to_word(value: f64) -> u32 {
    if (-2_147_483_648.0..2_147_483_648.0).contains(&value) {
        value as i32 as u32
    } else {
        i32::MAX as u32
    }
}
