//! One SM with the kernel on it.

use super::devices::Device;
use lockstep_gpu::capability::{Granularity, Sm};
use lockstep_gpu::occupancy::{Claim, Excess, Fit, Kernel, Pool, best_block_sizes};
use lockstep_lab::object;
use lockstep_protocol::{Arg, Body, Msg, Named, Panel, Resource, Tone, Width, msg};
use serde_json::Value;

pub struct Resident {
    pub cc: &'static str,
    pub name: Msg,
    pub tone: Tone,
    pub sm: Sm,
    pub kernel: Kernel,
    pub fit: Fit,
}

impl Resident {
    pub fn new(device: &Device, kernel: Kernel, tone: Tone) -> Self {
        let Device { cc, name, sm } = device.clone();
        Self {
            cc,
            name,
            tone,
            sm,
            kernel,
            fit: Fit::new(&sm, kernel),
        }
    }

    /// Whether the SM hands out whole warps, as every real one does.
    pub fn rounds(&self) -> bool {
        self.sm.granularity != Granularity::Thread
    }

    /// The message `occupancy.<group>.<pool>`. An SM that does not round has thread slots in place
    /// of warp slots.
    pub fn about(&self, group: &str, pool: Pool) -> Msg {
        let name = if pool == Pool::Warps && !self.rounds() {
            "threads"
        } else {
            pool.name()
        };
        Msg::within(&["occupancy.", group].concat(), name)
    }

    /// A panel's id, which is `main` for the user's SM and `beside` for the other.
    pub fn id(&self, main: &'static str, beside: &'static str) -> &'static str {
        if self.tone == Tone::Main {
            main
        } else {
            beside
        }
    }

    /// Why not even one block fits.
    pub fn obstacles(&self) -> impl Iterator<Item = Msg> {
        self.fit
            .claims
            .iter()
            .filter(|claim| claim.limit() == Some(0))
            .map(|claim| self.shortage(claim, 0))
    }

    /// Why this pool has no room for one more than `placed` blocks.
    pub fn shortage(&self, claim: &Claim, placed: u32) -> Msg {
        let Self { sm, kernel, .. } = self;
        match claim.excess {
            Some(Excess::BlockThreads) => {
                msg!(
                    "occupancy.over.threads",
                    asked = kernel.threads,
                    most = sm.block_threads
                )
            }
            Some(Excess::ThreadRegisters) => {
                msg!(
                    "occupancy.over.thread-registers",
                    asked = kernel.registers,
                    most = sm.thread_registers
                )
            }
            Some(Excess::BlockRegisters { needed }) => {
                msg!(
                    "occupancy.over.registers",
                    asked = needed,
                    most = sm.block_registers
                )
            }
            Some(Excess::BlockShared) => {
                msg!(
                    "occupancy.over.shared",
                    asked = kernel.shared,
                    most = sm.block_shared
                )
            }
            None => {
                let left = claim.usable - u64::from(placed) * claim.allocated;
                self.about("short", claim.pool)
                    .with("needed", claim.allocated)
                    .with("left", left)
                    .with("all", claim.capacity)
            }
        }
    }

    /// What becomes of the block that is offered at this step.
    pub fn narration(&self, step: u32) -> Msg {
        let Kernel {
            threads,
            registers,
            shared,
        } = self.kernel;
        let blocks = self.fit.blocks;
        if step == 0 {
            msg!("occupancy.say.empty", threads, registers, shared)
        } else if step <= blocks {
            self.placing(step)
        } else {
            let pool = self.fit.limited_by().next().unwrap_or(Pool::Blocks);
            let why = self.shortage(self.fit.claim(pool), blocks);
            msg!("occupancy.say.refused", block = blocks + 1, why)
        }
    }

    /// What a block takes as it is placed. The first is block 1.
    fn placing(&self, block: u32) -> Msg {
        let taken = |pool| self.fit.claim(pool).allocated;
        let message = if self.rounds() {
            msg!("occupancy.say.placed")
        } else {
            msg!("occupancy.say.placed-plain")
        };
        let share = self.fit.occupancy() * f64::from(block) / f64::from(self.fit.blocks);
        message
            .with("block", block)
            .with("occupancy", Arg::Percent(share))
            .with("slots", taken(Pool::Warps))
            .with("registers", taken(Pool::Registers))
            .with("shared", taken(Pool::Shared))
    }

    pub fn picture(&self, step: u32, width: Width) -> Panel {
        let blocks = step.min(self.fit.blocks);
        let resource = |claim: &Claim| Resource {
            name: self.about("pool", claim.pool),
            usage: msg!(
                "occupancy.usage",
                used = u64::from(blocks) * claim.allocated,
                all = claim.capacity
            ),
            capacity: claim.capacity as f64,
            allocated: claim.allocated as f64,
            requested: claim.requested,
            stranded: (claim.capacity - claim.usable) as f64,
            slotted: claim.pool == Pool::Blocks || (claim.pool == Pool::Warps && self.rounds()),
            limiting: claim.limit() == Some(self.fit.blocks),
        };
        let picture = lockstep_protocol::Sm {
            blocks,
            refused: step > blocks,
            resources: self.fit.claims.iter().map(resource).collect(),
        };
        let headline = match self.fit.blocks {
            0 => msg!("occupancy.no-launch"),
            _ => msg!(
                "occupancy.headline",
                occupancy = Arg::Percent(self.fit.occupancy())
            ),
        };
        let title = msg!("occupancy.sm", device = self.name.clone());
        Panel {
            headline: Some(headline),
            tone: self.tone,
            ..Panel::new(self.id("sm", "sm-beside"), title, width, Body::Sm(picture))
        }
    }

    /// This SM's part of the API's results.
    pub fn results(&self) -> Vec<(&'static str, Value)> {
        let limits = self
            .fit
            .claims
            .iter()
            .map(|claim| (claim.pool.name(), claim.limit().into()));
        let threads = self.fit.blocks * self.kernel.threads;
        let limited_by = self.fit.limited_by().map(Named::name);
        let best_threads = best_block_sizes(&self.sm, self.kernel).last().copied();
        vec![
            ("cc", self.cc.into()),
            ("blocks_per_sm", self.fit.blocks.into()),
            ("occupancy", self.fit.occupancy().into()),
            ("threads_per_sm", threads.into()),
            ("limits", object(limits.collect())),
            ("limited_by", limited_by.collect()),
            ("best_threads", best_threads.into()),
        ]
    }
}
