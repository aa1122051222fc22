//! Choosing a GPU, or describing one.

use lockstep_gpu::devices::{DEVICES, Device, TEACHING, sm_of};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Choice, Msg, msg};
use lockstep_typed as typed;

const CAPABILITIES: [u32; 11] = [10, 13, 20, 35, 52, 61, 70, 75, 80, 86, 90];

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
    let chosen = *all[fields.field("device").select(choices, 0, |text| {
        typed::normalised(text).replace([' ', '-'], "")
    })];
    let declared = fields.known.len();
    let described = fields.when(chosen == custom, |fields| describe(fields, custom));
    let figures = fields.known[declared..].to_vec();
    fields.outlast_examples(&figures);
    fields.outlast_examples(&["device"]);
    if chosen == custom { described } else { chosen }
}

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
    let capability = CAPABILITIES[fields.field("cc").select(choices, 7, typed::normalised)];
    let gb_per_s = fields
        .field("bandwidth")
        .int(usual.gb_per_s() as u32, 1..=20_000);
    let link_gb_per_s = fields
        .field("link_bandwidth")
        .folded()
        .real(usual.link_gb_per_s, 0.1..=1000.0);
    let mut number = |key, folded, default, least, most| {
        fields
            .field(key)
            .folded_if(folded)
            .int(default, least..=most)
    };
    Device {
        sms: number("sms", false, usual.sms, 1, 256),
        cores: number("cores", false, usual.cores, 1, 256),
        memory_latency: number("memory_latency", false, usual.memory_latency, 1, 5000),
        clock_mhz: number("clock", true, usual.clock_mhz, 1, 10_000),
        schedulers: number("schedulers", true, usual.schedulers, 1, 8),
        special_units: number("special_units", true, usual.special_units, 1, 256),
        double_units: number("double_units", true, usual.double_units, 0, 256),
        cache_kib: number("cache", true, usual.cache_kib, 0, 1024),
        arithmetic_latency: number(
            "arithmetic_latency",
            true,
            usual.arithmetic_latency,
            1,
            1000,
        ),
        shared_latency: number("shared_latency", true, usual.shared_latency, 1, 1000),
        cache_latency: number("cache_latency", true, usual.cache_latency, 1, 1000),
        transfer_rate: gb_per_s * 8000 / 64,
        bus_bits: 64,
        sm: sm_of(capability),
        capability,
        link_gb_per_s,
        ..usual
    }
}
