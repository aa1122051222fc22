//! A program, decoded for the processor.

use crate::memory::Memory;
use crate::registers::ZERO;
use crate::{Problem, Syntax};
use lockstep_simd::{Form, Lane, Shortcut, Slots};
use std::ops::Range;

/// An instruction's address is this plus its index.
pub const CODE: u64 = 0x40_0000;
/// Returning to this address ends the program.
pub const EXIT: u64 = CODE - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Move,
    Add,
    Subtract,
    Compare,
    And,
    Or,
    Xor,
    Test,
    /// `inc` and `dec`, which leave the carry flag alone.
    Count,
    Address,
    /// A vector instruction with only vector registers.
    VectorRegisters,
    /// Those up to here always go on to the next instruction.
    Vector,
    Branch,
    Jump,
    Loop,
    Nothing,
    // These are rarer, and are worked out of line.
    AddCarry,
    SubtractBorrow,
    Negate,
    Not,
    /// From `detail` bytes.
    ZeroExtend,
    SignExtend,
    /// `cdq` and its like.
    Spread,
    Exchange,
    ShiftLeft,
    ShiftRight,
    ShiftSigned,
    RotateLeft,
    RotateRight,
    /// With two or three operands.
    Multiply,
    /// Of the accumulator. `detail` is 1 if it is signed.
    MultiplyWide,
    Divide,
    LowestBit,
    HighestBit,
    TrailingZeros,
    LeadingZeros,
    Population,
    TestBit,
    SwapBytes,
    Checksum,
    SetIf,
    MoveIf,
    LoopIf,
    JumpIfNoCount,
    JumpTo,
    Call,
    /// `detail` indexes [`FUNCTIONS`](crate::FUNCTIONS). `constant` is 1 if it was jumped to.
    Library,
    Return,
    Push,
    Pop,
    Leave,
    /// `detail` is one of `m`, `s`, `l`, `a` and `c`, for `movs`, `stos`, `lods`, `scas` and `cmps`.
    Strings,
    Direction,
    /// From byte `detail` of each.
    ClearVectors,
    System,
    Halt,
    /// Past the last instruction.
    End,
    /// In a listing, what we could not read is an error only if it is reached. `constant` indexes the program's refusals.
    Refused,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub base: u8,
    pub index: u8,
    pub scale: u8,
    /// It wraps round at 32 bits.
    pub short: bool,
    pub offset: i64,
}

pub const READS: u8 = 1;
pub const WRITES: u8 = 2;
pub const HIGH_BYTES: u8 = 4;

/// A conditional branch, or `loop`.
#[derive(Clone, Copy)]
pub struct Jump {
    pub counts_down: bool,
    pub condition: u8,
    pub shift: u8,
    pub to: u32,
}

/// Most act as `target = target op (source + constant)`, on slots of the general file.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub kind: Kind,
    /// What must be done before and after it: [`READS`], [`WRITES`] and [`HIGH_BYTES`].
    pub extras: u8,
    /// With whether it clears its target's upper half. This and the next are copies, which spare the loop dependent loads.
    pub shortcut: Option<(Shortcut, bool)>,
    /// The conditional jump that comes next, as at the end of most loops.
    pub then: Option<Jump>,
    pub target: u8,
    pub source: u8,
    /// 64 less the bits of its operands.
    pub shift: u8,
    /// A condition, a size, or whatever its kind says.
    pub detail: u8,
    pub memory_bytes: u8,
    /// The registers whose second bytes are its target and its source.
    pub highs: [Option<u8>; 2],
    /// The bits of the target's register that a write leaves alone.
    pub kept: u64,
    /// For a vector instruction, an index into the program's.
    pub constant: u64,
    pub address: Address,
}

impl Instruction {
    #[inline(always)]
    pub fn as_jump(&self) -> Jump {
        Jump {
            counts_down: self.kind == Kind::Loop,
            condition: self.detail,
            shift: self.shift,
            to: self.constant as u32,
        }
    }

    pub fn new(kind: Kind, bytes: u8) -> Self {
        Self {
            kind,
            extras: 0,
            shortcut: None,
            then: None,
            target: ZERO,
            source: ZERO,
            shift: 64 - 8 * bytes,
            detail: 0,
            memory_bytes: bytes,
            highs: [None; 2],
            kept: if bytes < 4 {
                u64::MAX << (8 * bytes)
            } else {
                0
            },
            constant: 0,
            address: Address {
                base: ZERO,
                index: ZERO,
                scale: 1,
                short: false,
                offset: 0,
            },
        }
    }

    pub fn bytes(&self) -> u32 {
        8 - u32::from(self.shift) / 8
    }
}

pub struct VectorInstruction {
    pub form: Form,
    pub slots: Slots,
    /// The general registers that it reads, each with its bytes, and the one that it writes.
    pub inputs: Vec<(u8, u8)>,
    pub output: Option<u8>,
    /// As the source has them: its sources and its target.
    pub source_names: Vec<String>,
    pub target_name: String,
    /// The index of its instruction.
    pub at: u32,
}

pub struct Source {
    pub line: u32,
    pub column: u32,
    pub text: String,
    /// It names general registers, as bits.
    pub general: u16,
}

/// A label on data, up to the next.
pub struct Datum {
    pub name: String,
    pub addresses: Range<u64>,
    pub lane: Lane,
}

pub struct Program {
    pub syntax: Syntax,
    /// It is 64-bit code.
    pub long: bool,
    /// It ends with [`Kind::End`].
    pub code: Vec<Instruction>,
    pub sources: Vec<Source>,
    pub vectors: Vec<VectorInstruction>,
    pub entry: u32,
    /// The entry and whatever is called, in order, each with its first instruction.
    pub functions: Vec<(String, u32)>,
    pub data: Vec<Datum>,
    /// Constants, other data, and the zeroed.
    pub sections: [Range<u64>; 3],
    /// A listing or a fragment has no data of its own, so every address may be used.
    pub is_open: bool,
    /// It has `_start` or no entry at all, and so nothing to return to on its stack.
    pub is_called: bool,
    pub refusals: Vec<Problem>,
    pub(crate) memory: Memory,
}

impl Program {
    /// The instructions from the function at or before this one, up to the next function.
    pub fn function_around(&self, at: u32) -> Range<u32> {
        let next = self.functions.partition_point(|(_, start)| *start <= at);
        let start = next.checked_sub(1).map_or(0, |own| self.functions[own].1);
        start
            ..self
                .functions
                .get(next)
                .map_or(self.code.len() as u32, |(_, start)| *start)
    }
}
