//! The problems that the machines solve. Each reads the arrays `x` and `y`.

use lockstep_protocol::{Msg, Named, named};

named! {
    pub enum Problem {
        /// z = x + y.
        Add = "add",
        /// y = 2x + y.
        Daxpy = "daxpy",
        /// z(0) is the sum of x.
        Sum = "sum",
        /// z = xy, for matrices of order n.
        Matmul = "matmul",
    }
}

impl Problem {
    /// The message `compare.<part>.<problem>`.
    pub fn message(self, part: &str) -> Msg {
        Msg::within("compare", &[part, self.name()].join("."))
    }

    /// How many elements each operand has.
    pub fn input_length(self, n: u32) -> u32 {
        match self {
            Self::Matmul => n * n,
            _ => n,
        }
    }

    /// How many elements the answer has.
    pub fn answer_length(self, n: u32) -> u32 {
        match self {
            Self::Sum => 1,
            _ => self.input_length(n),
        }
    }

    /// The name of the array that holds the answer.
    pub fn answer_array(self) -> &'static str {
        match self {
            Self::Daxpy => "y",
            _ => "z",
        }
    }

    /// The default size, which is also the one that the charts go up to.
    pub fn usual_size(self) -> u32 {
        match self {
            Self::Matmul => 32,
            _ => 4096,
        }
    }

    pub fn largest_size(self) -> u32 {
        match self {
            // A matrix's row must fit a register of the Cray-1.
            Self::Matmul => 64,
            _ => 16_384,
        }
    }
}
