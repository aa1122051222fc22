//! `<mpi.h>`: a library in C, and the constants that it shares with the machine.

use crate::library;
use lockstep_cc::{Platform, Pos, Problem};

pub struct Mpi;

impl Platform for Mpi {
    fn macros(&self) -> String {
        include_str!("../library/mpi-macros.h").to_owned()
    }

    fn has_header(&self, path: &str) -> bool {
        let file_name = path.rsplit('/').next();
        file_name.is_some_and(|name| name.eq_ignore_ascii_case("mpi.h"))
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        Ok(library::source(tokens))
    }
}
