//! The start and the end of a launch.

use super::access::LaunchState;
use super::escape::{ANYWHERE, GLOBALS};
use super::kernel::{Kernel, MOST_SHARED_BYTES};
use super::races::{MAX_THREADS, Releases, ShadowMemory};
use super::timing::{Cache, Queues, Sample, Timing};
use super::{Counts, CudaMachine, Grid, Illegal, Shape};
use lockstep_cc::ir::{FunctionId, Side};
use lockstep_gpu::capability::STATIC_SHARED_LIMIT;
use lockstep_gpu::occupancy::{self, Fit};
use lockstep_vm::fault::{Fault, Limit, Outcome};
use lockstep_vm::image::Callee;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{Kind, Origin, number_of};
use std::rc::Rc;

pub const MOST_LAUNCHES_KEPT: usize = 1000;
/// What a launch counts as towards the limit, in instructions.
pub(super) const LAUNCH_WORK: u64 = 500;
/// What timing one traced instruction counts as towards the limit.
const TIMING_WORK: u64 = 8;
/// No GPU gives a thread more registers than this.
const MOST_REGISTERS: u32 = 255;

/// A kernel that the program has used.
#[derive(Clone)]
pub struct LaunchedKernel {
    pub kernel: Rc<Kernel>,
    /// The counts of each statement, over the kernel's finished launches.
    pub counts: Rc<[Counts]>,
}

/// How a kernel's blocks fit on an SM.
#[derive(Clone, Copy)]
pub(super) struct Residency {
    /// The registers of each thread.
    pub registers: u32,
    pub blocks_per_sm: u32,
}

/// A launch that has begun.
#[derive(Clone)]
pub struct Launch {
    pub kernel: Rc<Kernel>,
    pub shape: Shape,
    pub arguments: Rc<[u64]>,
    pub registers: u32,
    pub blocks_per_sm: u32,
    /// The first and last steps of its warps. The last is 0 until it has finished.
    pub first_step: u64,
    pub last_step: u64,
    /// The warps that had begun before it.
    pub earlier_warps: u64,
    pub instructions: u64,
    pub cycles: u64,
    /// The counts of all its statements together. They are zero until it has finished.
    pub counts: Counts,
}

/// What the timing model found for the launch that took longest.
pub struct Profile {
    pub launch: Launch,
    pub sample: Sample,
    pub timing: Timing,
}

impl CudaMachine {
    /// The kernel that a function pointer points to. It is linked when it is first used.
    pub(super) fn kernel_at(&mut self, pointer: u64) -> Outcome<Rc<Kernel>> {
        let program = &self.host.image.program;
        let is_kernel = |&function: &FunctionId| {
            program
                .functions
                .get(function.index())
                .is_some_and(|function| function.side == Side::Kernel)
        };
        let function = FunctionId::at(pointer)
            .filter(is_kernel)
            .ok_or(Fault::NotFunction)?;
        if let Some(index) = self.kernel_index(function) {
            return Ok(self.kernels[index].kernel.clone());
        }
        let kernel = Rc::new(Kernel::new(program, function));
        self.kernels.push(LaunchedKernel {
            kernel: kernel.clone(),
            counts: vec![Counts::default(); kernel.image.statements.len() + 1].into(),
        });
        Ok(kernel)
    }

    fn kernel_index(&self, function: FunctionId) -> Option<usize> {
        self.kernels
            .iter()
            .position(|known| known.kernel.function == function)
    }

    fn counts_of(&mut self, kernel: &Kernel) -> &mut Rc<[Counts]> {
        let index = self.kernel_index(kernel.function).unwrap_or(0);
        &mut self.kernels[index].counts
    }

    /// Our own estimate of the registers never stops a launch: it is lowered until a block fits.
    pub(super) fn residency(
        &self,
        kernel: &Kernel,
        threads: u32,
        dynamic_shared: u64,
    ) -> Residency {
        let dynamic_shared = dynamic_shared.min(MOST_SHARED_BYTES.into()) as u32;
        let shared = dynamic_shared.saturating_add(kernel.static_shared);
        let blocks = |registers| {
            let needs = occupancy::Kernel {
                threads,
                registers,
                shared,
            };
            Fit::new(&self.settings.device.sm, needs).blocks
        };
        let estimate = || {
            (1..=kernel.registers.min(MOST_REGISTERS))
                .rev()
                .find(|&registers| blocks(registers) > 0)
                .unwrap_or(1)
        };
        let registers = self.settings.registers.unwrap_or_else(estimate);
        Residency {
            registers,
            blocks_per_sm: blocks(registers),
        }
    }

    /// The most shared memory that one block may have, static and dynamic together.
    pub(super) fn shared_allowed(&self, kernel: &Kernel) -> u32 {
        let own = self
            .shared_limits
            .iter()
            .rfind(|limit| limit.function == kernel.function);
        let bytes = own.map_or(STATIC_SHARED_LIMIT, |limit| limit.bytes);
        bytes.min(self.settings.device.sm.block_shared)
    }

    /// Makes the checks that the CUDA runtime makes of a launch.
    fn check(&self, kernel: &Kernel, shape: &Shape) -> Result<Residency, Illegal> {
        crate::limits::check_sizes(shape, &self.settings.device)?;
        let shared = shape.shared.saturating_add(kernel.static_shared.into());
        let allowed = self.shared_allowed(kernel);
        if shared > allowed.into() {
            return Err(Illegal::Shared {
                given: shared,
                limit: allowed,
            });
        }
        let residency = self.residency(kernel, shape.threads(), shape.shared);
        if residency.blocks_per_sm == 0 {
            let needed = u64::from(residency.registers) * u64::from(shape.threads());
            return Err(Illegal::Registers {
                given: needed,
                limit: self.settings.device.sm.block_registers,
            });
        }
        Ok(residency)
    }

    /// The function pointer that the host is launching.
    pub(super) fn launched_pointer(&self, call: u32) -> Option<u64> {
        match self.host.image.calls[call as usize].callee {
            Callee::Pointer(register) => Some(self.host.thread.wide[register as usize][0]),
            _ => None,
        }
    }

    /// What the host has put between the chevrons, and the kernel's arguments.
    pub(super) fn launch_values(&self, call: u32) -> (Shape, Vec<u64>) {
        let arguments = self.host.arguments_of(call);
        let mut values: Vec<u64> = arguments.iter().map(|argument| argument.bits).collect();
        let shape = Shape::of(&values);
        (shape, values.split_off(Shape::VALUES))
    }

    pub(super) fn launch(&mut self, call: u32) -> Outcome {
        let Some(pointer) = self.launched_pointer(call) else {
            return Ok(());
        };
        let kernel = self.kernel_at(pointer)?;
        let (shape, mut arguments) = self.launch_values(call);
        // `cudaLaunchKernel` marks its array of arguments with the kernel's own address.
        if let [mark, array] = arguments[..]
            && mark == pointer
        {
            arguments = self.unpack_arguments(&kernel, array)?;
        }
        let residency = self.check(&kernel, &shape).map_err(|illegal| {
            self.last_error = illegal.error_code();
            Fault::Launch(illegal)
        })?;
        if shape.blocks().saturating_mul(shape.threads().into()) > MAX_THREADS {
            return Err(Fault::Limit(Limit::Threads).into());
        }
        let watched = watched_objects(&kernel, &arguments);
        self.copy_struct_arguments(&kernel, &mut arguments)?;
        let arguments: Rc<[u64]> = arguments.into();
        let state = LaunchState {
            counts: self.counts_of(&kernel).to_vec(),
            shadow: ShadowMemory::new(self.memory.pages.census.clone()),
            releases: Releases::default(),
            watched,
            cache: Cache::new(&self.settings),
            queues: Queues::default(),
            accesses: Vec::new(),
            printed: std::mem::take(&mut self.unflushed),
            progress: 0,
        };
        let grid = Grid::new(
            kernel.clone(),
            shape,
            Rc::clone(&arguments),
            residency.blocks_per_sm,
            self.settings.device.sms,
            state,
        );
        self.latest = Some(Launch {
            kernel,
            shape,
            arguments,
            registers: residency.registers,
            blocks_per_sm: residency.blocks_per_sm,
            first_step: self.step + 1,
            last_step: 0,
            earlier_warps: self.earlier.warps_begun,
            instructions: 0,
            cycles: 0,
            counts: Counts::default(),
        });
        self.grid = Some(Box::new(grid));
        self.launch_count += 1;
        self.earlier.warp_stops += 1;
        self.earlier.block_stops += 1;
        self.work += LAUNCH_WORK;
        Ok(())
    }

    /// Copies each struct that is passed by value to where the GPU can read it.
    fn copy_struct_arguments(&mut self, kernel: &Kernel, arguments: &mut [u64]) -> Outcome {
        let pos = self.host.thread.pos(&self.host.image);
        for (value, parameter) in arguments.iter_mut().zip(&kernel.source().parameters) {
            let Some(size) = parameter.copied else {
                continue;
            };
            let copy = self
                .memory
                .allocate(size.into(), Kind::Static, Origin::Call(pos))?;
            Caller::HOST.copy(&mut self.memory, copy, *value, size.into())?;
            if let Some(object) = self.memory.object_mut(copy) {
                object.kind = Kind::Argument;
                object.rights = Kind::Argument.rights();
            }
            *value = copy;
        }
        Ok(())
    }

    pub(super) fn finish_launch(&mut self) {
        let (Some(grid), Some(mut launch)) = (self.grid.take(), self.latest.take()) else {
            return;
        };
        self.earlier = self.tally_with(Some(&grid));
        let Grid {
            launch: state,
            sampler,
            issued,
            ..
        } = *grid;
        let statements = launch.kernel.image.statements.len();
        let counts = self.counts_of(&launch.kernel);
        launch.counts = Counts::of_launch(counts, &state.counts[..statements]);
        *counts = state.counts.into();
        self.unflushed = state.printed;
        let parameters = &launch.kernel.source().parameters;
        for (&value, parameter) in launch.arguments.iter().zip(parameters) {
            if parameter.copied.is_some() {
                self.memory.release(value, 0);
            }
        }

        let busiest = issued.iter().copied().max().unwrap_or(0);
        launch.last_step = self.step;
        launch.instructions = issued.iter().sum();
        // Without the timing model, an instruction is taken to last one cycle.
        launch.cycles = busiest;
        if self.settings.timing {
            let sample = sampler.finish(&launch, busiest, &state.queues, &self.settings);
            self.time_launch(&mut launch, sample);
        }
        self.cycles += launch.cycles;
        self.enqueue(1000.0 * launch.cycles as f64 / f64::from(self.settings.device.clock_mhz));
        if self.launches.len() < MOST_LAUNCHES_KEPT {
            Rc::make_mut(&mut self.launches).push(launch.clone());
        }
        self.latest = Some(launch);
    }

    /// Sets the launch's cycles by the timing model, and keeps its profile if it is the longest.
    fn time_launch(&mut self, launch: &mut Launch, sample: Sample) {
        let timing = sample.time(launch.blocks_per_sm);
        launch.cycles = timing.cycles;
        self.work += TIMING_WORK * sample.length();
        let longest = self.profile.as_ref();
        if longest.is_none_or(|longest| longest.launch.cycles < launch.cycles) {
            self.profile = Some(Rc::new(Profile {
                launch: launch.clone(),
                sample,
                timing,
            }));
        }
    }
}

/// The numbers of the objects that a launch might write. `None` if it might write anything.
fn watched_objects(kernel: &Kernel, arguments: &[u64]) -> Option<Vec<u32>> {
    if kernel.writes & ANYWHERE != 0 {
        return None;
    }
    let mut watched = Vec::new();
    let parameters = kernel.source().parameters.len();
    for (index, &value) in arguments.iter().take(parameters).enumerate() {
        if kernel.writes >> index.min(63) & 1 != 0 {
            watched.push(number_of(value));
        }
    }
    if kernel.writes & GLOBALS != 0 {
        watched.extend(kernel.image.globals.iter().map(|global| global + 1));
    }
    Some(watched)
}
