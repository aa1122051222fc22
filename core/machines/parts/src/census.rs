//! The diameter and the mean distance of a network.
//!
//! Both need a breadth-first search out of every node. The searches run 64 at a time: each source
//! owns one bit of a word, and a node's word says which of the searches have reached it, so one
//! pass over a link advances them all. A network that looks the same from every node needs only one
//! search, and the intact mesh and line have closed forms.

use super::graph::Graph;
use super::topology::Topology;
use lockstep_protocol::Node;

#[derive(Clone, Debug)]
pub struct Census {
    /// The searches start from the nodes numbered below this.
    sources: u32,
    /// How many of those searches are done.
    searched: u32,
    nodes: u32,
    longest: u32,
    total_distance: u64,
    /// How many ordered pairs of nodes have been found to be connected.
    pairs: u64,
}
impl Census {
    pub fn new(graph: &Graph) -> Self {
        let wiring = graph.wiring;
        let nodes = wiring.nodes;
        let unsearched = Self {
            sources: nodes,
            searched: 0,
            nodes,
            longest: 0,
            total_distance: 0,
            pairs: 0,
        };
        if !graph.cuts.is_empty() {
            return unsearched;
        }
        let from_formula = |three_times_mean: u32| {
            let pairs = unsearched.all_pairs();
            Self {
                searched: nodes,
                longest: wiring.diameter(),
                total_distance: pairs * u64::from(three_times_mean) / 3,
                pairs,
                ..unsearched
            }
        };
        match wiring.topology {
            Topology::ShuffleExchange => unsearched,
            Topology::Mesh => from_formula(2 * wiring.side),
            Topology::Line => from_formula(nodes + 1),
            // The other networks look the same from every node.
            _ => Self {
                sources: 1,
                ..unsearched
            },
        }
    }
    fn all_pairs(&self) -> u64 {
        u64::from(self.sources) * u64::from(self.nodes - 1)
    }

    pub fn progress(&self) -> f32 {
        self.searched as f32 / self.sources as f32
    }

    /// Searches from the next 64 sources. Returns false if none were left.
    pub fn advance(&mut self, graph: &Graph) -> bool {
        let batch = self.searched..self.sources.min(self.searched + u64::BITS);
        if batch.is_empty() {
            return false;
        }
        self.searched = batch.end;

        // For each node: the searches that have reached it, and those that reach it in this round.
        let mut seen = vec![0u64; self.nodes as usize];
        let mut arriving = seen.clone();
        let mut frontier: Vec<(Node, u64)> = Vec::new();
        for (bit, source) in batch.enumerate() {
            seen[source as usize] = 1 << bit;
            frontier.push((source as Node, 1 << bit));
        }
        let mut touched = Vec::new();
        for distance in 1.. {
            for (node, sources) in frontier.drain(..) {
                for &next in graph.next(node) {
                    let fresh = sources & !seen[usize::from(next)];
                    if fresh == 0 {
                        continue;
                    }
                    if arriving[usize::from(next)] == 0 {
                        touched.push(next);
                    }
                    arriving[usize::from(next)] |= fresh;
                }
            }
            if touched.is_empty() {
                break;
            }
            self.longest = self.longest.max(distance);
            for node in touched.drain(..) {
                let sources = std::mem::take(&mut arriving[usize::from(node)]);
                seen[usize::from(node)] |= sources;
                self.pairs += u64::from(sources.count_ones());
                self.total_distance += u64::from(distance * sources.count_ones());
                frontier.push((node, sources));
            }
        }
        true
    }

    /// The longest distance, or `None` if some node cannot reach some other.
    pub fn diameter(&self) -> Option<u32> {
        self.is_connected().then_some(self.longest)
    }

    /// The mean over ordered pairs of different nodes, or `None` if some pair has no path.
    pub fn mean_distance(&self) -> Option<f64> {
        if !self.is_connected() {
            return None;
        }
        Some(self.total_distance as f64 / self.pairs as f64)
    }

    fn is_connected(&self) -> bool {
        self.pairs == self.all_pairs()
    }
}
