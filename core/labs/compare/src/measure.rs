//! Runs another lab's model, and reads the figures and the answer from its finished machine.

use super::machines::Kind;
use super::problem::Problem;
use lockstep_cc::ir::Scalar;
use lockstep_lab::fields::Fields;
use lockstep_lab::{BareRun, Model, Params};
use lockstep_labs_arrays::array::{self, ArrayLab};
use lockstep_labs_arrays::bsp::{self, BspLab};
use lockstep_labs_gpu::gpu::{self, CudaProgram};
use lockstep_labs_parallel::mpi::{self, MpiProgram};
use lockstep_labs_parallel::threads::{self, ThreadedProgram};
use lockstep_labs_simd::intrinsics::{self, SimdProgram};
use lockstep_labs_vectors::vector::{self, VectorLab};
use lockstep_vm::image::Image;
use lockstep_vm::inspect::{self, Whereabouts};
use lockstep_vm::libc::Process;
use lockstep_vm::memory::Memory;
use std::any::Any;

/// The function that holds a C program's kernel.
const KERNEL: &str = "solve";

/// What a finished run gave.
pub struct Outcome {
    pub cost: Cost,
    pub answer: Vec<f64>,
}

/// What the kernel took. Making the data and printing the answer are left out of both counts.
pub struct Cost {
    pub cycles: u64,
    pub instructions: u64,
}

/// A run of any of the labs, with its types erased.
pub trait Measurement: Any {
    /// Runs for one slice, and returns whether the machine has halted.
    fn advance(&mut self) -> bool;

    /// Returns `None` unless the run has finished without a fault.
    fn outcome(&self, problem: Problem, n: u32) -> Option<Outcome>;
}

/// Starts a run from its parameters and the run before it.
type Start = fn(&Params, Option<&dyn Measurement>) -> Option<Box<dyn Measurement>>;

/// The lab that runs a machine.
pub struct OtherLab {
    pub name: &'static str,
    pub start: Start,
}

impl OtherLab {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Scalar | Kind::Sse | Kind::Avx => Self::with_model::<SimdProgram>(),
            Kind::Cray => Self::with_model::<VectorLab>(),
            Kind::Illiac => Self::with_model::<ArrayLab>(),
            Kind::Bsp => Self::with_model::<BspLab>(),
            Kind::Gpu => Self::with_model::<CudaProgram>(),
            Kind::OpenMp => Self::with_model::<ThreadedProgram>(),
            Kind::Mpi => Self::with_model::<MpiProgram>(),
        }
    }

    fn with_model<M: Measured>() -> Self {
        Self {
            name: M::LAB_NAME,
            start: start::<M>,
        }
    }
}

fn start<M: Measured>(
    params: &Params,
    previous: Option<&dyn Measurement>,
) -> Option<Box<dyn Measurement>> {
    let previous = previous.and_then(|run| (run as &dyn Any).downcast_ref());
    let run = BareRun::<M>::new(M::DECLARE, params, previous)?;
    Some(Box::new(run))
}

impl<M: Measured> Measurement for BareRun<M> {
    fn advance(&mut self) -> bool {
        BareRun::advance(self)
    }

    fn outcome(&self, problem: Problem, n: u32) -> Option<Outcome> {
        if !self.has_finished() {
            return None;
        }
        let mut cost = M::cost(&self.machine)?;
        // A speedup divides by the cycles.
        cost.cycles = cost.cycles.max(1);
        let array = AnswerArray {
            name: problem.answer_array(),
            length: problem.answer_length(n),
        };
        let answer = self.model.answer(&self.machine, array)?;
        Some(Outcome { cost, answer })
    }
}

/// Where a program leaves its answer.
#[derive(Clone, Copy)]
struct AnswerArray {
    name: &'static str,
    length: u32,
}

impl AnswerArray {
    /// Reads the array from a C program, in which it is a global pointer to doubles.
    fn read_in_c(self, image: &Image, memory: &Memory) -> Option<Vec<f64>> {
        let global = inspect::global(&image.program, self.name)?;
        let pointer = global.read(memory, 0, Scalar::U64)?;
        let elements = Whereabouts::at(pointer);
        let element = |index| {
            let bits = elements.read(memory, index * Scalar::F64.size(), Scalar::F64)?;
            Some(f64::from_bits(bits))
        };
        (0..self.length).map(element).collect()
    }
}

/// A model whose machine can be measured.
trait Measured: Model {
    /// Only the name is taken from the `Lab`, because the rest of it would link the lab's drawing.
    const LAB_NAME: &'static str;
    const DECLARE: fn(&mut Fields) -> Self::Config;

    fn cost(end: &Self::Machine) -> Option<Cost>;

    fn answer(&self, end: &Self::Machine, array: AnswerArray) -> Option<Vec<f64>>;
}

impl Measured for SimdProgram {
    const LAB_NAME: &'static str = intrinsics::LAB.name;
    const DECLARE: fn(&mut Fields) -> Self::Config = intrinsics::declare;

    /// This machine has no clock, so each of the kernel's operations counts as a cycle.
    fn cost(end: &Self::Machine) -> Option<Cost> {
        let image = &end.host.image;
        let mut routines = image.routine_ids();
        let kernel = routines.find(|&routine| &*image.function(routine).name == KERNEL)?;
        let operations = end.counter.by_routine[kernel.index()].total();
        Some(Cost {
            cycles: operations,
            instructions: operations,
        })
    }

    fn answer(&self, end: &Self::Machine, array: AnswerArray) -> Option<Vec<f64>> {
        array.read_in_c(&end.host.image, &end.memory)
    }
}

impl Measured for VectorLab {
    const LAB_NAME: &'static str = vector::LAB.name;
    const DECLARE: fn(&mut Fields) -> Self::Config = vector::declare;

    fn cost(end: &Self::Machine) -> Option<Cost> {
        Some(Cost {
            cycles: end.cycles(),
            instructions: end.counts.instructions,
        })
    }

    fn answer(&self, end: &Self::Machine, array: AnswerArray) -> Option<Vec<f64>> {
        let mut values = self.array(array.name, end)?;
        // This lab makes every array as long as the inputs.
        values.truncate(array.length as usize);
        Some(values)
    }
}

impl Measured for ArrayLab {
    const LAB_NAME: &'static str = array::LAB.name;
    const DECLARE: fn(&mut Fields) -> Self::Config = array::declare;

    fn cost(end: &Self::Machine) -> Option<Cost> {
        Some(Cost {
            cycles: end.clock.cycles(),
            instructions: end.counts.instructions,
        })
    }

    /// The program names its answer with `.output`.
    fn answer(&self, end: &Self::Machine, _: AnswerArray) -> Option<Vec<f64>> {
        Some(self.output(end))
    }
}

impl Measured for BspLab {
    const LAB_NAME: &'static str = bsp::LAB.name;
    const DECLARE: fn(&mut Fields) -> Self::Config = bsp::declare;

    fn cost(end: &Self::Machine) -> Option<Cost> {
        Some(Cost {
            cycles: end.clocks,
            instructions: end.statements,
        })
    }

    /// The program names its answer with `PRINT`, and the printer keeps the numbers themselves.
    fn answer(&self, end: &Self::Machine, _: AnswerArray) -> Option<Vec<f64>> {
        Some(end.printer.values().to_vec())
    }
}

impl Measured for CudaProgram {
    const LAB_NAME: &'static str = gpu::LAB.name;
    const DECLARE: fn(&mut Fields) -> Self::Config = gpu::declare;

    fn cost(end: &Self::Machine) -> Option<Cost> {
        let profile = end.profile.as_ref()?;
        Some(Cost {
            cycles: end.cycles,
            instructions: profile.sample.instructions.round() as u64,
        })
    }

    fn answer(&self, end: &Self::Machine, array: AnswerArray) -> Option<Vec<f64>> {
        array.read_in_c(&end.host.image, &end.memory)
    }
}

impl Measured for ThreadedProgram {
    const LAB_NAME: &'static str = threads::LAB.name;
    const DECLARE: fn(&mut Fields) -> Self::Config = threads::declare;

    fn cost(end: &Self::Machine) -> Option<Cost> {
        let whole_run = Cost {
            cycles: end.time,
            instructions: end.instructions,
        };
        timed_part(whole_run, &end.process)
    }

    fn answer(&self, end: &Self::Machine, array: AnswerArray) -> Option<Vec<f64>> {
        array.read_in_c(&end.image, &end.memory)
    }
}

impl Measured for MpiProgram {
    const LAB_NAME: &'static str = mpi::LAB.name;
    const DECLARE: fn(&mut Fields) -> Self::Config = mpi::declare;

    fn cost(end: &Self::Machine) -> Option<Cost> {
        let whole_run = Cost {
            cycles: end.time(),
            instructions: end.ranks.iter().map(|rank| rank.compute_time()).sum(),
        };
        let root = end.ranks.first()?;
        timed_part(whole_run, &root.process)
    }

    fn answer(&self, end: &Self::Machine, array: AnswerArray) -> Option<Vec<f64>> {
        let root = end.ranks.first()?;
        array.read_in_c(&root.host.image, &root.memory)
    }
}

/// The cost of the kernel of an OpenMP or MPI program, which reads the time before it and after it.
///
/// The rest of the run is serial, at an instruction a nanosecond, so its time is also the number of
/// instructions to leave out.
fn timed_part(whole_run: Cost, process: &Process) -> Option<Cost> {
    let timed = process.stopwatch.last_interval()?;
    let untimed = whole_run.cycles.checked_sub(timed)?;
    Some(Cost {
        cycles: timed,
        instructions: whole_run.instructions.checked_sub(untimed)?,
    })
}
