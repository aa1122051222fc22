//! The scalar arithmetic that the processor's loop does not run itself.
//!
//! A flag that the manual leaves undefined is left as it was, or set as for a logical result.

use crate::cpu::{Cpu, Exception, Outcome};
use crate::flags::{self, Flags, borrows, carries};
use crate::program::{Instruction, Kind, SIGNED};
use crate::registers::{RAX, RDX};

/// Castagnoli's polynomial, with its bits reversed.
const CRC32C_POLYNOMIAL: u32 = 0x82f6_3b78;

/// The low bits of `value` as a signed number. `shift` is the number of other bits.
fn signed(value: u64, shift: u8) -> i64 {
    (value << shift) as i64 >> shift
}

/// A value of twice an operand's size.
struct Pair {
    low: u64,
    high: u64,
}

impl Cpu {
    #[inline(never)]
    pub(crate) fn run_rarer(&mut self, instruction: &Instruction) -> Outcome {
        let Instruction {
            kind,
            shift,
            detail,
            ..
        } = *instruction;
        let whole_source = self.source(instruction);
        let target = self.get(instruction.target) & instruction.mask();
        let source = whole_source & instruction.mask();
        let result = match kind {
            Kind::AddCarry => self.add_with_carry(target, source, shift),
            Kind::SubtractBorrow => self.subtract(target, source, self.flags.carry(), shift),
            Kind::Negate => self.subtract(0, target, false, shift),
            Kind::Not => !target,
            Kind::ZeroExtend => whole_source & u64::MAX >> (64 - 8 * detail),
            Kind::SignExtend => signed(whole_source, 64 - 8 * detail) as u64,
            Kind::FillWithSign => (signed(source, shift) >> 63) as u64,
            Kind::Exchange => {
                self.set(instruction.source, target, instruction);
                source
            }
            Kind::ShiftLeft
            | Kind::ShiftRight
            | Kind::ShiftSigned
            | Kind::RotateLeft
            | Kind::RotateRight => {
                // The count keeps five bits, or six in a 64-bit operation.
                let count = whole_source as u32 % instruction.bits().max(32);
                self.shift_or_rotate(instruction, target, count)
            }
            Kind::Multiply => self.multiply(target, source, shift),
            Kind::MultiplyByConstant => {
                self.multiply(self.get(instruction.source), instruction.constant, shift)
            }
            Kind::MultiplyWide => {
                self.multiply_wide(instruction, source);
                return Ok(());
            }
            Kind::Divide => return self.divide(instruction, source),
            Kind::LowestBit | Kind::HighestBit => match self.scan_bits(kind, source) {
                Some(index) => index.into(),
                None => return Ok(()),
            },
            Kind::TrailingZeros | Kind::LeadingZeros | Kind::PopulationCount => {
                self.count_bits(instruction, source).into()
            }
            Kind::TestBit => {
                let is_set = target >> (source % u64::from(instruction.bits())) & 1 != 0;
                self.flags
                    .set_carry_and_overflow(is_set, self.flags.overflow());
                return Ok(());
            }
            Kind::SwapBytes => target.swap_bytes() >> shift,
            Kind::Crc32 => crc32c(target as u32, whole_source, detail).into(),
            Kind::SetIf => self.flags.holds(detail).into(),
            Kind::MoveIf if self.flags.holds(detail) => source,
            // The target is written even so, which clears the upper half of a 32-bit one.
            Kind::MoveIf => target,
            Kind::Pop => self.pop(instruction.bytes())?,
            _ => return self.run_control(instruction, whole_source),
        };
        self.set(instruction.target, result, instruction);
        Ok(())
    }

    fn add_with_carry(&mut self, a: u64, b: u64, shift: u8) -> u64 {
        let sum = a.wrapping_add(b).wrapping_add(self.flags.carry().into());
        self.flags = Flags::of(sum << shift, carries(a, b, sum) << shift, shift);
        sum
    }

    pub(crate) fn subtract(&mut self, a: u64, b: u64, borrow: bool, shift: u8) -> u64 {
        let difference = a.wrapping_sub(b).wrapping_sub(borrow.into());
        self.flags = Flags::of(
            difference << shift,
            borrows(a, b, difference) << shift,
            shift,
        );
        difference
    }

    fn shift_or_rotate(&mut self, instruction: &Instruction, value: u64, count: u32) -> u64 {
        if count == 0 {
            return value;
        }
        let Instruction { kind, shift, .. } = *instruction;
        let bits = instruction.bits();
        let top_bit = |value: u64| value << shift >> 63 != 0;
        let low_bit = |value: u64| value & 1 != 0;
        let rotated_left = |by: u32| value << by | value.checked_shr(bits - by).unwrap_or(0);
        let shifted_signed = |by: u32| (signed(value, shift) >> by) as u64;
        let result = match kind {
            Kind::ShiftLeft => value << count,
            Kind::ShiftRight => value >> count,
            Kind::ShiftSigned => shifted_signed(count),
            Kind::RotateLeft => rotated_left(count % bits),
            _ => rotated_left((bits - count % bits) % bits),
        };
        // The carry is the last bit that went out.
        let carry = match kind {
            Kind::ShiftLeft => top_bit(value << (count - 1)),
            Kind::ShiftRight => low_bit(value >> (count - 1)),
            Kind::ShiftSigned => low_bit(shifted_signed(count - 1)),
            Kind::RotateLeft => low_bit(result),
            _ => top_bit(result),
        };
        if !matches!(kind, Kind::RotateLeft | Kind::RotateRight) {
            self.flags = Flags::of(result << shift, 0, shift);
        }
        self.flags
            .set_carry_and_overflow(carry, top_bit(value) != top_bit(result));
        result
    }

    /// The index of the lowest or the highest bit that is set, as `bsf` and `bsr` find it.
    fn scan_bits(&mut self, kind: Kind, value: u64) -> Option<u32> {
        if value == 0 {
            self.flags = Flags::from_bits(flags::ZERO);
            return None;
        }
        self.flags = Flags::from_bits(0);
        match kind {
            Kind::LowestBit => Some(value.trailing_zeros()),
            _ => Some(value.ilog2()),
        }
    }

    fn count_bits(&mut self, instruction: &Instruction, value: u64) -> u32 {
        let count = match instruction.kind {
            Kind::PopulationCount => value.count_ones(),
            Kind::LeadingZeros => value.leading_zeros() - u32::from(instruction.shift),
            _ => value.trailing_zeros().min(instruction.bits()),
        };
        let mut bits = 0;
        if count == 0 {
            bits |= flags::ZERO;
        }
        if value == 0 && instruction.kind != Kind::PopulationCount {
            bits |= flags::CARRY;
        }
        self.flags = Flags::from_bits(bits);
        count
    }

    /// The low half of a signed product.
    fn multiply(&mut self, a: u64, b: u64, shift: u8) -> u64 {
        let (product, wrapped) = signed(a, shift).overflowing_mul(signed(b, shift));
        let overflows = wrapped || signed(product as u64, shift) != product;
        self.flags.set_carry_and_overflow(overflows, overflows);
        product as u64
    }

    fn multiply_wide(&mut self, instruction: &Instruction, factor: u64) {
        let product =
            widened(self.get(RAX), instruction).wrapping_mul(widened(factor, instruction));
        let overflows = widened(product as u64, instruction) != product;
        self.flags.set_carry_and_overflow(overflows, overflows);
        let halves = Pair {
            low: product as u64,
            high: (product >> instruction.bits()) as u64,
        };
        self.set_accumulator(halves, instruction);
    }

    fn divide(&mut self, instruction: &Instruction, divisor: u64) -> Outcome {
        let divisor = widened(divisor, instruction);
        if divisor == 0 {
            return Err(Exception::DivisionByZero.into());
        }
        let Pair { low, high } = self.accumulator(instruction);
        let dividend = widened(high, instruction) << instruction.bits() | i128::from(low);
        // An unsigned dividend may fill all 128 bits, so the division is done on magnitudes.
        let is_negative = instruction.detail == SIGNED && dividend < 0;
        let magnitude = if is_negative {
            dividend.unsigned_abs()
        } else {
            dividend as u128
        };
        let mut quotient = (magnitude / divisor.unsigned_abs()) as i128;
        let mut remainder = (magnitude % divisor.unsigned_abs()) as i128;
        if is_negative != (divisor < 0) {
            quotient = quotient.wrapping_neg();
        }
        if is_negative {
            remainder = -remainder;
        }
        if widened(quotient as u64, instruction) != quotient {
            return Err(Exception::QuotientTooLarge.into());
        }
        let results = Pair {
            low: quotient as u64,
            high: remainder as u64,
        };
        self.set_accumulator(results, instruction);
        Ok(())
    }

    /// The registers that `mul` and `div` work on: `ah:al` for bytes, and otherwise `dx:ax` or its
    /// wider forms.
    fn accumulator(&self, instruction: &Instruction) -> Pair {
        let high = match instruction.bytes() {
            1 => self.get(RAX) >> 8,
            _ => self.get(RDX),
        };
        Pair {
            low: self.get(RAX) & instruction.mask(),
            high,
        }
    }

    fn set_accumulator(&mut self, Pair { low, high }: Pair, instruction: &Instruction) {
        if instruction.bytes() == 1 {
            self.set(
                RAX,
                low & 0xff | high << 8,
                &Instruction::new(Kind::Move, 2),
            );
        } else {
            self.set(RAX, low, instruction);
            self.set(RDX, high, instruction);
        }
    }
}

/// An operand of a multiplication or a division, extended by its sign if the instruction is signed.
fn widened(value: u64, instruction: &Instruction) -> i128 {
    if instruction.detail == SIGNED {
        signed(value, instruction.shift).into()
    } else {
        (value & instruction.mask()).into()
    }
}

/// Takes the low `bytes` of `data` into a checksum, one bit at a time.
fn crc32c(mut checksum: u32, data: u64, bytes: u8) -> u32 {
    for bit in 0..8 * bytes {
        let differs = (checksum ^ (data >> bit) as u32) & 1 != 0;
        checksum >>= 1;
        if differs {
            checksum ^= CRC32C_POLYNOMIAL;
        }
    }
    checksum
}
