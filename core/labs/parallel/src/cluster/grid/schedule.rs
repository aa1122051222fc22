//! The Gantt chart: what each machine did, against time.

use super::{Scheduler, jump_to, policy_name, sites};
use lockstep_cluster::grid::{Activity, Grid, Migration, Stretch};
use lockstep_protocol::timelines::{Arrow, Lane, LaneTime, MOST_SHAPES, Span, Timelines};
use lockstep_protocol::{Interval, Mark, Msg, Named, Panel, Width, msg};
use std::ops::Range;

pub fn doing(model: &Scheduler, activity: Activity) -> Msg {
    match activity {
        Activity::Idle => msg!("cluster.doing.idle"),
        Activity::Owner => msg!("cluster.doing.owner"),
        Activity::Receiving(job) => msg!(
            "cluster.doing.receiving",
            job = model.job_names[job].as_str()
        ),
        Activity::Running(job) => {
            msg!("cluster.doing.running", job = model.job_names[job].as_str())
        }
    }
}

/// The whole run, or as much of it around `time` as can be drawn. A long run is cut into pages, so
/// that the chart does not shift at every step.
fn window(model: &Scheduler, time: f64) -> Range<f64> {
    const PAGE: usize = MOST_SHAPES / 2;
    let record = model.record();
    let stretches = &record.stretches;
    let begun = stretches.partition_point(|stretch| stretch.from < time);
    let first = begun.saturating_sub(1) / PAGE * PAGE;
    let start = if first == 0 {
        0.0
    } else {
        stretches[first].from
    };
    let end = match stretches.get(first + PAGE) {
        Some(next_page) => next_page.from,
        None => record.grid.time,
    };
    start..end.max(start + 1e-6)
}

pub fn panel(model: &Scheduler, now: &Grid) -> Panel {
    let record = model.record();
    let window = window(model, now.time);
    let is_shown = |from: f64, until: f64| from <= window.end && until >= window.start;
    let lanes = (0..now.hosts.len()).map(|machine| lane(model, now, machine));
    let spans = record
        .stretches
        .iter()
        .filter(|stretch| is_shown(stretch.from, stretch.until))
        .map(|stretch| span(model, stretch));
    let arrows = record
        .migrations
        .iter()
        .filter(|migration| is_shown(migration.from.time, migration.to.time))
        .map(|migration| arrow(model, migration));
    let picture = Timelines {
        lanes: lanes.collect(),
        window: Interval::new(window.start, window.end),
        axis: msg!("cluster.axis"),
        unit: 1.0,
        spans: spans.take(MOST_SHAPES).collect(),
        arrows: arrows.take(MOST_SHAPES).collect(),
        flags: Vec::new(),
        legend: vec![
            Mark::Moving.means(msg!("cluster.legend.receiving")),
            Mark::Masked.means(msg!("cluster.legend.owner")),
        ],
        now: Some(now.time),
    };
    let title = msg!("cluster.schedule", policy = policy_name(model.policy));
    Panel {
        notes: vec![Msg::within("cluster.rule", model.policy.name()).into()],
        ..Panel::new("schedule", title, Width::Half, picture.into())
    }
}

fn lane(model: &Scheduler, now: &Grid, machine: usize) -> Lane {
    let name = model.machine_name(machine);
    let speed = model.scenario.machines[machine].speed;
    Lane {
        label: msg!("cluster.lane", name, speed),
        current: sites::current(now) == Some(machine),
        edits: Vec::new(),
    }
}

fn span(model: &Scheduler, stretch: &Stretch) -> Span {
    let Stretch { from, until, .. } = *stretch;
    let job_name = |job: usize| Msg::plain(model.job_names[job].as_str());
    let (mark, owner, label) = match stretch.activity {
        Activity::Running(job) => (Mark::Busy, Some(job as u32), job_name(job)),
        Activity::Receiving(job) => (Mark::Moving, None, job_name(job)),
        _ => (Mark::Masked, None, msg!("cluster.owner")),
    };
    let machine = model.machine_name(stretch.machine);
    let doing = doing(model, stretch.activity);
    Span {
        lane: stretch.machine as u32,
        time: Interval::new(from, until),
        mark,
        owner,
        label: Some(label),
        detail: msg!("cluster.stretch", machine, from, until, doing),
        edits: vec![jump_to(from)],
    }
}

fn arrow(model: &Scheduler, &Migration { job, from, to }: &Migration) -> Arrow {
    Arrow {
        from: LaneTime {
            lane: from.machine as u32,
            time: from.time,
        },
        to: LaneTime {
            lane: to.machine as u32,
            time: to.time,
        },
        mark: Mark::Plain,
        chosen: false,
        passage: None,
        detail: msg!(
            "cluster.migration",
            job = model.job_names[job].as_str(),
            from = model.machine_name(from.machine),
            to = model.machine_name(to.machine)
        ),
        edits: vec![jump_to(from.time)],
    }
}
