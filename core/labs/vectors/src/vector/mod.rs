//! The `vector` lab: a MIPS processor with vector units, timed in any of four ways.
//!
//! A step is one instruction, or one cycle in which the next instruction has to wait.

mod assumptions;
mod comparison;
mod config;
mod debugging;
mod faults;
mod findings;
mod five_stages;
mod matrix;
mod memory;
mod narration;
mod opening;
mod places;
mod rates;
mod registers;
mod results;
mod space_time;
mod tabs;
mod units;
mod working;
mod workload;

pub use config::{Config, declare};

use comparison::Comparison;
use lockstep_lab::debugger::Debugger;
use lockstep_lab::edits::Edits;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_lab::{Concealed, Example, FUEL, Lab, Model, Refusal, View, Watch, figures, setup};
use lockstep_parts::Machine;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_protocol::outline::Reading;
use lockstep_protocol::{Cursor, Diagnostic, Figure, Msg, Panel, msg};
use lockstep_vector::timing::Convention;
use lockstep_vector::{Store, VectorMachine};
use serde_json::Value;
use workload::Workload;

macro_rules! program {
    ($file:literal) => {
        ("program", include_str!(concat!("examples/", $file, ".s")))
    };
}

const CHAIN: (&str, &str) = program!("chain");
const CHIMES: (&str, &str) = ("convention", "chimes");
const CRAY: [(&str, &str); 2] = [("convention", "cray1"), ("n", "4096")];
/// A bidiagonal system: its right side, and its sub-diagonal.
const SYSTEM: [(&str, &str); 2] = [
    ("values", "1 4 5 13 13 11 19 29 17"),
    ("weights", "2 1 3 2 1 2 3 1"),
];

const EXAMPLES: &[Example] = &[
    ("chain", &[CHAIN]),
    (
        "five",
        &[
            program!("five"),
            ("load", "7"),
            ("store", "7"),
            ("fadd", "3"),
            ("shift", "5"),
            ("load_entry", "0"),
            ("memory_pipes", "2"),
        ],
    ),
    ("daxpy", &[program!("daxpy"), CHIMES]),
    (
        "daxpy-rv64v",
        &[program!("daxpy-rv64v"), CHIMES, ("n", "200")],
    ),
    (
        "daxpy-cyber",
        &[program!("daxpy"), ("convention", "cyber205"), ("n", "200")],
    ),
    (
        "add-vector",
        &[program!("add-vector"), ("beside", "add-scalar")],
    ),
    (
        "add-scalar",
        &[program!("add-scalar"), ("beside", "add-vector")],
    ),
    ("add-bug", &[program!("add-bug")]),
    (
        "add-unrolled",
        &[program!("add-unrolled"), ("beside", "add-scalar")],
    ),
    ("cray-80", &[program!("cray-80"), CRAY[0], CRAY[1]]),
    ("cray-160", &[program!("cray-160"), CRAY[0], CRAY[1]]),
    (
        "strip-loop",
        &[program!("strip-loop"), CHIMES, ("n", "150")],
    ),
    ("masked", &[program!("masked"), ("n", "32")]),
    ("gather", &[program!("gather"), CRAY[0], ("n", "16")]),
    (
        "partition",
        &[
            program!("partition"),
            SYSTEM[0],
            SYSTEM[1],
            ("beside", "recurrence"),
        ],
    ),
    (
        "recurrence",
        &[
            program!("recurrence"),
            SYSTEM[0],
            SYSTEM[1],
            ("beside", "partition"),
        ],
    ),
    ("mips", &[program!("mips"), ("stdin", "12 30 -7 0")]),
];

pub const LAB: Lab = Lab {
    name: "vector",
    examples: EXAMPLES,
    declare: |fields| setup::<VectorLab>(declare(fields)),
};

pub struct VectorLab {
    workload: Workload,
    beside: Option<Comparison>,
    edits: Edits,
    pokes: Pokes<Store>,
}

impl VectorLab {
    /// The values that the machine now has in the array of this name.
    pub fn array(&self, name: &str, machine: &VectorMachine) -> Option<Vec<f64>> {
        let arrays = &self.workload.listing.arrays;
        let array = arrays.iter().find(|array| array.name == name)?;
        Some(self.workload.array(array, machine))
    }
}

impl Model for VectorLab {
    type Config = Config;
    type Machine = VectorMachine;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let workload = Workload::new(&config, &config.program)?;
        Ok(Self {
            pokes: config.edits.pokes(&|name| workload.find(name))?,
            workload,
            beside: Comparison::new(&config),
            edits: config.edits,
        })
    }

    /// Runs the program to compare with, a slice at a time.
    fn prepare(&mut self) -> Option<f32> {
        let machine = &mut self.beside.as_mut()?.machine;
        if machine.halted() {
            return None;
        }
        machine.run(u64::MAX, FUEL);
        Some(machine.progress())
    }

    fn start(&self) -> VectorMachine {
        self.workload.start().with_pokes(self.pokes.clone())
    }

    fn figures(&self, end: &VectorMachine) -> Vec<Figure> {
        figures(vec![
            ("cycles", end.cycles().into()),
            ("instructions", end.counts.instructions.into()),
            ("mflops", self.workload.mflops_of(end).into()),
            ("convoys", end.timer.convoys.into()),
            ("flops", end.counts.flops.into()),
            ("load-stalls", end.counts.load_stalls.into()),
        ])
    }

    fn results(&self, end: &VectorMachine) -> Value {
        results::of(self, end)
    }

    fn reports(&self, end: &VectorMachine) -> Vec<Diagnostic> {
        self.edits.reports(end)
    }

    fn fault(&self, end: &VectorMachine) -> Option<Diagnostic> {
        faults::explain(&self.workload, end)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let cautions = assumptions::cautions(&self.workload);
        let warning = |caution| Diagnostic::warning("assumed", caution);
        cautions.into_iter().map(warning).collect()
    }

    fn stdout(&self, end: &VectorMachine) -> String {
        String::from_utf8_lossy(&end.console.output).into_owned()
    }
}

impl View for VectorLab {
    const SPOILERS: &[&str] = &[
        "vector.say.free",
        "vector.say.joins",
        "vector.say.chained",
        "vector.say.waits",
    ];
    const MARKS: &[Mark] = opening::MARKS;

    fn opening(&self, end: &VectorMachine) -> Opening {
        match end.fault {
            Some(_) => Opening::END,
            None => Opening::EARLY,
        }
    }

    fn interest(&self, now: &VectorMachine, _: &VectorMachine) -> Interest {
        opening::interest(now)
    }

    fn readings(&self, now: &VectorMachine, _: &Lens) -> Vec<Reading> {
        registers::readings(&self.workload, now)
    }

    fn narration(&self, now: &VectorMachine) -> Vec<Msg> {
        narration::sentences(&self.workload, now)
    }

    fn pictures(&self, now: &VectorMachine, end: &VectorMachine, lens: &Lens) -> Vec<Panel> {
        let workload = &self.workload;
        let has_vectors = !workload.program.vector_ops.is_empty();
        let mut chart = if has_vectors {
            space_time::panel(workload, now, end)
        } else {
            five_stages::panel(workload, now)
        };
        chart.headline = Some(match end.fault {
            Some(_) => msg!("code.faulty"),
            None => msg!("vector.cycles", cycles = end.cycles()),
        });
        let mut panels = vec![chart];
        panels.extend(matrix::panel(workload, now));
        if has_vectors {
            panels.push(units::stages(workload, now));
            panels.push(registers::vectors(workload, now, lens));
            if workload.rules.convention == Convention::Cray1 {
                panels.push(units::banks(now));
            }
        }
        panels.extend(registers::scalars(workload, now));
        panels.push(registers::all_scalars(workload, now));
        panels.push(memory::panel(workload, now, lens));
        panels.extend(registers::console(workload, end));
        panels.extend(self.edits.panels(now, end));
        panels
    }

    fn watch(&self, _: &VectorMachine, place: &str) -> Option<Box<dyn Watch<VectorMachine>>> {
        Some(self.workload.find(place).ok()?.watch())
    }

    fn conceal(&self, now: &VectorMachine, step: &mut Concealed) {
        space_time::conceal(&mut step.pictures[0], now);
    }

    fn findings(&self, end: &VectorMachine) -> Vec<Panel> {
        findings::panels(self, end)
    }

    fn cursor(&self, now: &VectorMachine) -> Cursor {
        let current = self.workload.line(now.pc);
        if now.fault.is_some() {
            return Cursor {
                ran: current,
                next: None,
            };
        }
        Cursor {
            ran: now
                .recent()
                .next_back()
                .and_then(|pc| self.workload.line(pc)),
            next: if now.is_ready() { current } else { None },
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<VectorMachine>> {
        Some(&self.workload)
    }
}
