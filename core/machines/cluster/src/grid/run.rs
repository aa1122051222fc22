//! The run, one event a step. At one moment, jobs come first, then owners, then discovery, and last placement.

use super::lines::{Lines, Transfer};
use super::owners::Owner;
use super::policy::{Choice, Decision, Policy};
use super::{Scenario, tick};
use lockstep_parts::Machine;
use std::rc::Rc;

/// Owners can chase a job from machine to machine for ever.
pub const MOST_STEPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Idle,
    Owner,
    /// Kept for a job whose data is on its way.
    Receiving(usize),
    Running(usize),
}

#[derive(Clone)]
pub struct Host {
    pub activity: Activity,
    pub(super) free_at: f64,
    owner: Owner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Waiting,
    /// With no machine, if the owner has come back meanwhile.
    Sending(Transfer, Option<usize>),
    Running {
        machine: usize,
        since: f64,
    },
    Returning(Transfer),
    Done(f64),
}

#[derive(Clone)]
pub struct Progress {
    pub stage: Stage,
    /// Where its data is.
    pub site: usize,
    /// The work that was left when it last started or stopped.
    pub left: f64,
    /// The machine that it was last given.
    pub machine: Option<usize>,
    /// It has chosen to wait since it last joined the queue.
    pub(super) has_held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Submitted,
    /// A site has said which of its machines are idle.
    Found(usize),
    /// With the machine that the job had to leave, if this is a migration.
    Placed(Choice, Option<usize>),
    /// The busy machine that a job waits for, and the idle one that it turns down.
    Held(Choice, Choice),
    /// A job's data is at its new site.
    Arrived(usize),
    Finished(usize),
    Delivered(usize),
    /// With what the machine was doing.
    OwnerBack(usize, Activity),
    OwnerLeft(usize),
}

#[derive(Clone)]
pub struct Grid {
    pub scenario: Rc<Scenario>,
    pub policy: Policy,
    pub time: f64,
    pub steps: u32,
    /// What the last step did.
    pub event: Event,
    pub hosts: Vec<Host>,
    pub jobs: Vec<Progress>,
    /// The sites that have answered.
    pub found: Vec<bool>,
    pub done: usize,
    /// Between sites.
    pub megabytes_sent: f64,
    pub(super) lines: Lines,
}

impl Grid {
    pub fn new(scenario: Rc<Scenario>, policy: Policy) -> Self {
        let hosts = scenario
            .machines
            .iter()
            .enumerate()
            .map(|(index, machine)| Host {
                activity: Activity::Idle,
                free_at: 0.0,
                owner: Owner::new(index, &machine.visits, scenario.habits),
            });
        let jobs = scenario.jobs.iter().map(|job| Progress {
            stage: Stage::Waiting,
            site: job.home,
            left: job.work,
            machine: None,
            has_held: false,
        });
        Self {
            policy,
            time: 0.0,
            steps: 0,
            event: Event::Submitted,
            hosts: hosts.collect(),
            jobs: jobs.collect(),
            found: vec![false; scenario.sites.len()],
            done: 0,
            megabytes_sent: 0.0,
            lines: Lines::new(scenario.sites.len()),
            scenario,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.done == self.jobs.len()
    }

    /// The work that a job has left at this moment.
    pub fn work_left(&self, job: usize) -> f64 {
        let Progress { stage, left, .. } = self.jobs[job];
        match stage {
            Stage::Running { machine, since } => {
                tick(left - (self.time - since) * self.scenario.machines[machine].speed).max(0.0)
            }
            _ => left,
        }
    }

    /// The next event that the clock brings.
    fn next_timed(&self) -> (f64, Event) {
        let jobs =
            self.jobs
                .iter()
                .enumerate()
                .filter_map(|(job, progress)| match progress.stage {
                    Stage::Sending(transfer, _) => Some((transfer.arrival, Event::Arrived(job))),
                    Stage::Running { machine, .. } => {
                        Some((self.hosts[machine].free_at, Event::Finished(job)))
                    }
                    Stage::Returning(transfer) => Some((transfer.arrival, Event::Delivered(job))),
                    Stage::Waiting | Stage::Done(_) => None,
                });
        let owners = self
            .hosts
            .iter()
            .enumerate()
            .map(|(machine, host)| match host.activity {
                Activity::Owner => (host.owner.visit.1, Event::OwnerLeft(machine)),
                activity => (host.owner.visit.0, Event::OwnerBack(machine, activity)),
            });
        let unheard = (0..self.found.len()).filter(|&site| !self.found[site]);
        let answers = unheard.map(|site| {
            (
                tick(2.0 * self.scenario.sites[site].latency),
                Event::Found(site),
            )
        });
        let never = (f64::INFINITY, Event::Submitted);
        jobs.chain(owners).chain(answers).fold(
            never,
            |first, next| if next.0 < first.0 { next } else { first },
        )
    }

    fn send(&mut self, ends: [usize; 2], megabytes: f64) -> Option<Transfer> {
        let transfer = self
            .lines
            .quote(&self.scenario.sites, ends, megabytes, self.time)?;
        self.lines.book(&transfer);
        self.megabytes_sent += megabytes;
        Some(transfer)
    }

    /// Gives a job a machine, on which it starts now or when `transfer` arrives.
    fn occupy(&mut self, job: usize, machine: usize, transfer: Option<Transfer>) {
        let (host, progress) = (&mut self.hosts[machine], &mut self.jobs[job]);
        let start = transfer.map_or(self.time, |transfer| transfer.arrival);
        host.free_at = tick(start + progress.left / self.scenario.machines[machine].speed);
        (progress.machine, progress.has_held) = (Some(machine), false);
        (host.activity, progress.stage) = match transfer {
            Some(transfer) => (
                Activity::Receiving(job),
                Stage::Sending(transfer, Some(machine)),
            ),
            None => (
                Activity::Running(job),
                Stage::Running {
                    machine,
                    since: self.time,
                },
            ),
        };
    }

    fn vacate(&mut self, machine: usize, activity: Activity) {
        (self.hosts[machine].activity, self.hosts[machine].free_at) = (activity, self.time);
    }

    fn deliver(&mut self, job: usize) {
        self.jobs[job].stage = Stage::Done(self.time);
        self.done += 1;
    }

    fn finish(&mut self, job: usize) {
        if let Stage::Running { machine, .. } = self.jobs[job].stage {
            self.vacate(machine, Activity::Idle);
        }
        self.jobs[job].left = 0.0;
        let given = &self.scenario.jobs[job];
        match self.send([self.jobs[job].site, given.home], given.result) {
            Some(transfer) => self.jobs[job].stage = Stage::Returning(transfer),
            None => self.deliver(job),
        }
    }

    fn evict(&mut self, job: usize) {
        let left = if self.scenario.checkpoints {
            self.work_left(job)
        } else {
            self.scenario.jobs[job].work
        };
        let progress = &mut self.jobs[job];
        progress.left = left;
        progress.stage = match progress.stage {
            Stage::Sending(transfer, _) => Stage::Sending(transfer, None),
            _ => Stage::Waiting,
        };
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Submitted => {}
            Event::Found(site) => self.found[site] = true,
            Event::Placed(Choice { job, machine, .. }, _) => {
                let ends = [self.jobs[job].site, self.scenario.machines[machine].site];
                let transfer = self.send(ends, self.scenario.jobs[job].data);
                self.occupy(job, machine, transfer);
            }
            Event::Held(Choice { job, .. }, _) => self.jobs[job].has_held = true,
            Event::Arrived(job) => {
                if let Stage::Sending(transfer, machine) = self.jobs[job].stage {
                    (self.jobs[job].site, self.jobs[job].stage) = (transfer.to, Stage::Waiting);
                    machine
                        .into_iter()
                        .for_each(|machine| self.occupy(job, machine, None));
                }
            }
            Event::Finished(job) => self.finish(job),
            Event::Delivered(job) => self.deliver(job),
            Event::OwnerBack(machine, activity) => {
                if let Activity::Receiving(job) | Activity::Running(job) = activity {
                    self.evict(job);
                }
                self.vacate(machine, Activity::Owner);
            }
            Event::OwnerLeft(machine) => {
                self.vacate(machine, Activity::Idle);
                self.hosts[machine].owner.plan_next(
                    &self.scenario.machines[machine].visits,
                    self.scenario.habits,
                );
            }
        }
    }
}

impl Machine for Grid {
    fn halted(&self) -> bool {
        self.is_complete() || self.steps == MOST_STEPS
    }

    fn step(&mut self) -> u64 {
        let (time, timed) = self.next_timed();
        let mut cost = 5 * (self.jobs.len() + self.hosts.len()) as u64;
        let may_place = time > self.time && !self.found.contains(&false);
        (self.time, self.event) = match may_place.then(|| self.decide(&mut cost)).flatten() {
            Some(Decision::Place(choice)) => (
                self.time,
                Event::Placed(choice, self.jobs[choice.job].machine),
            ),
            Some(Decision::Hold(awaited, refused)) => (self.time, Event::Held(awaited, refused)),
            None => (time, timed),
        };
        self.apply(self.event);
        self.steps += 1;
        cost
    }

    fn progress(&self) -> f32 {
        (self.done as f32 / self.jobs.len() as f32).max(self.steps as f32 / MOST_STEPS as f32)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.jobs[..]) + size_of_val(&self.hosts[..])
    }
}
