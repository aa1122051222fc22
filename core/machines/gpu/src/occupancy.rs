//! How many blocks of a kernel one SM holds, by the rules of NVIDIA's occupancy calculator.

use super::capability::{Granularity, Sm};
use lockstep_protocol::{Named, named};

pub const WARP: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel {
    /// For each block.
    pub threads: u32,
    /// For each thread.
    pub registers: u32,
    /// Bytes for each block.
    pub shared: u32,
}

named! {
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
    pub requested: f64,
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
        let fitting = || {
            self.usable
                .checked_div(self.allocated)
                .map(|blocks| blocks as u32)
        };
        if self.excess.is_some() {
            Some(0)
        } else {
            fitting()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// In the order of [`Pool`].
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

    pub fn limited_by(&self) -> impl Iterator<Item = Pool> {
        Pool::ALL
            .iter()
            .copied()
            .filter(|&pool| self.claim(pool).limit() == Some(self.blocks))
    }
}

fn warps(sm: &Sm, kernel: Kernel) -> Claim {
    let slot = if sm.granularity == Granularity::Thread {
        1
    } else {
        WARP
    };
    let requested = f64::from(kernel.threads) / f64::from(slot);
    Claim {
        excess: (kernel.threads > sm.block_threads).then_some(Excess::BlockThreads),
        ..Claim::new(
            Pool::Warps,
            sm.threads / slot,
            requested,
            kernel.threads.div_ceil(slot).into(),
        )
    }
}

pub fn registers_per_warp(sm: &Sm, kernel: Kernel) -> u64 {
    round_up(u64::from(WARP * kernel.registers), sm.register_unit)
}

fn registers(sm: &Sm, kernel: Kernel) -> Claim {
    let requested = u64::from(kernel.threads) * u64::from(kernel.registers);
    let warps = u64::from(kernel.threads.div_ceil(WARP));
    let mut claim = Claim::new(Pool::Registers, sm.registers, requested as f64, requested);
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
    claim.excess = if kernel.registers > sm.thread_registers {
        Some(Excess::ThreadRegisters)
    } else {
        (needed > sm.block_registers.into()).then_some(Excess::BlockRegisters { needed })
    };
    claim
}

fn shared(sm: &Sm, kernel: Kernel) -> Claim {
    let allocated = round_up((kernel.shared + sm.shared_reserved).into(), sm.shared_unit);
    Claim {
        excess: (kernel.shared > sm.block_shared).then_some(Excess::BlockShared),
        ..Claim::new(Pool::Shared, sm.shared, kernel.shared.into(), allocated)
    }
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
        [kernel.threads, kernel.registers, kernel.shared][self as usize]
    }

    pub fn set(self, kernel: Kernel, value: u32) -> Kernel {
        match self {
            Self::Threads => Kernel {
                threads: value,
                ..kernel
            },
            Self::Registers => Kernel {
                registers: value,
                ..kernel
            },
            Self::Shared => Kernel {
                shared: value,
                ..kernel
            },
        }
    }

    /// The largest value, up to the kernel's own, that is `enough`. Less must never be worse.
    pub fn largest(self, sm: &Sm, kernel: Kernel, enough: &dyn Fn(&Fit) -> bool) -> Option<u32> {
        let works = |value| enough(&Fit::new(sm, self.set(kernel, value)));
        // No real kernel has no threads or no registers.
        let (mut low, mut high) = (
            u32::from(self != Self::Shared).min(self.of(kernel)),
            self.of(kernel),
        );
        if !works(low) {
            return None;
        }
        while low < high {
            let middle = low + (high - low).div_ceil(2);
            if works(middle) {
                low = middle
            } else {
                high = middle - 1
            }
        }
        Some(low)
    }
}

/// Each smallest change of one knob that gains a block and raises the occupancy, the best first. If there is none, the
/// smallest such change of several. A smaller block can gain a block and still leave fewer warps, which is no help.
pub fn gains(sm: &Sm, kernel: Kernel) -> Vec<Kernel> {
    let now = Fit::new(sm, kernel);
    let blocks = now.blocks;
    let helps = |changed: &Kernel| Fit::new(sm, *changed).resident() > now.resident();
    let alone = |knob: &Knob| {
        Some(knob.set(
            kernel,
            knob.largest(sm, kernel, &|fit| fit.blocks > blocks)?,
        ))
    };
    let mut singles: Vec<Kernel> = Knob::ALL.iter().filter_map(alone).filter(helps).collect();
    singles.sort_by_key(|changed| std::cmp::Reverse(Fit::new(sm, *changed).resident()));
    if !singles.is_empty() {
        return singles;
    }
    let together = Knob::ALL
        .iter()
        .zip(Pool::ALL)
        .try_fold(kernel, |changed, (knob, &pool)| {
            let room = |fit: &Fit| fit.claim(pool).limit().is_none_or(|limit| limit > blocks);
            Some(knob.set(changed, knob.largest(sm, changed, &room)?))
        });
    together.into_iter().filter(helps).collect()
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
