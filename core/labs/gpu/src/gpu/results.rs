//! What the API returns.

use super::job::Job;
use super::{profile, timing};
use lockstep_cc::Pos;
use lockstep_cuda::{Counts, CudaMachine, Launch, Profile};
use lockstep_lab::object;
use lockstep_protocol::Named;
use lockstep_protocol::gpu::Cause;
use serde_json::Value;

pub fn results(job: &Job, end: &CudaMachine) -> Value {
    let device = &end.settings.device;
    let launch = |launch: &Launch| {
        object(vec![
            ("name", (*launch.kernel.source().name).into()),
            ("grid", launch.shape.grid.as_slice().into()),
            ("block", launch.shape.block.as_slice().into()),
            ("registers", launch.registers.into()),
            ("blocks_per_sm", launch.blocks_per_sm.into()),
            ("occupancy", timing::occupancy(launch, device).into()),
            ("first_step", launch.first_step.into()),
            ("last_step", launch.last_step.into()),
            ("cycles", launch.cycles.into()),
        ])
    };
    let longest = |profile: &Profile| {
        let (causes, all) = (
            profile.timing.causes,
            profile.timing.causes.iter().sum::<u64>().max(1),
        );
        let stalls = Cause::ALL
            .iter()
            .zip(causes)
            .map(|(cause, cycles)| (cause.name(), (cycles as f64 / all as f64).into()));
        object(vec![
            ("kernel", launch(&profile.launch)),
            ("instructions", profile.sample.instructions.round().into()),
            ("gflops", timing::gflops(profile, device).into()),
            ("gb_per_s", timing::gb_per_s(profile, device).into()),
            ("peak_gb_per_s", device.gb_per_s().into()),
            ("stalls", object(stalls.collect())),
        ])
    };
    object(vec![
        ("cycles", end.cycles.into()),
        ("seconds", timing::seconds(end.cycles, device).into()),
        ("copy_seconds", (end.copied.1 / 1e9).into()),
        ("exit_code", end.host.status.unwrap_or(0).into()),
        ("stderr", end.process.console.text(true).into()),
        ("launches", end.launch_count.into()),
        ("kernels", end.launches.iter().map(launch).collect()),
        ("longest", end.profile.as_deref().map(longest).into()),
        (
            "lines",
            profile::lines(end)
                .into_iter()
                .map(|(pos, counts)| line(job, pos, &counts))
                .collect(),
        ),
    ])
}

fn line(job: &Job, pos: Pos, counts: &Counts) -> Value {
    object(vec![
        ("file", job.files.other_file(pos).into()),
        ("line", pos.line.into()),
        ("executions", counts.executions.into()),
        ("lane_use", counts.lane_use().into()),
        ("warps", counts.warps.into()),
        ("divergent_warps", counts.divergent_warps.into()),
        ("divergences", counts.divergences.into()),
        ("global_requests", counts.global.requests.into()),
        ("transactions", counts.global.cost.into()),
        ("bytes_moved", counts.global.spent.into()),
        ("shared_requests", counts.shared.requests.into()),
        ("passes", counts.shared.cost.into()),
    ])
}
