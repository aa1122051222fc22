//! Occupancy against each of the kernel's figures, with the other two held.

use super::config::slider_end;
use super::resident::Resident;
use lockstep_gpu::occupancy::{Fit, Knob, WARP};
use lockstep_protocol::{Axis, Body, Chart, Msg, Named, Panel, Series, Width, msg};

/// A curve against the size of a block has about this many points at most.
const MOST_POINTS: u32 = 128;

pub fn panels(sms: &[Resident]) -> impl Iterator<Item = Panel> {
    Knob::ALL.iter().map(|&knob| panel(sms, knob))
}

fn panel(sms: &[Resident], knob: Knob) -> Panel {
    let ends = sms
        .iter()
        .map(|resident| slider_end(&resident.sm, knob).max(knob.of(resident.kernel)));
    let end = ends.max().unwrap_or(0);
    let chart = Chart {
        x: Axis::new(Msg::within("occupancy.field", knob.name()), false),
        y: Axis::share(msg!("occupancy.axis")),
        series: sms
            .iter()
            .map(|resident| series(resident, knob, end))
            .collect(),
        sets: Some(knob.name().to_owned()),
    };
    Panel::new(
        knob.name(),
        Msg::within("occupancy.chart", knob.name()),
        Width::Third,
        Body::Chart(chart),
    )
}

fn series(resident: &Resident, knob: Knob, end: u32) -> Series {
    let point = |value: u32| {
        (
            f64::from(value),
            fit_with(resident, knob, value).occupancy(),
        )
    };
    let values = match knob {
        Knob::Threads => block_sizes(resident.kernel.threads, end),
        Knob::Registers | Knob::Shared => plateau_edges(resident, knob, end),
    };
    Series {
        stepped: knob != Knob::Threads || resident.rounds(),
        mark: Some(point(knob.of(resident.kernel))),
        ..Series::new(
            resident.name.clone(),
            resident.tone,
            values.into_iter().map(point).collect(),
        )
    }
}

fn fit_with(resident: &Resident, knob: Knob, value: u32) -> Fit {
    Fit::new(&resident.sm, knob.set(resident.kernel, value))
}

/// Sizes in whole warps up to `end`, and the kernel's `own`.
fn block_sizes(own: u32, end: u32) -> Vec<u32> {
    let stride = WARP * end.div_ceil(MOST_POINTS * WARP);
    let mut sizes: Vec<u32> = (1..=end.div_ceil(stride))
        .map(|index| index * stride)
        .collect();
    // Without rounding the curve is not flat between whole warps, so it must pass through the mark.
    if let Err(place) = sizes.binary_search(&own) {
        sizes.insert(place, own);
    }
    sizes
}

/// Occupancy only falls as registers or shared memory grow, so the last value of each plateau draws
/// the curve exactly. They are found from `end` downwards.
fn plateau_edges(resident: &Resident, knob: Knob, end: u32) -> Vec<u32> {
    let mut edges = vec![0, end];
    loop {
        let kernel = knob.set(resident.kernel, edges[1]);
        let blocks = Fit::new(&resident.sm, kernel).blocks;
        match knob.largest(&resident.sm, kernel, &|fit| fit.blocks > blocks) {
            None | Some(0) => return edges,
            Some(edge) => edges.insert(1, edge),
        }
    }
}
