//! SIMD instructions: the lanes of their operands, the registers, the memory, and their index.

mod cells;
mod explanations;
pub mod index;
pub mod instruction;
mod lanes;
mod layout;
pub mod memory;
mod overflow;
pub mod registers;
mod scene;
mod wires;
