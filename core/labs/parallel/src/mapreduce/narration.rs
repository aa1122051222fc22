//! What a step did, and why.

use super::wording::stage_name;
use lockstep_lab::joined;
use lockstep_mapreduce::{Attempt, AttemptId, Event, MapReduceMachine, TaskId};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, Named, msg, named};

const MOST_NAMED: usize = 6;

named! {
    /// Why an attempt was started. The reasons are told in this order.
    enum Reason {
        FirstMap = "maps-start",
        FirstReduce = "reduces-start",
        Retry = "again",
        Backup = "backup",
    }
}

impl Reason {
    fn of(attempt: &Attempt, earlier: &[Attempt]) -> Self {
        if attempt.is_backup {
            Self::Backup
        } else if earlier.iter().any(|other| other.task == attempt.task) {
            Self::Retry
        } else if attempt.task.is_map() {
            Self::FirstMap
        } else {
            Self::FirstReduce
        }
    }
}

pub fn sentences(now: &MapReduceMachine) -> Vec<Msg> {
    let mut sentences = tell_event(now);
    let (earlier, started) = now.attempts.split_at(now.earlier_attempts);
    for &reason in Reason::ALL {
        let tasks: Vec<TaskId> = started
            .iter()
            .filter(|attempt| Reason::of(attempt, earlier) == reason)
            .map(|attempt| attempt.task)
            .collect();
        sentences.extend(tell_tasks(reason.name(), &tasks));
    }
    if now.halted() {
        sentences.push(msg!("mapreduce.step.done"));
    }
    sentences
}

fn tell_event(now: &MapReduceMachine) -> Vec<Msg> {
    let records = now.plan.records.len();
    match &now.event {
        Event::Nothing => vec![msg!("mapreduce.step.start", records)],
        Event::Split => {
            let maps = now.plan.split_count();
            vec![msg!("mapreduce.step.split", records, maps)]
        }
        &Event::Working { attempt, stage } => {
            let sentence = msg!("mapreduce.step.working", stage = stage_name(stage));
            vec![with_attempt(sentence, now, attempt)]
        }
        &Event::Ended {
            attempt,
            stage,
            beaten,
        } => {
            let sentence = Msg::within("mapreduce.step", stage.name());
            let mut sentences = vec![with_attempt(sentence, now, attempt)];
            if let Some(node) = beaten {
                sentences.push(msg!("mapreduce.step.beaten", node));
            }
            sentences
        }
        Event::Died {
            node,
            interrupted,
            lost,
            abandoned,
        } => {
            let mut sentences = vec![msg!("mapreduce.step.died", tick = now.now, node = *node)];
            sentences.extend(tell_tasks("interrupted", interrupted.as_slice()));
            sentences.extend(tell_tasks("lost", lost));
            sentences.extend(tell_tasks("abandoned", abandoned));
            sentences
        }
    }
}

/// The sentence `mapreduce.step.<what>` about some tasks, unless there are none.
fn tell_tasks(what: &str, tasks: &[TaskId]) -> Option<Msg> {
    if tasks.is_empty() {
        return None;
    }
    let mut names = joined(tasks.iter().take(MOST_NAMED), ", ");
    if tasks.len() > MOST_NAMED {
        names += ", …";
    }
    Some(Msg::within("mapreduce.step", what).with("tasks", names))
}

fn with_attempt(sentence: Msg, now: &MapReduceMachine, attempt: AttemptId) -> Msg {
    let attempt = &now.attempts[attempt];
    with_counts(sentence, now, attempt.task)
        .with("node", attempt.node)
        .with("remote", attempt.remote_bytes)
        .with("tick", now.now)
}

/// Adds all that a sentence about a stage of this task might say of its work.
pub fn with_counts(sentence: Msg, machine: &MapReduceMachine, task: TaskId) -> Msg {
    let plan = &machine.plan;
    let products = &machine.task(task).products;
    let records = match task {
        TaskId::Map(split) => plan.split(split).len(),
        TaskId::Reduce(_) => 0,
    };
    let sent = if plan.combines() {
        &products.combined
    } else {
        &products.mapped
    };
    sentence
        .with("task", task)
        .with("records", records)
        .with("mapped", products.mapped.count)
        .with("sent", sent.count)
        // A task either sends or fetches, so one of these two is 0.
        .with("bytes", sent.bytes + products.fetched.bytes)
        .with("fetched", products.fetched.count)
        .with("keys", products.keys)
        .with("output", products.output.count)
        .with("reducers", plan.settings.reducers)
}
