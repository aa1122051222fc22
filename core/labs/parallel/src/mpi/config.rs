//! The lab's fields.

use super::DEFAULT_PROGRAM;
use super::tabs::TABS;
use lockstep_lab::fields::Fields;
use lockstep_lab::programs;
use lockstep_labs_c::threads::hosted;
use lockstep_labs_c::{folder, input, language};
use lockstep_mpi::{MAX_RANKS, Settings};
use lockstep_protocol::{Edit, Syntax, msg};
use lockstep_typed::File;
use std::sync::LazyLock;

static BUILTINS: LazyLock<String> = LazyLock::new(|| lockstep_cc::builtins(&lockstep_mpi::Mpi));

// The panels have buttons that edit these fields.
pub const RANKS: &str = "ranks";
pub const FOCUS: &str = "rank";
pub const MESSAGE: &str = "message";
pub const ZOOM: &str = "zoom";

pub const MAX_ZOOM: u32 = 32;
/// This many instructions take some ten seconds.
const USUAL_LIMIT: u64 = 2_000_000_000;

/// The calls that the editor has help for.
const CALLS: [&str; 22] = [
    "MPI_Init",
    "MPI_Finalize",
    "MPI_Wait",
    "MPI_Allgather",
    "MPI_Alltoall",
    "MPI_Comm_split",
    "MPI_Comm_rank",
    "MPI_Comm_size",
    "MPI_Send",
    "MPI_Ssend",
    "MPI_Recv",
    "MPI_Sendrecv",
    "MPI_Isend",
    "MPI_Irecv",
    "MPI_Waitall",
    "MPI_Barrier",
    "MPI_Bcast",
    "MPI_Reduce",
    "MPI_Allreduce",
    "MPI_Scatter",
    "MPI_Gather",
    "MPI_Wtime",
];

pub struct Config {
    pub(super) program: String,
    pub(super) files: Vec<File>,
    pub(super) language: Option<lockstep_cc::Language>,
    pub(super) settings: Settings,
}

pub fn declare(fields: &mut Fields) -> Config {
    let reads = input::Reads::of(fields.text(Edit::PROGRAM).unwrap_or(DEFAULT_PROGRAM));
    let ranks = fields.field(RANKS).int(4, 1..=MAX_RANKS);
    let threads = hosted::declare_threads(fields, "threads", msg!("mpi.field.threads"));
    let latency_in_microseconds = fields.field("latency").real(2.0, 0.0..=1e6);
    let bandwidth = fields.field("bandwidth").folded().real(1000.0, 0.01..=1e6);
    fields.outlast_examples(&[RANKS, "latency", "bandwidth"]);
    let seed = fields.field("seed").folded().int(0, 0..=u32::MAX);
    let (arguments, input) = input::declare(fields, reads);
    let eager = fields.field("eager").folded().count(1 << 16, 0..=1 << 30);
    let checks = fields.field("checks").folded().toggle(true);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 44);
    declare_lens(fields);
    fields.builtins = &BUILTINS;
    let keywords = lockstep_asm::keywords("mpi", &CALLS, &[]);
    let language = language::declare(fields);
    let (program, files) = programs::declare_c(Syntax::C, fields, DEFAULT_PROGRAM, keywords, &TABS);

    let folder = folder::of(&files);
    Config {
        program,
        files,
        language,
        settings: Settings {
            ranks,
            threads,
            seed,
            latency: (1000.0 * latency_in_microseconds).round() as u64,
            bandwidth,
            eager,
            checks,
            limit,
            arguments,
            input,
            folder,
        },
    }
}

/// These fields change what is shown, and not what is run.
fn declare_lens(fields: &mut Fields) {
    let follows_run_if_empty = |fields: &mut Fields, key, range| {
        let field = fields.field(key).lens().folded();
        field.placeholder(msg!("mpi.follows")).optional_int(range)
    };
    fields.lens.message = follows_run_if_empty(fields, MESSAGE, 1..=u32::MAX);
    fields.lens.thread = follows_run_if_empty(fields, FOCUS, 0..=MAX_RANKS - 1);
    fields.lens.zoom = fields.field(ZOOM).lens().folded().int(0, 0..=MAX_ZOOM) as usize;
}
