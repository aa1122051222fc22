//! A host with one GPU. A step is one statement of the host, or of one warp.
//!
//! A kernel runs to its end as soon as it is launched. Only the clocks, `printf` and the check for a missing
//! `cudaDeviceSynchronize` know that on real hardware the host would have gone on meanwhile.

mod access;
mod collectives;
mod counts;
mod execution;
mod grid;
mod kernel;
mod launch;
mod limits;
mod observation;
mod platform;
mod progress;
mod races;
mod rehearsal;
mod runtime;
mod services;
pub mod timing;
pub mod traffic;
mod warp;

pub use access::Access;
pub use counts::{Counts, Traffic};
pub use grid::Grid;
pub use kernel::Kernel;
pub use launch::{Launch, MOST_LAUNCHES_KEPT, Profile};
pub use lockstep_vm::shape::{Illegal, Shape, ThreadId};
pub use platform::Cuda;
pub use races::MAX_THREADS;
pub use rehearsal::{Passed, Rehearsal, rehearse};
pub use warp::{Block, Row, State, Warp};

use grid::Turn;
use lockstep_cc::ir::{Program, Variable};
use lockstep_gpu::devices::Device;
use lockstep_parts::Machine;
use lockstep_vm::fault::{Fault, Limit, Raised, Reports};
use lockstep_vm::host::{Host, Request};
use lockstep_vm::inspect::{self, Whereabouts};
use lockstep_vm::libc::Process;
use lockstep_vm::memory::{Memory, PAGE};
use std::rc::Rc;

pub const CONSTANT_BYTES: u32 = 64 << 10;
/// A warp's instruction counts as this many of the host's towards the limit, since it takes that much longer.
pub const WARP_WORK: u64 = 4;
/// About what a warp's step costs, in the units of [`Machine::step`].
const STEP_FUEL: u64 = 60;

#[derive(Clone)]
pub struct Settings {
    pub device: Device,
    pub checks: bool,
    pub timing: bool,
    pub policy: timing::Policy,
    /// For each thread, in place of the estimate.
    pub registers: Option<u32>,
    /// In instructions.
    pub limit: u64,
    /// `argv`, from the program's name on.
    pub arguments: Vec<String>,
    pub input: Vec<u8>,
}

/// Counts that never go down, for finding one's way along a run.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub warps_begun: u64,
    /// A launch counts as both kinds of stop.
    pub warp_stops: u64,
    pub block_stops: u64,
}

#[derive(Clone)]
pub struct CudaMachine {
    pub settings: Rc<Settings>,
    pub memory: Memory,
    pub process: Process,
    pub host: Host,
    /// The launch that is running.
    pub grid: Option<Box<Grid>>,
    /// That one, or else the last.
    pub latest: Option<Launch>,
    pub launches: Rc<Vec<Launch>>,
    pub launch_count: u64,
    /// Each kernel that has been launched, with the counts of its finished launches.
    pub kernels: Vec<(Rc<Kernel>, Rc<[Counts]>)>,
    pub profile: Option<Rc<Profile>>,
    pub reports: Rc<Reports>,
    pub step: u64,
    /// Of all the finished launches.
    pub cycles: u64,
    /// Over PCI Express: bytes and nanoseconds.
    pub copied: (u64, f64),
    /// The program ended without waiting for what its kernels printed.
    pub lost_output: bool,
    /// The tally of all but the running launch.
    earlier: Tally,
    /// Towards the limit, besides the host's instructions.
    work: u64,
    last_error: u64,
    /// When the GPU will have done all that it has been given.
    queue_end: u64,
    unflushed: Vec<u8>,
    /// Kernels that have set their own limit on shared memory, and that limit.
    opted_in: Vec<(u32, u32)>,
}

impl CudaMachine {
    /// The program must have a `main`. It fails if its globals alone are past the limit of memory.
    pub fn new(program: &Rc<Program>, settings: Rc<Settings>) -> Result<Self, Fault> {
        let mut memory = Memory::default();
        let host =
            Host::new(program, &settings.arguments, &mut memory).map_err(|raised| raised.fault)?;
        let (grid, latest, launches, launch_count, kernels, profile, reports, step) =
            Default::default();
        let (
            cycles,
            copied,
            lost_output,
            earlier,
            work,
            last_error,
            queue_end,
            unflushed,
            opted_in,
        ) = Default::default();
        let process = Process::new(&settings.input);
        Ok(Self {
            settings,
            memory,
            process,
            host,
            grid,
            latest,
            launches,
            launch_count,
            kernels,
            profile,
            reports,
            step,
            cycles,
            copied,
            lost_output,
            earlier,
            work,
            last_error,
            queue_end,
            unflushed,
            opted_in,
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

    fn spent(&self) -> u64 {
        self.work + self.host.instructions
    }

    pub fn host_variables(&self) -> Vec<(&Variable, Whereabouts)> {
        self.host.variables(&self.memory)
    }

    /// Those of a thread of the running block. `None` if it has not begun.
    pub fn thread_variables(&self, thread: u32) -> Option<Vec<(&Variable, Whereabouts)>> {
        let (grid, lane) = (self.grid.as_deref()?, thread as usize % 32);
        let (warp, image) = (
            grid.resident.front()?.warps.get(thread as usize / 32)?,
            &grid.kernel.image,
        );
        Some(inspect::variables(
            &warp.thread,
            image,
            &self.memory,
            warp.whereabouts(image, lane)?,
            lane,
        ))
    }

    fn report_on_host(&mut self, Raised { fault, .. }: Raised) {
        self.host.report(
            fault,
            self.step,
            self.settings.checks,
            &self.memory,
            &mut self.reports,
        );
    }

    /// It ends early at a launch or a report, so that each has a step to show it.
    fn step_host(&mut self) {
        self.step += 1;
        self.host.begin_step();
        while self.grid.is_none() && self.reports.fatal.is_none() {
            let outcome = match self.host.resume(
                &mut self.memory,
                &mut self.process,
                self.settings.checks,
                &mut (),
            ) {
                Ok(None) => break,
                Ok(Some(Request::Service(service, call))) => self.serve(service, call),
                Ok(Some(Request::Launch(call))) => self.launch(call),
                Err(raised) => Err(raised),
            };
            outcome.unwrap_or_else(|raised| self.report_on_host(*raised));
        }
        if self.spent() >= self.settings.limit && !self.halted() && self.grid.is_none() {
            self.report_on_host(Raised {
                lane: 0,
                fault: Fault::Limit(Limit::Instructions),
            });
        }
        if self.host.has_ended() {
            self.lost_output = !self.unflushed.is_empty();
            self.synchronize()
                .unwrap_or_else(|raised| self.report_on_host(*raised));
        }
    }

    /// Returns the steps taken.
    fn step_grid(&mut self, steps: u64) -> u64 {
        // The limit is looked at only every so many steps, at the same ones however the run is sliced.
        const CHECKED_EVERY: u64 = 4096;
        let (steps, spent) = (
            steps.min(CHECKED_EVERY - self.step % CHECKED_EVERY),
            self.spent(),
        );
        let Some(grid) = &mut self.grid else { return 0 };
        let (memory, settings, reports) = (&mut self.memory, &*self.settings, &mut self.reports);
        let mut turn = Turn {
            memory,
            settings,
            reports,
            last_step: self.step + steps,
            steps_left: steps,
            work: 0,
        };
        let (finished, taken) = (grid.run(&mut turn), steps - turn.steps_left);
        self.step += taken;
        self.work += WARP_WORK * turn.work;
        if !finished
            && self.step.is_multiple_of(CHECKED_EVERY)
            && spent + WARP_WORK * turn.work >= settings.limit
            && turn.reports.fatal.is_none()
        {
            let lane = grid
                .running()
                .map_or(0, |(_, warp)| warp.next().0.trailing_zeros() as usize % 32);
            grid.report(
                Raised {
                    lane,
                    fault: Fault::Limit(Limit::Instructions),
                },
                &mut turn,
            );
        }
        if finished {
            self.finish_launch();
        }
        taken
    }

    fn own_pages(&self) -> usize {
        self.memory.in_use as usize / PAGE
            + self
                .grid
                .as_ref()
                .map_or(0, |grid| grid.commons.history.pages())
    }
}

impl Machine for CudaMachine {
    fn halted(&self) -> bool {
        self.reports.fatal.is_some() || self.host.has_ended()
    }

    fn step(&mut self) -> u64 {
        u64::MAX - self.run(1, u64::MAX).1
    }

    fn run(&mut self, most: u64, mut fuel: u64) -> (u64, u64) {
        let first = self.step;
        while self.step - first < most && fuel > 0 && !self.halted() {
            let before = self.spent();
            if self.grid.is_some() {
                self.step_grid((most - (self.step - first)).min(fuel.div_ceil(STEP_FUEL)));
            } else {
                self.step_host();
            }
            fuel = fuel.saturating_sub(self.spent() - before + STEP_FUEL);
        }
        (self.step - first, fuel)
    }

    /// Inside a launch, it is the share of the grid that is done. Otherwise nothing is known but the limit.
    fn progress(&self) -> f32 {
        let of_limit = (self.spent() as f32 / self.settings.limit as f32).min(0.999);
        let of_grid = self.grid.as_ref().map_or(0.0, |grid| {
            (grid.dealt as usize - grid.resident.len()) as f32 / (grid.shape.blocks() + 1) as f32
        });
        of_limit.max(of_grid)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.memory.table_bytes()
            + self.host.bytes()
            + self
                .grid
                .as_ref()
                .map_or(0, |grid| grid.bytes() + grid.printed().len())
    }

    fn bytes_kept_by_clones(&self) -> usize {
        self.memory.pages.bytes_besides(self.own_pages())
    }
}
