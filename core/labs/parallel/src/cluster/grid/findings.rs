//! The policies side by side, the working, and each job's way.

use super::{Scheduler, policy_name};
use crate::cluster::seconds;
use lockstep_cluster::cluster::seconds_to_send;
use lockstep_cluster::grid::{Activity, Job, Record, Scenario, Stage};
use lockstep_lab::joined;
use lockstep_protocol::schematics::Picture;
use lockstep_protocol::schematics::cluster::{Entry, Ranking};
use lockstep_protocol::{Arg, Body, Edit, Msg, Named, Note, Panel, Table, Verdict, Width, msg};

/// A job is heavy one way if that takes this many times as long as the other.
const HEAVY: f64 = 2.0;
const MOST_MACHINES_LISTED: usize = 6;

pub fn panels(model: &Scheduler) -> Vec<Panel> {
    vec![ranking(model), working(model), jobs(model)]
}

fn ranking(model: &Scheduler) -> Panel {
    let longest = model
        .records
        .iter()
        .filter_map(Record::makespan)
        .fold(1e-6, f64::max);
    let entry = |record: &Record| Entry {
        label: policy_name(record.grid.policy),
        bars: match record.makespan() {
            Some(time) => {
                vec![
                    (time / longest, seconds(time)),
                    (
                        record.utilisation(),
                        Msg::plain(Arg::Percent(record.utilisation())),
                    ),
                ]
            }
            None => vec![(0.0, msg!("cluster.unfinished"))],
        },
        chosen: record.grid.policy == model.policy,
        edits: vec![Edit::set("policy", record.grid.policy.name())],
    };
    let measures = vec![
        msg!("cluster.measure.makespan"),
        msg!("cluster.measure.utilisation"),
    ];
    let picture = Picture::Ranking(Ranking {
        measures,
        entries: model.records.iter().map(entry).collect(),
    });
    let winners = model.winners();
    let note = |record: &Record| {
        let (policy, count) = (record.grid.policy, record.migrations.len());
        let text = msg!(
            "cluster.outcome",
            policy = policy_name(policy),
            data = record.grid.megabytes_sent,
            count
        );
        match winners.contains(&policy) {
            true => Note::judged(Verdict::Good, msg!("cluster.outcome.best", outcome = text)),
            false => text.into(),
        }
    };
    Panel {
        notes: model.records.iter().map(note).collect(),
        ..Panel::new(
            "policies",
            msg!("cluster.policies"),
            Width::Half,
            picture.into(),
        )
    }
}

/// The least time that a job's data and result need between sites, and its time on a machine of the mean speed.
fn times(scenario: &Scenario, job: &Job) -> (f64, f64) {
    let others = scenario
        .sites
        .iter()
        .enumerate()
        .filter(|(site, _)| *site != job.home);
    let home = scenario.sites[job.home].bandwidth;
    let rate = others
        .map(|(_, site)| site.bandwidth.min(home))
        .reduce(f64::max)
        .unwrap_or(home);
    (
        seconds_to_send(job.data + job.result, rate),
        job.work * scenario.machines.len() as f64 / total_speed(scenario),
    )
}

fn total_speed(scenario: &Scenario) -> f64 {
    scenario.machines.iter().map(|machine| machine.speed).sum()
}

fn working(model: &Scheduler) -> Panel {
    let (scenario, record) = (&model.scenario, model.record());
    let (work, speed) = (
        scenario.jobs.iter().map(|job| job.work).sum::<f64>(),
        total_speed(scenario),
    );
    let mut sentences = vec![msg!(
        "cluster.working.bound",
        work,
        speed,
        bound = work / speed
    )];
    if let Some(time) = record.makespan() {
        let last = record
            .grid
            .jobs
            .iter()
            .rposition(|job| job.stage == Stage::Done(time))
            .unwrap_or(0);
        let (machines, running, lent) = (scenario.machines.len(), record.running(), record.lent());
        sentences.extend([
            msg!(
                "cluster.working.makespan",
                job = model.job_names[last].as_str(),
                time
            ),
            msg!(
                "cluster.working.lent",
                machines,
                time,
                owned = record.owned(),
                lent
            ),
            msg!(
                "cluster.working.utilisation",
                running,
                lent,
                share = Arg::Percent(record.utilisation())
            ),
        ]);
    }
    sentences.push(msg!("cluster.working.transfer"));
    Panel::of_notes(
        "working",
        msg!("network.working"),
        Width::Half,
        sentences.into_iter().map(Note::from).collect(),
    )
}

fn jobs(model: &Scheduler) -> Panel {
    let (scenario, record) = (&model.scenario, model.record());
    let row = |(index, job): (usize, &Job)| -> Vec<Arg> {
        let (moving, running) = times(scenario, job);
        let kind = match moving / running {
            HEAVY.. => msg!("cluster.kind.data"),
            ratio if ratio * HEAVY <= 1.0 => msg!("cluster.kind.compute"),
            _ => msg!("cluster.kind.mixed"),
        };
        let runs = record
            .stretches
            .iter()
            .filter(|stretch| stretch.activity == Activity::Running(index));
        let mut machines: Vec<String> = runs
            .take(MOST_MACHINES_LISTED + 1)
            .map(|run| model.machine_name(run.machine))
            .collect();
        machines
            .iter_mut()
            .skip(MOST_MACHINES_LISTED)
            .for_each(|name| *name = "…".to_owned());
        vec![
            model.job_names[index].as_str().into(),
            job.data.into(),
            job.work.into(),
            model.site_names[job.home].as_str().into(),
            job.result.into(),
            kind.into(),
            joined(machines, " → ").into(),
            if let Stage::Done(time) = record.grid.jobs[index].stage {
                time.into()
            } else {
                "—".into()
            },
        ]
    };
    let columns = [
        "job", "data", "work", "home", "result", "kind", "ran", "done",
    ];
    let table = Table {
        columns: columns
            .iter()
            .map(|name| Msg::within("cluster.column", name))
            .collect(),
        rows: scenario.jobs.iter().enumerate().map(row).collect(),
        row_per_step: false,
    };
    Panel {
        notes: vec![msg!("cluster.kind.rule", times = HEAVY).into()],
        ..Panel::new(
            "jobs",
            msg!("cluster.jobs"),
            Width::Full,
            Body::Table(table),
        )
    }
}
