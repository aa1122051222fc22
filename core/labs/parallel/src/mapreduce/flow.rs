//! The main picture: what each task holds after each of its stages, and the shuffle between them.

use super::config::choose_task;
use super::narration::{label, with_counts};
use super::rerun::Totals;
use super::{name, short_text};
use lockstep_lab::joined;
use lockstep_mapreduce::{Attempt, Event, Fate, Group, MapReduceMachine, Pair, Pairs, Stage};
use lockstep_protocol::models::mapreduce::{Bin, Cell, Phase, Picture, State, Task, Wire};
use lockstep_protocol::{Body, Msg, Named, Panel, Width, msg};
use lockstep_typed::excerpt;
use std::ops::Range;

const MOST_ITEMS: usize = 24;
const MOST_VALUES: usize = 8;
/// With more tasks side by side, only the one in focus has room for its pairs.
const MOST_IN_FULL: usize = 12;

/// The attempt that stands for a task: the one that did it, or else the furthest that is running, or else the last.
pub fn shown_attempt(machine: &MapReduceMachine, task: usize) -> Option<&Attempt> {
    let merit = |attempt: &&Attempt| match attempt.fate {
        Fate::Done | Fate::Running => 2 + attempt.stages.len(),
        Fate::Lost => 1,
        _ => 0,
    };
    // The step of a death shows what is lost, and not yet what makes up for it.
    let known = if matches!(machine.event, Event::Died { .. }) {
        machine.earlier
    } else {
        usize::MAX
    };
    machine
        .attempts
        .iter()
        .take(known)
        .filter(|attempt| attempt.task == task)
        .max_by_key(merit)
}

pub fn state(now: &MapReduceMachine, task: usize, stage: Stage) -> State {
    let Some(attempt) = shown_attempt(now, task) else {
        return State::Ahead;
    };
    let index = now
        .plan
        .stages(task)
        .iter()
        .take_while(|earlier| **earlier < stage)
        .count();
    let is_fresh = matches!(now.event, Event::Ended { attempt: ended, stage: its, .. }
        if its == stage && std::ptr::eq(&now.attempts[ended], attempt));
    match attempt.fate {
        _ if index > attempt.stages.len() => State::Ahead,
        Fate::Running if index == attempt.stages.len() => State::Running,
        Fate::Running | Fate::Done if is_fresh => State::Fresh,
        Fate::Running | Fate::Done => State::Done,
        _ if index == attempt.stages.len() => State::Ahead,
        _ => State::Lost,
    }
}

/// A long list starts with its length, which is then the last thing to be clipped.
pub fn values_text(group: &Group) -> String {
    let values = joined(
        group
            .pairs()
            .take(MOST_VALUES)
            .map(|pair| excerpt(&pair.value.text())),
        " ",
    );
    if group.count > MOST_VALUES as u64 {
        format!("×{} [{values} …]", group.count)
    } else {
        format!("[{values}]")
    }
}

fn bins(machine: &MapReduceMachine, task: usize, stage: Stage, most: usize) -> Vec<Bin> {
    let products = &machine.tasks[task].products;
    let own = task.checked_sub(machine.plan.maps());
    let bin = |reducer: Option<usize>, items, total| Bin {
        reducer: reducer.map(|r| r as u32),
        lines: false,
        items,
        total,
    };
    let items = |pairs: &[Pair]| {
        pairs
            .iter()
            .take(most)
            .map(|pair| (short_text(&pair.key), excerpt(&pair.value.text())))
            .collect()
    };
    let sorted = |reducer, pairs: &Pairs| bin(reducer, items(&pairs.first(most)), pairs.count);
    match stage {
        Stage::Map => vec![bin(None, items(&products.earliest), products.mapped.count)],
        Stage::Combine => vec![sorted(None, &products.combined)],
        Stage::Partition => {
            let part = |reducer| {
                sorted(
                    Some(reducer),
                    products.parts.get(reducer).unwrap_or(&Pairs::default()),
                )
            };
            (0..machine.plan.settings.reducers).map(part).collect()
        }
        Stage::Shuffle | Stage::Sort => {
            let groups = products.fetched.groups().take(most);
            vec![bin(
                own,
                groups
                    .map(|group| (short_text(&group.key), values_text(&group)))
                    .collect(),
                products.keys,
            )]
        }
        Stage::Reduce => vec![sorted(own, &products.output)],
    }
}

fn split_cell(now: &MapReduceMachine, task: usize, most: usize) -> Cell {
    let records = now.plan.split(task);
    let line = |record: usize| {
        (
            (record + 1).to_string(),
            short_text(&now.plan.records[record]),
        )
    };
    let items = records.clone().take(most).map(line).collect();
    Cell {
        state: [State::Ahead, State::Fresh, State::Done][now.step.min(2) as usize],
        bins: vec![Bin {
            reducer: None,
            lines: true,
            items,
            total: records.len() as u64,
        }],
        detail: msg!(
            "mapreduce.cell.split",
            first = records.start + 1,
            last = records.end
        ),
    }
}

fn mishap(now: &MapReduceMachine, attempt: &Attempt) -> Option<Msg> {
    let is_first = |first: &Attempt| std::ptr::eq(first, attempt);
    let word = match attempt.fate {
        Fate::Killed | Fate::Lost | Fate::Abandoned => attempt.fate.name(),
        _ if attempt.backup => "backup",
        _ if now.plan.settings.nodes[attempt.node].slowdown > 1 => "slow",
        _ if !now
            .attempts
            .iter()
            .find(|other| other.task == attempt.task)
            .is_some_and(is_first) =>
        {
            "again"
        }
        _ => return None,
    };
    Some(Msg::within("mapreduce.mishap", word))
}

fn phase(
    now: &MapReduceMachine,
    end: &MapReduceMachine,
    tasks: Range<usize>,
    chosen: Option<usize>,
) -> Phase {
    let (plan, is_map) = (&now.plan, tasks.start == 0);
    let active = match now.event {
        Event::Working { attempt, .. } | Event::Ended { attempt, .. } => {
            Some(now.attempts[attempt].task)
        }
        _ => None,
    };
    let focus = [chosen, active]
        .into_iter()
        .flatten()
        .find(|task| tasks.contains(task))
        .unwrap_or(tasks.start);
    let stages = &plan.stages(tasks.start)[usize::from(!is_map)..];
    let column = |task: usize| {
        let most = if task == focus || tasks.len() <= MOST_IN_FULL {
            MOST_ITEMS
        } else {
            0
        };
        let mut cells = Vec::from_iter(is_map.then(|| split_cell(now, task, most)));
        for &stage in stages {
            let state = state(now, task, stage);
            let (source, detail) = match state {
                State::Ahead | State::Running => {
                    (end, msg!("mapreduce.cell.ahead", stage = label(stage)))
                }
                _ => (now, Msg::within("mapreduce.cell", stage.name())),
            };
            cells.push(Cell {
                state,
                bins: bins(source, task, stage, most),
                detail: with_counts(detail, now, task),
            });
        }
        let (attempt, is_chosen) = (shown_attempt(now, task), chosen == Some(task));
        Task {
            name: name(plan, task),
            place: attempt.map(|attempt| msg!("mapreduce.node", node = attempt.node)),
            mishap: attempt.and_then(|attempt| mishap(now, attempt)),
            chosen: is_chosen,
            cells,
            edits: choose_task(plan, (!is_chosen).then_some(task)),
        }
    };
    let rows = is_map
        .then(|| msg!("mapreduce.stage.split"))
        .into_iter()
        .chain(stages.iter().map(|stage| label(*stage)));
    Phase {
        rows: rows.collect(),
        tasks: tasks.clone().map(column).collect(),
        focus: (focus - tasks.start) as u32,
    }
}

fn wires(now: &MapReduceMachine, maps: &Phase) -> Vec<Wire> {
    let mut wires = Vec::new();
    for reducer in 0..now.plan.settings.reducers {
        let task = now.plan.maps() + reducer;
        let (attempt, state) = (shown_attempt(now, task), state(now, task, Stage::Shuffle));
        let state = if state == State::Lost {
            State::Ahead
        } else {
            state
        };
        for (map, column) in maps.tasks.iter().enumerate() {
            let is_made = column
                .cells
                .last()
                .is_some_and(|cell| matches!(cell.state, State::Fresh | State::Done));
            let part = now.tasks[map]
                .products
                .parts
                .get(reducer)
                .filter(|_| is_made || state != State::Ahead);
            let local = state != State::Ahead
                && attempt.is_some_and(|attempt| attempt.sources[map] == attempt.node);
            wires.push(Wire {
                map: map as u32,
                reducer: reducer as u32,
                bytes: part.map(|part| part.bytes),
                state,
                local,
            });
        }
    }
    wires
}

pub fn panel(now: &MapReduceMachine, end: &MapReduceMachine, chosen: Option<usize>) -> Panel {
    let [maps, reduces] = [0..now.plan.maps(), now.plan.maps()..now.tasks.len()]
        .map(|tasks| phase(now, end, tasks, chosen));
    let picture = Picture {
        wires: wires(now, &maps),
        maps,
        shuffle: label(Stage::Shuffle),
        reduces,
    };
    let Totals {
        makespan, bytes, ..
    } = Totals::of(end);
    let headline = end
        .fatal
        .is_none()
        .then(|| msg!("mapreduce.headline", bytes, ticks = makespan));
    let body = Body::MapReduce(Box::new(picture));
    Panel {
        headline,
        ..Panel::new("flow", msg!("mapreduce.flow"), Width::BesideEditor, body)
    }
}
