//! A grid of blocks laid over data, with a thread for each element and a bounds check in the
//! kernel.
//!
//! ```text
//! data     ████████████████████████████
//! blocks   |  whole  |  whole  |  cut ░░|░░empty░░|
//! ```
//!
//! Along each axis a block is whole, cut by the edge of the data, or empty. So a launch has at most
//! 27 kinds of block, and counting one block of each kind counts them all.

use lockstep_parts::{Machine, Ran};
use std::array::from_fn;
use std::ops::Range;

pub const WARP: u64 = 32;

/// Sizes or indices along x, y and z.
pub type Dim = [u64; 3];

pub fn volume(size: Dim) -> u64 {
    size.into_iter().fold(1, u64::saturating_mul)
}

/// The place of an index in a row. It counts along x first, as warps and row-major arrays do.
pub fn flatten([x, y, z]: Dim, [width, height, _]: Dim) -> u64 {
    (z * height + y) * width + x
}

pub fn unflatten(index: u64, [width, height, _]: Dim) -> Dim {
    [
        index % width,
        index / width % height,
        index / width / height,
    ]
}

pub fn is_within(index: Dim, size: Dim) -> bool {
    (0..3).all(|axis| index[axis] < size[axis])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launch {
    pub data: Dim,
    pub block: Dim,
    pub grid: Dim,
}

/// One warp at the bounds check.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warp {
    pub threads: u64,
    /// The threads that have an element.
    pub working: u64,
}

impl Warp {
    pub fn diverges(self) -> bool {
        (1..self.threads).contains(&self.working)
    }
}

/// A run of blocks along one axis that all have the same length over data.
struct Band {
    blocks: Range<u64>,
    over_data: u64,
}

/// A box of blocks that the edge of the data cuts alike.
pub struct Kind {
    pub blocks: [Range<u64>; 3],
    /// The part of each block that lies over data.
    pub over_data: Dim,
    pub warps: Vec<Warp>,
}

impl Kind {
    pub fn count(&self) -> u64 {
        self.blocks
            .iter()
            .map(|range| range.end - range.start)
            .product()
    }

    pub fn contains(&self, block: Dim) -> bool {
        (0..3).all(|axis| self.blocks[axis].contains(&block[axis]))
    }

    /// How many blocks of this kind come before `block`, counting along x first.
    pub fn count_before(&self, block: Dim) -> u64 {
        // Both of these are over the axes that have been taken so far.
        let mut before = 0;
        let mut layer = 1;
        for (range, index) in self.blocks.iter().zip(block) {
            let within = if range.contains(&index) { before } else { 0 };
            before = (index.clamp(range.start, range.end) - range.start) * layer + within;
            layer *= range.end - range.start;
        }
        before
    }

    pub fn divergent_warps(&self) -> u64 {
        self.warps.iter().filter(|warp| warp.diverges()).count() as u64
    }

    pub fn idle_warps(&self) -> u64 {
        self.warps.iter().filter(|warp| warp.working == 0).count() as u64
    }
}

impl Launch {
    /// The smallest grid that covers the data.
    pub fn ceiling(data: Dim, block: Dim) -> Dim {
        from_fn(|axis| data[axis].div_ceil(block[axis]))
    }

    /// The threads along each axis.
    pub fn span(&self) -> Dim {
        from_fn(|axis| self.grid[axis] * self.block[axis])
    }

    /// The box that holds both the data and the threads.
    pub fn extent(&self) -> Dim {
        from_fn(|axis| self.span()[axis].max(self.data[axis]))
    }

    /// The position nearest to this one that has a thread.
    pub fn nearest_thread(&self, position: Dim) -> Dim {
        from_fn(|axis| position[axis].min(self.span()[axis] - 1))
    }

    /// The part of the data that has threads.
    pub fn covered(&self) -> Dim {
        from_fn(|axis| self.span()[axis].min(self.data[axis]))
    }

    pub fn idle_threads(&self) -> u64 {
        volume(self.span()) - volume(self.covered())
    }

    pub fn uncovered_elements(&self) -> u64 {
        volume(self.data) - volume(self.covered())
    }

    /// Where a thread lies over the data: `blockIdx * blockDim + threadIdx`.
    pub fn position(&self, block: Dim, thread: Dim) -> Dim {
        from_fn(|axis| block[axis] * self.block[axis] + thread[axis])
    }

    /// The block and the thread at a position.
    pub fn owner(&self, position: Dim) -> (Dim, Dim) {
        let block = from_fn(|axis| position[axis] / self.block[axis]);
        let thread = from_fn(|axis| position[axis] % self.block[axis]);
        (block, thread)
    }

    /// The position of the thread with this number in its block.
    pub fn position_of_nth(&self, block: Dim, number: u64) -> Dim {
        self.position(block, unflatten(number, self.block))
    }

    pub fn warps_per_block(&self) -> u64 {
        volume(self.block).div_ceil(WARP)
    }

    pub fn warps(&self) -> u64 {
        volume(self.grid) * self.warps_per_block()
    }

    pub fn warps_of(&self, block: Dim) -> Vec<Warp> {
        let threads = volume(self.block);
        let has_element = |&number: &u64| is_within(self.position_of_nth(block, number), self.data);
        let mut warps = Vec::new();
        for first in (0..threads).step_by(WARP as usize) {
            let end = threads.min(first + WARP);
            warps.push(Warp {
                threads: end - first,
                working: (first..end).filter(has_element).count() as u64,
            });
        }
        warps
    }

    /// The whole blocks along an axis, the one that is cut, and the empty ones. Any may be missing.
    fn bands(&self, axis: usize) -> [Band; 3] {
        let data = self.data[axis];
        let block = self.block[axis];
        let grid = self.grid[axis];
        let whole = grid.min(data / block);
        let touched = grid.min(data.div_ceil(block));
        [
            Band {
                blocks: 0..whole,
                over_data: block,
            },
            Band {
                blocks: whole..touched,
                over_data: data % block,
            },
            Band {
                blocks: touched..grid,
                over_data: 0,
            },
        ]
    }

    /// Every block of the grid is of exactly one of these.
    pub fn kinds(&self) -> Vec<Kind> {
        let bands: [[Band; 3]; 3] = from_fn(|axis| self.bands(axis));
        let mut kinds = Vec::new();
        for number in 0..27 {
            let choice = unflatten(number, [3; 3]);
            let chosen: [&Band; 3] = from_fn(|axis| &bands[axis][choice[axis] as usize]);
            if chosen.iter().any(|band| band.blocks.is_empty()) {
                continue;
            }
            kinds.push(Kind {
                blocks: chosen.map(|band| band.blocks.clone()),
                over_data: chosen.map(|band| band.over_data),
                warps: self.warps_of(chosen.map(|band| band.blocks.start)),
            });
        }
        kinds
    }
}

/// Visits a launch's warps in order, one a step. Its state is only a count, so any number of steps
/// costs as much as one.
#[derive(Clone, Copy, Debug)]
pub struct Tour {
    pub visited: u64,
    warps: u64,
}

impl Tour {
    pub fn of(launch: &Launch) -> Self {
        Self {
            visited: 0,
            warps: launch.warps(),
        }
    }

    pub fn at(self, visited: u64) -> Self {
        Self { visited, ..self }
    }
}

impl Machine for Tour {
    fn halted(&self) -> bool {
        self.visited == self.warps
    }

    fn step(&mut self) -> u64 {
        self.visited += 1;
        1
    }

    fn run(&mut self, most: u64, fuel: u64) -> Ran {
        let taken = most.min(self.warps - self.visited);
        self.visited += taken;
        Ran {
            steps: taken,
            fuel_left: fuel.saturating_sub(1),
        }
    }

    fn progress(&self) -> f32 {
        self.visited as f32 / self.warps as f32
    }
}
