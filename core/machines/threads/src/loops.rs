//! Loops and sections that a team shares out.

use super::clock::Clock;
use super::log::{Cause, Chunk, MOST_CHUNKS};
use super::schedule::{Dealt, Plan, Schedule};
use super::worker::{State, Wait};
use super::{Event, ThreadMachine, costs};
use lockstep_vm::fault::{Fault, Outcome};

/// The team's.
#[derive(Clone, Default)]
pub struct Progress {
    dealt: Dealt,
    /// How many members have left it.
    left: usize,
    /// With `ordered`: the first iteration of the chunk whose turn it is, and what the earlier ones did.
    turn: u64,
    clock: Clock,
    logged: Option<usize>,
}

/// One thread's.
#[derive(Clone, Copy)]
pub struct Share {
    pub plan: Plan,
    pub round: u64,
    /// Its chunk's first iteration, and the one after its last.
    pub chunk: (u64, u64),
    ordered: bool,
    is_over: bool,
}

impl ThreadMachine {
    pub(super) fn share(&mut self, who: usize) -> Outcome<&mut Share> {
        Ok(self
            .seat(who)
            .share
            .as_mut()
            .ok_or_else(|| Fault::Unsupported("omp ordered".into()))?)
    }

    fn progress(&mut self, who: usize) -> &mut Progress {
        let (loops, team) = (self.seat(who).loops, self.team(who));
        &mut team.loops[loops - 1 - team.loops_over]
    }

    /// `kind` is an `omp_sched_t`, 0 for `runtime`, or 5 for sections.
    pub(super) fn begin_loop(
        &mut self,
        who: usize,
        iterations: i64,
        (kind, chunk): (u64, i64),
        ordered: bool,
    ) -> Outcome {
        if self.seat(who).share.is_some_and(|share| !share.is_over) {
            return Err(Fault::Unsupported("omp for { omp for }".into()).into());
        }
        let (kind, chunk) = if kind == 0 {
            self.controls.schedule
        } else {
            (kind, chunk)
        };
        let schedule = match kind {
            2 => Schedule::Dynamic,
            3 => Schedule::Guided,
            5 => Schedule::Sections,
            _ => Schedule::Static,
        };
        let threads = self.team(who).members.len() as u64;
        let plan = Plan {
            schedule,
            chunk: chunk.max(0) as u64,
            iterations: iterations.max(0) as u64,
            threads,
        };
        let seat = self.seat(who);
        seat.share = Some(Share {
            plan,
            round: 0,
            chunk: (0, 0),
            ordered,
            is_over: false,
        });
        seat.loops += 1;
        let (loops, team) = (seat.loops, self.team(who));
        if team.loops_over + team.loops.len() < loops {
            let logged = self.log.begin_loop(self.workers[who].pos(), plan);
            self.team(who).loops.push_back(Progress {
                logged,
                ..Progress::default()
            });
        }
        Ok(())
    }

    /// False if it has to wait for earlier iterations.
    pub(super) fn take_turn(&mut self, who: usize) -> Outcome<bool> {
        let share = *self.share(who)?;
        if share.is_over || !share.ordered {
            return Err(Fault::Unsupported("omp ordered".into()).into());
        }
        let Progress { turn, clock, .. } = self.progress(who).clone();
        if turn == share.chunk.0 {
            self.workers[who].clock.join(&clock, true);
        } else {
            self.block(who, Wait::Turn);
            self.workers[who].put_off = Some(0);
        }
        Ok(turn == share.chunk.0)
    }

    fn pass_turn(&mut self, who: usize, turn: u64) {
        let mut clock = std::mem::take(&mut self.progress(who).clock);
        self.workers[who].clock.release(who, &mut clock, true);
        let progress = self.progress(who);
        (progress.turn, progress.clock) = (turn, clock);
        for next in self.team(who).members.clone() {
            let is_due = self
                .seat(next)
                .share
                .is_some_and(|share| share.chunk.0 == turn);
            if is_due && self.workers[next].state == State::Waiting(Wait::Turn) {
                self.wake(next, 0, self.now_of(who), Some(Cause::Signal));
            }
        }
    }

    /// Its first iteration, or -1 if there is none.
    pub(super) fn next_chunk(&mut self, who: usize) -> Outcome<u64> {
        let (share, number) = (*self.share(who)?, self.seat(who).number as u64);
        if share.ordered && share.round > 0 {
            if !self.take_turn(who)? {
                return Ok(0);
            }
            self.pass_turn(who, share.chunk.1);
        }
        self.workers[who].time += costs::CHUNK * u64::from(share.plan.is_dynamic(share.round));
        let progress = self.progress(who);
        let (chunk, logged) = (
            share.plan.chunk(number, share.round, &mut progress.dealt),
            progress.logged,
        );
        let Some((place, first, count)) = chunk else {
            progress.left += 1;
            self.share(who)?.is_over = true;
            let team = self.team(who);
            if team.loops[0].left == team.members.len() {
                team.loops.pop_front();
                team.loops_over += 1;
            }
            self.tell(Event::RunsOut);
            return Ok(u64::MAX);
        };
        *self.share(who)? = Share {
            round: share.round + 1,
            chunk: (first, first + count),
            ..share
        };
        if let Some(index) = logged.filter(|_| place < MOST_CHUNKS as u64) {
            self.log.add_chunk(
                index,
                Chunk {
                    first,
                    count,
                    thread: who as u16,
                    step: self.step,
                },
            );
        }
        self.tell(Event::Takes(share.plan.schedule, first, count));
        Ok(first)
    }
}
