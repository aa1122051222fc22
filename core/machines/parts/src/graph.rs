//! A wiring as adjacency lists, less the links that have been cut.

use super::topology::{Topology, Wiring};
use lockstep_protocol::Node;

pub struct Graph {
    pub wiring: Wiring,
    /// The cuts that hit a link of this wiring. They are sorted, and each has its lower end first.
    pub cuts: Vec<(Node, Node)>,
    /// The neighbours of node n are `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    targets: Vec<Node>,
}

impl Graph {
    /// Builds the lists. A cut removes its link in both directions.
    pub fn new(wiring: Wiring, cuts: &[(Node, Node)]) -> Self {
        let mut hits = Vec::new();
        for &(a, b) in cuts {
            if wiring.joins(a.into(), b.into())
                && let Err(place) = hits.binary_search(&ordered(a, b))
            {
                hits.insert(place, ordered(a, b));
            }
        }
        let mut graph = Self {
            wiring,
            cuts: hits,
            starts: vec![0],
            targets: Vec::new(),
        };
        let moves = wiring.moves();
        for node in 0..wiring.nodes {
            let start = graph.targets.len();
            for &step in &moves {
                let Some(next) = wiring.follow(node, step) else {
                    continue;
                };
                let next = next as Node;
                // In a small network, two moves can lead to the same neighbour.
                let is_repeat = graph.targets[start..].contains(&next);
                if !is_repeat && !graph.is_cut(node as Node, next) {
                    graph.targets.push(next);
                }
            }
            graph.starts.push(graph.targets.len() as u32);
        }
        graph
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.wiring.nodes).map(|node| node as Node)
    }

    /// The nodes that `node` can send to.
    pub fn next(&self, node: Node) -> &[Node] {
        let node = usize::from(node);
        &self.targets[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    pub fn is_cut(&self, a: Node, b: Node) -> bool {
        self.cuts.binary_search(&ordered(a, b)).is_ok()
    }

    pub fn is_one_way(&self, from: Node, to: Node) -> bool {
        self.wiring.topology == Topology::ShuffleExchange && !self.next(to).contains(&from)
    }

    /// The most neighbours that any node has, whichever way the links point.
    pub fn degree(&self) -> usize {
        let mut neighbours: Vec<usize> = self.nodes().map(|node| self.next(node).len()).collect();
        for node in self.nodes() {
            for &next in self.next(node) {
                if self.is_one_way(node, next) {
                    neighbours[usize::from(next)] += 1;
                }
            }
        }
        neighbours.into_iter().max().unwrap_or(0)
    }

    /// Each pair of joined nodes once, in the link's direction if it has one.
    pub fn links(&self) -> impl Iterator<Item = (Node, Node)> {
        let directed = self
            .nodes()
            .flat_map(|node| self.next(node).iter().map(move |&next| (node, next)));
        directed.filter(|&(node, next)| node < next || self.is_one_way(node, next))
    }
}

fn ordered(a: Node, b: Node) -> (Node, Node) {
    (a.min(b), a.max(b))
}
