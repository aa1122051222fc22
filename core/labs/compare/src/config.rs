use lockstep_lab::fields::Fields;
use lockstep_protocol::{Msg, Named, named};

named! {
    pub enum Problem { Add = "add", Daxpy = "daxpy", Sum = "sum", Matmul = "matmul" }
}

pub const MAX_CORES: u32 = 64;

impl Problem {
    /// The message `compare.<part>.<problem>`.
    pub fn message(self, part: &str) -> Msg {
        Msg::within("compare", &[part, self.name()].join("."))
    }

    /// The elements of each operand.
    pub fn inputs(self, n: u32) -> u32 {
        if self == Self::Matmul { n * n } else { n }
    }

    pub fn answers(self, n: u32) -> u32 {
        if self == Self::Sum { 1 } else { self.inputs(n) }
    }

    /// The array that holds the answer.
    pub fn target(self) -> &'static str {
        if self == Self::Daxpy { "y" } else { "z" }
    }

    /// The size that the charts go up to, and the largest. A matrix's row must fit a register of the Cray-1.
    fn sizes(self) -> (u32, u32) {
        if self == Self::Matmul {
            (32, 64)
        } else {
            (4096, 16_384)
        }
    }
}

/// All that a run depends on, but for its machine and its size.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub problem: Problem,
    /// OpenMP's threads, and MPI's ranks.
    pub cores: u32,
    pub latency: f64,
    pub bandwidth: f64,
}

pub struct Config {
    pub settings: Settings,
    pub n: u32,
    /// In order, with `n` among them.
    pub sizes: Vec<u32>,
}

pub fn declare(fields: &mut Fields) -> Config {
    let problem = fields
        .field("problem")
        .choice("compare.problem", Problem::Daxpy);
    let (usual, largest) = problem.sizes();
    let n = fields
        .field("n")
        .follows(&["problem"])
        .int(usual, 1..=largest);
    let cores = fields.field("cores").int(8, 1..=MAX_CORES);
    let latency = fields.field("latency").folded().real(1.0, 0.0..=1e6);
    let bandwidth = fields.field("bandwidth").folded().real(10_000.0, 1.0..=1e6);
    let sweep = fields.field("sweep").folded().toggle(true);
    let mut sizes: Vec<u32> = (0..=usual.ilog2())
        .map(|power| 1 << power)
        .filter(|_| sweep)
        .collect();
    if let Err(place) = sizes.binary_search(&n) {
        sizes.insert(place, n);
    }
    Config {
        settings: Settings {
            problem,
            cores,
            latency,
            bandwidth,
        },
        n,
        sizes,
    }
}
