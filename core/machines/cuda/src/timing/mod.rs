//! How long a launch takes on real hardware: a model, and not a measurement.
//!
//! ```text
//! SM 0's first blocks ─▶ traced ─▶ optimized ─▶ scheduled ─▶ scaled to the whole grid
//!                        `trace`   `optimizer`  `scheduler`  `Sample::time`
//! ```
//!
//! Only a sample is scheduled, because a cycle of the model costs far more than an instruction of
//! the run. The result is then held to what the whole GPU can do: the bandwidth of its memory, and
//! the things in `queues` that it does one at a time.

mod costs;
mod optimizer;
mod queues;
mod scheduler;
mod trace;
mod values;
mod walk;

pub(super) use queues::Queues;
pub use scheduler::{Policy, Span};
pub(super) use trace::{Cache, Cost, Path, Trace};

use super::{Launch, Settings};
use lockstep_gpu::devices::Device;
use lockstep_protocol::gpu::Cause;
use optimizer::Optimizer;
use std::rc::Rc;
use values::Step;

/// A wave is as many blocks as the SM holds at once.
const MOST_WAVES: usize = 3;
/// The first wave is always traced. Later ones are not, past this many instructions.
const ENOUGH_INSTRUCTIONS: usize = 40_000;

/// Collects the traces of the blocks that stand for the rest.
#[derive(Clone, Default)]
pub(super) struct Sampler {
    blocks: Vec<TracedBlock>,
    /// The blocks that have been chosen for tracing, whether or not they have finished.
    promised: usize,
    /// The length of all the traces so far.
    instructions: usize,
}

#[derive(Clone)]
struct TracedBlock {
    number: u32,
    /// There is one for each warp.
    traces: Rc<[Trace]>,
}

impl Sampler {
    /// Whether to trace the SM's next block. Only whole waves are traced, so that the last is as
    /// crowded as the others.
    pub fn wants_block(&mut self, blocks_per_sm: u32) -> bool {
        let wave = self.promised / blocks_per_sm as usize;
        let within = self.promised % blocks_per_sm as usize;
        let wanted =
            wave == 0 || within > 0 || wave < MOST_WAVES && self.instructions < ENOUGH_INSTRUCTIONS;
        self.promised += usize::from(wanted);
        wanted
    }

    pub fn add_block(&mut self, number: u32, traces: impl Iterator<Item = Trace>) {
        let traces: Vec<Trace> = traces.collect();
        if !traces.is_empty() {
            self.instructions += traces.iter().map(Trace::len).sum::<usize>();
            self.blocks.push(TracedBlock {
                number,
                traces: traces.into(),
            });
        }
    }

    /// Optimizes the traces. `work` is the instructions that the busiest SM ran.
    pub fn finish(
        self,
        launch: &Launch,
        work: u64,
        queues: &Queues,
        settings: &Settings,
    ) -> Sample {
        let device = settings.device;
        let image = &launch.kernel.image;
        let traces: Vec<&Trace> = self
            .blocks
            .iter()
            .flat_map(|block| &*block.traces)
            .collect();
        let optimized = Optimizer::new(image, &device).optimize_all(&traces);

        let mut flops = 0;
        let mut memory_bytes = 0;
        let mut instructions = 0;
        for (trace, steps) in traces.iter().zip(&optimized) {
            flops += trace.flops(image);
            memory_bytes += scheduler::memory_bytes(steps, trace, &device);
            instructions += steps.iter().map(|step| u64::from(step.count)).sum::<u64>();
        }
        let scale = launch.instructions as f64 / self.instructions.max(1) as f64;

        let mut optimized = optimized.into_iter();
        let mut blocks = Vec::new();
        for TracedBlock { number, traces } in self.blocks {
            let steps = optimized.by_ref().take(traces.len()).collect();
            blocks.push(SampledBlock {
                number,
                steps,
                traces,
            });
        }
        Sample {
            flops: scale * flops as f64,
            memory_bytes: scale * memory_bytes as f64,
            instructions: scale * instructions as f64,
            sms_at_work: launch.shape.blocks().min(device.sms.into()) as u32,
            queued_cycles: queues.cycles(launch.shape.blocks(), &device),
            policy: settings.policy,
            blocks,
            device,
            work,
        }
    }
}

struct SampledBlock {
    number: u32,
    /// Each warp's optimized instructions. Warps that took the same path share them.
    steps: Vec<Rc<[Step]>>,
    traces: Rc<[Trace]>,
}

/// The blocks that stand for a launch, ready to be scheduled.
pub struct Sample {
    blocks: Vec<SampledBlock>,
    device: Device,
    policy: Policy,
    /// The SMs that share the memory's bandwidth.
    sms_at_work: u32,
    /// The instructions of the busiest SM, to which the sample is scaled.
    work: u64,
    /// The launch takes at least this long, because of its [`Queues`].
    queued_cycles: u64,
    /// The floating-point operations of the whole launch.
    pub flops: f64,
    /// The bytes that miss the cache, in the whole launch.
    pub memory_bytes: f64,
    /// The optimized instructions that the whole launch's warps issue.
    pub instructions: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// How long the whole launch takes.
    pub cycles: u64,
    /// How long the sample itself took.
    pub sampled_cycles: u64,
    /// The warps' cycles in the sample, in the order of [`Cause`].
    pub causes: [u64; 7],
}

impl Timing {
    /// The share of the warps' cycles that went on this.
    pub fn share_of(&self, cause: Cause) -> f64 {
        let all: u64 = self.causes.iter().sum();
        self.causes[cause as usize] as f64 / all.max(1) as f64
    }
}

impl Sample {
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// How many instructions were traced.
    pub fn length(&self) -> u64 {
        Self::work_in(&self.blocks)
    }

    fn work_in(blocks: &[SampledBlock]) -> u64 {
        blocks
            .iter()
            .flat_map(|block| block.traces.iter())
            .map(|trace| trace.len() as u64)
            .sum()
    }

    /// Times the launch as if an SM held `at_once` blocks at a time.
    pub fn time(&self, at_once: u32) -> Timing {
        let timing = scheduler::run(self, &self.blocks, at_once, &mut |_| true);
        let unsampled = (self.work as f64 - self.length() as f64).max(0.0);
        let mut cycles = timing.sampled_cycles as f64;
        if unsampled > 0.0 {
            cycles += self.cycles_per_instruction(timing.sampled_cycles, at_once) * unsampled;
        }
        // Scaling must not make the memory faster than it is.
        let floor = self.memory_bytes * f64::from(self.device.clock_mhz)
            / (1000.0 * self.device.gb_per_s());
        let cycles = cycles.max(floor).ceil() as u64;
        Timing {
            cycles: cycles.max(self.queued_cycles),
            ..timing
        }
    }

    /// The pace of the rest of the launch, given that the whole sample took `cycles`.
    fn cycles_per_instruction(&self, cycles: u64, at_once: u32) -> f64 {
        let instructions = self.length() as f64;
        // The first wave starts cold, so the waves after it tell better what the rest will take.
        if self.blocks.len() > at_once as usize {
            let first_wave = &self.blocks[..at_once as usize];
            let cold = scheduler::run(self, first_wave, at_once, &mut |_| true).sampled_cycles;
            if cycles > cold {
                return (cycles - cold) as f64 / (instructions - Self::work_in(first_wave) as f64);
            }
        }
        cycles as f64 / instructions.max(1.0)
    }

    /// Plays the sample again, telling `each` what every warp does until it returns false.
    pub fn replay(&self, at_once: u32, each: &mut dyn FnMut(Span) -> bool) {
        scheduler::run(self, &self.blocks, at_once, each);
    }
}
