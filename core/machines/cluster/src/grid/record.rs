//! A run, with what each machine did when.

use super::{Activity, Event, Grid};
use lockstep_parts::Machine;

#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub machine: usize,
    /// Never idle.
    pub activity: Activity,
    pub from: f64,
    pub until: f64,
}

/// A job leaves one machine, and is later given another.
#[derive(Clone, Copy, Debug)]
pub struct Migration {
    pub job: usize,
    pub from: (usize, f64),
    pub to: (usize, f64),
}

pub struct Record {
    pub grid: Grid,
    /// In order of their starts.
    pub stretches: Vec<Stretch>,
    pub migrations: Vec<Migration>,
    /// Each machine's stretch that is still going on.
    open: Vec<Option<usize>>,
    /// When each job last had to leave a machine.
    evicted: Vec<f64>,
}

impl Record {
    pub fn new(grid: Grid) -> Self {
        let (open, evicted) = (vec![None; grid.hosts.len()], vec![0.0; grid.jobs.len()]);
        Self {
            grid,
            stretches: Vec::new(),
            migrations: Vec::new(),
            open,
            evicted,
        }
    }

    /// Runs until the grid halts or `fuel` is spent.
    pub fn extend(&mut self, mut fuel: u64) {
        while fuel > 0 && !self.grid.halted() {
            fuel = fuel.saturating_sub(self.grid.step());
            let time = self.grid.time;
            for (machine, (host, open)) in self.grid.hosts.iter().zip(&mut self.open).enumerate() {
                let before = open.map_or(Activity::Idle, |index| {
                    self.stretches[index].until = time;
                    self.stretches[index].activity
                });
                if host.activity != before {
                    *open = (host.activity != Activity::Idle).then_some(self.stretches.len());
                    let stretch = Stretch {
                        machine,
                        activity: host.activity,
                        from: time,
                        until: time,
                    };
                    self.stretches.extend(open.map(|_| stretch));
                }
            }
            match self.grid.event {
                Event::OwnerBack(_, Activity::Receiving(job) | Activity::Running(job)) => {
                    self.evicted[job] = time
                }
                Event::Placed(choice, Some(left)) if left != choice.machine => {
                    let (job, to) = (choice.job, (choice.machine, time));
                    self.migrations.push(Migration {
                        job,
                        from: (left, self.evicted[job]),
                        to,
                    });
                }
                _ => {}
            }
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
        super::tick(counted.fold(0.0, |sum, stretch| sum + stretch.until - stretch.from))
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
        super::tick(self.grid.time * self.grid.hosts.len() as f64 - self.owned())
    }

    pub fn utilisation(&self) -> f64 {
        if self.lent() > 0.0 {
            self.running() / self.lent()
        } else {
            0.0
        }
    }
}
