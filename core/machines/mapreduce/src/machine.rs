//! The cluster's state, and its steps.

use crate::sandbox::Sandbox;
use crate::worker::{Emitted, Worker};
use crate::{Attempt, AttemptId, NodeId, Pairs, Plan, Stage, Task, TaskFault, TaskId};
use lockstep_parts::Machine;
use lockstep_parts::probe::Probe;
use lockstep_vm::fault::Reports;
use lockstep_vm::host::Host;
use lockstep_vm::memory::PAGE;
use std::rc::Rc;

/// What a step costs besides its computing, in units of one instruction.
const STEP_FUEL: u64 = 1000;
const MOST_STAGES_PER_TASK: usize = 3;
/// What the last run of the pairs that a worker is writing takes. Checkpoints do not share it.
const OPEN_RUN_BYTES: usize = 32 << 10;

/// What the latest step did.
#[derive(Clone)]
pub enum Event {
    /// There has been no step yet.
    Nothing,
    /// The first step cuts the input into splits.
    Split,
    /// The stage is still being computed, or has gone wrong.
    Working { attempt: AttemptId, stage: Stage },
    Ended {
        attempt: AttemptId,
        stage: Stage,
        /// The node whose attempt at the same task is stopped, now that the task is done.
        beaten: Option<NodeId>,
    },
    Died {
        node: NodeId,
        /// The task that the node was running.
        interrupted: Option<TaskId>,
        /// The map tasks whose output was on the node.
        lost: Vec<TaskId>,
        /// The reduce tasks that were still fetching that output.
        abandoned: Vec<TaskId>,
    },
}

/// Something that is due on a node. The derived ordering is the order in which such things happen.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Due {
    tick: u64,
    kind: DueKind,
    node: NodeId,
}

/// A stage that ends at the tick of a death is done in time.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum DueKind {
    EndOfStage,
    Death,
}

#[derive(Clone)]
pub struct MapReduceMachine {
    pub plan: Rc<Plan>,
    pub step: u64,
    /// The time, in ticks.
    pub now: u64,
    pub event: Event,
    pub maps: Vec<Task>,
    pub reduces: Vec<Task>,
    /// The attempts, indexed by [`AttemptId`], in the order in which they started.
    pub attempts: Vec<Attempt>,
    /// How many of those had started before the latest step.
    pub earlier_attempts: usize,
    /// The faults that the run went on from.
    pub minor: Vec<TaskFault>,
    pub fatal: Option<TaskFault>,
    pub probe: Probe,
    /// What each node is running.
    pub(crate) workers: Vec<Option<Worker>>,
    /// The process of the attempt that the latest step completed, so that it can still be shown.
    pub(crate) finished: Option<(AttemptId, Sandbox)>,
    pub(crate) dead: Vec<bool>,
    /// The interpreter's reports, from all attempts. They tell a new fault from a known one.
    pub(crate) reports: Rc<Reports>,
    /// The work of computing the stages so far, in units of one instruction.
    pub(crate) fuel: u64,
    /// The total over all attempts.
    pub(crate) emitted: Emitted,
}

impl MapReduceMachine {
    pub fn new(plan: Plan) -> Self {
        let nodes = plan.settings.nodes.len();
        Self {
            step: 0,
            now: 0,
            event: Event::Nothing,
            maps: vec![Task::default(); plan.split_count()],
            reduces: vec![Task::default(); plan.settings.reducers],
            attempts: Vec::new(),
            earlier_attempts: 0,
            minor: Vec::new(),
            fatal: None,
            probe: Probe::default(),
            workers: vec![None; nodes],
            finished: None,
            dead: vec![false; nodes],
            reports: Rc::default(),
            fuel: 0,
            emitted: Emitted::default(),
            plan: Rc::new(plan),
        }
    }

    pub fn task(&self, task: TaskId) -> &Task {
        match task {
            TaskId::Map(split) => &self.maps[split],
            TaskId::Reduce(reducer) => &self.reduces[reducer],
        }
    }

    pub(crate) fn task_mut(&mut self, task: TaskId) -> &mut Task {
        match task {
            TaskId::Map(split) => &mut self.maps[split],
            TaskId::Reduce(reducer) => &mut self.reduces[reducer],
        }
    }

    /// The map tasks, and then the reduce tasks.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.maps.iter().chain(&self.reduces)
    }

    pub fn is_dead(&self, node: NodeId) -> bool {
        self.dead[node]
    }

    /// The attempt that the latest step was about, if there was one.
    pub fn active_attempt(&self) -> Option<&Attempt> {
        match self.event {
            Event::Working { attempt, .. } | Event::Ended { attempt, .. } => {
                Some(&self.attempts[attempt])
            }
            _ => None,
        }
    }

    /// The process of an attempt that is running, or that the latest step completed.
    pub fn process(&self, attempt: AttemptId) -> Option<&Sandbox> {
        if let Some((finished, sandbox)) = &self.finished
            && *finished == attempt
        {
            return Some(sandbox);
        }
        let mut workers = self.workers.iter().flatten();
        Some(&workers.find(|worker| worker.attempt == attempt)?.sandbox)
    }

    /// The process of an attempt that is running.
    pub fn process_mut(&mut self, attempt: AttemptId) -> Option<&mut Sandbox> {
        let mut workers = self.workers.iter_mut().flatten();
        Some(&mut workers.find(|worker| worker.attempt == attempt)?.sandbox)
    }

    /// The thread of the attempt with this number, while the attempt is under way.
    pub fn host_of(&self, attempt: usize) -> Option<&Host> {
        let mut workers = self.workers.iter().flatten();
        let worker = workers.find(|worker| worker.attempt.number() == attempt)?;
        Some(&worker.sandbox.host)
    }

    /// What the reduce tasks have emitted.
    pub fn output(&self) -> Pairs {
        let mut output = Pairs::default();
        for task in &self.reduces {
            output.append(&task.products.output);
        }
        output
    }

    fn next_due(&self) -> Option<Due> {
        let stage_ends = self.plan.node_ids().filter_map(|node| {
            let tick = self.workers[node].as_ref()?.stage_ends_at?;
            let kind = DueKind::EndOfStage;
            Some(Due { tick, kind, node })
        });
        let living = self.plan.node_ids().filter(|&node| !self.is_dead(node));
        let deaths = living.filter_map(|node| {
            let tick = self.plan.settings.nodes[node].dies_at?;
            let kind = DueKind::Death;
            Some(Due { tick, kind, node })
        });
        stage_ends.chain(deaths).min()
    }

    /// Finishes computing the stages that have begun, and then moves time on to what is due next.
    fn next_event(&mut self) -> Option<Event> {
        if self.step == 1 {
            return None;
        }
        if let Some(unfinished) = self.compute_stages() {
            return Some(unfinished);
        }
        let due = self.next_due()?;
        self.now = due.tick;
        match due.kind {
            DueKind::EndOfStage => self.end_stage(due.node),
            DueKind::Death => Some(self.kill(due.node)),
        }
    }
}

impl Machine for MapReduceMachine {
    fn halted(&self) -> bool {
        self.fatal.is_some() || self.reduces.iter().all(Task::is_done)
    }

    fn step(&mut self) -> u64 {
        let fuel_before = self.fuel;
        self.step += 1;
        self.finished = None;
        self.earlier_attempts = self.attempts.len();
        self.event = self.next_event().unwrap_or(Event::Split);

        // Tasks are handed out only once all that happens at this tick is known.
        let is_computing = matches!(self.event, Event::Working { .. });
        if !is_computing && self.next_due().is_none_or(|due| due.tick > self.now) {
            self.assign_tasks();
        }
        self.fuel - fuel_before + STEP_FUEL
    }

    fn progress(&self) -> f32 {
        let stages_done: usize = self.tasks().map(|task| task.stages_done).sum();
        let by_stages = stages_done as f32 / (MOST_STAGES_PER_TASK * self.tasks().count()) as f32;
        let by_fuel = self.fuel as f32 / self.plan.settings.limit as f32;
        by_stages.max(by_fuel).min(0.999)
    }

    fn bytes(&self) -> usize {
        let bytes_of = |worker: &Worker| {
            OPEN_RUN_BYTES + worker.sandbox.memory.table_bytes() + worker.sandbox.host.bytes()
        };
        let workers: usize = self.workers.iter().flatten().map(bytes_of).sum();
        // An attempt's lists take about as much again as the attempt.
        workers + 2 * size_of_val(&*self.attempts)
    }

    fn bytes_kept_by_clones(&self) -> usize {
        let pages = &self.plan.fresh_sandbox.memory.pages;
        pages.bytes_besides(self.memory_in_use() as usize / PAGE)
    }
}
