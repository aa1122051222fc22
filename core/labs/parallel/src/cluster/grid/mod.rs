//! Jobs on a grid. The chosen policy's run is the one to step through. Every other policy is run
//! too, to compare them.

mod config;
mod findings;
mod narration;
mod schedule;
mod sites;
mod tables;

pub use config::{COMPUTE_HEAVY, DATA_HEAVY, declare};

use config::Config;
use lockstep_cluster::grid::{
    Activity, Event, Grid, MOST_STEPS, Policy, Progress, Record, Scenario, Stage, Stretch,
};
use lockstep_lab::lens::Lens;
use lockstep_lab::{FUEL, Model, Refusal, View, object, or_dash};
use lockstep_parts::Machine;
use lockstep_protocol::{Arg, Diagnostic, Edit, Figure, Msg, Named, Panel, msg};
use serde_json::Value;
use std::rc::Rc;

pub struct Scheduler {
    scenario: Rc<Scenario>,
    policy: Policy,
    site_names: Vec<String>,
    job_names: Vec<String>,
    /// A run for each policy, in the order of [`Policy`].
    records: Vec<Record>,
}

fn microseconds(time: f64) -> u64 {
    (time * 1e6).round() as u64
}

/// Goes to the first step at or after a time.
fn jump_to(time: f64) -> Edit {
    Edit::reach(0, microseconds(time))
}

fn policy_name(policy: Policy) -> Msg {
    Msg::within("cluster.policy", policy.name())
}

fn finished_at(job: &Progress) -> Option<f64> {
    match job.stage {
        Stage::Done(time) => Some(time),
        _ => None,
    }
}

/// Where a machine is, as the user would say it.
struct Address<'a> {
    site: &'a str,
    /// The machine's number at its site, from 1.
    number: usize,
}

impl Scheduler {
    fn record(&self) -> &Record {
        &self.records[self.policy as usize]
    }

    fn address(&self, machine: usize) -> Address<'_> {
        let machines = &self.scenario.machines;
        let site = machines[machine].site;
        let first_at_site = machines.partition_point(|other| other.site < site);
        Address {
            site: &self.site_names[site],
            number: machine - first_at_site + 1,
        }
    }

    fn stretch_json(&self, stretch: &Stretch) -> Value {
        let (activity, job) = match stretch.activity {
            Activity::Receiving(job) => ("transfer", Some(job + 1)),
            Activity::Running(job) => ("run", Some(job + 1)),
            _ => ("owner", None),
        };
        object(vec![
            ("machine", self.machine_name(stretch.machine).into()),
            ("activity", activity.into()),
            ("job", job.into()),
            ("from", stretch.from.into()),
            ("until", stretch.until.into()),
        ])
    }

    /// A machine's name, as `A2` or `Beijing 2`.
    fn machine_name(&self, machine: usize) -> String {
        let Address { site, number } = self.address(machine);
        let is_letter = matches!(site.as_bytes(), [letter] if letter.is_ascii_alphabetic());
        format!("{site}{}{number}", if is_letter { "" } else { " " })
    }

    /// The policies with the least makespan.
    fn winners(&self) -> Vec<Policy> {
        let least = self
            .records
            .iter()
            .filter_map(Record::makespan)
            .fold(f64::INFINITY, f64::min);
        self.records
            .iter()
            .filter(|record| record.makespan() == Some(least))
            .map(|record| record.grid.policy)
            .collect()
    }
}

fn figures(record: &Record) -> Vec<(&'static str, Value)> {
    let utilisation = record.grid.is_complete().then(|| record.utilisation());
    vec![
        ("makespan", record.makespan().into()),
        ("utilisation", utilisation.into()),
        ("migrations", record.migrations.len().into()),
        ("megabytes_sent", record.grid.megabytes_sent.into()),
    ]
}

impl Model for Scheduler {
    type Config = Config;
    type Machine = Grid;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let scenario = Rc::new(config.scenario);
        let record = |&policy| Record::new(Grid::new(scenario.clone(), policy));
        let records = Policy::ALL.iter().map(record).collect();
        Ok(Self {
            scenario,
            policy: config.policy,
            site_names: config.site_names,
            job_names: config.job_names,
            records,
        })
    }

    fn prepare(&mut self) -> Option<f32> {
        let index = self.records.iter().position(|run| !run.grid.halted())?;
        let record = &mut self.records[index];
        record.extend(FUEL);
        Some((index as f32 + record.grid.progress()) / Policy::ALL.len() as f32)
    }

    fn start(&self) -> Grid {
        Grid::new(self.scenario.clone(), self.policy)
    }

    fn fault(&self, end: &Grid) -> Option<Diagnostic> {
        if !end.halted() || end.is_complete() {
            return None;
        }
        let count = end.jobs.len() - end.done;
        let message = msg!("cluster.error.endless", limit = MOST_STEPS, count);
        Some(Diagnostic::error("limit", message))
    }

    fn figures(&self, _: &Grid) -> Vec<Figure> {
        let record = self.record();
        let utilisation = record.grid.is_complete().then(|| record.utilisation());
        lockstep_lab::figures(vec![
            ("makespan", or_dash(record.makespan())),
            ("utilisation", or_dash(utilisation.map(Arg::Percent))),
            ("migrations", record.migrations.len().into()),
            ("megabytes-sent", record.grid.megabytes_sent.into()),
        ])
    }

    fn results(&self, end: &Grid) -> Value {
        let stretches = self.record().stretches.iter();
        let schedule = stretches.map(|stretch| self.stretch_json(stretch));
        let policies = self
            .records
            .iter()
            .map(|record| (record.grid.policy.name(), object(figures(record))));
        let best = self.winners().into_iter().map(Policy::name);
        let mut results = figures(self.record());
        results.extend([
            ("finished_at", end.jobs.iter().map(finished_at).collect()),
            ("schedule", schedule.collect()),
            ("policies", object(policies.collect())),
            ("best", best.collect()),
        ]);
        object(results)
    }
}

impl View for Scheduler {
    /// The lab opens when a job first moves on from an owner's machine, or else when the first job
    /// ends.
    fn opening_step(&self, _: &Grid) -> u64 {
        let mut grid = self.start();
        let migrates = !self.record().migrations.is_empty();
        let is_telling = |event| match event {
            Event::Placed { migrated_from, .. } => migrated_from.is_some(),
            Event::Finished(_) => !migrates,
            _ => false,
        };
        while !grid.halted() && !is_telling(grid.event) {
            grid.step();
        }
        grid.steps.into()
    }

    fn narration(&self, now: &Grid) -> Vec<Msg> {
        narration::sentences(self, now)
    }

    fn pictures(&self, now: &Grid, _: &Grid, _: &Lens) -> Vec<Panel> {
        vec![sites::panel(self, now), schedule::panel(self, now)]
    }

    fn findings(&self, _: &Grid) -> Vec<Panel> {
        findings::panels(self)
    }

    fn measure(&self, now: &Grid, _: u8) -> u64 {
        microseconds(now.time)
    }
}
