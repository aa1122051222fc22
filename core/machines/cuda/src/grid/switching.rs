//! What happens between two warps' turns: barriers open, polling blocks give way, and blocks begin
//! and retire.

use super::{Grid, Slice, Stall};
use crate::barrier::{self, Divergence};
use crate::execution::set_up;
use crate::timing::Trace;
use crate::warp::{Block, Log, State, Warp};
use crate::{Settings, ThreadId};
use lockstep_cc::ir::{Space, pointer_to};
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::interpreter::Thread;
use lockstep_vm::memory::{Kind, Memory, Origin};

impl Grid {
    /// Moves on from a warp that has stopped: to the next warp, through a barrier, or to another
    /// block.
    pub(super) fn switch_warp(&mut self, slice: &mut Slice) -> Outcome {
        if self.current.is_none() {
            self.enter_block(slice)?;
        }
        let Some(block) = self.resident.front() else {
            return Ok(());
        };
        let after = self.current.map_or(0, |current| current + 1);
        if let Some(next) = block.next_runnable(after) {
            self.current = Some(next);
            if block.warps[next].log.state == State::New {
                self.begin_warp(next, slice.memory)?;
            }
        } else if block.count(State::Yielded) > 0 {
            self.check_for_deadlock()?;
            self.yield_block();
        } else if block.count(State::AtBarrier) > 0 {
            self.pass_barrier(slice.settings)?;
        } else {
            self.retire_block(slice.memory);
        }
        Ok(())
    }

    /// Sends the running block, which is polling, to the back of the queue.
    fn yield_block(&mut self) {
        for warp in &mut self.resident[0].warps {
            if warp.log.state == State::Yielded {
                warp.log.state = State::Ready;
            }
        }
        self.resident.rotate_left(1);
        self.current = None;
    }

    fn pass_barrier(&mut self, settings: &Settings) -> Outcome {
        let block = &mut self.resident[0];
        let image = &self.kernel.image;
        let excuses_returns = !settings.device.runs_in_lockstep();
        if settings.checks
            && let Some(divergence) = barrier::divergence(block, image, excuses_returns)
        {
            // The report takes its place in the source from the running warp.
            let Divergence { warp, group, fault } = divergence;
            self.current = Some(warp);
            block.warps[warp].thread.pc = group.pc;
            block.warps[warp].thread.frame = group.frame;
            return Err(fault.in_lane(group.mask.trailing_zeros() as usize));
        }
        barrier::open(block, image);
        if block.clock.is_running_out() {
            self.launch.shadow.rewind(&mut block.clock);
            for warp in &mut block.warps {
                warp.log.clock.synced = [0; 32];
            }
        }
        self.current = block
            .warps
            .iter()
            .position(|warp| warp.log.state == State::Ready);
        self.launch.progress += 1;
        Ok(())
    }

    /// Called when every warp of the running block that could run is polling. It is a deadlock once
    /// each resident block has had two such turns, and no memory and no register has changed.
    fn check_for_deadlock(&mut self) -> Outcome {
        let mut unchanged = self.stall.progress == self.launch.progress;
        for (index, warp) in self.resident[0].warps.iter_mut().enumerate() {
            if warp.log.state == State::Yielded {
                let digest = warp.digest();
                unchanged &= warp.log.digest == digest;
                warp.log.digest = digest;
                self.current = Some(index);
            }
        }
        self.stall = Stall {
            progress: self.launch.progress,
            yields: if unchanged { self.stall.yields + 1 } else { 0 },
        };
        if self.stall.yields > 2 * self.resident.len() {
            return Err(Fault::Deadlock.in_lane(self.first_running_lane()));
        }
        Ok(())
    }

    /// Points the `__shared__` variables at the copy of the block that is about to run.
    fn enter_block(&mut self, slice: &mut Slice) -> Outcome {
        if self.resident[0].warps.is_empty() {
            self.begin_block(slice)?;
        }
        let start = slice
            .memory
            .object(self.resident[0].shared)
            .map_or(0, |object| object.start);
        for variable in &self.kernel.shared {
            let global = &self.kernel.image.program.globals[variable.global as usize];
            let size = if global.space == Space::DynamicShared {
                self.shape.shared as u32
            } else {
                global.size
            };
            if let Some(object) = slice.memory.object_mut(pointer_to(variable.global + 1)) {
                object.start = start + variable.offset;
                object.size = size;
            }
        }
        Ok(())
    }

    /// Gives a block its shared memory and its warps, when it first runs.
    fn begin_block(&mut self, slice: &mut Slice) -> Outcome {
        let kernel = &*self.kernel;
        let block = &mut self.resident[0];
        let shared_bytes = u64::from(kernel.static_shared) + self.shape.shared;
        block.shared = slice
            .memory
            .allocate(shared_bytes, Kind::Shared, Origin::Unknown)?;
        let traced =
            slice.settings.timing && block.sm == 0 && self.sampler.wants_block(self.blocks_per_sm);
        std::mem::swap(&mut block.warps, &mut self.spare);
        block
            .warps
            .resize_with(self.shape.warps() as usize, || Warp {
                thread: Thread::new(&kernel.image),
                log: Log::default(),
            });
        for (first, warp) in (0..).step_by(32).zip(&mut block.warps) {
            let present = u32::MAX >> 32_u32.saturating_sub(self.shape.threads() - first);
            warp.log.renew(
                present,
                block.clock.first_thread + first,
                kernel.image.statements.len(),
            );
            warp.log.trace = traced.then(Trace::default);
        }
        Ok(())
    }

    fn begin_warp(&mut self, index: usize, memory: &mut Memory) -> Outcome {
        let image = &self.kernel.image;
        let first = ThreadId {
            block: self.resident[0].number,
            thread: 32 * index as u32,
        };
        let Warp { thread, log } = &mut self.resident[0].warps[index];
        thread.begin(image, 0, log.present, memory)?;
        set_up(thread, image, &self.shape, first, &self.arguments);
        log.state = State::Ready;
        self.warps_begun += 1;
        Ok(())
    }

    /// The next block takes the place of the one that has finished, on the same SM.
    fn retire_block(&mut self, memory: &mut Memory) {
        self.current = None;
        let Some(mut block) = self.resident.pop_front() else {
            return;
        };
        memory.release(block.shared, 0);
        for warp in &mut block.warps {
            warp.thread.abandon(memory);
        }
        let traces = block
            .warps
            .iter_mut()
            .filter_map(|warp| warp.log.trace.take());
        self.sampler.add_block(block.number, traces);
        self.spare = block.warps;
        self.launch.progress += 1;
        if u64::from(self.dealt) < self.shape.blocks() {
            self.resident
                .push_back(Block::new(self.dealt, block.sm, self.shape.threads()));
            self.dealt += 1;
        }
    }
}
