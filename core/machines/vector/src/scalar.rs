//! The scalar loop, which is the machine's hot path.
//!
//! The assembler finds the load-use stalls, so timing costs the loop two additions an instruction.
//! The counts stay in local variables until it ends, and rare instructions run out of line.

use super::{Code, Fault, HI, LO, Op, Rare, Signedness, TEXT_START, TRACED, VectorMachine};
use lockstep_parts::formula::Comparison;

/// What one call of the scalar loop did.
pub(super) struct Burst {
    /// How many instructions ran. One that faults is not counted.
    pub ran: u64,
    pub fault: Option<Fault>,
}

impl VectorMachine {
    /// Runs up to `most` instructions, stopping before a vector instruction or a syscall.
    pub(super) fn run_scalar(&mut self, most: u32) -> Burst {
        let program = self.program.clone();
        let ops = &program.ops[..];
        let trace_start = self.executed as usize % TRACED;
        let mut pc = self.pc;
        let mut ran = 0u32;
        let mut weight = 0u32;
        let mut stalls = 0u32;
        let mut taken = 0u32;
        let mut fault = None;
        // Like `?`, but it leaves the loop, so that the counts are still written back.
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(error) => {
                        fault = Some(error);
                        break;
                    }
                }
            };
        }
        while ran < most
            && let Some(op) = ops.get(pc)
        {
            let a = self.registers[usize::from(op.a)];
            let b = self.registers[usize::from(op.b)].wrapping_add(op.immediate);
            let d = usize::from(op.d);
            let mut next = pc + 1;
            let mut branch = |target: usize| {
                next = target;
                taken += 1;
            };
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
                Code::MoveIfZero if b == 0 => self.registers[d] = a,
                Code::MoveUnlessZero if b != 0 => self.registers[d] = a,
                Code::MoveIfZero | Code::MoveUnlessZero => {}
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
                    self.registers[d] = return_address(pc);
                    if op.is_call() {
                        self.calls.enter(pc as u32, op.target);
                    }
                    branch(op.target as usize);
                }
                Code::JumpRegister => {
                    let target = (a.wrapping_sub(TEXT_START) / 4) as usize;
                    if !a.is_multiple_of(4) || target > ops.len() {
                        fault = Some(Fault::BadJump(a));
                        break;
                    }
                    self.registers[d] = return_address(pc);
                    if op.is_call() {
                        self.calls.enter(pc as u32, target as u32);
                    } else {
                        self.calls.jump(target as u32);
                    }
                    branch(target);
                }
                Code::Rare(rare) => {
                    if attempt!(self.rare(rare, op, a, b)) {
                        branch(op.target as usize);
                    }
                }
                Code::Syscall | Code::Vector => break,
            }
            self.trace[(trace_start + ran as usize) % TRACED] = pc as u32;
            weight += u32::from(op.weight);
            stalls += u32::from(op.stalls);
            pc = next;
            ran += 1;
        }

        let rules = &self.timer.rules;
        let cycles = weight + stalls * rules.load_stall + taken * rules.branch_stall;
        self.counts.scalar_cycles += u64::from(cycles);
        self.counts.instructions += u64::from(weight);
        self.counts.load_stalls += u64::from(stalls);
        self.counts.taken_branches += u64::from(taken);
        self.pc = pc;
        self.executed += u64::from(ran);
        Burst {
            ran: ran.into(),
            fault,
        }
    }

    fn set_product(&mut self, product: i64) {
        self.registers[usize::from(HI)] = (product >> 32) as u32;
        self.registers[usize::from(LO)] = product as u32;
    }

    /// Runs an instruction that is kept out of the loop. Returns whether it branches.
    #[inline(never)]
    fn rare(&mut self, rare: Rare, op: &Op, a: u32, b: u32) -> Result<bool, Fault> {
        let compare = |comparison: Comparison, signedness| {
            comparison.holds(widen(a, signedness) as f64, widen(b, signedness) as f64)
        };
        let product = |signedness| widen(a, signedness).wrapping_mul(widen(b, signedness));
        let d = usize::from(op.d);
        match rare {
            Rare::Branch(comparison, signedness) => return Ok(compare(comparison, signedness)),
            Rare::BranchOnFlag { taken_if } => {
                let flag = self.flags >> op.immediate & 1 == 1;
                return Ok(flag == taken_if);
            }
            Rare::Set(comparison, signedness) => {
                self.registers[d] = compare(comparison, signedness).into()
            }
            Rare::Divide(signedness) | Rare::Quotient(signedness) => {
                self.divide(widen(a, signedness), widen(b, signedness))?;
                self.registers[d] = self.registers[usize::from(LO)];
            }
            Rare::Remainder(signedness) => {
                self.divide(widen(a, signedness), widen(b, signedness))?;
                self.registers[d] = self.registers[usize::from(HI)];
            }
            Rare::Product(signedness) => self.set_product(product(signedness)),
            Rare::AddProduct(signedness) => {
                let high = i64::from(self.registers[usize::from(HI)]);
                let low = i64::from(self.registers[usize::from(LO)]);
                self.set_product((high << 32 | low).wrapping_add(product(signedness)));
            }
            Rare::ToFloat => self.floats[d] = a,
            Rare::FromFloat => self.registers[d] = self.floats[usize::from(op.a)],
            Rare::Float(float, precision) => self.float(float, precision, op)?,
        }
        Ok(false)
    }

    /// Leaves the quotient in LO and the remainder in HI.
    fn divide(&mut self, dividend: i64, divisor: i64) -> Result<(), Fault> {
        if divisor == 0 {
            return Err(Fault::DivideByZero);
        }
        self.registers[usize::from(LO)] = (dividend / divisor) as u32;
        self.registers[usize::from(HI)] = (dividend % divisor) as u32;
        Ok(())
    }
}

/// The address of the instruction after the one with this index.
fn return_address(pc: usize) -> u32 {
    TEXT_START + 4 * (pc as u32 + 1)
}

fn widen(word: u32, signedness: Signedness) -> i64 {
    match signedness {
        Signedness::Signed => (word as i32).into(),
        Signedness::Unsigned => word.into(),
    }
}
