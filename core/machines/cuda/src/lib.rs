//! A host with one GPU. A step is one statement of the host, or of one warp.
//!
//! ```text
//! CudaMachine ─┬─ Host           runs `main`; `runtime` answers its calls to CUDA
//!              ├─ Memory         the host's objects and the GPU's, each with its access rights
//!              └─ Grid           the launch that is running, if there is one
//!                  ├─ Block ── Warp ── 32 lanes    `execution` runs one warp at a time
//!                  └─ LaunchState                  counts, and the shadow memory of `races`
//! ```
//!
//! A kernel runs to its end as soon as it is launched. Only the clocks, `printf` and the check for
//! a missing `cudaDeviceSynchronize` know that on real hardware the host would have gone on
//! meanwhile. How long the kernel would have taken is worked out afterwards, by [`timing`].

mod access;
mod atomics;
mod barrier;
mod collectives;
mod counts;
pub mod debugging;
mod escape;
mod execution;
mod grid;
mod headers;
mod inspection;
mod kernel;
mod launch;
mod limits;
mod mask;
mod observation;
mod platform;
mod profiling;
mod progress;
mod queries;
mod races;
mod rehearsal;
mod runtime;
mod services;
mod threading;
pub mod timing;
pub mod traffic;
mod warp;

pub use access::Access;
pub use collectives::Shuffle;
pub use counts::{Counts, Traffic};
pub use grid::Grid;
pub use kernel::Kernel;
pub use launch::{Launch, LaunchedKernel, MOST_LAUNCHES_KEPT, Profile};
pub use lockstep_vm::shape::{Illegal, Shape, ThreadId};
pub use mask::has_lane;
pub use platform::Cuda;
pub use races::MAX_THREADS;
pub use rehearsal::{Passed, Rehearsal, rehearse};
pub use warp::{Block, Lanes, Row, State, Warp};

use grid::Slice;
use lockstep_cc::ir::{FunctionId, Program, Variable};
use lockstep_gpu::devices::Device;
use lockstep_parts::probe::Probe;
use lockstep_parts::{Machine, Ran};
use lockstep_threads::{Hosting, Threads};
use lockstep_vm::fault::{Fault, Limit, Raised, Reports};
use lockstep_vm::host::{Host, Request};
use lockstep_vm::inspect::{self, Whereabouts};
use lockstep_vm::libc::{Folder, Process};
use lockstep_vm::memory::{Memory, PAGE};
use mask::first_lane;
use std::rc::Rc;
use threading::InRuntime;

/// The size of `__constant__` memory.
pub const CONSTANT_BYTES: u32 = 64 << 10;
/// A warp's instruction counts as this many of the host's towards the limit, since it takes that
/// much longer to simulate.
const WARP_WORK: u64 = 4;
/// About what a warp's step costs, in the units of [`Machine::step`].
const STEP_FUEL: u64 = 60;
/// Inside a launch, the limit is checked only at multiples of this many steps. So a run stops at
/// the same step however it is cut into slices.
const LIMIT_CHECK_INTERVAL: u64 = 4096;

#[derive(Clone)]
pub struct Settings {
    pub device: Device,
    /// Whether to look for races, divergent barriers and reads of memory that was never set.
    pub checks: bool,
    /// Whether to count memory traffic and run the timing model.
    pub timing: bool,
    pub policy: timing::Policy,
    /// The registers of each thread, in place of our estimate.
    pub registers: Option<u32>,
    /// The most instructions that the run may take.
    pub limit: u64,
    /// `argv`, from the program's name on.
    pub arguments: Vec<String>,
    pub input: Vec<u8>,
    /// The host's `OMP_NUM_THREADS`.
    pub host_threads: u32,
    /// The files that the program finds when it starts.
    pub folder: Folder,
}

/// Counts that never go down, for finding one's way along a run.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub warps_begun: u64,
    /// A launch counts as both kinds of stop.
    pub warp_stops: u64,
    pub block_stops: u64,
}

/// All the copies between the host and the GPU so far.
#[derive(Clone, Copy, Default)]
pub struct Copies {
    pub bytes: u64,
    pub nanoseconds: f64,
}

/// A kernel's own limit on shared memory, from `cudaFuncSetAttribute`.
#[derive(Clone, Copy)]
struct SharedLimit {
    function: FunctionId,
    bytes: u32,
}

#[derive(Clone)]
pub struct CudaMachine {
    pub settings: Rc<Settings>,
    pub memory: Memory,
    pub process: Process,
    pub host: Host,
    /// The host's cores, if the program has threads or intrinsics.
    pub threads: Option<Threads>,
    /// The launch that is running.
    pub grid: Option<Box<Grid>>,
    /// The record of the running launch, or else of the last one.
    pub latest: Option<Launch>,
    /// The finished launches, up to [`MOST_LAUNCHES_KEPT`] of them.
    pub launches: Rc<Vec<Launch>>,
    pub launch_count: u64,
    pub kernels: Vec<LaunchedKernel>,
    pub profile: Option<Rc<Profile>>,
    pub reports: Rc<Reports>,
    pub step: u64,
    /// The cycles of all the finished launches.
    pub cycles: u64,
    pub copied: Copies,
    /// The program ended without waiting for what its kernels printed.
    pub lost_output: bool,
    pub probe: Probe,
    /// The tally of all but the running launch.
    earlier: Tally,
    /// What has counted towards the limit, besides the host's instructions.
    work: u64,
    /// What `cudaGetLastError` will return.
    last_error: u64,
    /// A call that the host's thread has put off, so that the threads behind it come first.
    deferred: Option<Request>,
    /// Those two, for each of the host's other threads.
    set_aside: Vec<InRuntime>,
    /// The time in nanoseconds at which the GPU will have done all that it has been given.
    queue_end: u64,
    /// What kernels have printed since the host last waited for the GPU.
    unflushed: Vec<u8>,
    /// A later limit for a kernel overrules an earlier one.
    shared_limits: Vec<SharedLimit>,
}

impl CudaMachine {
    /// The program must have a `main`. This fails if its globals alone do not fit in memory.
    pub fn new(program: &Rc<Program>, settings: Rc<Settings>) -> Result<Self, Fault> {
        let mut memory = Memory::default();
        let host =
            Host::new(program, &settings.arguments, &mut memory).map_err(|raised| raised.fault)?;
        let mut process = Process::new(&settings.input, &settings.folder);
        process.system.processors = settings.host_threads;
        let hosting = Hosting {
            threads: settings.host_threads,
            seed: 1,
            checks: settings.checks,
            limit: settings.limit,
        };
        Ok(Self {
            threads: Threads::are_needed_by(&host.image).then(|| Threads::new(&host, hosting)),
            process,
            settings,
            memory,
            host,
            grid: None,
            latest: None,
            launches: Rc::default(),
            launch_count: 0,
            kernels: Vec::new(),
            profile: None,
            reports: Rc::default(),
            step: 0,
            cycles: 0,
            copied: Copies::default(),
            lost_output: false,
            probe: Probe::default(),
            earlier: Tally::default(),
            work: 0,
            last_error: 0,
            deferred: None,
            set_aside: Vec::new(),
            queue_end: 0,
            unflushed: Vec::new(),
            shared_limits: Vec::new(),
        })
    }

    pub fn tally(&self) -> Tally {
        self.tally_with(self.grid.as_deref())
    }

    fn tally_with(&self, grid: Option<&Grid>) -> Tally {
        grid.map_or(self.earlier, |grid| Tally {
            warps_begun: self.earlier.warps_begun + grid.warps_begun,
            warp_stops: self.earlier.warp_stops + grid.warp_stops,
            block_stops: self.earlier.block_stops + grid.block_stops,
        })
    }

    /// How much of the limit the run has used.
    fn spent(&self) -> u64 {
        let threads = self.threads.as_ref();
        self.work + threads.map_or(self.host.instructions, Threads::fuel)
    }

    pub fn host_variables(&self) -> Vec<(&Variable, Whereabouts)> {
        self.host.variables(&self.memory)
    }

    /// The variables of a thread of the running block. `None` if the thread has not begun.
    pub fn thread_variables(&self, thread: u32) -> Option<Vec<(&Variable, Whereabouts)>> {
        let grid = self.grid.as_deref()?;
        let image = &grid.kernel.image;
        let warp = grid.resident.front()?.warps.get(thread as usize / 32)?;
        let lane = thread as usize % 32;
        let scope = warp.scope(image, lane, self.probe.has_stopped())?;
        Some(inspect::variables(
            &warp.thread,
            image,
            &self.memory,
            scope,
            lane,
        ))
    }

    fn report_on_host(&mut self, fault: Fault) {
        self.host.report(
            fault,
            self.step,
            self.settings.checks,
            &self.memory,
            &mut self.reports,
        );
    }

    /// Runs one statement of the host. The step ends early at a launch or a fatal fault, so that
    /// each has a step to show it.
    fn step_host(&mut self) {
        self.step += 1;
        self.begin_host_step();
        self.probe.worker = debugging::HOST;
        while self.grid.is_none() && self.reports.fatal.is_none() {
            let outcome = match self.resume_host() {
                Ok(None) => break,
                Ok(Some(Request::Service(service, call))) => self.serve(service, call),
                Ok(Some(Request::Launch(call))) => self.launch(call),
                Err(raised) => Err(raised),
            };
            if let Err(raised) = outcome {
                self.report_on_host(raised.fault);
            }
        }
        if self.spent() >= self.settings.limit && !self.halted() && self.grid.is_none() {
            self.report_on_host(Fault::Limit(Limit::Instructions));
        }
        if self.host.has_ended() {
            self.lost_output = !self.unflushed.is_empty();
            if let Err(raised) = self.synchronize() {
                self.report_on_host(raised.fault);
            }
        }
    }

    /// Runs the launch for at most this many steps.
    fn step_grid(&mut self, most: u64) {
        let steps = most.min(LIMIT_CHECK_INTERVAL - self.step % LIMIT_CHECK_INTERVAL);
        let spent_before = self.spent();
        let Some(grid) = &mut self.grid else { return };
        let mut slice = Slice {
            memory: &mut self.memory,
            settings: &self.settings,
            reports: &mut self.reports,
            probe: &mut self.probe,
            last_step: self.step + steps,
            steps_left: steps,
            work: 0,
        };
        let finished = grid.run(&mut slice);
        let work = WARP_WORK * slice.work;
        self.step += steps - slice.steps_left;
        self.work += work;
        if finished {
            self.finish_launch();
            return;
        }

        let is_over_limit = self.step.is_multiple_of(LIMIT_CHECK_INTERVAL)
            && spent_before + work >= self.settings.limit;
        if is_over_limit && slice.reports.fatal.is_none() {
            let raised = Raised {
                lane: grid.first_running_lane(),
                fault: Fault::Limit(Limit::Instructions),
            };
            grid.report(raised, &mut slice);
        }
    }

    /// The pages that this machine holds, in memory and in shadow memory.
    fn own_pages(&self) -> usize {
        let shadow = self
            .grid
            .as_ref()
            .map_or(0, |grid| grid.launch.shadow.pages());
        self.memory.in_use as usize / PAGE + shadow
    }
}

impl Machine for CudaMachine {
    fn halted(&self) -> bool {
        self.reports.fatal.is_some() || self.host.has_ended()
    }

    fn step(&mut self) -> u64 {
        u64::MAX - self.run(1, u64::MAX).fuel_left
    }

    fn run(&mut self, most: u64, mut fuel: u64) -> Ran {
        let first = self.step;
        while self.step - first < most && fuel > 0 && !self.halted() && !self.probe.has_stopped() {
            let before = self.spent();
            if self.grid.is_some() {
                let steps_left = most - (self.step - first);
                self.step_grid(steps_left.min(fuel.div_ceil(STEP_FUEL)));
            } else {
                self.step_host();
            }
            fuel = fuel.saturating_sub(self.spent() - before + STEP_FUEL);
        }
        Ran {
            steps: self.step - first,
            fuel_left: fuel,
        }
    }

    /// Inside a launch, this is the share of the grid that is done. Otherwise nothing is known but
    /// how much of the limit is used.
    fn progress(&self) -> f32 {
        let of_limit = (self.spent() as f32 / self.settings.limit as f32).min(0.999);
        let of_grid = self.grid.as_ref().map_or(0.0, |grid| {
            grid.finished_blocks() as f32 / (grid.shape.blocks() + 1) as f32
        });
        of_limit.max(of_grid)
    }

    fn bytes(&self) -> usize {
        let grid = self
            .grid
            .as_ref()
            .map_or(0, |grid| grid.bytes() + grid.printed().len());
        let threads = self.threads.as_ref().map_or(0, Threads::bytes);
        size_of::<Self>() + self.memory.table_bytes() + self.host.bytes() + threads + grid
    }

    fn bytes_kept_by_clones(&self) -> usize {
        self.memory.pages.bytes_besides(self.own_pages())
    }
}
