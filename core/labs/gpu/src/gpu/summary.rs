//! The figures that two runs are compared by.

use super::{devices, metrics};
use lockstep_cuda::{CudaMachine, Profile};
use lockstep_gpu::devices::Device;
use lockstep_protocol::gpu::Cause;
use lockstep_protocol::{Arg, Body, Figure, Msg, Named, Note, Panel, Pin, Table, Width, msg};

/// The figures of all launches together, then those of the longest, and then where its warps'
/// time went.
pub fn figures(end: &CudaMachine) -> Vec<Figure> {
    let device = &end.settings.device;
    let total = if end.settings.timing {
        ("kernel-time", microseconds(end.cycles, device))
    } else {
        ("busiest-sm", end.cycles.into())
    };
    let mut figures = lockstep_lab::figures(vec![total, ("launches", end.launch_count.into())]);
    if let Some(profile) = end.profile.as_deref() {
        figures.extend(of_launch(profile, device));
        for &cause in Cause::ALL {
            let time = share(profile.timing.share_of(cause));
            figures.push(Figure::new(time, cause.label()));
        }
    }
    figures
}

fn of_launch(profile: &Profile, device: &Device) -> [Figure; 7] {
    let launch = &profile.launch;
    let counts = &launch.counts;
    [
        ("microseconds", microseconds(launch.cycles, device)),
        ("cycles", launch.cycles.into()),
        ("instructions", profile.sample.instructions.round().into()),
        ("occupancy", share(metrics::occupancy(launch, device))),
        ("lane-use", share(counts.lane_use())),
        ("all-transactions", counts.global.cost.into()),
        ("all-passes", counts.shared.cost.into()),
    ]
    .map(|(name, value)| Figure::new(value, Msg::within("gpu.column", name)))
}

/// Links that pin figures alone hold three decimals, and an unchanged run must agree with them.
fn rounded(value: f64) -> f64 {
    (1000.0 * value).round() / 1000.0
}

fn microseconds(cycles: u64, device: &Device) -> Arg {
    rounded(1e6 * metrics::seconds(cycles, device)).into()
}

fn share(value: f64) -> Arg {
    Arg::Percent(rounded(value))
}

/// The longest launch's figures. Once a run is pinned, the comparison takes this panel's place.
pub fn panel(end: &CudaMachine) -> Option<Panel> {
    let device = &end.settings.device;
    let figures = of_launch(end.profile.as_deref()?, device);
    let table = Table {
        columns: vec![
            msg!("gpu.column.figure"),
            msg!("gpu.this-run", device = devices::name(device)),
        ],
        rows: Vec::from(figures.map(|figure| vec![figure.label.into(), figure.value])),
        row_per_step: false,
    };
    let pin = Pin::edit(Some(Pin::THIS));
    let hint = Note::from(msg!("gpu.pin.hint")).offering(msg!("gpu.pin"), pin);
    let title = msg!("gpu.comparison");
    Some(Panel {
        notes: vec![hint],
        ..Panel::new(Pin::SUMMARY, title, Width::Half, Body::Table(table))
    })
}
