//! The calls that the headers in `library/` leave to the machine.

use crate::openmp::dependences::Dependence;
use crate::openmp::loops::ScheduleClause;
use crate::pthreads::ESRCH;
use crate::races::{Effect, Operation, Order};
use crate::sync::{LockKind, Timeout};
use crate::{Event, State, ThreadId, ThreadMachine, Wait};
use lockstep_protocol::{Named, named};
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::image::{self, Callee, Image, Native, Service};
use std::rc::Rc;

/// C's -1, as an answer to a call.
pub const MINUS_ONE: u64 = u64::MAX;
/// No sleep takes a thread past this time, so that sums of times cannot overflow.
pub const END_OF_TIME: u64 = 1 << 62;

named! {
    /// Each is declared in a header as `__runtime_` and its name.
    pub enum Call {
        // Threads.
        Create = "create",
        Join = "join",
        Detach = "detach",
        Finish = "finish",
        Itself = "self",
        Yield = "yield",
        Cancel = "cancel",
        CancelMode = "cancel_mode",
        TestCancel = "test_cancel",
        AtFinish = "at_finish",
        NotJoined = "not_joined",
        // Locks, conditions, semaphores and barriers.
        Reset = "reset",
        Lock = "lock",
        TryLock = "try_lock",
        Unlock = "unlock",
        Holds = "holds",
        SleepOn = "sleep_on",
        Signal = "signal",
        Down = "down",
        TryDown = "try_down",
        Up = "up",
        Count = "count",
        Arrive = "arrive",
        Critical = "critical",
        Until = "until",
        // Futures.
        AwaitResult = "await_result",
        SetResult = "set_result",
        // Atomic operations and statements.
        BeginAccess = "begin_access",
        BeginCount = "begin_count",
        EndAccess = "end_access",
        Fence = "fence",
        Atomic = "atomic",
        Reduce = "reduce",
        Plain = "plain",
        // OpenMP's teams and tasks.
        Fork = "fork",
        Await = "await",
        Single = "single",
        Share = "share",
        Task = "task",
        TaskDone = "task_done",
        TaskGroup = "taskgroup",
        StandIn = "stand_in",
        Original = "original",
        Depend = "depend",
        EnterDevice = "enter_device",
        LeaveDevice = "leave_device",
        // OpenMP's loops.
        Loop = "loop",
        Chunk = "chunk",
        ChunkEnd = "chunk_end",
        WasLast = "was_last",
        Ordered = "ordered",
        // OpenMP's variables.
        Own = "own",
        Ask = "ask",
        Tell = "tell",
        Ancestor = "ancestor",
        // These two come from the C library, so they have names that no header can spell.
        Sleep = "",
        Clock = " ",
    }
}

/// A call's arguments. Those that it does not have are 0.
pub type Arguments = [u64; 4];

/// What each of an image's calls asks of this machine, if anything.
pub fn calls_of(image: &Image) -> Rc<[Option<Call>]> {
    let recognise = |(name, call): (Option<&str>, &image::Call)| match call.callee {
        Callee::Native(Native::Service(Service::Wait)) => Some(Call::Sleep),
        Callee::Native(Native::Service(Service::Clock)) => Some(Call::Clock),
        _ => Call::from_name(name?),
    };
    let calls = image.runtime_calls().zip(&image.calls);
    calls.map(recognise).collect()
}

/// Decodes the argument of `__runtime_await`.
fn awaited(code: u64) -> Wait {
    match code {
        0 => Wait::TeamBarrier,
        1 => Wait::RegionEnd,
        3 => Wait::DescendantTasks,
        4 => Wait::Dependences,
        _ => Wait::ChildTasks,
    }
}

impl ThreadMachine {
    /// Serves a call and returns its answer. If the thread has to wait, it gets another on waking.
    /// The headers name the arguments.
    pub(crate) fn serve(
        &mut self,
        thread: ThreadId,
        call: Call,
        arguments: Arguments,
    ) -> Outcome<u64> {
        if self.is_cancelled_at(thread, call)? {
            return Ok(0);
        }
        match self.workers[thread].timeout {
            Timeout::Never => self.dispatch(thread, call, arguments),
            Timeout::Set { deadline } => {
                let answer = self.dispatch(thread, call, arguments)?;
                self.start_timeout(thread, deadline);
                Ok(answer)
            }
            Timeout::Running { wait, .. } => Ok(self.time_out(thread, wait)),
        }
    }

    fn dispatch(
        &mut self,
        thread: ThreadId,
        call: Call,
        [first, second, third, fourth]: Arguments,
    ) -> Outcome<u64> {
        let operation = || Operation {
            thread,
            address: first,
            effect: Effect::from_code(second),
            order: Order::from_code(third),
        };
        let mut answer = 0;
        match call {
            Call::Create => self.create_pthread(thread, first, second, third, fourth != 0)?,
            Call::Join => answer = self.join(thread, first, second)?,
            Call::Detach => match self.thread_with_handle(first) {
                Some(other) => self.workers[other].detached = true,
                None => answer = ESRCH,
            },
            // The library runs the destructor itself, while the thread still has its stack.
            Call::Finish => match self.workers[thread].locals.destructor.take() {
                Some(destructor) => answer = destructor,
                None => self.exit_thread(thread, first)?,
            },
            Call::Yield => self.sleep(thread, first),
            Call::Cancel => answer = self.cancel(thread, first, second)?,
            Call::CancelMode => {
                answer = self.set_cancel_mode(thread, first != 0, second != 0).into()
            }
            Call::TestCancel => {}
            Call::AtFinish => self.workers[thread].locals.destructor = Some(first),
            Call::NotJoined => return Err(Fault::StillJoinable.into()),
            Call::Itself => answer = self.handle_of(thread),

            Call::Reset => self.reset_sync_object(first, second),
            Call::Lock => self.lock(thread, first, LockKind::from_code(second)),
            Call::TryLock => answer = self.try_lock(thread, first, LockKind::from_code(second)),
            Call::Unlock => self.unlock(thread, first),
            Call::Holds => answer = self.holders(first).contains(&thread).into(),
            Call::SleepOn => self.wait_on_condition(thread, first, second),
            Call::Signal => self.signal_condition(thread, first, second != 0),
            Call::TryDown if self.semaphore_value(first) == 0 => answer = MINUS_ONE,
            Call::Down | Call::TryDown => self.semaphore_wait(thread, first),
            Call::Up => self.semaphore_post(thread, first),
            Call::Count => answer = self.semaphore_value(first),
            Call::Arrive => answer = self.arrive_at_barrier(thread, first),
            Call::Critical => self.lock(thread, first, LockKind::Normal),
            Call::Until => self.set_deadline(thread, first as i64),

            Call::AwaitResult => self.wait_for_future(thread, first),
            Call::SetResult => self.make_future_ready(thread, first),

            Call::BeginAccess => {
                self.begin_operation(operation());
                self.tell(Event::Atomic);
            }
            Call::BeginCount => self.begin_operation(operation()),
            Call::EndAccess => self.end_operation(operation()),
            Call::Fence => self.fence(thread, Order::from_code(first)),
            Call::Atomic => self.begin_atomic(thread, first != 0, Event::Atomic),
            Call::Reduce => self.begin_atomic(thread, first != 0, Event::Reduces),
            Call::Plain => self.end_atomic(thread),

            Call::Fork => self.fork(thread, first, second, third as i64)?,
            Call::Await => answer = self.wait_running_tasks(thread, awaited(first)),
            Call::Single => answer = self.enter_single(thread).into(),
            Call::Share if first == 0 => answer = self.team(thread).broadcast_address,
            Call::Share => self.team(thread).broadcast_address = first,
            Call::Task => answer = self.create_task(thread, first, second)?.into(),
            Call::TaskDone => self.finish_task(thread),
            Call::TaskGroup => self.begin_task_group(thread),
            Call::StandIn => self.note_stand_in(thread, first, second),
            Call::Original => answer = self.original_of(thread, first),
            Call::Depend => self.membership(thread).dependences.push(Dependence {
                address: first,
                writes: second != 0,
            }),
            Call::EnterDevice => self.enter_device(thread),
            Call::LeaveDevice => self.leave_team(thread),

            Call::Loop => {
                let clause = ScheduleClause {
                    kind: second,
                    chunk: third as i64,
                };
                self.begin_loop(thread, first as i64, clause, fourth != 0)?;
            }
            Call::Chunk => answer = self.next_chunk(thread)?,
            Call::ChunkEnd => answer = self.share(thread)?.chunk_end,
            Call::WasLast => answer = self.share(thread)?.had_last_iteration().into(),
            Call::Ordered => _ = self.enter_ordered(thread)?,

            Call::Own => answer = self.private_copy(thread, first)?,
            Call::Ask => answer = self.read_control(thread, first),
            Call::Tell => self.write_control(thread, first, second),
            Call::Ancestor => answer = self.ask_of_ancestor(thread, first, second != 0),

            Call::Sleep => self.sleep(thread, (first as i64).max(0) as u64),
            // `clock` counts microseconds of processor time, which every thread adds to.
            Call::Clock => answer = self.instructions / 1000,
        }
        Ok(answer)
    }

    fn sleep(&mut self, thread: ThreadId, nanoseconds: u64) {
        self.set_state(thread, State::Asleep);
        let worker = &mut self.workers[thread];
        worker.time = worker.time.saturating_add(nanoseconds).min(END_OF_TIME);
        self.tell(Event::Sleeps { nanoseconds });
    }
}
