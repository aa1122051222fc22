//! The main picture: what each task holds after each of its stages, and the shuffle between them.
//!
//! Each of the two phases is a grid, with a column for each task and a row for each stage. A cell
//! holds bins of pairs.

use super::config::{choose_no_task, choose_task};
use super::narration::with_counts;
use super::progress::{has_ended, shown_attempt, stage_state};
use super::results::Totals;
use super::wording::{short_text, short_value, stage_name, values_text};
use lockstep_mapreduce::{Attempt, Fate, MapReduceMachine, Pair, Pairs, Stage, TaskId};
use lockstep_protocol::mapreduce::{Bin, Cell, Dataflow, Phase, State, Task, Wire};
use lockstep_protocol::{Body, Msg, Named, Panel, Width, msg};

const MOST_ITEMS: usize = 24;
/// With more tasks than this side by side, only the one in focus has room for its pairs.
const MOST_IN_FULL: usize = 12;

pub fn panel(now: &MapReduceMachine, end: &MapReduceMachine, chosen: Option<TaskId>) -> Panel {
    let flow = Flow { now, end, chosen };
    let body = Body::MapReduce(Dataflow {
        maps: flow.phase(&now.plan.map_tasks()),
        shuffle: stage_name(Stage::Shuffle),
        wires: wires(now),
        reduces: flow.phase(&now.plan.reduce_tasks()),
    });
    let mut panel = Panel::new("flow", msg!("mapreduce.flow"), Width::Half, body);
    if end.fatal.is_none() {
        let totals = Totals::of(end);
        let bytes = totals.bytes_shuffled;
        panel.headline = Some(msg!("mapreduce.headline", bytes, ticks = totals.makespan));
    }
    panel
}

struct Flow<'a> {
    now: &'a MapReduceMachine,
    end: &'a MapReduceMachine,
    chosen: Option<TaskId>,
}

impl Flow<'_> {
    fn phase(&self, tasks: &[TaskId]) -> Phase {
        let mut rows = Vec::new();
        if tasks[0].is_map() {
            rows.push(msg!("mapreduce.stage.split"));
        }
        rows.extend(self.stages_in_rows(tasks[0]).map(stage_name));

        let focus = self.focus_among(tasks);
        let columns = tasks.iter().enumerate().map(|(place, &task)| {
            let has_room = place == focus || tasks.len() <= MOST_IN_FULL;
            self.column(task, if has_room { MOST_ITEMS } else { 0 })
        });
        Phase {
            rows,
            tasks: columns.collect(),
            focus: focus as u32,
        }
    }

    /// The shuffle has no row, since it is drawn as wires.
    fn stages_in_rows(&self, task: TaskId) -> impl Iterator<Item = Stage> {
        let stages = self.now.plan.stages(task).iter().copied();
        stages.filter(|&stage| stage != Stage::Shuffle)
    }

    /// The place of the chosen task, or else of the one that the step is about, or else the first.
    fn focus_among(&self, tasks: &[TaskId]) -> usize {
        let place_of = |wanted: Option<TaskId>| tasks.iter().position(|&own| Some(own) == wanted);
        let active = self.now.active_attempt().map(|attempt| attempt.task);
        place_of(self.chosen).or(place_of(active)).unwrap_or(0)
    }

    fn column(&self, task: TaskId, most_items: usize) -> Task {
        let mut cells = Vec::new();
        if let TaskId::Map(split) = task {
            cells.push(split_cell(self.now, split, most_items));
        }
        for stage in self.stages_in_rows(task) {
            cells.push(self.stage_cell(task, stage, most_items));
        }

        let attempt = shown_attempt(self.now, task);
        let is_chosen = self.chosen == Some(task);
        Task {
            name: task.to_string(),
            place: attempt.map(|attempt| msg!("mapreduce.node", node = attempt.node)),
            mishap: attempt.and_then(|attempt| mishap(self.now, attempt)),
            chosen: is_chosen,
            cells,
            edits: if is_chosen {
                choose_no_task()
            } else {
                choose_task(task)
            },
        }
    }

    /// A stage that is still to end is given what it will hold, so that the picture keeps its size.
    fn stage_cell(&self, task: TaskId, stage: Stage, most_items: usize) -> Cell {
        let state = stage_state(self.now, task, stage);
        let (source, detail) = if has_ended(state) {
            (self.now, Msg::within("mapreduce.cell", stage.name()))
        } else {
            let stage = stage_name(stage);
            (self.end, msg!("mapreduce.cell.ahead", stage))
        };
        Cell {
            state,
            bins: bins(source, task, stage, most_items),
            detail: with_counts(detail, self.now, task),
        }
    }
}

fn split_cell(now: &MapReduceMachine, split: usize, most_items: usize) -> Cell {
    let records = now.plan.split(split);
    let numbered_line = |record: usize| {
        let number = (record + 1).to_string();
        (number, short_text(&now.plan.records[record]))
    };
    let shown = records.clone().take(most_items);
    Cell {
        // The first step is the one that splits the text.
        state: match now.step {
            0 => State::Ahead,
            1 => State::Fresh,
            _ => State::Done,
        },
        bins: vec![Bin {
            reducer: None,
            lines: true,
            items: shown.map(numbered_line).collect(),
            total: records.len() as u64,
        }],
        detail: msg!(
            "mapreduce.cell.split",
            first = records.start + 1,
            last = records.end
        ),
    }
}

/// What a task holds after a stage. Only the partition has several bins: one for each reducer.
fn bins(machine: &MapReduceMachine, task: TaskId, stage: Stage, most_items: usize) -> Vec<Bin> {
    let products = &machine.task(task).products;
    let own_reducer = match task {
        TaskId::Map(_) => None,
        TaskId::Reduce(reducer) => Some(reducer),
    };
    let sorted_bin = |reducer: Option<usize>, pairs: &Pairs| {
        let items = pairs.first(most_items).iter().map(item).collect();
        bin(reducer, items, pairs.count)
    };
    match stage {
        Stage::Map => {
            let items = products.first_mapped.iter().take(most_items).map(item);
            vec![bin(None, items.collect(), products.mapped.count)]
        }
        Stage::Combine => vec![sorted_bin(None, &products.combined)],
        Stage::Partition => {
            let empty = Pairs::default();
            let part = |reducer: usize| products.parts.get(reducer).unwrap_or(&empty);
            (0..machine.plan.settings.reducers)
                .map(|reducer| sorted_bin(Some(reducer), part(reducer)))
                .collect()
        }
        Stage::Shuffle | Stage::Sort => {
            let groups = products.fetched.groups().take(most_items);
            let items = groups.map(|group| (short_text(&group.key), values_text(&group)));
            vec![bin(own_reducer, items.collect(), products.keys)]
        }
        Stage::Reduce => vec![sorted_bin(own_reducer, &products.output)],
    }
}

fn bin(reducer: Option<usize>, items: Vec<(String, String)>, total: u64) -> Bin {
    Bin {
        reducer: reducer.map(|reducer| reducer as u32),
        lines: false,
        items,
        total,
    }
}

fn item(pair: &Pair) -> (String, String) {
    (short_text(&pair.key), short_value(&pair.value))
}

/// A word for what is unusual about an attempt, if anything is.
fn mishap(now: &MapReduceMachine, attempt: &Attempt) -> Option<Msg> {
    let mut earlier = now.attempts.iter().take_while(|own| own.id != attempt.id);
    let word = if matches!(attempt.fate, Fate::Killed | Fate::Lost | Fate::Abandoned) {
        attempt.fate.name()
    } else if attempt.is_backup {
        "backup"
    } else if now.plan.settings.nodes[attempt.node].is_slow() {
        "slow"
    } else if earlier.any(|other| other.task == attempt.task) {
        "again"
    } else {
        return None;
    };
    Some(Msg::within("mapreduce.mishap", word))
}

/// There is a wire from each map task to each reduce task.
fn wires(now: &MapReduceMachine) -> Vec<Wire> {
    let has_output = |task: TaskId| {
        let state = stage_state(now, task, Stage::Partition);
        matches!(state, State::Fresh | State::Done)
    };
    let map_has_output: Vec<bool> = now.plan.map_tasks().into_iter().map(has_output).collect();

    let mut wires = Vec::new();
    for reducer in 0..now.plan.settings.reducers {
        let task = TaskId::Reduce(reducer);
        let attempt = shown_attempt(now, task);
        // What a dead reduce task had fetched has to be fetched again.
        let state = match stage_state(now, task, Stage::Shuffle) {
            State::Lost => State::Ahead,
            state => state,
        };
        let has_begun = state != State::Ahead;
        for (split, map) in now.maps.iter().enumerate() {
            let bytes = match map.products.parts.get(reducer) {
                Some(part) if has_begun || map_has_output[split] => Some(part.bytes),
                _ => None,
            };
            wires.push(Wire {
                map: split as u32,
                reducer: reducer as u32,
                bytes,
                state,
                local: has_begun && attempt.is_some_and(|own| own.sources[split] == own.node),
            });
        }
    }
    wires
}
