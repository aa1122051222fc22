//! The start and the end of a launch.

use super::access::Commons;
use super::kernel::{ANYWHERE, GLOBALS, Kernel};
use super::races::{History, MAX_THREADS, Released};
use super::timing::{Cache, Queues, Sample, Timing};
use super::{Counts, CudaMachine, Grid, Illegal, Shape};
use lockstep_cc::ir::{Side, function_at};
use lockstep_gpu::capability::STATIC_SHARED_LIMIT;
use lockstep_gpu::occupancy::{self, Fit};
use lockstep_vm::fault::{Fault, Limit, Outcome};
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{Kind, Origin, number_of};
use std::rc::Rc;

pub const MOST_LAUNCHES_KEPT: usize = 1000;
/// What a launch counts as towards the limit, in instructions.
pub(super) const LAUNCH_WORK: u64 = 500;

/// A launch that has begun.
#[derive(Clone)]
pub struct Launch {
    pub kernel: Rc<Kernel>,
    pub shape: Shape,
    pub arguments: Rc<[u64]>,
    pub registers: u32,
    pub blocks_per_sm: u32,
    /// The steps of its warps. The last is 0 until it has finished.
    pub first_step: u64,
    pub last_step: u64,
    /// The warps that had begun before it.
    pub earlier_warps: u64,
    pub instructions: u64,
    pub cycles: u64,
    /// Over all its statements. They are zero until it has finished.
    pub counts: Counts,
}

/// What the timing model found for the launch that took longest.
pub struct Profile {
    pub launch: Launch,
    pub sample: Sample,
    pub timing: Timing,
}

impl CudaMachine {
    pub(super) fn kernel_at(&mut self, pointer: u64) -> Outcome<Rc<Kernel>> {
        let program = &self.host.image.program;
        let is_kernel = |&function: &u32| {
            program
                .functions
                .get(function as usize)
                .is_some_and(|function| function.side == Side::Kernel)
        };
        let function = function_at(pointer)
            .filter(is_kernel)
            .ok_or(Fault::NotFunction)?;
        if let Some((kernel, _)) = self
            .kernels
            .iter()
            .find(|(kernel, _)| kernel.function == function)
        {
            return Ok(kernel.clone());
        }
        let kernel = Rc::new(Kernel::new(program, function));
        self.kernels.push((
            kernel.clone(),
            vec![Counts::default(); kernel.image.statements.len() + 1].into(),
        ));
        Ok(kernel)
    }

    /// The registers of a thread, and the blocks that an SM holds. Our own estimate never stops a launch.
    pub(super) fn fit(&self, kernel: &Kernel, threads: u32, dynamic_shared: u64) -> (u32, u32) {
        let shared = (dynamic_shared.min(1 << 30) as u32).saturating_add(kernel.static_shared);
        let blocks = |registers| {
            Fit::new(
                &self.settings.device.sm,
                occupancy::Kernel {
                    threads,
                    registers,
                    shared,
                },
            )
            .blocks
        };
        let estimate = || {
            (1..=kernel.registers.min(255))
                .rev()
                .find(|&registers| blocks(registers) > 0)
                .unwrap_or(1)
        };
        let registers = self.settings.registers.unwrap_or_else(estimate);
        (registers, blocks(registers))
    }

    /// For one block, static and dynamic together.
    pub(super) fn shared_allowed(&self, kernel: &Kernel) -> u32 {
        let opted = self
            .opted_in
            .iter()
            .rfind(|(function, _)| *function == kernel.function);
        opted
            .map_or(STATIC_SHARED_LIMIT, |&(_, bytes)| bytes)
            .min(self.settings.device.sm.block_shared)
    }

    fn check(&self, kernel: &Kernel, shape: &Shape) -> Result<(u32, u32), Illegal> {
        let sm = &self.settings.device.sm;
        crate::limits::check_sizes(shape, &self.settings.device)?;
        let (shared, allowed) = (
            shape.shared.saturating_add(kernel.static_shared.into()),
            self.shared_allowed(kernel),
        );
        match self.fit(kernel, shape.threads(), shape.shared) {
            _ if shared > allowed.into() => Err(Illegal::Shared(shared, allowed)),
            (registers, 0) => Err(Illegal::Registers(
                u64::from(registers) * u64::from(shape.threads()),
                sm.block_registers,
            )),
            fit => Ok(fit),
        }
    }

    pub(super) fn launch(&mut self, call: u32) -> Outcome {
        let lockstep_vm::image::Callee::Pointer(register) =
            self.host.image.calls[call as usize].callee
        else {
            return Ok(());
        };
        let kernel = self.kernel_at(self.host.thread.wide[register as usize][0])?;
        let mut values: Vec<u64> = self
            .host
            .arguments_of(call)
            .into_iter()
            .map(|(bits, _)| bits)
            .collect();
        let shape = Shape::of(&values);
        let (registers, blocks_per_sm) = self.check(&kernel, &shape).map_err(|illegal| {
            self.last_error = illegal.error_code();
            Fault::Launch(illegal)
        })?;
        if shape.blocks().saturating_mul(shape.threads().into()) > MAX_THREADS {
            return Err(Fault::Limit(Limit::Threads).into());
        }
        let (pos, mut watched) = (self.host.thread.pos(&self.host.image), Vec::new());
        for (index, (value, parameter)) in values[Shape::VALUES..]
            .iter_mut()
            .zip(&kernel.source().parameters)
            .enumerate()
        {
            watched.extend((kernel.writes >> index.min(63) & 1 != 0).then(|| number_of(*value)));
            if let Some(size) = parameter.copied {
                let copy = self
                    .memory
                    .allocate(size.into(), Kind::Static, Origin::Call(pos))?;
                Caller::HOST.copy(&mut self.memory, copy, *value, size.into())?;
                self.memory.object_mut(copy).into_iter().for_each(|object| {
                    (object.kind, object.rights) = (Kind::Argument, Kind::Argument.rights())
                });
                *value = copy;
            }
        }
        watched.extend(
            kernel
                .image
                .globals
                .iter()
                .map(|global| global + 1)
                .filter(|_| kernel.writes & GLOBALS != 0),
        );
        let commons = Commons {
            counts: self.counts_of(&kernel).to_vec(),
            history: History::new(self.memory.pages.census.clone()),
            released: Released::default(),
            watched: (kernel.writes & ANYWHERE == 0).then_some(watched),
            cache: Cache::new(&self.settings),
            queues: Queues::default(),
            accesses: Vec::new(),
            printed: std::mem::take(&mut self.unflushed),
            progress: 0,
        };
        let (arguments, first_step, earlier_warps) = (
            Rc::from(&values[Shape::VALUES..]),
            self.step + 1,
            self.earlier.warps_begun,
        );
        let grid = Grid::new(
            kernel.clone(),
            shape,
            Rc::clone(&arguments),
            blocks_per_sm,
            self.settings.device.sms,
            commons,
        );
        self.latest = Some(Launch {
            kernel,
            shape,
            arguments,
            registers,
            blocks_per_sm,
            first_step,
            last_step: 0,
            earlier_warps,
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

    fn counts_of(&mut self, kernel: &Kernel) -> &mut Rc<[Counts]> {
        let index = self
            .kernels
            .iter()
            .position(|(known, _)| known.function == kernel.function)
            .unwrap_or(0);
        &mut self.kernels[index].1
    }

    pub(super) fn finish_launch(&mut self) {
        let (Some(grid), Some(mut launch)) = (self.grid.take(), self.latest.take()) else {
            return;
        };
        self.earlier = self.tally_with(Some(&grid));
        let Grid {
            commons,
            sampler,
            issued,
            ..
        } = *grid;
        let statements = launch.kernel.image.statements.len();
        let counts = self.counts_of(&launch.kernel);
        launch.counts = Counts::of_launch(counts, &commons.counts[..statements]);
        *counts = commons.counts.into();
        self.unflushed = commons.printed;
        for (&value, parameter) in launch
            .arguments
            .iter()
            .zip(&launch.kernel.source().parameters)
        {
            parameter
                .copied
                .into_iter()
                .for_each(|_| self.memory.release(value, 0));
        }
        let busiest = issued.iter().copied().max().unwrap_or(0);
        (launch.last_step, launch.instructions, launch.cycles) =
            (self.step, issued.iter().sum(), busiest);
        if self.settings.timing {
            let sample = sampler.finish(&launch, busiest, &commons.queues, &self.settings);
            let timing = sample.time(launch.blocks_per_sm);
            launch.cycles = timing.cycles;
            self.work += 8 * sample.length();
            if self
                .profile
                .as_ref()
                .is_none_or(|longest| longest.launch.cycles < launch.cycles)
            {
                self.profile = Some(Rc::new(Profile {
                    launch: launch.clone(),
                    sample,
                    timing,
                }));
            }
        }
        self.cycles += launch.cycles;
        self.enqueue(1000.0 * launch.cycles as f64 / f64::from(self.settings.device.clock_mhz));
        if self.launches.len() < MOST_LAUNCHES_KEPT {
            Rc::make_mut(&mut self.launches).push(launch.clone());
        }
        self.latest = Some(launch);
    }
}
