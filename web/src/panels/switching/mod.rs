//! Interconnection functions and networks of switches.

pub mod bits;
pub mod crossbar;
mod layout;
mod switches;
mod trails;
pub mod wiring;
