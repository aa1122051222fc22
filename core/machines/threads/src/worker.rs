//! One thread of the program.

use crate::NotedAccess;
use crate::clock::VectorClock;
use crate::log::Activity;
use crate::openmp::team::Membership;
use crate::sync::{Cancellation, Spin, ThreadLocals, Timeout};
use lockstep_cc::Pos;
use lockstep_vm::host::Host;
use lockstep_vm::shape;
use std::fmt;
use std::ops::{Index, IndexMut};

/// A thread's number in the machine, which is used again once the thread has been joined. It need
/// not be the thread's number in its OpenMP team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ThreadId(u16);

impl ThreadId {
    pub const MAIN: Self = Self(0);

    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for ThreadId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl From<ThreadId> for u32 {
    fn from(thread: ThreadId) -> Self {
        thread.0.into()
    }
}

/// A report names a thread as a GPU would, so all of this machine's are in block 0.
impl From<ThreadId> for shape::ThreadId {
    fn from(thread: ThreadId) -> Self {
        Self {
            block: 0,
            thread: thread.into(),
        }
    }
}

impl From<shape::ThreadId> for ThreadId {
    fn from(reported: shape::ThreadId) -> Self {
        Self(reported.thread as u16)
    }
}

impl Index<ThreadId> for Vec<Worker> {
    type Output = Worker;

    #[inline(always)]
    fn index(&self, thread: ThreadId) -> &Worker {
        &self[thread.index()]
    }
}

impl IndexMut<ThreadId> for Vec<Worker> {
    #[inline(always)]
    fn index_mut(&mut self, thread: ThreadId) -> &mut Worker {
        &mut self[thread.index()]
    }
}

/// A point in one thread's time.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub thread: ThreadId,
    pub time: u64,
}

/// What a blocked thread waits for. Locks and their like are known by their addresses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Lock {
        address: u64,
        only_reads: bool,
    },
    Condition(u64),
    Semaphore(u64),
    /// Whatever the machine around this one has it wait for, such as a message.
    Outside,
    /// The value of a `std::future`.
    Future(u64),
    /// A Pthreads barrier.
    Barrier(u64),
    /// The end of `thread`, whose result goes to `result_address` unless that is null.
    Join {
        thread: ThreadId,
        result_address: u64,
    },
    /// An OpenMP barrier inside a parallel region.
    TeamBarrier,
    /// The barrier that ends a parallel region.
    RegionEnd,
    /// The children of its task, at a `taskwait`.
    ChildTasks,
    /// The tasks of a `taskgroup` and their descendants, at its end.
    DescendantTasks,
    /// The earlier iterations of an `ordered` loop.
    Ordered,
    /// The tasks that a `depend` clause names.
    Dependences,
}

impl Wait {
    /// The address of the object in whose queue the thread is.
    pub fn address(self) -> Option<u64> {
        match self {
            Self::Lock { address, .. }
            | Self::Condition(address)
            | Self::Semaphore(address)
            | Self::Future(address)
            | Self::Barrier(address) => Some(address),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Ready,
    Asleep,
    Waiting(Wait),
    /// The thread has ended with this result, and has not been joined.
    Ended(u64),
    /// The thread has been joined, so its number can be used again.
    Gone,
}

/// The activity that a thread is in the middle of, and where that began.
#[derive(Clone, Copy)]
pub(crate) struct OpenSpan {
    pub activity: Activity,
    pub start: u64,
    pub step: u64,
    pub line: u32,
}

#[derive(Clone)]
pub struct Worker {
    pub host: Host,
    pub state: State,
    /// The thread's own time, in nanoseconds.
    pub time: u64,
    /// The time for which it was ready, but had no core. This is part of its time at work.
    pub time_queued: u64,
    /// Its last turn ended between this read and the write that completes the update.
    pub unfinished_update: Option<NotedAccess>,

    pub(crate) clock: VectorClock,
    /// The locks that it holds, in the order in which it took them.
    pub(crate) locks_held: Vec<u64>,
    /// How many more semaphores it has taken than posted.
    pub(crate) permits: u32,
    pub(crate) in_atomic: bool,
    pub(crate) timeout: Timeout,
    pub(crate) spin: Spin,
    pub(crate) cancellation: Cancellation,

    /// The index in the image of the runtime call that it came to last.
    pub(crate) call: u32,
    /// It has yet to make that call, and may do so when it is at most this far ahead of the others.
    pub(crate) deferred_lead: Option<u64>,
    /// That call is one of the machine around this one.
    pub(crate) is_held_outside: bool,
    /// Its last turn ended inside a statement.
    pub(crate) interrupted: bool,
    /// How many instructions it has fast-forwarded through.
    pub(crate) fast_forwarded: u64,

    /// How many threads have had its number, counting itself.
    pub(crate) generation: u64,
    pub(crate) detached: bool,
    /// Where it was created. This stands for its place while none of its calls is the user's.
    pub(crate) created_at: Pos,
    /// Its places in OpenMP teams, innermost last.
    pub(crate) memberships: Vec<Membership>,
    /// The size of the next team that it forks, as `omp_set_num_threads` sets it.
    pub(crate) team_size: u32,
    pub(crate) locals: ThreadLocals,
    /// While it is a Pthread, these are the locals of the OpenMP thread that has its number.
    pub(crate) pooled_locals: ThreadLocals,

    pub(crate) open_span: OpenSpan,
    pub(crate) time_by_activity: [u64; Activity::COUNT],
}

impl Worker {
    pub(crate) fn new(host: Host, team_size: u32) -> Self {
        Self {
            host,
            state: State::Gone,
            time: 0,
            time_queued: 0,
            unfinished_update: None,
            clock: VectorClock::default(),
            locks_held: Vec::new(),
            permits: 0,
            in_atomic: false,
            timeout: Timeout::Never,
            spin: Spin::default(),
            cancellation: Cancellation::default(),
            call: 0,
            deferred_lead: None,
            is_held_outside: false,
            interrupted: false,
            fast_forwarded: 0,
            generation: 0,
            detached: false,
            created_at: Pos::default(),
            memberships: Vec::new(),
            team_size,
            locals: ThreadLocals::default(),
            pooled_locals: ThreadLocals::default(),
            open_span: OpenSpan {
                activity: Activity::Absent,
                start: 0,
                step: 0,
                line: 0,
            },
            time_by_activity: [0; Activity::COUNT],
        }
    }

    pub fn can_run(&self) -> bool {
        matches!(self.state, State::Ready | State::Asleep)
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.state, State::Ended(_) | State::Gone)
    }

    /// What it is blocked on, if anything.
    pub fn wait(&self) -> Option<Wait> {
        match self.state {
            State::Waiting(wait) => Some(wait),
            _ => None,
        }
    }

    /// What it waits for, even if it will give up at a deadline.
    pub fn awaited(&self) -> Option<Wait> {
        match self.timeout {
            Timeout::Running { wait, .. } => Some(wait),
            _ => self.wait(),
        }
    }

    /// The time that it has spent on an activity, not counting a span that is still open.
    pub fn time_spent(&self, activity: Activity) -> u64 {
        self.time_by_activity[activity as usize]
    }

    /// The activity that its state amounts to.
    pub(crate) fn activity(&self) -> Activity {
        match self.state {
            State::Ready if self.locks_held.is_empty() => Activity::Working,
            State::Ready => Activity::Holding,
            State::Asleep => Activity::Asleep,
            State::Waiting(Wait::Lock { .. }) => Activity::AwaitingLock,
            State::Waiting(_) => Activity::AwaitingOthers,
            State::Ended(_) | State::Gone => Activity::Absent,
        }
    }

    /// The place in the user's code of the instruction that it ran last.
    pub fn pos(&self) -> Pos {
        self.in_user_code(self.host.thread.pos(&self.host.image))
    }

    /// A `std::thread` begins and ends in the library, and may never leave it.
    pub(crate) fn in_user_code(&self, pos: Pos) -> Pos {
        if pos.in_library() && self.created_at != Pos::default() {
            self.created_at
        } else {
            pos
        }
    }

    /// Whether it is in a call of the runtime that has not been answered.
    pub fn is_held(&self) -> bool {
        !self.can_run() || self.deferred_lead.is_some()
    }

    /// The place in the user's code of what it runs next.
    pub fn next_pos(&self) -> Pos {
        if self.is_held() {
            return self.pos();
        }
        let thread = &self.host.thread;
        let image = &*self.host.image;
        let pc = thread.in_user_code(image, thread.pc, thread.frame).pc;
        self.in_user_code(match image.statement_ahead(pc) {
            Some(statement) => statement.pos,
            None => image.places[pc as usize].pos,
        })
    }
}
