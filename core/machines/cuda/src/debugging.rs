//! How a debugger names the host and the warps, and sees where a warp is.

use crate::{CudaMachine, State, Warp, has_lane};
use lockstep_vm::debugging::Debuggee;
use lockstep_vm::image::Image;
use lockstep_vm::interpreter::{Location, Wait};

/// The host's number as a worker of a [`Probe`](lockstep_parts::probe::Probe).
pub const HOST: u64 = 0;
const MOST_WARPS_IN_BLOCK: u64 = 32;

/// A warp of the running launch.
#[derive(Clone, Copy)]
pub struct WarpId {
    pub block: u32,
    pub warp: u32,
}

impl WarpId {
    pub fn worker(self) -> u64 {
        1 + u64::from(self.block) * MOST_WARPS_IN_BLOCK + u64::from(self.warp)
    }

    /// Returns `None` for the host.
    pub fn of(worker: u64) -> Option<Self> {
        let number = worker.checked_sub(1)?;
        Some(Self {
            block: (number / MOST_WARPS_IN_BLOCK) as u32,
            warp: (number % MOST_WARPS_IN_BLOCK) as u32,
        })
    }
}

impl CudaMachine {
    pub fn has_finished(&self, id: WarpId) -> bool {
        let mut resident = self.grid.iter().flat_map(|grid| &grid.resident);
        let Some(block) = resident.find(|block| block.number == id.block) else {
            return true;
        };
        let warp = block.warps.get(id.warp as usize);
        warp.is_some_and(|warp| warp.log.state == State::Finished)
    }
}

impl Warp {
    /// Where this lane is, or else the lanes that run next. A warp that has not begun, or that has
    /// finished, is nowhere.
    pub fn debuggee<'a>(
        &'a self,
        image: &'a Image,
        lane: Option<usize>,
        has_faulted: bool,
    ) -> Option<Debuggee<'a, 32>> {
        if self.log.state == State::New {
            return None;
        }
        let thread = &self.thread;
        let running = [thread.running()].into_iter();
        let mut groups = running.chain(thread.parked.iter().copied());
        let of_lane = lane.and_then(|lane| groups.clone().find(|group| has_lane(group.mask, lane)));
        let group = of_lane.or_else(|| groups.find(|group| group.mask != 0))?;
        let next = Location {
            pc: group.pc,
            frame: group.frame,
        };
        let is_held = matches!(group.wait, Wait::Barrier | Wait::Lanes)
            || (has_faulted && group.mask == thread.mask);
        Some(Debuggee::new(thread, image, next, is_held))
    }
}
