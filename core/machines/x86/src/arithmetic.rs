//! The scalar instructions that are not in the processor's own loop. A flag that the manual leaves undefined is left
//! as it was, or set as for a logical result.

use crate::cpu::{Cpu, Done, Exception, carries};
use crate::flags::{self, Flags};
use crate::program::{CODE, Instruction, Kind};
use crate::registers::{RAX, RBP, RCX, RDI, RDX, RSI, RSP};

fn signed(value: u64, shift: u8) -> i64 {
    (value << shift) as i64 >> shift
}

impl Cpu {
    #[inline(never)]
    pub(crate) fn run_rarer(&mut self, instruction: &Instruction) -> Done {
        let &Instruction {
            kind,
            target,
            shift,
            detail,
            constant,
            ..
        } = instruction;
        let (mask, bits) = (u64::MAX >> shift, 64 - u32::from(shift));
        let (a, whole) = (self.get(target) & mask, self.source(instruction));
        let (b, narrow) = (whole & mask, 64 - 8 * detail.clamp(1, 8));
        let result = match kind {
            Kind::AddCarry | Kind::SubtractBorrow | Kind::Negate => {
                let (a, b, carry) = if kind == Kind::Negate {
                    (0, a, 0)
                } else {
                    (a, b, self.flags.carry().into())
                };
                let adds = kind == Kind::AddCarry;
                let result = if adds {
                    a.wrapping_add(b).wrapping_add(carry)
                } else {
                    a.wrapping_sub(b).wrapping_sub(carry)
                };
                let out = if adds {
                    carries(a, b, result)
                } else {
                    carries(b, result, a)
                };
                self.flags = Flags::of(result << shift, out << shift, shift);
                result
            }
            Kind::Not => !a,
            Kind::ZeroExtend => whole & u64::MAX >> narrow,
            Kind::SignExtend => signed(whole, narrow) as u64,
            Kind::Spread => (signed(b, shift) >> 63) as u64,
            Kind::Exchange => {
                self.set(instruction.source, a, instruction);
                b
            }
            Kind::ShiftLeft
            | Kind::ShiftRight
            | Kind::ShiftSigned
            | Kind::RotateLeft
            | Kind::RotateRight => self.shifted(kind, a, whole as u32 % bits.max(32), shift),
            Kind::Multiply => {
                let (a, b) = if detail == 1 {
                    (self.get(instruction.source), constant)
                } else {
                    (a, b)
                };
                let (product, wrapped) = signed(a, shift).overflowing_mul(signed(b, shift));
                let lost = wrapped || signed(product as u64, shift) != product;
                self.flags.set_carries(lost, lost);
                product as u64
            }
            Kind::MultiplyWide | Kind::Divide => return self.on_accumulator(instruction, b),
            Kind::LowestBit
            | Kind::HighestBit
            | Kind::TrailingZeros
            | Kind::LeadingZeros
            | Kind::Population => {
                let count = match kind {
                    Kind::Population => b.count_ones(),
                    Kind::HighestBit => b.checked_ilog2().unwrap_or(0),
                    Kind::LeadingZeros => b.leading_zeros() - u32::from(shift),
                    _ => b.trailing_zeros().min(bits),
                };
                let searches = matches!(kind, Kind::LowestBit | Kind::HighestBit);
                let (zero, carry) = if searches {
                    (b == 0, false)
                } else {
                    (count == 0, b == 0 && kind != Kind::Population)
                };
                self.flags = Flags::from_bits(
                    u32::from(zero) * flags::ZERO + u32::from(carry) * flags::CARRY,
                );
                if searches && b == 0 {
                    return Ok(());
                }
                count.into()
            }
            Kind::TestBit => {
                self.flags
                    .set_carries(a >> (b % u64::from(bits)) & 1 != 0, self.flags.overflow());
                return Ok(());
            }
            Kind::SwapBytes => a.swap_bytes() >> shift,
            Kind::Checksum => (0..8 * u32::from(detail))
                .fold(a as u32, |sum, bit| {
                    sum >> 1
                        ^ if (sum ^ (whole >> bit) as u32) & 1 != 0 {
                            0x82f6_3b78
                        } else {
                            0
                        }
                })
                .into(),
            Kind::SetIf => self.flags.holds(detail).into(),
            Kind::MoveIf => {
                if self.flags.holds(detail) {
                    b
                } else {
                    a
                }
            }
            Kind::Pop => self.pop(instruction.bytes())?,
            _ => return self.run_control(instruction, whole),
        };
        self.set(target, result, instruction);
        Ok(())
    }

    fn shifted(&mut self, kind: Kind, value: u64, count: u32, shift: u8) -> u64 {
        let (bits, top) = (64 - u32::from(shift), |value: u64| {
            value << shift >> 63 != 0
        });
        if count == 0 {
            return value;
        }
        let turned = |left: u32| value << left | value.checked_shr(bits - left).unwrap_or(0);
        let (result, carry) = match kind {
            Kind::ShiftLeft => (value << count, top(value << (count - 1))),
            Kind::ShiftRight => (value >> count, value >> (count - 1) & 1 != 0),
            Kind::ShiftSigned => (
                (signed(value, shift) >> count) as u64,
                signed(value, shift) >> (count - 1) & 1 != 0,
            ),
            Kind::RotateLeft => (turned(count % bits), turned(count % bits) & 1 != 0),
            _ => (
                turned((bits - count % bits) % bits),
                top(turned((bits - count % bits) % bits)),
            ),
        };
        if !matches!(kind, Kind::RotateLeft | Kind::RotateRight) {
            self.flags = Flags::of(result << shift, 0, shift);
        }
        self.flags.set_carries(carry, top(value) != top(result));
        result
    }

    /// `mul`, `div` and their signed forms, which work on a pair of registers.
    fn on_accumulator(&mut self, instruction: &Instruction, operand: u64) -> Done {
        let (shift, is_signed) = (instruction.shift, instruction.detail == 1);
        let (mask, bits) = (u64::MAX >> shift, 64 - u32::from(shift));
        let widened = |value: u64| {
            if is_signed {
                i128::from(signed(value, shift))
            } else {
                (value & mask).into()
            }
        };
        let (low, high) = (
            self.get(RAX) & mask,
            if bits == 8 {
                self.get(RAX) >> 8
            } else {
                self.get(RDX)
            },
        );
        let (low, high) = if instruction.kind == Kind::MultiplyWide {
            let product = widened(low).wrapping_mul(widened(operand));
            let lost = widened(product as u64) != product;
            self.flags.set_carries(lost, lost);
            (product as u64, (product >> bits) as u64)
        } else {
            let (dividend, divisor) = (widened(high) << bits | i128::from(low), widened(operand));
            if divisor == 0 {
                return Err(Exception::DivisionByZero.into());
            }
            let negative = is_signed && dividend < 0;
            let size = if negative {
                dividend.unsigned_abs()
            } else {
                dividend as u128
            };
            let (quotient, rest) = (
                (size / divisor.unsigned_abs()) as i128,
                (size % divisor.unsigned_abs()) as i128,
            );
            let quotient = if negative != (divisor < 0) {
                quotient.wrapping_neg()
            } else {
                quotient
            };
            if widened(quotient as u64) != quotient {
                return Err(Exception::QuotientTooLarge.into());
            }
            (quotient as u64, if negative { -rest } else { rest } as u64)
        };
        if bits == 8 {
            self.set(
                RAX,
                low & mask | high << 8,
                &Instruction::new(Kind::Move, 2),
            );
        } else {
            self.set(RAX, low, instruction);
            self.set(RDX, high, instruction);
        }
        Ok(())
    }

    pub(crate) fn push(&mut self, value: u64, bytes: u32) -> Done {
        let top = self.get(RSP).wrapping_sub(bytes.into());
        self.store(top, bytes, value)
            .map(|()| self.general[usize::from(RSP)] = top)
    }

    pub(crate) fn pop(&mut self, bytes: u32) -> Done<u64> {
        let value = self.load(self.get(RSP), bytes)?;
        self.general[usize::from(RSP)] += u64::from(bytes);
        Ok(value)
    }

    fn run_control(&mut self, instruction: &Instruction, source: u64) -> Done {
        let (
            &Instruction {
                kind,
                detail,
                constant,
                shift,
                ..
            },
            word,
        ) = (instruction, self.word());
        match kind {
            Kind::LoopIf if self.count_down(instruction.shift) && self.flags.holds(detail) => {
                self.next = constant as u32
            }
            Kind::JumpIfNoCount if self.get(RCX) << shift == 0 => self.next = constant as u32,
            Kind::JumpTo => self.go_to(source)?,
            Kind::Call => self
                .push(CODE + u64::from(self.next), word)
                .and_then(|()| self.go_to(source))?,
            Kind::Library => self.call_library(detail.into(), constant == 1)?,
            Kind::Return => {
                let address = self.pop(word)?;
                self.general[usize::from(RSP)] += constant;
                self.go_to(address)?;
            }
            Kind::Push => self.push(source, instruction.bytes())?,
            Kind::Leave => {
                self.general[usize::from(RSP)] = self.get(RBP);
                self.general[usize::from(RBP)] = self.pop(word)?;
            }
            Kind::Strings => self.run_string(instruction)?,
            Kind::Direction => self.backwards = detail == 1,
            Kind::ClearVectors => {
                self.vectors[..16]
                    .iter_mut()
                    .for_each(|register| register[usize::from(detail)..].fill(0));
                self.latest = None;
            }
            Kind::System => self.call_system(detail == 1)?,
            Kind::Halt => self.status = Some(0),
            Kind::Refused => return Err(Exception::Refused(constant as usize).into()),
            _ => {}
        }
        Ok(())
    }

    /// One element. With a prefix, `constant` is the condition on which it goes on, and it then runs itself again.
    fn run_string(&mut self, instruction: &Instruction) -> Done {
        let (bytes, shift, which) = (instruction.bytes(), instruction.shift, instruction.detail);
        let (repeats, counter) = (
            instruction.constant != 0,
            Instruction::new(Kind::Loop, self.word() as u8),
        );
        if repeats && self.get(RCX) == 0 {
            return Ok(());
        }
        let (reads, aims) = (b"mlc".contains(&which), which != b'l');
        let value = if reads {
            self.load(self.get(RSI), bytes)?
        } else {
            self.get(RAX)
        };
        match which {
            b'l' => self.set(RAX, value, instruction),
            b'm' | b's' => self.store(self.get(RDI), bytes, value)?,
            _ => {
                let (a, b) = (value << shift, self.load(self.get(RDI), bytes)? << shift);
                self.flags = Flags::of(a.wrapping_sub(b), carries(b, a.wrapping_sub(b), a), shift);
            }
        }
        let stride = if self.backwards {
            -i64::from(bytes)
        } else {
            bytes.into()
        };
        for (register, _) in [(RSI, reads), (RDI, aims)]
            .into_iter()
            .filter(|(_, moves)| *moves)
        {
            self.set(
                register,
                self.get(register).wrapping_add_signed(stride),
                &counter,
            );
        }
        if repeats
            && self.count_down(counter.shift)
            && (b"mls".contains(&which) || self.flags.holds(instruction.constant as u8))
        {
            self.next -= 1;
        }
        Ok(())
    }
}
