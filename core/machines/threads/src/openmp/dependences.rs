//! The order that `depend` clauses put on the children of one task.
//!
//! A task that reads a place follows the last sibling that wrote it, and one that writes it follows
//! the readers since then too. As in gcc, a place is known by its first address, since the standard
//! lets two array sections be only the same or apart.

use super::task_tree::{TaskId, TaskTree};
use crate::clock::{Edge, VectorClock};
use std::collections::{BTreeMap, BTreeSet};

/// One item of a `depend` clause.
#[derive(Clone, Copy)]
pub struct Dependence {
    pub address: u64,
    /// Whether it is `out` or `inout`.
    pub writes: bool,
}

/// How a task's children have used one place.
#[derive(Clone, Default)]
struct Place {
    /// The latest writer, unless it has finished.
    writer: Option<TaskId>,
    /// The readers since the latest writer that have not finished.
    readers: BTreeSet<TaskId>,
    /// What the finished writers did.
    written: VectorClock,
    /// What the finished readers did.
    read: VectorClock,
}

/// A task's part in the graph of dependences.
#[derive(Clone, Default)]
pub struct Links {
    /// What its own clauses list.
    listed: Vec<Dependence>,
    /// How many times it is among the successors of an unfinished sibling.
    predecessors: usize,
    successors: Vec<TaskId>,
    /// The places that its children's clauses list, by address.
    places: BTreeMap<u64, Place>,
}

impl Links {
    pub fn is_held_back(&self) -> bool {
        self.predecessors > 0
    }
}

impl TaskTree {
    /// Orders a new task after the siblings that it depends on.
    pub fn link(&mut self, task: TaskId, parent: TaskId, listed: Vec<Dependence>) {
        for dependence in &listed {
            let known = self[parent].links.places.remove(&dependence.address);
            if known.is_none() {
                self.places += 1;
            }
            let mut place = known.unwrap_or_default();
            let mut earlier = Vec::from_iter(place.writer);
            self[task].clock.join(&place.written, Edge::Forced);
            if dependence.writes {
                self[task].clock.join(&place.read, Edge::Forced);
                earlier.extend(std::mem::take(&mut place.readers));
                place.writer = Some(task);
            } else {
                place.readers.insert(task);
            }
            self[parent].links.places.insert(dependence.address, place);

            // A task may list one place twice.
            earlier.retain(|&sibling| sibling != task);
            self[task].links.predecessors += earlier.len();
            for sibling in earlier {
                self[sibling].links.successors.push(task);
            }
        }
        self[task].links.listed = listed;
    }

    /// Takes out a task that did all that `clock` holds. Returns the siblings that can now start.
    pub fn unlink(&mut self, task: TaskId, clock: &VectorClock) -> Vec<TaskId> {
        let links = std::mem::take(&mut self[task].links);
        self.places -= links.places.len();
        let Some(parent) = self[task].parent else {
            return Vec::new();
        };
        for dependence in links.listed {
            // A parent that has finished has no more children to order.
            let Some(place) = self[parent].links.places.get_mut(&dependence.address) else {
                continue;
            };
            place.readers.remove(&task);
            place.writer.take_if(|writer| *writer == task);
            if dependence.writes {
                place.written.join(clock, Edge::Forced);
            } else {
                place.read.join(clock, Edge::Forced);
            }
        }

        let mut released = Vec::new();
        for successor in links.successors {
            self[successor].clock.join(clock, Edge::Forced);
            self[successor].links.predecessors -= 1;
            if !self[successor].links.is_held_back() {
                released.push(successor);
            }
        }
        released
    }

    /// Forgets the places of a task that has waited for all its children.
    pub fn forget_places(&mut self, task: TaskId) {
        let forgotten = std::mem::take(&mut self[task].links.places);
        self.places -= forgotten.len();
    }
}
