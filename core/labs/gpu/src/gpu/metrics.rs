//! The figures that follow from a run, for both the API's results and the pictures.

use lockstep_cc::Pos;
use lockstep_cuda::{Counts, CudaMachine, Launch, Profile};
use lockstep_gpu::devices::Device;

/// What one line of the source did, over the whole run.
pub struct Line {
    pub pos: Pos,
    pub counts: Counts,
}

/// The lines that any kernel ran, in the order of the source. A function that several kernels call
/// has their counts added up.
pub fn lines(end: &CudaMachine) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for launched in &end.kernels {
        let kernel = &launched.kernel;
        let all_counts = match &end.grid {
            Some(grid) if grid.kernel.function == kernel.function => grid.counts(),
            _ => &launched.counts,
        };
        for (statement, &counts) in kernel.image.statements.iter().zip(all_counts) {
            if counts.executions == 0 {
                continue;
            }
            let pos = Pos {
                column: 1,
                ..statement.pos
            };
            match lines.binary_search_by_key(&pos, |line| line.pos) {
                Ok(known) => lines[known].counts.merge(&counts),
                Err(place) => lines.insert(place, Line { pos, counts }),
            }
        }
    }
    lines
}

pub fn total_counts(end: &CudaMachine) -> Counts {
    let mut total = Counts::default();
    for line in lines(end) {
        total.merge(&line.counts);
    }
    total
}

pub fn seconds(cycles: u64, device: &Device) -> f64 {
    cycles as f64 / (1e6 * f64::from(device.clock_mhz))
}

/// The blocks on the busiest SM at once, which is fewer than it could hold if the grid is small.
pub fn resident_blocks(launch: &Launch, device: &Device) -> u32 {
    let on_busiest = launch.shape.blocks().div_ceil(device.sms.into());
    on_busiest.min(launch.blocks_per_sm.into()) as u32
}

pub fn occupancy(launch: &Launch, device: &Device) -> f64 {
    let warps = resident_blocks(launch, device) * launch.shape.warps();
    f64::from(32 * warps) / f64::from(device.sm.threads)
}

/// The rate of a launch that does this `amount` of something, in billions a second.
pub fn giga_rate(amount: f64, profile: &Profile, device: &Device) -> f64 {
    amount / seconds(profile.timing.cycles.max(1), device) / 1e9
}

pub fn gb_per_s(profile: &Profile, device: &Device) -> f64 {
    giga_rate(profile.sample.memory_bytes, profile, device)
}

pub fn gflops(profile: &Profile, device: &Device) -> f64 {
    giga_rate(profile.sample.flops, profile, device)
}
