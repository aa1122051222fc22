//! A variable or an allocation, and who may use it.

use lockstep_cc::Pos;

pub const HOST_READ: u8 = 1;
pub const HOST_WRITE: u8 = 2;
pub const GPU_READ: u8 = 4;
pub const GPU_WRITE: u8 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Static,
    Stack,
    Heap,
    Literal,
    Device,
    Managed,
    Pinned,
    Constant,
    Shared,
    /// A GPU thread's own. One pointer means a different copy in each lane.
    Local,
    /// A struct passed to a kernel.
    Argument,
}

impl Kind {
    pub fn rights(self) -> u8 {
        match self {
            Self::Static | Self::Stack | Self::Heap => HOST_READ | HOST_WRITE,
            Self::Literal => HOST_READ | GPU_READ,
            Self::Device | Self::Shared | Self::Local => GPU_READ | GPU_WRITE,
            Self::Managed | Self::Pinned => HOST_READ | HOST_WRITE | GPU_READ | GPU_WRITE,
            Self::Constant | Self::Argument => GPU_READ,
        }
    }

    pub fn is_global(self) -> bool {
        matches!(self, Self::Device | Self::Managed | Self::Pinned)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Origin {
    #[default]
    Unknown,
    Global(u32),
    /// A function and one of its slots.
    Slot(u32, u32),
    Call(Pos),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Object {
    pub number: u32,
    pub start: u32,
    pub size: u32,
    /// The kind's, unless it is freed or the GPU is still writing it.
    pub rights: u8,
    pub kind: Kind,
    /// It was allocated at a multiple of 32 bytes, on request.
    pub aligned: bool,
    /// The line that freed it, or 0 at the end of a function.
    pub freed: Option<u32>,
    pub origin: Origin,
}

impl Object {
    /// What it takes to keep track of one. It is the same on every platform, so that limits are too.
    pub const ENTRY_BYTES: usize = 48;

    /// The distance between two lanes' copies.
    pub fn lane_stride(&self) -> u32 {
        if self.kind == Kind::Local {
            self.size.next_multiple_of(16)
        } else {
            0
        }
    }

    pub fn footprint(&self) -> u64 {
        u64::from(self.size).max(32 * u64::from(self.lane_stride()))
    }

    /// Global memory is aligned as on a GPU, so that its addresses fall in the same sectors.
    pub fn class(&self) -> usize {
        self.footprint()
            .max(if self.kind.is_global() || self.kind == Kind::Shared {
                256
            } else {
                16
            })
            .next_power_of_two()
            .ilog2() as usize
    }
}
