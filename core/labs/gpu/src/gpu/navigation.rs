//! Moving along a run by more than a line: by warp, by barrier, or to a block.

use super::job::Job;
use super::scene::Scene;
use lockstep_cuda::{CudaMachine, Launch, State};
use lockstep_lab::lens::Lens;
use lockstep_parts::Machine;
use lockstep_protocol::{Edit, Stride, msg};

const WARP_STOPS: u8 = 0;
const BLOCK_STOPS: u8 = 1;
const WARPS_BEGUN: u8 = 2;

pub fn measure(now: &CudaMachine, which: u8) -> u64 {
    let tally = now.tally();
    [tally.warp_stops, tally.block_stops, tally.warps_begun]
        .get(usize::from(which))
        .copied()
        .unwrap_or(0)
}

pub fn strides(now: &CudaMachine) -> Vec<Stride> {
    let (launched, running) = (
        now.grid.as_ref().is_some_and(|grid| grid.current.is_none()),
        now.grid.as_ref().and_then(|grid| grid.running()),
    );
    let warp_stopped = running.is_some_and(|(_, warp)| warp.log.state != State::Ready);
    let block_stopped = running.is_some_and(|(block, _)| {
        block.count(State::AtBarrier) + block.count(State::Finished) == block.warps.len()
    });
    let stride = |label, which, stopped: bool| {
        let count = measure(now, which);
        let back = Edit::reach(which, count.saturating_sub((stopped || launched).into()));
        Stride {
            label,
            back: (now.step > 0).then_some(back),
            forward: (!now.halted()).then(|| Edit::reach(which, count + 1)),
        }
    };
    vec![
        stride(msg!("gpu.stride.warp"), WARP_STOPS, warp_stopped),
        stride(msg!("gpu.stride.barrier"), BLOCK_STOPS, block_stopped),
    ]
}

/// Warps begin in order of their numbers, so counting them finds any one.
pub fn to_warp(launch: &Launch, block: u32, warp: u32) -> Edit {
    let block = u64::from(block).min(launch.shape.blocks() - 1);
    Edit::reach(
        WARPS_BEGUN,
        launch.earlier_warps + block * u64::from(launch.shape.warps()) + u64::from(warp) + 1,
    )
}

/// Asking for a block, or for a thread that has yet to run, goes to its first step.
pub fn follow(now: &CudaMachine, lens: &Lens, key: &str) -> Option<Edit> {
    let Some(launch) = &now.latest else {
        return ["block", "thread"]
            .contains(&key)
            .then(|| Edit::reach(WARPS_BEGUN, 1));
    };
    let warp = lens
        .thread
        .filter(|&thread| thread < launch.shape.threads())
        .map(|thread| thread / 32);
    let running = now
        .grid
        .as_ref()
        .and_then(|grid| grid.running())
        .map(|(block, _)| block);
    match (key, running) {
        ("block", _) => Some(to_warp(launch, lens.block?, warp.unwrap_or(0))),
        ("thread", Some(block)) => Some(to_warp(launch, block.number, warp?)).filter(|_| {
            warp.is_some_and(|warp| block.warps[warp as usize].log.state == State::New)
        }),
        ("thread", None) => Some(to_warp(launch, lens.block.unwrap_or(0), warp?)),
        _ => None,
    }
}

/// The first thing that went wrong. Otherwise an early step with something to see: idle lanes, or memory.
pub fn opening_step(job: &Job, end: &CudaMachine) -> u64 {
    const LOOKED_AT: u64 = 160;
    /// Past this, the host's work would have to be done all over again just to choose.
    const CHEAP_START: u64 = 100;
    if let Some(report) = end.reports.minor.iter().chain(&end.reports.fatal).next() {
        return report.step;
    }
    let Some(first) = end.launches.first() else {
        return u64::MAX;
    };
    let mut best = (0, (first.first_step + 2).min(first.last_step));
    let mut machine = job.start.clone();
    if first.first_step < CHEAP_START {
        machine.run(first.first_step - 1, u64::MAX);
    }
    while (first.first_step - 1..first.last_step.min(first.first_step + LOOKED_AT))
        .contains(&machine.step)
    {
        machine.step();
        let scene = Scene::new(job, &machine, &Lens::default());
        if let Some((shown, (_, access))) = scene.shown.as_ref().zip(scene.access()) {
            let idle = access.mask != shown.warp.log.present;
            let interest = shown.warp.log.rows().count().min(9) as u32
                + 4 * u32::from(idle)
                + 6 * u32::from(scene.excess(access) > 1);
            if interest > best.0 {
                best = (interest, machine.step);
            }
        }
    }
    best.1
}
