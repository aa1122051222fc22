//! A run, with what each machine did when.

use super::{Activity, Choice, Event, Grid, tick};
use lockstep_parts::Machine;

/// A time during which a machine did one thing.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub machine: usize,
    /// This is never [`Activity::Idle`].
    pub activity: Activity,
    pub from: f64,
    pub until: f64,
}

/// A job leaves one machine, and is later given another.
#[derive(Clone, Copy, Debug)]
pub struct Migration {
    pub job: usize,
    pub from: Whereabouts,
    pub to: Whereabouts,
}

#[derive(Clone, Copy, Debug)]
pub struct Whereabouts {
    pub machine: usize,
    pub time: f64,
}

pub struct Record {
    pub grid: Grid,
    /// The stretches of all the machines, in order of their starts.
    pub stretches: Vec<Stretch>,
    pub migrations: Vec<Migration>,
    /// Each machine's stretch that is still going on.
    open: Vec<Option<usize>>,
    /// When each job last had to leave a machine.
    evicted: Vec<f64>,
}

impl Record {
    pub fn new(grid: Grid) -> Self {
        Self {
            stretches: Vec::new(),
            migrations: Vec::new(),
            open: vec![None; grid.hosts.len()],
            evicted: vec![0.0; grid.jobs.len()],
            grid,
        }
    }

    /// Runs until the grid halts or `fuel` is spent.
    pub fn extend(&mut self, mut fuel: u64) {
        while fuel > 0 && !self.grid.halted() {
            fuel = fuel.saturating_sub(self.grid.step());
            self.record_stretches();
            self.record_migration();
        }
    }

    /// Lengthens each open stretch up to now, and opens one wherever a machine took up something
    /// new.
    fn record_stretches(&mut self) {
        let time = self.grid.time;
        for (machine, (host, open)) in self.grid.hosts.iter().zip(&mut self.open).enumerate() {
            if let Some(index) = *open {
                let stretch = &mut self.stretches[index];
                stretch.until = time;
                if stretch.activity == host.activity {
                    continue;
                }
                *open = None;
            }
            if host.activity != Activity::Idle {
                *open = Some(self.stretches.len());
                self.stretches.push(Stretch {
                    machine,
                    activity: host.activity,
                    from: time,
                    until: time,
                });
            }
        }
    }

    fn record_migration(&mut self) {
        let time = self.grid.time;
        match self.grid.event {
            Event::OwnerBack(_, Activity::Receiving(job) | Activity::Running(job)) => {
                self.evicted[job] = time;
            }
            Event::Placed {
                choice: Choice { job, machine, .. },
                migrated_from: Some(left),
            } => {
                let from = Whereabouts {
                    machine: left,
                    time: self.evicted[job],
                };
                let to = Whereabouts { machine, time };
                self.migrations.push(Migration { job, from, to });
            }
            _ => {}
        }
    }

    /// When the last result was home, if every job finished.
    pub fn makespan(&self) -> Option<f64> {
        self.grid.is_complete().then_some(self.grid.time)
    }

    fn seconds(&self, counts: fn(Activity) -> bool) -> f64 {
        let counted = self
            .stretches
            .iter()
            .filter(|stretch| counts(stretch.activity));
        tick(counted.fold(0.0, |sum, stretch| sum + stretch.until - stretch.from))
    }

    /// Machine-seconds spent on jobs.
    pub fn running(&self) -> f64 {
        self.seconds(|activity| matches!(activity, Activity::Running(_)))
    }

    /// Machine-seconds that the owners kept.
    pub fn owned(&self) -> f64 {
        self.seconds(|activity| activity == Activity::Owner)
    }

    /// Machine-seconds that the owners did not need.
    pub fn lent(&self) -> f64 {
        tick(self.grid.time * self.grid.hosts.len() as f64 - self.owned())
    }

    pub fn utilisation(&self) -> f64 {
        if self.lent() > 0.0 {
            self.running() / self.lent()
        } else {
            0.0
        }
    }
}
