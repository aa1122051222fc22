//! Maximum flow by shortest augmenting paths (Edmonds and Karp), on links that work both ways.
//!
//! Each edge has some room in each direction. A breadth-first search finds a shortest path with
//! room, and flow is sent along it. That gives as much room back the other way, so a later path can
//! undo a poor early choice. When no path is left, the edges out of the nodes that the search can
//! still reach are all full. They are a minimum cut, which proves that no flow could be larger.

use std::collections::VecDeque;

struct Edge {
    ends: [usize; 2],
    /// How much more it can take from each end.
    room: [u64; 2],
}

/// An edge, crossed in one direction.
#[derive(Clone, Copy)]
struct Hop {
    edge: usize,
    /// The end that it starts from, 0 or 1.
    side: usize,
}

pub struct AugmentingPath {
    /// Its nodes, from the source to the sink.
    pub nodes: Vec<usize>,
    pub amount: u64,
}

pub struct Network {
    edges: Vec<Edge>,
    /// The hops that leave each node.
    exits: Vec<Vec<Hop>>,
}

impl Network {
    pub fn new(nodes: usize) -> Self {
        Self {
            edges: Vec::new(),
            exits: vec![Vec::new(); nodes],
        }
    }

    pub fn join(&mut self, ends: [usize; 2], capacity: u64) {
        let edge = self.edges.len();
        for (side, &node) in ends.iter().enumerate() {
            self.exits[node].push(Hop { edge, side });
        }
        self.edges.push(Edge {
            ends,
            room: [capacity; 2],
        });
    }

    /// For each node that more flow can reach, the last hop of a shortest path to it.
    fn search(&self, source: usize) -> Vec<Option<Hop>> {
        let mut reached_by = vec![None; self.exits.len()];
        let mut queue = VecDeque::from([source]);
        while let Some(node) = queue.pop_front() {
            for &hop in &self.exits[node] {
                let edge = &self.edges[hop.edge];
                let far = edge.ends[1 - hop.side];
                if edge.room[hop.side] > 0 && far != source && reached_by[far].is_none() {
                    reached_by[far] = Some(hop);
                    queue.push_back(far);
                }
            }
        }
        reached_by
    }

    /// Sends up to `most` along a shortest path that has room, if there is one.
    pub fn augment(&mut self, source: usize, sink: usize, most: u64) -> Option<AugmentingPath> {
        let reached_by = self.search(source);
        let mut nodes = vec![sink];
        let mut hops = Vec::new();
        let mut amount = most;
        while nodes[0] != source {
            let hop = reached_by[nodes[0]]?;
            let edge = &self.edges[hop.edge];
            amount = amount.min(edge.room[hop.side]);
            nodes.insert(0, edge.ends[hop.side]);
            hops.push(hop);
        }
        for Hop { edge, side } in hops {
            self.edges[edge].room[side] -= amount;
            self.edges[edge].room[1 - side] += amount;
        }
        Some(AugmentingPath { nodes, amount })
    }

    /// The ends of each edge of a minimum cut. Call it once no path has room.
    pub fn cut(&self, source: usize) -> Vec<[usize; 2]> {
        let reached_by = self.search(source);
        let is_near = |node: usize| node == source || reached_by[node].is_some();
        let ends = self.edges.iter().map(|edge| edge.ends);
        ends.filter(|&[a, b]| is_near(a) != is_near(b)).collect()
    }
}
