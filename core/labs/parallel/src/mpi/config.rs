use super::EXAMPLES;
use lockstep_lab::fields::Fields;
use lockstep_lab::programs;
use lockstep_labs_c::input;
use lockstep_mpi::{MAX_RANKS, Settings};
use lockstep_protocol::{Edit, msg};

/// Some ten seconds' work.
const USUAL_LIMIT: u64 = 2_000_000_000;
pub const MAX_ZOOM: u32 = 32;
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
    pub program: String,
    pub files: Vec<(String, String)>,
    pub settings: Settings,
}

pub fn declare(fields: &mut Fields) -> Config {
    let first = EXAMPLES[0].1[0].1;
    let reads = input::Reads::of(fields.text(Edit::PROGRAM).unwrap_or(first));
    let ranks = fields.field("ranks").int(4, 1..=MAX_RANKS);
    let latency = (1000.0 * fields.field("latency").real(2.0, 0.0..=1e6)).round() as u64;
    let bandwidth = fields.field("bandwidth").real(1000.0, 0.01..=1e6);
    fields.outlast_examples(&["ranks", "latency", "bandwidth"]);
    let seed = fields.field("seed").int(0, 0..=u32::MAX);
    let (arguments, input) = input::declare(fields, reads);
    let eager = fields.field("eager").folded().count(1 << 16, 0..=1 << 30);
    let checks = fields.field("checks").folded().toggle(true);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 44);
    let mut followed = |key, range| {
        fields
            .field(key)
            .lens()
            .folded()
            .placeholder(msg!("mpi.follows"))
            .optional_int(range)
    };
    (fields.lens.message, fields.lens.thread) = (
        followed("message", 1..=u32::MAX),
        followed("rank", 0..=MAX_RANKS - 1),
    );
    fields.lens.zoom = fields.field("zoom").lens().folded().int(0, 0..=MAX_ZOOM) as usize;
    let (program, files) = programs::declare_c(
        lockstep_protocol::Syntax::C,
        fields,
        first,
        lockstep_asm::keywords("mpi", &CALLS, &[]),
    );
    let settings = Settings {
        ranks,
        seed,
        latency,
        bandwidth,
        eager,
        checks,
        limit,
        arguments,
        input,
    };
    Config {
        program,
        files,
        settings,
    }
}
