//! The nodes against time. Clicks kill them, slow them and mend them.

use super::failures;
use super::progress::shown_attempt;
use lockstep_mapreduce::{Attempt, Event, Fate, MapReduceMachine, NodeId, Plan, TaskId};
use lockstep_protocol::mapreduce::owner_of;
use lockstep_protocol::timelines::{Flag, Lane, LaneTime, MOST_SHAPES, Span, Timelines};
use lockstep_protocol::{Interval, Mark, Meaning, Msg, Named, Panel, Width, msg};
use std::ops::Range;

pub fn panel(now: &MapReduceMachine, end: &MapReduceMachine, chosen: Option<TaskId>) -> Panel {
    let plan = &end.plan;
    let current = node_in_focus(now, chosen);
    let lanes = plan.node_ids().map(|node| lane(plan, node, current));
    let flags = plan.node_ids().filter_map(|node| death_flag(end, node));
    let all_spans = end.attempts.iter().flat_map(|own| spans_of(end, own));
    let spans: Vec<Span> = all_spans.take(MOST_SHAPES).collect();
    let picture = Timelines {
        lanes: lanes.collect(),
        window: Interval::new(0.0, end.now.max(1) as f64),
        axis: msg!("mapreduce.ticks"),
        unit: 1.0,
        legend: legend(&spans),
        spans,
        arrows: Vec::new(),
        flags: flags.collect(),
        now: Some(now.now as f64),
    };
    let title = msg!("mapreduce.nodes");
    Panel::new("nodes", title, Width::Half, picture.into())
}

/// The node of the chosen task, or else the one that the step is about.
fn node_in_focus(now: &MapReduceMachine, chosen: Option<TaskId>) -> Option<NodeId> {
    if let Some(task) = chosen
        && let Some(attempt) = shown_attempt(now, task)
    {
        return Some(attempt.node);
    }
    if let Event::Died { node, .. } = now.event {
        return Some(node);
    }
    Some(now.active_attempt()?.node)
}

fn lane(plan: &Plan, node: NodeId, current: Option<NodeId>) -> Lane {
    let label = match plan.settings.nodes[node].slowdown {
        1 => msg!("mapreduce.node", node),
        times => msg!("mapreduce.slow-node", node, times),
    };
    Lane {
        label,
        current: current == Some(node),
        edits: failures::switch_speed(plan, node),
    }
}

/// A node that was to die after the job's end has no flag.
fn death_flag(end: &MapReduceMachine, node: NodeId) -> Option<Flag> {
    if !end.is_dead(node) {
        return None;
    }
    let tick = end.plan.settings.nodes[node].dies_at?;
    Some(Flag {
        at: LaneTime {
            lane: node.0,
            time: tick as f64,
        },
        detail: msg!("mapreduce.death", node, at = tick),
        edits: failures::spare(&end.plan, node),
    })
}

/// An attempt is one span, except that a reduce task that was of use has its shuffle drawn apart.
fn spans_of(end: &MapReduceMachine, attempt: &Attempt) -> Vec<Span> {
    let stop = attempt.end.unwrap_or(end.now);
    if attempt.fate == Fate::Done
        && let TaskId::Reduce(reducer) = attempt.task
        && let Some(&fetched) = attempt.stage_ends.first()
    {
        let mut shuffle = span(end, attempt, attempt.start..fetched, Mark::Moving);
        shuffle.label = None;
        let mut rest = span(end, attempt, fetched..stop, Mark::Busy);
        rest.owner = Some(owner_of(reducer as u32));
        return vec![shuffle, rest];
    }
    let mark = match attempt.fate {
        Fate::Done | Fate::Running => Mark::Busy,
        Fate::Beaten => Mark::Waiting,
        Fate::Killed | Fate::Lost | Fate::Abandoned => Mark::Conflict,
    };
    vec![span(end, attempt, attempt.start..stop, mark)]
}

/// A click on a span kills its node halfway through it.
fn span(end: &MapReduceMachine, attempt: &Attempt, ticks: Range<u64>, mark: Mark) -> Span {
    let node = attempt.node;
    let midway = ticks.start.midpoint(ticks.end);
    let edits = failures::kill(&end.plan, node, midway);
    let mut detail = Msg::within("mapreduce.attempt", attempt.fate.name())
        .with("task", attempt.task)
        .with("start", attempt.start)
        .with("end", attempt.end.unwrap_or(end.now));
    if !edits.is_empty() {
        detail = msg!("mapreduce.attempt.kill", detail, node, at = midway);
    }
    Span {
        lane: node.0,
        time: Interval::new(ticks.start as f64, ticks.end as f64),
        mark,
        owner: None,
        label: Some(Msg::plain(attempt.task)),
        detail,
        edits,
    }
}

/// The legend has only the marks that are drawn.
fn legend(spans: &[Span]) -> Vec<Meaning> {
    let mut legend = vec![
        Mark::Moving.means(msg!("mapreduce.legend.shuffle")),
        Mark::Conflict.means(msg!("mapreduce.legend.lost")),
        Mark::Waiting.means(msg!("mapreduce.legend.beaten")),
    ];
    legend.retain(|entry| spans.iter().any(|span| span.mark == entry.mark));
    legend
}
