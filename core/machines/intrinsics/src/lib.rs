//! A host with a vector unit, reached through `<immintrin.h>`.
//!
//! ```text
//! table.txt ─▶ Intrinsic ─▶ a declaration in C ─▶ the compiler ─▶ Host
//!                  │                                               │ a call
//!                  └─▶ an instruction of lockstep-simd ◀─ execute ─┘
//! ```
//!
//! An intrinsic runs the same instruction as the x86 lab does, so the two cannot disagree. A step
//! is one statement, or as much of one as runs one intrinsic.

mod bindings;
mod counter;
#[cfg(test)]
mod every;
mod execute;
mod intrinsic;
mod platform;
mod signature;
mod table;

pub use bindings::{Bindings, IntrinsicId};
pub use counter::{Counter, Operations};
pub use intrinsic::{Intrinsic, Work};
pub use platform::X86;
pub use signature::Kind;

use lockstep_cc::ir::Program;
use lockstep_parts::Machine;
use lockstep_parts::probe::Probe;
use lockstep_simd::{File, Vector};
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Outcome, Reports};
use lockstep_vm::host::{Host, Request};
use lockstep_vm::image::Service;
use lockstep_vm::libc::{Folder, Process};
use lockstep_vm::memory::Memory;
use lockstep_vm::progress::{Budget, Nest, Progress};
use std::collections::VecDeque;
use std::rc::Rc;

/// This many calls are kept, which is enough to tell what the vectors in scope were last used as.
const REMEMBERED: usize = 16;
/// Ending a step takes about as long to simulate as this many instructions.
const STEP_FUEL: u64 = 60;
/// An intrinsic takes about as long to simulate as this many instructions.
const INTRINSIC_FUEL: u64 = 20;

pub struct Settings {
    pub checks: bool,
    /// The most instructions that the run may take.
    pub limit: u64,
    /// `argv`, from the program's name on.
    pub arguments: Vec<String>,
    pub input: Vec<u8>,
    /// The files that the program finds when it starts.
    pub folder: Folder,
}

/// One call of an intrinsic.
#[derive(Clone, Copy, Default)]
pub struct Executed {
    pub intrinsic: IntrinsicId,
    pub step: u64,
    pub sources: [Vector; 4],
    pub immediate: u8,
    /// What was passed for each source: a pointer to a vector or to memory, or a number.
    pub arguments: [u64; 4],
    /// Where a vector result went.
    pub target: u64,
    pub touched: Option<MemoryAccess>,
}

#[derive(Clone)]
pub struct SimdMachine {
    pub settings: Rc<Settings>,
    pub intrinsics: Rc<Bindings>,
    pub memory: Memory,
    pub process: Process,
    pub host: Host,
    pub reports: Rc<Reports>,
    pub counter: Counter,
    pub step: u64,
    /// The latest calls of intrinsics, oldest first.
    pub recent: VecDeque<Executed>,
    /// The first step with an intrinsic that computes from vectors.
    pub first_computation: Option<u64>,
    pub probe: Probe,
    calls: u64,
    /// A call that was reached, and left for the next step.
    pending: Option<u32>,
    /// The registers that the instructions are run on. They hold nothing between calls.
    file: File,
}

impl SimdMachine {
    /// The program must have a `main`. This fails if its globals alone are past the limit of
    /// memory.
    pub fn new(program: &Rc<Program>, settings: Settings) -> Result<Self, Fault> {
        let mut memory = Memory::default();
        let host =
            Host::new(program, &settings.arguments, &mut memory).map_err(|raised| raised.fault)?;
        let intrinsics = Bindings::new(program);
        Ok(Self {
            counter: Counter::new(&host.image, &intrinsics),
            process: Process::new(&settings.input, &settings.folder),
            settings: Rc::new(settings),
            intrinsics: Rc::new(intrinsics),
            memory,
            host,
            reports: Rc::default(),
            step: 0,
            recent: VecDeque::new(),
            first_computation: None,
            probe: Probe::default(),
            calls: 0,
            pending: None,
            file: File::default(),
        })
    }

    /// The intrinsic that the latest step ran last.
    pub fn fresh(&self) -> Option<&Executed> {
        self.recent.back().filter(|done| done.step == self.step)
    }

    /// Whether the latest step ended at a call of an intrinsic, before running it.
    pub fn is_at_intrinsic(&self) -> bool {
        self.pending.is_some()
    }

    fn remember(&mut self, done: Executed) {
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        let takes_vectors = matches!(
            self.intrinsics[done.intrinsic].parameters[..],
            [Kind::Vector(..), ..]
        );
        if self.first_computation.is_none() && takes_vectors {
            self.first_computation = Some(self.step);
        }
        self.recent.push_back(done);
        self.calls += 1;
    }

    fn spent(&self) -> u64 {
        self.host.instructions + INTRINSIC_FUEL * self.calls
    }

    fn report(&mut self, fault: Fault) {
        self.host.report(
            fault,
            self.step,
            self.settings.checks,
            &self.memory,
            &mut self.reports,
        );
    }

    /// Runs up to the next intrinsic and through it. Returns false once the step is over.
    fn advance(&mut self) -> Outcome<bool> {
        let request = match self.pending.take() {
            Some(call) => Some(Request::Service(Service::Intrinsic, call)),
            None => self.host.resume(
                &mut self.memory,
                &mut self.process,
                self.settings.checks,
                &mut self.counter,
                &mut self.probe,
            )?,
        };
        let call = match request {
            Some(Request::Service(Service::Intrinsic, call)) => call,
            Some(_) => return Err(Fault::NotFunction.into()),
            None => return Ok(false),
        };
        let intrinsics = self.intrinsics.clone();
        let id = intrinsics
            .of_call(&self.host.image, call)
            .ok_or(Fault::NotFunction)?;
        let is_second_of_step = self.fresh().is_some() && intrinsics[id].work != Work::Cast;
        if is_second_of_step && !self.host.fast_forwarded {
            self.pending = Some(call);
            return Ok(false);
        }
        self.execute(id, &intrinsics[id], call)?;
        Ok(true)
    }
}

impl Machine for SimdMachine {
    fn halted(&self) -> bool {
        self.reports.fatal.is_some() || self.host.has_ended()
    }

    fn step(&mut self) -> u64 {
        let before = self.spent();
        self.step += 1;
        self.host.begin_step();
        if self.pending.is_some() {
            self.host.continue_statement();
        }
        while self.reports.fatal.is_none() {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(raised) => self.report(raised.fault),
            }
        }
        if self.spent() >= self.settings.limit && !self.halted() {
            self.report(Fault::Limit(Limit::Instructions));
        }
        self.spent() - before + STEP_FUEL
    }

    fn progress(&self) -> f32 {
        (self.spent() as f32 / self.settings.limit as f32).min(0.999)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.memory.table_bytes()
            + self.host.bytes()
            + REMEMBERED * size_of::<Executed>()
            + size_of_val(&*self.counter.by_routine)
    }

    fn bytes_kept_by_clones(&self) -> usize {
        self.memory.bytes_kept_by_clones()
    }
}

impl Progress for SimdMachine {
    fn work(&self) -> Budget {
        Budget {
            spent: self.spent(),
            limit: self.settings.limit,
        }
    }

    fn nests(&self) -> [Nest; 2] {
        [self.host.nest(&self.memory), Nest::new()]
    }
}
