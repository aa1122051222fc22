//! The lab's fields.

use super::problem::Problem;
use lockstep_lab::fields::Fields;

pub const MAX_CORES: u32 = 64;

/// All that a run depends on, but for its machine and its size.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub problem: Problem,
    /// The number of OpenMP's threads, and of MPI's ranks.
    pub cores: u32,
    /// The latency of MPI's network, in microseconds.
    pub latency: f64,
    /// The bandwidth of MPI's network, in megabytes a second.
    pub bandwidth: f64,
}

pub struct Config {
    pub settings: Settings,
    /// The size that the user chose.
    pub n: u32,
    /// Every size to run, in rising order. `n` is among them.
    pub sizes: Vec<u32>,
}

impl Config {
    pub fn has_several_sizes(&self) -> bool {
        self.sizes.len() > 1
    }
}

pub fn declare(fields: &mut Fields) -> Config {
    let problem = fields
        .field("problem")
        .choice("compare.problem", Problem::Daxpy);
    let n = fields
        .field("n")
        .follows(&["problem"])
        .int(problem.usual_size(), 1..=problem.largest_size());
    let settings = Settings {
        problem,
        cores: fields.field("cores").int(8, 1..=MAX_CORES),
        latency: fields.field("latency").folded().real(1.0, 0.0..=1e6),
        bandwidth: fields.field("bandwidth").folded().real(10_000.0, 1.0..=1e6),
    };
    let sweeps = fields.field("sweep").folded().toggle(true);
    let sizes = if sweeps { sweep(problem, n) } else { vec![n] };
    Config { settings, n, sizes }
}

/// The powers of two up to the problem's usual size, with `n` in its place among them.
fn sweep(problem: Problem, n: u32) -> Vec<u32> {
    let exponents = 0..=problem.usual_size().ilog2();
    let mut sizes: Vec<u32> = exponents.map(|exponent| 1 << exponent).collect();
    if let Err(place) = sizes.binary_search(&n) {
        sizes.insert(place, n);
    }
    sizes
}
