//! The machines that are compared, and the program that each has for each problem.

use super::config::{Problem, Settings};
use lockstep_protocol::{Msg, Named, Tone, named};

named! {
    pub enum Kind {
        Scalar = "scalar",
        Sse = "sse",
        Avx = "avx",
        Cray = "cray1",
        Illiac = "illiac",
        Bsp = "bsp",
        Gpu = "gpu",
        OpenMp = "openmp",
        Mpi = "mpi",
    }
}

/// One way to run the problem: on all of a machine, or on one of its processors.
#[derive(Clone, Copy, PartialEq)]
pub struct Runner {
    pub kind: Kind,
    pub is_serial: bool,
}

impl Kind {
    pub fn parallel(self) -> Runner {
        Runner {
            kind: self,
            is_serial: self == Self::Scalar,
        }
    }

    pub fn serial(self) -> Runner {
        Runner {
            kind: if matches!(self, Self::Sse | Self::Avx) {
                Self::Scalar
            } else {
                self
            },
            is_serial: true,
        }
    }

    /// The message `compare.<machine>.<part>`.
    pub fn message(self, part: &str) -> Msg {
        Msg::within("compare", &[self.name(), part].join("."))
    }

    pub fn label(self) -> Msg {
        self.message("name")
    }

    /// How many it has of what its serial run uses one of: lanes, PEs, threads or ranks.
    pub fn processors(self, settings: &Settings) -> u32 {
        match self {
            Self::Scalar | Self::Cray => 1,
            Self::Sse => 2,
            Self::Avx => 4,
            Self::Illiac => 64,
            Self::Bsp => 16,
            // The threads that the four SMs of the GPU `teaching` hold at once.
            Self::Gpu => 4 * 1024,
            Self::OpenMp | Self::Mpi => settings.cores,
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Scalar => Tone::Reference,
            Self::Sse => Tone::Other(3),
            Self::Avx => Tone::Other(1),
            Self::Cray => Tone::Other(4),
            Self::Illiac => Tone::Main,
            Self::Bsp => Tone::Other(2),
            Self::Gpu => Tone::Other(0),
            Self::OpenMp => Tone::Beside,
            Self::Mpi => Tone::Other(5),
        }
    }

    /// What starts a comment in its language, and how the words start that make its programs parallel.
    pub fn syntax(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Scalar => ("//", &[]),
            Self::Sse | Self::Avx => ("//", &["_mm"]),
            Self::Cray => ("#", &["vld", "vst", "vadd", "vmul", "vredsum", "setvl"]),
            Self::Illiac => (";", &["LOAD", "STORE", "FADD", "FMUL", "ROUTE", "FETCH"]),
            Self::Bsp => (";", &["X", "Y", "Z"]),
            Self::Gpu => ("//", &["__", "block", "thread", "atomic"]),
            Self::OpenMp => ("//", &["pragma", "omp", "parallel", "reduction"]),
            Self::Mpi => ("//", &["MPI_"]),
        }
    }
}

macro_rules! program {
    ($($part:literal),+) => {
        include_str!(concat!("examples" $(, "/", $part)+))
    };
}
pub(super) use program;

macro_rules! each_problem {
    ($file:literal) => {
        [
            program!("add", $file),
            program!("daxpy", $file),
            program!("sum", $file),
            program!("matmul", $file),
        ]
    };
}

impl Runner {
    /// The part of its program that solves the problem.
    pub fn kernel(self, problem: Problem) -> &'static str {
        let kernels = match (self.kind, self.is_serial) {
            (Kind::Cray, true) => each_problem!("cray-serial.s"),
            (Kind::Cray, false) => each_problem!("cray.s"),
            (Kind::Illiac, _) => each_problem!("illiac.asm"),
            (Kind::Bsp, _) => each_problem!("bsp.bsp"),
            (Kind::Scalar, _) | (_, true) => each_problem!("scalar.c"),
            (Kind::Sse, _) => each_problem!("sse.c"),
            (Kind::Avx, _) => each_problem!("avx.c"),
            (Kind::Gpu, _) => each_problem!("gpu.cu"),
            (Kind::OpenMp, _) => each_problem!("openmp.c"),
            (Kind::Mpi, _) => each_problem!("mpi.c"),
        };
        kernels[problem as usize]
    }
}
