//! The lab opens when the longest chain has filled, or else as an instruction ends its wait. A
//! program with no vectors opens at its end, where its answer is.

use lockstep_lab::opening::{Interest, Mark};
use lockstep_vector::VectorMachine;
use lockstep_vector::timing::Timed;

pub const MARKS: &[Mark] = &[
    // The addition stalls for the load before it, unless the loop is unrolled.
    Mark::line("add-scalar", 10),
    Mark::line("add-unrolled", 9),
    // The second product has had to wait for the unit.
    Mark::line("cray-80", 4),
    // The subtraction is under the mask, and the load is by an index.
    Mark::line("masked", 6),
    Mark::line("gather", 3),
    // One row of every block is eliminated at once, or else one unknown at a time.
    Mark::line("partition", 22),
    Mark::line("recurrence", 13),
];

const FLOWS: u8 = 1;
const STARTS_AFTER_WAIT: u8 = 2;
const CHAIN_FLOWS: u8 = 3;

pub fn interest(now: &VectorMachine) -> Interest {
    if !now.ticked {
        return Interest::NONE;
    }
    let clock = now.clock;
    let issued = &now.timer.recent;
    let flows = |timed: &&Timed| timed.is_running(clock) && timed.first <= clock;
    let flowing = issued.iter().filter(flows).count() as u64;
    let ends_chain = |timed: &Timed| timed.first == clock && timed.chained[0].is_some();
    let starts = |timed: &Timed| timed.start == clock && timed.ready < clock;
    let kind = if flowing > 1 && issued.iter().any(ends_chain) {
        CHAIN_FLOWS
    } else if issued.back().is_some_and(starts) {
        STARTS_AFTER_WAIT
    } else if flowing > 0 {
        FLOWS
    } else {
        return Interest::NONE;
    };
    Interest {
        kind,
        degree: flowing,
    }
}
