//! Occupancy against each of the kernel's figures, with the other two held.

use super::config::slider_end;
use super::resident::Resident;
use lockstep_gpu::occupancy::{Fit, Knob, WARP};
use lockstep_protocol::{Axis, Body, Chart, Msg, Named, Panel, Series, Width, msg};

pub fn panels(sms: &[Resident]) -> impl Iterator<Item = Panel> {
    Knob::ALL.iter().map(|&knob| {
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
    })
}

fn series(resident: &Resident, knob: Knob, end: u32) -> Series {
    let Resident { sm, kernel, .. } = resident;
    let fit = |value| Fit::new(sm, knob.set(*kernel, value));
    let point = |value: u32| (f64::from(value), fit(value).occupancy());
    let mut values = Vec::new();
    if knob == Knob::Threads {
        let stride = WARP * end.div_ceil(128 * WARP);
        values.extend((1..=end.div_ceil(stride)).map(|index| index * stride));
        // Without rounding the curve is not flat between whole warps, so it must pass through the mark.
        if let Err(place) = values.binary_search(&kernel.threads) {
            values.insert(place, kernel.threads);
        }
    } else {
        // Occupancy only falls as these grow, so the last value of each plateau draws the curve exactly.
        values.extend([0, end]);
        while let Some(edge) = knob.largest(sm, knob.set(*kernel, values[1]), &|other| {
            other.blocks > fit(values[1]).blocks
        }) {
            if edge == 0 {
                break;
            }
            values.insert(1, edge);
        }
    }
    Series {
        stepped: knob != Knob::Threads || resident.rounds(),
        mark: Some(point(knob.of(*kernel))),
        ..Series::new(
            resident.name.clone(),
            resident.tone,
            values.into_iter().map(point).collect(),
        )
    }
}
