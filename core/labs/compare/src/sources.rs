//! The program that each machine has for each problem.
//!
//! A program is a kernel, which solves the problem, set in a frame that makes the data and prints
//! the answer. Published links hold these texts, so not a character of them may change.

use super::config::MAX_CORES;
use super::machines::{Kind, Mode, Runner};
use super::problem::Problem;

// The data are x(i) = i mod 7 + 1 and y(i) = i mod 5 + 1, as in common.h. Sums of such small whole
// numbers are exact in any order.
pub const X_PERIOD: u32 = 7;
pub const Y_PERIOD: u32 = 5;

/// The text of a file in `examples`.
macro_rules! source {
    ($($part:literal),+) => {
        include_str!(concat!("examples" $(, "/", $part)+))
    };
}

/// The text of the file of this name in the problem's folder.
macro_rules! source_for {
    ($problem:expr, $file:literal) => {
        match $problem {
            Problem::Add => source!("add", $file),
            Problem::Daxpy => source!("daxpy", $file),
            Problem::Sum => source!("sum", $file),
            Problem::Matmul => source!("matmul", $file),
        }
    };
}

/// The part of the program that solves the problem.
pub fn kernel(runner: Runner, problem: Problem) -> &'static str {
    match (runner.kind, runner.mode) {
        (Kind::Cray, Mode::Serial) => source_for!(problem, "cray-serial.s"),
        (Kind::Cray, Mode::Parallel) => source_for!(problem, "cray.s"),
        (Kind::Illiac, _) => source_for!(problem, "illiac.asm"),
        (Kind::Bsp, _) => source_for!(problem, "bsp.bsp"),
        // All the machines that run C share one serial loop.
        (Kind::Scalar, _) | (_, Mode::Serial) => source_for!(problem, "scalar.c"),
        (Kind::Sse, _) => source_for!(problem, "sse.c"),
        (Kind::Avx, _) => source_for!(problem, "avx.c"),
        (Kind::Gpu, _) => source_for!(problem, "gpu.cu"),
        (Kind::OpenMp, _) => source_for!(problem, "openmp.c"),
        (Kind::Mpi, _) => source_for!(problem, "mpi.c"),
    }
}

/// The whole program.
pub fn program(runner: Runner, problem: Problem, n: u32) -> String {
    let kernel = kernel(runner, problem);
    let in_c = |head, main| c_program(problem, head, kernel, main);
    match runner.kind {
        Kind::Scalar | Kind::Sse | Kind::Avx => {
            in_c("#include <immintrin.h>\n\n", source!("intrinsics-main.c"))
        }
        Kind::Cray => cray_program(problem, runner.mode, n, kernel),
        Kind::Illiac => illiac_program(problem, kernel),
        Kind::Bsp => bsp_program(problem, n, kernel),
        Kind::Gpu => in_c(gpu_head(runner.mode), source!("gpu-main.cu")),
        Kind::OpenMp => in_c("#include <omp.h>\n\n", source!("threads-main.c")),
        Kind::Mpi => in_c(concat!(source!("mpi-head.h"), "\n"), source!("mpi-main.c")),
    }
}

/// A C program takes the size as an argument, so that one compilation serves every size.
fn c_program(problem: Problem, head: &str, kernel: &str, main: &str) -> String {
    let (inputs, spare) = match problem {
        Problem::Matmul => ("(n * n)", format!("{MAX_CORES} * n")),
        _ => ("n", MAX_CORES.to_string()),
    };
    let answers = match problem {
        Problem::Sum => "1",
        _ => "INPUTS",
    };
    let answer = problem.answer_array();
    let common = source!("common.h");
    format!(
        "typedef double *Array;\n\
         {head}{kernel}\n\
         #define INPUTS {inputs}\n\
         #define SPARE {spare}  // so that shares can be equal\n\
         #define ANSWER {answer}\n\
         #define ANSWERS {answers}\n\
         {common}\n\
         {main}"
    )
}

/// The shape of the launch. The serial loop also needs a `__global__` to make it a CUDA kernel.
fn gpu_head(mode: Mode) -> &'static str {
    match mode {
        Mode::Serial => "#define THREADS 1\n#define BLOCKS 1\n\n__global__\n",
        Mode::Parallel => "#define THREADS 64\n#define BLOCKS (INPUTS + THREADS - 1) / THREADS\n\n",
    }
}

fn cray_program(problem: Problem, mode: Mode, n: u32, kernel: &str) -> String {
    if problem != Problem::Matmul {
        return kernel.to_owned();
    }
    let matrices = match mode {
        Mode::Serial => "",
        Mode::Parallel => source!("vector-matrices.s"),
    };
    format!("M = {n}\n{matrices}{kernel}")
}

fn illiac_program(problem: Problem, kernel: &str) -> String {
    let arrays = match problem {
        Problem::Matmul => source!("array-matrices.asm"),
        _ => source!("array-vectors.asm"),
    };
    let transfers = match problem {
        Problem::Add | Problem::Matmul => ".input  u, v\n.output w, N\n\n",
        Problem::Daxpy => ".input  u, v\n.output v, N\n\n",
        Problem::Sum => ".input  u\n.output w, 1\n\n",
    };
    [arrays, transfers, kernel].concat()
}

fn bsp_program(problem: Problem, n: u32, kernel: &str) -> String {
    let mut constants = format!("CONST N = {n}\n");
    if problem == Problem::Sum {
        let rounds = n.next_power_of_two().ilog2();
        constants += &format!("CONST ROUNDS = {rounds}\n");
    }
    let length = match problem {
        Problem::Matmul => "N * N",
        _ => "N",
    };
    let answer = match problem {
        Problem::Add | Problem::Matmul => "Z",
        Problem::Daxpy => "Y",
        Problem::Sum => "X(0)",
    };
    format!(
        "{constants}\
         ARRAY X({length}) = I % {X_PERIOD} + 1\n\
         ARRAY Y({length}) = I % {Y_PERIOD} + 1\n\
         ARRAY Z({length})\n\n\
         {kernel}\
         PRINT {answer}\n"
    )
}
