//! How long the kernels took, and why: latency hiding and the roofline.

use super::job::Job;
use super::scene::extent;
use lockstep_cuda::{CudaMachine, Launch, MOST_LAUNCHES_KEPT, Profile};
use lockstep_gpu::devices::Device;
use lockstep_protocol::{
    Arg, Axis, Body, Chart, Msg, Note, Panel, Series, Table, Tone, Width, msg,
};

const CURVE_POINTS: u32 = 8;

pub fn seconds(cycles: u64, device: &Device) -> f64 {
    cycles as f64 / (1e6 * f64::from(device.clock_mhz))
}

/// Three significant digits: the model is not good for more.
pub fn rough(value: f64) -> f64 {
    let unit = libm::pow(10.0, libm::floor(libm::log10(value.max(1e-9))) - 2.0);
    if unit < 1.0 {
        (value / unit).round() / (1.0 / unit).round()
    } else {
        (value / unit).round() * unit
    }
}

pub fn duration(seconds: f64) -> Msg {
    if seconds < 1e-3 {
        msg!("gpu.microseconds", value = rough(1e6 * seconds))
    } else {
        msg!("gpu.milliseconds", value = rough(1e3 * seconds))
    }
}

pub fn time(cycles: u64, device: &Device) -> Msg {
    duration(seconds(cycles, device))
}

/// The blocks on the busiest SM at once: fewer than it could hold if the grid is small.
pub fn resident_blocks(launch: &Launch, device: &Device) -> u32 {
    launch
        .shape
        .blocks()
        .div_ceil(device.sms.into())
        .min(launch.blocks_per_sm.into()) as u32
}

pub fn occupancy(launch: &Launch, device: &Device) -> f64 {
    f64::from(32 * resident_blocks(launch, device) * launch.shape.warps())
        / f64::from(device.sm.threads)
}

pub fn gb_per_s(profile: &Profile, device: &Device) -> f64 {
    profile.sample.memory_bytes / seconds(profile.timing.cycles.max(1), device) / 1e9
}

pub fn gflops(profile: &Profile, device: &Device) -> f64 {
    profile.sample.flops / seconds(profile.timing.cycles.max(1), device) / 1e9
}

pub fn charts(job: &Job, end: &CudaMachine) -> Vec<Panel> {
    let device = &end.settings.device;
    end.profile
        .iter()
        .flat_map(|profile| {
            [
                latency_hiding(job, profile, device),
                roofline(profile, device),
            ]
        })
        .collect()
}

fn latency_hiding(job: &Job, profile: &Profile, device: &Device) -> Panel {
    let (launch, slots) = (&profile.launch, device.sm.threads / 32);
    let (warps, actual) = (launch.shape.warps(), resident_blocks(launch, device));
    let point =
        |blocks: u32, cycles: u64| (f64::from(blocks * warps) / f64::from(slots), cycles as f64);
    let curve = job.latency_curve.get_or_init(|| {
        let most = (slots / warps)
            .min(device.sm.blocks)
            .min(profile.sample.block_count() as u32)
            .max(actual);
        let chosen = |&blocks: &u32| {
            blocks <= 2
                || blocks == actual
                || blocks == most
                || blocks.is_multiple_of(most.div_ceil(CURVE_POINTS))
        };
        (1..=most)
            .filter(chosen)
            .map(|blocks| {
                point(
                    blocks,
                    if blocks == actual {
                        profile.timing
                    } else {
                        profile.sample.time(blocks)
                    }
                    .cycles,
                )
            })
            .collect()
    });
    let own = point(actual, profile.timing.cycles);
    let series = Series {
        mark: Some(own),
        ..Series::new(
            Msg::plain(&*launch.kernel.source().name),
            Tone::Main,
            curve.clone(),
        )
    };
    let chart = Chart {
        x: Axis::share(msg!("gpu.axis.occupancy")),
        y: Axis::new(msg!("gpu.axis.time"), false),
        series: vec![series],
        sets: None,
    };
    let note = match curve.first().filter(|_| curve.len() > 1) {
        Some(alone) => msg!(
            "gpu.hiding.gain",
            blocks = actual,
            warps = actual * warps,
            gain = rough(alone.1 / own.1.max(1e-9))
        ),
        None => msg!(
            "gpu.hiding.small",
            blocks = launch.shape.blocks(),
            sms = device.sms
        ),
    };
    Panel {
        notes: vec![note.into()],
        ..Panel::new(
            "latency-hiding",
            msg!("gpu.hiding"),
            Width::Half,
            Body::Chart(chart),
        )
    }
}

/// A kernel with no floating point is placed by its instructions instead.
fn roofline(profile: &Profile, device: &Device) -> Panel {
    let (sample, floating) = (&profile.sample, profile.sample.flops > 0.0);
    let (work, peak) = if floating {
        (sample.flops, device.peak_gflops())
    } else {
        (32.0 * sample.instructions, device.peak_gflops() / 2.0)
    };
    let (intensity, ridge) = (
        work.max(1.0) / sample.memory_bytes.max(1.0),
        peak / device.gb_per_s(),
    );
    let rate = work.max(1.0) / seconds(profile.timing.cycles.max(1), device) / 1e9;
    let (left, right) = (
        (intensity / 4.0).min(ridge / 16.0),
        (intensity * 4.0).max(ridge * 16.0),
    );
    let roof = Series::new(
        msg!("gpu.roof"),
        Tone::Reference,
        vec![
            (left, left * device.gb_per_s()),
            (ridge, peak),
            (right, peak),
        ],
    );
    let own = Series {
        mark: Some((intensity, rate)),
        ..Series::new(
            Msg::plain(&*profile.launch.kernel.source().name),
            Tone::Main,
            vec![(intensity, rate)],
        )
    };
    let (x, y) = if floating {
        (msg!("gpu.axis.flops-a-byte"), msg!("gpu.axis.gflops"))
    } else {
        (
            msg!("gpu.axis.operations-a-byte"),
            msg!("gpu.axis.operations"),
        )
    };
    let share = super::profile::whole_percent(rate / peak.min(intensity * device.gb_per_s()));
    let note = if intensity < ridge {
        msg!("gpu.roof.memory")
    } else {
        msg!("gpu.roof.compute")
    };
    let note = note
        .with("intensity", rough(intensity))
        .with("ridge", rough(ridge))
        .with("share", share);
    let chart = Chart {
        x: Axis::new(x, true),
        y: Axis::new(y, true),
        series: vec![roof, own],
        sets: None,
    };
    Panel {
        notes: vec![note.into()],
        ..Panel::new(
            "roofline",
            msg!("gpu.roofline"),
            Width::Half,
            Body::Chart(chart),
        )
    }
}

pub fn launches(end: &CudaMachine) -> Option<Panel> {
    let device = &end.settings.device;
    let row = |launch: &Launch| {
        let (name, shape) = (&*launch.kernel.source().name, &launch.shape);
        let sizes = [extent(shape.grid), extent(shape.block)].map(Arg::from);
        let figures = [
            launch.registers.into(),
            Arg::Percent(occupancy(launch, device)),
            launch.cycles.into(),
            rough(1e6 * seconds(launch.cycles, device)).into(),
        ];
        [name.into()]
            .into_iter()
            .chain(sizes)
            .chain(figures)
            .collect()
    };
    let columns = [
        "kernel",
        "grid",
        "block",
        "registers",
        "occupancy",
        "cycles",
        "microseconds",
    ]
    .map(|name| Msg::within("gpu.column", name))
    .into();
    let table = Table {
        columns,
        rows: end.launches.iter().map(row).collect(),
        row_per_step: false,
    };
    let cut = (end.launch_count > MOST_LAUNCHES_KEPT as u64).then(|| {
        Note::from(msg!(
            "code.truncated",
            shown = MOST_LAUNCHES_KEPT,
            all = end.launch_count
        ))
    });
    (end.launches.len() > 1).then(|| Panel {
        notes: Vec::from_iter(cut),
        ..Panel::new(
            "launches",
            msg!("gpu.launches"),
            Width::Full,
            Body::Table(table),
        )
    })
}
