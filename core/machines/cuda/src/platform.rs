//! What CUDA adds to the language: its macros, its types and its runtime, which are in `library/`.

use lockstep_cc::{Header, Platform, Pos, Problem, file_name};

const MACROS: &str = include_str!("../library/cuda-macros.h");
/// nvcc includes the runtime in every program, unasked.
const RUNTIME: &str = concat!(
    include_str!("../library/arithmetic.h"),
    include_str!("../library/device.h"),
    include_str!("../library/runtime.h")
);
const HELPERS: &str = include_str!("../library/helpers.h");
/// The headers that come with *CUDA by Example* and with NVIDIA's samples.
const HELPER_HEADERS: [&str; 3] = ["book.h", "helper_cuda.h", "helper_functions.h"];

pub struct Cuda {
    /// The value of `__CUDA_ARCH__`.
    pub architecture: u32,
}

impl Platform for Cuda {
    fn macros(&self) -> String {
        format!("{MACROS}#define __CUDA_ARCH__ {}\n", self.architecture)
    }

    fn optional_header(&self, path: &str) -> Option<Header> {
        HELPER_HEADERS
            .contains(&file_name(path))
            .then_some(Header::of(HELPERS))
    }

    fn library(&self, _: &mut dyn Iterator<Item = (&str, Pos)>) -> Result<String, Vec<Problem>> {
        Ok(RUNTIME.to_owned())
    }
}
