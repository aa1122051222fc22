//! What a kind of machine adds to the language. Each machine's crate implements this beside its
//! headers.

use crate::library::Header;
use crate::problems::{Pos, Problem};

pub trait Platform {
    /// Returns the directives that are read before the program. A platform that defines
    /// `__CUDA_ARCH__` is CUDA's, and only the device's pass over a file sees that macro.
    fn macros(&self) -> String;

    /// Whether a program may include this header, whose contents are part of [`Self::library`].
    fn has_header(&self, _path: &str) -> bool {
        false
    }

    /// Finds a header that is compiled only for the programs that include it. It comes before a
    /// standard header of the same name.
    fn optional_header(&self, _path: &str) -> Option<Header> {
        None
    }

    /// Whether `#pragma omp` has a meaning. If so, the library must have what `sema/openmp` calls.
    fn has_openmp(&self) -> bool {
        false
    }

    /// Returns the source that follows the C library. It is given the program's tokens, so that it
    /// can declare only what they use, or refuse some of them.
    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>>;
}
