//! A reservation table, its state diagram, and its best schedule.

use super::clock::Clock;
use super::model::Problem;
use super::table::{self, MAX_COLUMNS};
use super::{MAX_TASKS, lists, stage_labels};
use lockstep_lab::fields::Fields;
use lockstep_lab::joined;
use lockstep_pipelines::reservation::{
    Diagram, Edge, Table, least_rotation, quickest, sort_shortest_first,
};
use lockstep_protocol::{Diagnostic, Msg, msg};
use serde_json::Value;

const MAX_STATES: usize = 1000;
const MAX_CYCLES: usize = 200;
const BOOK_TABLE: &str = "X....X.X .X.X.... ..X.X.X.";
const LISTED_CYCLES: usize = 30;

pub struct Config {
    table: Table,
    tasks: u32,
}

pub fn declare(fields: &mut Fields) -> Config {
    let drawn = fields.edited("table");
    let latencies = |text: &str| lists::whole_numbers(text, MAX_COLUMNS - 1);
    let forbidden = fields.data("forbidden", "", |field| field.reset_if(drawn), latencies);
    let mut table = fields.when(forbidden.is_empty(), |fields| {
        fields.data("table", BOOK_TABLE, |field| field, table::read)
    });
    if !forbidden.is_empty() {
        // A table with one stage for each forbidden latency has the same collisions.
        table = Table(forbidden.iter().map(|latency| 1 | 1 << latency).collect());
    }
    let tasks = fields.field("tasks").int(6, 1..=MAX_TASKS);
    Config { table, tasks }
}

impl Config {
    pub fn problem(self) -> Result<Problem, Diagnostic> {
        let analysis = Analysis::new(self.table, self.tasks)?;
        let table = &analysis.table;
        let schedule = table.schedule(&analysis.latencies, self.tasks);
        Ok(Problem {
            lanes: stage_labels(table.0.len()),
            serial: u64::from(self.tasks * table.length()),
            clock: Clock::PLAIN,
            products: 0,
            working: analysis.working(schedule.time()),
            results: analysis.results(),
            schedule,
            analysis: Some(analysis),
        })
    }
}

pub struct Analysis {
    pub table: Table,
    pub tasks: u32,
    pub diagram: Diagram,
    /// The latencies of every simple cycle, unless there are too many.
    simple_cycles: Option<Vec<Vec<u32>>>,
    /// The latencies of the cycles with the least mean.
    best_cycles: Vec<Vec<u32>>,
    /// The edges of those cycles.
    pub best_edges: Vec<Edge>,
    /// The latencies that the schedule repeats.
    pub latencies: Vec<u32>,
}

impl Analysis {
    fn new(table: Table, tasks: u32) -> Result<Self, Diagnostic> {
        let Some(diagram) = Diagram::new(table.collision_vector(), MAX_STATES) else {
            let problem = msg!("pipeline.error.states", limit = MAX_STATES);
            return Err(Diagnostic::error("limit", problem).on("mode"));
        };
        let best = diagram.best_cycles(LISTED_CYCLES);
        let mut best_cycles: Vec<_> = best.iter().map(|cycle| least_rotation(cycle)).collect();
        sort_shortest_first(&mut best_cycles);
        best_cycles.dedup();
        Ok(Self {
            table,
            tasks,
            simple_cycles: diagram.simple_cycles(MAX_CYCLES),
            diagram,
            best_edges: best.concat(),
            latencies: quickest(&best_cycles, tasks),
            best_cycles,
        })
    }

    /// A state in binary, with latency 1 as the rightmost bit.
    pub fn bits(&self, state: u32) -> String {
        format!("{state:0width$b}", width = self.diagram.width as usize)
    }

    pub fn collision_vector(&self) -> String {
        self.bits(self.diagram.states[0])
    }

    fn minimum_average_latency(&self) -> f64 {
        f64::from(self.latencies.iter().sum::<u32>()) / self.latencies.len() as f64
    }

    /// The working, for a schedule that ends at `time`.
    fn working(&self, time: u32) -> Vec<Msg> {
        let forbidden = joined(self.diagram.forbidden_latencies(), ", ");
        let latencies = format!("{{{forbidden}}}");
        let vector = self.collision_vector();
        let states = self.diagram.states.len();
        let cycles = match &self.simple_cycles {
            Some(cycles) if cycles.len() <= LISTED_CYCLES => {
                msg!("pipeline.work.cycles", cycles = spell_all(cycles))
            }
            _ => msg!("pipeline.work.many-cycles"),
        };
        let mut lines = vec![
            msg!("pipeline.work.forbidden", latencies),
            msg!("pipeline.work.vector", vector, states),
            cycles,
            self.verdict(),
        ];
        if self.best_cycles.len() > 1 || self.best_cycles[0] != self.latencies {
            let cycle = spell(&self.latencies);
            lines.push(msg!(
                "pipeline.work.quickest",
                tasks = self.tasks,
                cycle,
                time
            ));
        }
        lines
    }

    /// Names the best cycles, and sets their mean against its lower bound, the marks in the fullest
    /// row.
    fn verdict(&self) -> Msg {
        let best = match &self.best_cycles[..] {
            [only] => msg!("pipeline.work.best", cycle = spell(only)),
            tied => msg!("pipeline.work.tied", cycles = spell_all(tied)),
        };
        let mean = self.minimum_average_latency();
        let fullest = self.table.0.iter().map(|row| row.count_ones()).max();
        best.with("mean", mean)
            .with("rate", 1.0 / mean)
            .with("fullest", fullest.unwrap_or(0))
    }

    fn results(&self) -> Vec<(&'static str, Value)> {
        let states = self.diagram.states.iter().map(|&state| self.bits(state));
        let mean = self.minimum_average_latency();
        vec![
            ("forbidden", self.diagram.forbidden_latencies().into()),
            ("collision_vector", self.collision_vector().into()),
            ("states", states.collect()),
            ("simple_cycles", self.simple_cycles.clone().into()),
            ("best_cycle", self.latencies.clone().into()),
            ("best_cycles", self.best_cycles.clone().into()),
            ("minimum_average_latency", mean.into()),
        ]
    }
}

fn spell(cycle: &[u32]) -> String {
    format!("({})", joined(cycle, ", "))
}

fn spell_all(cycles: &[Vec<u32>]) -> String {
    joined(cycles.iter().map(|cycle| spell(cycle)), " ")
}
