//! The labs on GPUs.
//!
//! | Lab | What it shows |
//! |---|---|
//! | [`gpu`] | A CUDA program, run a statement at a time on a simulated GPU |
//! | [`gpu_chip`] | The parts of a chip with a grid passing through them, and SIMD against SIMT |
//! | [`indexing`] | Which thread has which element of the data |
//! | [`occupancy`] | How many blocks of a kernel an SM holds, and what limits them |

pub mod gpu;
pub mod gpu_chip;
pub mod indexing;
pub mod occupancy;
