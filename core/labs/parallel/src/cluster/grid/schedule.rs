//! The machines against time.

use super::{Scheduler, jump_to, policy_name, sites};
use lockstep_cluster::grid::{Activity, Grid, Migration, Stretch};
use lockstep_protocol::timelines::{Arrow, Lane, MOST_SHAPES, Span, Timelines};
use lockstep_protocol::{Mark, Msg, Named, Panel, Width, msg};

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

/// The whole run, or as much of it around `time` as can be drawn.
fn window(model: &Scheduler, time: f64) -> (f64, f64) {
    let (stretches, end) = (&model.record().stretches, model.record().grid.time);
    let page = MOST_SHAPES / 2;
    let first = stretches
        .partition_point(|stretch| stretch.from < time)
        .saturating_sub(1)
        / page
        * page;
    let start = if first == 0 {
        0.0
    } else {
        stretches[first].from
    };
    (
        start,
        stretches
            .get(first + page)
            .map_or(end, |next| next.from)
            .max(start + 1e-6),
    )
}

pub fn panel(model: &Scheduler, now: &Grid) -> Panel {
    let (record, window) = (model.record(), window(model, now.time));
    let is_shown = |from: f64, until: f64| from <= window.1 && until >= window.0;
    let lane = |machine: usize| Lane {
        label: msg!(
            "cluster.lane",
            name = model.machine_name(machine),
            speed = model.scenario.machines[machine].speed
        ),
        current: sites::current(now) == Some(machine),
        edits: Vec::new(),
    };
    let span = |&Stretch {
                    machine,
                    activity,
                    from,
                    until,
                }: &Stretch| {
        let (mark, job) = match activity {
            Activity::Running(job) => (Mark::Busy, Some(job)),
            Activity::Receiving(job) => (Mark::Moving, Some(job)),
            _ => (Mark::Masked, None),
        };
        Span {
            lane: machine as u32,
            time: (from, until),
            mark,
            owner: job.filter(|_| mark == Mark::Busy).map(|job| job as u32),
            label: Some(job.map_or(msg!("cluster.owner"), |job| {
                Msg::plain(model.job_names[job].as_str())
            })),
            detail: msg!(
                "cluster.stretch",
                machine = model.machine_name(machine),
                from,
                until,
                doing = doing(model, activity)
            ),
            edits: vec![jump_to(from)],
        }
    };
    let arrow = |&Migration { job, from, to }: &Migration| Arrow {
        from: (from.0 as u32, from.1),
        to: (to.0 as u32, to.1),
        mark: Mark::Plain,
        chosen: false,
        detail: msg!(
            "cluster.migration",
            job = model.job_names[job].as_str(),
            from = model.machine_name(from.0),
            to = model.machine_name(to.0)
        ),
        edits: vec![jump_to(from.1)],
    };
    let stretches = record
        .stretches
        .iter()
        .filter(|stretch| is_shown(stretch.from, stretch.until));
    let migrations = record
        .migrations
        .iter()
        .filter(|migration| is_shown(migration.from.1, migration.to.1));
    let picture = Timelines {
        lanes: (0..now.hosts.len()).map(lane).collect(),
        window,
        axis: msg!("cluster.axis"),
        spans: stretches.take(MOST_SHAPES).map(span).collect(),
        arrows: migrations.take(MOST_SHAPES).map(arrow).collect(),
        flags: Vec::new(),
        legend: vec![
            (Mark::Moving, msg!("cluster.legend.receiving")),
            (Mark::Masked, msg!("cluster.legend.owner")),
        ],
        now: Some(now.time),
    };
    let title = msg!("cluster.schedule", policy = policy_name(model.policy));
    Panel {
        notes: vec![Msg::within("cluster.rule", model.policy.name()).into()],
        ..Panel::new("schedule", title, Width::Half, picture.into())
    }
}
