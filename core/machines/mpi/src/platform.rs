//! `<mpi.h>`: a library in C, and the constants that it shares with the machine.

use super::MAX_RANKS;
use super::completion::UNDEFINED;
use super::datatype::{BASICS, DENSE, FIRST_TYPE};
use super::mailbox::{ANY_SOURCE, ANY_TAG};
use super::reduce::{FIRST_OP, OPS};
use super::requests::{NOBODY, NULL_REQUEST};
use lockstep_cc::{Platform, Pos, Problem};

const LIBRARY: [&str; 4] = [
    include_str!("../library/mpi.h"),
    include_str!("../library/mpi-types.h"),
    include_str!("../library/mpi-collectives.h"),
    include_str!("../library/mpi-groups.h"),
];

pub struct Mpi;

impl Platform for Mpi {
    fn macros(&self) -> String {
        include_str!("../library/mpi-macros.h").to_owned()
    }

    fn has_header(&self, path: &str) -> bool {
        path.rsplit('/')
            .next()
            .is_some_and(|name| name.eq_ignore_ascii_case("mpi.h"))
    }

    fn library(
        &self,
        mut tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        // MPI_PROC_NULL is -1. In a program that cannot have meant it, that rank is a slip.
        let names_nobody =
            (&mut tokens).any(|(name, _)| ["MPI_PROC_NULL", "MPI_Cart_shift"].contains(&name));
        let shared = [
            ("MPI_ANY_SOURCE", ANY_SOURCE),
            ("MPI_ANY_TAG", ANY_TAG),
            ("MPI_PROC_NULL", NOBODY),
            ("MPI_UNDEFINED", UNDEFINED),
            ("MPI_REQUEST_NULL", NULL_REQUEST),
            ("MPI_DATATYPE_NULL", FIRST_TYPE - 1),
            ("MPI_OP_NULL", FIRST_OP - 1),
            ("__OWN_OPS", FIRST_OP + OPS.len() as i32),
            ("__DENSE", DENSE),
            ("__MOST_RANKS", MAX_RANKS as i32),
            ("__NAMES_NOBODY", names_nobody.into()),
        ];
        let mut text = String::from("enum {");
        let mut define = |name: &str, value: i32| text += &format!("{name} = {value}, ");
        shared
            .into_iter()
            .for_each(|(name, value)| define(name, value));
        BASICS
            .iter()
            .zip(FIRST_TYPE..)
            .for_each(|(basic, handle)| define(basic.0, handle));
        OPS.iter()
            .zip(FIRST_OP..)
            .for_each(|(op, handle)| define(op.0, handle));
        Ok(text + "};\n" + &LIBRARY.concat())
    }
}
