//! The grid's blocks on their SMs.

use super::navigation::to_warp;
use super::scene::Scene;
use lockstep_cuda::{self as cuda, Launch, State};
use lockstep_protocol::gpu::{Block, Load, Multiprocessor, Picture, Sms, WarpState};
use lockstep_protocol::{Edit, Panel, Width, msg};

pub fn panel(scene: &Scene) -> Panel {
    let (device, running) = (
        &scene.now.settings.device,
        scene.now.grid.as_deref().zip(scene.now.latest.as_ref()),
    );
    let on = |sm: u32| {
        running.into_iter().flat_map(move |(grid, launch)| {
            grid.resident
                .iter()
                .filter(move |block| block.sm == sm)
                .map(move |block| (block, launch))
        })
    };
    let current = scene.shown.as_ref().map_or(0, |shown| shown.block.sm);
    let first = current - current % Sms::MOST_SHOWN as u32;
    let multiprocessor = |number: u32| Multiprocessor {
        number,
        blocks: on(number)
            .map(|(resident, launch)| block(scene, resident, launch))
            .collect(),
    };
    let mut loads: Vec<Load> = (0..device.sms)
        .map(|_| Load {
            warps: 0,
            edits: Vec::new(),
        })
        .collect();
    if let Some((grid, launch)) = running {
        for block in &grid.resident {
            let load = &mut loads[block.sm as usize];
            if load.warps == 0 {
                load.edits.push(to_warp(launch, block.number, 0));
            }
            load.warps += launch.shape.warps();
        }
    }
    let all = scene
        .now
        .latest
        .as_ref()
        .map_or(0, |launch| launch.shape.blocks());
    let (dealt, resident) = running.map_or((all, 0), |(grid, _)| {
        (grid.dealt.into(), grid.resident.len() as u64)
    });
    let sms = Sms {
        slots: device.sm.threads / 32,
        shown: (first..device.sms)
            .take(Sms::MOST_SHOWN)
            .map(multiprocessor)
            .collect(),
        loads: if loads.len() > Sms::MOST_SHOWN {
            loads
        } else {
            Vec::new()
        },
        finished: dealt - resident,
        resident,
        waiting: all - dealt,
    };
    Panel::new(
        "sms",
        msg!("gpu.sms"),
        Width::BesideEditor,
        Picture::Sms(sms).into(),
    )
}

fn block(scene: &Scene, block: &cuda::Block, launch: &Launch) -> Block {
    let running = scene.now.grid.as_ref().and_then(|grid| {
        grid.current
            .filter(|_| grid.resident[0].number == block.number)
    });
    let warp = |number: u32| {
        let state = block
            .warps
            .get(number as usize)
            .map_or(State::New, |warp| warp.log.state);
        let edit = if state == State::New || running.is_none() {
            to_warp(launch, block.number, number)
        } else {
            Edit::set("thread", 32 * number)
        };
        let state = match state {
            State::AtBarrier => WarpState::AtBarrier,
            _ if running == Some(number as usize) => WarpState::Running,
            State::Finished => WarpState::Finished,
            _ => WarpState::Ready,
        };
        (state, vec![edit])
    };
    Block {
        number: block.number.into(),
        edits: vec![to_warp(launch, block.number, 0)],
        warps: (0..launch.shape.warps()).map(warp).collect(),
    }
}
