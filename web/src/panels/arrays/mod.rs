//! Array processors: a grid of PEs, and the BSP's modules and elements between two crossbars.

pub mod crossbars;
pub mod processors;
mod unit;
