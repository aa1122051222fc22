//! The lab's fields.

use super::PREFIX_SUM;
use super::data::{self, Data};
use super::presets::Preset;
use super::tabs::TABS;
use lockstep_array::{MAX_WORDS, Timing, assembler};
use lockstep_lab::edits::{self, Edits};
use lockstep_lab::fields::{Fields, not_among, whole};
use lockstep_lab::{memory_window, programs};
use lockstep_parts::topology::Topology;
use lockstep_protocol::{Diagnostic, Msg, Named, Syntax};

const MAX_PES: u32 = 1 << 16;
const MACHINE: &[&str] = &["machine"];

pub struct Config {
    pub preset: Preset,
    pub program: String,
    pub pes: u32,
    pub topology: Topology,
    pub word_bits: u32,
    pub unit_bits: u32,
    /// The words in each PE. By default there are Illiac IV's 2,048, or as many as the program's
    /// arrays need.
    pub memory: Option<u32>,
    pub timing: Timing,
    pub limit: u32,
    pub data: Data,
    pub edits: Edits,
}

pub fn declare(fields: &mut Fields) -> Config {
    let preset = fields
        .field("machine")
        .choice("array.machine", Preset::Illiac);
    let figures = preset.figures();
    let pes = fields
        .field("pes")
        .preset_by(MACHINE)
        .int(figures.pes, 1..=MAX_PES);
    let topology = declare_topology(fields, pes, figures.topology);
    let data = data::declare(fields, pes);

    let word_bits = fields
        .field("width")
        .folded()
        .preset_by(MACHINE)
        .int_where(figures.word_bits, read_width);
    let unit_bits = fields
        .field("alu_bits")
        .folded()
        .preset_by(MACHINE)
        .int(figures.unit_bits, 1..=64);
    let memory = fields
        .field("memory")
        .folded()
        .placeholder(Msg::plain("2048+"))
        .optional_int(1..=MAX_WORDS);
    let timing = declare_timing(fields, figures.timing);
    let limit = fields
        .field("limit")
        .folded()
        .int(10_000_000, 1..=1_000_000_000);

    fields.outlast_examples(&["machine", "values", "weights"]);
    declare_lens(fields, pes);
    let program = programs::declare(
        Syntax::Assembly,
        fields,
        PREFIX_SUM.1,
        assembler::keywords(),
        &TABS,
    );
    Config {
        preset,
        program,
        pes,
        topology,
        word_bits,
        unit_bits,
        memory,
        timing,
        limit,
        data,
        edits: edits::declare(fields),
    }
}

/// Offers the networks that can have this many PEs. A ring can have any number.
fn declare_topology(fields: &mut Fields, pes: u32, preferred: Topology) -> Topology {
    let mut possible = Topology::ALL.to_vec();
    possible.retain(|topology| pes == 1 || topology.allows(pes));
    let usual = if possible.contains(&preferred) {
        preferred
    } else {
        Topology::Ring
    };
    fields
        .field("topology")
        .preset_by(MACHINE)
        .follows(&["pes", "machine"])
        .choice_among("topology", &possible, usual)
}

fn read_width(text: &str) -> Result<u32, Diagnostic> {
    match whole(text, 8..=64) {
        Ok(bits) if bits.is_power_of_two() => Ok(bits),
        _ => Err(not_among(text, ["8", "16", "32", "64"].into_iter())),
    }
}

/// Declares where the pictures look, which has no effect on the run.
fn declare_lens(fields: &mut Fields, pes: u32) {
    let pe = fields.field("pe").lens().folded();
    fields.lens.pe = pe.follows(&["pes", "machine"]).int(0, 0..=pes - 1);
    memory_window::declare(fields);
}

fn declare_timing(fields: &mut Fields, usual: Timing) -> Timing {
    let mut time = |key, default| {
        fields
            .field(key)
            .folded()
            .preset_by(MACHINE)
            .int(default, 0..=10_000)
    };
    Timing {
        add: time("t_add", usual.add),
        multiply: time("t_multiply", usual.multiply),
        divide: time("t_divide", usual.divide),
        simple: time("t_simple", usual.simple),
        memory: time("t_memory", usual.memory),
        hop: time("t_hop", usual.hop),
        route_setup: time("t_route", usual.route_setup),
        control: time("t_control", usual.control),
        overlap: fields.field("overlap").folded().toggle(usual.overlap),
    }
}
