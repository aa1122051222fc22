//! The cluster's state, and its steps.

use super::worker::{Stop, Worker};
use super::{Attempt, Cause, MAX_EMITTED_BYTES, MAX_PAIRS, Pairs, Plan, Stage, Task, TaskFault};
use lockstep_parts::Machine;
use lockstep_vm::fault::{Fault, Limit, Reports};
use lockstep_vm::memory::{MAX_BYTES, PAGE};
use std::rc::Rc;

/// The instructions after which a step ends, even if nothing has happened.
const SLICE: u64 = 100_000;
const STEP_FUEL: u64 = 1000;

/// What the latest step did.
#[derive(Clone)]
pub enum Event {
    Nothing,
    Split,
    /// The stage is still being computed, or has gone wrong.
    Working {
        attempt: usize,
        stage: Stage,
    },
    /// `beaten` is the node whose attempt at the same task is stopped.
    Ended {
        attempt: usize,
        stage: Stage,
        beaten: Option<usize>,
    },
    /// With the tasks that it affects.
    Died {
        node: usize,
        interrupted: Option<usize>,
        lost: Vec<usize>,
        abandoned: Vec<usize>,
    },
}

#[derive(Clone)]
pub struct MapReduceMachine {
    pub plan: Rc<Plan>,
    pub step: u64,
    /// In ticks.
    pub now: u64,
    pub event: Event,
    pub tasks: Vec<Task>,
    /// In the order started. The latest step started those from `earlier` on.
    pub attempts: Vec<Attempt>,
    pub earlier: usize,
    /// The run goes on after these.
    pub minor: Vec<TaskFault>,
    pub fatal: Option<TaskFault>,
    /// By node.
    pub(super) workers: Vec<Option<Worker>>,
    pub(super) dead: u32,
    reports: Rc<Reports>,
    spent: u64,
    /// Pairs and bytes.
    emitted: [u64; 2],
}

impl MapReduceMachine {
    /// There are at most 32 nodes, and one of them never dies.
    pub fn new(plan: Plan) -> Self {
        let tasks = vec![Task::default(); plan.maps() + plan.settings.reducers];
        let workers = vec![None; plan.settings.nodes.len()];
        let (step, now, attempts, earlier, minor, fatal, dead, reports, spent, emitted) =
            Default::default();
        let (plan, event) = (Rc::new(plan), Event::Nothing);
        Self {
            plan,
            step,
            now,
            event,
            tasks,
            attempts,
            earlier,
            minor,
            fatal,
            workers,
            dead,
            reports,
            spent,
            emitted,
        }
    }

    pub fn maps(&self) -> &[Task] {
        &self.tasks[..self.plan.maps()]
    }

    pub fn reduces(&self) -> &[Task] {
        &self.tasks[self.plan.maps()..]
    }

    pub fn output(&self) -> Pairs {
        let mut output = Pairs::default();
        self.reduces()
            .iter()
            .for_each(|task| output.append(&task.products.output));
        output
    }

    fn note(&mut self, worker: &Worker, stop: Stop) {
        let (host, stage) = (&worker.sandbox.host, worker.stage);
        let (mut pos, mut is_fatal) = (host.thread.pos(&host.image), true);
        let cause = match stop {
            Stop::Mistake(cause) => cause,
            Stop::Fault(fault) => {
                is_fatal = fault.is_fatal();
                host.report(
                    fault,
                    self.step,
                    true,
                    &worker.sandbox.memory,
                    &mut self.reports,
                );
                let Some(new) = self
                    .reports
                    .fatal
                    .as_ref()
                    .or(self.reports.minor.get(self.minor.len()))
                else {
                    return;
                };
                Cause::Fault(Box::new(new.clone()))
            }
        };
        // These are noticed only after the user's code has been left.
        let in_driver = host
            .image
            .program
            .main
            .map(|main| host.image.program.functions[main as usize].pos.file);
        if host.has_ended() || Some(pos.file) == in_driver || pos.in_library() {
            let interface = &self.plan.interface;
            pos = interface
                .place(stage)
                .or(interface.place(Stage::Reduce))
                .unwrap_or(pos);
        }
        let task = self.attempts[worker.attempt].task;
        let fault = TaskFault {
            cause,
            pos,
            step: self.step,
            task,
            stage,
            subject: worker.subject.clone(),
        };
        if is_fatal {
            (self.fatal, self.tasks[task].products) = (Some(fault), worker.published());
        } else {
            self.minor.push(fault);
        }
    }

    /// Does a little of a stage. The workers that are not computing hold `elsewhere` bytes of memory.
    fn advance(&mut self, worker: &mut Worker, elsewhere: u64) -> Result<bool, Stop> {
        let (spent, emitted) = (worker.sandbox.spent(), worker.emitted());
        let over = worker.advance(&self.plan);
        self.spent += worker.sandbox.spent() - spent;
        for (which, after) in worker.emitted().into_iter().enumerate() {
            self.emitted[which] += after - emitted[which];
        }
        let limit = |limit| Err(Stop::Fault(Fault::Limit(limit)));
        match self.emitted {
            [pairs, bytes] if pairs > MAX_PAIRS || bytes > MAX_EMITTED_BYTES => {
                Err(Stop::Mistake(Cause::TooMuchEmitted))
            }
            _ if self.spent >= self.plan.settings.limit => limit(Limit::Instructions),
            _ if elsewhere + worker.sandbox.memory.in_use > MAX_BYTES => limit(Limit::Memory),
            _ => over,
        }
    }

    fn in_use(&self) -> u64 {
        self.workers
            .iter()
            .flatten()
            .map(|worker| worker.sandbox.memory.in_use)
            .sum()
    }

    /// Computes the stages that have begun. Returns the one that it could not finish in this step.
    fn compute(&mut self) -> Option<Event> {
        let until = self.spent + SLICE;
        for node in 0..self.workers.len() {
            let Some(mut worker) = self.workers[node].take_if(|worker| worker.due.is_none()) else {
                continue;
            };
            let elsewhere = self.in_use();
            while worker.due.is_none() && self.spent < until && self.fatal.is_none() {
                match self.advance(&mut worker, elsewhere) {
                    Ok(over) => worker.due = over.then(|| self.now + self.duration(&worker)),
                    Err(stop) => self.note(&worker, stop),
                }
            }
            let worker = self.workers[node].insert(worker);
            if worker.due.is_none() {
                return Some(Event::Working {
                    attempt: worker.attempt,
                    stage: worker.stage,
                });
            }
        }
        None
    }

    /// A tick to begin, and one for each pair written or for each helping of bytes fetched.
    fn duration(&self, worker: &Worker) -> u64 {
        let (attempt, settings) = (&self.attempts[worker.attempt], &self.plan.settings);
        let fetched = if worker.stage == Stage::Shuffle {
            attempt.remote_bytes
        } else {
            0
        };
        (1 + worker.written() + fetched.div_ceil(settings.bandwidth))
            * settings.nodes[attempt.node].slowdown
    }

    /// When, whether it is a death, and on which node. What ends at the tick of a death is done in time.
    fn next_event(&self) -> Option<(u64, bool, usize)> {
        let of = |node: usize| {
            let end = self.workers[node]
                .as_ref()
                .and_then(|worker| worker.due)
                .map(|due| (due, false, node));
            let death = self.plan.settings.nodes[node]
                .dies_at
                .filter(|_| !self.is_dead(node));
            [end, death.map(|at| (at, true, node))]
        };
        (0..self.workers.len()).flat_map(of).flatten().min()
    }

    fn happen(&mut self) -> Option<Event> {
        let (at, is_death, node) = self.next_event()?;
        self.now = at;
        if is_death {
            Some(self.kill(node))
        } else {
            self.end_stage(node)
        }
    }
}

impl Machine for MapReduceMachine {
    fn halted(&self) -> bool {
        self.fatal.is_some() || self.reduces().iter().all(|task| task.done_on.is_some())
    }

    fn step(&mut self) -> u64 {
        let before = self.spent;
        (self.step, self.earlier) = (self.step + 1, self.attempts.len());
        let event = if self.step == 1 {
            None
        } else {
            self.compute().or_else(|| self.happen())
        };
        self.event = event.unwrap_or(Event::Split);
        // Tasks are handed out once all that happens at this tick is known.
        if !matches!(self.event, Event::Working { .. })
            && self.next_event().is_none_or(|next| next.0 > self.now)
        {
            self.assign();
        }
        self.spent - before + STEP_FUEL
    }

    fn progress(&self) -> f32 {
        let stages: usize = self.tasks.iter().map(|task| task.stages).sum();
        let done = stages as f32 / (3 * self.tasks.len()) as f32;
        done.max(self.spent as f32 / self.plan.settings.limit as f32)
            .min(0.999)
    }

    fn bytes(&self) -> usize {
        // A worker also has the last run of the pairs that it is writing to itself.
        let worker = |worker: &Worker| {
            (32 << 10) + worker.sandbox.memory.table_bytes() + worker.sandbox.host.bytes()
        };
        self.workers.iter().flatten().map(worker).sum::<usize>() + 2 * size_of_val(&*self.attempts)
    }

    fn bytes_kept_by_clones(&self) -> usize {
        self.plan
            .fresh
            .memory
            .pages
            .bytes_besides(self.in_use() as usize / PAGE)
    }
}
