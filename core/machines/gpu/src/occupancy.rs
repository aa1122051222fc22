//! How many blocks of a kernel one SM holds, by the rules of NVIDIA's occupancy calculator.
//!
//! A block stays on its SM until it ends, and all that time it holds a share of four pools: warp
//! slots, registers, shared memory and block slots. Each pool allows its capacity divided by what a
//! block takes, and the smallest of the four quotients is the answer. What makes this more than a
//! division is rounding. Threads go in whole warps. Registers go to each warp in units, from a file
//! that is split into equal parts, whose remainders nobody can use. Shared memory goes in units
//! too, and newer GPUs keep some back for each block. A kernel that is over a limit for one block
//! or one thread cannot launch at all.
//!
//! Asking for less of anything never fits fewer blocks. That is what lets [`Knob::largest`] find
//! the advice by bisection.

use super::capability::{Granularity, Sm};
use lockstep_protocol::{Named, named};

pub const WARP: u32 = 32;

/// What a kernel asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel {
    /// The threads of each block.
    pub threads: u32,
    /// The registers of each thread.
    pub registers: u32,
    /// The bytes of shared memory of each block.
    pub shared: u32,
}

named! {
    /// Something of which an SM has only so much.
    pub enum Pool { Warps = "warps", Registers = "registers", Shared = "shared", Blocks = "blocks" }
}

/// A limit on one block or thread that the kernel is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    BlockThreads,
    ThreadRegisters,
    BlockRegisters { needed: u64 },
    BlockShared,
}

/// What one block takes from one of the SM's pools.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub pool: Pool,
    pub capacity: u64,
    /// The capacity, less the pieces that are too small to hand out.
    pub usable: u64,
    /// What the block asks for. In warp slots it may be a fraction.
    pub requested: f64,
    /// What the block gets, after rounding.
    pub allocated: u64,
    pub excess: Option<Excess>,
}

impl Claim {
    fn new(pool: Pool, capacity: u32, requested: f64, allocated: u64) -> Self {
        Self {
            pool,
            capacity: capacity.into(),
            usable: capacity.into(),
            requested,
            allocated,
            excess: None,
        }
    }

    /// The blocks that this pool alone allows. `None` if a block takes none of it.
    pub fn limit(&self) -> Option<u32> {
        if self.excess.is_some() {
            return Some(0);
        }
        let blocks = self.usable.checked_div(self.allocated)?;
        Some(blocks as u32)
    }
}

/// How a kernel fits on an SM.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// These are in the order of [`Pool`].
    pub claims: [Claim; 4],
    pub blocks: u32,
}

impl Fit {
    pub fn new(sm: &Sm, kernel: Kernel) -> Self {
        let claims = [
            warps(sm, kernel),
            registers(sm, kernel),
            shared(sm, kernel),
            Claim::new(Pool::Blocks, sm.blocks, 1.0, 1),
        ];
        Self {
            claims,
            blocks: claims.iter().filter_map(Claim::limit).min().unwrap_or(0),
        }
    }

    pub fn claim(&self, pool: Pool) -> &Claim {
        &self.claims[pool as usize]
    }

    /// Warp slots in use, or thread slots on an SM that does not round.
    pub fn resident(&self) -> u64 {
        u64::from(self.blocks) * self.claim(Pool::Warps).allocated
    }

    pub fn occupancy(&self) -> f64 {
        self.resident() as f64 / self.claim(Pool::Warps).capacity as f64
    }

    /// The pools that have no room for another block.
    pub fn limited_by(&self) -> impl Iterator<Item = Pool> {
        Pool::ALL
            .iter()
            .copied()
            .filter(|&pool| self.claim(pool).limit() == Some(self.blocks))
    }
}

/// A block's claim on the warp slots, or on the thread slots of an SM that does not round.
fn warps(sm: &Sm, kernel: Kernel) -> Claim {
    let slot = if sm.granularity == Granularity::Thread {
        1
    } else {
        WARP
    };
    let requested = f64::from(kernel.threads) / f64::from(slot);
    let allocated = kernel.threads.div_ceil(slot).into();
    let mut claim = Claim::new(Pool::Warps, sm.threads / slot, requested, allocated);
    if kernel.threads > sm.block_threads {
        claim.excess = Some(Excess::BlockThreads);
    }
    claim
}

pub fn registers_per_warp(sm: &Sm, kernel: Kernel) -> u64 {
    round_up(u64::from(WARP * kernel.registers), sm.register_unit)
}

fn registers(sm: &Sm, kernel: Kernel) -> Claim {
    let requested = u64::from(kernel.threads) * u64::from(kernel.registers);
    let warps = u64::from(kernel.threads.div_ceil(WARP));
    let mut claim = Claim::new(Pool::Registers, sm.registers, requested as f64, requested);
    // This is what the limit for one block is checked against.
    let mut needed = requested;
    match sm.granularity {
        Granularity::Thread => {}
        Granularity::Block => {
            let unrounded = round_up(warps, sm.warp_unit) * u64::from(WARP * kernel.registers);
            needed = round_up(unrounded, sm.register_unit);
            claim.allocated = needed;
        }
        Granularity::Warp => {
            let per_warp = registers_per_warp(sm, kernel);
            let across_parts = per_warp * u64::from(sm.warp_unit);
            claim.usable -= claim.capacity.checked_rem(across_parts).unwrap_or(0);
            claim.allocated = per_warp * warps;
            needed = per_warp * round_up(warps, sm.launch_warp_unit);
        }
    }
    if kernel.registers > sm.thread_registers {
        claim.excess = Some(Excess::ThreadRegisters);
    } else if needed > sm.block_registers.into() {
        claim.excess = Some(Excess::BlockRegisters { needed });
    }
    claim
}

fn shared(sm: &Sm, kernel: Kernel) -> Claim {
    let allocated = round_up((kernel.shared + sm.shared_reserved).into(), sm.shared_unit);
    let mut claim = Claim::new(Pool::Shared, sm.shared, kernel.shared.into(), allocated);
    if kernel.shared > sm.block_shared {
        claim.excess = Some(Excess::BlockShared);
    }
    claim
}

fn round_up(amount: u64, unit: u32) -> u64 {
    amount.next_multiple_of(unit.into())
}

named! {
    /// A figure of the kernel that its author can change.
    pub enum Knob { Threads = "threads", Registers = "registers", Shared = "shared" }
}

impl Knob {
    pub fn of(self, kernel: Kernel) -> u32 {
        match self {
            Self::Threads => kernel.threads,
            Self::Registers => kernel.registers,
            Self::Shared => kernel.shared,
        }
    }

    pub fn set(self, mut kernel: Kernel, value: u32) -> Kernel {
        match self {
            Self::Threads => kernel.threads = value,
            Self::Registers => kernel.registers = value,
            Self::Shared => kernel.shared = value,
        }
        kernel
    }

    /// The pool that turning it down makes room in.
    fn pool(self) -> Pool {
        match self {
            Self::Threads => Pool::Warps,
            Self::Registers => Pool::Registers,
            Self::Shared => Pool::Shared,
        }
    }

    /// The largest value, up to the kernel's own, whose fit is `enough`. A smaller value must never
    /// be worse.
    pub fn largest(self, sm: &Sm, kernel: Kernel, enough: &dyn Fn(&Fit) -> bool) -> Option<u32> {
        let works = |value| enough(&Fit::new(sm, self.set(kernel, value)));
        // No real kernel has no threads or no registers.
        let least = if self == Self::Shared { 0 } else { 1 };
        let mut high = self.of(kernel);
        let mut low = least.min(high);
        if !works(low) {
            return None;
        }
        while low < high {
            let middle = low + (high - low).div_ceil(2);
            if works(middle) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        Some(low)
    }
}

/// Each smallest change of one knob that gains a block and raises the occupancy, the best first. If
/// there is none, it is the smallest such change of several knobs.
pub fn gains(sm: &Sm, kernel: Kernel) -> Vec<Kernel> {
    let now = Fit::new(sm, kernel);
    let resident = |changed: Kernel| Fit::new(sm, changed).resident();
    // A smaller block can gain a block and still leave fewer warps, which is no help.
    let helps = |changed: Kernel| resident(changed) > now.resident();

    let mut gains = Vec::new();
    for knob in Knob::ALL {
        let Some(value) = knob.largest(sm, kernel, &|fit| fit.blocks > now.blocks) else {
            continue;
        };
        let changed = knob.set(kernel, value);
        if helps(changed) {
            gains.push(changed);
        }
    }
    gains.sort_by_key(|&changed| std::cmp::Reverse(resident(changed)));

    if gains.is_empty()
        && let Some(changed) = with_room_in_every_pool(sm, kernel, now.blocks + 1)
        && helps(changed)
    {
        gains.push(changed);
    }
    gains
}

/// Turns each knob down just far enough for its own pool to hold this many blocks.
fn with_room_in_every_pool(sm: &Sm, mut kernel: Kernel, blocks: u32) -> Option<Kernel> {
    for knob in Knob::ALL {
        let has_room = |fit: &Fit| {
            fit.claim(knob.pool())
                .limit()
                .is_none_or(|limit| limit >= blocks)
        };
        kernel = knob.set(kernel, knob.largest(sm, kernel, &has_room)?);
    }
    Some(kernel)
}

/// The block sizes, in whole warps, that give the highest occupancy. Empty if none can launch.
pub fn best_block_sizes(sm: &Sm, kernel: Kernel) -> Vec<u32> {
    let sizes = || (1..=sm.block_threads / WARP).map(|warps| warps * WARP);
    let resident = |threads| Fit::new(sm, Kernel { threads, ..kernel }).resident();
    let most = sizes().map(resident).max().unwrap_or(0);
    sizes()
        .filter(|&threads| most > 0 && resident(threads) == most)
        .collect()
}
