//! An x86 processor that runs assembly source, in 32- and 64-bit code.
//!
//! ```text
//! text ─ assembler ─▶ Program ─▶ Cpu ─ execute ─┬─ moves, sums, logic and branches, inline
//!                                               ├─ vector ─▶ lockstep-simd
//!                                               └─ arithmetic ─ control ─ strings, library
//! ```
//!
//! Nothing is encoded as bytes: the assembler makes decoded instructions, each at an address of its
//! own. The vector operations are `lockstep-simd`'s, and this crate fetches their operands.

mod access;
mod arithmetic;
mod assembler;
mod builtins;
mod control;
mod cpu;
mod execute;
mod flags;
mod library;
mod memory;
pub mod program;
pub mod registers;
mod stores;
mod strings;
mod vector;

pub use access::Protection;
pub use assembler::{Options, Syntax, assemble, is_scalar};
pub use builtins::builtins;
pub use cpu::{Access, Cpu, Exception};
pub use library::FUNCTIONS;
pub use lockstep_vm::libc::MAX_OUTPUT_BYTES;
pub use memory::{MAX_BYTES, STACK_BYTES, STACK_TOP};
pub use stores::Store;
