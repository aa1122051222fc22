//! What the checks of threads found, in words. Every lab with a CPU may have threads.

pub mod checks;
pub mod deadlock;
pub mod hosted;
pub mod names;
