use super::{CHAIN, LAB};
use lockstep_lab::fields::{Fields, named_choice};
use lockstep_lab::programs;
use lockstep_protocol::{Control, Edit, Msg, Named};
use lockstep_typed as typed;
use lockstep_typed::MAX_VALUES;
use lockstep_vector::assembler;
use lockstep_vector::timing::{Convention, Rules, Unit};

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
    /// An example's name and its program.
    pub beside: Option<(&'static str, &'static str)>,
}

pub fn declare(fields: &mut Fields) -> Config {
    let convention = fields
        .field("convention")
        .choice("vector.convention", Convention::Beats);
    let typed = fields
        .text("values")
        .is_some_and(|text| !text.trim().is_empty());
    let count = fields.when(!typed, |fields| {
        fields.field("n").int(64, 1..=MAX_VALUES as u32)
    });
    let rules = declare_rules(fields, convention);
    let values = ["values", "weights"]
        .map(|key| fields.numbers(key, MAX_VALUES, |field| field.folded_if(!typed)));
    fields.outlast_examples(&["values", "weights"]);
    let may_read = fields
        .text(Edit::PROGRAM)
        .is_some_and(|text| text.to_ascii_lowercase().contains("syscall"));
    let stdin = fields
        .field("stdin")
        .folded_if(!may_read)
        .parsed(Control::List, |text| {
            Ok(text.replace("\r\n", "\n") + if text.ends_with('\n') { "" } else { "\n" })
        });
    let usual_clock = [12.5, 2.0, 12.5, 20.0][convention as usize];
    let clock_ns = fields
        .field("clock_ns")
        .folded()
        .preset_by(&["convention"])
        .real(usual_clock, 0.001..=1e6);
    let scalar_cycles = fields
        .field("scalar_cycles")
        .folded()
        .optional_int(1..=100_000);
    let choices = COMPARABLE
        .iter()
        .map(|name| named_choice("vector.example", name))
        .collect();
    let beside = COMPARABLE[fields
        .field("beside")
        .folded()
        .select(choices, 0, typed::normalised)];
    let beside = LAB
        .examples
        .iter()
        .find(|(name, _)| *name == beside)
        .and_then(|(name, values)| {
            values
                .iter()
                .find(|(key, _)| *key == Edit::PROGRAM)
                .map(|(_, program)| (*name, *program))
        });
    let limit = fields
        .field("limit")
        .folded()
        .count(200_000_000, 1..=1 << 40);
    let program = programs::declare(fields, CHAIN.1, assembler::keywords());
    let elements = if typed {
        (values[0].len() as u32).max(1)
    } else {
        count
    };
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
    }
}

fn declare_rules(fields: &mut Fields, convention: Convention) -> Rules {
    let [beats, chimes, cyber] = [Convention::Beats, Convention::Chimes, Convention::Cyber205]
        .map(|other| convention == other);
    let chaining = fields.field("chaining").toggle(true);
    let mut toggle = |key, used, folded, default| {
        fields.when(used, |fields| {
            fields.field(key).folded_if(folded).toggle(default)
        })
    };
    let overlap = toggle("overlap", beats, false, true);
    let (load_entry, early_release) = (
        toggle("load_entry", beats, true, true),
        toggle("early_release", beats, true, false),
    );
    let (sum_startups, overhead_once) = (
        toggle("sum_startups", chimes, true, false),
        toggle("overhead_once", chimes, true, false),
    );

    let mut number = |key, used, default, least, most| {
        fields.when(used, |fields| {
            fields
                .field(key)
                .folded()
                .preset_by(&["convention"])
                .int(default, least..=most)
        })
    };
    let usual = match convention {
        Convention::Chimes => [12, 12, 6, 7, 20, 3, 4, 2],
        Convention::Cray1 => [7, 7, 6, 7, 14, 3, 4, 2],
        Convention::Beats | Convention::Cyber205 => [6, 6, 6, 7, 14, 3, 4, 2],
    };
    Rules {
        times: std::array::from_fn(|unit| {
            number(Unit::ALL[unit].name(), !cyber, usual[unit], 0, 1000)
        }),
        loop_overhead: number("loop_overhead", chimes, 15, 0, 100_000),
        startup: number("startup", cyber, 50, 0, 100_000),
        longest: number("mvl", true, if cyber { 65_535 } else { 64 }, 1, 1 << 16),
        lanes: number("lanes", true, if cyber { 2 } else { 1 }, 1, 1024),
        memory_pipes: number("memory_pipes", !cyber, 1, 1, 8),
        dead_time: number("dead_time", true, 0, 0, 1000),
        load_stall: number("load_stall", true, 1, 0, 100),
        branch_stall: number("branch_stall", true, 1, 0, 100),
        convention,
        chaining,
        overlap,
        load_entry,
        early_release,
        sum_startups,
        overhead_once,
    }
}

pub fn unit_name(unit: Unit) -> Msg {
    Msg::within("vector.field", unit.name())
}
