//! The lab's fields: the kernel's figures, typed or pasted from the compiler.

use super::devices::{self, Device};
use super::ptxas::{self, Entry};
use lockstep_gpu::capability::Sm;
use lockstep_gpu::occupancy::{Kernel, Knob, WARP};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Choice, Control, Msg, msg};
use lockstep_typed as typed;

pub const MAX_THREADS: u32 = 1 << 16;
/// The most registers in an SM, or bytes of shared memory.
pub const MAX_SIZE: u32 = 1 << 24;
const USUAL_REGISTERS: u32 = 48;

pub struct Config {
    /// The user's device, and then the one beside it, if any.
    pub devices: Vec<Device>,
    pub kernel: Kernel,
    /// The kernels in the pasted `ptxas -v` output, and which of them is chosen.
    pub compiled: Vec<Entry>,
    pub chosen: usize,
}

pub fn declare(fields: &mut Fields) -> Config {
    let compiled = fields
        .field("ptxas")
        .folded()
        .placeholder(msg!("occupancy.hint.ptxas"))
        .parsed(Control::Text, ptxas::read);
    let chosen = declare_entry(fields, &compiled);
    let entry = compiled.get(chosen);
    // A kernel that has just been pasted or picked overrules the figures that were typed.
    let pasted = entry.is_some() && (fields.edited("ptxas") || fields.edited("kernel"));
    let target = entry.and_then(|entry| ptxas::capability_of(&entry.target));

    let devices = devices::declare(fields, target.as_deref(), pasted);
    let kernel = declare_kernel(fields, &devices[0].sm, entry, pasted);
    if let Some(target) = target
        && target != devices[0].cc
    {
        fields.note("kernel", msg!("occupancy.ptxas.other-target", target));
    }
    fields.show_first(&["kernel", "gpu", "cc", "threads", "registers", "shared"]);
    Config {
        devices,
        kernel,
        compiled,
        chosen,
    }
}

fn declare_kernel(fields: &mut Fields, sm: &Sm, entry: Option<&Entry>, pasted: bool) -> Kernel {
    let most = |knob| slider_end(sm, knob);
    let registers = entry.map_or(USUAL_REGISTERS, |entry| entry.registers);
    let shared = entry.map_or(0, |entry| entry.shared);
    Kernel {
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

/// Which of the pasted kernels to take. With none, the field is still declared, but not shown.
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
