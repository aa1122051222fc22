//! Runs OpenMP's tasks. A thread that waits takes tasks from its team's queue meanwhile, and runs
//! them on its own stack.

use super::task_tree::{Group, TaskId};
use crate::clock::{Edge, VectorClock};
use crate::log::Cause;
use crate::{Event, ThreadId, ThreadMachine, Wait, costs};
use lockstep_vm::fault::{Fault, Limit, Outcome};
use lockstep_vm::memory::MAX_STACK_BYTES;

/// With this many tasks queued for each thread, a new task is run at once, as in gcc.
const QUEUED_PER_THREAD: usize = 64;

// These are the flags that `openmp.h` gives a new task.
const DEFERRABLE: u64 = 1;
const FINAL: u64 = 2;

/// What a waiting thread can do next.
enum Next {
    /// The tasks that it waited for have all finished.
    Continue,
    /// It has taken a task, whose environment is at this address.
    Run(u64),
    KeepWaiting,
}

impl ThreadMachine {
    pub(super) fn running_task(&mut self, thread: ThreadId) -> TaskId {
        let tasks = &self.membership(thread).tasks;
        tasks.last().copied().unwrap_or_default()
    }

    pub(crate) fn begin_task_group(&mut self, thread: ThreadId) {
        let task = self.running_task(thread);
        self.tasks[task].groups.push(Group::default());
    }

    pub(crate) fn note_stand_in(&mut self, thread: ThreadId, copy: u64, original: u64) {
        let task = self.running_task(thread);
        self.tasks[task].stand_ins.push((copy, original));
    }

    pub(crate) fn original_of(&mut self, thread: ThreadId, address: u64) -> u64 {
        let task = self.running_task(thread);
        self.tasks.original_of(task, address)
    }

    /// A task is kept until its last descendant ends, as a frame is, so tasks count towards the
    /// limit on stacks.
    pub(crate) fn check_room_for_task(&self) -> Outcome {
        let bytes = self.memory.stacks + self.tasks.bytes(self.workers.len()) as u64;
        if self.tasks.is_full() && bytes > MAX_STACK_BYTES {
            return Err(Fault::Limit(Limit::Stacks).into());
        }
        Ok(())
    }

    /// Returns whether the creator is to run the task at once. The task has the dependences that
    /// the creator has listed since its last one.
    pub(crate) fn create_task(
        &mut self,
        creator: ThreadId,
        environment: u64,
        flags: u64,
    ) -> Outcome<bool> {
        self.check_room_for_task()?;
        let parent = self.running_task(creator);
        let task = self.tasks.add(Some(parent), environment);
        let is_included = self.tasks[parent].is_final;
        self.tasks[task].is_final = is_included || flags & FINAL != 0;
        let listed = std::mem::take(&mut self.membership(creator).dependences);
        self.tasks.link(task, parent, listed);

        let team = self.team(creator);
        team.unfinished_tasks += 1;
        let is_undeferred = flags & DEFERRABLE == 0
            || is_included
            || team.members.len() == 1
            || team.task_queue.len() + team.held_tasks >= QUEUED_PER_THREAD * team.members.len();
        if self.tasks[task].links.is_held_back() {
            self.defer_task(creator, task);
            self.team(creator).held_tasks += 1;
            if is_undeferred {
                self.tasks[parent].undeferred_child = Some(task);
            }
            self.tell(Event::HoldsTask);
            return Ok(false);
        }

        self.tell(Event::MakesTask {
            runs_at_once: is_undeferred,
        });
        if is_undeferred {
            self.start_task(creator, task);
        } else {
            self.defer_task(creator, task);
            self.team(creator).task_queue.push_back(task);
            self.rouse_team(creator);
        }
        Ok(is_undeferred)
    }

    fn defer_task(&mut self, creator: ThreadId, task: TaskId) {
        self.workers[creator].time += costs::TASK;
        self.tasks[task].created = self.now_of(creator);
        let clock = &mut self.workers[creator].clock;
        clock.release(creator, &mut self.tasks[task].clock, Edge::Forced);
    }

    fn start_task(&mut self, thread: ThreadId, task: TaskId) {
        let past = std::mem::take(&mut self.tasks[task].clock);
        self.workers[thread].clock.join(&past, Edge::Forced);
        self.membership(thread).tasks.push(task);
    }

    pub(crate) fn finish_task(&mut self, thread: ThreadId) {
        let task = self.membership(thread).tasks.pop().unwrap_or_default();
        let mut done = VectorClock::default();
        let clock = &mut self.workers[thread].clock;
        clock.release(thread, &mut done, Edge::Forced);
        for successor in self.tasks.unlink(task, &done) {
            self.release_task(thread, successor);
        }
        self.tasks.finish(task, &done);
        let team = self.team(thread);
        team.tasks_clock.join(&done, Edge::Forced);
        team.unfinished_tasks -= 1;
        self.rouse_team(thread);
    }

    /// Queues a task whose last predecessor `thread` has finished, unless its parent is to run it.
    fn release_task(&mut self, thread: ThreadId, task: TaskId) {
        let now = self.workers[thread].time;
        let created = &mut self.tasks[task].created;
        created.time = created.time.max(now);
        let parent = self.tasks[task].parent.unwrap_or_default();
        let is_deferred = self.tasks[parent].undeferred_child != Some(task);
        let team = self.team(thread);
        team.held_tasks -= 1;
        if is_deferred {
            team.task_queue.push_back(task);
        }
    }

    /// Begins a wait at a barrier, a `taskwait` or the end of a `taskgroup`. Returns the
    /// environment of a task to run first, or 0. The library asks again after each task.
    pub(crate) fn wait_running_tasks(&mut self, thread: ThreadId, wait: Wait) -> u64 {
        match self.look_for_task(thread, wait) {
            Next::Continue => 0,
            Next::Run(environment) => {
                let task = self.running_task(thread);
                let created = self.tasks[task].created;
                let worker = &mut self.workers[thread];
                worker.time = worker.time.max(created.time) + costs::TASK;
                self.log_arrow(created, thread, Cause::Task);
                self.tell(Event::TakesTask {
                    creator: created.thread,
                });
                environment
            }
            Next::KeepWaiting => {
                self.block(thread, wait);
                if matches!(wait, Wait::TeamBarrier | Wait::RegionEnd) {
                    self.try_team_barrier(thread, wait);
                }
                0
            }
        }
    }

    /// After `thread` has queued or finished a task, each waiting member of its team looks again.
    fn rouse_team(&mut self, thread: ThreadId) {
        let team = self.membership(thread).team;
        for number in 0..self.teams[team].members.len() {
            let member = self.teams[team].members[number];
            let Some(wait) = self.workers[member].wait() else {
                continue;
            };
            let takes_tasks = matches!(
                wait,
                Wait::TeamBarrier
                    | Wait::RegionEnd
                    | Wait::ChildTasks
                    | Wait::DescendantTasks
                    | Wait::Dependences
            );
            if !takes_tasks || self.membership(member).team != team {
                continue;
            }
            let now = self.now_of(thread);
            match self.look_for_task(member, wait) {
                Next::Continue => self.resume(member, 0, now.time),
                Next::Run(environment) => {
                    self.resume(member, environment, now.time);
                    self.log_arrow(now, member, Cause::Task);
                }
                Next::KeepWaiting => {}
            }
        }
    }

    /// Ends a thread's wait for tasks if it can, or else has it take a task from the queue.
    fn look_for_task(&mut self, thread: ThreadId, wait: Wait) -> Next {
        let own = self.running_task(thread);
        let team = self.membership(thread).team;
        let clock = &mut self.workers[thread].clock;

        let task = &mut self.tasks[own];
        if wait == Wait::ChildTasks && !task.has_unfinished_children() {
            clock.join(&task.clock, Edge::Forced);
            self.tasks.forget_places(own);
            return Next::Continue;
        }
        if wait == Wait::DescendantTasks
            && let Some(group) = task.groups.pop_if(|group| group.unfinished == 0)
        {
            clock.join(&group.clock, Edge::Forced);
            return Next::Continue;
        }
        if wait == Wait::Dependences {
            let Some(child) = task.undeferred_child else {
                return Next::Continue;
            };
            if !self.tasks[child].links.is_held_back() {
                self.tasks[own].undeferred_child = None;
                self.start_task(thread, child);
                return Next::Run(self.tasks[child].environment);
            }
        }

        let queue = &mut self.teams[team].task_queue;
        let taken = match wait {
            // Any task but a descendant might need a lock that the waiting task holds.
            Wait::ChildTasks | Wait::DescendantTasks | Wait::Dependences => queue
                .iter()
                .rposition(|&queued| self.tasks.descends_from(queued, own))
                .and_then(|place| queue.remove(place)),
            _ => queue.pop_front(),
        };
        let Some(taken) = taken else {
            return Next::KeepWaiting;
        };
        self.start_task(thread, taken);
        Next::Run(self.tasks[taken].environment)
    }
}
