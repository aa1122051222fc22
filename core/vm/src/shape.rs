//! The sizes between the chevrons, and whether a GPU allows them.

use lockstep_gpu::devices::{Device, block_limits, grid_limits};

/// A block of the grid and a thread of that block. Both numbers count x first, then y, then z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThreadId {
    pub block: u32,
    pub thread: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// Bytes of dynamic shared memory.
    pub shared: u64,
}

/// Why a launch is refused. Each case has its axis if it is about one, then what was asked for, and
/// then the most that is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Illegal {
    Empty,
    Threads(u64, u32),
    BlockAxis(usize, u32, u32),
    GridAxis(usize, u32, u32),
    Shared(u64, u32),
    Registers(u64, u32),
}

impl Illegal {
    /// What `cudaGetLastError` then returns.
    pub fn error_code(self) -> u64 {
        const INVALID_VALUE: u64 = 1;
        const INVALID_CONFIGURATION: u64 = 9;
        const LAUNCH_OUT_OF_RESOURCES: u64 = 701;
        match self {
            Self::Shared(..) => INVALID_VALUE,
            Self::Registers(..) => LAUNCH_OUT_OF_RESOURCES,
            _ => INVALID_CONFIGURATION,
        }
    }
}

fn product(sizes: [u32; 3]) -> u64 {
    sizes
        .iter()
        .fold(1, |product, &size| product.saturating_mul(size.into()))
}

fn coordinates(number: u32, [x, y, _]: [u32; 3]) -> [u32; 3] {
    [number % x, number / x % y, number / x / y]
}

impl Shape {
    /// How many values a launch passes before the kernel's own arguments.
    pub const VALUES: usize = 7;

    pub fn of(values: &[u64]) -> Self {
        let sizes = |first: usize| [0, 1, 2].map(|axis| values[first + axis] as u32);
        Self {
            grid: sizes(0),
            block: sizes(3),
            shared: values[6],
        }
    }

    pub fn blocks(&self) -> u64 {
        product(self.grid)
    }

    /// The number of threads in a block.
    pub fn threads(&self) -> u32 {
        product(self.block) as u32
    }

    pub fn warps(&self) -> u32 {
        self.threads().div_ceil(32)
    }

    pub fn thread_index(&self, thread: u32) -> [u32; 3] {
        coordinates(thread, self.block)
    }

    pub fn block_index(&self, block: u32) -> [u32; 3] {
        coordinates(block, self.grid)
    }

    pub fn check(&self, device: &Device) -> Result<(), Illegal> {
        let over = |sizes: [u32; 3], limits: [u32; 3]| {
            (0..3)
                .find(|&axis| sizes[axis] > limits[axis])
                .map(|axis| (axis, sizes[axis], limits[axis]))
        };
        match (
            over(self.block, block_limits(device.capability)),
            over(self.grid, grid_limits(device.capability)),
        ) {
            _ if self.blocks() == 0 || product(self.block) == 0 => Err(Illegal::Empty),
            _ if product(self.block) > device.sm.block_threads.into() => Err(Illegal::Threads(
                product(self.block),
                device.sm.block_threads,
            )),
            (Some((axis, size, limit)), _) => Err(Illegal::BlockAxis(axis, size, limit)),
            (_, Some((axis, size, limit))) => Err(Illegal::GridAxis(axis, size, limit)),
            _ => Ok(()),
        }
    }
}
