//! The floating-point coprocessor. Singles are worked out as doubles, which rounds these operations the same way.

use super::{Fault, Float, Op, VectorMachine};

impl VectorMachine {
    pub fn read_float(&self, register: u8, double: bool) -> f64 {
        let [low, high] =
            [register, register | 1].map(|register| self.floats[usize::from(register)]);
        if double {
            f64::from_bits(u64::from(low) | u64::from(high) << 32)
        } else {
            f32::from_bits(low).into()
        }
    }

    pub(super) fn write_float(&mut self, register: u8, double: bool, value: f64) {
        if double {
            self.floats[usize::from(register)] = value.to_bits() as u32;
            self.floats[usize::from(register | 1)] = (value.to_bits() >> 32) as u32;
        } else {
            self.floats[usize::from(register)] = (value as f32).to_bits();
        }
    }

    pub(super) fn float(&mut self, float: Float, double: bool, op: &Op) -> Result<(), Fault> {
        let (a, b, d) = (
            self.read_float(op.a, double),
            self.read_float(op.b, double),
            usize::from(op.d),
        );
        let address = self.registers[usize::from(op.a)].wrapping_add(op.immediate);
        let halves =
            || (0..=u32::from(double)).map(|half| (half as usize, address.wrapping_add(4 * half)));
        let mut flag = |holds: bool| {
            self.flags = self.flags & !(1 << op.immediate) | u8::from(holds) << op.immediate
        };
        // A value that no word holds becomes the largest one.
        let word = |value: f64| {
            if (-2_147_483_648.0..2_147_483_648.0).contains(&value) {
                value as i32 as u32
            } else {
                i32::MAX as u32
            }
        };
        match float {
            // These move bits, which may be an integer's.
            Float::Load => {
                return halves().try_for_each(|(half, address)| {
                    self.memory
                        .load(address, 4)
                        .map(|bits| self.floats[d | half] = bits)
                });
            }
            Float::Store => {
                return halves().try_for_each(|(half, address)| {
                    self.memory.store(address, 4, self.floats[d | half])
                });
            }
            Float::Move => halves().for_each(|(half, _)| {
                self.floats[d | half] = self.floats[usize::from(op.a) | half]
            }),
            Float::Less => flag(a < b),
            Float::AtMost => flag(a <= b),
            Float::Equal => flag(a == b),
            Float::Truncate => self.floats[d] = word(a.trunc()),
            Float::Round => self.floats[d] = word(a.round_ties_even()),
            Float::Floor => self.floats[d] = word(a.floor()),
            Float::Ceil => self.floats[d] = word(a.ceil()),
            Float::Constant => self.write_float(
                op.d,
                double,
                f64::from_bits(u64::from(op.immediate) | u64::from(op.target) << 32),
            ),
            Float::Add => self.write_float(op.d, double, a + b),
            Float::Subtract => self.write_float(op.d, double, a - b),
            Float::Multiply => self.write_float(op.d, double, a * b),
            Float::Divide => self.write_float(op.d, double, a / b),
            Float::Abs => self.write_float(op.d, double, a.abs()),
            Float::Negate => self.write_float(op.d, double, -a),
            Float::Sqrt => self.write_float(op.d, double, a.sqrt()),
            Float::FromWord => {
                self.write_float(op.d, double, (self.floats[usize::from(op.a)] as i32).into())
            }
            Float::FromOther => self.write_float(op.d, double, self.read_float(op.a, !double)),
        }
        Ok(())
    }
}
