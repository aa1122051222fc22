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
pub fn joined(graph: &Graph, trace: &[Node]) -> usize {
    trace
        .windows(2)
        .position(|hop| !graph.next(hop[0]).contains(&hop[1]))
        .map_or(trace.len(), |gap| gap + 1)
}

impl Judgement {
    pub fn of(side: &Side, config: &Config) -> Option<Self> {
        let Config {
            trace, from, to, ..
        } = config;
        let (first, last, steps) = (*trace.first()?, *trace.last()?, trace.len() - 1);
        let joined = joined(&side.graph, trace);
        Some(match trace[joined - 1..] {
            _ if first != *from => Self::WrongStart { first, from: *from },
            [a, b, ..] if side.graph.is_cut(a, b) => Self::CutLink { a, b },
            [a, b, ..] => Self::NoLink { a, b },
            _ if last != *to => Self::Unfinished {
                last,
                to: *to,
                steps,
            },
            _ => Self::Complete {
                steps,
                fewest: side.route.len() - 1,
            },
        })
    }

    pub fn note(self) -> Note {
        let (verdict, text) = match self {
            Self::WrongStart { first, from } => {
                (Verdict::Bad, msg!("routing.trace.start", first, from))
            }
            Self::NoLink { a, b } => (Verdict::Bad, msg!("routing.trace.no-link", a, b)),
            Self::CutLink { a, b } => (Verdict::Bad, msg!("routing.trace.cut", a, b)),
            Self::Unfinished { last, to, steps } => (
                Verdict::Caution,
                msg!("routing.trace.unfinished", last, to, steps),
            ),
            Self::Complete { steps, fewest } if steps == fewest => {
                (Verdict::Good, msg!("routing.trace.shortest", steps))
            }
            Self::Complete { steps, fewest } => (
                Verdict::Caution,
                msg!("routing.trace.longer", steps, fewest),
            ),
        };
        Note::judged(verdict, text)
    }

    pub fn result(self) -> Value {
        let shortest = matches!(self, Self::Complete { steps, fewest } if steps == fewest);
        object(vec![
            ("valid", matches!(self, Self::Complete { .. }).into()),
            ("shortest", shortest.into()),
        ])
    }
}
