//! A run as a config of another lab. The same config is run here, and opened there.

use super::config::{MAX_CORES, Problem, Settings};
use super::machines::{Kind, Runner, program};
use lockstep_lab::Job;
use lockstep_lab::Lab;
use lockstep_lab::joined;
use lockstep_lab::link::{self, Params};
use lockstep_labs_arrays::{array, bsp};
use lockstep_labs_gpu::gpu;
use lockstep_labs_parallel::{mpi, threads};
use lockstep_labs_simd::intrinsics;
use lockstep_labs_vectors::vector;
use lockstep_protocol::{Edit, number};

/// x(i) = i mod 7 + 1 and y(i) = i mod 5 + 1, as in common.h. Sums of these are exact in any order.
const PERIODS: [u32; 2] = [7, 5];

type Pairs = Vec<(&'static str, String)>;

pub struct Recipe {
    lab: &'static Lab,
    pairs: Pairs,
}

impl Recipe {
    pub fn new(runner: Runner, settings: &Settings, n: u32) -> Self {
        let problem = settings.problem;
        let kernel = runner.kernel(problem);
        let width = if runner.is_serial {
            1
        } else {
            runner.kind.processors(settings)
        }
        .to_string();
        let in_c = |head: &str, main| c_program(problem, n, [head, kernel, main]);
        let (lab, mut pairs, own) = match runner.kind {
            Kind::Scalar | Kind::Sse | Kind::Avx => {
                let generation = if runner.kind == Kind::Avx {
                    "avx"
                } else {
                    "sse2"
                };
                let pairs = in_c("#include <immintrin.h>\n\n", program!("intrinsics-main.c"));
                (
                    &intrinsics::LAB,
                    pairs,
                    vec![("generation", generation.to_owned())],
                )
            }
            Kind::Cray => {
                let order = match problem {
                    Problem::Matmul if runner.is_serial => format!("M = {n}\n"),
                    Problem::Matmul => format!("M = {n}\n{}", program!("vector-matrices.s")),
                    _ => String::new(),
                };
                let own = vec![("convention", "cray1".to_owned())];
                (&vector::LAB, with_lists(problem, n, order + kernel), own)
            }
            Kind::Illiac => {
                let pairs = with_lists(problem, n, array_program(problem, kernel));
                (&array::LAB, pairs, vec![("pes", width)])
            }
            Kind::Bsp => {
                let pairs = vec![(Edit::PROGRAM, bsp_program(problem, n, kernel))];
                (&bsp::LAB, pairs, vec![("elements", width)])
            }
            Kind::Gpu => {
                let head = match runner.is_serial {
                    true => "#define THREADS 1\n#define BLOCKS 1\n\n__global__\n",
                    false => {
                        "#define THREADS 64\n#define BLOCKS (INPUTS + THREADS - 1) / THREADS\n\n"
                    }
                };
                (&gpu::LAB, in_c(head, program!("gpu-main.cu")), Vec::new())
            }
            Kind::OpenMp => {
                let pairs = in_c("#include <omp.h>\n\n", program!("threads-main.c"));
                (&threads::LAB, pairs, vec![("threads", width)])
            }
            Kind::Mpi => {
                let pairs = in_c(
                    &[program!("mpi-head.h"), "\n"].concat(),
                    program!("mpi-main.c"),
                );
                let [latency, bandwidth] =
                    [settings.latency, settings.bandwidth].map(number::exact);
                let own = vec![
                    ("ranks", width),
                    ("latency", latency),
                    ("bandwidth", bandwidth),
                ];
                (&mpi::LAB, pairs, own)
            }
        };
        pairs.splice(0..0, own);
        Self { lab, pairs }
    }

    pub fn link(&self) -> String {
        link::write(
            self.lab.name,
            self.pairs.iter().map(|(key, value)| (*key, value.as_str())),
        )
    }

    pub fn start(self, previous: Option<&Job>) -> Job {
        // The checks change no figure, and only take time.
        let pairs = self.pairs.into_iter().chain([("checks", "0".to_owned())]);
        let params = Params::from_pairs(pairs.map(|(key, value)| (key.to_owned(), value)));
        Job::of(self.lab.declare, &params, previous)
    }
}

/// The size is an argument, so that one compilation serves every size.
fn c_program(problem: Problem, n: u32, [head, kernel, main]: [&str; 3]) -> Pairs {
    let (inputs, row) = if problem == Problem::Matmul {
        ("(n * n)", " * n")
    } else {
        ("n", "")
    };
    let answers = if problem == Problem::Sum {
        "1"
    } else {
        "INPUTS"
    };
    let (target, common) = (problem.target(), program!("common.h"));
    let program = format!(
        "typedef double *Array;\n{head}{kernel}\n#define INPUTS {inputs}\n#define SPARE {MAX_CORES}{row}  // so that shares can be equal\n\
         #define ANSWER {target}\n#define ANSWERS {answers}\n{common}\n{main}"
    );
    vec![("args", n.to_string()), (Edit::PROGRAM, program)]
}

fn with_lists(problem: Problem, n: u32, program: String) -> Pairs {
    let list = |period| {
        let round = joined(1..=period, " ") + " ";
        round
            .chars()
            .cycle()
            .take(2 * problem.inputs(n) as usize - 1)
            .collect()
    };
    let operands = if problem == Problem::Sum { 1 } else { 2 };
    let lists = ["values", "weights"]
        .into_iter()
        .zip(PERIODS)
        .take(operands);
    lists
        .map(|(key, period)| (key, list(period)))
        .chain([(Edit::PROGRAM, program)])
        .collect()
}

fn array_program(problem: Problem, kernel: &str) -> String {
    let (arrays, data) = match problem {
        Problem::Add => (
            program!("array-vectors.asm"),
            ".input  u, v\n.output w, N\n\n",
        ),
        Problem::Daxpy => (
            program!("array-vectors.asm"),
            ".input  u, v\n.output v, N\n\n",
        ),
        Problem::Sum => (program!("array-vectors.asm"), ".input  u\n.output w, 1\n\n"),
        Problem::Matmul => (
            program!("array-matrices.asm"),
            ".input  u, v\n.output w, N\n\n",
        ),
    };
    [arrays, data, kernel].concat()
}

fn bsp_program(problem: Problem, n: u32, kernel: &str) -> String {
    let (length, constants, answer) = match problem {
        Problem::Add => ("N", String::new(), "Z"),
        Problem::Daxpy => ("N", String::new(), "Y"),
        Problem::Sum => (
            "N",
            format!("CONST ROUNDS = {}\n", n.next_power_of_two().ilog2()),
            "X(0)",
        ),
        Problem::Matmul => ("N * N", String::new(), "Z"),
    };
    let [x, y] = PERIODS;
    format!(
        "CONST N = {n}\n{constants}ARRAY X({length}) = I % {x} + 1\nARRAY Y({length}) = I % {y} + 1\n\
         ARRAY Z({length})\n\n{kernel}PRINT {answer}\n"
    )
}
