//! The verdict on a route that the user traced.

use super::config::Config;
use super::side::Side;
use lockstep_lab::object;
use lockstep_parts::graph::Graph;
use lockstep_protocol::{Node, Note, Verdict, msg};
use serde_json::Value;

#[derive(Clone, Copy)]
pub enum Judgement {
    WrongStart { first: Node, from: Node },
    NoLink { a: Node, b: Node },
    CutLink { a: Node, b: Node },
    Unfinished { last: Node, to: Node, steps: usize },
    Complete { steps: usize, fewest: usize },
}

/// How many nodes at the start of `trace` follow links.
pub fn linked_prefix(graph: &Graph, trace: &[Node]) -> usize {
    let is_gap = |hop: &[Node]| !graph.next(hop[0]).contains(&hop[1]);
    match trace.windows(2).position(is_gap) {
        Some(gap) => gap + 1,
        None => trace.len(),
    }
}

impl Judgement {
    /// Returns `None` if the user has traced nothing.
    pub fn of(side: &Side, config: &Config) -> Option<Self> {
        let Config { from, to, .. } = *config;
        let trace = &config.trace;
        let first = *trace.first()?;
        if first != from {
            return Some(Self::WrongStart { first, from });
        }
        let linked = linked_prefix(&side.graph, trace);
        if let [a, b, ..] = trace[linked - 1..] {
            return Some(if side.graph.is_cut(a, b) {
                Self::CutLink { a, b }
            } else {
                Self::NoLink { a, b }
            });
        }
        let steps = trace.len() - 1;
        let last = trace[steps];
        if last != to {
            return Some(Self::Unfinished { last, to, steps });
        }
        let fewest = side.route.len() - 1;
        Some(Self::Complete { steps, fewest })
    }

    pub fn note(self) -> Note {
        let bad = |text| Note::judged(Verdict::Bad, text);
        let caution = |text| Note::judged(Verdict::Caution, text);
        match self {
            Self::WrongStart { first, from } => bad(msg!("routing.trace.start", first, from)),
            Self::NoLink { a, b } => bad(msg!("routing.trace.no-link", a, b)),
            Self::CutLink { a, b } => bad(msg!("routing.trace.cut", a, b)),
            Self::Unfinished { last, to, steps } => {
                caution(msg!("routing.trace.unfinished", last, to, steps))
            }
            Self::Complete { steps, fewest } if steps == fewest => {
                Note::judged(Verdict::Good, msg!("routing.trace.shortest", steps))
            }
            Self::Complete { steps, fewest } => {
                caution(msg!("routing.trace.longer", steps, fewest))
            }
        }
    }

    pub fn result(self) -> Value {
        let shortest = matches!(self, Self::Complete { steps, fewest } if steps == fewest);
        object(vec![
            ("valid", matches!(self, Self::Complete { .. }).into()),
            ("shortest", shortest.into()),
        ])
    }
}
