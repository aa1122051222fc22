//! The master: who runs what, and what a death undoes.

use super::worker::Worker;
use super::{Event, MapReduceMachine, Pairs, Products, Stage};
use lockstep_protocol::named;
use std::rc::Rc;

named! {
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

#[derive(Clone)]
pub struct Attempt {
    pub task: usize,
    pub node: usize,
    pub backup: bool,
    pub fate: Fate,
    pub start: u64,
    /// When it stopped running.
    pub end: Option<u64>,
    /// When each of its stages ended.
    pub stages: Vec<u64>,
    /// For a reduce task, the node that each map task's output is on, and the bytes that are not on its own.
    pub sources: Vec<usize>,
    pub remote_bytes: u64,
}

#[derive(Clone, Default)]
pub struct Task {
    /// Of the latest attempt to get as far as any has.
    pub products: Rc<Products>,
    pub stages: usize,
    /// The node that did it, while its output is to be had.
    pub done_on: Option<usize>,
}

impl MapReduceMachine {
    pub fn is_dead(&self, node: usize) -> bool {
        self.dead >> node & 1 == 1
    }

    /// The attempt that was done at this tick. At the end, it is the one that ends the job.
    pub fn last_done(&self) -> Option<&Attempt> {
        self.attempts
            .iter()
            .rfind(|attempt| attempt.fate == Fate::Done && attempt.end == Some(self.now))
    }

    fn running(&self, task: usize) -> Vec<&Attempt> {
        let attempts = self
            .workers
            .iter()
            .flatten()
            .map(|worker| &self.attempts[worker.attempt]);
        attempts.filter(|attempt| attempt.task == task).collect()
    }

    /// A task for an idle node, and whether it would be a backup.
    fn choose(&self, node: usize) -> Option<(usize, bool)> {
        let (maps, settings) = (self.plan.maps(), &self.plan.settings);
        let is_waiting =
            |task: &usize| self.tasks[*task].done_on.is_none() && self.running(*task).is_empty();
        let mapped = self.tasks[..maps].iter().all(|task| task.done_on.is_some());
        let ready = if mapped {
            maps..self.tasks.len()
        } else {
            0..maps
        };
        // Lost map output is made again only if some reducer has yet to fetch it.
        if (maps..self.tasks.len()).any(|task| is_waiting(&task))
            && let Some(task) = ready.clone().find(is_waiting)
        {
            return Some((task, false));
        }
        let slowdown = |node: usize| settings.nodes[node].slowdown;
        let straggles = |task: &usize| matches!(self.running(*task)[..], [only] if only.start < self.now && slowdown(only.node) > slowdown(node));
        ready
            .filter(|_| settings.backup)
            .find(straggles)
            .map(|task| (task, true))
    }

    pub(super) fn assign(&mut self) {
        for node in 0..self.workers.len() {
            if self.workers[node].is_none()
                && !self.is_dead(node)
                && let Some((task, backup)) = self.choose(node)
            {
                self.launch(task, node, backup);
            }
        }
    }

    fn launch(&mut self, task: usize, node: usize, backup: bool) {
        let (maps, mut fetched) = (self.plan.maps(), Pairs::default());
        let (end, stages, sources, remote_bytes) = Default::default();
        let mut attempt = Attempt {
            task,
            node,
            backup,
            fate: Fate::Running,
            start: self.now,
            end,
            stages,
            sources,
            remote_bytes,
        };
        for map in self.tasks[..maps].iter().filter(|_| task >= maps) {
            let part = &map.products.parts[task - maps];
            fetched.append(part);
            attempt.sources.extend(map.done_on);
            attempt.remote_bytes += if map.done_on == Some(node) {
                0
            } else {
                part.bytes
            };
        }
        let records = if task < maps {
            self.plan.split(task)
        } else {
            0..0
        };
        let stage = self.plan.stages(task)[0];
        self.workers[node] = Some(Worker::new(
            &self.plan,
            self.attempts.len(),
            stage,
            records,
            fetched,
        ));
        self.attempts.push(attempt);
    }

    /// Ends what a node is running, and returns the task.
    fn stop(&mut self, node: usize, fate: Fate) -> Option<usize> {
        let attempt = &mut self.attempts[self.workers[node].take()?.attempt];
        (attempt.fate, attempt.end) = (fate, Some(self.now));
        Some(attempt.task)
    }

    pub(super) fn end_stage(&mut self, node: usize) -> Option<Event> {
        let worker = self.workers[node].as_mut()?;
        let (index, stage) = (worker.attempt, worker.stage);
        let attempt = &mut self.attempts[index];
        attempt.stages.push(self.now);
        let (number, done) = (attempt.task, attempt.stages.len());
        let task = &mut self.tasks[number];
        if done >= task.stages {
            (task.products, task.stages) = (worker.published(), done);
        }
        let mut beaten = None;
        if let Some(&next) = self.plan.stages(number).get(done) {
            worker.begin(next, &self.plan);
        } else {
            task.done_on = Some(node);
            self.stop(node, Fate::Done);
            beaten = self.running(number).first().map(|twin| twin.node);
            beaten.and_then(|node| self.stop(node, Fate::Beaten));
        }
        Some(Event::Ended {
            attempt: index,
            stage,
            beaten,
        })
    }

    pub(super) fn kill(&mut self, node: usize) -> Event {
        self.dead |= 1 << node;
        let (interrupted, mut lost, mut abandoned) =
            (self.stop(node, Fate::Killed), Vec::new(), Vec::new());
        for attempt in &mut self.attempts {
            if attempt.node == node && attempt.fate == Fate::Done && attempt.task < self.plan.maps()
            {
                (attempt.fate, self.tasks[attempt.task].done_on) = (Fate::Lost, None);
                lost.push(attempt.task);
            }
        }
        for other in (0..self.workers.len()).filter(|_| !lost.is_empty()) {
            if self.workers[other]
                .as_ref()
                .is_some_and(|worker| worker.stage == Stage::Shuffle)
            {
                abandoned.extend(self.stop(other, Fate::Abandoned));
            }
        }
        Event::Died {
            node,
            interrupted,
            lost,
            abandoned,
        }
    }
}
