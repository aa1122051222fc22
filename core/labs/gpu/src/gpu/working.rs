//! The launch worked out as on paper.

use super::job::Job;
use super::profile::whole_percent;
use super::timing::{self, rough};
use lockstep_cuda::CudaMachine;
use lockstep_gpu::occupancy::{Fit, Kernel};
use lockstep_labs_c::faults;
use lockstep_protocol::{Arg, Msg, Named, Note, Panel, Width, msg};
use lockstep_vm::fault::Fault;

/// Every figure is of one launch: the longest, or the last if none was timed.
pub fn panel(job: &Job, end: &CudaMachine) -> Option<Panel> {
    let device = &end.settings.device;
    let launch = end
        .profile
        .as_ref()
        .map(|profile| &profile.launch)
        .or(end.latest.as_ref())?;
    let (shape, resident) = (&launch.shape, timing::resident_blocks(launch, device));
    let (blocks, threads, warps) = (shape.blocks(), shape.threads(), shape.warps());
    let (registers, shared) = (
        launch.registers,
        launch.kernel.static_shared + shape.shared as u32,
    );
    let limit = Fit::new(
        &device.sm,
        Kernel {
            threads,
            registers,
            shared,
        },
    )
    .limited_by()
    .next();
    let limit = limit.map_or(Msg::plain(""), |pool| Msg::within("gpu.pool", pool.name()));
    let waves = blocks.div_ceil((device.sms * launch.blocks_per_sm).into());
    let mut steps = vec![
        msg!(
            "gpu.working.threads",
            kernel = &*launch.kernel.source().name,
            blocks,
            threads,
            all = blocks * u64::from(threads),
            warps
        ),
        msg!(
            "gpu.working.fit",
            registers,
            shared,
            fit = launch.blocks_per_sm,
            limit,
            blocks,
            sms = device.sms,
            waves
        ),
        msg!(
            "gpu.working.occupancy",
            resident,
            warps,
            slots = device.sm.threads / 32,
            share = Arg::Percent(timing::occupancy(launch, device))
        ),
    ];
    if end.launch_count > 1 && end.profile.is_some() {
        steps.insert(0, msg!("gpu.working.longest", count = end.launch_count));
    }
    let total = &launch.counts;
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
    if let Some(profile) = &end.profile {
        let (time, rate) = (
            timing::time(launch.cycles, device),
            timing::gb_per_s(profile, device),
        );
        steps.push(msg!(
            "gpu.working.time",
            cycles = launch.cycles,
            clock = device.clock_mhz,
            time = time.clone()
        ));
        let (bytes, share) = (
            profile.sample.memory_bytes.round(),
            whole_percent(rate / device.gb_per_s()),
        );
        steps.push(msg!(
            "gpu.working.bandwidth",
            bytes,
            time,
            rate = rough(rate),
            share,
            peak = (10.0 * device.gb_per_s()).round() / 10.0
        ));
    }
    if let Some(report) = &end.reports.fatal {
        steps.push(faults::unfinished(
            &job.files,
            report.pos,
            matches!(report.fault, Fault::Deadlock),
        ));
    } else if let (bytes @ 1.., nanoseconds) = end.copied {
        let (time, kernels) = (
            timing::duration(nanoseconds / 1e9),
            timing::time(end.cycles, device),
        );
        steps.push(msg!(
            "gpu.working.copies",
            bytes,
            rate = device.link_gb_per_s,
            time,
            kernels
        ));
    }
    Some(Panel::of_notes(
        "working",
        msg!("c.working"),
        Width::Half,
        steps.into_iter().map(Note::from).collect(),
    ))
}
