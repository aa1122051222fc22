//! A MIPS processor with vector units, timed in any of four ways.

mod assumptions;
mod charts;
mod config;
mod findings;
mod job;
mod narration;
mod rates;
mod state;
mod working;

use config::Config;
use job::Job;
use lockstep_lab::lens::Lens;
use lockstep_lab::{FUEL, Lab, Model, Refusal, View, setup};
use lockstep_parts::Machine;
use lockstep_protocol::{Cursor, Diagnostic, Msg, Panel};
use lockstep_vector::VectorMachine;
use serde_json::Value;

macro_rules! program {
    ($file:literal) => {
        ("program", include_str!(concat!("examples/", $file, ".s")))
    };
}

const CHAIN: (&str, &str) = program!("chain");
const CHIMES: (&str, &str) = ("convention", "chimes");
const CRAY: [(&str, &str); 2] = [("convention", "cray1"), ("n", "4096")];
const SYSTEM: [(&str, &str); 2] = [
    ("values", "1 4 5 13 13 11 19 29 17"),
    ("weights", "2 1 3 2 1 2 3 1"),
];

pub const LAB: Lab = Lab {
    name: "vector",
    examples: &[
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
    ],
    declare: |fields| setup::<VectorLab>(config::declare(fields)),
};

struct VectorLab {
    job: Job,
    /// Another example's program, on the same machine and data.
    beside: Option<(&'static str, VectorMachine, Job)>,
}

impl Model for VectorLab {
    type Config = Config;
    type Machine = VectorMachine;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let job = Job::new(&config, &config.program)?;
        let beside = config
            .beside
            .and_then(|(name, program)| Some((name, Job::new(&config, program).ok()?)));
        Ok(Self {
            job,
            beside: beside.map(|(name, job)| (name, job.start(), job)),
        })
    }

    fn prepare(&mut self) -> Option<f32> {
        let (_, machine, _) = self
            .beside
            .as_mut()
            .filter(|(_, machine, _)| !machine.halted())?;
        machine.run(u64::MAX, FUEL);
        Some(machine.progress())
    }

    fn start(&self) -> VectorMachine {
        self.job.start()
    }

    fn results(&self, end: &VectorMachine) -> Value {
        findings::results(self, end)
    }

    fn fault(&self, end: &VectorMachine) -> Option<Diagnostic> {
        narration::fault(&self.job, end)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let cautions = assumptions::cautions(&self.job);
        cautions
            .into_iter()
            .map(|caution| Diagnostic::warning("assumed", caution))
            .collect()
    }

    fn stdout(&self, end: &VectorMachine) -> String {
        String::from_utf8_lossy(&end.console.output).into_owned()
    }
}

impl View for VectorLab {
    fn narration(&self, now: &VectorMachine) -> Vec<Msg> {
        narration::sentences(&self.job, now)
    }

    fn pictures(&self, now: &VectorMachine, end: &VectorMachine, _: &Lens) -> Vec<Panel> {
        [charts::panel(&self.job, now, end)]
            .into_iter()
            .chain(state::panels(&self.job, now))
            .collect()
    }

    fn findings(&self, end: &VectorMachine) -> Vec<Panel> {
        findings::panels(self, end)
    }

    fn cursor(&self, now: &VectorMachine) -> Cursor {
        let line = |pc: usize| self.job.listing.source.get(pc).map(|(_, place)| place.line);
        match now.fault {
            Some(_) => Cursor {
                ran: line(now.pc),
                next: None,
            },
            None => Cursor {
                ran: now.recent().next_back().and_then(line),
                next: line(now.pc).filter(|_| now.is_ready()),
            },
        }
    }
}
