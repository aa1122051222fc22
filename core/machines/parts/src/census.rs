//! Diameter and mean distance, from a search out of every node, 64 nodes at a time.

use super::graph::Graph;
use super::topology::Topology;
use lockstep_protocol::Node;

#[derive(Clone, Debug)]
pub struct Census {
    /// Search from the nodes below this. One is enough where the network looks the same from each.
    sources: u32,
    searched: u32,
    nodes: u32,
    longest: u32,
    total_distance: u64,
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
        let known = |thirds_of_mean: u32| {
            let pairs = unsearched.all_pairs();
            let total_distance = pairs * u64::from(thirds_of_mean) / 3;
            Self {
                searched: nodes,
                longest: wiring.diameter(),
                total_distance,
                pairs,
                ..unsearched
            }
        };
        match wiring.topology {
            _ if !graph.cuts.is_empty() => unsearched,
            Topology::ShuffleExchange => unsearched,
            Topology::Mesh => known(2 * wiring.side),
            Topology::Line => known(nodes + 1),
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

    /// Searches from the next 64 sources, each one bit of a word. False if none were left.
    pub fn advance(&mut self, graph: &Graph) -> bool {
        let batch = self.searched..self.sources.min(self.searched + u64::BITS);
        if batch.is_empty() {
            return false;
        }
        self.searched = batch.end;
        let mut seen = vec![0u64; self.nodes as usize];
        let mut arriving = seen.clone();
        let mut front: Vec<(Node, u64)> = batch
            .zip(0..)
            .map(|(node, bit)| (node as Node, 1 << bit))
            .collect();
        front
            .iter()
            .for_each(|&(node, source)| seen[usize::from(node)] = source);
        let mut touched = Vec::new();
        for distance in 1.. {
            for (node, sources) in front.drain(..) {
                for &next in graph.next(node) {
                    let fresh = sources & !seen[usize::from(next)];
                    if fresh != 0 {
                        if arriving[usize::from(next)] == 0 {
                            touched.push(next);
                        }
                        arriving[usize::from(next)] |= fresh;
                    }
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
                front.push((node, sources));
            }
        }
        true
    }

    /// `None` if some node cannot reach some other.
    pub fn diameter(&self) -> Option<u32> {
        (self.pairs == self.all_pairs()).then_some(self.longest)
    }

    /// Over ordered pairs of different nodes.
    pub fn mean_distance(&self) -> Option<f64> {
        self.diameter()
            .map(|_| self.total_distance as f64 / self.pairs as f64)
    }
}
