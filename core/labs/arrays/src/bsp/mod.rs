//! The `bsp` lab: the Burroughs Scientific Processor, which runs vector statements on a shared
//! memory with a prime number of modules. A step is one clock.

mod activity;
mod config;
mod contents;
mod debugging;
mod faults;
mod findings;
mod memory_map;
mod narration;
mod opening;
mod pictures;
mod places;
mod tabs;

pub use config::{Config, declare};

use lockstep_bsp::{Bsp, Hardware, Program, Store, compiler};
use lockstep_lab::debugger::Debugger;
use lockstep_lab::edits::Edits;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_lab::{Lab, Model, Refusal, View, Watch, programs, setup};
use lockstep_parts::memory::Memory;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_protocol::{Cursor, Diagnostic, Figure, Msg, Panel};
use serde_json::Value;
use std::rc::Rc;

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

pub struct BspLab {
    hardware: Hardware,
    clock_ns: f64,
    limit: u64,
    program: Rc<Program>,
    source: compiler::Source,
    memory: Memory,
    edits: Edits,
    pokes: Pokes<Store>,
}

impl BspLab {
    /// A statement as the user wrote it.
    fn code(&self, statement: usize) -> &str {
        let (text, _) = &self.source[statement];
        text
    }
}

impl Model for BspLab {
    type Config = Config;
    type Machine = Bsp;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let compiled = compiler::compile(&config.program, &config.values)?;
        let find = |name: &str| places::find(&compiled.program, name);
        let pokes = config.edits.pokes(&find)?;
        Ok(Self {
            hardware: config.hardware,
            clock_ns: config.clock_ns,
            limit: config.limit.into(),
            program: Rc::new(compiled.program),
            source: compiled.source,
            memory: compiled.memory,
            edits: config.edits,
            pokes,
        })
    }

    fn start(&self) -> Bsp {
        Bsp::new(
            self.hardware,
            self.program.clone(),
            self.memory.clone(),
            self.limit,
        )
        .with_pokes(self.pokes.clone())
    }

    fn figures(&self, end: &Bsp) -> Vec<Figure> {
        findings::compared(self, end)
    }

    fn results(&self, end: &Bsp) -> Value {
        findings::results(self, end)
    }

    fn reports(&self, end: &Bsp) -> Vec<Diagnostic> {
        self.edits.reports(end)
    }

    fn fault(&self, end: &Bsp) -> Option<Diagnostic> {
        faults::explain(self, end)
    }

    fn stdout(&self, end: &Bsp) -> String {
        programs::stdout(&end.printer)
    }
}

impl View for BspLab {
    const MARKS: &[Mark] = opening::MARKS;

    fn opening(&self, end: &Bsp) -> Opening {
        match end.fault {
            Some(_) => Opening::END,
            None => Opening::EARLY,
        }
    }

    fn interest(&self, now: &Bsp, _: &Bsp) -> Interest {
        opening::interest(now)
    }

    fn narration(&self, now: &Bsp) -> Vec<Msg> {
        narration::sentences(self, now)
    }

    fn pictures(&self, now: &Bsp, end: &Bsp, lens: &Lens) -> Vec<Panel> {
        let mut panels = vec![
            pictures::crossbars(self, now, end),
            pictures::pipeline(now),
            memory_map::panel(now),
            contents::panel(now, lens),
        ];
        panels.extend(contents::variables(now));
        panels.extend(self.edits.panels(now, end));
        panels
    }

    fn watch(&self, _: &Bsp, place: &str) -> Option<Box<dyn Watch<Bsp>>> {
        Some(places::find(&self.program, place).ok()?.watch())
    }

    fn findings(&self, end: &Bsp) -> Vec<Panel> {
        findings::panels(self, end)
    }

    fn cursor(&self, now: &Bsp) -> Cursor {
        let line = |statement: usize| self.program.statements[statement].line;
        Cursor {
            ran: activity::current_statement(now).map(line),
            next: now.began.map(line),
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<Bsp>> {
        Some(self)
    }
}
