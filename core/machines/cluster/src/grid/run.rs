//! The run, as a discrete-event simulation with one event in each step.
//!
//! Among events at the same moment, jobs come first, then owners, then discovery, and last
//! placement. So a policy always sees all that has happened, and the clock moves on only when the
//! policy has nothing more to decide.

use super::lines::{Lines, Transfer};
use super::owners::Owner;
use super::policy::{Choice, Decision, Policy};
use super::{Scenario, tick};
use lockstep_parts::Machine;
use std::rc::Rc;

/// A run is cut off here, since owners can chase a job from machine to machine for ever.
pub const MOST_STEPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Idle,
    Owner,
    /// The machine is kept for a job whose data is on its way.
    Receiving(usize),
    Running(usize),
}

/// The state of one machine.
#[derive(Clone)]
pub struct Host {
    pub activity: Activity,
    pub(super) free_at: f64,
    owner: Owner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Waiting,
    /// The data is on its way to a machine, or to none if the owner has come back meanwhile.
    Sending(Transfer, Option<usize>),
    Running {
        machine: usize,
        since: f64,
    },
    Returning(Transfer),
    Done(f64),
}

/// The state of one job.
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
    Placed {
        choice: Choice,
        /// The machine that the job had to leave, if it was a different one.
        migrated_from: Option<usize>,
    },
    /// A job turns down an idle machine, to wait for a busy one.
    Held {
        awaited: Choice,
        refused: Choice,
    },
    /// A job's data is at its new site.
    Arrived(usize),
    /// A job has done all its work.
    Finished(usize),
    /// A job's result is home.
    Delivered(usize),
    /// An owner takes back a machine, which was doing this.
    OwnerBack(usize, Activity),
    OwnerLeft(usize),
}

struct Scheduled {
    time: f64,
    event: Event,
}

#[derive(Clone)]
pub struct Grid {
    pub scenario: Rc<Scenario>,
    pub policy: Policy,
    pub time: f64,
    /// The time before the last step.
    pub previous_time: f64,
    /// The latest transfer to have reached its end.
    pub last_transfer: Option<Transfer>,
    pub steps: u32,
    /// What the last step did.
    pub event: Event,
    pub hosts: Vec<Host>,
    pub jobs: Vec<Progress>,
    /// Whether each site has answered.
    pub found: Vec<bool>,
    pub done: usize,
    /// The megabytes sent between sites so far.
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
            previous_time: 0.0,
            last_transfer: None,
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
        let Stage::Running { machine, since } = stage else {
            return left;
        };
        let done = (self.time - since) * self.scenario.machines[machine].speed;
        tick(left - done).max(0.0)
    }

    /// The next event that the clock brings.
    fn next_scheduled(&self) -> Scheduled {
        let mut next = Scheduled {
            time: f64::INFINITY,
            event: Event::Submitted,
        };
        let mut consider = |time, event| {
            if time < next.time {
                next = Scheduled { time, event };
            }
        };
        for (job, progress) in self.jobs.iter().enumerate() {
            match progress.stage {
                Stage::Sending(transfer, _) => consider(transfer.arrival, Event::Arrived(job)),
                Stage::Running { machine, .. } => {
                    consider(self.hosts[machine].free_at, Event::Finished(job));
                }
                Stage::Returning(transfer) => consider(transfer.arrival, Event::Delivered(job)),
                Stage::Waiting | Stage::Done(_) => {}
            }
        }
        for (machine, host) in self.hosts.iter().enumerate() {
            match host.activity {
                Activity::Owner => consider(host.owner.visit.until, Event::OwnerLeft(machine)),
                activity => consider(host.owner.visit.from, Event::OwnerBack(machine, activity)),
            }
        }
        for (site, &has_answered) in self.found.iter().enumerate() {
            if !has_answered {
                let round_trip = tick(2.0 * self.scenario.sites[site].latency);
                consider(round_trip, Event::Found(site));
            }
        }
        next
    }

    fn event_of(&self, decision: Decision) -> Event {
        match decision {
            Decision::Place(choice) => {
                let previous = self.jobs[choice.job].machine;
                Event::Placed {
                    choice,
                    migrated_from: previous.filter(|&machine| machine != choice.machine),
                }
            }
            Decision::Hold { awaited, refused } => Event::Held { awaited, refused },
        }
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
        let host = &mut self.hosts[machine];
        let progress = &mut self.jobs[job];
        let start = transfer.map_or(self.time, |transfer| transfer.arrival);
        host.free_at = tick(start + progress.left / self.scenario.machines[machine].speed);
        progress.machine = Some(machine);
        progress.has_held = false;
        if let Some(transfer) = transfer {
            host.activity = Activity::Receiving(job);
            progress.stage = Stage::Sending(transfer, Some(machine));
        } else {
            host.activity = Activity::Running(job);
            progress.stage = Stage::Running {
                machine,
                since: self.time,
            };
        }
    }

    fn vacate(&mut self, machine: usize, activity: Activity) {
        let host = &mut self.hosts[machine];
        host.activity = activity;
        host.free_at = self.time;
    }

    fn arrive(&mut self, job: usize) {
        let progress = &mut self.jobs[job];
        let Stage::Sending(transfer, machine) = progress.stage else {
            return;
        };
        progress.site = transfer.to;
        self.last_transfer = Some(transfer);
        match machine {
            Some(machine) => self.occupy(job, machine, None),
            None => progress.stage = Stage::Waiting,
        }
    }

    fn deliver(&mut self, job: usize) {
        if let Stage::Returning(transfer) = self.jobs[job].stage {
            self.last_transfer = Some(transfer);
        }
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
            Event::Placed { choice, .. } => {
                let Choice { job, machine, .. } = choice;
                let ends = [self.jobs[job].site, self.scenario.machines[machine].site];
                let transfer = self.send(ends, self.scenario.jobs[job].data);
                self.occupy(job, machine, transfer);
            }
            Event::Held { awaited, .. } => self.jobs[awaited.job].has_held = true,
            Event::Arrived(job) => self.arrive(job),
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
        let next = self.next_scheduled();
        let mut cost = 5 * (self.jobs.len() + self.hosts.len()) as u64;
        let may_place = next.time > self.time && !self.found.contains(&false);
        self.previous_time = self.time;
        if may_place && let Some(decision) = self.decide(&mut cost) {
            self.event = self.event_of(decision);
        } else {
            self.time = next.time;
            self.event = next.event;
        }
        self.apply(self.event);
        self.steps += 1;
        cost
    }

    fn progress(&self) -> f32 {
        let by_jobs = self.done as f32 / self.jobs.len() as f32;
        let by_steps = self.steps as f32 / MOST_STEPS as f32;
        by_jobs.max(by_steps)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.jobs[..]) + size_of_val(&self.hosts[..])
    }
}
