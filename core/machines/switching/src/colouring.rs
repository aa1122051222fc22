//! Splitting requests that clash into as few passes as can be found.
//!
//! This is graph colouring, with a vertex for each request, an edge for each clash and a colour for
//! each pass, and in general it is NP-hard. First fit gives a schedule, and a clique (a group of
//! requests that all clash with each other) gives a lower bound. While the two differ, a
//! backtracking search tries to do with one pass fewer. It always places the request to which the
//! most passes are barred, as Brélaz's DSATUR does. If the search fails, the schedule is proved the
//! shortest. If it runs out of effort, only the clique's bound is claimed.

/// Roughly the simple operations that the searches may take. It is a count and not a time, so the
/// answer is the same on every computer.
const EFFORT: i64 = 12_000_000;
/// The effort of updating one neighbour when a request is placed or taken back.
const EFFORT_PER_NEIGHBOUR: i64 = 8;

pub struct Colouring {
    /// The pass of each request, from 0.
    pub pass_of: Vec<usize>,
    /// No schedule has fewer passes than this.
    pub lower_bound: usize,
}

impl Colouring {
    /// Wraps the result of a method that is known to use the fewest passes.
    pub fn optimal(pass_of: Vec<usize>) -> Self {
        Self {
            lower_bound: passes_used(&pass_of),
            pass_of,
        }
    }
}

pub fn passes_used(pass_of: &[usize]) -> usize {
    pass_of.iter().max().map_or(0, |last| last + 1)
}

/// Which requests clash with which, as an adjacency matrix with a row of bits for each request.
pub struct ClashGraph {
    rows: Vec<Vec<u64>>,
}

impl ClashGraph {
    pub fn new(requests: usize) -> Self {
        Self {
            rows: vec![vec![0; requests.div_ceil(64)]; requests],
        }
    }

    /// Records that each request of one group clashes with each of the other.
    pub fn add(&mut self, one: &[usize], other: &[usize]) {
        self.add_one_way(one, other);
        self.add_one_way(other, one);
    }

    fn add_one_way(&mut self, requests: &[usize], rivals: &[usize]) {
        if rivals.is_empty() {
            return;
        }
        let mut bits = vec![0_u64; self.rows.len().div_ceil(64)];
        for rival in rivals {
            bits[rival / 64] |= 1 << (rival % 64);
        }
        for &request in requests {
            for (word, more) in self.rows[request].iter_mut().zip(&bits) {
                *word |= more;
            }
        }
    }

    fn clash(&self, a: usize, b: usize) -> bool {
        self.rows[a][b / 64] >> (b % 64) & 1 != 0
    }

    /// The requests that clash with this one, in rising order.
    fn neighbours(&self, request: usize) -> impl Iterator<Item = usize> {
        let words = self.rows[request].iter().enumerate();
        words
            .filter(|(_, word)| **word != 0)
            .flat_map(|(index, word)| {
                let set_bits = (0..64).filter(move |bit| word >> bit & 1 != 0);
                set_bits.map(move |bit| 64 * index + bit)
            })
    }

    /// The size of a clique that is grown greedily, trying the requests of `seed` first.
    pub fn clique_size(&self, seed: &[usize]) -> usize {
        let mut clique: Vec<usize> = Vec::new();
        for candidate in seed.iter().copied().chain(0..self.rows.len()) {
            if clique.iter().all(|&member| self.clash(member, candidate)) {
                clique.push(candidate);
            }
        }
        clique.len()
    }

    /// The best schedule that can be found, given the size of a clique.
    pub fn colour(&self, clique_size: usize) -> Colouring {
        let mut best = self.first_fit();
        let mut effort = EFFORT;
        while passes_used(&best) > clique_size {
            let mut search = Search::new(self, passes_used(&best) - 1, effort);
            let succeeded = search.extend(0);
            effort = search.effort;
            if succeeded {
                best = search.pass_of.into_iter().flatten().collect();
            } else if effort > 0 {
                // The search tried everything, so there is no shorter schedule.
                break;
            } else {
                return Colouring {
                    pass_of: best,
                    lower_bound: clique_size,
                };
            }
        }
        Colouring::optimal(best)
    }

    /// Puts each request in the first pass in which it clashes with no earlier request.
    fn first_fit(&self) -> Vec<usize> {
        let mut pass_of: Vec<usize> = Vec::new();
        for request in 0..self.rows.len() {
            let mut barred = vec![false; request + 1];
            for earlier in self
                .neighbours(request)
                .take_while(|&other| other < request)
            {
                barred[pass_of[earlier]] = true;
            }
            pass_of.push(barred.iter().position(|barred| !barred).unwrap_or(request));
        }
        pass_of
    }
}

/// A backtracking search for a schedule of at most `allowed` passes.
struct Search<'a> {
    graph: &'a ClashGraph,
    allowed: usize,
    pass_of: Vec<Option<usize>>,
    /// For each request and each pass, how many placed requests bar it from that pass.
    barred: Vec<u16>,
    /// For each request, how many passes it is barred from.
    saturation: Vec<u16>,
    /// The effort that is left.
    effort: i64,
}

impl<'a> Search<'a> {
    fn new(graph: &'a ClashGraph, allowed: usize, effort: i64) -> Self {
        let requests = graph.rows.len();
        Self {
            graph,
            allowed,
            pass_of: vec![None; requests],
            barred: vec![0; requests * allowed],
            saturation: vec![0; requests],
            effort,
        }
    }

    /// Tries to place all the remaining requests. The first `opened` passes have requests in them.
    /// The empty passes are all alike, so only one of them is tried.
    fn extend(&mut self, opened: usize) -> bool {
        let Some(request) = self.most_saturated() else {
            return true;
        };
        self.effort -= self.pass_of.len() as i64;
        for pass in 0..self.allowed.min(opened + 1) {
            if self.barred[request * self.allowed + pass] == 0 && self.effort > 0 {
                self.place(request, pass);
                if self.extend(opened.max(pass + 1)) {
                    return true;
                }
                self.take_back(request, pass);
            }
        }
        false
    }

    /// The unplaced request with the fewest passes left to it. The lowest-numbered wins a tie.
    fn most_saturated(&self) -> Option<usize> {
        (0..self.pass_of.len())
            .rev()
            .filter(|&request| self.pass_of[request].is_none())
            .max_by_key(|&request| self.saturation[request])
    }

    fn place(&mut self, request: usize, pass: usize) {
        self.pass_of[request] = Some(pass);
        for other in self.graph.neighbours(request) {
            let bars = &mut self.barred[other * self.allowed + pass];
            *bars += 1;
            if *bars == 1 {
                self.saturation[other] += 1;
            }
            self.effort -= EFFORT_PER_NEIGHBOUR;
        }
    }

    fn take_back(&mut self, request: usize, pass: usize) {
        self.pass_of[request] = None;
        for other in self.graph.neighbours(request) {
            let bars = &mut self.barred[other * self.allowed + pass];
            *bars -= 1;
            if *bars == 0 {
                self.saturation[other] -= 1;
            }
            self.effort -= EFFORT_PER_NEIGHBOUR;
        }
    }
}
