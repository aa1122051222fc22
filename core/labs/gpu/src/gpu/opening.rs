//! The lab opens where something first went wrong, or else early in the slowest launch, at the
//! access that has most to show.

use super::scene::Scene;
use lockstep_cuda::CudaMachine;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_vm::fault::Touch;
use std::cmp::Reverse;

pub const MARKS: &[Mark] = &[
    // The running totals grow in shared memory.
    Mark {
        tab: Some("memory"),
        ..Mark::line("scan", 13)
    },
    // Lanes meet in one bin.
    Mark::line("histogram", 12),
    // The second side of a branch, and a shuffle, touch no memory.
    Mark::line("divergence", 8),
    Mark::line("shuffle", 7),
    // Each of these opens on the line that it improves.
    Mark::line("reduce-4", 8),
    Mark::line("reduce-5", 18),
    Mark::line("reduce-6", 18),
    Mark::line("reduce-7", 10),
    Mark::line("transpose-padded", 13),
    // The bandwidth is the point.
    Mark::tab("copy", "time"),
];

const IN_KERNEL: u8 = 1;
const ACCESS: u8 = 2;

/// The picture has room for this many of a warp's latest lines.
const MOST_ROWS: usize = 9;
const WORTH_OF_IDLE_LANES: u64 = 4;
/// This is for each time that an access's cost is doubled.
const WORTH_OF_WASTE: u64 = 6;

pub fn opening(end: &CudaMachine) -> Opening {
    if let Some(report) = end.reports.minor.iter().chain(&end.reports.fatal).next() {
        return Opening::at(report.step);
    }
    let launches = end.launches.iter();
    match launches.min_by_key(|launch| Reverse(launch.cycles)) {
        Some(slowest) => Opening {
            among: slowest.first_step..slowest.last_step + 1,
            otherwise: slowest.first_step,
        },
        None => Opening::END,
    }
}

/// A step shows more if it has rows above it, idle lanes, and waste.
pub fn interest(scene: &Scene) -> Interest {
    let Some(shown) = &scene.shown else {
        return Interest::NONE;
    };
    let log = &shown.warp.log;
    let mut degree = log.rows().count().min(MOST_ROWS) as u64;
    let Some(access) = scene.access() else {
        return Interest {
            kind: IN_KERNEL,
            degree,
        };
    };
    // An atomic has most to show when all the lanes contend.
    let is_atomic = scene
        .accesses()
        .iter()
        .any(|access| access.touch == Touch::Atomic);
    if access.mask != log.present && !is_atomic {
        degree += WORTH_OF_IDLE_LANES;
    }
    // One lane alone cannot lay its access out any better.
    if access.mask.count_ones() > 1 {
        degree += WORTH_OF_WASTE * u64::from(scene.waste(access).ilog2());
    }
    Interest {
        kind: ACCESS,
        degree,
    }
}
