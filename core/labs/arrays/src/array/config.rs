use super::PREFIX_SUM;
use super::presets::Preset;
use lockstep_array::MAX_WORDS;
use lockstep_array::Timing;
use lockstep_array::assembler;
use lockstep_lab::fields::{Fields, not_among, whole};
use lockstep_lab::programs;
use lockstep_parts::topology::Topology;
use lockstep_protocol::{Msg, Named, msg, named};
use lockstep_typed::MAX_VALUES;
use oorandom::Rand32;

pub const MAX_PES: u32 = 1 << 16;
const MACHINE: &[&str] = &["machine"];

named! {
    /// What the I/O processor loads when the user gives no values.
    enum Data { Counting = "counting", Random = "random", HotEdge = "hot-edge" }
}

pub struct Config {
    pub preset: Preset,
    pub program: String,
    pub pes: u32,
    pub topology: Topology,
    pub word_bits: u32,
    pub unit_bits: u32,
    /// Without it: Illiac IV's 2,048 words, or as many as the program's arrays need.
    pub memory: Option<u32>,
    pub timing: Timing,
    pub limit: u32,
    values: [Vec<f64>; 2],
    count: u32,
    data: Data,
    seed: u32,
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
    let possible: Vec<Topology> = Topology::ALL
        .iter()
        .copied()
        .filter(|topology| pes == 1 || topology.allows(pes))
        .collect();
    let usual = if possible.contains(&figures.topology) {
        figures.topology
    } else {
        Topology::Ring
    };
    let topology = fields
        .field("topology")
        .preset_by(MACHINE)
        .follows(&["pes", "machine"])
        .choice_among("topology", &possible, usual);

    let first = fields.numbers("values", MAX_VALUES, |field| {
        field.placeholder(msg!("array.hint.values"))
    });
    let second = fields.numbers("weights", MAX_VALUES, |field| field.folded());
    let typed = fields
        .text("values")
        .is_some_and(|text| !text.trim().is_empty());
    let count = fields.when(!typed, |fields| {
        fields
            .field("n")
            .folded()
            .placeholder(Msg::plain("PES"))
            .optional_int(1..=MAX_VALUES as u32)
    });
    let data = fields.when(!typed, |fields| {
        fields
            .field("data")
            .folded()
            .choice("array.data", Data::Counting)
    });
    let seed = fields.when(data == Data::Random, |fields| {
        fields.field("seed").folded().int(1, 0..=u32::MAX)
    });

    let word_bits =
        fields
            .field("width")
            .folded()
            .preset_by(MACHINE)
            .int_where(figures.word_bits, |text| {
                let bits = whole(text, 8..=64)
                    .ok()
                    .filter(|bits| bits.is_power_of_two());
                bits.ok_or_else(|| not_among(text, ["8", "16", "32", "64"].into_iter()))
            });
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
    fields.lens.pe = fields
        .field("pe")
        .lens()
        .folded()
        .follows(&["pes", "machine"])
        .int(0, 0..=pes - 1);
    fields.lens.address = fields
        .field("address")
        .lens()
        .folded()
        .optional_int(0..=MAX_WORDS);
    let program = programs::declare(fields, PREFIX_SUM.1, assembler::keywords());
    let count = if typed {
        first.len() as u32
    } else {
        count.unwrap_or(pes)
    };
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
        values: [first, second],
        count,
        data,
        seed,
    }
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

impl Config {
    /// Whether the user typed each of the two lists.
    pub fn typed(&self) -> [bool; 2] {
        self.values.each_ref().map(|list| !list.is_empty())
    }

    /// The two lists that a program can ask for: the user's, or else generated.
    pub fn inputs(&self) -> [Vec<f64>; 2] {
        let mut random = Rand32::new(self.seed.into());
        let edge = self.count.isqrt();
        let mut generated = |second: bool, index: u32| match self.data {
            Data::Random => random.rand_range(0..100),
            _ if second => index % 3 + 1,
            Data::Counting => index + 1,
            Data::HotEdge => 100 * u32::from(index < edge),
        };
        [false, true].map(|second| match &self.values[usize::from(second)] {
            given if given.is_empty() => (0..self.count)
                .map(|index| generated(second, index).into())
                .collect(),
            given => given.clone(),
        })
    }
}
