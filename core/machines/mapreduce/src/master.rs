//! The master, which decides who runs what, and what a death undoes.
//!
//! The rules follow Dean and Ghemawat's "MapReduce: Simplified Data Processing on Large Clusters"
//! (2004). A node runs one attempt at a time. Each idle node, in the order of their numbers, takes
//! the first task that is neither done nor running: a map task while any is not done, and then a
//! reduce task. If there is none, it may start a *backup* of a task that is running on a slower
//! node. The first of the two attempts to finish wins, and the other is stopped.
//!
//! When a node dies, its attempt dies with it. So does the output of every map task that it did,
//! since that is kept on the node, and so the reduce tasks that were still fetching start again.
//! The output of a reduce task is safe, as if in a distributed file system.
//!
//! There is no queue to keep in step with all this. What is left to do is worked out afresh from
//! which tasks are done and which are running, so recovery is just the ordinary rule.

use crate::worker::Worker;
use crate::{Event, MapReduceMachine, NodeId, Pairs, Products, Stage, TaskId};
use lockstep_protocol::named;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

named! {
    /// What has become of an attempt.
    pub enum Fate {
        Running = "running",
        Done = "done",
        /// Its node died while it ran.
        Killed = "killed",
        /// A map task was done, but its output died with its node.
        Lost = "lost",
        /// A reduce task was fetching from a node that died.
        Abandoned = "abandoned",
        /// Another attempt at its task was done first.
        Beaten = "beaten",
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct AttemptId(usize);

impl AttemptId {
    pub fn new(number: usize) -> Self {
        Self(number)
    }

    /// Its place among all the attempts, from 0.
    pub fn number(self) -> usize {
        self.0
    }
}

impl Index<AttemptId> for Vec<Attempt> {
    type Output = Attempt;

    fn index(&self, attempt: AttemptId) -> &Attempt {
        &self[attempt.0]
    }
}

impl IndexMut<AttemptId> for Vec<Attempt> {
    fn index_mut(&mut self, attempt: AttemptId) -> &mut Attempt {
        &mut self[attempt.0]
    }
}

/// One run of a task on a node.
#[derive(Clone)]
pub struct Attempt {
    pub id: AttemptId,
    pub task: TaskId,
    pub node: NodeId,
    pub is_backup: bool,
    pub fate: Fate,
    pub start: u64,
    /// The tick at which it stopped running.
    pub end: Option<u64>,
    /// The ticks at which its stages ended, so far.
    pub stage_ends: Vec<u64>,
    /// For a reduce task, the node that each map task's output is on.
    pub sources: Vec<NodeId>,
    /// For a reduce task, how many of the bytes that it fetches are not on its own node.
    pub remote_bytes: u64,
}

#[derive(Clone, Default)]
pub struct Task {
    /// What was made by the latest attempt to get as far as any has.
    pub products: Rc<Products>,
    /// How far that is.
    pub(crate) stages_done: usize,
    /// The node that did the task, for as long as its output is to be had.
    done_on: Option<NodeId>,
}

impl Task {
    pub(crate) fn is_done(&self) -> bool {
        self.done_on.is_some()
    }
}

/// What an idle node is given to do.
struct Assignment {
    task: TaskId,
    is_backup: bool,
}

impl MapReduceMachine {
    /// The attempt that was done at this tick. At the end, it is the one that ends the job.
    pub fn last_done(&self) -> Option<&Attempt> {
        let mut attempts = self.attempts.iter();
        attempts.rfind(|attempt| attempt.fate == Fate::Done && attempt.end == Some(self.now))
    }

    fn running_attempts(&self, task: TaskId) -> impl Iterator<Item = &Attempt> {
        let workers = self.workers.iter().flatten();
        let running = workers.map(|worker| &self.attempts[worker.attempt]);
        running.filter(move |attempt| attempt.task == task)
    }

    pub(crate) fn assign_tasks(&mut self) {
        for node in self.plan.node_ids() {
            let is_idle = self.workers[node].is_none() && !self.is_dead(node);
            if is_idle && let Some(assignment) = self.choose_for(node) {
                self.launch(node, assignment);
            }
        }
    }

    fn choose_for(&self, node: NodeId) -> Option<Assignment> {
        let candidates = if self.maps.iter().all(Task::is_done) {
            self.plan.reduce_tasks()
        } else {
            self.plan.map_tasks()
        };
        // Lost map output is made again only if some reducer has yet to fetch it.
        let is_any_needed = self.first_pending(&self.plan.reduce_tasks()).is_some();
        if is_any_needed && let Some(task) = self.first_pending(&candidates) {
            let is_backup = false;
            return Some(Assignment { task, is_backup });
        }
        if !self.plan.settings.backup {
            return None;
        }
        let mut candidates = candidates.into_iter();
        let task = candidates.find(|&task| self.is_straggling(task, node))?;
        let is_backup = true;
        Some(Assignment { task, is_backup })
    }

    /// The first of these tasks that is neither done nor running.
    fn first_pending(&self, tasks: &[TaskId]) -> Option<TaskId> {
        let mut tasks = tasks.iter().copied();
        tasks.find(|&task| !self.task(task).is_done() && self.running_attempts(task).count() == 0)
    }

    /// Whether the task has just one attempt, which has been running on a slower node than `idle`.
    fn is_straggling(&self, task: TaskId, idle: NodeId) -> bool {
        let nodes = &self.plan.settings.nodes;
        let mut running = self.running_attempts(task);
        let (Some(only), None) = (running.next(), running.next()) else {
            return false;
        };
        only.start < self.now && nodes[only.node].slowdown > nodes[idle].slowdown
    }

    fn launch(&mut self, node: NodeId, Assignment { task, is_backup }: Assignment) {
        let mut attempt = Attempt {
            id: AttemptId(self.attempts.len()),
            task,
            node,
            is_backup,
            fate: Fate::Running,
            start: self.now,
            end: None,
            stage_ends: Vec::new(),
            sources: Vec::new(),
            remote_bytes: 0,
        };
        let worker = match task {
            TaskId::Map(split) => Worker::for_map(&self.plan, attempt.id, split),
            TaskId::Reduce(reducer) => {
                let fetched = self.fetch_parts(reducer, &mut attempt);
                Worker::for_reduce(&self.plan, attempt.id, fetched)
            }
        };
        self.workers[node] = Some(worker);
        self.attempts.push(attempt);
    }

    /// Gathers a reducer's part from every map task, and notes in the attempt where each was.
    fn fetch_parts(&self, reducer: usize, attempt: &mut Attempt) -> Pairs {
        let mut fetched = Pairs::default();
        for map in &self.maps {
            let part = &map.products.parts[reducer];
            fetched.append(part);
            attempt.sources.extend(map.done_on);
            if map.done_on != Some(attempt.node) {
                attempt.remote_bytes += part.bytes;
            }
        }
        fetched
    }

    /// Ends the attempt that a node is running, if any, and returns its task.
    fn stop(&mut self, node: NodeId, fate: Fate) -> Option<TaskId> {
        let worker = self.workers[node].take()?;
        let attempt = &mut self.attempts[worker.attempt];
        attempt.fate = fate;
        attempt.end = Some(self.now);
        if fate == Fate::Done {
            self.finished = Some((worker.attempt, worker.sandbox));
        }
        Some(attempt.task)
    }

    /// Ends a node's stage, and begins the next or completes the task.
    pub(crate) fn end_stage(&mut self, node: NodeId) -> Option<Event> {
        let worker = self.workers[node].as_mut()?;
        let stage = worker.stage;
        let products = worker.publish();
        let attempt = &mut self.attempts[worker.attempt];
        attempt.stage_ends.push(self.now);
        let Attempt { id, task, .. } = *attempt;
        let stages_done = attempt.stage_ends.len();

        let mut beaten = None;
        match self.plan.stages(task).get(stages_done) {
            Some(&next) => worker.begin_stage(next, &self.plan),
            None => beaten = self.complete(task, node),
        }
        let task = self.task_mut(task);
        if stages_done >= task.stages_done {
            task.products = products;
            task.stages_done = stages_done;
        }
        Some(Event::Ended {
            attempt: id,
            stage,
            beaten,
        })
    }

    /// Marks a task as done on a node. Returns the node of a rival attempt that this stops.
    fn complete(&mut self, task: TaskId, node: NodeId) -> Option<NodeId> {
        self.task_mut(task).done_on = Some(node);
        self.stop(node, Fate::Done);
        let rival = self.running_attempts(task).next()?.node;
        self.stop(rival, Fate::Beaten);
        Some(rival)
    }

    pub(crate) fn kill(&mut self, node: NodeId) -> Event {
        self.dead[node] = true;
        let interrupted = self.stop(node, Fate::Killed);
        let lost = self.lose_map_output(node);
        let abandoned = if lost.is_empty() {
            Vec::new()
        } else {
            self.abandon_shuffles()
        };
        Event::Died {
            node,
            interrupted,
            lost,
            abandoned,
        }
    }

    /// Undoes the map tasks that were done on a node, and returns them.
    fn lose_map_output(&mut self, node: NodeId) -> Vec<TaskId> {
        let mut lost = Vec::new();
        for attempt in &mut self.attempts {
            if attempt.node == node
                && attempt.fate == Fate::Done
                && let TaskId::Map(split) = attempt.task
            {
                attempt.fate = Fate::Lost;
                self.maps[split].done_on = None;
                lost.push(attempt.task);
            }
        }
        lost
    }

    /// Stops the reduce tasks that are still fetching, and returns them.
    fn abandon_shuffles(&mut self) -> Vec<TaskId> {
        let mut abandoned = Vec::new();
        for node in self.plan.node_ids() {
            if let Some(worker) = &self.workers[node]
                && worker.stage == Stage::Shuffle
            {
                abandoned.extend(self.stop(node, Fate::Abandoned));
            }
        }
        abandoned
    }
}
