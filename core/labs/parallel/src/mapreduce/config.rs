//! The lab's fields.

use super::examples::{WEATHER, WORD_COUNT};
use super::failures;
use super::tabs::TABS;
use lockstep_lab::fields::{Fields, whole};
use lockstep_lab::lens::Lens;
use lockstep_lab::programs;
use lockstep_labs_c::{folder, language};
use lockstep_mapreduce::{Node, Plan, Settings, TaskId};
use lockstep_protocol::{Control, Diagnostic, Edit, Syntax, msg};
use lockstep_typed::{self as typed, excerpt};
use std::sync::LazyLock;

static BUILTINS: LazyLock<String> =
    LazyLock::new(|| lockstep_cc::builtins(&lockstep_mapreduce::Framework));

// The panels have buttons that edit these fields.
pub const COMBINER: &str = "combiner";
const TASK: &str = "task";

const MAX_TEXT_MEGABYTES: usize = 2;
const MAX_NODES: u32 = 16;
const MAX_SPLITS: u32 = 64;
const MAX_REDUCERS: u32 = 16;
/// The lens holds a task as one number, in which the reduce tasks follow all possible map tasks.
const FIRST_REDUCE_IN_LENS: u32 = MAX_SPLITS;
/// This many instructions take several seconds.
const USUAL_LIMIT: u64 = 1_000_000_000;

/// The functions that the editor has help for.
const FUNCTIONS: [&str; 6] = [
    "map",
    "combine",
    "partition",
    "reduce",
    "emit",
    "split_words",
];

pub struct Config {
    pub(super) program: String,
    pub(super) files: Vec<typed::File>,
    pub(super) language: Option<lockstep_cc::Language>,
    pub(super) text: String,
    pub(super) settings: Settings,
}

pub fn declare(fields: &mut Fields) -> Config {
    let text = fields.field("text").list(WEATHER, check_text);
    let node_count = fields.field("nodes").int(3, 1..=MAX_NODES);
    let splits = fields.field("splits").int(3, 1..=MAX_SPLITS) as usize;
    let reducers = fields.field("reducers").int(2, 1..=MAX_REDUCERS) as usize;
    fields.outlast_examples(&["text", "nodes", "splits", "reducers"]);

    // A switch that could make no difference is folded away.
    let source = fields.text(Edit::PROGRAM);
    let may_combine = source.is_none_or(|source| source.contains("combine"));
    let combiner = fields.field(COMBINER).folded_if(!may_combine).toggle(true);
    let nodes = failures::declare(fields, node_count);
    let is_any_slow = nodes.iter().any(Node::is_slow);
    let backup = fields.field("backup").folded_if(!is_any_slow).toggle(true);

    let bandwidth = fields.field("bandwidth").folded().count(8, 1..=1 << 20);
    let limit = fields
        .field("limit")
        .folded()
        .count(USUAL_LIMIT, 1..=1 << 44);
    fields.lens.task = fields
        .field(TASK)
        .lens()
        .folded()
        .placeholder(msg!("mapreduce.hint.task"))
        .parsed(Control::List, parse_task);
    fields.builtins = &BUILTINS;
    let keywords = lockstep_asm::keywords("mapreduce", &FUNCTIONS, &[]);
    let language = language::declare(fields);
    let (program, files) = programs::declare_c(Syntax::C, fields, WORD_COUNT, keywords, &TABS);

    let folder = folder::of(&files);
    Config {
        program,
        files,
        language,
        text,
        settings: Settings {
            nodes,
            splits,
            reducers,
            combiner,
            backup,
            bandwidth,
            limit,
            folder,
        },
    }
}

fn check_text(text: &str) -> Result<String, Diagnostic> {
    if text.len() > MAX_TEXT_MEGABYTES << 20 {
        let problem = msg!("mapreduce.error.long-text", limit = MAX_TEXT_MEGABYTES);
        return Err(Diagnostic::error("limit", problem));
    }
    let is_blank = |character: char| character.is_whitespace() || character == '\u{FEFF}';
    if text.chars().all(is_blank) {
        let problem = msg!("mapreduce.error.no-text");
        return Err(Diagnostic::error("bad-value", problem));
    }
    Ok(text.to_owned())
}

/// Reads a task's name, such as `M2` or `R0`, as its number in the lens.
fn parse_task(text: &str) -> Result<Option<u32>, Diagnostic> {
    let name = typed::normalised(text);
    if let Some(digits) = name.strip_prefix('m')
        && let Ok(split) = whole(digits, 0..=MAX_SPLITS - 1)
    {
        return Ok(Some(split));
    }
    if let Some(digits) = name.strip_prefix('r')
        && let Ok(reducer) = whole(digits, 0..=MAX_REDUCERS - 1)
    {
        return Ok(Some(FIRST_REDUCE_IN_LENS + reducer));
    }
    let problem = msg!("mapreduce.error.task", text = excerpt(text));
    Err(Diagnostic::error("bad-value", problem))
}

/// The task that the user has chosen to look at, if this job has it.
pub fn chosen_task(lens: &Lens, plan: &Plan) -> Option<TaskId> {
    let number = lens.task? as usize;
    match number.checked_sub(FIRST_REDUCE_IN_LENS as usize) {
        None if number < plan.split_count() => Some(TaskId::Map(number)),
        Some(reducer) if reducer < plan.settings.reducers => Some(TaskId::Reduce(reducer)),
        _ => None,
    }
}

pub fn choose_task(task: TaskId) -> Vec<Edit> {
    vec![Edit::set(TASK, task)]
}

pub fn choose_no_task() -> Vec<Edit> {
    vec![Edit::set(TASK, "")]
}
