//! The tree of OpenMP tasks, in which each task is the child of the one that created it.
//!
//! A thread that waits for a task's children may run only that task's descendants, so it often
//! asks whether one task descends from another. A recursion makes the tree deep. Each task
//! therefore has a second pointer, which skips to some farther ancestor. The skips make a
//! skew-binary list (Myers, "An applicative random-access stack", 1983), in which any ancestor is a
//! logarithmic number of moves away.

use super::dependences::Links;
use crate::Moment;
use crate::clock::{Edge, VectorClock};
use std::ops::{Index, IndexMut};

/// What a task takes besides its two clocks, with room for the team of an implicit one.
const TASK_BYTES: usize = 400;
/// What its two clocks take for each thread.
const TASK_BYTES_PER_THREAD: usize = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskId(usize);

/// The tasks that were created in a `taskgroup`, and their descendants.
#[derive(Clone, Default)]
pub struct Group {
    pub unfinished: usize,
    /// What the finished ones did.
    pub clock: VectorClock,
}

#[derive(Clone, Default)]
pub struct Task {
    pub parent: Option<TaskId>,
    /// How many ancestors it has.
    depth: usize,
    /// The ancestor to skip to. A root skips to itself.
    skip: TaskId,
    /// The address of its function and its captured variables.
    pub environment: u64,
    pub created: Moment,
    /// Until it starts, this is its creator's past. Then it is what its finished children did.
    pub clock: VectorClock,
    /// The `taskgroup`s that it is in the middle of, innermost last.
    pub groups: Vec<Group>,
    /// The task whose group it was created in, and that group's index.
    member_of: Option<(TaskId, usize)>,
    /// For each of its private copies in a reduction, the address of the copy and of the original.
    pub stand_ins: Vec<(u64, u64)>,
    /// Whether the `final` clause holds for it or an ancestor, so that its children run at once.
    pub is_final: bool,
    pub links: Links,
    /// The child that it must run before it goes on, once that child's dependences allow.
    pub undeferred_child: Option<TaskId>,
    unfinished_children: usize,
    /// It counts itself until it has finished, and each child until that has been freed.
    references: usize,
}

impl Task {
    pub fn has_unfinished_children(&self) -> bool {
        self.unfinished_children > 0
    }
}

#[derive(Clone, Default)]
pub struct TaskTree {
    tasks: Vec<Task>,
    /// The places in `tasks` that can be used again.
    free: Vec<TaskId>,
    /// How many addresses the tasks keep for their children's dependences. Each takes about as much
    /// as a task.
    pub places: usize,
}

impl Index<TaskId> for TaskTree {
    type Output = Task;

    fn index(&self, id: TaskId) -> &Task {
        &self.tasks[id.0]
    }
}

impl IndexMut<TaskId> for TaskTree {
    fn index_mut(&mut self, id: TaskId) -> &mut Task {
        &mut self.tasks[id.0]
    }
}

impl TaskTree {
    pub fn add(&mut self, parent: Option<TaskId>, environment: u64) -> TaskId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.tasks.push(Task::default());
            TaskId(self.tasks.len() - 1)
        });
        let mut task = Task {
            parent,
            skip: id,
            environment,
            references: 1,
            ..Task::default()
        };
        if let Some(parent) = parent {
            task.depth = self[parent].depth + 1;
            task.skip = self.skip_for_child_of(parent);
            self[parent].unfinished_children += 1;
            self[parent].references += 1;
            task.member_of = match self[parent].groups.len() {
                0 => self[parent].member_of,
                open => Some((parent, open - 1)),
            };
        }
        if let Some((owner, index)) = task.member_of {
            self[owner].groups[index].unfinished += 1;
        }
        self[id] = task;
        id
    }

    /// If the parent's next two skips are equally long, the child spans both at once.
    fn skip_for_child_of(&self, parent: TaskId) -> TaskId {
        let near = self[parent].skip;
        let far = self[near].skip;
        if self[parent].depth - self[near].depth == self[near].depth - self[far].depth {
            far
        } else {
            parent
        }
    }

    /// Ends a task that did all that `clock` holds. It is freed once its descendants have ended
    /// too, and so is each ancestor that was kept only for its sake.
    pub fn finish(&mut self, id: TaskId, clock: &VectorClock) {
        if let Some(parent) = self[id].parent {
            self[parent].unfinished_children -= 1;
            self[parent].clock.join(clock, Edge::Forced);
        }
        if let Some((owner, index)) = self[id].member_of {
            let group = &mut self[owner].groups[index];
            group.unfinished -= 1;
            group.clock.join(clock, Edge::Forced);
        }
        let mut next = Some(id);
        while let Some(id) = next {
            let task = &mut self[id];
            task.references -= 1;
            if task.references > 0 {
                break;
            }
            next = task.parent;
            self.free.push(id);
        }
    }

    /// What the variable at `address` is a copy of, if a task or one of its ancestors reduces into it.
    pub fn original_of(&self, task: TaskId, address: u64) -> u64 {
        let lineage = std::iter::successors(Some(task), |&own| self[own].parent);
        let mut stand_ins = lineage.flat_map(|own| &self[own].stand_ins);
        let found = stand_ins.find(|(copy, _)| *copy == address);
        found.map_or(address, |&(_, original)| original)
    }

    pub fn descends_from(&self, mut id: TaskId, ancestor: TaskId) -> bool {
        let depth = self[ancestor].depth;
        while self[id].depth > depth
            && let Some(parent) = self[id].parent
        {
            let skip = self[id].skip;
            let overshoots = self[skip].depth < depth;
            id = if overshoots { parent } else { skip };
        }
        id == ancestor
    }

    /// Whether another task might make the tree take more memory.
    pub fn is_full(&self) -> bool {
        self.free.is_empty() || self.places > 0
    }

    pub fn bytes(&self, threads: usize) -> usize {
        (self.tasks.len() + self.places) * (TASK_BYTES + TASK_BYTES_PER_THREAD * threads)
    }
}
