//! `<mpi.h>`: a library in C, and the constants that it shares with the machine.

use crate::MAX_RANKS;
use crate::completion::UNDEFINED;
use crate::datatype::{BASIC_TYPES, DENSE, FIRST_TYPE};
use crate::mailbox::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::reduce::{FIRST_OP, OPS};
use crate::requests::NULL_REQUEST;
use lockstep_cc::{Header, Platform, Pos, Problem};
use lockstep_immintrin::Immintrin;
use lockstep_threads::Multicore;

const LIBRARY: &str = concat!(
    include_str!("../library/mpi.h"),
    include_str!("../library/mpi-threads.h"),
    include_str!("../library/mpi-types.h"),
    include_str!("../library/mpi-collectives.h"),
    include_str!("../library/mpi-groups.h"),
);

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
            || Multicore.has_header(path)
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
        let own = LIBRARY.replace("__runtime_", &["__runtime_", SERVICE_PREFIX].concat());
        // MPI_PROC_NULL is -1. In a program that cannot have meant it, that rank is a slip.
        let may_mean_proc_null = tokens
            .iter()
            .any(|&(name, _)| matches!(name, "MPI_PROC_NULL" | "MPI_Cart_shift"));
        Ok(process + &shared_constants(may_mean_proc_null) + &own)
    }
}

/// Writes the constants as one `enum`, on one line.
fn shared_constants(may_mean_proc_null: bool) -> String {
    let mut text = String::from("enum {");
    let mut define = |name: &str, value: i32| text += &format!("{name} = {value}, ");
    define("MPI_ANY_SOURCE", ANY_SOURCE);
    define("MPI_ANY_TAG", ANY_TAG);
    define("MPI_PROC_NULL", PROC_NULL);
    define("MPI_UNDEFINED", UNDEFINED);
    define("MPI_REQUEST_NULL", NULL_REQUEST);
    define("MPI_DATATYPE_NULL", FIRST_TYPE - 1);
    define("MPI_OP_NULL", FIRST_OP - 1);
    define("__OWN_OPS", FIRST_OP + OPS.len() as i32);
    define("__DENSE", DENSE);
    define("__MOST_RANKS", MAX_RANKS as i32);
    define("__NAMES_NOBODY", may_mean_proc_null.into());
    for (basic, handle) in BASIC_TYPES.iter().zip(FIRST_TYPE..) {
        define(basic.name, handle);
    }
    for (op, handle) in OPS.iter().zip(FIRST_OP..) {
        define(op.name, handle);
    }
    text + "};\n"
}
