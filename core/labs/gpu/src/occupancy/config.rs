use super::ptxas::{self, Entry};
use lockstep_gpu::capability::{CAPABILITIES, GPUS, Granularity, Sm, TEXTBOOK_GT200};
use lockstep_gpu::occupancy::{Kernel, Knob, WARP};
use lockstep_lab::fields::{Fields, named_choice};
use lockstep_protocol::{Choice, Control, Diagnostic, Msg, msg};
use lockstep_typed as typed;

const TEXTBOOK: &str = "textbook";
const CUSTOM: &str = "custom";
const NONE: &str = "none";
const MAX_THREADS: u32 = 1 << 16;
const MAX_SIZE: u32 = 1 << 24;

pub struct Config {
    pub devices: Vec<Device>,
    pub kernel: Kernel,
    /// The kernels in the pasted `ptxas -v` output, and which of them is chosen.
    pub compiled: Vec<Entry>,
    pub chosen: usize,
}

#[derive(Clone)]
pub struct Device {
    pub cc: &'static str,
    pub name: Msg,
    pub sm: Sm,
}

pub fn declare(fields: &mut Fields) -> Config {
    let compiled = fields
        .field("ptxas")
        .folded()
        .placeholder(msg!("occupancy.hint.ptxas"))
        .parsed(Control::Text, ptxas::read);
    let chosen = declare_entry(fields, &compiled);
    let entry = compiled.get(chosen);
    let pasted = entry.is_some() && (fields.edited("ptxas") || fields.edited("kernel"));

    let mut device = declare_device(fields, entry, pasted);
    let beside = declare_beside(fields, device.cc);
    fields.when(device.cc == CUSTOM, |fields| {
        let custom = declare_custom(fields);
        if device.cc == CUSTOM {
            device.sm = custom;
        }
    });

    let most = |knob| slider_end(&device.sm, knob);
    let (registers, shared) = entry.map_or((48, 0), |entry| (entry.registers, entry.shared));
    let kernel = Kernel {
        threads: fields
            .field("threads")
            .slider(WARP, most(Knob::Threads), WARP)
            .int(256, 1..=MAX_THREADS),
        registers: fields
            .field("registers")
            .reset_if(pasted)
            .slider(0, most(Knob::Registers), 1)
            .int(registers, 0..=MAX_THREADS),
        shared: fields
            .field("shared")
            .reset_if(pasted)
            .slider(0, most(Knob::Shared), 256)
            .int(shared, 0..=MAX_SIZE),
    };
    if let Some(target) = entry.and_then(|entry| ptxas::capability_of(&entry.target))
        && target != device.cc
    {
        fields.note("kernel", msg!("occupancy.ptxas.other-target", target));
    }
    fields.show_first(&["kernel", "gpu", "cc", "threads", "registers", "shared"]);
    Config {
        devices: [device].into_iter().chain(beside).collect(),
        kernel,
        compiled,
        chosen,
    }
}

/// Where the knob's slider and chart end.
pub fn slider_end(sm: &Sm, knob: Knob) -> u32 {
    match knob {
        Knob::Threads => sm.block_threads.max(2 * WARP),
        Knob::Registers => sm.thread_registers.min(255),
        Knob::Shared => sm.block_shared.max(1024),
    }
}

fn declare_entry(fields: &mut Fields, compiled: &[Entry]) -> usize {
    let label = |index: usize| {
        compiled
            .get(index)
            .map_or(Msg::plain(""), |entry| entry.label(compiled))
    };
    let choices = (0..compiled.len().max(1)).map(|index| Choice {
        value: (index + 1).to_string(),
        label: label(index),
    });
    let repasted = fields.edited("ptxas");
    fields.when(!compiled.is_empty(), |fields| {
        fields
            .field("kernel")
            .reset_if(repasted)
            .select(choices.collect(), 0, typed::normalised)
    })
}

/// `8.6`, from `8.6`, `sm_86` or `compute_86`; and `9.0` from the JavaScript number 9.
fn capability_spelling(text: &str) -> String {
    let text = typed::normalised(text);
    match ptxas::capability_of(&text) {
        Some(capability) => capability,
        None if text.parse::<u8>().is_ok() => text + ".0",
        None => text,
    }
}

fn devices() -> Vec<Device> {
    let real = CAPABILITIES.iter().map(|&(cc, architecture, sm)| Device {
        cc,
        name: Msg::plain(format!("{cc} {architecture}").trim()),
        sm,
    });
    let textbook = Device {
        cc: TEXTBOOK,
        name: msg!("occupancy.cc.textbook"),
        sm: TEXTBOOK_GT200,
    };
    real.chain([textbook]).collect()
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

fn declare_device(fields: &mut Fields, entry: Option<&Entry>, pasted: bool) -> Device {
    let mut devices = devices();
    devices.push(Device {
        cc: CUSTOM,
        name: msg!("occupancy.cc.custom"),
        sm: TEXTBOOK_GT200,
    });
    let find = |cc: &str| devices.iter().position(|device| device.cc == cc);
    let target = entry.and_then(|entry| ptxas::capability_of(&entry.target));
    let compiled_for = target.as_deref().and_then(find);

    let products = GPUS.iter().map(|&(value, name, _)| Choice {
        value: value.to_owned(),
        label: Msg::plain(name),
    });
    let products = [named_choice("occupancy.gpu", "any")]
        .into_iter()
        .chain(products)
        .collect();
    let overruled = fields.edited("cc") && !fields.edited("gpu");
    let spelling = |text: &str| typed::normalised(text).replace([' ', '-', '_'], "");
    let gpu = fields
        .field("gpu")
        .reset_if(overruled)
        .select(products, 0, spelling)
        .checked_sub(1)
        .map(|index| GPUS[index]);

    let implied = gpu.and_then(|(_, _, cc)| find(cc)).or(compiled_for);
    // The compiler's target only stands in for a GPU that the user has not chosen.
    let retargeted = pasted && compiled_for.is_some() && !fields.chosen("cc");
    let overruled = retargeted || (gpu.is_some() && fields.edited("gpu") && !fields.edited("cc"));
    let default = implied.or(find("8.6")).unwrap_or(0);
    let mut device = devices[fields.field("cc").reset_if(overruled).select(
        choices(&devices),
        default,
        capability_spelling,
    )]
    .clone();
    match (gpu, target) {
        (Some((_, gpu, cc)), _) if cc != device.cc => {
            fields.reject(
                "cc",
                Diagnostic::error(
                    "bad-value",
                    msg!("occupancy.error.gpu", gpu, cc, given = device.cc),
                ),
            );
        }
        (Some((_, gpu, cc)), _) => device.name = Msg::plain(format!("{gpu} · {cc}")),
        (None, Some(cc))
            if compiled_for.is_none()
                && (!fields.given("cc") || (pasted && !fields.chosen("cc"))) =>
        {
            fields.reject(
                "ptxas",
                Diagnostic::error("unsupported", msg!("occupancy.error.target", cc)),
            );
        }
        (None, _) => {}
    }
    device
}

/// The textbook's GT200 always has a real chip beside it.
fn declare_beside(fields: &mut Fields, cc: &str) -> Option<Device> {
    let mut devices = devices();
    let default = if cc == TEXTBOOK { "1.3" } else { NONE };
    if default == NONE {
        devices.insert(
            0,
            Device {
                cc: NONE,
                name: msg!("occupancy.cc.none"),
                sm: TEXTBOOK_GT200,
            },
        );
    }
    let default = devices
        .iter()
        .position(|device| device.cc == default)
        .unwrap_or(0);
    let field = fields
        .field("beside")
        .follows(&["cc"])
        .folded_if(cc != TEXTBOOK);
    let mut device =
        devices.swap_remove(field.select(choices(&devices), default, capability_spelling));
    if cc == TEXTBOOK && device.cc == "1.3" {
        device.name = msg!("occupancy.cc.real-gt200");
    }
    (device.cc != NONE).then_some(device)
}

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
