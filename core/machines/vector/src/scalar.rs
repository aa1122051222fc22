//! The scalar loop. Load-use stalls are found by the assembler, so timing costs it two additions an instruction.

use super::{Code, Fault, HI, LO, Op, Rare, TEXT_START, TRACED, VectorMachine};

impl VectorMachine {
    /// Runs up to `most` instructions, stopping before a vector one or a syscall. A faulty one is not counted.
    pub(super) fn run_scalar(&mut self, most: u32) -> (u64, Result<(), Fault>) {
        let program = self.program.clone();
        let (ops, first) = (&program.ops[..], self.executed as usize % TRACED);
        let (mut pc, mut ran, mut weight, mut stalls, mut taken) =
            (self.pc, 0u32, 0u32, 0u32, 0u32);
        let mut outcome = Ok(());
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => {
                        outcome = Err(fault);
                        break;
                    }
                }
            };
        }
        while let (true, Some(op)) = (ran < most, ops.get(pc)) {
            let (a, b) = (
                self.registers[usize::from(op.a)],
                self.registers[usize::from(op.b)].wrapping_add(op.immediate),
            );
            let (d, mut next) = (usize::from(op.d), pc + 1);
            let mut branch = |target: usize| (next, taken) = (target, taken + 1);
            match op.code {
                Code::Add => self.registers[d] = a.wrapping_add(b),
                Code::Subtract => self.registers[d] = a.wrapping_sub(b),
                Code::AddTrapping => {
                    self.registers[d] =
                        attempt!((a as i32).checked_add(b as i32).ok_or(Fault::Overflow)) as u32
                }
                Code::SubtractTrapping => {
                    self.registers[d] =
                        attempt!((a as i32).checked_sub(b as i32).ok_or(Fault::Overflow)) as u32
                }
                Code::And => self.registers[d] = a & b,
                Code::Or => self.registers[d] = a | b,
                Code::Xor => self.registers[d] = a ^ b,
                Code::Nor => self.registers[d] = !(a | b),
                Code::ShiftLeft => self.registers[d] = a.wrapping_shl(b),
                Code::ShiftRight => self.registers[d] = a.wrapping_shr(b),
                Code::ShiftArithmetic => self.registers[d] = (a as i32).wrapping_shr(b) as u32,
                Code::RotateLeft => self.registers[d] = a.rotate_left(b),
                Code::RotateRight => self.registers[d] = a.rotate_right(b),
                Code::Multiply => {
                    self.set_product(i64::from(a as i32) * i64::from(b as i32));
                    self.registers[d] = a.wrapping_mul(b);
                }
                Code::Less => self.registers[d] = u32::from((a as i32) < b as i32),
                Code::LessUnsigned => self.registers[d] = u32::from(a < b),
                Code::MoveIfZero => self.registers[d] = if b == 0 { a } else { self.registers[d] },
                Code::MoveUnlessZero => {
                    self.registers[d] = if b != 0 { a } else { self.registers[d] }
                }
                Code::Abs => self.registers[d] = (a as i32).unsigned_abs(),
                Code::LoadByte => {
                    self.registers[d] =
                        attempt!(self.memory.load(a.wrapping_add(b), 1)) as i8 as u32
                }
                Code::LoadByteUnsigned => {
                    self.registers[d] = attempt!(self.memory.load(a.wrapping_add(b), 1))
                }
                Code::LoadHalf => {
                    self.registers[d] =
                        attempt!(self.memory.load(a.wrapping_add(b), 2)) as i16 as u32
                }
                Code::LoadHalfUnsigned => {
                    self.registers[d] = attempt!(self.memory.load(a.wrapping_add(b), 2))
                }
                Code::LoadWord => {
                    self.registers[d] = attempt!(self.memory.load(a.wrapping_add(b), 4))
                }
                Code::StoreByte => {
                    attempt!(self.memory.store(a.wrapping_add(b), 1, self.registers[d]))
                }
                Code::StoreHalf => {
                    attempt!(self.memory.store(a.wrapping_add(b), 2, self.registers[d]))
                }
                Code::StoreWord => {
                    attempt!(self.memory.store(a.wrapping_add(b), 4, self.registers[d]))
                }
                Code::BranchEqual if a == b => branch(op.target as usize),
                Code::BranchUnequal if a != b => branch(op.target as usize),
                Code::BranchEqual | Code::BranchUnequal => {}
                Code::Jump => {
                    self.registers[d] = TEXT_START + 4 * (pc as u32 + 1);
                    branch(op.target as usize);
                }
                Code::JumpRegister => {
                    let target = (a.wrapping_sub(TEXT_START) / 4) as usize;
                    attempt!(if a.is_multiple_of(4) && target <= ops.len() {
                        Ok(())
                    } else {
                        Err(Fault::BadJump(a))
                    });
                    self.registers[d] = TEXT_START + 4 * (pc as u32 + 1);
                    branch(target);
                }
                Code::Rare(rare) => {
                    if attempt!(self.rare(rare, op, a, b)) {
                        branch(op.target as usize);
                    }
                }
                Code::Syscall | Code::Vector => break,
            }
            self.trace[(first + ran as usize) % TRACED] = pc as u32;
            weight += u32::from(op.weight);
            stalls += u32::from(op.stalls);
            (pc, ran) = (next, ran + 1);
        }
        let (counts, rules) = (&mut self.counts, &self.timer.rules);
        counts.instructions += u64::from(weight);
        counts.load_stalls += u64::from(stalls);
        counts.taken_branches += u64::from(taken);
        counts.scalar_cycles +=
            u64::from(weight + stalls * rules.load_stall + taken * rules.branch_stall);
        (self.pc, self.executed) = (pc, self.executed + u64::from(ran));
        (ran.into(), outcome)
    }

    fn set_product(&mut self, product: i64) {
        (
            self.registers[usize::from(HI)],
            self.registers[usize::from(LO)],
        ) = ((product >> 32) as u32, product as u32);
    }

    /// True if it branches.
    #[inline(never)]
    fn rare(&mut self, rare: Rare, op: &Op, a: u32, b: u32) -> Result<bool, Fault> {
        let widened = |signed: bool| {
            if signed {
                (i64::from(a as i32), i64::from(b as i32))
            } else {
                (a.into(), b.into())
            }
        };
        let divided = |signed| {
            let (a, b) = widened(signed);
            if b == 0 {
                Err(Fault::DivideByZero)
            } else {
                Ok(((a / b) as u32, (a % b) as u32))
            }
        };
        let (d, hi, lo) = (usize::from(op.d), usize::from(HI), usize::from(LO));
        match rare {
            Rare::Branch(comparison, signed) => {
                return Ok(comparison.holds(widened(signed).0 as f64, widened(signed).1 as f64));
            }
            Rare::BranchOnFlag(wanted) => {
                return Ok((self.flags >> op.immediate & 1 == 1) == wanted);
            }
            Rare::Set(comparison, signed) => {
                self.registers[d] = comparison
                    .holds(widened(signed).0 as f64, widened(signed).1 as f64)
                    .into()
            }
            Rare::Divide(signed) | Rare::Quotient(signed) | Rare::Remainder(signed) => {
                (self.registers[lo], self.registers[hi]) = divided(signed)?;
                self.registers[d] = self.registers[if matches!(rare, Rare::Remainder(_)) {
                    hi
                } else {
                    lo
                }];
            }
            Rare::Product(signed) => {
                self.set_product(widened(signed).0.wrapping_mul(widened(signed).1))
            }
            Rare::AddProduct(signed) => {
                let sum = i64::from(self.registers[hi]) << 32 | i64::from(self.registers[lo]);
                self.set_product(
                    sum.wrapping_add(widened(signed).0.wrapping_mul(widened(signed).1)),
                );
            }
            Rare::ToFloat => self.floats[d] = a,
            Rare::FromFloat => self.registers[d] = self.floats[usize::from(op.a)],
            Rare::Float(float, double) => self.float(float, double, op)?,
        }
        Ok(false)
    }
}
