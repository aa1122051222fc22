//! The Burroughs Scientific Processor: vector statements on a shared, prime-numbered memory.

mod findings;
mod narration;
mod pictures;

use lockstep_bsp::compiler;
use lockstep_bsp::compiler::Compiled;
use lockstep_bsp::{Bsp, Hardware, Program};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::programs;
use lockstep_lab::{Lab, Model, Refusal, View, setup};
use lockstep_parts::memory::Memory;
use lockstep_protocol::{Cursor, Diagnostic, Msg, Panel, msg};
use serde_json::Value;
use std::rc::Rc;

const MAX_MODULES: u32 = 64;

macro_rules! program {
    ($file:literal) => {
        ("program", include_str!(concat!("examples/", $file, ".bsp")))
    };
}

const TRIAD: (&str, &str) = program!("triad");

pub const LAB: Lab = Lab {
    name: "bsp",
    examples: &[
        ("triad", &[TRIAD]),
        ("peak", &[program!("peak")]),
        ("matrix", &[program!("matrix")]),
        ("sixteen", &[program!("rows"), ("modules", "16")]),
        ("stride-17", &[program!("stride-17")]),
        (
            "classroom",
            &[program!("classroom"), ("elements", "6"), ("modules", "7")],
        ),
        ("broadcast", &[program!("broadcast")]),
        (
            "compress",
            &[
                program!("compress"),
                ("values", "3 -1 4 -1 -5 9 2 -6 5 -3 5 8 -9 7 -9 3"),
            ],
        ),
        (
            "fft",
            &[
                program!("fft"),
                ("values", "1 0 1 0 0 1 1 0 1 1 0 0 1 0 0 1"),
            ],
        ),
    ],
    declare: |fields| setup::<BspLab>(declare(fields)),
};

struct Config {
    hardware: Hardware,
    clock_ns: f64,
    limit: u32,
    values: Vec<f64>,
    program: String,
}

fn declare(fields: &mut Fields) -> Config {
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
    let program = programs::declare(fields, TRIAD.1, compiler::keywords());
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
    }
}

struct BspLab {
    hardware: Hardware,
    clock_ns: f64,
    limit: u64,
    program: Rc<Program>,
    source: compiler::Source,
    memory: Memory,
}

impl Model for BspLab {
    type Config = Config;
    type Machine = Bsp;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let Compiled {
            program,
            source,
            memory,
        } = compiler::compile(&config.program, &config.values)?;
        let Config {
            hardware,
            clock_ns,
            limit,
            ..
        } = config;
        Ok(Self {
            hardware,
            clock_ns,
            limit: limit.into(),
            program: Rc::new(program),
            source,
            memory,
        })
    }

    fn start(&self) -> Bsp {
        Bsp::new(
            self.hardware,
            self.program.clone(),
            self.memory.clone(),
            self.limit,
        )
    }

    fn results(&self, end: &Bsp) -> Value {
        findings::results(self, end)
    }

    fn fault(&self, end: &Bsp) -> Option<Diagnostic> {
        narration::fault(self, end)
    }

    fn stdout(&self, end: &Bsp) -> String {
        programs::stdout(&end.printer)
    }
}

impl View for BspLab {
    fn opening_step(&self, _: &Bsp) -> u64 {
        0
    }

    fn narration(&self, now: &Bsp) -> Vec<Msg> {
        narration::sentences(self, now)
    }

    fn pictures(&self, now: &Bsp, end: &Bsp, _: &Lens) -> Vec<Panel> {
        vec![
            pictures::crossbars(self, now, end),
            pictures::pipeline(now),
            pictures::memory(now),
        ]
    }

    fn findings(&self, end: &Bsp) -> Vec<Panel> {
        findings::panels(self, end)
    }

    /// A breakpoint stops in the clock in which its statement is taken up.
    fn cursor(&self, now: &Bsp) -> Cursor {
        let line = |statement: usize| self.program.statements[statement].line;
        Cursor {
            ran: pictures::current_statement(now).map(line),
            next: now.began.map(line),
        }
    }
}
