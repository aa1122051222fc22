//! Splitting requests that clash into as few passes as can be found. In general that is NP-hard.

/// Roughly the simple operations that a search may take. It is a count, so the answer is the same everywhere.
const EFFORT: i64 = 12_000_000;

/// A row of bits for each request.
pub struct Clashes(Vec<Vec<u64>>);

impl Clashes {
    pub fn among(count: usize) -> Self {
        Self(vec![vec![0; count.div_ceil(64)]; count])
    }

    /// Each of `ours` clashes with each of `theirs`.
    pub fn add(&mut self, ours: &[usize], theirs: &[usize]) {
        for (ours, theirs) in [(ours, theirs), (theirs, ours)]
            .into_iter()
            .filter(|(_, all)| !all.is_empty())
        {
            let mut bits = vec![0_u64; self.0.len().div_ceil(64)];
            theirs
                .iter()
                .for_each(|other| bits[other / 64] |= 1 << (other % 64));
            for &own in ours {
                self.0[own]
                    .iter_mut()
                    .zip(&bits)
                    .for_each(|(word, more)| *word |= more);
            }
        }
    }

    fn between(&self, a: usize, b: usize) -> bool {
        self.0[a][b / 64] >> (b % 64) & 1 != 0
    }

    fn of(&self, own: usize) -> impl Iterator<Item = usize> {
        let words = self.0[own]
            .iter()
            .enumerate()
            .filter(|(_, word)| **word != 0);
        words.flat_map(|(index, word)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 != 0)
                .map(move |bit| 64 * index + bit)
        })
    }

    /// The size of a group that all clash with each other, taking `first` first. No schedule can have fewer passes.
    pub fn bound(&self, first: &[usize]) -> usize {
        let mut group: Vec<usize> = Vec::new();
        for candidate in first.iter().copied().chain(0..self.0.len()) {
            if group.iter().all(|&member| self.between(member, candidate)) {
                group.push(candidate);
            }
        }
        group.len()
    }

    /// Each request's pass, and a number of passes that no schedule can be under.
    pub fn schedule(&self, bound: usize) -> (Vec<usize>, usize) {
        let (mut best, mut effort) = (self.first_fit(), EFFORT);
        loop {
            let used = best.iter().max().map_or(0, |last| last + 1);
            if used <= bound {
                return (best, used);
            }
            let count = self.0.len();
            let mut search = Search {
                clashes: self,
                allowed: used - 1,
                passes: vec![None; count],
                barred: vec![0; count * (used - 1)],
                saturation: vec![0; count],
                effort: &mut effort,
            };
            if !search.extend(0) {
                return (best, if effort > 0 { used } else { bound });
            }
            best = search.passes.into_iter().flatten().collect();
        }
    }

    fn first_fit(&self) -> Vec<usize> {
        let mut passes: Vec<usize> = Vec::new();
        for own in 0..self.0.len() {
            let mut barred = vec![false; own + 1];
            self.of(own)
                .take_while(|&other| other < own)
                .for_each(|other| barred[passes[other]] = true);
            passes.push(barred.iter().position(|barred| !barred).unwrap_or(own));
        }
        passes
    }
}

/// Backtracking that always places the request with the fewest passes left to it.
struct Search<'a> {
    clashes: &'a Clashes,
    allowed: usize,
    passes: Vec<Option<usize>>,
    /// By request and pass: how many placed requests bar it. And for each request, how many passes are barred.
    barred: Vec<u16>,
    saturation: Vec<u16>,
    effort: &'a mut i64,
}

impl Search<'_> {
    /// `opened` passes have requests in them. The others are all alike, so only one of them is tried.
    fn extend(&mut self, opened: usize) -> bool {
        let unplaced = (0..self.passes.len())
            .rev()
            .filter(|&request| self.passes[request].is_none());
        let Some(own) = unplaced.max_by_key(|&request| self.saturation[request]) else {
            return true;
        };
        *self.effort -= self.passes.len() as i64;
        for pass in 0..self.allowed.min(opened + 1) {
            if self.barred[own * self.allowed + pass] == 0 && *self.effort > 0 {
                self.place(own, pass, true);
                if self.extend(opened.max(pass + 1)) {
                    return true;
                }
                self.place(own, pass, false);
            }
        }
        false
    }

    fn place(&mut self, own: usize, pass: usize, placed: bool) {
        self.passes[own] = placed.then_some(pass);
        for other in self.clashes.of(own) {
            let (count, change) = (
                &mut self.barred[other * self.allowed + pass],
                if placed { 1 } else { -1 },
            );
            *count = count.wrapping_add_signed(change);
            if *count == u16::from(placed) {
                self.saturation[other] = self.saturation[other].wrapping_add_signed(change);
            }
            *self.effort -= 8;
        }
    }
}
