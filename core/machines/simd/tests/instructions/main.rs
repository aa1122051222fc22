//! Every form in the catalogue, against the CPU, against what a CPU once answered, and against the
//! assembler.

mod api;
mod assembler;
mod cases;
mod cpu;
mod entry;
#[path = "../../../../../tests/conformance/src/machine.rs"]
mod machine;
mod recorded;
mod traces;
