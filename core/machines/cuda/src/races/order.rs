//! The clocks of blocks and warps, and the happens-before relation that they give.

use super::{MAX_EPOCH, Stamp};
use crate::has_lane;
use lockstep_vm::lanes;
use lockstep_vm::memory::Kind;
use std::collections::BTreeMap;

/// Time in one block. Epochs advance at each barrier, `__syncwarp` and release.
#[derive(Clone, Copy, Default)]
pub struct BlockClock {
    /// Threads are numbered through the whole grid.
    pub first_thread: u32,
    pub threads: u32,
    pub epoch: u32,
    /// Accesses of earlier epochs are before the last barrier.
    pub barrier: u32,
    /// One of the block's threads had acquired before that barrier, and so now all of them have.
    pub acquired: bool,
}

impl BlockClock {
    /// Begins a new epoch and returns it. The clock stops at [`MAX_EPOCH`], and from then on a
    /// `__syncwarp` or a release is taken to order everything, so that no false race is reported.
    pub fn tick(&mut self) -> u32 {
        self.epoch = (self.epoch + 1).min(MAX_EPOCH);
        self.epoch
    }

    pub fn is_running_out(&self) -> bool {
        self.epoch > MAX_EPOCH / 2
    }

    #[inline(always)]
    pub(super) fn has_thread(&self, thread: u32) -> bool {
        thread.wrapping_sub(self.first_thread) < self.threads
    }
}

#[derive(Clone, Copy, Default)]
pub struct WarpClock {
    pub first_thread: u32,
    /// The epoch of each lane's last `__syncwarp`.
    pub synced: [u32; 32],
    /// The lanes that have passed a fence.
    pub fenced: u32,
    /// The lanes that have read a signal, or used the result of an atomic.
    pub acquired: u32,
}

/// What has been handed over through locks and fences. It does not say to whom: any thread that
/// acquires is taken to come after all of it.
#[derive(Clone, Default)]
pub struct Releases {
    /// For a thread, the epoch before which its accesses are released.
    threads: BTreeMap<u32, u32>,
    /// The same for all the threads of a block, which is named by its first thread.
    blocks: BTreeMap<u32, u32>,
}

impl Releases {
    pub fn add(&mut self, block: &mut BlockClock, warp: &WarpClock, releasing: u32) {
        let epoch = block.tick();
        for lane in lanes(releasing) {
            self.threads.insert(warp.first_thread + lane as u32, epoch);
        }
        self.blocks.insert(block.first_thread, block.barrier);
    }
}

/// Decides which earlier accesses happen before those of one warp's instruction.
pub struct HappensBefore<'a> {
    pub(super) block: &'a BlockClock,
    pub(super) warp: &'a WarpClock,
    releases: &'a Releases,
    /// The GPU runs a warp's lanes in lockstep, which orders their instructions.
    pub(super) lockstep: bool,
    /// Shared memory passes from block to block, so another block's stamps there mean nothing.
    in_shared_memory: bool,
    /// Something other than a barrier may order two threads: lockstep, `__syncwarp` or an acquire.
    has_fine_ordering: bool,
}

impl<'a> HappensBefore<'a> {
    #[inline(always)]
    pub fn new(
        block: &'a BlockClock,
        warp: &'a WarpClock,
        releases: &'a Releases,
        lockstep: bool,
        memory: Kind,
    ) -> Self {
        Self {
            block,
            warp,
            releases,
            lockstep,
            in_shared_memory: memory == Kind::Shared,
            has_fine_ordering: lockstep
                || block.epoch != block.barrier
                || block.acquired
                || warp.acquired != 0,
        }
    }

    /// Whether `earlier` happens before this lane's access.
    #[inline(always)]
    pub(super) fn holds(&self, earlier: Stamp, lane: usize) -> bool {
        let own_block = self.block.has_thread(earlier.thread());
        let settled = if own_block {
            earlier.epoch() < self.block.barrier
        } else {
            self.in_shared_memory
        };
        settled
            || earlier == Stamp::NONE
            || earlier.thread() == self.warp.first_thread + lane as u32
            || self.has_fine_ordering && self.holds_without_barrier(earlier, lane, own_block)
    }

    #[inline(never)]
    fn holds_without_barrier(&self, earlier: Stamp, lane: usize, own_block: bool) -> bool {
        let is_before = |epoch: u32| earlier.epoch() < epoch || epoch == MAX_EPOCH;
        let thread = earlier.thread();
        let other_lane = thread.wrapping_sub(self.warp.first_thread) as usize;
        if own_block && other_lane < 32 {
            let synced = self.warp.synced[other_lane].min(self.warp.synced[lane]);
            if self.lockstep || is_before(synced) {
                return true;
            }
        }
        if !self.block.acquired && !has_lane(self.warp.acquired, lane) {
            return false;
        }
        let is_released = |epochs: &BTreeMap<u32, u32>, key: u32| {
            epochs.get(&key).is_some_and(|&epoch| is_before(epoch))
        };
        let first_of_block = thread - thread % self.block.threads;
        is_released(&self.releases.threads, thread)
            || is_released(&self.releases.blocks, first_of_block)
    }
}
