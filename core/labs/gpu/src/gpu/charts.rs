//! Why the longest launch took as long as it did: latency hiding, and the roofline.

use super::metrics::{giga_rate, resident_blocks};
use super::model::CudaProgram;
use super::wording::{rough, whole_percent};
use lockstep_cuda::{CudaMachine, Profile};
use lockstep_gpu::devices::Device;
use lockstep_protocol::{Axis, Body, Chart, Msg, Panel, Series, Tone, Width, msg};

/// About how many points the curve of latency hiding has.
const CURVE_POINTS: u32 = 8;

fn panel(id: &'static str, title: Msg, chart: Chart, note: Msg) -> Panel {
    Panel {
        notes: vec![note.into()],
        ..Panel::new(id, title, Width::Half, Body::Chart(chart))
    }
}

/// A series named for the kernel, with a mark where the launch really was.
fn kernel_series(profile: &Profile, points: Vec<(f64, f64)>, mark: (f64, f64)) -> Series {
    let name = Msg::plain(&*profile.launch.kernel.source().name);
    Series {
        mark: Some(mark),
        ..Series::new(name, Tone::Main, points)
    }
}

/// The launch's time against occupancy, as if each SM held more or fewer blocks.
pub fn latency_hiding(model: &CudaProgram, end: &CudaMachine) -> Option<Panel> {
    let profile = end.profile.as_deref()?;
    let device = &end.settings.device;
    let launch = &profile.launch;
    let blocks = resident_blocks(launch, device);
    let cycles = profile.timing.cycles as f64;
    let curve = model
        .latency_curve
        .get_or_init(|| latency_curve(profile, device));
    let own = (slot_share(profile, device, blocks), cycles);
    let chart = Chart {
        x: Axis::share(msg!("gpu.axis.occupancy")),
        y: Axis::new(msg!("gpu.axis.time"), false),
        series: vec![kernel_series(profile, curve.clone(), own)],
        sets: None,
    };
    let note = match curve[..] {
        [(_, cycles_alone), _, ..] => msg!(
            "gpu.hiding.gain",
            blocks,
            warps = blocks * launch.shape.warps(),
            gain = rough(cycles_alone / cycles.max(1e-9))
        ),
        _ => msg!(
            "gpu.hiding.small",
            blocks = launch.shape.blocks(),
            sms = device.sms
        ),
    };
    Some(panel("latency-hiding", msg!("gpu.hiding"), chart, note))
}

/// The share of an SM's warp slots that so many of the launch's blocks fill.
fn slot_share(profile: &Profile, device: &Device, blocks: u32) -> f64 {
    f64::from(blocks * profile.launch.shape.warps()) / f64::from(device.warp_slots())
}

fn latency_curve(profile: &Profile, device: &Device) -> Vec<(f64, f64)> {
    let actual = resident_blocks(&profile.launch, device);
    let most = (device.warp_slots() / profile.launch.shape.warps())
        .min(device.sm.blocks)
        .min(profile.sample.block_count() as u32)
        .max(actual);
    let stride = most.div_ceil(CURVE_POINTS);
    let mut curve = Vec::new();
    for blocks in 1..=most {
        let timing = if blocks == actual {
            profile.timing
        } else if blocks <= 2 || blocks == most || blocks.is_multiple_of(stride) {
            profile.sample.time(blocks)
        } else {
            continue;
        };
        curve.push((slot_share(profile, device, blocks), timing.cycles as f64));
    }
    curve
}

/// The roofline of Williams, Waterman and Patterson. A kernel with no floating point is placed by
/// its instructions instead.
pub fn roofline(end: &CudaMachine) -> Option<Panel> {
    let profile = end.profile.as_deref()?;
    let device = &end.settings.device;
    let sample = &profile.sample;
    let has_flops = sample.flops > 0.0;
    let (work, peak) = if has_flops {
        (sample.flops, device.peak_gflops())
    } else {
        // The peak counts a multiply-add as two, and any other instruction is one.
        (32.0 * sample.instructions, device.peak_gflops() / 2.0)
    };
    let bandwidth = device.gb_per_s();
    let intensity = work.max(1.0) / sample.memory_bytes.max(1.0);
    let ridge = peak / bandwidth;
    let rate = giga_rate(work.max(1.0), profile, device);

    let left = (intensity / 4.0).min(ridge / 16.0);
    let right = (intensity * 4.0).max(ridge * 16.0);
    let corners = vec![(left, left * bandwidth), (ridge, peak), (right, peak)];
    let roof = Series::new(msg!("gpu.roof"), Tone::Reference, corners);
    let own = kernel_series(profile, vec![(intensity, rate)], (intensity, rate));
    let (x, y) = if has_flops {
        (msg!("gpu.axis.flops-a-byte"), msg!("gpu.axis.gflops"))
    } else {
        (
            msg!("gpu.axis.operations-a-byte"),
            msg!("gpu.axis.operations"),
        )
    };
    let chart = Chart {
        x: Axis::new(x, true),
        y: Axis::new(y, true),
        series: vec![roof, own],
        sets: None,
    };

    let share = whole_percent(rate / peak.min(intensity * bandwidth));
    let note = if intensity < ridge {
        msg!("gpu.roof.memory")
    } else {
        msg!("gpu.roof.compute")
    };
    let note = note
        .with("intensity", rough(intensity))
        .with("ridge", rough(ridge))
        .with("share", share);
    Some(panel("roofline", msg!("gpu.roofline"), chart, note))
}
