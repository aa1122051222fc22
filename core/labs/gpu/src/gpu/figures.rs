//! The row of four figures under the pictures.

use super::metrics;
use super::scene::{Cost, Scene, Shown};
use super::wording;
use lockstep_cuda::CudaMachine;
use lockstep_protocol::{Arg, Body, Figure, Panel, Width, msg};

pub fn panel(scene: &Scene, end: &CudaMachine) -> Panel {
    let figures = vec![
        active_lanes(scene, end),
        access_cost(scene),
        occupancy(scene, end),
        time(end),
    ];
    Panel::new(
        "figures",
        msg!("gpu.figures"),
        Width::Row,
        Body::Figures(figures),
    )
}

/// The lanes of this step, or their share over the whole run while the host is running.
fn active_lanes(scene: &Scene, end: &CudaMachine) -> Figure {
    match scene.shown.as_ref().and_then(Shown::row) {
        Some(row) => Figure::new(
            msg!("gpu.figure.of-32", active = row.mask.count_ones()),
            msg!("gpu.figure.active"),
        ),
        None => Figure::new(
            Arg::Percent(metrics::total_counts(end).lane_use()),
            msg!("gpu.figure.lane-use"),
        ),
    }
}

fn access_cost(scene: &Scene) -> Figure {
    let Some(access) = scene.access() else {
        return Figure::new("–", msg!("gpu.figure.no-access"));
    };
    match scene.cost(access) {
        Cost::Shared(passes) => {
            let label = if passes.has_conflict() {
                msg!("gpu.margin.conflict", ways = passes.conflict_ways())
            } else {
                msg!("gpu.figure.no-conflict")
            };
            Figure::new(msg!("gpu.figure.passes", passes = passes.taken), label)
        }
        Cost::Constant { addresses } => Figure::new(
            msg!("gpu.figure.passes", passes = addresses),
            msg!("gpu.figure.constant"),
        ),
        Cost::Global(all) => Figure::new(
            wording::transactions(scene.capability(), all.len() as f64),
            msg!("gpu.figure.global"),
        ),
    }
}

fn occupancy(scene: &Scene, end: &CudaMachine) -> Figure {
    let launch = scene.now.latest.as_ref().or(end.launches.first());
    let share = launch.map_or(0.0, |launch| {
        metrics::occupancy(launch, &end.settings.device)
    });
    Figure::new(Arg::Percent(share), msg!("gpu.figure.slots"))
}

fn time(end: &CudaMachine) -> Figure {
    if end.launches.is_empty() {
        return Figure::new("–", msg!("gpu.figure.no-kernel"));
    }
    if !end.settings.timing {
        return Figure::new(end.cycles, msg!("gpu.figure.untimed"));
    }
    let time = wording::time(end.cycles, &end.settings.device);
    Figure::new(end.cycles, msg!("gpu.figure.cycles", time))
}
