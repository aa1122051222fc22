//! The lab opens at what went wrong, or else as a message arrives, with others before it and more
//! to come.

use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_mpi::{Effect, MpiMachine};

pub const MARKS: &[Mark] = &[
    // The partial sums come together.
    Mark::line("pi", 17),
    // The master takes an answer from any worker.
    Mark::line("workers", 27),
    // A column arrives as a derived type.
    Mark::line("grid", 19),
];

const RECEIVES: u8 = 1;

pub fn opening(end: &MpiMachine) -> Opening {
    if let Some(report) = end.world.reports.gravest_first().next() {
        return Opening::at(report.step);
    }
    let messages = end.world.network.log.messages.iter();
    let receipts = messages.filter_map(|message| message.received_in_step);
    receipts.min().map_or(Opening::END, Opening::best_from)
}

/// The nearer a message is to the middle of them all, the better.
pub fn interest(now: &MpiMachine, end: &MpiMachine) -> Interest {
    let Some(Effect::Received(envelope)) = now.latest.as_ref().map(|step| &step.effect) else {
        return Interest::NONE;
    };
    let middle = end.world.network.log.messages.len() as u64 / 2 + 1;
    Interest {
        kind: RECEIVES,
        degree: u64::MAX - envelope.number.abs_diff(middle),
    }
}
