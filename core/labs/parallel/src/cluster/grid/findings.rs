//! The policies side by side, the working, and a table of what became of each job.

use super::{Scheduler, finished_at, policy_name};
use crate::cluster::seconds;
use lockstep_cluster::grid::{Activity, Job, Record, Scenario};
use lockstep_cluster::seconds_to_send;
use lockstep_protocol::cluster::{Bar, Entry, Ranking};
use lockstep_protocol::{Arg, Body, Edit, Msg, Named, Note, Panel, Table, Verdict, Width, msg};

/// A job is data-heavy if moving it takes this many times as long as running it, and compute-heavy
/// if it is the other way round.
const HEAVY: f64 = 2.0;
const MOST_MACHINES_LISTED: usize = 6;

pub fn panels(model: &Scheduler) -> Vec<Panel> {
    vec![ranking(model), working(model), jobs(model)]
}

fn ranking(model: &Scheduler) -> Panel {
    let makespans = model.records.iter().filter_map(Record::makespan);
    let longest = makespans.fold(1e-6, f64::max);
    let winners = model.winners();
    let mut entries = Vec::new();
    let mut notes = Vec::new();
    for record in &model.records {
        let policy = record.grid.policy;
        entries.push(Entry {
            label: policy_name(policy),
            bars: bars(record, longest),
            chosen: policy == model.policy,
            edits: vec![Edit::set("policy", policy.name())],
        });
        let outcome = msg!(
            "cluster.outcome",
            policy = policy_name(policy),
            data = record.grid.megabytes_sent,
            count = record.migrations.len()
        );
        notes.push(if winners.contains(&policy) {
            Note::judged(Verdict::Good, msg!("cluster.outcome.best", outcome))
        } else {
            outcome.into()
        });
    }
    let measures = vec![
        msg!("cluster.measure.makespan"),
        msg!("cluster.measure.utilisation"),
    ];
    let picture = Body::Ranking(Ranking { measures, entries });
    let title = msg!("cluster.policies");
    Panel {
        notes,
        ..Panel::new("policies", title, Width::Half, picture)
    }
}

/// A policy's bars, for its makespan and its utilisation.
fn bars(record: &Record, longest_makespan: f64) -> Vec<Bar> {
    let Some(time) = record.makespan() else {
        return vec![Bar {
            share: 0.0,
            value: msg!("cluster.unfinished"),
        }];
    };
    let utilisation = record.utilisation();
    vec![
        Bar {
            share: time / longest_makespan,
            value: seconds(time),
        },
        Bar {
            share: utilisation,
            value: Msg::plain(Arg::Percent(utilisation)),
        },
    ]
}

/// Weighs the least time that a job's data and result need between sites against its time on a
/// machine of the mean speed.
fn job_kind(scenario: &Scenario, job: &Job) -> Msg {
    let home_rate = scenario.sites[job.home].bandwidth;
    let other_sites = (0..scenario.sites.len()).filter(|&site| site != job.home);
    let rates = other_sites.map(|site| scenario.sites[site].bandwidth.min(home_rate));
    let best_rate = rates.reduce(f64::max).unwrap_or(home_rate);
    let moving = seconds_to_send(job.data + job.result, best_rate);
    let running = job.work * scenario.machines.len() as f64 / total_speed(scenario);
    let ratio = moving / running;
    if ratio >= HEAVY {
        msg!("cluster.kind.data")
    } else if ratio * HEAVY <= 1.0 {
        msg!("cluster.kind.compute")
    } else {
        msg!("cluster.kind.mixed")
    }
}

fn total_speed(scenario: &Scenario) -> f64 {
    scenario.machines.iter().map(|machine| machine.speed).sum()
}

fn working(model: &Scheduler) -> Panel {
    let scenario = &model.scenario;
    let record = model.record();
    let work: f64 = scenario.jobs.iter().map(|job| job.work).sum();
    let speed = total_speed(scenario);
    let bound = work / speed;
    let mut sentences = vec![msg!("cluster.working.bound", work, speed, bound)];
    if let Some(time) = record.makespan() {
        let mut jobs = record.grid.jobs.iter();
        let last = jobs.rposition(|job| finished_at(job) == Some(time));
        let job = model.job_names[last.unwrap_or(0)].as_str();
        let machines = scenario.machines.len();
        let owned = record.owned();
        let lent = record.lent();
        let running = record.running();
        let share = Arg::Percent(record.utilisation());
        sentences.extend([
            msg!("cluster.working.makespan", job, time),
            msg!("cluster.working.lent", machines, time, owned, lent),
            msg!("cluster.working.utilisation", running, lent, share),
        ]);
    }
    sentences.push(msg!("cluster.working.transfer"));
    let notes = sentences.into_iter().map(Note::from).collect();
    Panel::of_notes("working", msg!("network.working"), Width::Half, notes)
}

/// The machines that a job ran on, as `C2 → A1`.
fn itinerary(model: &Scheduler, job: usize) -> String {
    let mut names = Vec::new();
    for stretch in &model.record().stretches {
        if stretch.activity != Activity::Running(job) {
            continue;
        }
        if names.len() == MOST_MACHINES_LISTED {
            names.push("…".to_owned());
            break;
        }
        names.push(model.machine_name(stretch.machine));
    }
    names.join(" → ")
}

fn jobs(model: &Scheduler) -> Panel {
    let mut rows = Vec::new();
    for (index, job) in model.scenario.jobs.iter().enumerate() {
        let done = finished_at(&model.record().grid.jobs[index]);
        rows.push(vec![
            model.job_names[index].as_str().into(),
            job.data.into(),
            job.work.into(),
            model.site_names[job.home].as_str().into(),
            job.result.into(),
            job_kind(&model.scenario, job).into(),
            itinerary(model, index).into(),
            done.map_or("—".into(), Arg::from),
        ]);
    }
    let columns = [
        "job", "data", "work", "home", "result", "kind", "ran", "done",
    ];
    let columns = columns.map(|name| Msg::within("cluster.column", name));
    let table = Body::Table(Table {
        columns: columns.into(),
        rows,
        row_per_step: false,
    });
    Panel {
        notes: vec![msg!("cluster.kind.rule", times = HEAVY).into()],
        ..Panel::new("jobs", msg!("cluster.jobs"), Width::Full, table)
    }
}
