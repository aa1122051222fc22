//! Guesses a kernel's block, and how much of the data each block covers, from how it uses its indices.

use super::constants::Constants;
use super::source::{Function, Words, after_each, has, items, list_at};
use crate::gpu::launch_form::USUAL_THREADS;

const AXES: [&str; 3] = ["x", "y", "z"];
const USUAL_TILE: u32 = 16;
/// A square block with a longer side would have more than 1,024 threads.
const LARGEST_TILE: u32 = 32;
const MOST_THREADS: u32 = 1024;

pub struct Usage<'a> {
    pub kernel: &'a Function<'a>,
    pub code: Words<'a>,
    pub constants: Constants<'a>,
}

impl Usage<'_> {
    pub fn uses(&self, special: &str, axis: usize) -> bool {
        has(self.code, &[special, ".", AXES[axis]])
    }

    pub fn block(&self) -> [u32; 3] {
        let bound = self.launch_bound().unwrap_or(MOST_THREADS);
        if self.uses("threadIdx", 2) {
            let side = self.tile().unwrap_or(4).min(8);
            return [side; 3];
        }
        if !self.uses("threadIdx", 1) {
            return [self.threads_in_a_row().clamp(1, bound), 1, 1];
        }
        let side = self.tile().unwrap_or(USUAL_TILE);
        if let (Some(rows), Some(columns)) = (self.ratio("BM", "TM"), self.ratio("BN", "TN")) {
            return [columns, rows, 1];
        }
        // A thread that takes several rows of a tile steps by the height of the block.
        let mut steps = self.constants_after(&["+="]).into_iter();
        let rows = steps.find(|&step| step > 1 && step < side && side.is_multiple_of(step));
        [side, rows.unwrap_or(side).min(bound / side).max(1), 1]
    }

    fn ratio(&self, whole: &str, part: &str) -> Option<u32> {
        self.constants
            .value(&[whole, "/", part])
            .filter(|ratio| *ratio > 0)
    }

    fn threads_in_a_row(&self) -> u32 {
        if self.uses("blockIdx", 1) {
            if let Some(rows) = self.ratio("BM", "TM")
                && let Some(columns) = self.ratio("BN", "TN").or(self.ratio("BN", "1"))
            {
                return rows.saturating_mul(columns);
            }
            // The threads are numbered through a square tile.
            let sides = self.constants_after(&["threadIdx", ".", "x", "/"]);
            if let Some(side) = sides.first().filter(|side| **side <= LARGEST_TILE) {
                return side * side;
            }
        }
        let mut known = self.constants.known.iter();
        let named = known.find(|(name, _)| {
            let name = name.to_ascii_lowercase();
            name.contains("threads") || name.contains("block") && name.contains("size")
        });
        if let Some(&(_, threads)) = named {
            return threads;
        }
        // An array of 32 most likely has a place for each warp. A larger one may have a halo, or two
        // places for each thread.
        let lengths = self
            .shared_arrays()
            .into_iter()
            .filter_map(|sizes| sizes.first().copied());
        let longest = lengths.filter(|&length| length > 32).min();
        let per_thread = if self.takes_two() { 2 } else { 1 };
        let from_shared = longest.map(|length| (1 << length.ilog2()) / per_thread);
        from_shared.or(self.launch_bound()).unwrap_or(USUAL_THREADS)
    }

    /// Whether each block takes twice as many elements as it has threads.
    fn takes_two(&self) -> bool {
        has(self.code, &["2", "*", "blockDim"])
            || has(self.code, &["2", "*", "blockIdx"])
            || has(self.code, &["blockDim", ".", "x", "*", "2"])
    }

    fn launch_bound(&self) -> Option<u32> {
        let rest = *after_each(self.kernel.head, &["__launch_bounds__"]).first()?;
        let bound = self.constants.value(list_at(rest, "(").0.first()?)?;
        Some(bound.clamp(1, MOST_THREADS))
    }

    /// The side of the square that a block works on.
    fn tile(&self) -> Option<u32> {
        let arrays = self.shared_arrays();
        let tiles = arrays.iter().filter(|sizes| sizes.len() > 1);
        let shortest = tiles
            .filter_map(|sizes| sizes.iter().rev().take(2).min())
            .min();
        // Padding and halos make an array a little larger than its tile.
        let from_shared = shortest.map(|side| 1 << side.ilog2());
        let stated = self.stride(1).filter(|side| *side <= LARGEST_TILE);
        Some(stated.or(from_shared)?.min(LARGEST_TILE))
    }

    /// The sizes of each `__shared__` array whose sizes are known.
    fn shared_arrays(&self) -> Vec<Vec<u32>> {
        let mut arrays = Vec::new();
        for declaration in after_each(self.code, &["__shared__"]) {
            for declarator in items(declaration, ";").0 {
                let sizes = after_each(declarator, &["["]).into_iter().map(|rest| {
                    self.constants
                        .value(items(rest, "]").0.first()?)
                        .filter(|size| *size > 0)
                });
                arrays.extend(sizes.collect::<Option<Vec<u32>>>());
            }
        }
        arrays
    }

    fn constants_after(&self, pattern: &[&str]) -> Vec<u32> {
        let places = after_each(self.code, pattern).into_iter();
        places
            .filter_map(|rest| self.constants.first_operand(rest))
            .collect()
    }

    /// The largest constant that anything is multiplied by, which may be the length of a row.
    pub fn largest_factor(&self) -> Option<u32> {
        self.constants_after(&["*"]).into_iter().max()
    }

    /// What the block's index along an axis is multiplied by, as words.
    fn factors(&self, axis: usize) -> Vec<Words<'_>> {
        let index = ["blockIdx", ".", AXES[axis]];
        let mut spellings = vec![&index[..]];
        for words in self.code.windows(6) {
            if words[1] == "=" && words[2..5] == index && [";", ","].contains(&words[5]) {
                spellings.push(&words[..1]);
            }
        }
        let mut factors = Vec::new();
        for spelling in spellings {
            factors.extend(after_each(self.code, &[spelling, &["*"]].concat()));
            for rest in after_each(self.code, &[&["*"], spelling].concat()) {
                let star = self.code.len() - rest.len() - spelling.len() - 1;
                let length = if self.code[..star].ends_with(&[".", AXES[axis]]) {
                    3
                } else {
                    1
                };
                factors.push(&self.code[star.saturating_sub(length)..star]);
            }
        }
        factors
    }

    /// The constant that the block's index is multiplied by.
    pub fn stride(&self, axis: usize) -> Option<u32> {
        let mut factors = self.factors(axis).into_iter();
        factors.find_map(|words| {
            self.constants
                .first_operand(words)
                .filter(|stride| *stride > 4)
        })
    }

    /// Whether the block's index counts blocks of threads, and not whole rows or matrices.
    pub fn counts_threads(&self, axis: usize) -> bool {
        let mut factors = self.factors(axis).into_iter();
        factors.any(|words| words.iter().take(4).any(|word| *word == "blockDim"))
    }
}
