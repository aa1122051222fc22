//! OpenMP's tasks. A thread that waits runs them meanwhile, on its own stack.

use super::clock::Clock;
use super::log::Cause;
use super::worker::{State, Wait};
use super::{Event, ThreadMachine, costs};
use lockstep_vm::fault::{Fault, Limit, Outcome};
use lockstep_vm::memory::MAX_STACK_BYTES;

/// With more than this many waiting for each thread, a new task is run at once, as in gcc.
const QUEUED_PER_THREAD: usize = 64;
/// What a task takes besides its two clocks, with room for the team that an implicit one belongs to.
const TASK_BYTES: usize = 400;

#[derive(Clone, Default)]
struct Task {
    parent: Option<usize>,
    /// How many ancestors it has, and one of them to skip to. The skips make a skew-binary list (Myers, "An
    /// applicative random-access stack", 1983), in which any ancestor is a logarithmic number of moves away.
    depth: usize,
    skip: usize,
    environment: u64,
    /// Until it starts, its creator's. Then what its finished children did.
    clock: Clock,
    /// Who made it, and when.
    made: (usize, u64),
    running_children: usize,
    /// Itself until it is finished, and each child until all its descendants are.
    holds: usize,
    /// What all its finished descendants did.
    group: Clock,
}

#[derive(Clone, Default)]
pub struct Tasks {
    all: Vec<Task>,
    free: Vec<usize>,
}

impl Tasks {
    pub fn add(&mut self, parent: Option<usize>, environment: u64) -> usize {
        let index = self.free.pop().unwrap_or(self.all.len());
        self.all
            .resize(self.all.len().max(index + 1), Task::default());
        self.all[index] = Task {
            parent,
            environment,
            holds: 1,
            skip: index,
            ..Task::default()
        };
        if let Some(parent) = parent {
            let above = &self.all[parent];
            let near = &self.all[above.skip];
            let is_doubled = above.depth - near.depth == near.depth - self.all[near.skip].depth;
            let skip = if is_doubled { near.skip } else { parent };
            self.all[index].depth = above.depth + 1;
            self.all[index].skip = skip;
            self.all[parent].running_children += 1;
            self.all[parent].holds += 1;
        }
        index
    }

    pub fn finish(&mut self, index: usize, clock: &Clock) {
        if let Some(parent) = self.all[index].parent {
            self.all[parent].running_children -= 1;
            self.all[parent].clock.join(clock, true);
        }
        let (mut next, mut group) = (Some(index), clock.clone());
        while let Some(index) = next {
            let task = &mut self.all[index];
            task.group.join(&group, true);
            task.holds -= 1;
            if task.holds > 0 {
                break;
            }
            self.free.push(index);
            (next, group) = (task.parent, std::mem::take(&mut task.group));
        }
    }

    fn descends(&self, mut task: usize, ancestor: usize) -> bool {
        let depth = self.all[ancestor].depth;
        while let Task {
            parent: Some(parent),
            depth: own,
            skip,
            ..
        } = self.all[task]
            && own > depth
        {
            task = if self.all[skip].depth >= depth {
                skip
            } else {
                parent
            };
        }
        task == ancestor
    }

    pub fn bytes(&self, threads: usize) -> usize {
        self.all.len() * (TASK_BYTES + 16 * threads)
    }
}

impl ThreadMachine {
    fn running_task(&mut self, who: usize) -> usize {
        self.seat(who).tasks.last().copied().unwrap_or(0)
    }

    /// A task is kept until its last descendant ends, as a frame is, so tasks count towards the stacks' limit.
    pub(super) fn check_room_for_task(&self) -> Outcome {
        let bytes = self.memory.stacks + self.tasks.bytes(self.workers.len()) as u64;
        if self.tasks.free.is_empty() && bytes > MAX_STACK_BYTES {
            return Err(Fault::Limit(Limit::Stacks).into());
        }
        Ok(())
    }

    /// True if its creator is to run it at once.
    pub(super) fn create_task(&mut self, who: usize, environment: u64, deferred: bool) -> bool {
        let parent = self.running_task(who);
        let (task, team) = (self.tasks.add(Some(parent), environment), self.team(who));
        team.unfinished += 1;
        let at_once = !deferred
            || team.members.len() == 1
            || team.queue.len() >= QUEUED_PER_THREAD * team.members.len();
        self.tell(Event::MakesTask(at_once));
        if at_once {
            self.seat(who).tasks.push(task);
            return true;
        }
        self.workers[who].time += costs::TASK;
        self.tasks.all[task].made = self.now_of(who);
        self.workers[who]
            .clock
            .release(who, &mut self.tasks.all[task].clock, true);
        self.team(who).queue.push_back(task);
        self.offer_work(who);
        false
    }

    /// Each waiting member looks again for a task, or for the end of its wait.
    fn offer_work(&mut self, who: usize) {
        let team = self.seat(who).team;
        for index in 0..self.teams[team].members.len() {
            let member = self.teams[team].members[index];
            if let State::Waiting(wait @ (Wait::Team(_) | Wait::Tasks(_))) =
                self.workers[member].state
                && self.seat(member).team == team
                && let Some(answer) = self.end_of_wait(member, wait)
            {
                self.wake(
                    member,
                    answer,
                    self.now_of(who),
                    (answer != 0).then_some(Cause::Task),
                );
            }
        }
    }

    /// The environment of a task that it has taken up, or 0 if its wait for tasks is over.
    fn end_of_wait(&mut self, who: usize, wait: Wait) -> Option<u64> {
        let (own, team) = (self.running_task(who), self.seat(who).team);
        let (task, queue) = (&self.tasks.all[own], &mut self.teams[team].queue);
        let place = match wait {
            Wait::Tasks(all)
                if if all {
                    task.holds == 1
                } else {
                    task.running_children == 0
                } =>
            {
                self.workers[who]
                    .clock
                    .join(if all { &task.group } else { &task.clock }, true);
                return Some(0);
            }
            // Any other might need a lock that the waiting task holds.
            Wait::Tasks(_) => queue
                .iter()
                .rposition(|&queued| self.tasks.descends(queued, own))?,
            _ => 0,
        };
        let index = queue.remove(place)?;
        let (task, worker) = (&mut self.tasks.all[index], &mut self.workers[who]);
        worker.clock.join(&std::mem::take(&mut task.clock), true);
        let environment = task.environment;
        self.seat(who).tasks.push(index);
        Some(environment)
    }

    /// At a barrier or a `taskwait`. Returns a task to run, if there is one and the wait is not over.
    pub(super) fn wait_for(&mut self, who: usize, wait: Wait) -> u64 {
        let Some(answer) = self.end_of_wait(who, wait) else {
            self.block(who, wait);
            if let Wait::Team(is_last) = wait {
                self.try_barrier(who, is_last);
            }
            return 0;
        };
        if answer != 0 {
            let task = self.running_task(who);
            let (made, worker) = (self.tasks.all[task].made, &mut self.workers[who]);
            worker.time = worker.time.max(made.1) + costs::TASK;
            self.draw_arrow(made, who, Cause::Task);
            self.tell(Event::TakesTask(made.0));
        }
        answer
    }

    pub(super) fn finish_task(&mut self, who: usize) {
        let (task, mut clock) = (self.seat(who).tasks.pop().unwrap_or(0), Clock::default());
        self.workers[who].clock.release(who, &mut clock, true);
        self.tasks.finish(task, &clock);
        let team = self.team(who);
        team.clock.join(&clock, true);
        team.unfinished -= 1;
        self.offer_work(who);
    }
}
