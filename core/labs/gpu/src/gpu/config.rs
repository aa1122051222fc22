//! The lab's fields.

use super::tabs::TABS;
use super::{devices, examples, launch_form, schedule};
use lockstep_cuda::Settings;
use lockstep_cuda::timing::Policy;
use lockstep_lab::fields::Fields;
use lockstep_lab::programs;
use lockstep_labs_c::threads::hosted;
use lockstep_labs_c::{folder, input, language};
use lockstep_protocol::{Edit, Syntax, msg};
use lockstep_typed::File;
use std::sync::LazyLock;

static BUILTINS: LazyLock<String> =
    LazyLock::new(|| lockstep_cc::builtins(&lockstep_cuda::Cuda { architecture: 0 }));

/// This many instructions take about ten seconds.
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
    /// The user's other files: sources, headers and data.
    pub files: Vec<File>,
    pub settings: Settings,
    /// How to launch the kernel, if the program has no `main`.
    pub launch: Option<launch_form::Form>,
}

pub fn declare(fields: &mut Fields) -> Config {
    let source = fields.text(Edit::PROGRAM).unwrap_or(examples::FIRST);
    let reads = input::Reads::of(source);
    let needs_main = lacks_main(source, fields);

    let device = devices::declare(fields);
    declare_focus(fields, needs_main);
    let form = fields.when(needs_main, launch_form::declare);
    let mut launch = if needs_main { Some(form) } else { None };
    let (arguments, input) = input::declare(fields, reads);
    let host_threads =
        hosted::declare_threads(fields, "host_threads", msg!("c.together.host-threads"));
    let checks = fields.field("checks").folded().toggle(true);
    let timing = fields.field("timing").folded().toggle(true);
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

    fields.builtins = &BUILTINS;
    let keywords = lockstep_asm::keywords("gpu", &KEYWORDS, &lockstep_cc::ir::SPECIALS);
    language::declare_for_cuda(fields);
    let (program, files) =
        programs::declare_c(Syntax::Cuda, fields, examples::FIRST, keywords, &TABS);
    let settings = Settings {
        device,
        checks,
        timing,
        policy,
        registers,
        limit,
        arguments,
        input,
        host_threads,
        folder: folder::of(&files),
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

/// Whether the program is a kernel that needs a `main` to be written for it.
fn lacks_main(source: &str, fields: &Fields) -> bool {
    let has_kernel = source.contains("__global__") || launch_form::mentions_launch(fields);
    has_kernel && source.len() <= lockstep_cc::MAX_SOURCE_BYTES && !lockstep_cc::has_main(source)
}

/// The block and the thread to look at. They are `folded` away when the launch form needs the room.
fn declare_focus(fields: &mut Fields, folded: bool) {
    let declare = |fields: &mut Fields, key, last: u32| {
        let field = fields.field(key).lens().folded_if(folded);
        field
            .folded()
            .placeholder(msg!("gpu.running"))
            .optional_int(0..=last)
    };
    fields.lens.block = declare(fields, "block", u32::MAX);
    fields.lens.thread = declare(fields, "thread", 1023);
}

/// The fields that are set by clicking on the pictures.
fn declare_lens(fields: &mut Fields) {
    fields.lens.access = fields.field("access").lens().folded().optional_int(0..=15);
    fields.lens.array = fields.field("array").lens().folded().optional_int(0..=15);
    let count = |fields: &mut Fields, key, least| {
        fields
            .field(key)
            .lens()
            .folded()
            .optional_count(least..=1 << 40)
    };
    fields.lens.offset = count(fields, "offset", 0);
    fields.lens.cycle = count(fields, "cycle", 0);
    fields.lens.cycles = count(fields, "cycles", schedule::FEWEST_CYCLES);
}
