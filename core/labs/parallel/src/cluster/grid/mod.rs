//! Jobs on a grid. The chosen policy's run is the one to step through; every policy is run, to compare them.

mod config;
mod findings;
mod narration;
mod schedule;
mod sites;
mod tables;

pub use config::{COMPUTE_HEAVY, DATA_HEAVY, declare};

use config::Config;
use lockstep_cluster::grid::{
    Activity, Event, Grid, MOST_STEPS, Policy, Record, Scenario, Stage, Stretch,
};
use lockstep_lab::lens::Lens;
use lockstep_lab::{FUEL, Model, Refusal, View, object};
use lockstep_parts::Machine;
use lockstep_protocol::{Diagnostic, Edit, Msg, Named, Panel, msg};
use serde_json::Value;
use std::rc::Rc;

pub struct Scheduler {
    scenario: Rc<Scenario>,
    policy: Policy,
    site_names: Vec<String>,
    job_names: Vec<String>,
    /// In the order of [`Policy`].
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

impl Scheduler {
    fn record(&self) -> &Record {
        &self.records[self.policy as usize]
    }

    /// A machine's site, and its number there.
    fn address(&self, machine: usize) -> (&str, usize) {
        let site = self.scenario.machines[machine].site;
        (
            &self.site_names[site],
            machine + 1
                - self
                    .scenario
                    .machines
                    .partition_point(|other| other.site < site),
        )
    }

    /// `A2`, or `Beijing 2`.
    fn machine_name(&self, machine: usize) -> String {
        let (site, number) = self.address(machine);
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
    vec![
        ("makespan", record.makespan().into()),
        (
            "utilisation",
            record.makespan().map(|_| record.utilisation()).into(),
        ),
        ("migrations", record.migrations.len().into()),
        ("megabytes_sent", record.grid.megabytes_sent.into()),
    ]
}

impl Model for Scheduler {
    type Config = Config;
    type Machine = Grid;

    fn build(
        Config {
            scenario,
            policy,
            site_names,
            job_names,
        }: Config,
        _: Option<&Self>,
    ) -> Result<Self, Refusal> {
        let scenario = Rc::new(scenario);
        let records = Policy::ALL
            .iter()
            .map(|&policy| Record::new(Grid::new(scenario.clone(), policy)))
            .collect();
        Ok(Self {
            scenario,
            policy,
            site_names,
            job_names,
            records,
        })
    }

    fn prepare(&mut self) -> Option<f32> {
        let (index, record) = self
            .records
            .iter_mut()
            .enumerate()
            .find(|(_, record)| !record.grid.halted())?;
        record.extend(FUEL);
        Some((index as f32 + record.grid.progress()) / Policy::ALL.len() as f32)
    }

    fn start(&self) -> Grid {
        Grid::new(self.scenario.clone(), self.policy)
    }

    fn fault(&self, end: &Grid) -> Option<Diagnostic> {
        let message = msg!(
            "cluster.error.endless",
            limit = MOST_STEPS,
            count = end.jobs.len() - end.done
        );
        (end.halted() && !end.is_complete()).then(|| Diagnostic::error("limit", message))
    }

    fn results(&self, end: &Grid) -> Value {
        let stretch = |stretch: &Stretch| {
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
        };
        let finish = end.jobs.iter().map(|job| {
            if let Stage::Done(time) = job.stage {
                Some(time)
            } else {
                None
            }
        });
        let policies = self
            .records
            .iter()
            .map(|record| (record.grid.policy.name(), object(figures(record))));
        let mut results = figures(self.record());
        results.extend([
            ("finished_at", finish.collect()),
            (
                "schedule",
                self.record().stretches.iter().map(stretch).collect(),
            ),
            ("policies", object(policies.collect())),
            (
                "best",
                self.winners().into_iter().map(Policy::name).collect(),
            ),
        ]);
        object(results)
    }
}

impl View for Scheduler {
    /// When a job first moves on from an owner's machine, or else when the first one ends.
    fn opening_step(&self, _: &Grid) -> u64 {
        let (mut grid, migrates) = (self.start(), !self.record().migrations.is_empty());
        let is_telling = |event| match event {
            Event::Placed(choice, Some(left)) => choice.machine != left,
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
