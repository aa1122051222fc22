//! A grid of blocks laid over data, with one thread for each element and a bounds check in the kernel.
//!
//! ```text
//! data     ████████████████████████████
//! blocks   |  whole  |  whole  |  cut ░░|░░empty░░|
//! ```
//!
//! Along each axis a block is whole, cut by the edge of the data, or empty. So a launch has at most 27 kinds of
//! block, and counting one block of each kind counts them all.

use lockstep_parts::Machine;
use std::array::from_fn;
use std::ops::Range;

pub const WARP: u64 = 32;

/// Sizes or indices along x, y and z.
pub type Dim = [u64; 3];

pub fn volume(size: Dim) -> u64 {
    size.into_iter().fold(1, u64::saturating_mul)
}

/// Counts x first, as both warps and row-major arrays do.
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
    /// Those that have an element.
    pub working: u64,
}

impl Warp {
    pub fn diverges(self) -> bool {
        (1..self.threads).contains(&self.working)
    }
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

    /// How many come before `block` in x-first order.
    pub fn count_before(&self, block: Dim) -> u64 {
        let (mut before, mut layer) = (0, 1);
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

    pub fn position(&self, block: Dim, thread: Dim) -> Dim {
        from_fn(|axis| block[axis] * self.block[axis] + thread[axis])
    }

    /// The block and the thread at a position.
    pub fn owner(&self, position: Dim) -> (Dim, Dim) {
        (
            from_fn(|axis| position[axis] / self.block[axis]),
            from_fn(|axis| position[axis] % self.block[axis]),
        )
    }

    pub fn warps_per_block(&self) -> u64 {
        volume(self.block).div_ceil(WARP)
    }

    pub fn warps(&self) -> u64 {
        volume(self.grid) * self.warps_per_block()
    }

    pub fn warps_of(&self, block: Dim) -> Vec<Warp> {
        let warp = |first: u64| {
            let threads = first..volume(self.block).min(first + WARP);
            let positions = threads
                .clone()
                .map(|thread| self.position(block, unflatten(thread, self.block)));
            let working = positions
                .filter(|&position| is_within(position, self.data))
                .count() as u64;
            Warp {
                threads: threads.end - first,
                working,
            }
        };
        (0..volume(self.block))
            .step_by(WARP as usize)
            .map(warp)
            .collect()
    }

    /// Every block is of exactly one.
    pub fn kinds(&self) -> Vec<Kind> {
        let bands = |axis: usize| {
            let (data, block, grid) = (self.data[axis], self.block[axis], self.grid[axis]);
            let (whole, touched) = (grid.min(data / block), grid.min(data.div_ceil(block)));
            [
                (0..whole, block),
                (whole..touched, data % block),
                (touched..grid, 0),
            ]
        };
        let kind = |choice: Dim| {
            let chosen: [_; 3] = from_fn(|axis| bands(axis)[choice[axis] as usize].clone());
            chosen
                .iter()
                .all(|(blocks, _)| !blocks.is_empty())
                .then(|| Kind {
                    warps: self.warps_of(from_fn(|axis| chosen[axis].0.start)),
                    over_data: from_fn(|axis| chosen[axis].1),
                    blocks: chosen.clone().map(|(blocks, _)| blocks),
                })
        };
        (0..27)
            .filter_map(|choice| kind(unflatten(choice, [3; 3])))
            .collect()
    }
}

/// Visits a launch's warps in order, one a step. Its state is a count, so any number of steps costs as much as one.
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

    fn run(&mut self, most: u64, fuel: u64) -> (u64, u64) {
        let taken = most.min(self.warps - self.visited);
        self.visited += taken;
        (taken, fuel.saturating_sub(1))
    }

    fn progress(&self) -> f32 {
        self.visited as f32 / self.warps as f32
    }
}
