//! The cycles of a state diagram, and its minimum average latency (MAL).
//!
//! A schedule that repeats is a cycle of the diagram, so the best throughput belongs to the cycle
//! with the least mean latency. There can be far too many cycles to list. But take a mean m off
//! every edge's latency, and a cycle with a mean below m is exactly one of negative weight, which
//! Bellman and Ford's method finds. So the search starts from any cycle, and replaces it with a
//! better one until there is none.
//!
//! With the MAL itself taken off, no cycle is negative and the best ones weigh nothing. They are
//! therefore the cycles among the edges that lie on shortest paths.

use crate::reservation::{Diagram, Edge};

/// Listing cycles is given up after this many partial paths.
const MOST_PATHS: usize = 20_000;

/// A cycle's mean latency, kept as a fraction so that comparisons are exact.
#[derive(Clone, Copy)]
struct Mean {
    total: i64,
    count: i64,
}

impl Mean {
    fn of(cycle: &[Edge]) -> Self {
        Self {
            total: cycle.iter().map(|edge| i64::from(edge.latency)).sum(),
            count: cycle.len() as i64,
        }
    }

    /// The edge's latency less this mean, scaled to a whole number.
    fn excess(self, edge: &Edge) -> i64 {
        i64::from(edge.latency) * self.count - self.total
    }
}

impl Diagram {
    /// The latencies of the cycles that pass through no state twice, shortest first. Returns `None`
    /// if there are too many to list.
    pub fn simple_cycles(&self, most: usize) -> Option<Vec<Vec<u32>>> {
        let cycles = list_cycles(&self.edges, most)?;
        let mut cycles: Vec<Vec<u32>> = cycles.iter().map(|cycle| latencies(cycle)).collect();
        sort_shortest_first(&mut cycles);
        Some(cycles)
    }

    /// Every simple cycle with the least mean latency, or just one if there are more than `most`.
    pub fn best_cycles(&self, most: usize) -> Vec<Vec<Edge>> {
        let best = self.best_cycle();
        let mean = Mean::of(&best);
        let mut paths = ShortestPaths::new(self, mean);
        while paths.relax().is_some() {}
        let mut tight = self.edges.clone();
        tight.retain(|edge| paths.cost_through(edge) == paths.cost[edge.to]);
        list_cycles(&tight, most).unwrap_or_else(|| vec![best])
    }

    /// One cycle with the least mean latency.
    fn best_cycle(&self) -> Vec<Edge> {
        // Waiting long enough always leads from the first state back to itself.
        let first_loop = leaving(&self.edges, 0).iter().find(|edge| edge.to == 0);
        let mut best = Vec::from_iter(first_loop.copied());
        while let Some(better) = self.cycle_below(Mean::of(&best)) {
            best = better;
        }
        best
    }

    /// A cycle whose mean latency is below `mean`, if there is one.
    fn cycle_below(&self, mean: Mean) -> Option<Vec<Edge>> {
        // Without a negative cycle, the costs settle in fewer rounds than there are states.
        let mut paths = ShortestPaths::new(self, mean);
        let mut state = 0;
        for _ in 0..self.states.len() {
            state = paths.relax()?;
        }
        // The state that improved last may only hang off the cycle. Walking back leads into it.
        for _ in 0..self.states.len() {
            state = paths.entered_by[state].from;
        }
        let mut cycle = vec![paths.entered_by[state]];
        while cycle[0].from != state {
            cycle.insert(0, paths.entered_by[cycle[0].from]);
        }
        Some(cycle)
    }
}

/// Bellman and Ford's method, from all states at once, with each edge's excess as its weight.
struct ShortestPaths<'a> {
    edges: &'a [Edge],
    mean: Mean,
    cost: Vec<i64>,
    /// The last edge of the cheapest known path to each state.
    entered_by: Vec<Edge>,
}

impl<'a> ShortestPaths<'a> {
    fn new(diagram: &'a Diagram, mean: Mean) -> Self {
        let states = diagram.states.len();
        Self {
            edges: &diagram.edges,
            mean,
            cost: vec![0; states],
            entered_by: vec![diagram.edges[0]; states],
        }
    }

    fn cost_through(&self, edge: &Edge) -> i64 {
        self.cost[edge.from] + self.mean.excess(edge)
    }

    /// Relaxes every edge once. Returns the last state whose cost fell, if any did.
    fn relax(&mut self) -> Option<usize> {
        let mut improved = None;
        for edge in self.edges {
            let cost = self.cost_through(edge);
            if cost < self.cost[edge.to] {
                self.cost[edge.to] = cost;
                self.entered_by[edge.to] = *edge;
                improved = Some(edge.to);
            }
        }
        improved
    }
}

/// The edges out of a state. `edges` must be sorted by `from`.
fn leaving(edges: &[Edge], state: usize) -> &[Edge] {
    let start = edges.partition_point(|edge| edge.from < state);
    let end = edges.partition_point(|edge| edge.from <= state);
    &edges[start..end]
}

/// Lists the simple cycles by depth-first search. Each is found once, from its lowest state.
fn list_cycles(edges: &[Edge], most: usize) -> Option<Vec<Vec<Edge>>> {
    let first_edges = edges.iter().filter(|edge| edge.to >= edge.from);
    let mut paths: Vec<Vec<Edge>> = first_edges.map(|edge| vec![*edge]).collect();
    let mut cycles = Vec::new();
    let mut paths_tried = 0;
    while let Some(path) = paths.pop() {
        paths_tried += 1;
        if cycles.len() > most || paths_tried > MOST_PATHS {
            return None;
        }
        let start = path[0].from;
        let end = path[path.len() - 1].to;
        if start == end {
            cycles.push(path);
            continue;
        }
        for next in leaving(edges, end) {
            if next.to >= start && path.iter().all(|edge| edge.to != next.to) {
                paths.push([&path[..], &[*next]].concat());
            }
        }
    }
    Some(cycles)
}

/// Sorts cycles by their length, and those of one length by their latencies.
pub fn sort_shortest_first(cycles: &mut [Vec<u32>]) {
    cycles.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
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

/// The cycle, and the place in it to start from, that starts the last of so many tasks soonest. An
/// empty pipeline forbids no more than any other state does, so a cycle may be entered anywhere.
pub fn quickest(cycles: &[Vec<u32>], tasks: u32) -> Vec<u32> {
    let last_start = |cycle: &Vec<u32>| {
        let gaps = tasks - 1;
        let rounds = gaps / cycle.len() as u32;
        let rest = gaps as usize % cycle.len();
        rounds * cycle.iter().sum::<u32>() + cycle[..rest].iter().sum::<u32>()
    };
    cycles
        .iter()
        .flat_map(|cycle| rotations(cycle))
        .min_by_key(last_start)
        .unwrap_or_default()
}
