//! The `array` lab: a programmable distributed-memory array processor.
//!
//! A step is one instruction. For the speedup, the lab also finds what one PE would take.

mod baseline;
mod config;
mod data;
mod debugging;
mod faults;
mod findings;
mod latest;
mod memory_table;
mod narration;
mod opening;
mod places;
mod presets;
mod processors;
mod registers;
mod tabs;
mod timing_chart;
mod unused;
mod workload;

pub use config::{Config, declare};

use lockstep_array::serial::{self, SerialWork};
use lockstep_array::{ArrayMachine, Store};
use lockstep_lab::debugger::Debugger;
use lockstep_lab::edits::Edits;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_lab::programs;
use lockstep_lab::{FUEL, Lab, Model, Refusal, View, Watch, setup};
use lockstep_parts::Machine;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_protocol::{Cursor, Diagnostic, Figure, Msg, Panel};
use serde_json::Value;
use std::cell::OnceCell;
use workload::Workload;

/// The `program` field of an example. With an operation, the program starts by defining `OP` as it.
macro_rules! program {
    ($file:literal $(, $op:literal)?) => {
        (
            "program",
            concat!(
                $(".define OP ", $op, "\n",)?
                include_str!(concat!("examples/", $file, ".asm"))
            ),
        )
    };
}

const PREFIX_SUM: (&str, &str) = program!("prefix-sum");
const RANDOM: (&str, &str) = ("data", "random");
const MATRIX_ON_8: [(&str, &str); 2] = [("pes", "8"), ("n", "64")];

pub const LAB: Lab = Lab {
    name: "array",
    examples: &[
        ("prefix-sum", &[PREFIX_SUM]),
        ("max", &[program!("reduce", "MAX"), RANDOM]),
        ("min", &[program!("reduce", "MIN"), RANDOM]),
        (
            "and",
            &[
                program!("reduce", "AND"),
                ("values", "255 127 253 95 223 125 93 221"),
            ],
        ),
        (
            "or",
            &[program!("reduce", "OR"), ("values", "1 4 0 16 5 64 20 1")],
        ),
        ("xor", &[program!("reduce", "XOR"), RANDOM]),
        ("dot", &[program!("dot")]),
        ("laplace", &[program!("laplace"), ("data", "hot-edge")]),
        (
            "laplace-large",
            &[program!("laplace"), ("data", "hot-edge"), ("pes", "1024")],
        ),
        (
            "matmul-1",
            &[program!("matmul-broadcast"), ("pes", "1"), ("n", "64")],
        ),
        (
            "matmul-8",
            &[program!("matmul-broadcast"), MATRIX_ON_8[0], MATRIX_ON_8[1]],
        ),
        ("matmul-64", &[program!("matmul-parallel-k")]),
        ("cannon", &[program!("cannon"), ("topology", "torus")]),
        (
            "straight",
            &[program!("straight"), MATRIX_ON_8[0], MATRIX_ON_8[1]],
        ),
        (
            "skewed",
            &[program!("skewed"), MATRIX_ON_8[0], MATRIX_ON_8[1]],
        ),
        ("if-else", &[program!("if-else")]),
        ("sort", &[program!("sort"), RANDOM, ("pes", "16")]),
    ],
    declare: |fields| setup::<ArrayLab>(declare(fields)),
};

pub struct ArrayLab {
    workload: Workload,
    edits: Edits,
    pokes: Pokes<Store>,
    /// The same program running on one PE, if it says that it can.
    serial: Option<SerialRun>,
    /// Whether the user typed each of the two lists.
    typed: [bool; 2],
    /// The traced work of the finished run, which is found only when it is first wanted.
    work: OnceCell<Option<SerialWork>>,
}

struct SerialRun {
    workload: Workload,
    machine: ArrayMachine,
}

impl ArrayLab {
    /// The values that the program names as its output, as the machine now has them.
    pub fn output(&self, machine: &ArrayMachine) -> Vec<f64> {
        self.workload.output(machine)
    }

    /// The work that the results of a finished run took, unless the run is too long to trace.
    fn serial_work(&self, end: &ArrayMachine) -> Option<&SerialWork> {
        if !end.halted() || end.fault.is_some() {
            return None;
        }
        self.work
            .get_or_init(|| serial::work(self.start(), end, &self.workload.transfers()))
            .as_ref()
    }
}

impl Model for ArrayLab {
    type Config = Config;
    type Machine = ArrayMachine;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let inputs = config.data.lists();
        let workload = Workload::new(&config, &inputs, config.pes)?;
        let pokes = config.edits.pokes(&|name| workload.find(name))?;
        let mut serial = None;
        if workload.listing.any_size
            && config.pes > 1
            && let Ok(workload) = Workload::new(&config, &inputs, 1)
        {
            let machine = workload.start();
            serial = Some(SerialRun { workload, machine });
        }
        Ok(Self {
            workload,
            serial,
            typed: config.data.typed(),
            edits: config.edits,
            pokes,
            work: OnceCell::new(),
        })
    }

    /// Runs the program on one PE, a slice at a time.
    fn prepare(&mut self) -> Option<f32> {
        let machine = &mut self.serial.as_mut()?.machine;
        if machine.halted() {
            return None;
        }
        machine.run(u64::MAX, FUEL);
        Some(machine.progress())
    }

    fn start(&self) -> ArrayMachine {
        self.workload.start().with_pokes(self.pokes.clone())
    }

    fn figures(&self, end: &ArrayMachine) -> Vec<Figure> {
        findings::Findings::new(self, end).figures()
    }

    fn results(&self, end: &ArrayMachine) -> Value {
        findings::Findings::new(self, end).results()
    }

    fn reports(&self, end: &ArrayMachine) -> Vec<Diagnostic> {
        [unused::warnings(self, end), self.edits.reports(end)].concat()
    }

    fn fault(&self, end: &ArrayMachine) -> Option<Diagnostic> {
        faults::explain(&self.workload, end)
    }

    fn stdout(&self, end: &ArrayMachine) -> String {
        programs::stdout(&end.printer)
    }
}

impl View for ArrayLab {
    const MARKS: &[Mark] = opening::MARKS;

    fn opening(&self, end: &ArrayMachine) -> Opening {
        match end.fault {
            Some(_) => Opening::END,
            None => Opening::EARLY,
        }
    }

    fn interest(&self, now: &ArrayMachine, _: &ArrayMachine) -> Interest {
        opening::interest(&self.workload, now)
    }

    fn narration(&self, now: &ArrayMachine) -> Vec<Msg> {
        narration::sentences(&self.workload, now)
    }

    fn pictures(&self, now: &ArrayMachine, end: &ArrayMachine, lens: &Lens) -> Vec<Panel> {
        let mut panels = vec![
            processors::panel(&self.workload, now, end, lens),
            memory_table::panel(&self.workload, now, lens),
            registers::panel(&self.workload, now, lens),
            timing_chart::panel(now),
        ];
        panels.extend(self.edits.panels(now, end));
        panels
    }

    fn watch(&self, _: &ArrayMachine, place: &str) -> Option<Box<dyn Watch<ArrayMachine>>> {
        Some(self.workload.find(place).ok()?.watch())
    }

    fn findings(&self, end: &ArrayMachine) -> Vec<Panel> {
        findings::Findings::new(self, end).panels()
    }

    fn cursor(&self, now: &ArrayMachine) -> Cursor {
        let line = |pc: usize| Some(now.program.instructions.get(pc)?.line);
        match now.fault {
            Some(fault) => Cursor {
                ran: line(fault.pc),
                next: None,
            },
            None => Cursor {
                ran: now.recent.back().and_then(|event| line(event.pc)),
                next: line(now.state.pc),
            },
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<ArrayMachine>> {
        Some(&self.workload)
    }
}
