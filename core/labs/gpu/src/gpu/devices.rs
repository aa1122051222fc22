//! Choosing a GPU, or describing one.

use lockstep_gpu::devices::{DEVICES, Device, TEACHING, sm_of};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Choice, Msg, msg};
use lockstep_typed as typed;

/// The capabilities that a custom GPU may have, as ten times their numbers.
const CAPABILITIES: [u32; 11] = [10, 13, 20, 35, 52, 61, 70, 75, 80, 86, 90];
/// The index of 7.5, which is the teaching GPU's.
const USUAL_CAPABILITY: usize = 7;
/// A custom GPU is given by its bandwidth, so the width of its bus is arbitrary.
const BUS_BITS: u32 = 64;

pub fn name(device: &Device) -> Msg {
    match device.name {
        "teaching" => msg!("gpu.device.teaching"),
        "custom" => msg!("gpu.device.custom"),
        _ => Msg::plain(device.product.trim_start_matches("NVIDIA ")),
    }
}

pub fn declare(fields: &mut Fields) -> Device {
    let custom = Device {
        name: "custom",
        product: "Lockstep Custom GPU",
        ..TEACHING
    };
    let all: Vec<&Device> = DEVICES.iter().chain([&custom]).collect();
    let choices = all
        .iter()
        .map(|device| Choice {
            value: device.name.to_owned(),
            label: name(device),
        })
        .collect();
    let spelling = |text: &str| typed::normalised(text).replace([' ', '-'], "");
    let chosen = *all[fields.field("device").select(choices, 0, spelling)];

    // The GPU stays the same when another example is chosen, and so do a custom one's figures.
    let declared = fields.known.len();
    let described = fields.when(chosen == custom, |fields| describe(fields, custom));
    let figures = fields.known[declared..].to_vec();
    fields.outlast_examples(&figures);
    fields.outlast_examples(&["device"]);
    if chosen == custom { described } else { chosen }
}

/// The figures of a custom GPU.
fn describe(fields: &mut Fields, usual: Device) -> Device {
    let version = |capability: &u32| format!("{}.{}", capability / 10, capability % 10);
    let choices = CAPABILITIES
        .iter()
        .map(version)
        .map(|value| Choice {
            label: Msg::plain(value.as_str()),
            value,
        })
        .collect();
    let index = fields
        .field("cc")
        .select(choices, USUAL_CAPABILITY, typed::normalised);
    let capability = CAPABILITIES[index];
    let gb_per_s = fields
        .field("bandwidth")
        .int(usual.gb_per_s() as u32, 1..=20_000);
    let link_gb_per_s = fields
        .field("link_bandwidth")
        .folded()
        .real(usual.link_gb_per_s, 0.1..=1000.0);
    let mut shown = |key, default, range| fields.field(key).int(default, range);
    let sms = shown("sms", usual.sms, 1..=256);
    let cores = shown("cores", usual.cores, 1..=256);
    let memory_latency = shown("memory_latency", usual.memory_latency, 1..=5000);
    let mut folded = |key, default, range| fields.field(key).folded().int(default, range);
    Device {
        sms,
        cores,
        memory_latency,
        clock_mhz: folded("clock", usual.clock_mhz, 1..=10_000),
        schedulers: folded("schedulers", usual.schedulers, 1..=8),
        special_units: folded("special_units", usual.special_units, 1..=256),
        double_units: folded("double_units", usual.double_units, 0..=256),
        cache_kib: folded("cache", usual.cache_kib, 0..=1024),
        arithmetic_latency: folded("arithmetic_latency", usual.arithmetic_latency, 1..=1000),
        shared_latency: folded("shared_latency", usual.shared_latency, 1..=1000),
        cache_latency: folded("cache_latency", usual.cache_latency, 1..=1000),
        transfer_rate: gb_per_s * 8000 / BUS_BITS,
        bus_bits: BUS_BITS,
        sm: sm_of(capability),
        capability,
        link_gb_per_s,
        ..usual
    }
}
