//! One launch: blocks dealt to SMs, and their warps run in turn.
//!
//! A warp runs until it meets a barrier or ends, and then the next warp of its block does. Blocks
//! run one after another, but for a block that is polling memory. That is one legal schedule, and
//! the easiest to follow. The checks hold for all the others, and [`timing`](super::timing) works
//! out how real warps would overlap.

use super::access::{Access, LaunchState, WarpContext};
use super::barrier::{self, Divergence};
use super::execution::{Pause, drive, set_up};
use super::kernel::Kernel;
use super::timing::{Sampler, Trace};
use super::warp::{Block, Log, State, Warp};
use super::{Counts, Settings, Shape, ThreadId, first_lane};
use lockstep_cc::ir::{Space, pointer_to};
use lockstep_vm::fault::{Fault, Outcome, Raised, Report, Reports};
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
    /// The blocks that are on an SM. The first is the one that is running.
    pub resident: VecDeque<Block>,
    /// How many blocks have been given to an SM so far.
    pub dealt: u32,
    /// The running block's warp that took the latest step. `None` before the block's first step.
    pub current: Option<usize>,
    pub(super) warps_begun: u64,
    /// The times that a warp has stopped, and that a whole block has.
    pub(super) warp_stops: u64,
    pub(super) block_stops: u64,
    /// The instructions that each SM has run.
    pub(super) issued: Vec<u64>,
    pub(super) launch: LaunchState,
    pub(super) sampler: Sampler,
    /// The warps of the last block to finish, which the next block reuses.
    spare: Vec<Warp>,
    stall: Stall,
}

/// How long the polling warps have gone without anything changing.
#[derive(Clone, Copy, Default)]
struct Stall {
    /// [`LaunchState::progress`] at the last yield.
    progress: u64,
    /// The yields in a row that changed neither memory nor any register.
    yields: usize,
}

/// A run of steps: what it has at hand, and what it did.
pub(super) struct Slice<'a> {
    pub memory: &'a mut Memory,
    pub settings: &'a Settings,
    pub reports: &'a mut Rc<Reports>,
    /// The number that the last step allowed will have.
    pub last_step: u64,
    pub steps_left: u64,
    /// The warps' instructions, and other work counted as instructions.
    pub work: u64,
}

impl Grid {
    pub(super) fn new(
        kernel: Rc<Kernel>,
        shape: Shape,
        arguments: Rc<[u64]>,
        blocks_per_sm: u32,
        sms: u32,
        launch: LaunchState,
    ) -> Self {
        let dealt = shape.blocks().min(u64::from(sms * blocks_per_sm)) as u32;
        let resident = (0..dealt)
            .map(|number| Block::new(number, number % sms, shape.threads()))
            .collect();
        Self {
            kernel,
            shape,
            arguments,
            blocks_per_sm,
            resident,
            dealt,
            current: None,
            warps_begun: 0,
            warp_stops: 0,
            block_stops: 0,
            issued: vec![0; sms as usize],
            launch,
            sampler: Sampler::default(),
            spare: Vec::new(),
            stall: Stall::default(),
        }
    }

    pub fn accesses(&self) -> &[Access] {
        &self.launch.accesses
    }

    pub fn counts(&self) -> &[Counts] {
        &self.launch.counts
    }

    pub fn printed(&self) -> &[u8] {
        &self.launch.printed
    }

    pub fn running(&self) -> Option<(&Block, &Warp)> {
        let block = self.resident.front()?;
        Some((block, block.warps.get(self.current?)?))
    }

    /// The running block and warp, unless that warp has no registers yet.
    pub(super) fn running_if_begun(&self) -> Option<(&Block, &Warp)> {
        self.running()
            .filter(|(_, warp)| warp.log.state != State::New)
    }

    pub(super) fn first_running_lane(&self) -> usize {
        self.running()
            .map_or(0, |(_, warp)| first_lane(warp.thread.mask))
    }

    pub fn finished_blocks(&self) -> u64 {
        u64::from(self.dealt) - self.resident.len() as u64
    }

    /// Takes the steps that the slice allows. Returns whether the grid has finished.
    pub(super) fn run(&mut self, slice: &mut Slice) -> bool {
        while slice.reports.fatal.is_none() {
            let runnable = self
                .running()
                .is_some_and(|(_, warp)| warp.log.state == State::Ready);
            if runnable {
                match self.run_warp(slice) {
                    Ok(Pause::OutOfSteps) => break,
                    Ok(Pause::WarpStopped) => {}
                    Err(raised) => self.report(*raised, slice),
                }
            } else if slice.steps_left == 0 {
                break;
            } else if self.resident.is_empty() {
                return true;
            } else if let Err(raised) = self.switch_warp(slice) {
                self.report(*raised, slice);
            }
        }
        false
    }

    /// Records a fault of the running warp, unless the same one has been reported before.
    pub(super) fn report(&mut self, Raised { lane, fault }: Raised, slice: &mut Slice) {
        let image = &self.kernel.image;
        let running = self.running_if_begun();
        let pos = running.map_or(self.kernel.source().pos, |(_, warp)| warp.thread.pos(image));
        if !slice.reports.is_new(pos, &fault) {
            return;
        }
        let thread = running.map(|(block, _)| ThreadId {
            block: block.number,
            thread: (32 * self.current.unwrap_or(0) + lane) as u32,
        });
        let name = match (running, fault.spot()) {
            (Some((_, warp)), Some(access)) => {
                inspect::name_of(&warp.thread, image, slice.memory, access.pointer, lane)
            }
            _ => None,
        };
        if fault.is_fatal() {
            // Whether this step's accesses were kept depends on where the run was cut into slices.
            self.launch.accesses.clear();
        }
        let step = slice.last_step - slice.steps_left;
        Rc::make_mut(slice.reports).add(Report {
            step,
            pos,
            thread,
            shape: Some(self.shape),
            name,
            recursion: None,
            fault,
        });
    }

    fn run_warp(&mut self, slice: &mut Slice) -> Outcome<Pause> {
        let Some((block, current)) = self.resident.front_mut().zip(self.current) else {
            return Ok(Pause::OutOfSteps);
        };
        let Warp { thread, log } = &mut block.warps[current];
        let issued = &mut self.issued[block.sm as usize];
        let mut context = WarpContext {
            memory: slice.memory,
            settings: slice.settings,
            kernel: &self.kernel,
            launch: &mut self.launch,
            block: &mut block.clock,
            log,
            steps_left: slice.steps_left,
            issued: *issued,
            effort: 0,
            at: [0; 32],
            object: Object::default(),
            uniform: true,
        };
        let outcome = drive(thread, &self.kernel.image, &mut context);
        slice.work += context.issued - *issued + context.effort;
        slice.steps_left = context.steps_left;
        *issued = context.issued;
        if log.state != State::Ready {
            self.warp_stops += 1;
            self.block_stops += u64::from(block.has_stopped());
        }
        outcome
    }

    /// Moves on from a warp that has stopped: to the next warp, through a barrier, or to another
    /// block.
    fn switch_warp(&mut self, slice: &mut Slice) -> Outcome {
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

    pub(super) fn bytes(&self) -> usize {
        let resident = self.resident.iter().flat_map(|block| &block.warps);
        let warp_bytes: usize = resident.chain(&self.spare).map(Warp::bytes).sum();
        warp_bytes + size_of::<Block>() * self.resident.len()
    }
}
