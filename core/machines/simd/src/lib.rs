//! The x86 vector instructions, from MMX to AVX2, as one table of operation × lane type × width.
//!
//! It knows nothing of memory or of general registers. The caller puts such an operand in a spare slot of the
//! [`File`], zero-extended, and takes a result from one.

mod definition;
mod flags;
mod float;
mod forms;
mod integer;
mod kernels;
mod kind;
mod left_out;
mod operation;
mod reader;
mod routes;
mod shapes;
mod spelling;
mod strings;
mod table;

pub use forms::{catalogue, resolve};
pub use kernels::Shortcut;
use lockstep_protocol::named;
pub use operation::Operation;

/// Lowest byte first. An MMX register is the first 8 bytes, and an XMM register the first 16.
pub type Vector = [u8; 32];

/// Registers and spare slots. Slot numbers are taken modulo its length.
pub type File = [Vector; 32];

named! {
    /// Oldest first.
    #[derive(PartialOrd, Ord)]
    pub enum Extension {
        Mmx = "mmx", Sse = "sse", Sse2 = "sse2", Sse3 = "sse3", Ssse3 = "ssse3", Sse41 = "sse4.1", Sse42 = "sse4.2",
        Avx = "avx", Avx2 = "avx2", Fma = "fma",
    }
}

named! {
    pub enum Lane {
        I8 = "i8", U8 = "u8", I16 = "i16", U16 = "u16", I32 = "i32", U32 = "u32", I64 = "i64", U64 = "u64",
        F32 = "f32", F64 = "f64",
    }
}

impl Lane {
    #[inline(always)]
    pub const fn bytes(self) -> usize {
        [1, 1, 2, 2, 4, 4, 8, 8, 4, 8][self as usize]
    }

    #[inline(always)]
    pub fn is_float(self) -> bool {
        matches!(self, Lane::F32 | Lane::F64)
    }

    #[inline(always)]
    pub fn is_signed_integer(self) -> bool {
        matches!(self, Lane::I8 | Lane::I16 | Lane::I32 | Lane::I64)
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        8 * self.bytes() as u32
    }

    #[inline(always)]
    fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// The low bits of `value`, extended as this type is. A float is its bits.
    #[inline(always)]
    fn wrap(self, value: i64) -> i64 {
        let spare = 64 - self.bits();
        if self.is_signed_integer() {
            value << spare >> spare
        } else {
            value & self.mask() as i64
        }
    }
}

/// The kind of an operand as it is written. Lists of them are in Intel's order, the destination first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Written {
    Mm,
    Xmm,
    Ymm,
    /// A general register of this many bytes.
    General(u8),
    /// With its bytes, if the source says how many.
    Memory(Option<u8>),
    Immediate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Nowhere,
    /// An index into the written operands.
    Operand(u8),
    Xmm0,
    Eax,
    Ecx,
    Edx,
}

/// One instruction with one shape of operands.
#[derive(Clone, Copy)]
pub struct Form {
    pub operation: Operation,
    pub extension: Extension,
    /// An immediate is not among them: it is always the last written operand, and goes in [`Slots::immediate`].
    pub sources: [Place; 4],
    pub target: Place,
    /// How much its memory operand reads or writes, and what the address must be a multiple of.
    pub memory_bytes: u8,
    pub alignment: u8,
    /// A VEX form with an XMM target: the caller clears bytes 16 to 31 of that afterwards.
    pub zeroes_upper: bool,
    pub sets_flags: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    Unknown,
    /// A real instruction that we do not have.
    LeftOut,
    /// The forms that it does have, each as "xmm, xmm/m128".
    Operands(Vec<String>),
}

#[derive(Clone, Copy, Default)]
pub struct Slots {
    pub target: u8,
    pub sources: [u8; 4],
    pub immediate: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// What kind of work it is: one of [`FAMILIES`].
    pub family: &'static str,
    /// Joins two source lanes in the picture, as "+" or ">". It may be empty.
    pub symbol: &'static str,
    /// In the order of [`Form::sources`], as far as there are any.
    pub sources: Vec<Lanes>,
    /// It has no lanes if the instruction only sets flags.
    pub result: Lanes,
    /// For each lane of the result.
    pub origins: Vec<Origin>,
    pub flags: Option<u32>,
}

/// A value, cut up as the instruction sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Lanes {
    pub lane: Lane,
    pub count: usize,
    pub value: Vector,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// The source and the lane of each value that was read for it. With none, it is a constant.
    pub from: Vec<(u8, u8)>,
    pub wrapped: bool,
    pub saturated: bool,
}

pub const FAMILIES: [&str; 34] = [
    "move",
    "add",
    "subtract",
    "add-saturating",
    "subtract-saturating",
    "multiply",
    "multiply-high",
    "multiply-add",
    "fused",
    "divide",
    "root",
    "reciprocal",
    "round",
    "extreme",
    "average",
    "absolute",
    "differences",
    "compare",
    "flags",
    "logic",
    "shift",
    "byte-shift",
    "pack",
    "unpack",
    "shuffle",
    "broadcast",
    "blend",
    "insert",
    "extract",
    "mask",
    "widen",
    "convert",
    "horizontal",
    "string",
];
