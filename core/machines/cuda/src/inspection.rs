//! What a debugger needs of a GPU's thread: where it stands, and a place for a watch.

use crate::{CudaMachine, State, ThreadId, Warp, has_lane};
use lockstep_vm::inspect::Viewpoint;
use lockstep_vm::interpreter::Location;
use lockstep_vm::memory::Memory;
use lockstep_vm::watch::RegisterWatch;

impl CudaMachine {
    fn warp_of(&self, id: ThreadId) -> Option<&Warp> {
        let mut resident = self.grid.as_ref()?.resident.iter();
        let block = resident.find(|block| block.number == id.block)?;
        block.warps.get(id.thread as usize / 32)
    }

    /// `None` unless the thread has begun, and its block is still on an SM.
    pub fn viewpoint(&self, id: ThreadId) -> Option<Viewpoint<'_>> {
        let Warp { thread, log } = self.warp_of(id)?;
        if log.state == State::New {
            return None;
        }
        let lane = id.thread as usize % 32;
        let mut groups = thread.parked.iter().copied().chain([thread.running()]);
        let group = groups.find(|group| has_lane(group.mask, lane));
        let latest = log.rows().rev().find(|row| has_lane(row.mask, lane));
        let viewpoint = Viewpoint {
            thread,
            image: &self.grid.as_ref()?.kernel.image,
            lane,
            next: group.map(|group| Location {
                pc: group.pc,
                frame: group.frame,
            }),
            latest: latest.map(|row| row.statement),
        };
        let is_same_warp =
            |other: ThreadId| other.block == id.block && other.thread / 32 == id.thread / 32;
        let fatal = self.reports.fatal.as_ref();
        let own = fatal.filter(|report| {
            report.thread.is_some_and(is_same_warp) && has_lane(thread.mask, lane)
        });
        Some(viewpoint.cut_short_by(own.map(|report| &report.fault)))
    }

    /// Where the watch on a register of this thread's warp is kept, and the memory.
    pub fn watchable(
        &mut self,
        id: ThreadId,
    ) -> Option<(&mut Option<Box<RegisterWatch>>, &mut Memory)> {
        let mut resident = self.grid.as_mut()?.resident.iter_mut();
        let block = resident.find(|block| block.number == id.block)?;
        let warp = block.warps.get_mut(id.thread as usize / 32)?;
        Some((&mut warp.thread.watch, &mut self.memory))
    }
}
