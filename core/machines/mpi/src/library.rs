//! The source of `<mpi.h>`: the parts that a program needs, and the constants that they share with
//! the machine.

use crate::MAX_RANKS;
use crate::completion::UNDEFINED;
use crate::datatype::{BASIC_TYPES, DENSE, FIRST_TYPE};
use crate::mailbox::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::one_sided::{GET, NO_OP, PUT, REPLACE, SWAP};
use crate::reduce::{FIRST_OP, OPS};
use crate::requests::{BSEND_OVERHEAD, NULL_REQUEST};
use crate::schedules::AGAIN;
use lockstep_cc::Pos;

const CORE: &str = concat!(
    include_str!("../library/mpi.h"),
    include_str!("../library/mpi-threads.h"),
    include_str!("../library/mpi-types.h"),
    include_str!("../library/mpi-schedules.h"),
    include_str!("../library/mpi-collectives.h"),
    include_str!("../library/mpi-groups.h"),
);

/// A file that is compiled only for a program that has a name with one of these beginnings.
struct Part {
    /// Each follows `MPI_`.
    prefixes: &'static str,
    source: &'static str,
}

const PARTS: [Part; 6] = [
    Part {
        prefixes: "Iba Ibc Ired Iall Igat Isca Iexs",
        source: include_str!("../library/mpi-nonblocking.h"),
    },
    Part {
        prefixes: "Send_init Ssend_init Bsend_init Rsend_init Recv_init Start Cancel Test_canc",
        source: include_str!("../library/mpi-requests.h"),
    },
    Part {
        prefixes: "Win Put Accum Fetch Compare LOCK_",
        source: include_str!("../library/mpi-windows.h"),
    },
    Part {
        prefixes: "Graph Dist_ Topo Neighbor CART GRAPH DIST_ UNWEIGHTED",
        source: include_str!("../library/mpi-graphs.h"),
    },
    Part {
        prefixes: "Err ERRORS ERRH Info_ Alloc Free_ Comm_set Comm_get Comm_split_ COMM_TYPE \
            Get_lib TAG_UB",
        source: include_str!("../library/mpi-environment.h"),
    },
    Part {
        prefixes: "File",
        source: include_str!("../library/mpi-files.h"),
    },
];

pub fn source(tokens: &mut dyn Iterator<Item = (&str, Pos)>) -> String {
    let mut names = std::collections::BTreeSet::new();
    for (name, _) in tokens {
        names.extend(name.strip_prefix("MPI_"));
    }
    // MPI_PROC_NULL is -1. In a program that cannot have meant it, that rank is a slip.
    let may_mean_proc_null = names.contains("PROC_NULL") || names.contains("Cart_shift");
    let mut text = shared_constants(may_mean_proc_null) + CORE;
    let is_named = |prefix: &str| names.iter().any(|name| name.starts_with(prefix));
    for part in &PARTS {
        if part.prefixes.split(' ').any(is_named) {
            text += part.source;
        }
    }
    text
}

/// Writes the constants on one line. They are `int`s, since `auto` may make a handle of one.
fn shared_constants(may_mean_proc_null: bool) -> String {
    let mut text = String::new();
    let mut define = |name: &str, value: i32| text += &format!("constexpr int {name} = {value};");
    define("MPI_ANY_SOURCE", ANY_SOURCE);
    define("MPI_ANY_TAG", ANY_TAG);
    define("MPI_PROC_NULL", PROC_NULL);
    define("MPI_UNDEFINED", UNDEFINED);
    define("MPI_REQUEST_NULL", NULL_REQUEST);
    define("MPI_DATATYPE_NULL", FIRST_TYPE - 1);
    define("MPI_OP_NULL", FIRST_OP - 1);
    define("__OWN_OPS", FIRST_OP + OPS.len() as i32);
    define("__DERIVED_TYPES", FIRST_TYPE + BASIC_TYPES.len() as i32);
    define("__DENSE", DENSE);
    define("__MOST_RANKS", MAX_RANKS as i32);
    define("__NAMES_NOBODY", may_mean_proc_null.into());
    define("MPI_BSEND_OVERHEAD", BSEND_OVERHEAD);
    define("MPI_REPLACE", REPLACE);
    define("MPI_NO_OP", NO_OP);
    define("__PUT", PUT);
    define("__GET", GET);
    define("__SWAP", SWAP);
    define("__AGAIN", AGAIN);
    for (basic, handle) in BASIC_TYPES.iter().zip(FIRST_TYPE..) {
        define(basic.name, handle);
    }
    for (op, handle) in OPS.iter().zip(FIRST_OP..) {
        define(op.name, handle);
    }
    text + "\n"
}
