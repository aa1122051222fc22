//! A program, decoded for the processor.

use crate::Syntax;
use crate::memory::Memory;
use crate::registers::ZERO;
use lockstep_asm::Place;
use lockstep_protocol::{Diagnostic, Msg};
use lockstep_simd::{Form, Lane, Shortcut, Slots};
use std::ops::Range;

/// An instruction's address is this plus its index.
pub(crate) const CODE: u64 = 0x40_0000;
/// Returning to this address ends the program.
pub(crate) const EXIT: u64 = CODE - 1;

/// What an instruction does. `detail` and `constant` below are fields of the [`Instruction`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    // The processor's loop runs the kinds of this first group itself.
    Move,
    Add,
    Subtract,
    Compare,
    And,
    Or,
    Xor,
    Test,
    /// `inc` and `dec`.
    AddKeepingCarry,
    LoadAddress,
    /// A vector instruction that has only vector registers.
    VectorRegisters,
    /// Any other vector instruction. `detail` says whether it reads or writes memory.
    Vector,
    /// A jump on the condition in `detail`.
    Branch,
    Jump,
    Loop,
    Nothing,

    // The remaining kinds are rarer, and are run out of line.
    AddCarry,
    SubtractBorrow,
    Negate,
    Not,
    /// `movzx`, from a source of `detail` bytes.
    ZeroExtend,
    /// `movsx`, from a source of `detail` bytes.
    SignExtend,
    /// `cwd`, `cdq` and `cqo`, which fill the target with the sign of the source.
    FillWithSign,
    Exchange,
    ShiftLeft,
    ShiftRight,
    ShiftSigned,
    RotateLeft,
    RotateRight,
    /// `imul` with two operands.
    Multiply,
    /// `imul` with three operands.
    MultiplyByConstant,
    /// `mul` and `imul` of the accumulator. `detail` says whether it is signed.
    MultiplyWide,
    /// `div` and `idiv`. `detail` says whether it is signed.
    Divide,
    LowestBit,
    HighestBit,
    TrailingZeros,
    LeadingZeros,
    PopulationCount,
    TestBit,
    SwapBytes,
    /// `crc32`, of a source of `detail` bytes.
    Crc32,
    SetIf,
    MoveIf,
    LoopIf,
    JumpIfNoCount,
    /// A jump to the address in a register or in memory.
    JumpTo,
    Call,
    /// A C function. `detail` indexes [`FUNCTIONS`](crate::FUNCTIONS), and `constant` is 1 if the
    /// function is jumped to and not called.
    Library,
    Return,
    Push,
    Pop,
    Leave,
    /// `movs`. For this and the other string instructions, `constant` is the condition of the `rep`
    /// prefix, or 0 if there is none.
    MoveString,
    StoreString,
    LoadString,
    ScanString,
    CompareString,
    ClearDirection,
    SetDirection,
    /// `vzeroall` and `vzeroupper`, which clear every vector register from byte `detail` on.
    ClearVectors,
    SystemCall,
    Interrupt,
    Halt,
    /// The mark that follows the last instruction.
    End,
    /// A line of a listing that could not be assembled, which is an error only if the run reaches
    /// it. `constant` indexes the program's refusals.
    Refused,
}

impl Kind {
    /// Whether it is run inline and always goes on to the next instruction, so that a jump there
    /// can be fused with it.
    pub(crate) fn can_be_fused(self) -> bool {
        self as u8 <= Self::Vector as u8
    }

    pub(crate) fn takes_jump_target(self) -> bool {
        matches!(
            self,
            Self::Branch
                | Self::JumpTo
                | Self::Call
                | Self::Loop
                | Self::LoopIf
                | Self::JumpIfNoCount
        )
    }

    pub(crate) fn is_shift(self) -> bool {
        matches!(
            self,
            Self::ShiftLeft
                | Self::ShiftRight
                | Self::ShiftSigned
                | Self::RotateLeft
                | Self::RotateRight
        )
    }

    pub(crate) fn is_string(self) -> bool {
        matches!(
            self,
            Self::MoveString
                | Self::StoreString
                | Self::LoadString
                | Self::ScanString
                | Self::CompareString
        )
    }

    /// Whether its source may be narrower than its target.
    pub(crate) fn has_narrow_source(self) -> bool {
        matches!(self, Self::ZeroExtend | Self::SignExtend | Self::Crc32)
    }
}

/// `base + index × scale + offset`, where the base and the index are slots of the general file.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub base: u8,
    pub index: u8,
    pub scale: u8,
    /// Whether the sum wraps round at 32 bits.
    pub short: bool,
    pub offset: i64,
}

impl Address {
    pub fn absolute(offset: i64) -> Self {
        Self {
            base: ZERO,
            index: ZERO,
            scale: 1,
            short: false,
            offset,
        }
    }
}

// These are the bits of `Instruction::extras`. The processor's loop relies on `READS` being the
// lowest: any greater value calls for a write-back.
pub(crate) const READS: u8 = 1;
pub(crate) const WRITES: u8 = 2;
pub(crate) const HIGH_BYTES: u8 = 4;

/// The `detail` of a signed multiplication or division.
pub(crate) const SIGNED: u8 = 1;

/// A conditional branch, or `loop`.
#[derive(Clone, Copy)]
pub(crate) struct Jump {
    pub counts_down: bool,
    pub condition: u8,
    pub shift: u8,
    pub to: u32,
}

/// A vector operation that the processor's loop runs without a call.
#[derive(Clone, Copy)]
pub(crate) struct Inlined {
    pub shortcut: Shortcut,
    pub zeroes_upper: bool,
}

/// Most instructions act as `target = target op (source + constant)`, on slots of the general file.
/// An immediate is the [`ZERO`] slot plus a constant, so it needs no case of its own.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub kind: Kind,
    /// What must be done before and after it, as `READS`, `WRITES` and `HIGH_BYTES`.
    pub(crate) extras: u8,
    /// This and the next field are copies, which spare the processor's loop some dependent loads.
    pub(crate) inlined: Option<Inlined>,
    /// The conditional jump that comes next, as one does at the end of most loops.
    pub(crate) then: Option<Jump>,
    pub target: u8,
    pub source: u8,
    /// 64 less the bits of its operands: the shift that brings one to the top of 64 bits.
    pub(crate) shift: u8,
    /// A condition, a size, or whatever else its [`Kind`] says.
    pub detail: u8,
    pub(crate) memory_bytes: u8,
    /// The registers whose second bytes, such as `ah`, are its target and its source.
    pub highs: [Option<u8>; 2],
    /// The bits of the target's register that a write leaves alone.
    pub(crate) kept: u64,
    /// An immediate, the index that a jump goes to, or an index into [`Program::vectors`].
    pub constant: u64,
    pub(crate) address: Address,
}

impl Instruction {
    pub(crate) fn new(kind: Kind, bytes: u8) -> Self {
        // A 32-bit write clears the upper half of its register, but a narrower one keeps the rest.
        let kept = if bytes < 4 {
            u64::MAX << (8 * bytes)
        } else {
            0
        };
        Self {
            kind,
            extras: 0,
            inlined: None,
            then: None,
            target: ZERO,
            source: ZERO,
            shift: 64 - 8 * bytes,
            detail: 0,
            memory_bytes: bytes,
            highs: [None; 2],
            kept,
            constant: 0,
            address: Address::absolute(0),
        }
    }

    #[inline(always)]
    pub(crate) fn as_jump(&self) -> Jump {
        Jump {
            counts_down: self.kind == Kind::Loop,
            condition: self.detail,
            shift: self.shift,
            to: self.constant as u32,
        }
    }

    /// The size of its operands.
    pub fn bytes(&self) -> u32 {
        8 - u32::from(self.shift) / 8
    }

    pub(crate) fn bits(&self) -> u32 {
        64 - u32::from(self.shift)
    }

    /// A mask of the bits that its operands have.
    pub(crate) fn mask(&self) -> u64 {
        u64::MAX >> self.shift
    }
}

/// A general register that a vector instruction reads.
#[derive(Clone, Copy)]
pub(crate) struct GeneralInput {
    pub number: u8,
    pub bytes: u8,
}

pub struct VectorInstruction {
    pub form: Form,
    pub slots: Slots,
    pub(crate) inputs: Vec<GeneralInput>,
    /// The general register that it writes.
    pub output: Option<u8>,
    /// Its sources and its target, as the program writes them.
    pub source_names: Vec<String>,
    pub target_name: String,
    /// The index of its instruction.
    pub at: u32,
}

/// An instruction as it was written, and where.
pub struct Source {
    pub line: u32,
    pub column: u32,
    pub text: String,
    /// The general registers that it names, as a bit for each.
    pub general: u16,
}

impl Source {
    /// An error at this instruction, which quotes it.
    pub fn fault(&self, code: &'static str, problem: Msg) -> Diagnostic {
        let place = Place {
            line: self.line,
            column: self.column,
        };
        place.fault(code, problem.with("text", self.text.as_str()))
    }
}

/// The data from one label up to the next.
pub struct Datum {
    pub name: String,
    pub addresses: Range<u64>,
    pub lane: Lane,
}

pub struct Function {
    pub name: String,
    /// The index of its first instruction.
    pub start: u32,
}

pub struct Program {
    pub syntax: Syntax,
    /// Whether it is 64-bit code.
    pub long: bool,
    /// The instructions, followed by a [`Kind::End`].
    pub code: Vec<Instruction>,
    pub sources: Vec<Source>,
    pub vectors: Vec<VectorInstruction>,
    pub entry: u32,
    /// The entry and whatever is called, in the order of the code.
    pub functions: Vec<Function>,
    pub data: Vec<Datum>,
    /// The addresses of the constants, of the other data, and of the zeroed data.
    pub sections: [Range<u64>; 3],
    /// Whether every address may be used. A listing or a fragment has no data of its own.
    pub is_open: bool,
    /// Whether the entry is a function, and so finds a return address on its stack.
    pub is_called: bool,
    /// The errors that [`Kind::Refused`] instructions stand for.
    pub refusals: Vec<Diagnostic>,
    pub(crate) memory: Memory,
}

impl Program {
    /// The instructions from the function at or before this one, up to the next function.
    pub fn function_around(&self, at: u32) -> Range<u32> {
        let start_of = |function: &Function| function.start;
        let next = self
            .functions
            .partition_point(|function| function.start <= at);
        let (earlier, later) = self.functions.split_at(next);
        let start = earlier.last().map_or(0, start_of);
        let end = later.first().map_or(self.code.len() as u32, start_of);
        start..end
    }
}
