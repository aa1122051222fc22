//! Which vector registers to show, and how to cut each into lanes.
//!
//! A register has no type of its own, so the type is read off the code. The instructions of the
//! current function that have run are searched backwards from the latest one. The first that
//! computes with a register gives its lane type. Moves and logic do not care about lanes, so they
//! count only if nothing else uses the register.

use super::places;
use crate::shared;
use lockstep_lab::edits::Format;
use lockstep_lab::lens::Lens;
use lockstep_protocol::{Body, Named, Panel, Width, msg};
use lockstep_simd::Lane;
use lockstep_x86::Cpu;
use lockstep_x86::registers::{MM, VECTOR_LOADED};

const MOST_SEARCHED: usize = 200;

/// How the code uses a register.
#[derive(Clone, Copy)]
struct Usage {
    bytes: usize,
    lane: Lane,
    /// Whether `lane` comes from an instruction that cares about lanes.
    is_telling: bool,
}

impl Usage {
    /// Takes in the usage of an instruction that is further away.
    fn merge(&mut self, other: Self) {
        self.bytes = self.bytes.max(other.bytes);
        if other.is_telling && !self.is_telling {
            self.lane = other.lane;
            self.is_telling = true;
        }
    }
}

/// The width of the register in `slot`, which the source calls `name`.
fn register_bytes(slot: u8, name: &str) -> usize {
    if slot >= MM {
        8
    } else if name.contains(['y', 'Y']) {
        32
    } else {
        16
    }
}

/// The usage of each register. `latest` is where the latest vector instruction is in the code.
fn usages(now: &Cpu, latest: Option<u32>) -> [Option<Usage>; VECTOR_LOADED as usize] {
    let all = &now.program.vectors;
    let reached = all.partition_point(|vector| Some(vector.at) <= latest);
    let (before, after) = all.split_at(reached);
    let function = now.program.function_around(latest.unwrap_or(0));
    let nearest_first = before
        .iter()
        .rev()
        .chain(after)
        .filter(|vector| now.counts[vector.at as usize] > 0)
        .take(MOST_SEARCHED)
        .filter(|vector| function.contains(&vector.at));

    let mut usages: [Option<Usage>; _] = [None; _];
    for vector in nearest_first {
        let slots = &vector.slots;
        // A trace on zeros is enough to learn the types of the operands.
        let trace = vector.form.operation.trace(&[[0; 32]; 4], slots.immediate);
        let is_telling = !matches!(trace.family, "move" | "logic");
        let mut note = |slot: u8, lane: Lane, name: &str| {
            let usage = Usage {
                bytes: register_bytes(slot, name),
                lane,
                is_telling,
            };
            // The slots after the registers hold operands from elsewhere.
            if let Some(known) = usages.get_mut(usize::from(slot)) {
                known.get_or_insert(usage).merge(usage);
            }
        };
        note(slots.target, trace.result.lane, &vector.target_name);
        for (index, (source, name)) in trace.sources.iter().zip(&vector.source_names).enumerate() {
            note(slots.sources[index], source.lane, name);
        }
    }
    usages
}

/// The registers that the current function has used.
pub fn panel(now: &Cpu, lens: &Lens) -> Panel {
    let latest = now.trace().map(|(vector, _)| vector.at);
    panel_of(now, lens, &usages(now, latest))
}

/// Those, and every other `xmm` register.
pub fn all(now: &Cpu, lens: &Lens) -> Panel {
    let mut usages = usages(now, now.trace().map(|(vector, _)| vector.at));
    let count = if now.program.long { 16 } else { 8 };
    for usage in &mut usages[..count] {
        usage.get_or_insert(Usage {
            bytes: 16,
            lane: Lane::I32,
            is_telling: false,
        });
    }
    Panel {
        id: "all-vectors".into(),
        title: msg!("x86.all-vectors"),
        ..panel_of(now, lens, &usages)
    }
}

fn panel_of(now: &Cpu, lens: &Lens, usages: &[Option<Usage>]) -> Panel {
    let written_slot = match now.trace() {
        Some((vector, _)) if now.latest_is_fresh() => Some(vector.slots.target),
        _ => None,
    };
    let mut rows = Vec::new();
    let mut slots = Vec::new();
    let mut changed = None;
    for (slot, usage) in (0..).zip(usages) {
        let Some(Usage { bytes, lane, .. }) = *usage else {
            continue;
        };
        if written_slot == Some(slot) {
            changed = Some(rows.len());
        }
        let bank = match bytes {
            8 => "mm",
            16 => "xmm",
            _ => "ymm",
        };
        let name = format!("{bank}{}", slot % MM);
        let shown_as = Format::named(lens.lanes).or(Format::named(lane.name()));
        let format = shown_as.unwrap_or(Format::Unsigned(8));
        let lanes = 0..bytes as u32 / format.bytes();
        let open = |index| places::lane(&name, slot, format, index).slot(now);
        slots.push(lanes.map(open).collect());
        rows.push(shared::VectorRegister {
            name,
            bytes,
            value: now.vectors[usize::from(slot)],
            last_used_as: lane,
        });
    }
    let mut panel = shared::registers(&rows, changed, lens, Width::Half);
    if let Body::Registers(picture) = &mut panel.body {
        picture.slots = slots;
    }
    panel
}
