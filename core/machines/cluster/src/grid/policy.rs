//! Which waiting job goes to which machine. Jobs are taken in their order, and ties go to the first
//! machine.
//!
//! Three policies look only at the machines that are idle. The fourth, earliest finish, pencils
//! each waiting job in wherever its result would be home first, busy machines included, until it
//! comes to a job whose best machine is idle. No policy knows when an owner will come or go.

use super::{Activity, Grid, Stage, tick};
use lockstep_protocol::named;

named! {
    pub enum Policy {
        Home = "home", FirstIdle = "first-idle", Fastest = "fastest",
        EarliestFinish = "earliest-finish",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub job: usize,
    pub machine: usize,
    /// When its result would be home, if no owner came and no other transfer got ahead of it.
    pub finish: f64,
}

pub enum Decision {
    Place(Choice),
    /// The job does better to wait for a busy machine than to take the best one that is idle.
    Hold {
        awaited: Choice,
        refused: Choice,
    },
}

#[derive(Clone, Copy)]
struct Estimate {
    choice: Choice,
    /// When the machine would be free again.
    free_at: f64,
}

impl Estimate {
    /// Whichever finishes sooner. A tie goes to `self`.
    fn sooner(self, other: Self) -> Self {
        if other.choice.finish < self.choice.finish {
            other
        } else {
            self
        }
    }
}

impl Grid {
    /// What would happen if the job had the machine from `time` on.
    fn estimate(&self, job: usize, machine: usize, time: f64) -> Estimate {
        let given = &self.scenario.jobs[job];
        let progress = &self.jobs[job];
        let computer = &self.scenario.machines[machine];
        let arrival = |ends, megabytes, time| {
            let transfer = self
                .lines
                .quote(&self.scenario.sites, ends, megabytes, time);
            transfer.map_or(time, |transfer| transfer.arrival)
        };
        let start = arrival([progress.site, computer.site], given.data, time);
        let free_at = tick(start + progress.left / computer.speed);
        let finish = arrival([computer.site, given.home], given.result, free_at);
        Estimate {
            choice: Choice {
                job,
                machine,
                finish,
            },
            free_at,
        }
    }

    fn waiting_jobs(&self) -> impl Iterator<Item = usize> {
        (0..self.jobs.len()).filter(|&job| self.jobs[job].stage == Stage::Waiting)
    }

    /// The policy's next decision, if it has one. The effort of finding it is added to `cost`.
    pub(super) fn decide(&self, cost: &mut u64) -> Option<Decision> {
        let idle: Vec<usize> = (0..self.hosts.len())
            .filter(|&machine| self.hosts[machine].activity == Activity::Idle)
            .collect();
        if self.policy == Policy::EarliestFinish {
            return self.look_ahead(&idle, cost);
        }
        for job in self.waiting_jobs() {
            if let Some(machine) = self.pick(job, &idle) {
                let estimate = self.estimate(job, machine, self.time);
                return Some(Decision::Place(estimate.choice));
            }
        }
        None
    }

    /// The idle machine that a policy with no foresight gives to the job.
    fn pick(&self, job: usize, idle: &[usize]) -> Option<usize> {
        let machines = &self.scenario.machines;
        let is_home = |&machine: &usize| machines[machine].site == self.scenario.jobs[job].home;
        let faster = |best: usize, other: usize| {
            if machines[other].speed > machines[best].speed {
                other
            } else {
                best
            }
        };
        let mut idle = idle.iter().copied();
        match self.policy {
            Policy::Home => idle.filter(is_home).reduce(faster),
            Policy::Fastest => idle.reduce(faster),
            _ => idle.next(),
        }
    }

    fn look_ahead(&self, idle: &[usize], cost: &mut u64) -> Option<Decision> {
        let is_lent = |&machine: &usize| self.hosts[machine].activity != Activity::Owner;
        let mut free_at: Vec<f64> = self
            .hosts
            .iter()
            .map(|host| host.free_at.max(self.time))
            .collect();
        for job in self.waiting_jobs() {
            let estimate = |machine: usize| self.estimate(job, machine, free_at[machine]);
            let lent = (0..self.hosts.len()).filter(is_lent);
            let best_idle = idle
                .iter()
                .copied()
                .map(estimate)
                .reduce(Estimate::sooner)?;
            let best = lent.map(estimate).reduce(Estimate::sooner)?;
            *cost += 20 * self.hosts.len() as u64;
            if best_idle.choice.finish <= best.choice.finish {
                return Some(Decision::Place(best_idle.choice));
            }
            // Choosing to wait is a step of its own, but only the first time.
            if !self.jobs[job].has_held {
                return Some(Decision::Hold {
                    awaited: best.choice,
                    refused: best_idle.choice,
                });
            }
            free_at[best.choice.machine] = best.free_at;
        }
        None
    }
}
