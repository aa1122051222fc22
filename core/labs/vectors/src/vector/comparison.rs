//! An example's program, run beside the user's on the same machine and data.

use super::config::Config;
use super::workload::Workload;
use lockstep_lab::object;
use lockstep_protocol::{Body, Edit, Msg, Note, Panel, Table, Verdict, Width, msg};
use lockstep_vector::VectorMachine;
use serde_json::Value;

pub struct Comparison {
    /// The example's name.
    name: &'static str,
    workload: Workload,
    pub machine: VectorMachine,
}

impl Comparison {
    /// Returns `None` if no example was chosen, or if it cannot take the user's data.
    pub fn new(config: &Config) -> Option<Self> {
        let example = config.beside?;
        let workload = Workload::new(config, example.program).ok()?;
        Some(Self {
            name: example.name,
            machine: workload.start(),
            workload,
        })
    }

    /// Whether the example left the same values as the user's run, but for rounding.
    fn agrees_with(&self, workload: &Workload, end: &VectorMachine) -> bool {
        let ours = outcome(workload, end);
        let theirs = outcome(&self.workload, &self.machine);
        let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * a.abs().max(1.0);
        self.machine.fault.is_none()
            && ours.len() == theirs.len()
            && ours.iter().zip(&theirs).all(is_close)
    }

    pub fn panel(&self, workload: &Workload, end: &VectorMachine) -> Panel {
        let row = |label: Msg, figure: fn(&VectorMachine) -> u64| {
            vec![
                label.into(),
                figure(end).into(),
                figure(&self.machine).into(),
            ]
        };
        let instructions = |machine: &VectorMachine| machine.counts.instructions;
        let table = Body::Table(Table {
            columns: vec![
                msg!("routing.figure"),
                msg!("vector.this-program"),
                Msg::within("vector.example", self.name),
            ],
            rows: vec![
                row(msg!("vector.figure.instructions"), instructions),
                row(msg!("vector.figure.cycles"), VectorMachine::cycles),
            ],
            row_per_step: false,
        });
        let verdict = if self.agrees_with(workload, end) {
            Note::judged(Verdict::Good, msg!("vector.agree"))
        } else {
            Note::judged(Verdict::Bad, msg!("vector.differ"))
        };
        let open = vec![Edit::set(Edit::EXAMPLE, self.name)];
        Panel {
            notes: vec![verdict.offering(msg!("vector.open-other"), open)],
            ..Panel::new("beside", msg!("vector.field.beside"), Width::Full, table)
        }
    }

    pub fn results(&self, workload: &Workload, end: &VectorMachine) -> Value {
        object(vec![
            ("cycles", self.machine.cycles().into()),
            ("instructions", self.machine.counts.instructions.into()),
            ("agrees", self.agrees_with(workload, end).into()),
        ])
    }
}

/// What a run leaves: the numbers that it printed, and the made-up arrays that it stored into.
fn outcome(workload: &Workload, end: &VectorMachine) -> Vec<f64> {
    let printed = String::from_utf8_lossy(&end.console.output);
    let words = printed.split_whitespace();
    let mut values: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    for array in workload.listing.arrays.iter().filter(|array| array.stored) {
        values.extend(workload.array(array, end));
    }
    values
}
