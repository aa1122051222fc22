//! The launch worked out as on paper.

use super::metrics;
use super::model::CudaProgram;
use super::wording::{self, rough, tenths, whole_percent};
use lockstep_cuda::{Counts, CudaMachine, Launch, Profile};
use lockstep_gpu::devices::Device;
use lockstep_gpu::occupancy::{Fit, Kernel};
use lockstep_labs_c::faults;
use lockstep_protocol::{Arg, Msg, Named, Note, Panel, Width, msg};
use lockstep_vm::fault::Fault;

/// Every figure is of one launch: the longest, or the last if none was timed.
pub fn panel(model: &CudaProgram, end: &CudaMachine) -> Option<Panel> {
    let device = &end.settings.device;
    let profile = end.profile.as_deref();
    let launch = match profile {
        Some(profile) => &profile.launch,
        None => end.latest.as_ref()?,
    };
    let mut steps = Vec::new();
    if end.launch_count > 1 && profile.is_some() {
        steps.push(msg!("gpu.working.longest", count = end.launch_count));
    }
    steps.push(threads(launch));
    steps.push(fit(launch, device));
    steps.push(occupancy(launch, device));
    steps.extend(efficiencies(&launch.counts));
    if let Some(profile) = profile {
        steps.extend(time_and_bandwidth(profile, device));
    }
    if let Some(report) = &end.reports.fatal {
        let is_deadlock = matches!(report.fault, Fault::Deadlock);
        steps.push(faults::unfinished(&model.files, report.pos, is_deadlock));
    } else if end.copied.bytes > 0 {
        steps.push(copies(end));
    }
    let notes = steps.into_iter().map(Note::from).collect();
    Some(Panel::of_notes(
        "working",
        msg!("c.working"),
        Width::Half,
        notes,
    ))
}

fn threads(launch: &Launch) -> Msg {
    let blocks = launch.shape.blocks();
    let threads = launch.shape.threads();
    msg!(
        "gpu.working.threads",
        kernel = &*launch.kernel.source().name,
        blocks,
        threads,
        all = blocks * u64::from(threads),
        warps = launch.shape.warps()
    )
}

/// How many blocks an SM holds, what limits them, and how many waves that makes.
fn fit(launch: &Launch, device: &Device) -> Msg {
    let kernel = Kernel {
        threads: launch.shape.threads(),
        registers: launch.registers,
        shared: launch.kernel.static_shared + launch.shape.shared as u32,
    };
    let limit = match Fit::new(&device.sm, kernel).limited_by().next() {
        Some(pool) => Msg::within("gpu.pool", pool.name()),
        None => Msg::plain(""),
    };
    let blocks = launch.shape.blocks();
    let waves = blocks.div_ceil((device.sms * launch.blocks_per_sm).into());
    msg!(
        "gpu.working.fit",
        registers = kernel.registers,
        shared = kernel.shared,
        fit = launch.blocks_per_sm,
        limit,
        blocks,
        sms = device.sms,
        waves
    )
}

fn occupancy(launch: &Launch, device: &Device) -> Msg {
    msg!(
        "gpu.working.occupancy",
        resident = metrics::resident_blocks(launch, device),
        warps = launch.shape.warps(),
        slots = device.warp_slots(),
        share = Arg::Percent(metrics::occupancy(launch, device))
    )
}

/// How much of the lanes' time was used, and how much of the bytes that were moved.
fn efficiencies(total: &Counts) -> Vec<Msg> {
    let mut steps = Vec::new();
    if total.executions > 0 {
        steps.push(msg!(
            "gpu.working.lanes",
            lanes = total.lanes,
            executions = total.executions,
            share = Arg::Percent(total.lane_use())
        ));
    }
    if total.global.requests > 0 {
        steps.push(msg!(
            "gpu.working.global",
            needed = total.global.needed,
            moved = total.global.spent,
            share = Arg::Percent(total.global.efficiency())
        ));
    }
    steps
}

fn time_and_bandwidth(profile: &Profile, device: &Device) -> [Msg; 2] {
    let cycles = profile.launch.cycles;
    let time = wording::time(cycles, device);
    let rate = metrics::gb_per_s(profile, device);
    [
        msg!(
            "gpu.working.time",
            cycles,
            clock = device.clock_mhz,
            time = time.clone()
        ),
        msg!(
            "gpu.working.bandwidth",
            bytes = profile.sample.memory_bytes.round(),
            time,
            rate = rough(rate),
            share = whole_percent(rate / device.gb_per_s()),
            peak = tenths(device.gb_per_s())
        ),
    ]
}

/// The time spent on copies, beside the time spent in kernels.
fn copies(end: &CudaMachine) -> Msg {
    let device = &end.settings.device;
    msg!(
        "gpu.working.copies",
        bytes = end.copied.bytes,
        rate = device.link_gb_per_s,
        time = wording::duration(end.copied.nanoseconds / 1e9),
        kernels = wording::time(end.cycles, device)
    )
}
