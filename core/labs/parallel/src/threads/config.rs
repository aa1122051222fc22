//! The lab's fields.

use super::DEFAULT_PROGRAM;
use super::scaling::ScalingOptions;
use super::tabs::TABS;
use lockstep_lab::fields::{Fields, count};
use lockstep_lab::{joined, programs};
use lockstep_labs_c::{folder, input, language};
use lockstep_protocol::{Control, Diagnostic, Edit, Syntax, msg};
use lockstep_threads::{MAX_THREADS, Schedule, Settings, ThreadId};
use lockstep_typed as typed;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The words of OpenMP's directives, besides those that have help.
const DIRECTIVE_WORDS: &str = "omp sections section single master ordered taskwait simd \
    threadprivate private shared lastprivate copyin num_threads collapse dynamic guided runtime";

static BUILTINS: LazyLock<String> = LazyLock::new(|| {
    lockstep_cc::builtins(&lockstep_threads::Multicore) + &DIRECTIVE_WORDS.replace(' ', "\n")
});

// The panels have buttons that edit these fields.
pub const THREADS: &str = "threads";
pub const FOCUS: &str = "thread";
pub const ORDER: &str = "order";
pub const SWEEP: &str = "sweep";
pub const WINDOW: &str = "window";

/// Counts stay within this, so that JavaScript's numbers hold them exactly.
pub const LARGEST_COUNT: u64 = 1 << 52;
/// This many instructions take some ten seconds.
const USUAL_LIMIT: u64 = 2_000_000_000;
const MOST_THREADS: u32 = MAX_THREADS as u32;
const MOST_CHOICES: usize = 10_000;
const SCHEDULES: [Schedule; 3] = [Schedule::Static, Schedule::Dynamic, Schedule::Guided];

/// The words that the editor has help for.
const KEYWORDS: [&str; 12] = [
    "parallel",
    "reduction",
    "schedule",
    "critical",
    "atomic",
    "barrier",
    "nowait",
    "firstprivate",
    "task",
    "pthread_create",
    "pthread_join",
    "pthread_cond_wait",
];

pub struct Config {
    pub(super) program: String,
    pub(super) files: Vec<typed::File>,
    pub(super) language: Option<lockstep_cc::Language>,
    pub(super) settings: Settings,
    pub(super) scaling: ScalingOptions,
}

pub fn declare(fields: &mut Fields) -> Config {
    // A glance at the source tells which fields are worth showing.
    let source = fields.text(Edit::PROGRAM).unwrap_or(DEFAULT_PROGRAM);
    let reads = input::Reads::of(source);
    let has_runtime_schedule = source.contains("runtime");
    // A Pthreads program makes its own threads, so for it the number is only that of the cores.
    let threads_label = if source.contains("omp") {
        msg!("threads.field.threads")
    } else {
        msg!("threads.field.cores")
    };

    let threads = fields
        .field(THREADS)
        .label(threads_label)
        .slider(1, 16, 1)
        .int(4, 1..=MOST_THREADS);
    let schedule = fields
        .field("schedule")
        .folded_if(!has_runtime_schedule)
        .choice_among("threads.schedule", &SCHEDULES, Schedule::Static);
    let chunk = fields
        .field("chunk")
        .folded_if(!has_runtime_schedule)
        .placeholder(msg!("threads.automatic"))
        .optional_int(1..=1 << 30);
    let seed = fields.field("seed").count(1, 0..=LARGEST_COUNT);
    let (arguments, input) = input::declare(fields, reads);
    let cores = fields
        .field("cores")
        .folded()
        .placeholder(msg!("threads.one-each"))
        .optional_int(1..=MOST_THREADS);
    let choices = fields
        .field(ORDER)
        .folded()
        .parsed(Control::List, parse_choices);
    let checks = fields.field("checks").folded().toggle(true);
    let sweep = fields.field(SWEEP).folded().toggle(false);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 40);
    fields.outlast_examples(&[THREADS, "cores"]);
    declare_lens(fields);
    fields.builtins = &BUILTINS;
    let keywords = lockstep_asm::keywords("threads", &KEYWORDS, &[]);
    let language = language::declare(fields);
    let (program, files) = programs::declare_c(Syntax::C, fields, DEFAULT_PROGRAM, keywords, &TABS);

    let folder = folder::of(&files);
    Config {
        program,
        files,
        language,
        settings: Settings {
            checks,
            limit,
            arguments,
            input,
            folder,
            threads,
            schedule,
            chunk: chunk.unwrap_or(0),
            cores: cores.unwrap_or(threads),
            seed,
            choices,
        },
        scaling: ScalingOptions {
            most_cores: cores,
            even_if_long: sweep,
        },
    }
}

/// These fields change what is shown, and not what is run.
fn declare_lens(fields: &mut Fields) {
    fields.lens.cycles = fields
        .field(WINDOW)
        .lens()
        .folded()
        .placeholder(msg!("threads.automatic"))
        .optional_count(1..=LARGEST_COUNT);
    fields.lens.thread = fields
        .field(FOCUS)
        .lens()
        .folded()
        .placeholder(msg!("threads.automatic"))
        .optional_int(0..=MOST_THREADS - 1);
}

/// The text `12:1 13:2` gives step 12 to thread 1, and step 13 to thread 2.
fn parse_choices(text: &str) -> Result<BTreeMap<u64, ThreadId>, Diagnostic> {
    let mut choices = BTreeMap::new();
    for item in typed::items(text, |_| false) {
        let Some((step, thread)) = item.text.split_once([':', '：']) else {
            let problem = msg!("threads.error.choice", text = typed::excerpt(item.text));
            return Err(Diagnostic::error("bad-value", problem));
        };
        let step = count(step, 1..=LARGEST_COUNT)?;
        let thread = count(thread, 0..=MAX_THREADS as u64)?;
        choices.insert(step, ThreadId::new(thread as usize));
        if choices.len() > MOST_CHOICES {
            let problem = msg!("input.too-many", limit = MOST_CHOICES);
            return Err(Diagnostic::error("limit", problem));
        }
    }
    Ok(choices)
}

/// The edits that give `step` to a thread, and go there. Later choices were made for another
/// future, so they are dropped.
pub fn choose(settings: &Settings, step: u64, thread: ThreadId) -> Vec<Edit> {
    let choices = settings.choices.range(..step).chain([(&step, &thread)]);
    let items = choices.map(|(step, thread)| format!("{step}:{thread}"));
    vec![Edit::set(ORDER, joined(items, " ")), Edit::step(step)]
}
