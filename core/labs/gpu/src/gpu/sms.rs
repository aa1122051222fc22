//! The grid's blocks on their SMs.

use super::navigation::to_warp;
use super::scene::Scene;
use lockstep_cuda::{Grid, Launch, State};
use lockstep_protocol::gpu::{Block, Load, Multiprocessor, ResidentWarp, Sms, WarpState};
use lockstep_protocol::{Body, Edit, Panel, Width, msg};

pub fn panel(scene: &Scene) -> Panel {
    let now = scene.now;
    let device = &now.settings.device;
    // Of a large GPU, only the SMs around the running one are shown in full.
    let current = scene.shown.as_ref().map_or(0, |shown| shown.block.sm);
    let first = current - current % Sms::MOST_SHOWN as u32;
    let numbers = (first..device.sms).take(Sms::MOST_SHOWN);
    let idle = |_| Load {
        warps: 0,
        edits: Vec::new(),
    };
    let mut sms = Sms {
        slots: device.warp_slots(),
        shown: numbers
            .map(|number| Multiprocessor {
                number,
                blocks: Vec::new(),
            })
            .collect(),
        loads: (0..device.sms).map(idle).collect(),
        finished: now
            .latest
            .as_ref()
            .map_or(0, |launch| launch.shape.blocks()),
        resident: 0,
        waiting: 0,
    };
    if let (Some(grid), Some(launch)) = (&now.grid, &now.latest) {
        add_grid(&mut sms, grid, launch);
    }
    // The summary of every SM's load is only drawn if some SMs are not.
    if sms.loads.len() <= Sms::MOST_SHOWN {
        sms.loads.clear();
    }
    Panel::new("sms", msg!("gpu.sms"), Width::Half, Body::Sms(sms))
}

fn add_grid(sms: &mut Sms, grid: &Grid, launch: &Launch) {
    sms.finished = grid.finished_blocks();
    sms.resident = grid.resident.len() as u64;
    sms.waiting = launch.shape.blocks() - u64::from(grid.dealt);
    for (place, resident) in grid.resident.iter().enumerate() {
        let load = &mut sms.loads[resident.sm as usize];
        if load.warps == 0 {
            load.edits.push(to_warp(launch, resident.number, 0));
        }
        load.warps += launch.shape.warps();
        if let Some(sm) = sms.shown.iter_mut().find(|sm| sm.number == resident.sm) {
            let running_warp = if place == 0 { grid.current } else { None };
            sm.blocks.push(block(resident, launch, running_warp));
        }
    }
}

fn block(block: &lockstep_cuda::Block, launch: &Launch, running_warp: Option<usize>) -> Block {
    let warp = |number: u32| {
        let state = block
            .warps
            .get(number as usize)
            .map_or(State::New, |warp| warp.log.state);
        // A warp of the running block that has begun can be followed without leaving this step.
        let edit = if state == State::New || running_warp.is_none() {
            to_warp(launch, block.number, number)
        } else {
            Edit::set("thread", 32 * number)
        };
        let state = match state {
            State::AtBarrier => WarpState::AtBarrier,
            _ if running_warp == Some(number as usize) => WarpState::Running,
            State::Finished => WarpState::Finished,
            _ => WarpState::Ready,
        };
        ResidentWarp {
            state,
            edits: vec![edit],
        }
    };
    Block {
        number: block.number.into(),
        edits: vec![to_warp(launch, block.number, 0)],
        warps: (0..launch.shape.warps()).map(warp).collect(),
    }
}
