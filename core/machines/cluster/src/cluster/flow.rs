//! Maximum flow by shortest augmenting paths (Edmonds and Karp), on links that work both ways.

struct Edge {
    ends: [usize; 2],
    /// What it can still take from each end.
    room: [u64; 2],
}

pub struct Network {
    edges: Vec<Edge>,
    /// For each node: its edges, and which end of each it is.
    around: Vec<Vec<(usize, usize)>>,
}

impl Network {
    pub fn new(nodes: usize) -> Self {
        Self {
            edges: Vec::new(),
            around: vec![Vec::new(); nodes],
        }
    }

    pub fn join(&mut self, ends: [usize; 2], capacity: u64) {
        for (side, &node) in ends.iter().enumerate() {
            self.around[node].push((self.edges.len(), side));
        }
        self.edges.push(Edge {
            ends,
            room: [capacity; 2],
        });
    }

    /// The nodes that more flow can reach, each with the edge and the end that lead to it.
    fn search(&self, source: usize) -> Vec<Option<(usize, usize)>> {
        let (mut ways, mut queue, mut next) = (vec![None; self.around.len()], vec![source], 0);
        while let Some(&node) = queue.get(next) {
            next += 1;
            for &(edge, side) in &self.around[node] {
                let far = self.edges[edge].ends[1 - side];
                if self.edges[edge].room[side] > 0 && far != source && ways[far].is_none() {
                    ways[far] = Some((edge, side));
                    queue.push(far);
                }
            }
        }
        ways
    }

    /// Sends up to `most` along a shortest path that has room. Returns the path's nodes and what it took.
    pub fn augment(&mut self, source: usize, sink: usize, most: u64) -> Option<(Vec<usize>, u64)> {
        let (ways, mut nodes, mut hops) = (self.search(source), vec![sink], Vec::new());
        while nodes[0] != source {
            let (edge, side) = ways[nodes[0]]?;
            nodes.insert(0, self.edges[edge].ends[side]);
            hops.push((edge, side));
        }
        let amount = hops
            .iter()
            .map(|&(edge, side)| self.edges[edge].room[side])
            .fold(most, u64::min);
        for (edge, side) in hops {
            self.edges[edge].room[side] -= amount;
            self.edges[edge].room[1 - side] += amount;
        }
        Some((nodes, amount))
    }

    /// Once no path has room: the ends of the edges of a minimum cut.
    pub fn cut(&self, source: usize) -> Vec<[usize; 2]> {
        let ways = self.search(source);
        let is_near = |node: usize| node == source || ways[node].is_some();
        self.edges
            .iter()
            .map(|edge| edge.ends)
            .filter(|&[a, b]| is_near(a) != is_near(b))
            .collect()
    }
}
