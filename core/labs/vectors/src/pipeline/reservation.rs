//! A reservation table, its state diagram, and its best schedule.

use super::running::Problem;
use super::table::{self, MAX_COLUMNS, written};
use super::times::Clock;
use super::{MAX_STAGES, MAX_TASKS, lists};
use lockstep_lab::fields::Fields;
use lockstep_lab::joined;
use lockstep_pipelines::reservation::{Diagram, Edge, Table, least_rotation, quickest};
use lockstep_protocol::diagrams::{Arrow, Cell, Cells, Mark, Picture, States};
use lockstep_protocol::{Diagnostic, Edit, Msg, Panel, Width, msg};

const MAX_STATES: usize = 1000;
const MAX_CYCLES: usize = 200;
const DRAWN_STATES: usize = 10;
const LISTED_CYCLES: usize = 30;

pub struct Config {
    table: Table,
    tasks: u32,
}

pub fn declare(fields: &mut Fields) -> Config {
    let drawn = fields.edited("table");
    let latencies = |text: &str| lists::whole_numbers(text, MAX_COLUMNS - 1);
    let forbidden = fields.data("forbidden", "", |field| field.reset_if(drawn), latencies);
    // Without a table, one stage for each forbidden latency has the same collisions.
    let table = fields.when(forbidden.is_empty(), |fields| {
        fields.data(
            "table",
            "X....X.X .X.X.... ..X.X.X.",
            |field| field,
            table::read,
        )
    });
    let table = if forbidden.is_empty() {
        table
    } else {
        Table(forbidden.iter().map(|latency| 1 | 1 << latency).collect())
    };
    Config {
        table,
        tasks: fields.field("tasks").int(6, 1..=MAX_TASKS),
    }
}

pub struct Analysis {
    table: Table,
    diagram: Diagram,
    /// The edges of every cycle with the least mean latency.
    best: Vec<Edge>,
    /// The latencies that the schedule repeats.
    latencies: Vec<u32>,
    tasks: u32,
}

impl Config {
    pub fn problem(self) -> Result<Problem, Diagnostic> {
        let Self { table, tasks } = self;
        let vector = table.collision_vector();
        let too_many = || {
            Diagnostic::error("limit", msg!("pipeline.error.states", limit = MAX_STATES)).on("mode")
        };
        let diagram = Diagram::new(vector, MAX_STATES).ok_or_else(too_many)?;
        let (best, cycles) = (
            diagram.best_cycles(LISTED_CYCLES),
            diagram.simple_cycles(MAX_CYCLES),
        );
        let mut tied: Vec<Vec<u32>> = best.iter().map(|cycle| least_rotation(cycle)).collect();
        tied.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        tied.dedup();
        let latencies = quickest(&tied, tasks);
        let mean = f64::from(latencies.iter().sum::<u32>()) / latencies.len() as f64;
        let forbidden: Vec<u32> = (1..=diagram.width)
            .filter(|latency| vector >> (latency - 1) & 1 == 1)
            .collect();
        let analysis = Analysis {
            table,
            diagram,
            best: best.concat(),
            latencies: latencies.clone(),
            tasks,
        };
        let states: Vec<String> = analysis
            .diagram
            .states
            .iter()
            .map(|&state| analysis.bits(state))
            .collect();

        let spelled = |cycle: &Vec<u32>| format!("({})", joined(cycle, ", "));
        let listed = cycles
            .as_ref()
            .filter(|cycles| cycles.len() <= LISTED_CYCLES);
        let fullest = analysis
            .table
            .0
            .iter()
            .map(|row| row.count_ones())
            .max()
            .unwrap_or(0);
        let verdict = match &tied[..] {
            [only] => msg!("pipeline.work.best", cycle = spelled(only)),
            _ => msg!(
                "pipeline.work.tied",
                cycles = joined(tied.iter().map(spelled), " ")
            ),
        };
        let schedule = analysis.table.schedule(&latencies, tasks);
        let mut working = vec![
            msg!(
                "pipeline.work.forbidden",
                latencies = format!("{{{}}}", joined(&forbidden, ", "))
            ),
            msg!(
                "pipeline.work.vector",
                vector = states[0].as_str(),
                states = states.len()
            ),
            listed.map_or(msg!("pipeline.work.many-cycles"), |cycles| {
                msg!(
                    "pipeline.work.cycles",
                    cycles = joined(cycles.iter().map(spelled), " ")
                )
            }),
            verdict
                .with("mean", mean)
                .with("rate", 1.0 / mean)
                .with("fullest", fullest),
        ];
        if tied != [latencies.clone()] {
            working.push(msg!(
                "pipeline.work.quickest",
                tasks,
                cycle = spelled(&latencies),
                time = schedule.time()
            ));
        }
        let results = vec![
            ("forbidden", forbidden.into()),
            ("collision_vector", states[0].as_str().into()),
            ("states", states.into()),
            ("simple_cycles", cycles.into()),
            ("best_cycle", latencies.into()),
            ("best_cycles", tied.into()),
            ("minimum_average_latency", mean.into()),
        ];
        Ok(Problem {
            schedule,
            lanes: (1..=analysis.table.0.len())
                .map(|stage| Msg::plain(format!("S{stage}")))
                .collect(),
            serial: u64::from(tasks * analysis.table.length()),
            clock: Clock::PLAIN,
            products: 0,
            analysis: Some(analysis),
            working,
            results,
        })
    }
}

impl Analysis {
    /// Latency 1 is the rightmost bit.
    fn bits(&self, state: u32) -> String {
        format!("{state:00$b}", self.diagram.width as usize)
    }

    /// With a spare row and a spare column, so that clicks can make it grow.
    pub fn table(&self) -> Panel {
        let (rows, columns) = (
            (self.table.0.len() + 1).min(MAX_STAGES),
            (self.table.length() + 1).min(MAX_COLUMNS),
        );
        let cell = |row: usize, at: u32| {
            let mut toggled = self.table.clone();
            toggled.0.resize(rows, 0);
            toggled.0[row] ^= 1 << at;
            let cell = match toggled.0[row] >> at & 1 {
                0 => Cell::new("×", Mark::Written),
                _ if row == self.table.0.len() || at == self.table.length() => {
                    Cell::new("", Mark::Masked)
                }
                _ => Cell::new("", Mark::Plain),
            };
            Cell {
                edits: (toggled.length() > 0)
                    .then(|| Edit::set("table", written(&toggled)))
                    .into_iter()
                    .collect(),
                ..cell
            }
        };
        let cells = Cells {
            columns: (1..=columns)
                .map(|cycle| Msg::plain(cycle).into())
                .collect(),
            rows: (0..rows)
                .map(|row| {
                    (
                        Msg::plain(format!("S{}", row + 1)).into(),
                        (0..columns).map(|at| cell(row, at)).collect(),
                    )
                })
                .collect(),
            legend: Vec::new(),
        };
        let notes = vec![msg!("pipeline.table-hint").into()];
        let panel = Panel::new(
            "table",
            msg!("pipeline.field.table"),
            Width::Half,
            Picture::Cells(cells).into(),
        );
        Panel {
            notes,
            headline: Some(Msg::plain(format!(
                "C = {}",
                self.bits(self.diagram.states[0])
            ))),
            ..panel
        }
    }

    /// A crowded diagram is cut down to its first state and its best cycles.
    pub fn diagram(&self, time: u32) -> Panel {
        let Diagram {
            states,
            edges,
            width,
        } = &self.diagram;
        let whole = states.len() <= DRAWN_STATES;
        let shown: Vec<usize> = (0..states.len())
            .filter(|&state| whole || state == 0 || self.best.iter().any(|edge| edge.from == state))
            .collect();
        let place = |state: usize| {
            shown
                .iter()
                .position(|&other| other == state)
                .map(|place| place as u32)
        };
        let mut arrows: Vec<Arrow> = Vec::new();
        for edge in edges {
            let Some((from, to)) = place(edge.from).zip(place(edge.to)) else {
                continue;
            };
            let (label, best) = (
                format!(
                    "{}{}",
                    edge.latency,
                    if edge.latency > *width { "+" } else { "" }
                ),
                self.best.contains(edge),
            );
            match arrows
                .iter_mut()
                .find(|arrow| (arrow.from, arrow.to) == (from, to))
            {
                Some(arrow) => {
                    (arrow.label, arrow.best) =
                        (format!("{}, {label}", arrow.label), arrow.best || best)
                }
                None => arrows.push(Arrow {
                    from,
                    to,
                    label,
                    best,
                }),
            }
        }
        // The schedule starts in the first state, whichever state its cycle starts in.
        let (mut state, mut start) = (states[0], 0);
        for latency in self.latencies.iter().cycle().take(self.tasks as usize - 1) {
            start += latency;
            state = if start < time {
                state >> latency | states[0]
            } else {
                state
            };
        }
        let current = states
            .iter()
            .position(|&known| known == state)
            .and_then(place)
            .filter(|_| time > 0);
        let picture = States {
            states: shown
                .iter()
                .map(|&state| self.bits(states[state]))
                .collect(),
            arrows,
            current,
        };
        let note = if whole {
            msg!("pipeline.diagram-hint")
        } else {
            msg!("pipeline.diagram-cut", states = states.len())
        };
        Panel {
            notes: vec![note.into()],
            ..Panel::new(
                "states",
                msg!("pipeline.diagram"),
                Width::Half,
                Picture::States(picture).into(),
            )
        }
    }
}
