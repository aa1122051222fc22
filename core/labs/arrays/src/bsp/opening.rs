//! The lab opens with an operand in the input network: one that conflicts, or is broadcast, or is
//! scattered, or has a full pipeline around it.

use super::activity::{self, Access, Activity};
use lockstep_bsp::Bsp;
use lockstep_lab::opening::{Interest, Mark};

pub const MARKS: &[Mark] = &[
    // A long run keeps the pipeline full.
    Mark::tab("peak", "time"),
    // These strides would conflict if the number of modules were not prime.
    Mark::line("matrix", 7),
    Mark::line("classroom", 7),
    // The positive values are packed together.
    Mark::line("compress", 7),
];

const FETCHES: u8 = 1;
const CROSSES: u8 = 2;
const IS_BROADCAST: u8 = 3;
const CONFLICTS: u8 = 4;

/// Wires that cross each other show more than every stage at work does.
const WORTH_OF_SCATTERING: u64 = 4;

pub fn interest(now: &Bsp) -> Interest {
    let activity = Activity::of(now);
    // The operand must be one of the line that is highlighted.
    let statement = activity::current_statement(now);
    let is_of_line = |access: &Access| Some(access.group.statement) == statement;
    let fetch = activity.fetch.filter(is_of_line);
    let Some(crossing) = activity.align_in.filter(is_of_line) else {
        return fetch.map_or(Interest::NONE, |_| Interest::of_kind(FETCHES));
    };
    if fetch.is_some() && !crossing.later.is_empty() {
        return Interest::of_kind(CONFLICTS);
    }
    if crossing.pass.is_broadcast() {
        return Interest::of_kind(IS_BROADCAST);
    }
    let other_stages = [
        activity.fetch.is_some(),
        activity.compute.is_some(),
        activity.align_out.is_some(),
    ];
    let mut degree = other_stages.iter().filter(|&&works| works).count() as u64;
    let mut neighbours = crossing.pass.served.windows(2);
    if neighbours.any(|pair| pair[0].address + 1 != pair[1].address) {
        degree += WORTH_OF_SCATTERING;
    }
    Interest {
        kind: CROSSES,
        degree,
    }
}
