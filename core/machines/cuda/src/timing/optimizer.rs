//! Turns the instructions that a warp ran into those that an optimizing compiler would have had it
//! run.
//!
//! The IR that is stepped through stays as it was written, so that students can follow it. But
//! timing that would make every kernel look bound by its address arithmetic. So each trace is
//! optimized instead, as in a tracing JIT. A trace is straight-line code, and one pass of value
//! numbering (see `values`) along it (see `walk`) folds constants, unrolls loops whose bounds are
//! known, reuses results, inlines calls and keeps small arrays and structs in registers.
//!
//! The invariant is that the pass uses only what a compiler could know, although the trace shows
//! more. It starts by assuming the best: every loop can be unrolled, and every local fits in
//! registers. When a trace proves either wrong, that is noted for the whole kernel and all the
//! traces are optimized again. The notes only grow, so this ends.

use super::trace::Trace;
use super::values::Step;
use super::walk::Walk;
use lockstep_gpu::devices::Device;
use lockstep_vm::image::{Code, Image, Opcode};
use std::rc::Rc;

/// A trace is compared with this many of the latest different ones, in the hope of sharing steps.
const RECENT_PATHS: usize = 16;

/// What is known about a kernel, across all its traces.
pub struct Optimizer<'a> {
    pub image: &'a Image,
    pub device: &'a Device,
    pub has_locals: bool,
    /// For the first instruction of each loop, its last.
    pub loop_ends: Vec<Option<u32>>,
    /// For the last instruction of each loop, whether the loop cannot be unrolled.
    pub rolled: Vec<bool>,
    /// For the value number of each local's address, whether the local is indexed by a variable and
    /// so stays in memory.
    pub in_memory: Vec<bool>,
    /// One of those two has grown, so what was optimized before is wrong.
    pub learned: bool,
}

impl<'a> Optimizer<'a> {
    pub fn new(image: &'a Image, device: &'a Device) -> Self {
        let mut loop_ends = vec![None; image.code.len() + 1];
        for (pc, code) in (0..).zip(&image.code) {
            if let Some(start) = loop_start(pc, code) {
                loop_ends[start as usize] = Some(pc);
            }
        }
        let registers = image.narrow.len() + image.wide.len();
        let has_locals = image
            .routines
            .iter()
            .any(|routine| !routine.slots.is_empty());
        Self {
            image,
            device,
            has_locals,
            loop_ends,
            rolled: vec![false; image.code.len()],
            in_memory: vec![false; registers + 1],
            learned: false,
        }
    }

    /// The steps of each trace, in order.
    pub fn optimize_all(&mut self, traces: &[&Trace]) -> Vec<Rc<[Step]>> {
        let mut all: Vec<Rc<[Step]>> = Vec::new();
        // The indices of the traces that were walked, since they were unlike those before them.
        let mut distinct: Vec<usize> = Vec::new();
        while let Some(trace) = traces.get(all.len()) {
            let mut recent = distinct.iter().rev().take(RECENT_PATHS);
            if let Some(&same) = recent.find(|&&index| traces[index].takes_same_path(trace)) {
                all.push(all[same].clone());
                continue;
            }
            distinct.push(all.len());
            all.push(Walk::new(self, trace).run().into());
            if std::mem::take(&mut self.learned) {
                all.clear();
                distinct.clear();
            }
        }
        all
    }

    pub fn keep_rolled(&mut self, loop_end: u32) {
        self.learned |= !self.rolled[loop_end as usize];
        self.rolled[loop_end as usize] = true;
    }

    pub fn keep_in_memory(&mut self, local: u32) {
        self.learned |= !self.in_memory[local as usize];
        self.in_memory[local as usize] = true;
    }
}

/// Where the instruction at `pc` jumps back to, if it is the last of a loop.
pub fn loop_start(pc: u32, code: &Code) -> Option<u32> {
    let target = if code.op.as_branch().is_some() {
        code.x.min(code.y)
    } else if code.op == Opcode::Jump {
        code.x
    } else {
        return None;
    };
    if target <= pc { Some(target) } else { None }
}
