//! A host whose vector unit is on show: it keeps its latest intrinsics, and counts its operations.
//!
//! A step is one statement, or as much of one as runs one intrinsic. The unit itself is
//! `lockstep-immintrin`. If the program has threads, `host` is whichever of them ran last.

mod platform;

pub use lockstep_immintrin::{Executed, Kind, Operations};
pub use platform::X86;

use lockstep_cc::ir::Program;
use lockstep_immintrin::{Bindings, Counter, INTRINSIC_FUEL, Ran, Work};
use lockstep_parts::Machine;
use lockstep_parts::probe::Probe;
use lockstep_simd::File;
use lockstep_threads::{Hosting, Seat, Threads};
use lockstep_vm::fault::{Fault, Limit, Outcome, Reports};
use lockstep_vm::host::{Host, Request};
use lockstep_vm::image::Service;
use lockstep_vm::libc::{Folder, Process};
use lockstep_vm::memory::{Memory, Object};
use lockstep_vm::progress::{Budget, Nest, Progress};
use std::collections::VecDeque;
use std::rc::Rc;

/// This many calls are kept, which is enough to tell what the vectors in scope were last used as.
const REMEMBERED: usize = 16;
/// Ending a step takes about as long to simulate as this many instructions.
const STEP_FUEL: u64 = 60;

pub struct Settings {
    pub checks: bool,
    /// The most instructions that the run may take.
    pub limit: u64,
    /// `argv`, from the program's name on.
    pub arguments: Vec<String>,
    pub input: Vec<u8>,
    /// The files that the program finds when it starts.
    pub folder: Folder,
    /// `OMP_NUM_THREADS`.
    pub threads: u32,
}

#[derive(Clone)]
pub struct SimdMachine {
    pub settings: Rc<Settings>,
    pub intrinsics: Rc<Bindings>,
    pub memory: Memory,
    pub process: Process,
    pub host: Host,
    pub threads: Option<Threads>,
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
        let mut intrinsics = Bindings::new(program);
        intrinsics.use_host_vectors();
        let mut process = Process::new(&settings.input, &settings.folder);
        process.system.processors = settings.threads;
        Ok(Self {
            threads: threads_for(&host, &settings),
            counter: Counter::new(&host.image, &intrinsics),
            process,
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

    /// How far past a multiple of 32 an object starts.
    pub fn skew(&self, object: &Object) -> u32 {
        lockstep_immintrin::skew(&self.host.image.program, object)
    }

    fn seated(&mut self) -> Option<(&mut Threads, Seat<'_>)> {
        let seat = Seat {
            host: &mut self.host,
            memory: &mut self.memory,
            process: &mut self.process,
            probe: &mut self.probe,
        };
        Some((self.threads.as_mut()?, seat))
    }

    /// Runs an intrinsic. A fault that is not fatal is returned after the work is done.
    fn execute(&mut self, call: u32) -> Outcome {
        let intrinsics = &self.intrinsics;
        let footprint = self
            .threads
            .as_ref()
            .map(|_| intrinsics.footprint(&self.host, call));
        let Ran { executed, checked } =
            intrinsics.run(call, &mut self.host, &mut self.memory, &mut self.file)?;
        if intrinsics[executed.intrinsic].work != Work::Cast {
            self.remember(executed);
        }
        for &(bytes, write) in footprint.iter().flatten().flatten() {
            if let Some((threads, seat)) = self.seated() {
                threads.touch(bytes, write, seat);
            }
        }
        checked
    }

    fn remember(&mut self, mut done: Executed) {
        done.step = self.step;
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
        let threads = self.threads.as_ref();
        threads.map_or(self.host.instructions, Threads::fuel) + INTRINSIC_FUEL * self.calls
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

    fn resume(&mut self) -> Outcome<Option<Request>> {
        if let Some((threads, seat)) = self.seated() {
            return threads.resume(seat);
        }
        self.host.resume(
            &mut self.memory,
            &mut self.process,
            self.settings.checks,
            &mut self.counter,
            &mut self.probe,
        )
    }

    /// Runs up to the next intrinsic and through it. Returns false once the step is over.
    fn advance(&mut self) -> Outcome<bool> {
        let request = match self.pending.take() {
            Some(call) => Some(Request::Service(Service::Intrinsic, call)),
            None => self.resume()?,
        };
        let call = match request {
            Some(Request::Service(Service::Intrinsic, call)) => call,
            Some(_) => return Err(Fault::NotFunction.into()),
            None => return Ok(false),
        };
        let intrinsics = &self.intrinsics;
        let id = intrinsics
            .of_call(&self.host.image, call)
            .ok_or(Fault::NotFunction)?;
        let is_second_of_step = self.fresh().is_some() && intrinsics[id].work != Work::Cast;
        if is_second_of_step && !self.host.fast_forwarded {
            self.pending = Some(call);
            return Ok(false);
        }
        self.execute(call)?;
        Ok(true)
    }
}

/// A program with no threads runs on the host alone.
fn threads_for(host: &Host, settings: &Settings) -> Option<Threads> {
    if !Threads::are_used_by(&host.image) {
        return None;
    }
    let hosting = Hosting {
        threads: settings.threads,
        seed: 1,
        checks: settings.checks,
        limit: settings.limit,
    };
    let mut threads = Threads::new(host, hosting);
    threads.leave_intrinsics();
    Some(threads)
}

impl Machine for SimdMachine {
    fn halted(&self) -> bool {
        self.reports.fatal.is_some() || self.host.has_ended()
    }

    fn step(&mut self) -> u64 {
        let before = self.spent();
        self.step += 1;
        let step = self.step;
        let is_at_intrinsic = self.is_at_intrinsic();
        match self.seated() {
            Some((threads, seat)) => threads.begin_step(step, is_at_intrinsic, seat),
            None => self.host.begin_step(),
        }
        if is_at_intrinsic {
            self.host.continue_statement();
        }
        while self.reports.fatal.is_none() {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(raised) => self.report(raised.fault),
            }
        }
        if let Some(counter) = self.threads.as_ref().and_then(Threads::counter) {
            self.counter.by_routine.clone_from(&counter.by_routine);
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
            + self.threads.as_ref().map_or(0, Threads::bytes)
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
