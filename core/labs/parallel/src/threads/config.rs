use super::EXAMPLES;
use lockstep_lab::fields::{Fields, count};
use lockstep_lab::{joined, programs};
use lockstep_labs_c::input;
use lockstep_protocol::{Control, Diagnostic, Edit, msg};
use lockstep_threads::schedule::Schedule;
use lockstep_threads::{MAX_THREADS, Settings};
use lockstep_typed as typed;
use std::collections::BTreeMap;

pub const ORDER: &str = "order";
pub const SWEEP: &str = "sweep";
pub const WINDOW: &str = "window";
/// Some ten seconds' work.
const USUAL_LIMIT: u64 = 2_000_000_000;
const MOST_CHOICES: usize = 10_000;
const WORDS: [&str; 12] = [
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
    pub program: String,
    pub files: Vec<(String, String)>,
    /// The user has set the number of cores.
    pub has_cores: bool,
    /// The program is run again on other numbers of threads, however long it is.
    pub sweep: bool,
    pub settings: Settings,
}

pub fn declare(fields: &mut Fields) -> Config {
    let first = EXAMPLES[0].1[0].1;
    let source = fields.text(Edit::PROGRAM).unwrap_or(first);
    let (reads, asks_schedule) = (input::Reads::of(source), source.contains("runtime"));
    let label = if source.contains("omp") {
        msg!("threads.field.threads")
    } else {
        msg!("threads.field.cores")
    };
    let most = MAX_THREADS as u32;
    let threads = fields
        .field("threads")
        .label(label)
        .slider(1, 16, 1)
        .int(4, 1..=most);
    let kinds = [Schedule::Static, Schedule::Dynamic, Schedule::Guided];
    let kind = fields
        .field("schedule")
        .folded_if(!asks_schedule)
        .choice_among("threads.schedule", &kinds, kinds[0]);
    let chunk = fields
        .field("chunk")
        .folded_if(!asks_schedule)
        .placeholder(msg!("threads.automatic"))
        .optional_int(1..=1 << 30);
    let seed = fields.field("seed").count(1, 0..=1 << 52);
    let (arguments, input) = input::declare(fields, reads);
    let cores = fields
        .field("cores")
        .folded()
        .placeholder(msg!("threads.one-each"))
        .optional_int(1..=most);
    let choices = fields.field(ORDER).folded().parsed(Control::List, choices);
    let checks = fields.field("checks").folded().toggle(true);
    let sweep = fields.field(SWEEP).folded().toggle(false);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 40);
    fields.outlast_examples(&["threads", "cores"]);
    fields.lens.cycles = fields
        .field(WINDOW)
        .lens()
        .folded()
        .placeholder(msg!("threads.automatic"))
        .optional_count(1..=1 << 52);
    fields.lens.thread = fields
        .field("thread")
        .lens()
        .folded()
        .placeholder(msg!("threads.automatic"))
        .optional_int(0..=most - 1);
    let (program, files) = programs::declare_c(
        lockstep_protocol::Syntax::C,
        fields,
        first,
        lockstep_asm::keywords("threads", &WORDS, &[]),
    );
    let (schedule, has_cores, cores) = (
        (kind, chunk.unwrap_or(0)),
        cores.is_some(),
        cores.unwrap_or(threads),
    );
    let settings = Settings {
        checks,
        limit,
        arguments,
        input,
        threads,
        schedule,
        cores,
        seed,
        choices,
    };
    Config {
        program,
        files,
        has_cores,
        sweep,
        settings,
    }
}

/// `12:1 13:2` gives step 12 to thread 1, and step 13 to thread 2.
fn choices(text: &str) -> Result<BTreeMap<u64, usize>, Diagnostic> {
    let mut choices = BTreeMap::new();
    for item in typed::items(text, |_| false) {
        let malformed = || {
            Diagnostic::error(
                "bad-value",
                msg!("threads.error.choice", text = typed::excerpt(item.text)),
            )
        };
        let (step, thread) = item.text.split_once([':', '：']).ok_or_else(malformed)?;
        choices.insert(
            count(step, 1..=1 << 52)?,
            count(thread, 0..=MAX_THREADS as u64)? as usize,
        );
        if choices.len() > MOST_CHOICES {
            return Err(Diagnostic::error(
                "limit",
                msg!("input.too-many", limit = MOST_CHOICES),
            ));
        }
    }
    Ok(choices)
}

/// Gives `step` to a thread, and goes there. Later choices were made for another future, and are dropped.
pub fn choose(settings: &Settings, step: u64, who: usize) -> Vec<Edit> {
    let kept = settings.choices.range(..step).chain([(&step, &who)]);
    vec![
        Edit::set(
            ORDER,
            joined(kept.map(|(step, who)| format!("{step}:{who}")), " "),
        ),
        Edit::step(step),
    ]
}
