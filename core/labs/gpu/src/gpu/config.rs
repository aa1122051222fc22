use super::{devices, examples, launch_form, pinned};
use lockstep_cuda::Settings;
use lockstep_cuda::timing::Policy;
use lockstep_lab::fields::Fields;
use lockstep_lab::programs;
use lockstep_labs_c::input;
use lockstep_protocol::{Control, Edit, msg};

/// Some ten seconds' work.
const USUAL_LIMIT: u64 = 3_000_000_000;

const KEYWORDS: [&str; 10] = [
    "__global__",
    "__device__",
    "__host__",
    "__shared__",
    "__constant__",
    "__syncthreads",
    "__syncwarp",
    "atomicAdd",
    "__shfl_down_sync",
    "cudaDeviceSynchronize",
];

pub struct Config {
    pub program: String,
    pub files: Vec<(String, String)>,
    pub settings: Settings,
    /// For a program with no `main`.
    pub launch: Option<launch_form::Form>,
}

pub fn declare(fields: &mut Fields) -> Config {
    let source = fields.text(Edit::PROGRAM).unwrap_or(examples::FIRST);
    let reads = input::Reads::of(source);
    let has_kernel = source.contains("__global__") || launch_form::mentions_launch(fields);
    let whole = !has_kernel
        || source.len() > lockstep_cc::MAX_SOURCE_BYTES
        || lockstep_cc::has_main(source);

    let device = devices::declare(fields);
    fields.lens.block = fields
        .field("block")
        .lens()
        .folded_if(!whole)
        .placeholder(msg!("gpu.running"))
        .optional_int(0..=u32::MAX);
    fields.lens.thread = fields
        .field("thread")
        .lens()
        .folded_if(!whole)
        .placeholder(msg!("gpu.running"))
        .optional_int(0..=1023);
    let mut launch = Some(fields.when(!whole, launch_form::declare)).filter(|_| !whole);
    let (arguments, input) = input::declare(fields, reads);
    let (checks, timing) = (
        fields.field("checks").folded().toggle(true),
        fields.field("timing").folded().toggle(true),
    );
    let policy = fields.when(timing, |fields| {
        fields
            .field("scheduler")
            .folded()
            .choice("gpu.policy", Policy::GreedyThenOldest)
    });
    let registers = fields
        .field("registers")
        .folded()
        .placeholder(msg!("gpu.estimated"))
        .optional_int(1..=255);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 44);
    fields.outlast_examples(&["scheduler"]);
    declare_lens(fields);
    let keywords = lockstep_asm::keywords("gpu", &KEYWORDS, &lockstep_cc::ir::SPECIALS);
    let (program, files) = programs::declare_c(fields, examples::FIRST, keywords);
    let settings = Settings {
        device,
        checks,
        timing,
        policy,
        registers,
        limit,
        arguments,
        input,
    };
    if let Some(form) = &mut launch {
        form.complete(fields, &program, &files, &settings);
    }
    Config {
        program,
        files,
        settings,
        launch,
    }
}

/// The pictures set these.
fn declare_lens(fields: &mut Fields) {
    fields.lens.pinned = fields
        .field(Edit::PINNED)
        .lens()
        .folded()
        .parsed(Control::List, pinned::read);
    fields.lens.access = fields.field("access").lens().folded().optional_int(0..=15);
    fields.lens.array = fields.field("array").lens().folded().optional_int(0..=15);
    let mut count = |key, least| {
        fields
            .field(key)
            .lens()
            .folded()
            .optional_count(least..=1 << 40)
    };
    (fields.lens.offset, fields.lens.cycle, fields.lens.cycles) =
        (count("offset", 0), count("cycle", 0), count("cycles", 8));
}
