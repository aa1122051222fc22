//! What a kind of machine adds to the language. It is handed in, so that an edition links only its own.

use crate::problems::{Pos, Problem};

pub trait Platform {
    /// Directives that are read before the program.
    fn macros(&self) -> String;

    /// It has this header, besides the standard ones.
    fn has_header(&self, _path: &str) -> bool {
        false
    }

    /// `#pragma omp` means something. Its library has what `lower/openmp` calls.
    fn has_openmp(&self) -> bool {
        false
    }

    /// Source that follows the C library, given the program's tokens. It may refuse some of those.
    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>>;
}

/// nvcc includes the CUDA runtime unasked.
pub struct Cuda {
    /// The value of `__CUDA_ARCH__`.
    pub architecture: u32,
}

impl Platform for Cuda {
    fn macros(&self) -> String {
        format!(
            "#define __CUDACC__ 1\n#define __NVCC__ 1\n#define __CUDA_ARCH__ {}\n",
            self.architecture
        )
    }

    fn library(&self, _: &mut dyn Iterator<Item = (&str, Pos)>) -> Result<String, Vec<Problem>> {
        Ok(concat!(
            include_str!("../library/device.h"),
            include_str!("../library/runtime.h")
        )
        .to_owned())
    }
}
