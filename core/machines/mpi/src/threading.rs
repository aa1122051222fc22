//! Ranks that have threads.
//!
//! Such a rank is a multicore of its own. Whichever of its threads ran last stands for the rank:
//! it is the rank's interpreter and clock, and the call of MPI that it is in is the rank's. So the
//! services are the same with threads or without.
//!
//! The rank is on the agenda at the time of its earliest thread. If some of its threads are blocked
//! in MPI, it is asleep as well, so that a message brings it forward and wakes them. A thread keeps
//! its turn all through a call of MPI unless it has to wait, which is what makes the library safe.

use crate::buffer::Buffer;
use crate::rank::OpenCall;
use crate::turn::Turn;
use crate::{Mistake, Operation, Rank};
use lockstep_parts::probe::Probe;
use lockstep_protocol::msg;
use lockstep_threads::{Seat, Stamp, ThreadId, Threads};
use lockstep_vm::host::Bytes;
use std::mem::swap;

/// The levels of `MPI_Init_thread` that let any thread call MPI: one at a time, and all at once.
const SERIALIZED: i32 = 2;
const MULTIPLE: i32 = 3;
/// These only read what never changes, so a real MPI survives them at any level.
const HARMLESS_CALLS: [&str; 3] = ["MPI_Comm_rank", "MPI_Comm_size", "MPI_Get_processor_name"];

/// The fields of a [`Rank`] that are really one thread's.
#[derive(Clone, Default)]
struct InMpi {
    open_call: Option<OpenCall>,
    blocked_on: Option<Operation>,
    pending_call: Option<u32>,
    left_call_at: u64,
    communication_time: u64,
}

/// What a rank knows of its threads besides the multicore.
#[derive(Clone, Default)]
pub(crate) struct Threading {
    /// The level that the rank asked for.
    pub level: i32,
    /// The thread that initialised MPI.
    pub main_thread: ThreadId,
    /// For each thread but the current one, its state in MPI.
    set_aside: Vec<InMpi>,
    /// Where a thread last left MPI.
    last_call: Option<Stamp>,
}

impl Rank {
    pub fn current_thread(&self) -> ThreadId {
        self.threads
            .as_ref()
            .map_or(ThreadId::MAIN, Threads::current)
    }

    pub(crate) fn is_in_main_thread(&self) -> bool {
        self.current_thread() == self.threading.main_thread
    }

    /// Sets the level of support for threads unless `wanted` is negative, and returns it.
    pub(crate) fn thread_level(&mut self, wanted: i32) -> i32 {
        if wanted >= 0 {
            self.threading.level = wanted;
        }
        self.threading.level
    }

    /// The multicore, with the parts of the rank that it borrows.
    pub(crate) fn seated<'a>(
        &'a mut self,
        probe: &'a mut Probe,
    ) -> Option<(&'a mut Threads, Seat<'a>)> {
        let seat = Seat {
            host: &mut self.host,
            memory: &mut self.memory,
            process: &mut self.process,
            probe,
        };
        Some((self.threads.as_mut()?, seat))
    }

    fn exchange_state_of(&mut self, thread: ThreadId) {
        let set_aside = &mut self.threading.set_aside;
        if set_aside.len() <= thread.index() {
            set_aside.resize(thread.index() + 1, InMpi::default());
        }
        let own = &mut set_aside[thread.index()];
        swap(&mut own.open_call, &mut self.open_call);
        swap(&mut own.blocked_on, &mut self.blocked_on);
        swap(&mut own.pending_call, &mut self.pending_call);
        swap(&mut own.left_call_at, &mut self.left_call_at);
        swap(&mut own.communication_time, &mut self.communication_time);
    }

    /// Makes the rank's fields those of the thread that has taken over from `previous`.
    fn follow_thread(&mut self, previous: ThreadId) {
        self.exchange_state_of(previous);
        self.exchange_state_of(self.current_thread());
        self.clock = self.process.nanoseconds;
    }

    /// In a deadlock, a thread that waits for a message stands for the rank.
    pub(crate) fn seat_blocked_thread(&mut self, probe: &mut Probe) {
        let mut states = self.threading.set_aside.iter();
        let blocked = states.position(|state| state.blocked_on.is_some());
        let previous = self.current_thread();
        if self.blocked_on.is_none()
            && let Some(index) = blocked
            && let Some((threads, seat)) = self.seated(probe)
        {
            threads.seat(ThreadId::new(index), seat);
            self.follow_thread(previous);
        }
    }
}

impl Turn<'_> {
    /// Gives the turn to one of the rank's threads.
    pub fn begin_threads_step(&mut self) {
        let agenda = &self.world.network.agenda;
        let previous = self.rank.current_thread();
        let is_in_mpi = self.rank.open_call.is_some();
        let Some((threads, seat)) = self.rank.seated(&mut self.world.probe) else {
            return;
        };
        if !agenda.is_asleep(self.id) {
            threads.wake_blocked(agenda.now, seat.process);
        }
        threads.begin_step(self.world.step, is_in_mpi, seat);
        self.rank.follow_thread(previous);
    }

    /// Puts the rank on the agenda for whichever of its threads can go on first.
    pub fn book_threads(&mut self) {
        let Some(threads) = &mut self.rank.threads else {
            return;
        };
        let agenda = &mut self.world.network.agenda;
        if let Some(time) = threads.next_time(self.rank.clock) {
            agenda.book_rank(self.id, time.max(agenda.now));
        }
    }

    /// Shows the rank's race finder that MPI has used the first `bytes` of a buffer.
    pub fn touch(&mut self, buffer: &Buffer, bytes: u64, write: bool) {
        if self.rank.threads.is_none() {
            return;
        }
        _ = buffer.for_each_block(bytes, &mut |pointer, length| {
            if let Some((threads, seat)) = self.rank.seated(&mut self.world.probe) {
                threads.touch(Bytes::at(pointer, length), write, seat);
            }
            Ok(())
        });
    }

    /// Checks that the thread which is entering MPI may do so now.
    pub fn check_thread_level(&mut self) {
        let Some(threads) = &self.rank.threads else {
            return;
        };
        let threading = &self.rank.threading;
        let thread = threads.current();
        let is_main = self.rank.is_in_main_thread();
        self.world.has_calls_from_threads |= !is_main;

        let message = match threading.level {
            ..SERIALIZED if !is_main => msg!("mpi.fault.not-main-thread"),
            SERIALIZED..MULTIPLE => {
                let mut others = threading.set_aside.iter();
                let inside = others.position(|state| state.open_call.is_some());
                let unordered = threading.last_call.filter(|&last| !threads.is_after(last));
                let Some(other) = inside.or(unordered.map(|last| last.thread.index())) else {
                    return;
                };
                msg!("mpi.fault.not-serialized", other = other.to_string())
            }
            _ => return,
        };
        let message = message.with("thread", thread.to_string());
        let mistake = if HARMLESS_CALLS.contains(&self.rank.site().name(&self.world.image)) {
            Mistake::warning("thread-level", message)
        } else {
            Mistake::minor("thread-level", message)
        };
        self.report(mistake);
    }

    /// One thread may advance a collective or close an epoch that another began, and a real MPI
    /// has a lock for that. Other programs do without, since it would hide some of their races.
    pub fn pass_library_lock(&mut self) {
        if self.rank.threading.level == MULTIPLE
            && self.world.shares_work_among_threads
            && let Some(threads) = &mut self.rank.threads
        {
            threads.pass_library_lock();
        }
    }

    pub fn note_thread_left_call(&mut self) {
        self.rank.threading.last_call = self.rank.threads.as_ref().map(Threads::stamp);
    }
}
