//! What the compiler needs to know to act as gcc does with `-fopenmp -pthread -march=native`.
//!
//! The other machines' platforms add their own headers to this one's.

use lockstep_cc::{Header, OPENMP_PRAGMA, Platform, Pos, Problem};
use lockstep_immintrin::Immintrin;

const LIBRARY: &str = crate::headers::PRELUDE;
/// A program with none of these tokens cannot start a thread.
const THREAD_STARTERS: [&str; 6] = [
    OPENMP_PRAGMA,
    "pthread_create",
    "thrd_create",
    "thread",
    "jthread",
    "async",
];
/// The compiler guards the initialisation of a static variable only if it finds this function.
const HIDE_STATIC_GUARD: &str = "#define __static_begin __unused_static_begin\n";

pub struct Multicore;

impl Multicore {
    /// The macros of threads, which leave out those of vectors.
    pub const MACROS: &str = include_str!("../library/thread-macros.h");

    /// The library of threads, for a machine that adds its own after it. A program that starts no
    /// thread is compiled just as it would be without it.
    pub fn library_within(tokens: &[(&str, Pos)]) -> String {
        if tokens
            .iter()
            .any(|(name, _)| THREAD_STARTERS.contains(name))
        {
            return LIBRARY.to_owned();
        }
        [HIDE_STATIC_GUARD, LIBRARY].concat()
    }
}

impl Platform for Multicore {
    fn macros(&self) -> String {
        Immintrin::NEWEST.macros() + Self::MACROS
    }

    fn optional_header(&self, path: &str) -> Option<Header> {
        crate::optional_header(path).or_else(|| Immintrin::header(path))
    }

    fn has_openmp(&self) -> bool {
        true
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        let tokens: Vec<_> = tokens.collect();
        Ok(Immintrin::NEWEST.library(&tokens)? + LIBRARY)
    }
}
