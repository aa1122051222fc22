//! The names of the scalar instructions, and the operands that each takes.

use super::is_among;
use crate::flags::condition;
use crate::program::{Kind, SIGNED};
use lockstep_simd::{Misfit, resolve};

// A form has a letter for each operand: `r` for a register, `m` for memory and `i` for an
// immediate. A capital marks an operand that is written. Spaces part an instruction's forms.
const NO_OPERANDS: &str = "";
const BINARY: &str = "Rr Rm Ri Mr Mi";
const UNARY: &str = "R M";
const TEST: &str = "rr rm ri mr mi";
const INTO_REGISTER: &str = "Rr Rm";
const SHIFT: &str = "R M Ri Mi Rr Mr";

/// These instructions change nothing here, so their operands are not even read.
const IDLE: &str = "nop endbr32 endbr64 emms pause sfence lfence mfence \
    prefetcht0 prefetcht1 prefetcht2 prefetchnta";
/// Real processors have these instructions, and this one does not.
const LEFT_OUT: &str = "cpuid rdtsc rdtscp in out enter pusha pushad popa popad \
    pushf pushfd pushfq popf popfd popfq rcl rcr shld shrd bts btr btc xadd cmpxchg xlat xlatb \
    stc clc cmc lahf sahf cli sti daa das aaa aas aam aad andn bextr blsr blsi bzhi mulx pdep pext \
    sarx shlx shrx rorx xgetbv ud2 int3";

/// What a scalar mnemonic stands for.
#[derive(Clone, Copy)]
pub struct Definition {
    pub kind: Kind,
    pub forms: &'static str,
    /// The first value of [`Instruction::detail`](crate::program::Instruction::detail).
    pub detail: u8,
    /// The size of the operation, if the mnemonic fixes it.
    pub bytes: Option<u8>,
}

impl Definition {
    fn new(kind: Kind, forms: &'static str) -> Self {
        Self {
            kind,
            forms,
            detail: 0,
            bytes: None,
        }
    }

    fn with_detail(self, detail: u8) -> Self {
        Self { detail, ..self }
    }

    fn with_bytes(self, bytes: u8) -> Self {
        Self {
            bytes: Some(bytes),
            ..self
        }
    }
}

pub fn scalar(name: &str) -> Option<Definition> {
    if is_among(IDLE, name) {
        return Some(Definition::new(Kind::Nothing, NO_OPERANDS));
    }
    plain(name)
        .or_else(|| conditional(name))
        .or_else(|| string(name))
}

pub fn is_scalar(name: &str) -> bool {
    scalar(name).is_some()
}

pub fn is_vector(name: &str) -> bool {
    !matches!(resolve(name, &[]), Err(Misfit::Unknown))
}

pub fn is_left_out(name: &str) -> bool {
    let is_x87 = name.starts_with('f') && name.len() > 2;
    is_x87 || is_among(LEFT_OUT, name)
}

fn plain(name: &str) -> Option<Definition> {
    let new = Definition::new;
    Some(match name {
        "mov" => new(Kind::Move, BINARY),
        "lea" => new(Kind::LoadAddress, "Rm"),
        "xchg" => new(Kind::Exchange, "RR RM MR"),
        "bswap" => new(Kind::SwapBytes, "R"),
        "movzx" => new(Kind::ZeroExtend, INTO_REGISTER),
        "movsx" | "movsxd" => new(Kind::SignExtend, INTO_REGISTER),
        "cbw" => new(Kind::SignExtend, NO_OPERANDS).with_bytes(2),
        "cwde" => new(Kind::SignExtend, NO_OPERANDS).with_bytes(4),
        "cdqe" => new(Kind::SignExtend, NO_OPERANDS).with_bytes(8),
        "cwd" => new(Kind::FillWithSign, NO_OPERANDS).with_bytes(2),
        "cdq" => new(Kind::FillWithSign, NO_OPERANDS).with_bytes(4),
        "cqo" => new(Kind::FillWithSign, NO_OPERANDS).with_bytes(8),

        "add" => new(Kind::Add, BINARY),
        "adc" => new(Kind::AddCarry, BINARY),
        "sub" => new(Kind::Subtract, BINARY),
        "sbb" => new(Kind::SubtractBorrow, BINARY),
        "cmp" => new(Kind::Compare, TEST),
        "inc" | "dec" => new(Kind::AddKeepingCarry, UNARY),
        "neg" => new(Kind::Negate, UNARY),
        "imul" => new(Kind::Multiply, "r m Rr Rm Ri Rri Rmi"),
        "mul" => new(Kind::MultiplyWide, "r m"),
        "div" => new(Kind::Divide, "r m"),
        "idiv" => new(Kind::Divide, "r m").with_detail(SIGNED),

        "and" => new(Kind::And, BINARY),
        "or" => new(Kind::Or, BINARY),
        "xor" => new(Kind::Xor, BINARY),
        "not" => new(Kind::Not, UNARY),
        "test" => new(Kind::Test, TEST),
        "bt" => new(Kind::TestBit, "rr ri mi"),
        "shl" | "sal" => new(Kind::ShiftLeft, SHIFT),
        "shr" => new(Kind::ShiftRight, SHIFT),
        "sar" => new(Kind::ShiftSigned, SHIFT),
        "rol" => new(Kind::RotateLeft, SHIFT),
        "ror" => new(Kind::RotateRight, SHIFT),
        "bsf" => new(Kind::LowestBit, INTO_REGISTER),
        "bsr" => new(Kind::HighestBit, INTO_REGISTER),
        "tzcnt" => new(Kind::TrailingZeros, INTO_REGISTER),
        "lzcnt" => new(Kind::LeadingZeros, INTO_REGISTER),
        "popcnt" => new(Kind::PopulationCount, INTO_REGISTER),
        "crc32" => new(Kind::Crc32, INTO_REGISTER),

        "push" => new(Kind::Push, "r m i"),
        "pop" => new(Kind::Pop, UNARY),
        "leave" => new(Kind::Leave, NO_OPERANDS),
        "call" => new(Kind::Call, "r m i"),
        // The first form of `ret` is empty.
        "ret" => new(Kind::Return, " i"),
        "jmp" => new(Kind::JumpTo, "r m i"),
        "loop" => new(Kind::Loop, "i"),
        "loope" | "loopz" => new(Kind::LoopIf, "i").with_detail(condition::EQUAL),
        "loopne" | "loopnz" => new(Kind::LoopIf, "i").with_detail(condition::UNEQUAL),
        "jecxz" => new(Kind::JumpIfNoCount, "i").with_bytes(4),
        "jrcxz" => new(Kind::JumpIfNoCount, "i").with_bytes(8),

        "cld" => new(Kind::ClearDirection, NO_OPERANDS),
        "std" => new(Kind::SetDirection, NO_OPERANDS),
        "vzeroupper" => new(Kind::ClearVectors, NO_OPERANDS).with_detail(16),
        "vzeroall" => new(Kind::ClearVectors, NO_OPERANDS),
        "syscall" => new(Kind::SystemCall, NO_OPERANDS),
        "int" => new(Kind::Interrupt, "i"),
        "hlt" => new(Kind::Halt, NO_OPERANDS),
        _ => return None,
    })
}

/// `jne`, `setg`, `cmovb` and the others that end in a condition.
fn conditional(name: &str) -> Option<Definition> {
    let families = [
        ("j", Definition::new(Kind::Branch, "i")),
        ("set", Definition::new(Kind::SetIf, UNARY)),
        ("cmov", Definition::new(Kind::MoveIf, INTO_REGISTER)),
    ];
    families.into_iter().find_map(|(stem, definition)| {
        let code = condition::named(name.strip_prefix(stem)?)?;
        Some(definition.with_detail(code))
    })
}

/// `movsb` and the other string instructions, whose last letter may give their size.
fn string(name: &str) -> Option<Definition> {
    let (stem, size) = name.split_at_checked(4)?;
    let kind = match stem {
        "movs" => Kind::MoveString,
        "stos" => Kind::StoreString,
        "lods" => Kind::LoadString,
        "scas" => Kind::ScanString,
        "cmps" => Kind::CompareString,
        _ => return None,
    };
    let definition = Definition::new(kind, NO_OPERANDS);
    match size {
        "" => Some(definition),
        "b" => Some(definition.with_bytes(1)),
        "w" => Some(definition.with_bytes(2)),
        "d" => Some(definition.with_bytes(4)),
        "q" => Some(definition.with_bytes(8)),
        _ => None,
    }
}
