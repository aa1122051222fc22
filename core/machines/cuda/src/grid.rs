//! One launch: blocks dealt to SMs, and their warps run in turn.
//!
//! A warp runs until it meets a barrier or ends, and then the next warp of its block does. Blocks run one after
//! another, but for a block that is polling memory. That is one legal schedule, and the easiest to follow.
//! The checks hold for all the others, and [`timing`](super::timing) works out how real warps would overlap.

use super::access::{Commons, Gpu};
use super::collectives;
use super::execution::{drive, set_up};
use super::kernel::Kernel;
use super::timing::{Sampler, Trace};
use super::warp::{Block, Log, State, Warp};
use super::{Settings, Shape, ThreadId};
use lockstep_cc::ir::{Space, pointer_to};
use lockstep_vm::fault::{Fault, Outcome, Raised, Report, Reports};
use lockstep_vm::image::RoutineId;
use lockstep_vm::inspect;
use lockstep_vm::interpreter::Thread;
use lockstep_vm::memory::{Kind, Memory, Object, Origin};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone)]
pub struct Grid {
    pub kernel: Rc<Kernel>,
    pub shape: Shape,
    pub arguments: Rc<[u64]>,
    pub blocks_per_sm: u32,
    /// The first is the one that is running.
    pub resident: VecDeque<Block>,
    pub dealt: u32,
    /// The warp that took the latest step, in that block. `None` before the first.
    pub current: Option<usize>,
    /// Warps that have begun, and times that a warp has stopped, or a whole block.
    pub warps_begun: u64,
    pub warp_stops: u64,
    pub block_stops: u64,
    /// The instructions that each SM has run.
    pub issued: Vec<u64>,
    pub(super) commons: Commons,
    pub(super) sampler: Sampler,
    /// Those of finished blocks, to save making new ones.
    spare: Vec<Warp>,
    /// `commons.progress` at the last yield, and the yields since then that changed nothing at all.
    stalled: (u64, usize),
}

/// What a run of steps has at hand, and what it did.
pub(super) struct Turn<'a> {
    pub memory: &'a mut Memory,
    pub settings: &'a Settings,
    pub reports: &'a mut Rc<Reports>,
    /// The number that the last step allowed will have.
    pub last_step: u64,
    pub steps_left: u64,
    pub work: u64,
}

impl Grid {
    pub(super) fn new(
        kernel: Rc<Kernel>,
        shape: Shape,
        arguments: Rc<[u64]>,
        blocks_per_sm: u32,
        sms: u32,
        commons: Commons,
    ) -> Self {
        let dealt = shape.blocks().min(u64::from(sms * blocks_per_sm)) as u32;
        let resident = (0..dealt)
            .map(|number| Block::new(number, number % sms, shape.threads()))
            .collect();
        let (current, warps_begun, warp_stops, block_stops, sampler, spare, stalled) =
            Default::default();
        let issued = vec![0; sms as usize];
        Self {
            kernel,
            shape,
            arguments,
            blocks_per_sm,
            resident,
            dealt,
            current,
            warps_begun,
            warp_stops,
            block_stops,
            issued,
            commons,
            sampler,
            spare,
            stalled,
        }
    }

    pub fn accesses(&self) -> &[super::Access] {
        &self.commons.accesses
    }

    pub fn counts(&self) -> &[super::Counts] {
        &self.commons.counts
    }

    pub fn printed(&self) -> &[u8] {
        &self.commons.printed
    }

    pub fn running(&self) -> Option<(&Block, &Warp)> {
        let block = self.resident.front()?;
        Some((block, block.warps.get(self.current?)?))
    }

    /// Takes the steps that the turn allows. True if the grid has finished.
    pub(super) fn run(&mut self, turn: &mut Turn) -> bool {
        while turn.reports.fatal.is_none() {
            let runnable = self
                .running()
                .is_some_and(|(_, warp)| warp.log.state == State::Ready);
            let outcome = match () {
                _ if runnable => self.run_warp(turn),
                _ if turn.steps_left == 0 => break,
                _ if self.resident.is_empty() => return true,
                _ => self.switch_warp(turn).map(|()| false),
            };
            match outcome {
                Ok(true) => break,
                Ok(false) => {}
                Err(raised) => self.report(*raised, turn),
            }
        }
        false
    }

    pub(super) fn report(&mut self, Raised { lane, fault }: Raised, turn: &mut Turn) {
        let (image, running) = (
            &self.kernel.image,
            self.running()
                .filter(|(_, warp)| warp.log.state != State::New),
        );
        let pos = running.map_or(self.kernel.source().pos, |(_, warp)| warp.thread.pos(image));
        if !turn.reports.is_new(pos, &fault) {
            return;
        }
        let thread = running.map(|(block, _)| ThreadId {
            block: block.number,
            thread: (32 * self.current.unwrap_or(0) + lane) as u32,
        });
        let name = running.zip(fault.access()).and_then(|((_, warp), spot)| {
            inspect::name_of(&warp.thread, image, turn.memory, spot.pointer, lane)
        });
        if fault.is_fatal() {
            // Whether they were kept depends on where the run was cut into slices.
            self.commons.accesses.clear();
        }
        let step = turn.last_step - turn.steps_left;
        Rc::make_mut(turn.reports).add(Report {
            step,
            pos,
            thread,
            shape: Some(self.shape),
            name,
            recursion: None,
            fault,
        });
    }

    /// True if it paused because the steps are used up.
    fn run_warp(&mut self, turn: &mut Turn) -> Outcome<bool> {
        let Some((block, current)) = self.resident.front_mut().zip(self.current) else {
            return Ok(true);
        };
        let (Warp { thread, log }, issued) = (
            &mut block.warps[current],
            &mut self.issued[block.sm as usize],
        );
        let (memory, settings, steps_left) = (&mut *turn.memory, turn.settings, turn.steps_left);
        let (kernel, commons, clock, object) = (
            &*self.kernel,
            &mut self.commons,
            &mut block.clock,
            Object::default(),
        );
        let mut gpu = Gpu {
            memory,
            settings,
            kernel,
            commons,
            block: clock,
            log,
            steps_left,
            issued: *issued,
            effort: 0,
            at: [0; 32],
            object,
            uniform: true,
        };
        let outcome = drive(thread, &kernel.image, &mut gpu);
        turn.work += gpu.issued - *issued + gpu.effort;
        (*issued, turn.steps_left) = (gpu.issued, gpu.steps_left);
        if log.state != State::Ready {
            self.warp_stops += 1;
            self.block_stops += u64::from(
                block
                    .warps
                    .iter()
                    .all(|warp| matches!(warp.log.state, State::AtBarrier | State::Finished)),
            );
        }
        outcome
    }

    /// Moves on from a warp that has stopped: to the next one, through a barrier, or to another block.
    fn switch_warp(&mut self, turn: &mut Turn) -> Outcome {
        if self.current.is_none() {
            self.enter_block(turn)?;
        }
        let (kernel, waiting_blocks) = (self.kernel.clone(), self.resident.len() - 1);
        let Some(block) = self.resident.front_mut() else {
            return Ok(());
        };
        let (count, after) = (
            block.warps.len(),
            self.current.map_or(0, |current| current + 1),
        );
        if let Some(next) = (after..count)
            .chain(0..after)
            .find(|&index| matches!(block.warps[index].log.state, State::New | State::Ready))
        {
            self.current = Some(next);
            return if block.warps[next].log.state == State::New {
                self.begin_warp(next, turn.memory)
            } else {
                Ok(())
            };
        }
        if block.count(State::Yielded) > 0 {
            self.check_for_deadlock()?;
            self.resident[0]
                .warps
                .iter_mut()
                .filter(|warp| warp.log.state == State::Yielded)
                .for_each(|warp| warp.log.state = State::Ready);
            self.resident.rotate_left(waiting_blocks.min(1));
        } else if block.count(State::AtBarrier) > 0 {
            let excuses = !turn.settings.device.runs_in_lockstep();
            if let Some((warp, group, fault)) = turn
                .settings
                .checks
                .then(|| collectives::barrier_divergence(block, &kernel.image, excuses))
                .flatten()
            {
                self.current = Some(warp);
                (block.warps[warp].thread.pc, block.warps[warp].thread.frame) =
                    (group.pc, group.frame);
                return Err(fault.in_lane(group.mask.trailing_zeros() as usize));
            }
            collectives::open_barrier(block, &kernel.image);
            if block.clock.is_running_out() {
                self.commons.history.rewind(&mut block.clock);
                block
                    .warps
                    .iter_mut()
                    .for_each(|warp| warp.log.clock.synced = [0; 32]);
            }
            self.current = block
                .warps
                .iter()
                .position(|warp| warp.log.state == State::Ready);
            self.commons.progress += 1;
            return Ok(());
        } else {
            self.retire_block(turn.memory);
        }
        self.current = None;
        Ok(())
    }

    /// Every warp of the running block that is not finished or at a barrier is polling.
    fn check_for_deadlock(&mut self) -> Outcome {
        let mut same = self.stalled.0 == self.commons.progress;
        for (index, Warp { thread, log }) in self.resident[0]
            .warps
            .iter_mut()
            .enumerate()
            .filter(|(_, warp)| warp.log.state == State::Yielded)
        {
            let words = thread
                .narrow
                .iter()
                .flatten()
                .map(|&word| u64::from(word))
                .chain(thread.wide.iter().flatten().copied());
            let digest = words.fold(0, |digest: u64, word| {
                (digest ^ word).wrapping_mul(0x100_0000_01b3)
            });
            same &= std::mem::replace(&mut log.digest, digest) == digest;
            self.current = Some(index);
        }
        self.stalled = (
            self.commons.progress,
            if same { self.stalled.1 + 1 } else { 0 },
        );
        let lane = self.running().map_or(0, |(_, warp)| {
            warp.thread.mask.trailing_zeros() as usize % 32
        });
        if self.stalled.1 > 2 * self.resident.len() {
            Err(Fault::Deadlock.in_lane(lane))
        } else {
            Ok(())
        }
    }

    /// Points the `__shared__` variables at the first block's copy, and gives it warps if it has none yet.
    fn enter_block(&mut self, turn: &mut Turn) -> Outcome {
        let (kernel, memory, block) = (&*self.kernel, &mut *turn.memory, &mut self.resident[0]);
        if block.warps.is_empty() {
            block.shared = memory.allocate(
                u64::from(kernel.static_shared) + self.shape.shared,
                Kind::Shared,
                Origin::Unknown,
            )?;
            let traced = turn.settings.timing
                && block.sm == 0
                && self.sampler.wants_block(self.blocks_per_sm);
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
        }
        let start = memory.object(block.shared).map_or(0, |object| object.start);
        for &(index, offset) in &kernel.shared {
            let global = &kernel.image.program.globals[index as usize];
            let size = if global.space == Space::DynamicShared {
                self.shape.shared as u32
            } else {
                global.size
            };
            memory
                .object_mut(pointer_to(index + 1))
                .into_iter()
                .for_each(|object| (object.start, object.size) = (start + offset, size));
        }
        Ok(())
    }

    fn begin_warp(&mut self, index: usize, memory: &mut Memory) -> Outcome {
        let (image, number) = (&self.kernel.image, self.resident[0].number);
        let Warp { thread, log } = &mut self.resident[0].warps[index];
        thread.begin(image, RoutineId::FIRST, log.present, memory)?;
        set_up(
            thread,
            image,
            &self.shape,
            ThreadId {
                block: number,
                thread: 32 * index as u32,
            },
            &self.arguments,
        );
        log.state = State::Ready;
        self.warps_begun += 1;
        Ok(())
    }

    /// The next block takes the place of the one that has finished, on the same SM.
    fn retire_block(&mut self, memory: &mut Memory) {
        let Some(mut block) = self.resident.pop_front() else {
            return;
        };
        memory.release(block.shared, 0);
        block
            .warps
            .iter_mut()
            .for_each(|warp| warp.thread.abandon(memory));
        self.sampler.add_block(
            block.number,
            block
                .warps
                .iter_mut()
                .filter_map(|warp| warp.log.trace.take()),
        );
        self.spare = block.warps;
        self.commons.progress += 1;
        if u64::from(self.dealt) < self.shape.blocks() {
            self.resident
                .push_back(Block::new(self.dealt, block.sm, self.shape.threads()));
            self.dealt += 1;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let warps = self
            .resident
            .iter()
            .flat_map(|block| &block.warps)
            .chain(&self.spare);
        warps
            .map(|warp| warp.thread.bytes() + warp.log.trace.as_ref().map_or(0, Trace::bytes))
            .sum::<usize>()
            + size_of::<Block>() * self.resident.len()
    }
}
