//! Pairs in tables: one task's, and the job's answer.

use super::config::choose_no_task;
use super::progress::{has_ended, shown_attempt, stage_state};
use super::wording::{pair_text, short_text, stage_name, values_text, whole_text};
use super::{failures, results};
use lockstep_labs_c::output;
use lockstep_mapreduce::{MapReduceMachine, Pair, Pairs, Stage, TaskId};
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};

const TASK_ROWS: usize = 200;
const ANSWER_ROWS: usize = 5000;
const LONGEST_CELL: usize = 200;

/// Lists what one task has made, with a column for each of its stages.
pub fn task_panel(now: &MapReduceMachine, end: &MapReduceMachine, task: TaskId) -> Panel {
    let stages = now.plan.stages(task);
    let mut headings = vec![Msg::plain("#")];
    headings.extend(stages.iter().copied().map(stage_name));
    let columns: Vec<Vec<String>> = stages.iter().map(|&own| column(now, task, own)).collect();

    let length = columns.iter().map(Vec::len).max().unwrap_or(0);
    let row = |index: usize| {
        let mut cells = vec![Arg::from(index + 1)];
        for column in &columns {
            cells.push(column.get(index).map_or("", String::as_str).into());
        }
        cells
    };
    let body = Body::Table(Table {
        columns: headings,
        rows: (0..length).map(row).collect(),
        row_per_step: false,
    });
    let mut panel = Panel::new("task", msg!("mapreduce.task", task), Width::Full, body);
    panel.notes.push(task_note(end, task, length));
    panel
}

/// The first of what a stage has made, once it has ended.
fn column(now: &MapReduceMachine, task: TaskId, stage: Stage) -> Vec<String> {
    if !has_ended(stage_state(now, task, stage)) {
        return Vec::new();
    }
    let products = &now.task(task).products;
    let listed = |pairs: &Pairs| pairs.first(TASK_ROWS).iter().map(pair_text).collect();
    match stage {
        Stage::Map => products.first_mapped.iter().map(pair_text).collect(),
        Stage::Combine => listed(&products.combined),
        Stage::Partition => sent_pairs(&products.parts),
        Stage::Shuffle => fetched_pairs(now, task),
        Stage::Sort => {
            let groups = products.fetched.groups().take(TASK_ROWS);
            groups
                .map(|group| format!("{} {}", short_text(&group.key), values_text(&group)))
                .collect()
        }
        Stage::Reduce => listed(&products.output),
    }
}

/// A map task's pairs, each with the reduce task that it goes to.
fn sent_pairs(parts: &[Pairs]) -> Vec<String> {
    let mut cells = Vec::new();
    for (reducer, part) in parts.iter().enumerate() {
        let to = TaskId::Reduce(reducer);
        for pair in part.first(TASK_ROWS - cells.len()) {
            cells.push(format!("{} → {to}", pair_text(&pair)));
        }
    }
    cells
}

/// A reduce task's pairs, each with the map task that it came from.
fn fetched_pairs(now: &MapReduceMachine, task: TaskId) -> Vec<String> {
    let TaskId::Reduce(reducer) = task else {
        return Vec::new();
    };
    let mut cells = Vec::new();
    for from in now.plan.map_tasks() {
        let Some(part) = now.task(from).products.parts.get(reducer) else {
            continue;
        };
        for pair in part.first(TASK_ROWS - cells.len()) {
            cells.push(format!("{from} → {}", pair_text(&pair)));
        }
    }
    cells
}

/// Says how much of the task is listed, and offers to kill its node halfway through it.
fn task_note(end: &MapReduceMachine, task: TaskId, rows: usize) -> Note {
    let mut note = Note::from(match rows {
        0 => msg!("mapreduce.task.empty"),
        TASK_ROWS => msg!("mapreduce.task.cut", rows),
        _ => msg!("mapreduce.task.whole"),
    });
    if let Some(attempt) = shown_attempt(end, task) {
        let node = attempt.node;
        let midway = attempt.start.midpoint(attempt.end.unwrap_or(end.now));
        let edits = failures::kill(&end.plan, node, midway);
        if !edits.is_empty() {
            note = note.offering(msg!("mapreduce.task.kill", node, at = midway), edits);
        }
    }
    note.offering(msg!("mapreduce.task.close"), choose_no_task())
}

pub fn answer_panel(end: &MapReduceMachine) -> Panel {
    let output = end.output();
    let row = |pair: &Pair| vec![clipped(whole_text(&pair.key)), clipped(pair.value.text())];
    let body = Body::Table(Table {
        columns: vec![msg!("mapreduce.column.key"), msg!("mapreduce.column.value")],
        rows: output.first(ANSWER_ROWS).iter().map(row).collect(),
        row_per_step: false,
    });
    let mut panel = Panel::new("answer", msg!("mapreduce.answer"), Width::Half, body);
    panel.headline = Some(msg!("mapreduce.answer.pairs", pairs = output.count));
    if output.count == 0 {
        panel.notes.push(msg!("mapreduce.answer.empty").into());
    } else if output.count > ANSWER_ROWS as u64 {
        let cut = msg!("code.truncated", shown = ANSWER_ROWS, all = output.count);
        panel.notes.push(cut.into());
    }
    panel
}

fn clipped(mut text: String) -> Arg {
    if let Some((cut, _)) = text.char_indices().nth(LONGEST_CELL) {
        text.truncate(cut);
        text.push('…');
    }
    text.into()
}

/// Shows what the tasks printed, if anything.
pub fn printed_panel(end: &MapReduceMachine) -> Option<Panel> {
    let console = results::printed(end);
    if console.written == 0 {
        return None;
    }
    let mut panel = output::panel(&console, &[], Vec::new(), None);
    panel.title = msg!("mapreduce.printed");
    Some(panel)
}
