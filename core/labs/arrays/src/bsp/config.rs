//! The lab's fields.

use super::TRIAD;
use super::tabs::TABS;
use lockstep_bsp::{Hardware, compiler};
use lockstep_lab::edits::{self, Edits};
use lockstep_lab::fields::Fields;
use lockstep_lab::{memory_window, programs};
use lockstep_protocol::{Syntax, msg};

const MAX_MODULES: u32 = 64;

pub struct Config {
    pub hardware: Hardware,
    pub clock_ns: f64,
    pub limit: u32,
    pub values: Vec<f64>,
    pub program: String,
    pub edits: Edits,
}

pub fn declare(fields: &mut Fields) -> Config {
    let elements = fields.field("elements").int(16, 1..=MAX_MODULES);
    let modules = fields
        .field("modules")
        .follows(&["elements"])
        .int((elements + 1).min(MAX_MODULES), elements..=MAX_MODULES);
    let values = fields.numbers("values", lockstep_typed::MAX_VALUES, |field| {
        field.placeholder(msg!("bsp.hint.values"))
    });
    fields.outlast_examples(&["elements", "modules", "values"]);
    let clock_ns = fields.field("clock_ns").folded().real(160.0, 0.001..=1e6);
    let operation_clocks = fields.field("t_operation").folded().int(2, 1..=100);
    let divide_clocks = fields.field("t_divide").folded().int(8, 1..=100);
    let limit = fields
        .field("limit")
        .folded()
        .int(2_000_000, 1..=1_000_000_000);
    memory_window::declare(fields);
    let program = programs::declare(
        Syntax::Assembly,
        fields,
        TRIAD.1,
        compiler::keywords(),
        &TABS,
    );
    Config {
        hardware: Hardware {
            elements,
            modules,
            operation_clocks,
            divide_clocks,
        },
        clock_ns,
        limit,
        values,
        program,
        edits: edits::declare(fields),
    }
}
