//! Pairs in tables: one task's, and the job's answer.

use super::config::choose_task;
use super::flow::{shown_attempt, state, values_text};
use super::narration::label;
use super::{failures, name, short_text, whole_text};
use lockstep_labs_c::output;
use lockstep_mapreduce::{MapReduceMachine, Pair, Pairs, Stage};
use lockstep_protocol::models::mapreduce::State;
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};
use lockstep_typed::excerpt;
use lockstep_vm::libc::Console;

const TASK_ROWS: usize = 200;
const ANSWER_ROWS: usize = 5000;
const LONGEST_CELL: usize = 200;

pub fn pair_text(pair: &Pair) -> String {
    format!(
        "({}, {})",
        short_text(&pair.key),
        excerpt(&pair.value.text())
    )
}

/// The first of what a stage has made.
fn column(now: &MapReduceMachine, task: usize, stage: Stage) -> Vec<String> {
    let products = &now.tasks[task].products;
    let listed = |pairs: &Pairs| pairs.first(TASK_ROWS).iter().map(pair_text).collect();
    let mut cells = Vec::new();
    match stage {
        Stage::Map => cells.extend(products.earliest.iter().map(pair_text)),
        Stage::Combine => cells = listed(&products.combined),
        Stage::Reduce => cells = listed(&products.output),
        Stage::Partition => {
            for (reducer, part) in products.parts.iter().enumerate() {
                let pairs = part.first(TASK_ROWS - cells.len());
                cells.extend(
                    pairs
                        .iter()
                        .map(|pair| format!("{} → R{reducer}", pair_text(pair))),
                );
            }
        }
        Stage::Shuffle => {
            for (map, source) in now.maps().iter().enumerate() {
                let Some(part) = source.products.parts.get(task - now.plan.maps()) else {
                    continue;
                };
                let pairs = part.first(TASK_ROWS - cells.len());
                cells.extend(
                    pairs
                        .iter()
                        .map(|pair| format!("M{map} → {}", pair_text(pair))),
                );
            }
        }
        Stage::Sort => {
            let groups = products.fetched.groups().take(TASK_ROWS);
            cells.extend(
                groups.map(|group| [short_text(&group.key), values_text(&group)].join(" ")),
            );
        }
    }
    cells
}

pub fn task(now: &MapReduceMachine, end: &MapReduceMachine, task: usize) -> Panel {
    let (plan, mut headings, mut columns) = (&now.plan, vec![Msg::plain("#")], Vec::new());
    for &stage in plan.stages(task) {
        headings.push(label(stage));
        let is_done = !matches!(state(now, task, stage), State::Ahead | State::Running);
        columns.push(if is_done {
            column(now, task, stage)
        } else {
            Vec::new()
        });
    }
    let length = columns.iter().map(Vec::len).max().unwrap_or(0);
    let row = |row: usize| {
        let cells = columns
            .iter()
            .map(|column| Arg::from(column.get(row).map_or("", String::as_str)));
        [Arg::from(row + 1)].into_iter().chain(cells).collect()
    };
    let table = Table {
        columns: headings,
        rows: (0..length).map(row).collect(),
        row_per_step: false,
    };
    let mut note = Note::from(match length {
        0 => msg!("mapreduce.task.empty"),
        TASK_ROWS => msg!("mapreduce.task.cut", rows = TASK_ROWS),
        _ => msg!("mapreduce.task.whole"),
    });
    if let Some(attempt) = shown_attempt(end, task) {
        let midway = attempt.start.midpoint(attempt.end.unwrap_or(end.now));
        let edits = failures::kill(plan, attempt.node, Some(midway));
        if !edits.is_empty() {
            note = note.offering(
                msg!("mapreduce.task.kill", node = attempt.node, at = midway),
                edits,
            );
        }
    }
    let notes = vec![note.offering(msg!("mapreduce.task.close"), choose_task(plan, None))];
    let title = msg!("mapreduce.task", task = name(plan, task));
    Panel {
        notes,
        ..Panel::new("task", title, Width::Full, Body::Table(table))
    }
}

pub fn answer(end: &MapReduceMachine) -> Panel {
    let output = end.output();
    let cell = |text: String| match text.char_indices().nth(LONGEST_CELL) {
        Some((cut, _)) => Arg::from([&text[..cut], "…"].concat()),
        None => Arg::from(text),
    };
    let row = |pair: &Pair| vec![cell(whole_text(&pair.key)), cell(pair.value.text())];
    let table = Table {
        columns: vec![msg!("mapreduce.column.key"), msg!("mapreduce.column.value")],
        rows: output.first(ANSWER_ROWS).iter().map(row).collect(),
        row_per_step: false,
    };
    let note = match output.count as usize {
        0 => Some(msg!("mapreduce.answer.empty")),
        all => (all > ANSWER_ROWS).then(|| msg!("code.truncated", shown = ANSWER_ROWS, all)),
    };
    Panel {
        headline: Some(msg!("mapreduce.answer.pairs", pairs = output.count)),
        notes: note.into_iter().map(Note::from).collect(),
        ..Panel::new(
            "answer",
            msg!("mapreduce.answer"),
            Width::Half,
            Body::Table(table),
        )
    }
}

/// What the tasks printed, one after another, up to the limit of one console.
pub fn console(end: &MapReduceMachine) -> Console {
    let mut all = Console::default();
    let mut chunks = end
        .tasks
        .iter()
        .flat_map(|task| task.products.console.chunks());
    chunks
        .try_for_each(|(bytes, _)| all.write(bytes, false))
        .ok();
    all
}

pub fn printed(end: &MapReduceMachine) -> Option<Panel> {
    let console = Some(console(end)).filter(|console| console.written > 0)?;
    Some(Panel {
        title: msg!("mapreduce.printed"),
        ..output::panel(&console, &[], Vec::new(), None)
    })
}
