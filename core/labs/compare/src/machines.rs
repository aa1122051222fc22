//! The machines that are compared, and the two ways in which each is run.

use super::config::Settings;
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

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// The problem is run on one of the machine's processors.
    Serial,
    /// The problem is run on all of the machine.
    Parallel,
}

/// One way to run the problem.
#[derive(Clone, Copy, PartialEq)]
pub struct Runner {
    pub kind: Kind,
    pub mode: Mode,
}

impl Runner {
    /// The run that gives the answer that the others are checked against.
    pub const SCALAR: Self = Self {
        kind: Kind::Scalar,
        mode: Mode::Serial,
    };

    /// How many of its machine's processors it uses.
    pub fn processors(self, settings: &Settings) -> u32 {
        match self.mode {
            Mode::Serial => 1,
            Mode::Parallel => self.kind.processors(settings),
        }
    }
}

impl Kind {
    /// Every machine but the scalar one.
    pub fn all_parallel() -> impl Iterator<Item = Self> {
        let all = Self::ALL.iter().copied();
        all.filter(|&kind| kind != Self::Scalar)
    }

    /// The run that uses all of the machine. The scalar machine has only its serial run.
    pub fn parallel(self) -> Runner {
        match self {
            Self::Scalar => Runner::SCALAR,
            kind => Runner {
                kind,
                mode: Mode::Parallel,
            },
        }
    }

    /// The run that the machine is measured against. SSE and AVX extend the scalar machine, so they
    /// share its run.
    pub fn serial(self) -> Runner {
        match self {
            Self::Scalar | Self::Sse | Self::Avx => Runner::SCALAR,
            kind => Runner {
                kind,
                mode: Mode::Serial,
            },
        }
    }

    /// The message `compare.<machine>.<part>`.
    pub fn message(self, part: &str) -> Msg {
        Msg::within("compare", &[self.name(), part].join("."))
    }

    pub fn label(self) -> Msg {
        self.message("name")
    }

    /// How many lanes, PEs, threads or ranks the machine has. Its serial run uses one of them.
    pub fn processors(self, settings: &Settings) -> u32 {
        match self {
            Self::Scalar | Self::Cray => 1,
            Self::Sse => 2,
            Self::Avx => 4,
            Self::Illiac => 64,
            Self::Bsp => 16,
            // The four SMs of the GPU `teaching` hold this many threads at once.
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

    /// What starts a comment in the machine's language.
    pub fn comment_marker(self) -> &'static str {
        match self {
            Self::Cray => "#",
            Self::Illiac | Self::Bsp => ";",
            Self::Scalar | Self::Sse | Self::Avx | Self::Gpu | Self::OpenMp | Self::Mpi => "//",
        }
    }

    /// The prefixes of the words that make the machine's programs parallel.
    pub fn parallel_words(self) -> &'static [&'static str] {
        match self {
            Self::Scalar => &[],
            Self::Sse | Self::Avx => &["_mm"],
            Self::Cray => &["vld", "vst", "vadd", "vmul", "vredsum", "setvl"],
            Self::Illiac => &["LOAD", "STORE", "FADD", "FMUL", "ROUTE", "FETCH"],
            Self::Bsp => &["X", "Y", "Z"],
            Self::Gpu => &["__", "block", "thread", "atomic"],
            Self::OpenMp => &["pragma", "omp", "parallel", "reduction"],
            Self::Mpi => &["MPI_"],
        }
    }
}
