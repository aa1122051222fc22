//! `<mpi.h>`: a library in C, and the constants that it shares with the machine.

use crate::library;
use lockstep_cc::{Header, Platform, Pos, Problem};
use lockstep_immintrin::Immintrin;
use lockstep_threads::Multicore;

/// The library of threads has runtime calls too, some of the same names. So this is put before the
/// name of each of MPI's.
pub(crate) const SERVICE_PREFIX: &str = "mpi_";

pub struct Mpi;

impl Platform for Mpi {
    fn macros(&self) -> String {
        Multicore.macros() + include_str!("../library/mpi-macros.h")
    }

    fn has_header(&self, path: &str) -> bool {
        let file_name = path.rsplit('/').next();
        file_name.is_some_and(|name| name.eq_ignore_ascii_case("mpi.h"))
    }

    fn optional_header(&self, path: &str) -> Option<Header> {
        Multicore.optional_header(path)
    }

    fn has_openmp(&self) -> bool {
        true
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        let tokens: Vec<_> = tokens.collect();
        let process = Immintrin::NEWEST.library(&tokens)? + &Multicore::library_within(&tokens);
        let own = library::source(&mut tokens.into_iter());
        Ok(process + &own.replace("__runtime_", &["__runtime_", SERVICE_PREFIX].concat()))
    }
}
