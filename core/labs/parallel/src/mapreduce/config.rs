use super::{WEATHER, WORD_COUNT, failures, name};
use lockstep_lab::fields::{Fields, whole};
use lockstep_lab::lens::Lens;
use lockstep_lab::programs;
use lockstep_mapreduce::{Plan, Settings};
use lockstep_protocol::{Control, Diagnostic, Edit, msg};
use lockstep_typed::{self as typed, excerpt};

const MAX_TEXT_MB: usize = 2;
const MAX_NODES: u32 = 16;
const MAX_SPLITS: u32 = 64;
const MAX_REDUCERS: u32 = 16;
/// Several seconds' work.
const USUAL_LIMIT: u64 = 1_000_000_000;
const FUNCTIONS: [&str; 6] = [
    "map",
    "combine",
    "partition",
    "reduce",
    "emit",
    "split_words",
];

pub struct Config {
    pub program: String,
    pub files: Vec<(String, String)>,
    pub text: String,
    pub settings: Settings,
}

fn text(text: &str) -> Result<String, Diagnostic> {
    if text.len() > MAX_TEXT_MB << 20 {
        Err(Diagnostic::error(
            "limit",
            msg!("mapreduce.error.long-text", limit = MAX_TEXT_MB),
        ))
    } else if text
        .chars()
        .all(|character| character.is_whitespace() || character == '\u{FEFF}')
    {
        Err(Diagnostic::error(
            "bad-value",
            msg!("mapreduce.error.no-text"),
        ))
    } else {
        Ok(text.to_owned())
    }
}

/// In the lens, reduce tasks are numbered from the most that there could be of map tasks.
fn task(text: &str) -> Result<Option<u32>, Diagnostic> {
    let number = match typed::normalised(text).split_at_checked(1) {
        Some(("m", number)) => whole(number, 0..=MAX_SPLITS - 1).ok(),
        Some(("r", number)) => whole(number, 0..=MAX_REDUCERS - 1)
            .ok()
            .map(|number| MAX_SPLITS + number),
        _ => None,
    };
    let wrong = || {
        Diagnostic::error(
            "bad-value",
            msg!("mapreduce.error.task", text = excerpt(text)),
        )
    };
    number.map(Some).ok_or_else(wrong)
}

pub fn chosen_task(lens: &Lens, plan: &Plan) -> Option<usize> {
    let task = lens.task? as usize;
    match task.checked_sub(MAX_SPLITS as usize) {
        Some(reducer) => (reducer < plan.settings.reducers).then(|| plan.maps() + reducer),
        None => (task < plan.maps()).then_some(task),
    }
}

pub fn choose_task(plan: &Plan, task: Option<usize>) -> Vec<Edit> {
    vec![Edit::set(
        "task",
        task.map(|task| name(plan, task)).unwrap_or_default(),
    )]
}

pub fn declare(fields: &mut Fields) -> Config {
    let text = fields.field("text").list(WEATHER, text);
    let count = fields.field("nodes").int(3, 1..=MAX_NODES);
    let splits = fields.field("splits").int(3, 1..=MAX_SPLITS) as usize;
    let reducers = fields.field("reducers").int(2, 1..=MAX_REDUCERS) as usize;
    fields.outlast_examples(&["text", "nodes", "splits", "reducers"]);
    let may_combine = fields
        .text(Edit::PROGRAM)
        .is_none_or(|program| program.contains("combine"));
    let combiner = fields
        .field("combiner")
        .folded_if(!may_combine)
        .toggle(true);
    let nodes = failures::declare(fields, count);
    let is_any_slow = nodes.iter().any(|node| node.slowdown > 1);
    let backup = fields.field("backup").folded_if(!is_any_slow).toggle(true);
    let bandwidth = fields.field("bandwidth").folded().count(8, 1..=1 << 20);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 44);
    fields.lens.task = fields
        .field("task")
        .lens()
        .folded()
        .placeholder(msg!("mapreduce.hint.task"))
        .parsed(Control::List, task);
    let (program, files) = programs::declare_c(
        lockstep_protocol::Syntax::C,
        fields,
        WORD_COUNT.1,
        lockstep_asm::keywords("mapreduce", &FUNCTIONS, &[]),
    );
    let settings = Settings {
        nodes,
        splits,
        reducers,
        combiner,
        backup,
        bandwidth,
        limit,
    };
    Config {
        program,
        files,
        text,
        settings,
    }
}
