//! A variable or an allocation, and who may use it.

use lockstep_cc::Pos;
use lockstep_cc::ir::FunctionId;

// The rights to an object. Each side's right to write is the bit above its right to read.
pub const HOST_READ: u8 = 1;
pub const HOST_WRITE: u8 = 2;
pub const GPU_READ: u8 = 4;
pub const GPU_WRITE: u8 = 8;
pub const ANY_RIGHT: u8 = u8::MAX;

/// Every object starts at a multiple of this.
const ALIGNMENT: u32 = 16;
/// Global and shared memory are aligned as on a GPU, so that their addresses fall in the same
/// sectors and banks.
const GPU_ALIGNMENT: u32 = 256;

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
    /// A GPU thread's own variable. One pointer means a different copy in each lane.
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

    /// Whether it is global memory in CUDA's sense.
    pub fn is_global(self) -> bool {
        matches!(self, Self::Device | Self::Managed | Self::Pinned)
    }
}

/// What made an object.
#[derive(Clone, Copy, Debug, Default)]
pub enum Origin {
    #[default]
    Unknown,
    Global(u32),
    /// One of a function's stack slots.
    Slot {
        function: FunctionId,
        slot: u32,
    },
    /// A call of `malloc`, or of another allocator.
    Call(Pos),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Object {
    /// What the high half of a pointer to it holds.
    pub number: u32,
    /// Its address in the pages.
    pub start: u32,
    pub size: u32,
    /// The rights of its kind, unless it is freed or the GPU is still writing it.
    pub rights: u8,
    pub kind: Kind,
    /// Whether it was allocated at a multiple of 32 bytes, on request.
    pub aligned: bool,
    /// The line that freed it, or 0 at the end of a function.
    pub freed: Option<u32>,
    pub origin: Origin,
}

impl Object {
    /// What it takes to keep track of an object. It is the same on every platform, so that limits
    /// are too.
    pub const ENTRY_BYTES: usize = 48;

    /// The distance between two lanes' copies.
    pub fn lane_stride(&self) -> u32 {
        if self.kind == Kind::Local {
            self.size.next_multiple_of(ALIGNMENT)
        } else {
            0
        }
    }

    /// The bytes that it takes, with every lane's copy.
    pub fn footprint(&self) -> u64 {
        u64::from(self.size).max(32 * u64::from(self.lane_stride()))
    }

    /// Its size class: the logarithm of the room that it is given, which is its alignment too.
    pub fn class(&self) -> usize {
        let is_on_gpu = self.kind.is_global() || self.kind == Kind::Shared;
        let alignment = if is_on_gpu { GPU_ALIGNMENT } else { ALIGNMENT };
        let room = self.footprint().max(alignment.into()).next_power_of_two();
        room.ilog2() as usize
    }
}
