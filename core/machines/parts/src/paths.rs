//! All shortest paths between two nodes, counted and numbered without listing them.

use super::graph::Graph;
use lockstep_protocol::Node;

pub struct Paths {
    from: Node,
    to: Node,
    /// Steps from `from` to each node.
    pub distances: Vec<Option<u16>>,
    /// Shortest paths that lead on from each node to `to`. Saturates.
    onward: Vec<u128>,
}

impl Paths {
    pub fn new(graph: &Graph, from: Node, to: Node) -> Self {
        let nodes = graph.wiring.nodes as usize;
        let mut paths = Self {
            from,
            to,
            distances: vec![None; nodes],
            onward: vec![0; nodes],
        };
        paths.distances[usize::from(from)] = Some(0);
        let mut order = vec![from];
        let mut visited = 0;
        while let Some(&node) = order.get(visited) {
            visited += 1;
            let further = paths.distances[usize::from(node)].map(|steps| steps + 1);
            for &next in graph.next(node) {
                if paths.distances[usize::from(next)].is_none() {
                    paths.distances[usize::from(next)] = further;
                    order.push(next);
                }
            }
        }
        for &node in order.iter().rev() {
            let counts = paths
                .outward(graph, node)
                .map(|next| paths.onward[usize::from(next)]);
            let count = counts.fold(u128::from(node == to), u128::saturating_add);
            paths.onward[usize::from(node)] = count;
        }
        paths
    }

    /// The neighbours one step further from the source.
    fn outward(&self, graph: &Graph, node: Node) -> impl Iterator<Item = Node> {
        let further = self.distances[usize::from(node)].map(|steps| steps + 1);
        graph
            .next(node)
            .iter()
            .copied()
            .filter(move |&next| self.distances[usize::from(next)] == further)
    }

    pub fn distance(&self) -> Option<u16> {
        self.distances[usize::from(self.to)]
    }

    pub fn farthest(&self) -> u16 {
        self.distances.iter().flatten().copied().max().unwrap_or(0)
    }

    /// `u128::MAX` stands for at least that many.
    pub fn count(&self) -> u128 {
        self.onward[usize::from(self.from)]
    }

    /// The path with this index, from 0, in the order of the wiring's moves. Empty if there is none.
    pub fn nth(&self, graph: &Graph, mut index: u128) -> Vec<Node> {
        if index >= self.count() {
            return Vec::new();
        }
        let mut choose = |&node: &Node| {
            self.outward(graph, node).find(|&next| {
                let through = self.onward[usize::from(next)];
                index
                    .checked_sub(through)
                    .map(|rest| index = rest)
                    .is_none()
            })
        };
        std::iter::successors(Some(self.from), |node| {
            if *node == self.to { None } else { choose(node) }
        })
        .collect()
    }

    /// The nodes first reached after 1 step, 2 steps and so on, each list in order.
    pub fn reached_by_step(&self) -> Vec<Vec<Node>> {
        let mut steps = vec![Vec::new(); self.farthest().into()];
        for (node, distance) in (0..).zip(&self.distances) {
            if let Some(distance @ 1..) = *distance {
                steps[usize::from(distance) - 1].push(node);
            }
        }
        steps
    }
}
