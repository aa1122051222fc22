//! The fields that choose an SM: by product, by compute capability, or figure by figure.

use super::config::{MAX_SIZE, MAX_THREADS};
use super::ptxas;
use lockstep_gpu::capability::{
    CAPABILITIES, Capability, GPUS, Gpu, Granularity, Sm, TEXTBOOK_GT200,
};
use lockstep_gpu::occupancy::WARP;
use lockstep_lab::fields::{Fields, named_choice};
use lockstep_protocol::{Choice, Diagnostic, Msg, msg};
use lockstep_typed as typed;

// The values of `cc` and `beside` that are not capabilities.
const TEXTBOOK: &str = "textbook";
pub const CUSTOM: &str = "custom";
const NONE: &str = "none";

const USUAL: &str = "8.6";
const REAL_GT200: &str = "1.3";

#[derive(Clone)]
pub struct Device {
    /// Its compute capability, or one of the values above.
    pub cc: &'static str,
    pub name: Msg,
    pub sm: Sm,
}

impl Device {
    /// A choice that is not a real capability. It has the textbook's SM until it is given another.
    fn special(cc: &'static str, name: Msg) -> Self {
        Self {
            cc,
            name,
            sm: TEXTBOOK_GT200,
        }
    }
}

/// The user's device, and then the one beside it, if any. `target` is the capability that the
/// chosen kernel was compiled for, and `pasted` says that the kernel has only just been chosen.
pub fn declare(fields: &mut Fields, target: Option<&str>, pasted: bool) -> Vec<Device> {
    let mut device = declare_device(fields, target, pasted);
    let beside = declare_beside(fields, device.cc);
    let custom = fields.when(device.cc == CUSTOM, declare_custom);
    if device.cc == CUSTOM {
        device.sm = custom;
    }
    let mut devices = vec![device];
    if let Some(beside) = beside {
        devices.push(beside);
    }
    devices
}

/// Reads `8.6` from `8.6`, `sm_86` or `compute_86`, and `9.0` from the JavaScript number 9.
fn capability_spelling(text: &str) -> String {
    let text = typed::normalised(text);
    match ptxas::capability_of(&text) {
        Some(capability) => capability,
        None if text.parse::<u8>().is_ok() => text + ".0",
        None => text,
    }
}

/// Every real capability, and the textbook's GT200.
fn known_devices() -> Vec<Device> {
    let mut devices = Vec::new();
    for Capability {
        version,
        architecture,
        sm,
    } in &CAPABILITIES
    {
        let name = Msg::plain(format!("{version} {architecture}").trim());
        devices.push(Device {
            cc: version,
            name,
            sm: *sm,
        });
    }
    devices.push(Device::special(TEXTBOOK, msg!("occupancy.cc.textbook")));
    devices
}

fn choices(devices: &[Device]) -> Vec<Choice> {
    devices
        .iter()
        .map(|device| Choice {
            value: device.cc.to_owned(),
            label: device.name.clone(),
        })
        .collect()
}

fn position(devices: &[Device], cc: &str) -> Option<usize> {
    devices.iter().position(|device| device.cc == cc)
}

/// The product, if one is chosen. Editing the capability by itself lets go of it.
fn declare_gpu(fields: &mut Fields) -> Option<Gpu> {
    let mut choices = vec![named_choice("occupancy.gpu", "any")];
    for gpu in GPUS {
        choices.push(Choice {
            value: gpu.name.to_owned(),
            label: Msg::plain(gpu.product),
        });
    }
    let overruled = fields.edited("cc") && !fields.edited("gpu");
    let spelling = |text: &str| typed::normalised(text).replace([' ', '-', '_'], "");
    let chosen = fields
        .field("gpu")
        .reset_if(overruled)
        .select(choices, 0, spelling);
    Some(GPUS[chosen.checked_sub(1)?])
}

/// The capability follows the product if there is one, and else the compiler's target.
fn declare_device(fields: &mut Fields, target: Option<&str>, pasted: bool) -> Device {
    let mut devices = known_devices();
    devices.push(Device::special(CUSTOM, msg!("occupancy.cc.custom")));
    let compiled_for = target.and_then(|cc| position(&devices, cc));
    let gpu = declare_gpu(fields);
    let of_gpu = gpu.and_then(|gpu| position(&devices, gpu.version));
    let default = of_gpu
        .or(compiled_for)
        .or(position(&devices, USUAL))
        .unwrap_or(0);

    // The compiler's target only stands in for a GPU that the user has not chosen.
    let retargeted = pasted && compiled_for.is_some() && !fields.chosen("cc");
    let has_new_gpu = gpu.is_some() && fields.edited("gpu") && !fields.edited("cc");
    let field = fields.field("cc").reset_if(retargeted || has_new_gpu);
    let chosen = field.select(choices(&devices), default, capability_spelling);
    let mut device = devices.swap_remove(chosen);

    if let Some(Gpu {
        product, version, ..
    }) = gpu
    {
        if version == device.cc {
            device.name = Msg::plain(format!("{product} · {version}"));
        } else {
            let message = msg!(
                "occupancy.error.gpu",
                gpu = product,
                cc = version,
                given = device.cc
            );
            fields.reject("cc", Diagnostic::error("bad-value", message));
        }
    } else if let Some(cc) = target
        && compiled_for.is_none()
        && (!fields.given("cc") || (pasted && !fields.chosen("cc")))
    {
        // The target is unknown to us, and the user has named nothing in its place.
        let message = msg!("occupancy.error.target", cc);
        fields.reject("ptxas", Diagnostic::error("unsupported", message));
    }
    device
}

/// The textbook's GT200 always has a real chip beside it.
fn declare_beside(fields: &mut Fields, cc: &str) -> Option<Device> {
    let is_textbook = cc == TEXTBOOK;
    let mut devices = known_devices();
    let default = if is_textbook {
        position(&devices, REAL_GT200).unwrap_or(0)
    } else {
        devices.insert(0, Device::special(NONE, msg!("occupancy.cc.none")));
        0
    };
    let field = fields
        .field("beside")
        .follows(&["cc"])
        .folded_if(!is_textbook);
    let chosen = field.select(choices(&devices), default, capability_spelling);
    let mut device = devices.swap_remove(chosen);
    if device.cc == NONE {
        return None;
    }
    if is_textbook && device.cc == REAL_GT200 {
        device.name = msg!("occupancy.cc.real-gt200");
    }
    Some(device)
}

/// An SM as an exam question gives it, which rounds only if it is asked to.
fn declare_custom(fields: &mut Fields) -> Sm {
    let sm = Sm::plain(
        fields.field("sm_threads").int(2048, WARP..=MAX_THREADS),
        fields.field("sm_blocks").int(32, 1..=1024),
        fields.field("sm_registers").int(65536, 1..=MAX_SIZE),
        fields.field("sm_shared").int(98304, 0..=MAX_SIZE),
        fields.field("block_threads").int(1024, 1..=MAX_THREADS),
    );
    let rounding = fields.field("rounding").toggle(false);
    let rounded = fields.when(rounding, |fields| {
        let register_unit = fields.field("register_unit").int(256, 1..=MAX_THREADS);
        let warp_unit = fields.field("warp_unit").int(4, 1..=WARP);
        let shared_unit = fields.field("shared_unit").int(256, 1..=MAX_THREADS);
        Sm {
            granularity: Granularity::Warp,
            register_unit,
            warp_unit,
            launch_warp_unit: warp_unit,
            shared_unit,
            ..sm
        }
    });
    if rounding { rounded } else { sm }
}
