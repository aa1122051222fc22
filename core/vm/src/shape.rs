//! The sizes between the chevrons of a launch.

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

/// Why a launch is refused, with what was `given` and the `limit` that it passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Illegal {
    Empty,
    Threads { given: u64, limit: u32 },
    BlockAxis { axis: usize, given: u32, limit: u32 },
    GridAxis { axis: usize, given: u32, limit: u32 },
    Shared { given: u64, limit: u32 },
    Registers { given: u64, limit: u32 },
}

impl Illegal {
    /// What `cudaGetLastError` then returns.
    pub fn error_code(self) -> u64 {
        const INVALID_VALUE: u64 = 1;
        const INVALID_CONFIGURATION: u64 = 9;
        const LAUNCH_OUT_OF_RESOURCES: u64 = 701;
        match self {
            Self::Shared { .. } => INVALID_VALUE,
            Self::Registers { .. } => LAUNCH_OUT_OF_RESOURCES,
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

    /// The number of threads in a block, which an illegal launch may make very large.
    pub fn requested_threads(&self) -> u64 {
        product(self.block)
    }

    /// The number of threads in a block of a legal launch.
    pub fn threads(&self) -> u32 {
        self.requested_threads() as u32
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
}
