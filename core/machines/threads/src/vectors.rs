//! Intrinsics in threads. Every core has a vector unit, whose accesses the race finder sees.

use crate::races::Watch;
use crate::{ThreadId, ThreadMachine};
use lockstep_immintrin::{Bindings, Counter, INTRINSIC_FUEL};
use lockstep_simd::File;
use lockstep_vm::fault::Outcome;
use lockstep_vm::host::{Bytes, Watcher};
use lockstep_vm::image::{Code, Image};
use lockstep_vm::interpreter::Thread;
use lockstep_vm::memory::Memory;
use std::rc::Rc;

#[derive(Clone)]
pub struct Vectors {
    intrinsics: Rc<Bindings>,
    /// It tells which instructions only move vectors between variables, and so take no time.
    pub counter: Counter,
    file: File,
    /// The machine around this one runs the intrinsics itself, so as to show them.
    pub are_run_outside: bool,
}

impl Vectors {
    pub fn new(image: &Image) -> Box<Self> {
        let intrinsics = Bindings::new(&image.program);
        Box::new(Self {
            counter: Counter::new(image, &intrinsics),
            intrinsics: Rc::new(intrinsics),
            file: File::default(),
            are_run_outside: false,
        })
    }
}

impl ThreadMachine {
    /// Whether an intrinsic is for [`Self::run_intrinsic`].
    pub(crate) fn runs_intrinsics(&self) -> bool {
        self.vectors
            .as_ref()
            .is_some_and(|own| !own.are_run_outside)
    }

    pub(crate) fn run_intrinsic(&mut self, thread: ThreadId, call: u32) -> Outcome {
        let Some(vectors) = &mut self.vectors else {
            return Ok(());
        };
        self.fuel += INTRINSIC_FUEL;
        let host = &mut self.workers[thread].host;
        let footprint = vectors.intrinsics.footprint(host, call);
        let ran = vectors
            .intrinsics
            .run(call, host, &mut self.memory, &mut vectors.file)?;
        for &(bytes, write) in footprint.iter().flatten() {
            self.show_access(thread, bytes, write);
        }
        ran.checked
    }
}

/// Watches a thread that has vector registers.
pub struct VectorWatch<'a, 'b> {
    pub watch: &'a mut Watch<'b>,
    pub counter: &'a mut Counter,
}

impl Watcher for VectorWatch<'_, '_> {
    const VECTORS: bool = true;
    const THREADS: bool = true;

    #[inline(always)]
    fn issue(&mut self, pc: u32) {
        self.counter.issue(pc);
    }

    #[inline(always)]
    fn touch(&mut self, memory: &Memory, thread: &Thread<1>, bytes: Bytes, write: bool) -> Outcome {
        self.watch.touch(memory, thread, bytes, write)
    }

    fn ends_step_before(&mut self, memory: &Memory, thread: &Thread<1>, code: &Code) -> bool {
        self.watch.ends_step_before(memory, thread, code)
    }

    fn take_free(&mut self) -> u64 {
        self.counter.take_free()
    }
}
