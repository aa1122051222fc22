//! Scheduling a non-linear pipeline, from its reservation table to its state diagram.
//!
//! ```text
//!      1 2 3 4
//! S1   X . . X      forbidden latencies {1, 3}
//! S2   . X X .      collision vector 101
//! ```
//!
//! A latency is the number of cycles between the starts of two tasks. It is forbidden if some row
//! has two marks that far apart, since both tasks would then need that stage at once. The collision
//! vector has a bit for each forbidden latency, with latency 1 on the right.
//!
//! The pipeline's state is the set of latencies that the tasks now in it forbid. Starting a task l
//! cycles later shifts that state right by l, and adds the collision vector for the new task. The
//! states that can be reached in this way make up the state diagram, and every path through it is a
//! schedule with no collisions.

use crate::stages::{Schedule, Use};

pub use crate::cycles::{least_rotation, quickest, sort_shortest_first};
/// A reservation table, with a row for each stage. Bit t of a row is set if a task uses the stage t
/// cycles after it starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table(pub Vec<u32>);

impl Table {
    /// The cycles that one task takes.
    pub fn length(&self) -> u32 {
        self.0
            .iter()
            .map(|row| u32::BITS - row.leading_zeros())
            .max()
            .unwrap_or(0)
    }

    /// Bit l − 1 is set if two tasks that start l cycles apart would collide.
    pub fn collision_vector(&self) -> u32 {
        let forbidden =
            (1..u32::BITS).filter(|latency| self.0.iter().any(|row| row & (row >> latency) != 0));
        forbidden.map(|latency| 1 << (latency - 1)).sum()
    }

    /// Starts `tasks` tasks, repeating these latencies between them.
    pub fn schedule(&self, latencies: &[u32], tasks: u32) -> Schedule {
        let mut uses = Vec::new();
        for (lane, row) in (0..).zip(&self.0) {
            for offset in 0..u32::BITS {
                if row >> offset & 1 == 1 {
                    uses.push(Use { lane, offset });
                }
            }
        }
        let mut schedule = Schedule::new(self.0.len() as u32);
        let mut start = 0;
        for latency in latencies.iter().cycle().take(tasks as usize) {
            schedule.enter(start, &uses);
            start += latency;
        }
        schedule
    }
}

/// Starting a task after `latency` cycles leads from one state to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub latency: u32,
}

pub struct Diagram {
    /// The states, of which the first is the collision vector.
    pub states: Vec<u32>,
    /// The edges, sorted by `from`. The latency `width + 1` stands for that or more.
    pub edges: Vec<Edge>,
    /// The bits in the collision vector, which is the largest forbidden latency.
    pub width: u32,
}

impl Diagram {
    /// Finds the states breadth first. Returns `None` if there are more than `most`.
    pub fn new(collision_vector: u32, most: usize) -> Option<Self> {
        let width = u32::BITS - collision_vector.leading_zeros();
        let mut states = vec![collision_vector];
        let mut edges = Vec::new();
        let mut from = 0;
        while let Some(&state) = states.get(from) {
            for latency in 1..=width + 1 {
                if forbids(state, latency) {
                    continue;
                }
                let next = state >> latency | collision_vector;
                let to = match states.iter().position(|&known| known == next) {
                    Some(index) => index,
                    None => {
                        states.push(next);
                        states.len() - 1
                    }
                };
                edges.push(Edge { from, to, latency });
            }
            if states.len() > most {
                return None;
            }
            from += 1;
        }
        Some(Self {
            states,
            edges,
            width,
        })
    }

    /// The latencies at which two tasks would collide, in rising order.
    pub fn forbidden_latencies(&self) -> Vec<u32> {
        (1..=self.width)
            .filter(|&latency| forbids(self.states[0], latency))
            .collect()
    }
}

fn forbids(state: u32, latency: u32) -> bool {
    state >> (latency - 1) & 1 == 1
}
