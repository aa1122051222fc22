//! How long a launch takes on real hardware: a model, and not a measurement.
//!
//! ```text
//! SM 0's first blocks ─ traced ─▶ optimized as nvcc would ─▶ scheduled cycle by cycle ─▶ scaled to the whole grid
//! ```

mod costs;
mod optimizer;
mod queues;
mod scheduler;
mod trace;
mod values;

pub(super) use queues::Queues;
pub use scheduler::{Policy, Span};
pub(super) use trace::{Cache, Cost, Path, Trace};

use super::{Launch, Settings};
use lockstep_gpu::devices::Device;
use optimizer::{Optimizer, Step};
use std::rc::Rc;

const MOST_WAVES: usize = 3;
/// The first wave is always traced. Later ones are not, past this many instructions.
const ENOUGH_INSTRUCTIONS: usize = 40_000;

/// Collects the traces of the blocks that stand for the rest.
#[derive(Clone, Default)]
pub(super) struct Sampler {
    blocks: Vec<(u32, Rc<[Trace]>)>,
    promised: usize,
    instructions: usize,
}

impl Sampler {
    /// Whole waves only, so that the last is as crowded as the others.
    pub fn wants_block(&mut self, blocks_per_sm: u32) -> bool {
        let (wave, within) = (
            self.promised / blocks_per_sm as usize,
            self.promised % blocks_per_sm as usize,
        );
        let wanted =
            wave == 0 || within > 0 || wave < MOST_WAVES && self.instructions < ENOUGH_INSTRUCTIONS;
        self.promised += usize::from(wanted);
        wanted
    }

    pub fn add_block(&mut self, number: u32, traces: impl Iterator<Item = Trace>) {
        let traces: Vec<Trace> = traces.collect();
        if !traces.is_empty() {
            self.instructions += traces.iter().map(Trace::len).sum::<usize>();
            self.blocks.push((number, traces.into()));
        }
    }

    /// `work` is the instructions of the busiest SM.
    pub fn finish(
        self,
        launch: &Launch,
        work: u64,
        queues: &Queues,
        settings: &Settings,
    ) -> Sample {
        let (device, image) = (settings.device, &launch.kernel.image);
        let mut optimizer = Optimizer::new(image, &device);
        let traces = || self.blocks.iter().flat_map(|(_, traces)| traces.iter());
        let mut steps = optimizer
            .optimize_all(&traces().collect::<Vec<_>>())
            .into_iter();
        let block = |(number, traces): &(u32, Rc<[Trace]>)| SampledBlock {
            number: *number,
            steps: steps.by_ref().take(traces.len()).collect(),
            traces: traces.clone(),
        };
        let blocks: Vec<SampledBlock> = self.blocks.iter().map(block).collect();
        let scale = launch.instructions as f64 / self.instructions.max(1) as f64;
        let total = |each: &dyn Fn(&SampledBlock, usize) -> u64| {
            scale
                * blocks
                    .iter()
                    .map(|block| {
                        (0..block.steps.len())
                            .map(|warp| each(block, warp))
                            .sum::<u64>()
                    })
                    .sum::<u64>() as f64
        };
        Sample {
            flops: total(&|block, warp| block.traces[warp].flops(image)),
            memory_bytes: total(&|block, warp| {
                scheduler::memory_bytes(&block.steps[warp], &block.traces[warp], &device)
            }),
            instructions: total(&|block, warp| {
                block.steps[warp]
                    .iter()
                    .map(|step| u64::from(step.count))
                    .sum()
            }),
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
    /// For each warp. Warps that took the same path share their steps.
    steps: Vec<Rc<[Step]>>,
    traces: Rc<[Trace]>,
}

pub struct Sample {
    blocks: Vec<SampledBlock>,
    device: Device,
    policy: Policy,
    sms_at_work: u32,
    work: u64,
    queued_cycles: u64,
    /// These three are for the whole launch. The bytes are those that miss the cache.
    pub flops: f64,
    pub memory_bytes: f64,
    /// Issued by warps, once optimized.
    pub instructions: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub cycles: u64,
    /// How long the sample itself took.
    pub sampled_cycles: u64,
    /// The warps' cycles in the sample, by [`Cause`](lockstep_protocol::gpu::Cause).
    pub causes: [u64; 7],
}

impl Sample {
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The traced instructions.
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

    /// With this many blocks on an SM at once.
    pub fn time(&self, at_once: u32) -> Timing {
        let run = |blocks: &[SampledBlock]| {
            (
                scheduler::run(self, blocks, at_once, &mut |_| true),
                Self::work_in(blocks) as f64,
            )
        };
        let (timing, sampled) = run(&self.blocks);
        let (cycles, rest) = (
            timing.sampled_cycles as f64,
            (self.work as f64 - sampled).max(0.0),
        );
        // The first wave starts cold, so the waves after it tell better what the rest will take.
        let rate = match self
            .blocks
            .get(..at_once as usize)
            .filter(|first| first.len() < self.blocks.len() && rest > 0.0)
            .map(run)
        {
            Some((first, work)) if timing.sampled_cycles > first.sampled_cycles => {
                (cycles - first.sampled_cycles as f64) / (sampled - work)
            }
            _ => cycles / sampled.max(1.0),
        };
        // Scaling must not make the memory faster than it is.
        let floor = self.memory_bytes * f64::from(self.device.clock_mhz)
            / (1000.0 * self.device.gb_per_s());
        Timing {
            cycles: self
                .queued_cycles
                .max((cycles + rate * rest).max(floor).ceil() as u64),
            ..timing
        }
    }

    /// Plays the sample again, telling what each warp does until `each` has seen enough.
    pub fn replay(&self, at_once: u32, each: &mut dyn FnMut(Span) -> bool) {
        scheduler::run(self, &self.blocks, at_once, each);
    }
}
