//! The lab opens on the first vector instruction that does more than set things up.

use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_parts::Machine;
use lockstep_x86::Cpu;

pub const MARKS: &[Mark] = &[
    // One instruction finishes the complex products.
    Mark::line("fft", 13),
    // These are about how many instructions each version takes.
    Mark::tab("textbook", "counts"),
    Mark::tab("widths", "counts"),
    // The numbers that are left over go one by one.
    Mark {
        tab: Some("counts"),
        ..Mark::line("remainder", 16)
    },
];

/// A program may fill its arrays for this many instructions before it comes to a vector.
const MOST_SCALAR_STEPS: u64 = 60_000;
const FAMILIES_THAT_SET_UP: [&str; 6] =
    ["move", "broadcast", "logic", "shuffle", "unpack", "widen"];

const SETS_UP: u8 = 1;
const COMPUTES: u8 = 2;

/// `cpu` is the machine before its first step.
pub fn opening(mut cpu: Cpu) -> Opening {
    while !cpu.halted() && cpu.instructions < MOST_SCALAR_STEPS {
        cpu.step();
        if interest(&cpu) != Interest::NONE {
            return Opening::best_from(cpu.instructions);
        }
    }
    Opening::END
}

pub fn interest(now: &Cpu) -> Interest {
    if !now.latest_is_fresh() {
        return Interest::NONE;
    }
    match now.trace() {
        Some((_, trace)) if FAMILIES_THAT_SET_UP.contains(&trace.family) => {
            Interest::of_kind(SETS_UP)
        }
        Some(_) => Interest::of_kind(COMPUTES),
        None => Interest::NONE,
    }
}
