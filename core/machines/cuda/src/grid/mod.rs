//! One launch: blocks dealt to SMs, and their warps run in turn.
//!
//! A warp runs until it meets a barrier or ends, and then the next warp of its block does. Blocks
//! run one after another, but for a block that is polling memory. That is one legal schedule, and
//! the easiest to follow. The checks hold for all the others, and [`timing`](super::timing) works
//! out how real warps would overlap.

mod switching;

use super::access::{Access, LaunchState, WarpContext};
use super::debugging::WarpId;
use super::execution::{Pause, drive};
use super::kernel::Kernel;
use super::timing::Sampler;
use super::warp::{Block, State, Warp};
use super::{Counts, Settings, Shape, ThreadId, first_lane};
use lockstep_parts::probe::Probe;
use lockstep_vm::fault::{Outcome, Raised, Report, Reports};
use lockstep_vm::inspect;
use lockstep_vm::memory::{Memory, Object};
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
    pub probe: &'a mut Probe,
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
        let name = match (running, fault.access()) {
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
        slice.probe.worker = WarpId {
            block: block.number,
            warp: current as u32,
        }
        .worker();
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
        let outcome = drive(thread, &self.kernel.image, &mut context, slice.probe);
        slice.work += context.issued - *issued + context.effort;
        slice.steps_left = context.steps_left;
        *issued = context.issued;
        if slice.probe.has_stopped() {
            // The accesses are those of an earlier step, which may have been another warp's.
            self.launch.accesses.clear();
        }
        if log.state != State::Ready {
            self.warp_stops += 1;
            self.block_stops += u64::from(block.has_stopped());
        }
        outcome
    }

    pub(super) fn bytes(&self) -> usize {
        let resident = self.resident.iter().flat_map(|block| &block.warps);
        let warp_bytes: usize = resident.chain(&self.spare).map(Warp::bytes).sum();
        warp_bytes + size_of::<Block>() * self.resident.len()
    }
}
