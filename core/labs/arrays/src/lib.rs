//! The labs on array processors and their networks.

pub mod array;
pub mod banks;
pub mod bsp;
pub mod multistage;
pub mod network;
pub mod routing;
