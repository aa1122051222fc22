//! What the API returns.

use super::metrics::{self, Line};
use super::model::CudaProgram;
use lockstep_cuda::{CudaMachine, Launch, Profile};
use lockstep_gpu::devices::Device;
use lockstep_lab::object;
use lockstep_labs_c::folder;
use lockstep_protocol::Named;
use lockstep_protocol::gpu::Cause;
use serde_json::Value;

pub fn results(model: &CudaProgram, end: &CudaMachine) -> Value {
    let device = &end.settings.device;
    let kernels = end.launches.iter().map(|own| launch(own, device));
    let longest = end
        .profile
        .as_deref()
        .map(|profile| longest(profile, device));
    let lines = metrics::lines(end).into_iter().map(|own| line(model, own));
    object(vec![
        ("cycles", end.cycles.into()),
        ("seconds", metrics::seconds(end.cycles, device).into()),
        ("copy_seconds", (end.copied.nanoseconds / 1e9).into()),
        ("exit_code", end.host.status.unwrap_or(0).into()),
        ("stderr", end.process.console.text(true).into()),
        ("files", folder::results([&end.process.folder])),
        ("launches", end.launch_count.into()),
        ("kernels", kernels.collect()),
        ("longest", longest.into()),
        ("lines", lines.collect()),
    ])
}

fn launch(launch: &Launch, device: &Device) -> Value {
    object(vec![
        ("name", (*launch.kernel.source().name).into()),
        ("grid", launch.shape.grid.as_slice().into()),
        ("block", launch.shape.block.as_slice().into()),
        ("registers", launch.registers.into()),
        ("blocks_per_sm", launch.blocks_per_sm.into()),
        ("occupancy", metrics::occupancy(launch, device).into()),
        ("first_step", launch.first_step.into()),
        ("last_step", launch.last_step.into()),
        ("cycles", launch.cycles.into()),
    ])
}

fn longest(profile: &Profile, device: &Device) -> Value {
    let stall = |&cause: &Cause| (cause.name(), profile.timing.share_of(cause).into());
    let stalls = Cause::ALL.iter().map(stall);
    object(vec![
        ("kernel", launch(&profile.launch, device)),
        ("instructions", profile.sample.instructions.round().into()),
        ("gflops", metrics::gflops(profile, device).into()),
        ("gb_per_s", metrics::gb_per_s(profile, device).into()),
        ("peak_gb_per_s", device.gb_per_s().into()),
        ("stalls", object(stalls.collect())),
    ])
}

fn line(model: &CudaProgram, Line { pos, counts }: Line) -> Value {
    object(vec![
        ("file", model.files.other_file(pos).into()),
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
