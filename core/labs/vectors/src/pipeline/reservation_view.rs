//! The pictures of a reservation table, which clicks can change, and of its state diagram.

use super::reservation::Analysis;
use super::table::{MAX_COLUMNS, written};
use super::{MAX_STAGES, stage_labels};
use lockstep_protocol::cells::{Cell, Cells};
use lockstep_protocol::states::{Arrow, States};
use lockstep_protocol::{Body, Edit, Mark, Msg, Panel, Width, msg};

const DRAWN_STATES: usize = 10;

impl Analysis {
    /// The table has a spare row and a spare column, so that clicks can make it grow.
    pub fn table_panel(&self) -> Panel {
        let stages = (self.table.0.len() + 1).min(MAX_STAGES);
        let cycles = (self.table.length() + 1).min(MAX_COLUMNS);
        let mut rows = Vec::new();
        for (stage, label) in stage_labels(stages).into_iter().enumerate() {
            let cells = (0..cycles).map(|cycle| self.cell(stage, cycle));
            rows.push((label.into(), cells.collect()));
        }
        let picture = Body::Cells(Cells {
            columns: (1..=cycles).map(|cycle| Msg::plain(cycle).into()).collect(),
            rows,
            legend: Vec::new(),
            ..Cells::default()
        });
        let title = msg!("pipeline.field.table");
        Panel {
            notes: vec![msg!("pipeline.table-hint").into()],
            headline: Some(Msg::plain(format!("C = {}", self.collision_vector()))),
            ..Panel::new("table", title, Width::Half, picture)
        }
    }

    fn cell(&self, stage: usize, cycle: u32) -> Cell {
        let rows = &self.table.0;
        let is_used = rows.get(stage).is_some_and(|row| row >> cycle & 1 == 1);
        let is_spare = stage == rows.len() || cycle == self.table.length();
        let mut cell = if is_used {
            Cell::new("×", Mark::Written)
        } else if is_spare {
            Cell::new("", Mark::Masked)
        } else {
            Cell::new("", Mark::Plain)
        };

        // A click toggles the mark, unless that would leave the table empty.
        let mut toggled = self.table.clone();
        toggled.0.resize(rows.len() + 1, 0);
        toggled.0[stage] ^= 1 << cycle;
        if toggled.length() > 0 {
            cell.edits = vec![Edit::set("table", written(&toggled))];
        }
        cell
    }

    /// A crowded diagram is cut down to its first state and its best cycles.
    pub fn diagram_panel(&self, time: u32) -> Panel {
        let states = &self.diagram.states;
        let is_whole = states.len() <= DRAWN_STATES;
        let is_on_best_cycle = |state| self.best_edges.iter().any(|edge| edge.from == state);
        let shown: Vec<usize> = (0..states.len())
            .filter(|&state| is_whole || state == 0 || is_on_best_cycle(state))
            .collect();
        let labels = shown.iter().map(|&state| self.bits(states[state]));
        let picture = Body::States(States {
            states: labels.collect(),
            arrows: self.arrows(&shown),
            current: self
                .state_at(time)
                .and_then(|state| place_among(&shown, state)),
        });
        let note = if is_whole {
            msg!("pipeline.diagram-hint")
        } else {
            msg!("pipeline.diagram-cut", states = states.len())
        };
        let title = msg!("pipeline.diagram");
        Panel {
            notes: vec![note.into()],
            ..Panel::new("states", title, Width::Half, picture)
        }
    }

    /// The edges between the states on show. Those with the same two ends share an arrow.
    fn arrows(&self, shown: &[usize]) -> Vec<Arrow> {
        let mut arrows: Vec<Arrow> = Vec::new();
        for edge in &self.diagram.edges {
            let (Some(from), Some(to)) =
                (place_among(shown, edge.from), place_among(shown, edge.to))
            else {
                continue;
            };
            let mut label = edge.latency.to_string();
            if edge.latency > self.diagram.width {
                label.push('+');
            }
            let best = self.best_edges.contains(edge);
            let has_same_ends = |arrow: &&mut Arrow| arrow.from == from && arrow.to == to;
            if let Some(arrow) = arrows.iter_mut().find(has_same_ends) {
                arrow.label += &format!(", {label}");
                arrow.best |= best;
            } else {
                arrows.push(Arrow {
                    from,
                    to,
                    label,
                    best,
                });
            }
        }
        arrows
    }

    /// The index of the state after the last task that started before `time`, if any did.
    fn state_at(&self, time: u32) -> Option<usize> {
        if time == 0 {
            return None;
        }
        // The schedule starts in the first state, whichever state its cycle starts in.
        let states = &self.diagram.states;
        let mut state = states[0];
        let mut start = 0;
        for latency in self.latencies.iter().cycle().take(self.tasks as usize - 1) {
            start += latency;
            if start >= time {
                break;
            }
            state = state >> latency | states[0];
        }
        states.iter().position(|&known| known == state)
    }
}

fn place_among(shown: &[usize], state: usize) -> Option<u32> {
    let place = shown.iter().position(|&other| other == state)?;
    Some(place as u32)
}
