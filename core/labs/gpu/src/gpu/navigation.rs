//! Moving along a run by more than a line: by warp, by barrier, or to a block.

use lockstep_cuda::{CudaMachine, Launch, State};
use lockstep_lab::lens::Lens;
use lockstep_parts::Machine;
use lockstep_protocol::{Edit, Msg, Stride, msg};

// The measures along a run that `Edit::reach` can aim at.
const WARP_STOPS: u8 = 0;
const BLOCK_STOPS: u8 = 1;
const WARPS_BEGUN: u8 = 2;

pub fn measure(now: &CudaMachine, which: u8) -> u64 {
    let tally = now.tally();
    match which {
        WARP_STOPS => tally.warp_stops,
        BLOCK_STOPS => tally.block_stops,
        WARPS_BEGUN => tally.warps_begun,
        _ => 0,
    }
}

pub fn strides(now: &CudaMachine) -> Vec<Stride> {
    let grid = now.grid.as_deref();
    let just_launched = grid.is_some_and(|grid| grid.current.is_none());
    let running = grid.and_then(|grid| grid.running());
    let warp_stopped = running.is_some_and(|(_, warp)| warp.log.state != State::Ready);
    let block_stopped = running.is_some_and(|(block, _)| block.has_stopped());
    vec![
        stride(
            now,
            msg!("gpu.stride.warp"),
            WARP_STOPS,
            just_launched || warp_stopped,
        ),
        stride(
            now,
            msg!("gpu.stride.barrier"),
            BLOCK_STOPS,
            just_launched || block_stopped,
        ),
    ]
}

/// Going back from between two stops leads to the last one, and from a stop to the one before it.
fn stride(now: &CudaMachine, label: Msg, which: u8, is_at_stop: bool) -> Stride {
    let count = measure(now, which);
    let previous = if is_at_stop {
        count.saturating_sub(1)
    } else {
        count
    };
    Stride {
        label,
        back: (now.step > 0).then(|| Edit::reach(which, previous)),
        forward: (!now.halted()).then(|| Edit::reach(which, count + 1)),
    }
}

/// Goes to a warp's first step. Warps begin in order of their numbers, so counting finds any one.
pub fn to_warp(launch: &Launch, block: u32, warp: u32) -> Edit {
    let block = u64::from(block).min(launch.shape.blocks() - 1);
    let earlier = launch.earlier_warps + block * u64::from(launch.shape.warps()) + u64::from(warp);
    Edit::reach(WARPS_BEGUN, earlier + 1)
}

/// Asking for a block, or for a thread that has yet to run, goes to its first step.
pub fn follow(now: &CudaMachine, lens: &Lens, key: &str) -> Option<Edit> {
    if key != "block" && key != "thread" {
        return None;
    }
    let Some(launch) = &now.latest else {
        return Some(Edit::reach(WARPS_BEGUN, 1));
    };
    let warp = lens
        .thread
        .filter(|&thread| thread < launch.shape.threads())
        .map(|thread| thread / 32);
    if key == "block" {
        return Some(to_warp(launch, lens.block?, warp.unwrap_or(0)));
    }
    let warp = warp?;
    let Some((block, _)) = now.grid.as_ref().and_then(|grid| grid.running()) else {
        return Some(to_warp(launch, lens.block.unwrap_or(0), warp));
    };
    if block.warps[warp as usize].log.state != State::New {
        return None;
    }
    Some(to_warp(launch, block.number, warp))
}
