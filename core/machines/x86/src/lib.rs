//! An x86 processor that runs assembly source, in 32- and 64-bit code.
//!
//! ```text
//! text ─ assembler ─▶ Program (decoded instructions and data) ─▶ Cpu
//! ```
//!
//! Nothing is encoded as bytes. The vector instructions are `lockstep-simd`'s; this crate fetches their operands.

mod arithmetic;
mod assembler;
mod cpu;
mod flags;
mod library;
mod memory;
mod operands;
pub mod program;
pub mod registers;

pub use assembler::{
    Options, Problem, Syntax, assemble, has_escapes, has_numeric_labels, is_scalar,
};
pub use cpu::{Access, Cpu, Exception};
pub use library::FUNCTIONS;
pub use lockstep_vm::libc::MAX_OUTPUT_BYTES;
pub use memory::{MAX_BYTES, STACK_BYTES, STACK_TOP};
