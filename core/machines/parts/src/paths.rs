//! All shortest paths between two nodes, counted and numbered without listing them.
//!
//! A breadth-first search gives each node's distance from the source. The shortest paths are then
//! exactly the paths whose every link leads one step further out. Going through the nodes from the
//! farthest inwards, a node's count of paths to the target is the sum of those of its outward
//! neighbours. The counts also number the paths: to follow path k, pass over whole neighbours,
//! taking their counts off k, until one has more than k paths.

use super::graph::Graph;
use lockstep_protocol::Node;

pub struct Paths {
    from: Node,
    to: Node,
    /// The steps from `from` to each node, or `None` where it cannot be reached.
    pub distances: Vec<Option<u16>>,
    /// How many shortest paths lead on from each node to `to`. The counts saturate.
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

    /// How many shortest paths there are. `u128::MAX` stands for at least that many.
    pub fn count(&self) -> u128 {
        self.onward[usize::from(self.from)]
    }

    /// The path with this index, counting from 0 in the order of the wiring's moves. It is empty if
    /// there is no such path.
    pub fn nth(&self, graph: &Graph, mut index: u128) -> Vec<Node> {
        if index >= self.count() {
            return Vec::new();
        }
        let mut path = vec![self.from];
        let mut node = self.from;
        while node != self.to {
            for next in self.outward(graph, node) {
                let through = self.onward[usize::from(next)];
                if index < through {
                    node = next;
                    break;
                }
                index -= through;
            }
            path.push(node);
        }
        path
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
