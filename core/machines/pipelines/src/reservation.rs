//! Scheduling a non-linear pipeline: from its reservation table to its best cycle of latencies.

use crate::stages::Schedule;

/// The search for cycles gives up after this many paths.
const MOST_PATHS: usize = 20_000;

/// A row for each stage; bit t is set if a task uses it t cycles after it starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table(pub Vec<u32>);

impl Table {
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

    pub fn schedule(&self, latencies: &[u32], tasks: u32) -> Schedule {
        let mut schedule = Schedule {
            lanes: self.0.len() as u32,
            ..Schedule::default()
        };
        let marks = || {
            (0..).zip(&self.0).flat_map(|(lane, row)| {
                (0..u32::BITS)
                    .filter(move |at| row >> at & 1 == 1)
                    .map(move |at| (lane, at))
            })
        };
        let mut start = 0;
        for latency in latencies.iter().cycle().take(tasks as usize) {
            schedule.enter(start, marks());
            start += latency;
        }
        schedule
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub latency: u32,
}

pub struct Diagram {
    /// The first is the collision vector.
    pub states: Vec<u32>,
    /// In order of `from`. The latency `width + 1` stands for that or more.
    pub edges: Vec<Edge>,
    pub width: u32,
}

impl Diagram {
    /// `None` if there are more than `most` states.
    pub fn new(vector: u32, most: usize) -> Option<Self> {
        let mut diagram = Self {
            states: vec![vector],
            edges: Vec::new(),
            width: u32::BITS - vector.leading_zeros(),
        };
        let mut from = 0;
        while let Some(&state) = diagram.states.get(from) {
            for latency in (1..=diagram.width + 1).filter(|latency| state >> (latency - 1) & 1 == 0)
            {
                let next = state >> latency | vector;
                let to = diagram
                    .states
                    .iter()
                    .position(|&known| known == next)
                    .unwrap_or(diagram.states.len());
                diagram
                    .states
                    .extend((to == diagram.states.len()).then_some(next));
                diagram.edges.push(Edge { from, to, latency });
            }
            if diagram.states.len() > most {
                return None;
            }
            from += 1;
        }
        Some(diagram)
    }

    fn leaving(&self, state: usize) -> &[Edge] {
        &self.edges[self.edges.partition_point(|edge| edge.from < state)
            ..self.edges.partition_point(|edge| edge.from <= state)]
    }

    /// The latencies of the cycles that pass through no state twice, shortest first. `None` if there are too many to list.
    pub fn simple_cycles(&self, most: usize) -> Option<Vec<Vec<u32>>> {
        let mut cycles: Vec<Vec<u32>> = self
            .cycles(most)?
            .iter()
            .map(|cycle| latencies(cycle))
            .collect();
        cycles.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        Some(cycles)
    }

    fn cycles(&self, most: usize) -> Option<Vec<Vec<Edge>>> {
        let (mut cycles, mut effort) = (Vec::new(), 0);
        let mut paths: Vec<Vec<Edge>> = self
            .edges
            .iter()
            .filter(|edge| edge.to >= edge.from)
            .map(|edge| vec![*edge])
            .collect();
        // Each cycle is found once, from its lowest state.
        while let Some(path) = paths.pop() {
            let (start, end) = (path[0].from, path[path.len() - 1].to);
            effort += 1;
            if cycles.len() > most || effort > MOST_PATHS {
                return None;
            } else if start == end {
                cycles.push(path);
                continue;
            }
            let onward = self
                .leaving(end)
                .iter()
                .filter(|next| next.to >= start && path.iter().all(|edge| edge.to != next.to));
            paths.extend(onward.map(|next| [&path[..], &[*next]].concat()));
        }
        Some(cycles)
    }

    /// Every simple cycle with the least mean latency, or just one if there are more than `most`.
    ///
    /// With that mean taken off each latency, no cycle is negative, and the best ones weigh nothing. So they are the
    /// cycles among the edges that lie on shortest paths.
    pub fn best_cycles(&self, most: usize) -> Vec<Vec<Edge>> {
        let best = self.best_cycle();
        let total: i64 = best.iter().map(|edge| i64::from(edge.latency)).sum();
        let weight = |edge: &Edge| i64::from(edge.latency) * best.len() as i64 - total;
        let mut cost = vec![0; self.states.len()];
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for edge in &self.edges {
                if cost[edge.from] + weight(edge) < cost[edge.to] {
                    cost[edge.to] = cost[edge.from] + weight(edge);
                    is_settled = false;
                }
            }
        }
        let edges = self
            .edges
            .iter()
            .copied()
            .filter(|edge| cost[edge.from] + weight(edge) == cost[edge.to]);
        let tight = Self {
            states: self.states.clone(),
            edges: edges.collect(),
            width: self.width,
        };
        tight.cycles(most).unwrap_or_else(|| vec![best])
    }

    /// A cycle with the least mean latency.
    fn best_cycle(&self) -> Vec<Edge> {
        let mut best: Vec<Edge> = self
            .leaving(0)
            .iter()
            .copied()
            .filter(|edge| edge.to == 0)
            .take(1)
            .collect();
        while let Some(better) = self.cycle_below(
            best.iter().map(|edge| i64::from(edge.latency)).sum(),
            best.len() as i64,
        ) {
            best = better;
        }
        best
    }

    /// A cycle whose mean is below total / count: one of negative weight, found by Bellman and Ford's method.
    fn cycle_below(&self, total: i64, count: i64) -> Option<Vec<Edge>> {
        let (mut cost, mut entered) = (
            vec![0; self.states.len()],
            vec![self.edges[0]; self.states.len()],
        );
        let mut changed = None;
        for _ in 0..self.states.len() {
            changed = None;
            for &edge in &self.edges {
                let through = cost[edge.from] + i64::from(edge.latency) * count - total;
                if through < cost[edge.to] {
                    (cost[edge.to], entered[edge.to], changed) = (through, edge, Some(edge.to));
                }
            }
            changed?;
        }
        let inside = (0..self.states.len()).fold(changed?, |state, _| entered[state].from);
        let mut cycle = vec![entered[inside]];
        while cycle[0].from != inside {
            cycle.insert(0, entered[cycle[0].from]);
        }
        Some(cycle)
    }
}

fn latencies(cycle: &[Edge]) -> Vec<u32> {
    cycle.iter().map(|edge| edge.latency).collect()
}

fn rotations(cycle: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    (0..cycle.len()).map(|start| [&cycle[start..], &cycle[..start]].concat())
}

/// A cycle's latencies as books write them, from the smallest: (3, 5) and not (5, 3).
pub fn least_rotation(cycle: &[Edge]) -> Vec<u32> {
    rotations(&latencies(cycle)).min().unwrap_or_default()
}

/// The cycle, and the place in it to start from, that starts the last of so many tasks soonest. An empty pipeline
/// forbids no more than any other state does, so a cycle may be entered anywhere.
pub fn quickest(cycles: &[Vec<u32>], tasks: u32) -> Vec<u32> {
    let last_start = |cycle: &Vec<u32>| {
        let (rounds, rest) = (
            (tasks - 1) / cycle.len() as u32,
            (tasks as usize - 1) % cycle.len(),
        );
        rounds * cycle.iter().sum::<u32>() + cycle[..rest].iter().sum::<u32>()
    };
    cycles
        .iter()
        .flat_map(|cycle| rotations(cycle))
        .min_by_key(last_start)
        .unwrap_or_default()
}
