//! The nodes against time. Clicks kill them, slow them and mend them.

use super::flow::shown_attempt;
use super::{failures, name};
use lockstep_mapreduce::{Attempt, Event, Fate, MapReduceMachine};
use lockstep_protocol::models::mapreduce::owner_of;
use lockstep_protocol::timelines::{Flag, Lane, MOST_SHAPES, Span, Timelines};
use lockstep_protocol::{Mark, Msg, Named, Panel, Width, msg};

/// A reduce task that was of use has two: its shuffle, and the rest.
fn add_spans(spans: &mut Vec<Span>, end: &MapReduceMachine, attempt: &Attempt) {
    let Attempt {
        task,
        node,
        fate,
        start,
        ..
    } = *attempt;
    let (plan, stop) = (&end.plan, attempt.end.unwrap_or(end.now));
    let reducer = task.checked_sub(plan.maps());
    let mut add = |from: u64, to: u64, mark: Mark, owner: Option<u32>| {
        let (task, at) = (name(plan, task), from.midpoint(to));
        let edits = failures::kill(plan, node, Some(at));
        let mut detail = Msg::within("mapreduce.attempt", fate.name()).with("task", task.as_str());
        detail = detail.with("start", start).with("end", stop);
        if !edits.is_empty() {
            detail = msg!("mapreduce.attempt.kill", detail, node, at);
        }
        let label = (mark != Mark::Moving).then(|| Msg::plain(task));
        spans.push(Span {
            lane: node as u32,
            time: (from as f64, to as f64),
            mark,
            owner,
            label,
            detail,
            edits,
        });
    };
    match (fate, reducer, attempt.stages.first()) {
        (Fate::Done, Some(reducer), Some(&fetched)) => {
            add(start, fetched, Mark::Moving, None);
            add(fetched, stop, Mark::Busy, Some(owner_of(reducer as u32)));
        }
        (Fate::Done | Fate::Running, ..) => add(start, stop, Mark::Busy, None),
        (Fate::Beaten, ..) => add(start, stop, Mark::Waiting, None),
        _ => add(start, stop, Mark::Conflict, None),
    }
}

pub fn panel(now: &MapReduceMachine, end: &MapReduceMachine, chosen: Option<usize>) -> Panel {
    let (plan, last) = (&end.plan, end.now.max(1) as f64);
    let current = match now.event {
        Event::Working { attempt, .. } | Event::Ended { attempt, .. } => {
            Some(now.attempts[attempt].node)
        }
        Event::Died { node, .. } => Some(node),
        _ => None,
    };
    let current = chosen
        .and_then(|task| shown_attempt(now, task))
        .map(|attempt| attempt.node)
        .or(current);
    let (mut lanes, mut spans, mut flags) = (Vec::new(), Vec::new(), Vec::new());
    for (node, settings) in plan.settings.nodes.iter().enumerate() {
        let label = match settings.slowdown {
            1 => msg!("mapreduce.node", node),
            times => msg!("mapreduce.slow-node", node, times),
        };
        lanes.push(Lane {
            label,
            current: current == Some(node),
            edits: failures::switch_speed(plan, node),
        });
        if let Some(at) = settings.dies_at.filter(|_| end.is_dead(node)) {
            let (detail, edits) = (
                msg!("mapreduce.death", node, at),
                failures::kill(plan, node, None),
            );
            flags.push(Flag {
                at: (node as u32, at as f64),
                detail,
                edits,
            });
        }
    }
    end.attempts
        .iter()
        .for_each(|attempt| add_spans(&mut spans, end, attempt));
    spans.truncate(MOST_SHAPES);
    let legend = [
        (Mark::Moving, "shuffle"),
        (Mark::Conflict, "lost"),
        (Mark::Waiting, "beaten"),
    ]
    .into_iter()
    .filter(|(mark, _)| spans.iter().any(|span| span.mark == *mark))
    .map(|(mark, what)| (mark, Msg::within("mapreduce.legend", what)))
    .collect();
    let (window, axis, now) = ((0.0, last), msg!("mapreduce.ticks"), Some(now.now as f64));
    let picture = Timelines {
        lanes,
        window,
        axis,
        spans,
        arrows: Vec::new(),
        flags,
        legend,
        now,
    };
    Panel::new(
        "nodes",
        msg!("mapreduce.nodes"),
        Width::UnderEditor,
        picture.into(),
    )
}
