//! The lab's fields.

use super::tabs::TABS;
use super::{CHAIN, EXAMPLES, memory, registers};
use lockstep_lab::edits::{self, Edits};
use lockstep_lab::fields::{Fields, named_choice};
use lockstep_lab::programs;
use lockstep_protocol::{Control, Edit, Named, Syntax};
use lockstep_typed as typed;
use lockstep_typed::MAX_VALUES;
use lockstep_vector::assembler;
use lockstep_vector::timing::{Convention, Rules, Unit};
use std::sync::LazyLock;

static BUILTINS: LazyLock<String> = LazyLock::new(assembler::builtins);

/// The fields that hold the user's two lists.
pub const LIST_KEYS: [&str; 2] = ["values", "weights"];
/// The examples that can be run beside the user's program.
const COMPARABLE: [&str; 6] = [
    "none",
    "add-vector",
    "add-scalar",
    "add-unrolled",
    "partition",
    "recurrence",
];

pub struct Config {
    pub program: String,
    pub rules: Rules,
    pub elements: u32,
    pub values: [Vec<f64>; 2],
    pub stdin: String,
    pub clock_ns: f64,
    /// What a scalar loop would take for each element, if the user says.
    pub scalar_cycles: Option<u32>,
    pub limit: u64,
    pub beside: Option<Example>,
    pub edits: Edits,
}

#[derive(Clone, Copy)]
pub struct Example {
    pub name: &'static str,
    pub program: &'static str,
}

pub fn declare(fields: &mut Fields) -> Config {
    let convention = fields
        .field("convention")
        .choice("vector.convention", Convention::Beats);
    let is_typed = fields
        .text("values")
        .is_some_and(|text| !text.trim().is_empty());
    let count = fields.when(!is_typed, |fields| {
        fields.field("n").int(64, 1..=MAX_VALUES as u32)
    });
    let rules = declare_rules(fields, convention);
    let values =
        LIST_KEYS.map(|key| fields.numbers(key, MAX_VALUES, |field| field.folded_if(!is_typed)));
    fields.outlast_examples(&LIST_KEYS);
    let elements = if is_typed {
        values[0].len().max(1) as u32
    } else {
        count
    };
    let stdin = declare_stdin(fields);
    let clock_ns = fields
        .field("clock_ns")
        .folded()
        .preset_by(&["convention"])
        .real(usual_clock_ns(convention), 0.001..=1e6);
    let scalar_cycles = fields
        .field("scalar_cycles")
        .folded()
        .optional_int(1..=100_000);
    let beside = declare_beside(fields);
    let limit = fields
        .field("limit")
        .folded()
        .count(200_000_000, 1..=1 << 40);
    fields.builtins = &BUILTINS;
    registers::declare_lens(fields);
    memory::declare_lens(fields);
    let program = programs::declare(
        Syntax::Assembly,
        fields,
        CHAIN.1,
        assembler::keywords(),
        &TABS,
    );
    Config {
        program,
        rules,
        elements,
        values,
        stdin,
        clock_ns,
        scalar_cycles,
        limit,
        beside,
        edits: edits::declare(fields),
    }
}

/// The field is folded away unless the program might read from it.
fn declare_stdin(fields: &mut Fields) -> String {
    let program = fields.text(Edit::PROGRAM).unwrap_or_default();
    let may_read = program.to_ascii_lowercase().contains("syscall");
    let field = fields.field("stdin").folded_if(!may_read);
    field.parsed(Control::List, |text| {
        let mut input = text.replace("\r\n", "\n");
        if !input.ends_with('\n') {
            input.push('\n');
        }
        Ok(input)
    })
}

fn declare_beside(fields: &mut Fields) -> Option<Example> {
    let choices = COMPARABLE.map(|name| named_choice("vector.example", name));
    let field = fields.field("beside").folded();
    let name = COMPARABLE[field.select(choices.into(), 0, typed::normalised)];
    let (_, settings) = EXAMPLES.iter().find(|(other, _)| *other == name)?;
    let (_, program) = settings.iter().find(|(key, _)| *key == Edit::PROGRAM)?;
    Some(Example { name, program })
}

fn usual_clock_ns(convention: Convention) -> f64 {
    match convention {
        Convention::Beats | Convention::Cray1 => 12.5,
        Convention::Chimes => 2.0,
        Convention::Cyber205 => 20.0,
    }
}

/// The time through a unit, in the books that use this convention.
fn usual_time(convention: Convention, unit: Unit) -> u32 {
    match (unit, convention) {
        (Unit::Load | Unit::Store, Convention::Chimes) => 12,
        (Unit::Load | Unit::Store, Convention::Cray1) => 7,
        (Unit::Load | Unit::Store | Unit::Add, _) => 6,
        (Unit::Multiply, _) => 7,
        (Unit::Reciprocal, Convention::Chimes) => 20,
        (Unit::Reciprocal, _) => 14,
        (Unit::IntegerAdd, _) => 3,
        (Unit::Shift, _) => 4,
        (Unit::Logic, _) => 2,
    }
}

/// Declares every rule, but shows only those that the convention uses.
fn declare_rules(fields: &mut Fields, convention: Convention) -> Rules {
    let is_beats = convention == Convention::Beats;
    let is_chimes = convention == Convention::Chimes;
    let is_cyber = convention == Convention::Cyber205;
    let chaining = fields.field("chaining").toggle(true);
    let overlap = fields.when(is_beats, |fields| fields.field("overlap").toggle(true));
    let mut toggle = |key, is_used, default| {
        fields.when(is_used, |fields| fields.field(key).folded().toggle(default))
    };
    let load_entry = toggle("load_entry", is_beats, true);
    let early_release = toggle("early_release", is_beats, false);
    let sum_startups = toggle("sum_startups", is_chimes, false);
    let overhead_once = toggle("overhead_once", is_chimes, false);

    let mut number = |key, is_used, default, range| {
        fields.when(is_used, |fields| {
            let field = fields.field(key).folded().preset_by(&["convention"]);
            field.int(default, range)
        })
    };
    let usual_longest = if is_cyber { 65_535 } else { 64 };
    let usual_lanes = if is_cyber { 2 } else { 1 };
    Rules {
        times: std::array::from_fn(|index| {
            let unit = Unit::ALL[index];
            number(
                unit.name(),
                !is_cyber,
                usual_time(convention, unit),
                0..=1000,
            )
        }),
        loop_overhead: number("loop_overhead", is_chimes, 15, 0..=100_000),
        startup: number("startup", is_cyber, 50, 0..=100_000),
        longest: number("mvl", true, usual_longest, 1..=1 << 16),
        lanes: number("lanes", true, usual_lanes, 1..=1024),
        memory_pipes: number("memory_pipes", !is_cyber, 1, 1..=8),
        dead_time: number("dead_time", true, 0, 0..=1000),
        load_stall: number("load_stall", true, 1, 0..=100),
        branch_stall: number("branch_stall", true, 1, 0..=100),
        convention,
        chaining,
        overlap,
        load_entry,
        early_release,
        sum_startups,
        overhead_once,
    }
}
