//! What the debugger sees of the host and the warps.

use super::model::CudaProgram;
use super::scene::{Scene, Shown};
use super::wording::block_name;
use lockstep_cuda::debugging::{HOST, WarpId};
use lockstep_cuda::{CudaMachine, State};
use lockstep_lab::debugger::{Debugger, Probe, Stack, Visit};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::stack;
use lockstep_protocol::{Msg, msg};
use lockstep_vm::debugging::Debuggee;

fn host(now: &CudaMachine) -> Option<Debuggee<'_, 1>> {
    let is_waiting = now
        .threads
        .as_ref()
        .is_some_and(|threads| threads.is_held());
    let is_held = is_waiting || now.grid.is_some() || now.reports.fatal.is_some();
    now.host.debuggee(is_held)
}

fn warp<'a>(now: &CudaMachine, shown: &Shown<'a>, lane: Option<u32>) -> Option<Debuggee<'a, 32>> {
    let has_faulted = shown.running && now.reports.fatal.is_some();
    let lane = lane.map(|lane| lane as usize);
    shown
        .warp
        .debuggee(&shown.grid.kernel.image, lane, has_faulted)
}

impl Debugger<CudaMachine> for CudaProgram {
    fn lines(&self) -> Vec<u32> {
        self.start.host.image.lines_with_code()
    }

    fn standing(&self, now: &CudaMachine, lens: &Lens) -> Option<Visit> {
        let Some(shown) = Scene::new(self, now, lens).shown else {
            return Some(host(now)?.standing(HOST));
        };
        let id = WarpId {
            block: shown.block.number,
            warp: shown.number,
        };
        if shown.warp.log.state == State::New {
            return Some(Visit::outside(id.worker()));
        }
        Some(warp(now, &shown, None)?.standing(id.worker()))
    }

    fn stack<'a>(&'a self, now: &'a CudaMachine, lens: &Lens) -> Option<Stack<'a>> {
        let Some(shown) = Scene::new(self, now, lens).shown else {
            return Some(stack::of(host(now), &self.files));
        };
        let lane = lens.thread.map(|_| shown.lane);
        Some(stack::of(warp(now, &shown, lane), &self.files))
    }

    fn probe<'a>(&self, machine: &'a mut CudaMachine) -> Option<&'a mut Probe> {
        Some(&mut machine.probe)
    }

    fn name(&self, now: &CudaMachine, worker: u64) -> Option<Msg> {
        let Some(WarpId { block, warp }) = WarpId::of(worker) else {
            return Some(msg!("debug.host"));
        };
        let block = block_name(block, &now.grid.as_ref()?.shape);
        Some(msg!("debug.warp", warp, block))
    }

    fn has_ended(&self, now: &CudaMachine, worker: u64) -> bool {
        WarpId::of(worker).is_some_and(|warp| now.has_finished(warp))
    }

    fn launches_others(&self, worker: u64) -> bool {
        worker == HOST
    }
}
