//! What a step did, and why.

use super::name;
use lockstep_lab::joined;
use lockstep_mapreduce::{Attempt, Event, MapReduceMachine, Plan, Stage};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, Named, msg};

const MOST_NAMED: usize = 6;

fn names(plan: &Plan, tasks: &[usize]) -> String {
    let named = joined(
        tasks.iter().take(MOST_NAMED).map(|&task| name(plan, task)),
        ", ",
    );
    if tasks.len() > MOST_NAMED {
        named + ", …"
    } else {
        named
    }
}

/// Adds all that a sentence about a stage of this task might say of its work.
pub fn with_counts(sentence: Msg, machine: &MapReduceMachine, task: usize) -> Msg {
    let (plan, products) = (&machine.plan, &machine.tasks[task].products);
    let records = if task < plan.maps() {
        plan.split(task).len()
    } else {
        0
    };
    let sent = if plan.combines() {
        &products.combined
    } else {
        &products.mapped
    };
    let counts = [
        ("records", records as u64),
        ("mapped", products.mapped.count),
        ("sent", sent.count),
        ("bytes", sent.bytes + products.fetched.bytes),
        ("fetched", products.fetched.count),
        ("keys", products.keys),
        ("output", products.output.count),
        ("reducers", plan.settings.reducers as u64),
    ];
    counts.into_iter().fold(
        sentence.with("task", name(plan, task)),
        |sentence, (key, count)| sentence.with(key, count),
    )
}

fn event(now: &MapReduceMachine, sentences: &mut Vec<Msg>) {
    let plan = &now.plan;
    let of = |sentence: Msg, attempt: usize| {
        let Attempt {
            task,
            node,
            remote_bytes,
            ..
        } = now.attempts[attempt];
        with_counts(sentence, now, task)
            .with("node", node)
            .with("remote", remote_bytes)
            .with("tick", now.now)
    };
    match &now.event {
        Event::Nothing => {
            sentences.push(msg!("mapreduce.step.start", records = plan.records.len()))
        }
        Event::Split => sentences.push(msg!(
            "mapreduce.step.split",
            records = plan.records.len(),
            maps = plan.maps()
        )),
        Event::Working { attempt, stage } => sentences.push(of(
            msg!("mapreduce.step.working", stage = label(*stage)),
            *attempt,
        )),
        Event::Ended {
            attempt,
            stage,
            beaten,
        } => {
            sentences.push(of(Msg::within("mapreduce.step", stage.name()), *attempt));
            sentences.extend(beaten.map(|node| msg!("mapreduce.step.beaten", node)));
        }
        Event::Died {
            node,
            interrupted,
            lost,
            abandoned,
        } => {
            sentences.push(msg!("mapreduce.step.died", tick = now.now, node = *node));
            let harm = [
                ("interrupted", interrupted.as_slice()),
                ("lost", lost),
                ("abandoned", abandoned),
            ];
            for (what, tasks) in harm.into_iter().filter(|(_, tasks)| !tasks.is_empty()) {
                sentences
                    .push(Msg::within("mapreduce.step", what).with("tasks", names(plan, tasks)));
            }
        }
    }
}

pub fn label(stage: Stage) -> Msg {
    Msg::within("mapreduce.stage", stage.name())
}

pub fn sentences(now: &MapReduceMachine) -> Vec<Msg> {
    let mut sentences = Vec::new();
    event(now, &mut sentences);
    let (earlier, started) = now.attempts.split_at(now.earlier);
    let why = |attempt: &Attempt| match () {
        _ if attempt.backup => "backup",
        _ if earlier.iter().any(|other| other.task == attempt.task) => "again",
        _ if attempt.task < now.plan.maps() => "maps-start",
        _ => "reduces-start",
    };
    for reason in ["maps-start", "reduces-start", "again", "backup"] {
        let tasks: Vec<usize> = started
            .iter()
            .filter(|attempt| why(attempt) == reason)
            .map(|attempt| attempt.task)
            .collect();
        if !tasks.is_empty() {
            sentences.push(
                Msg::within("mapreduce.step", reason).with("tasks", names(&now.plan, &tasks)),
            );
        }
    }
    sentences.extend(now.halted().then(|| msg!("mapreduce.step.done")));
    sentences
}
