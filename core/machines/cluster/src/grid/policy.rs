//! Which waiting job goes to which machine. Jobs are taken in their order, and ties go to the first machine.

use super::{Activity, Grid, Stage, tick};
use lockstep_protocol::named;

named! {
    pub enum Policy { Home = "home", FirstIdle = "first-idle", Fastest = "fastest", EarliestFinish = "earliest-finish" }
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
    /// The job does better to wait for the first machine than to take the second, the best that is idle.
    Hold(Choice, Choice),
}

impl Grid {
    /// If the machine were the job's from `time` on: when it would be free again, and what the job could expect.
    fn estimate(&self, job: usize, machine: usize, time: f64) -> (f64, Choice) {
        let (sites, given, progress) = (
            &self.scenario.sites,
            &self.scenario.jobs[job],
            &self.jobs[job],
        );
        let computer = &self.scenario.machines[machine];
        let arrival = |ends, megabytes, time| {
            self.lines
                .quote(sites, ends, megabytes, time)
                .map_or(time, |transfer| transfer.arrival)
        };
        let start = arrival([progress.site, computer.site], given.data, time);
        let end = tick(start + progress.left / computer.speed);
        (
            end,
            Choice {
                job,
                machine,
                finish: arrival([computer.site, given.home], given.result, end),
            },
        )
    }

    /// Adds what it took to `cost`.
    pub(super) fn decide(&self, cost: &mut u64) -> Option<Decision> {
        let machines = &self.scenario.machines;
        let idle: Vec<usize> = (0..machines.len())
            .filter(|&machine| self.hosts[machine].activity == Activity::Idle)
            .collect();
        let mut waiting =
            (0..self.jobs.len()).filter(|&job| self.jobs[job].stage == Stage::Waiting);
        let faster = |best: usize, other: usize| {
            if machines[other].speed > machines[best].speed {
                other
            } else {
                best
            }
        };
        let pick = |job: usize| {
            let mut idle = idle.iter().copied();
            let is_home = |&machine: &usize| machines[machine].site == self.scenario.jobs[job].home;
            let machine = match self.policy {
                Policy::Home => idle.filter(is_home).reduce(faster),
                Policy::Fastest => idle.reduce(faster),
                _ => idle.next(),
            };
            Some(Decision::Place(self.estimate(job, machine?, self.time).1))
        };
        match self.policy {
            Policy::EarliestFinish => self.look_ahead(&mut waiting, idle, cost),
            _ => waiting.find_map(pick),
        }
    }

    /// Pencils each job in where it would finish first, busy machines included, until one gets a machine that is idle.
    /// Nobody knows when an owner will come or go.
    fn look_ahead(
        &self,
        waiting: &mut dyn Iterator<Item = usize>,
        idle: Vec<usize>,
        cost: &mut u64,
    ) -> Option<Decision> {
        let lent = |machine: &usize| self.hosts[*machine].activity != Activity::Owner;
        let mut free: Vec<f64> = self
            .hosts
            .iter()
            .map(|host| host.free_at.max(self.time))
            .collect();
        let sooner = |best: (f64, Choice), other: (f64, Choice)| {
            if other.1.finish < best.1.finish {
                other
            } else {
                best
            }
        };
        for job in waiting {
            let estimate = |machine: usize| self.estimate(job, machine, free[machine]);
            let (_, at_once) = idle.iter().copied().map(estimate).reduce(sooner)?;
            let (end, best) = (0..free.len()).filter(lent).map(estimate).reduce(sooner)?;
            *cost += 20 * free.len() as u64;
            if at_once.finish <= best.finish {
                return Some(Decision::Place(at_once));
            } else if !self.jobs[job].has_held {
                return Some(Decision::Hold(best, at_once));
            }
            free[best.machine] = end;
        }
        None
    }
}
