//! The x86 vector instructions, from MMX to AVX2, as one table of operation × lane type × width.
//!
//! ```text
//! mnemonic, operands ──resolve──→ Form ──→ Operation ─┬─run───→ the registers change
//!                        │                            └─trace─→ where each lane came from
//!                      table
//! ```
//!
//! A row of the `table` stands for a family of instructions: a pattern of names, their lane types,
//! the kind of work, and the shapes of their operands. [`resolve`] expands the rows that a mnemonic
//! matches into a [`Form`]. What each kind of work computes is written once, a lane at a time, in
//! `definition`, which tells a recorder about every lane that it reads. Running passes a recorder
//! that does nothing, and tracing passes one that takes notes. So a picture cannot disagree with
//! the result. The `kernels` are the same lane functions with their types fixed, for speed.
//!
//! The crate knows nothing of memory or of general registers. The caller puts such an operand in a
//! spare slot of the [`File`], zero-extended, and takes a result from one.

mod definition;
mod flags;
mod float;
mod forms;
mod integer;
mod kernels;
mod kind;
mod lane;
mod left_out;
mod operation;
mod reader;
mod routes;
mod shapes;
mod spelling;
mod strings;
mod table;
mod trace;

pub use forms::{catalogue, resolve, resolve_portably};
pub use kernels::Shortcut;
pub use lane::Lane;
pub use operation::Operation;
pub use trace::{FAMILIES, Lanes, Origin, Trace};

use lockstep_protocol::named;

/// A register's bytes, lowest first. An MMX register is the first 8, and an XMM register the first
/// 16.
pub type Vector = [u8; 32];

/// Registers and spare slots. Slot numbers are taken modulo its length.
pub type File = [Vector; 32];

named! {
    /// The generations of the instruction set, oldest first.
    #[derive(PartialOrd, Ord)]
    pub enum Extension {
        Mmx = "mmx", Sse = "sse", Sse2 = "sse2", Sse3 = "sse3", Ssse3 = "ssse3",
        Sse41 = "sse4.1", Sse42 = "sse4.2", Avx = "avx", Avx2 = "avx2", Fma = "fma",
    }
}

/// The kind of an operand as it is written. Lists of them are in Intel's order, with the
/// destination first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Written {
    Mm,
    Xmm,
    Ymm,
    /// A general register of this many bytes.
    General(u8),
    /// Memory, with its size in bytes if the source says it.
    Memory(Option<u8>),
    Immediate,
}

/// Where an instruction takes a source from, or puts its result.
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
    /// An immediate is not among the sources. It is always the last written operand, and goes in
    /// [`Slots::immediate`].
    pub sources: [Place; 4],
    pub target: Place,
    /// How much its memory operand reads or writes.
    pub memory_bytes: u8,
    /// What the address of that operand must be a multiple of.
    pub alignment: u8,
    /// It is a VEX form with an XMM target, so the caller must clear bytes 16 to 31 of that
    /// afterwards.
    pub zeroes_upper: bool,
    pub sets_flags: bool,
}

/// Why [`resolve`] found no form.
#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    Unknown,
    /// The instruction is real, but the table does not have it.
    LeftOut,
    /// The operands are wrong. These are the forms that it does have, each as "xmm, xmm/m128".
    Operands(Vec<String>),
}

/// Where in the [`File`] one instruction's operands are.
#[derive(Clone, Copy, Default)]
pub struct Slots {
    pub target: u8,
    pub sources: [u8; 4],
    pub immediate: u8,
}
