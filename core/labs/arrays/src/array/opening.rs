//! The lab opens where the PEs first do what one processor could not.

use super::workload::Workload;
use lockstep_array::{ArrayMachine, Kind};
use lockstep_lab::opening::{Interest, Mark};

pub const MARKS: &[Mark] = &[
    // Every PE multiplies by the word that is broadcast.
    Mark::line("matmul-1", 21),
    Mark::line("matmul-8", 21),
    // A whole column comes in one access.
    Mark::line("skewed", 20),
];

const ALL_AT_WORK: u8 = 1;
const SOME_MASKED: u8 = 2;
const FETCH: u8 = 3;
const ROUTE: u8 = 4;

pub fn interest(workload: &Workload, now: &ArrayMachine) -> Interest {
    let Some(event) = now.recent.back() else {
        return Interest::NONE;
    };
    let has_masked_pes = (event.active as usize) < workload.hardware.pes();
    Interest::of_kind(match workload.program.instructions[event.pc].kind {
        Kind::Route(..) | Kind::Shift(..) if event.hops > 0 => ROUTE,
        Kind::Fetch(..) => FETCH,
        Kind::Compute(..) if has_masked_pes && event.active > 0 => SOME_MASKED,
        Kind::Compute(..) => ALL_AT_WORK,
        _ => return Interest::NONE,
    })
}
