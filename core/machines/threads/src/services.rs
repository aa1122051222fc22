//! What `threads.h` and `openmp.h` leave to the machine.

use super::log::Cause;
use super::worker::{State, Wait};
use super::{Event, MAX_THREADS, Mistake, ThreadMachine, costs};
use lockstep_protocol::named;
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{Kind, Origin};

const ESRCH: u64 = 3;
const EINVAL: u64 = 22;
const EDEADLK: u64 = 35;

named! {
    pub enum Call {
        Create = "create", Join = "join", Detach = "detach", Finish = "finish", Own = "own", Itself = "self",
        Reset = "reset", Lock = "lock", TryLock = "try_lock", Unlock = "unlock", Holds = "holds",
        SleepOn = "sleep_on", Signal = "signal", Down = "down", Up = "up", Count = "count", Arrive = "arrive",
        Atomic = "atomic", Reduce = "reduce", Plain = "plain", Fork = "fork", Await = "await", Task = "task",
        TaskDone = "task_done", Loop = "loop", Chunk = "chunk", ChunkEnd = "chunk_end", WasLast = "was_last",
        Ordered = "ordered", Single = "single", Critical = "critical", Share = "share", Ask = "ask", Tell = "tell",
        Sleep = "", Clock = " ",
    }
}

/// OpenMP's settings that hold for the whole program.
#[derive(Clone, Copy)]
pub struct Controls {
    pub active_levels: u32,
    pub dynamic: u64,
    pub schedule: (u64, i64),
}

impl ThreadMachine {
    /// If it matters who makes this call first: how far ahead of the others a thread may be.
    pub(super) fn slack(&mut self, who: usize, call: Call) -> Option<u64> {
        use Call::*;
        match call {
            Lock | TryLock | Critical | SleepOn | Signal | Down | Up | Count | Create => {
                Some(self.workers[who].slack())
            }
            Await | Task | TaskDone | Single => Some(0),
            Chunk => self
                .seat(who)
                .share
                .filter(|share| share.plan.is_dynamic(share.round))
                .map(|_| 0),
            _ => None,
        }
    }

    /// Its answer, which is changed later if the thread has to wait.
    pub(super) fn serve(&mut self, who: usize, call: Call, [a, b, c, d]: [u64; 4]) -> Outcome<u64> {
        match call {
            Call::Create => self.create(who, a, (b, c), d != 0)?,
            Call::Join => return self.join(who, a, b),
            Call::Detach => match self.thread_called(a) {
                Some(other) => self.workers[other].detached = true,
                None => return Ok(ESRCH),
            },
            Call::Finish => self.finish(who, a)?,
            Call::Itself => return Ok(self.name_of(who)),
            Call::Reset => self.reset(a, b),
            Call::Lock => self.lock(who, a, b),
            Call::Critical => self.lock(who, a, 0),
            Call::TryLock => return Ok(self.try_lock(who, a, b)),
            Call::Unlock => self.unlock(who, a),
            Call::Holds => return Ok(self.holders(a).contains(&who).into()),
            Call::SleepOn => self.sleep_on(who, a, b),
            Call::Signal => self.signal(who, a, b != 0),
            Call::Down => {
                return Ok(if self.down(who, a, b != 0) {
                    0
                } else {
                    u64::MAX
                });
            }
            Call::Up => self.up(who, a),
            Call::Count => return Ok(self.count_of(a)),
            Call::Arrive => return Ok(if self.arrive(who, a) { u64::MAX } else { 0 }),
            Call::Atomic | Call::Reduce => self.begin_atomic(who, a != 0, call == Call::Reduce),
            Call::Plain => self.end_atomic(who),
            Call::Fork => self.fork(who, a, b, c as i64)?,
            Call::Await => {
                return Ok(self.wait_for(
                    who,
                    if a < 2 {
                        Wait::Team(a == 1)
                    } else {
                        Wait::Tasks(a == 3)
                    },
                ));
            }
            Call::Task => {
                self.check_room_for_task()?;
                return Ok(self.create_task(who, a, b != 0).into());
            }
            Call::TaskDone => self.finish_task(who),
            Call::Loop => self.begin_loop(who, a as i64, (b, c as i64), d != 0)?,
            Call::Chunk => return self.next_chunk(who),
            Call::ChunkEnd => return Ok(self.share(who)?.chunk.1),
            Call::WasLast => {
                return self.share(who).map(|share| {
                    (share.round > 0 && share.chunk.1 == share.plan.iterations).into()
                });
            }
            Call::Ordered => _ = self.take_turn(who)?,
            Call::Single => return Ok(self.single(who).into()),
            Call::Own => return self.own_copy(who, a),
            Call::Share if a == 0 => return Ok(self.team(who).shared),
            Call::Share => self.team(who).shared = a,
            Call::Ask => return Ok(self.ask(who, a)),
            Call::Tell => self.control(who, a, b),
            Call::Sleep => {
                self.set_state(who, State::Asleep);
                let (worker, length) = (&mut self.workers[who], (a as i64).max(0) as u64);
                worker.time = worker.time.saturating_add(length).min(1 << 62);
                self.tell(Event::Sleeps(length));
            }
            // Processor time, which every thread adds to.
            Call::Clock => return Ok(self.instructions / 1000),
        }
        Ok(0)
    }

    fn ask(&mut self, who: usize, what: u64) -> u64 {
        match what {
            0 => self.seat(who).number as u64,
            1 => self.team(who).members.len() as u64,
            2 => self.workers[who].team_size.into(),
            3 => self.cores.len() as u64,
            4 => self.team(who).levels.0.into(),
            5 => self.team(who).levels.1.into(),
            6 => self.controls.active_levels.into(),
            7 => self.controls.dynamic,
            8 => self.controls.schedule.0,
            _ => self.controls.schedule.1 as u64,
        }
    }

    fn control(&mut self, who: usize, what: u64, value: u64) {
        match what {
            2 => self.workers[who].team_size = value as u32,
            6 => self.controls.active_levels = value as u32,
            7 => self.controls.dynamic = value,
            8 => self.controls.schedule.0 = value,
            _ => self.controls.schedule.1 = value as i64,
        }
    }

    /// An atomic that keeps what it reads may be waiting on a flag, so it comes after all earlier ones.
    fn begin_atomic(&mut self, who: usize, reads: bool, reduces: bool) {
        let worker = &mut self.workers[who];
        worker.atomic = Some(reads);
        worker.time += costs::LOCK;
        if reads {
            worker.clock.join(&self.atomics, true);
        }
        self.tell(if reduces {
            Event::Reduces
        } else {
            Event::Atomic
        });
    }

    fn end_atomic(&mut self, who: usize) {
        let worker = &mut self.workers[who];
        worker.atomic = None;
        worker.clock.release(who, &mut self.atomics, true);
    }

    /// Its `pthread_t`.
    fn name_of(&self, who: usize) -> u64 {
        self.workers[who].generation * (MAX_THREADS as u64 + 1) + who as u64
    }

    fn thread_called(&self, name: u64) -> Option<usize> {
        let who = name as usize % (MAX_THREADS + 1);
        self.workers
            .get(who)
            .filter(|worker| worker.state != State::Gone && self.name_of(who) == name)
            .map(|_| who)
    }

    fn create(
        &mut self,
        who: usize,
        name: u64,
        (function, argument): (u64, u64),
        detached: bool,
    ) -> Outcome {
        let child = self.start(who, function, argument, false)?;
        self.workers[child].detached = detached;
        self.workers[child].copies.clear();
        self.tell(Event::Creates(child));
        let bytes = self.name_of(child).to_le_bytes();
        Caller::HOST.write(&mut self.memory, name, &bytes)
    }

    fn join(&mut self, who: usize, name: u64, result: u64) -> Outcome<u64> {
        let is_awaited = |other| {
            self.workers.iter().any(
                |worker| matches!(worker.state, State::Waiting(Wait::Join(own, _)) if own == other),
            )
        };
        let code = match self.thread_called(name) {
            None => ESRCH,
            Some(other) if other == who => EDEADLK,
            Some(other) if self.workers[other].detached || is_awaited(other) => EINVAL,
            Some(other) => {
                self.block(who, Wait::Join(other, result));
                return self.complete_join(who).map(|()| 0);
            }
        };
        self.complain(who, Mistake::BadJoin);
        Ok(code)
    }

    fn complete_join(&mut self, who: usize) -> Outcome {
        let State::Waiting(Wait::Join(other, result)) = self.workers[who].state else {
            return Ok(());
        };
        let State::Ended(value) = self.workers[other].state else {
            return Ok(());
        };
        self.wake(who, 0, self.now_of(other), Some(Cause::Join));
        self.retire(other, who);
        if self
            .events
            .pop_if(|event| matches!(event, Event::Waits(_)))
            .is_some()
        {
            self.tell(Event::Collects(other));
        }
        if result == 0 {
            Ok(())
        } else {
            Caller::HOST.write(&mut self.memory, result, &value.to_le_bytes())
        }
    }

    pub(super) fn finish(&mut self, who: usize, value: u64) -> Outcome {
        if self.team(who).levels.0 > 0 {
            return Err(Fault::Unsupported("omp parallel { pthread_exit }".into()).into());
        }
        self.unseat(who);
        // The first thread's stack lasts as long as the process, and programs rely on that.
        if who > 0 {
            self.workers[who].host.thread.abandon(&mut self.memory);
        }
        self.set_state(who, State::Ended(value));
        self.tell(Event::Ends);
        (0..self.workers.len()).try_for_each(|other| self.complete_join(other))
    }

    /// The first thread has the global itself. The others' copies start with what it held before its first use.
    fn own_copy(&mut self, who: usize, global: u64) -> Outcome<u64> {
        let find = |copies: &[(u64, u64)]| {
            copies
                .iter()
                .find(|copy| copy.0 == global)
                .map(|copy| copy.1)
        };
        if let Some(own) = find(&self.workers[who].copies) {
            return Ok(own);
        }
        let original = find(&self.originals).map_or_else(|| self.duplicate(global), Ok)?;
        self.originals.extend(
            find(&self.originals)
                .is_none()
                .then_some((global, original)),
        );
        let own = if who == 0 {
            global
        } else {
            self.duplicate(original)?
        };
        self.workers[who].copies.push((global, own));
        Ok(own)
    }

    fn duplicate(&mut self, pointer: u64) -> Outcome<u64> {
        let (size, origin) = self
            .memory
            .object(pointer)
            .map_or((0, Origin::Unknown), |object| (object.size, object.origin));
        let copy = self.memory.allocate(size.into(), Kind::Static, origin)?;
        Caller::HOST
            .copy(&mut self.memory, copy, pointer, size.into())
            .map(|()| copy)
    }
}
