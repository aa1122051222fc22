//! Loops and sections that a team shares out.
//!
//! With `nowait`, one thread may be several loops ahead of another. So each thread counts the loops
//! that it has begun, and the team keeps a loop's state until the last member has left it.

use super::schedule::{Dealt, Plan, Schedule};
use crate::clock::{Edge, VectorClock};
use crate::log::{Cause, MOST_CHUNKS, TakenChunk};
use crate::services::MINUS_ONE;
use crate::{Event, ThreadId, ThreadMachine, Wait, costs};
use lockstep_vm::fault::{Fault, Outcome};

/// A `schedule` clause, as the program passes it.
#[derive(Clone, Copy)]
pub struct ScheduleClause {
    /// What [`Schedule::from_code`] decodes, or [`Self::RUNTIME`].
    pub kind: u64,
    pub chunk: i64,
}

impl ScheduleClause {
    const RUNTIME: u64 = 0;
}

/// The team's state in one loop.
#[derive(Clone, Default)]
pub struct TeamLoop {
    dealt: Dealt,
    members_left: usize,
    /// The first iteration of the chunk that may run its `ordered` blocks now.
    ordered_next: u64,
    /// What the chunks before that one did.
    ordered_clock: VectorClock,
    /// The loop's index in the log, if it is logged.
    log_index: Option<usize>,
}

/// One thread's state in one loop.
#[derive(Clone, Copy)]
pub struct Share {
    plan: Plan,
    /// How many chunks the thread has taken.
    round: u64,
    /// The first iteration of its latest chunk.
    chunk_start: u64,
    /// The iteration after the last of that chunk.
    pub chunk_end: u64,
    is_ordered: bool,
    is_over: bool,
}

impl Share {
    /// Whether the thread's next chunk depends on who asks first.
    pub fn is_dynamic(&self) -> bool {
        self.plan.is_dynamic(self.round)
    }

    /// Whether the thread ran the loop's last iteration, as `lastprivate` needs to know.
    pub fn had_last_iteration(&self) -> bool {
        self.round > 0 && self.chunk_end == self.plan.iterations
    }

    /// Guesses how many chunks are left for the thread, if all are as large as its latest.
    pub fn rounds_left(&self) -> u64 {
        let chunk = self.chunk_end - self.chunk_start;
        let per_round = chunk.saturating_mul(self.plan.threads).max(1);
        let left = self.plan.iterations.saturating_sub(self.chunk_start);
        left.div_ceil(per_round).max(1)
    }
}

fn misplaced_ordered() -> Fault {
    Fault::Unsupported("omp ordered".into())
}

impl ThreadMachine {
    /// A thread's part in its latest loop. Only a stray `ordered` can ask without there being one.
    pub(crate) fn share(&mut self, thread: ThreadId) -> Outcome<&mut Share> {
        let share = self.membership(thread).share.as_mut();
        Ok(share.ok_or_else(misplaced_ordered)?)
    }

    /// The team's state in the loop that a thread is in.
    fn team_loop(&mut self, thread: ThreadId) -> &mut TeamLoop {
        let begun = self.membership(thread).loops;
        let team = self.team(thread);
        &mut team.loops[begun - 1 - team.finished_loops]
    }

    pub(crate) fn begin_loop(
        &mut self,
        thread: ThreadId,
        iterations: i64,
        mut clause: ScheduleClause,
        is_ordered: bool,
    ) -> Outcome {
        let outer = self.membership(thread).share;
        if outer.is_some_and(|share| !share.is_over) {
            return Err(Fault::Unsupported("omp for { omp for }".into()).into());
        }
        if clause.kind == ScheduleClause::RUNTIME {
            clause = self.controls.schedule;
        }
        let plan = Plan {
            schedule: Schedule::from_code(clause.kind),
            chunk: clause.chunk.max(0) as u64,
            iterations: iterations.max(0) as u64,
            threads: self.team(thread).members.len() as u64,
        };

        let membership = self.membership(thread);
        membership.share = Some(Share {
            plan,
            round: 0,
            chunk_start: 0,
            chunk_end: 0,
            is_ordered,
            is_over: false,
        });
        membership.loops += 1;
        let begun = membership.loops;

        let team = self.team(thread);
        let is_first_to_arrive = begun > team.finished_loops + team.loops.len();
        if is_first_to_arrive {
            let log_index = self.log.begin_loop(self.workers[thread].pos(), plan);
            self.team(thread).loops.push_back(TeamLoop {
                log_index,
                ..TeamLoop::default()
            });
        }
        Ok(())
    }

    /// Returns the first iteration of the thread's next chunk, or -1 if there is none.
    pub(crate) fn next_chunk(&mut self, thread: ThreadId) -> Outcome<u64> {
        let share = *self.share(thread)?;
        // Ordered chunks end in order, even those that never reached an `ordered` block.
        if share.is_ordered && share.round > 0 {
            if !self.enter_ordered(thread)? {
                return Ok(0);
            }
            self.pass_ordered_on(thread, share.chunk_end);
        }
        if share.is_dynamic() {
            self.workers[thread].time += costs::CHUNK;
        }

        let number = self.membership(thread).number as u64;
        let team_loop = self.team_loop(thread);
        let log_index = team_loop.log_index;
        let dealt = &mut team_loop.dealt;
        let Some(chunk) = share.plan.next_chunk(number, share.round, dealt) else {
            self.leave_loop(thread)?;
            return Ok(MINUS_ONE);
        };
        *self.share(thread)? = Share {
            round: share.round + 1,
            chunk_start: chunk.first,
            chunk_end: chunk.first + chunk.count,
            ..share
        };

        if let Some(log_index) = log_index
            && chunk.place < MOST_CHUNKS
        {
            let taken = TakenChunk {
                first: chunk.first,
                count: chunk.count,
                thread,
                step: self.step,
            };
            self.log.add_chunk(log_index, taken);
        }
        self.tell(Event::TakesChunk {
            schedule: share.plan.schedule,
            first: chunk.first,
            count: chunk.count,
        });
        Ok(chunk.first)
    }

    fn leave_loop(&mut self, thread: ThreadId) -> Outcome {
        self.team_loop(thread).members_left += 1;
        self.share(thread)?.is_over = true;
        let team = self.team(thread);
        if team.loops[0].members_left == team.members.len() {
            team.loops.pop_front();
            team.finished_loops += 1;
        }
        self.tell(Event::RunsOut);
        Ok(())
    }

    /// Returns whether the earlier chunks have ended. If they have not, the thread waits for them
    /// and then makes its call again.
    pub(crate) fn enter_ordered(&mut self, thread: ThreadId) -> Outcome<bool> {
        let share = *self.share(thread)?;
        if share.is_over || !share.is_ordered {
            return Err(misplaced_ordered().into());
        }
        let team_loop = self.team_loop(thread);
        if team_loop.ordered_next != share.chunk_start {
            self.block(thread, Wait::Ordered);
            self.workers[thread].deferred_lead = Some(0);
            return Ok(false);
        }
        let earlier = team_loop.ordered_clock.clone();
        self.workers[thread].clock.join(&earlier, Edge::Forced);
        Ok(true)
    }

    /// Lets the chunk that starts at iteration `next` run its `ordered` blocks.
    fn pass_ordered_on(&mut self, thread: ThreadId, next: u64) {
        let mut earlier = std::mem::take(&mut self.team_loop(thread).ordered_clock);
        let clock = &mut self.workers[thread].clock;
        clock.release(thread, &mut earlier, Edge::Forced);
        let team_loop = self.team_loop(thread);
        team_loop.ordered_next = next;
        team_loop.ordered_clock = earlier;

        for member in self.team(thread).members.clone() {
            let share = self.membership(member).share;
            let is_next = share.is_some_and(|share| share.chunk_start == next);
            if is_next && self.workers[member].wait() == Some(Wait::Ordered) {
                self.wake(member, self.now_of(thread), Cause::Signal);
            }
        }
    }
}
