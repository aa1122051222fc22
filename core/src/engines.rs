//! Which labs are shipped together. Each list is one download: see docs/architecture.md.

use lockstep_lab::Labs;
use lockstep_labs_algorithms as algorithms;
use lockstep_labs_arrays as arrays;
use lockstep_labs_compare as compare;
use lockstep_labs_gpu as gpu;
use lockstep_labs_parallel as parallel;
use lockstep_labs_simd as simd;
use lockstep_labs_vectors as vectors;

/// The labs that most visitors open first, in the smallest download.
pub const STARTER: Labs = &[
    &arrays::routing::LAB,
    &gpu::occupancy::LAB,
    &algorithms::speedup::LAB,
];

/// The other labs that need neither the C compiler nor WebAssembly SIMD.
pub const MACHINES: Labs = &[
    &arrays::array::LAB,
    &arrays::bsp::LAB,
    &arrays::banks::LAB,
    &arrays::network::LAB,
    &arrays::multistage::LAB,
    &vectors::pipeline::LAB,
    &vectors::vector::LAB,
    &gpu::indexing::LAB,
    &gpu::gpu_chip::LAB,
    &parallel::cluster::LAB,
    &algorithms::sort::LAB,
    &algorithms::systolic::LAB,
];

/// The labs whose lanes run on WebAssembly SIMD, which older browsers lack.
pub const LANES: Labs = &[&gpu::gpu::LAB, &simd::x86::LAB, &simd::intrinsics::LAB];

/// The labs that run C on several processors.
pub const PARALLEL: Labs = &[
    &parallel::threads::LAB,
    &parallel::mpi::LAB,
    &parallel::mapreduce::LAB,
];

/// The comparison links the machines of seven other labs, so it is shipped alone.
pub const COMPARE: Labs = &[&compare::LAB];

/// Every engine, by the name that the table of labs gives it.
pub const ALL: &[(&str, Labs)] = &[
    ("starter", STARTER),
    ("machines", MACHINES),
    ("lanes", LANES),
    ("parallel", PARALLEL),
    ("compare", COMPARE),
];
