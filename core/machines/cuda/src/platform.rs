//! What CUDA adds to the language: its macros, its types and its runtime, which are in `library/`.

use lockstep_cc::{Header, OPENMP_PRAGMA, Platform, Pos, Problem};
use lockstep_immintrin::Immintrin;
use lockstep_protocol::msg;
use lockstep_threads::Multicore;

const MACROS: &str = include_str!("../library/cuda-macros.h");
/// nvcc includes the runtime in every program, unasked.
const RUNTIME: &str = concat!(
    include_str!("../library/arithmetic.h"),
    include_str!("../library/device.h"),
    include_str!("../library/runtime.h"),
    include_str!("../library/queries.h"),
    include_str!("../library/transfers.h"),
    include_str!("../library/warps.h")
);

pub struct Cuda {
    /// The value of `__CUDA_ARCH__`.
    pub architecture: u32,
}

impl Platform for Cuda {
    fn macros(&self) -> String {
        let own = format!("{MACROS}#define __CUDA_ARCH__ {}\n", self.architecture);
        Multicore.macros() + &own
    }

    fn has_openmp(&self) -> bool {
        true
    }

    fn optional_header(&self, path: &str) -> Option<Header> {
        crate::headers::find(path).or_else(|| Multicore.optional_header(path))
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        let tokens: Vec<_> = tokens.collect();
        if let Some(pos) = directive_in_device_code(&tokens) {
            return Err(vec![Problem {
                code: "unsupported",
                pos,
                message: msg!("c.together.openmp-in-kernel"),
            }]);
        }
        let vectors = Immintrin::NEWEST.library(&tokens)?;
        Ok(vectors + &Multicore::library_within(&tokens) + RUNTIME)
    }
}

/// Finds an OpenMP directive in the body of a kernel, or of a function that only the GPU runs.
fn directive_in_device_code(tokens: &[(&str, Pos)]) -> Option<Pos> {
    let mut is_for_device = false;
    let mut is_for_host = false;
    // This counts the open braces of such a body, and no others.
    let mut depth = 0;
    for &(text, pos) in tokens {
        match text {
            OPENMP_PRAGMA if depth > 0 => return Some(pos),
            "__global__" | "__device__" => is_for_device = true,
            "__host__" => is_for_host = true,
            "{" if depth > 0 || is_for_device && !is_for_host => depth += 1,
            "}" if depth > 0 => depth -= 1,
            _ => {}
        }
        if matches!(text, "{" | "}" | ";") {
            is_for_device = false;
            is_for_host = false;
        }
    }
    None
}
