//! The multicore as one process of another machine: a rank of MPI, or the host of a GPU.
//!
//! That machine goes on seeing a process with one thread. It keeps the memory, and the interpreter
//! of whichever thread ran last, and lends them as a [`Seat`] for as long as the multicore runs.
//! [`Threads::resume`] then stands in for [`Host::resume`]: it serves the calls of Pthreads and
//! OpenMP, and returns the others. So no service of the outer machine need know of threads.
//!
//! A step is one turn of one thread, and the thread changes only in [`Threads::begin_step`].

use crate::clock::{Edge, Epoch, VectorClock};
use crate::scheduler::Picked;
use crate::vectors::Vectors;
use crate::{Schedule, Settings, State, ThreadId, ThreadMachine, Wait, Worker, services};
use lockstep_immintrin::Counter;
use lockstep_parts::Machine;
use lockstep_parts::probe::Probe;
use lockstep_vm::fault::{Fault, Limit, Outcome};
use lockstep_vm::host::{Bytes, Host, Request};
use lockstep_vm::image::{Image, Service};
use lockstep_vm::libc::{Folder, Process};
use lockstep_vm::memory::Memory;
use std::collections::BTreeMap;
use std::mem::swap;

/// The parts of a process that the outer machine keeps. The current thread's time is that of
/// `process`.
pub struct Seat<'a> {
    pub host: &'a mut Host,
    pub memory: &'a mut Memory,
    pub process: &'a mut Process,
    pub probe: &'a mut Probe,
}

/// What the outer machine decides about its threads.
#[derive(Clone, Copy)]
pub struct Hosting {
    /// `OMP_NUM_THREADS`, which is also the number of cores.
    pub threads: u32,
    pub seed: u64,
    pub checks: bool,
    /// The outer machine's limit, which it checks itself.
    pub limit: u64,
}

/// A point in one thread's run, which other threads may come to be ordered after.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub thread: ThreadId,
    epoch: Epoch,
}

#[derive(Clone)]
pub struct Threads {
    /// It has a stand-in wherever the seat has the real thing.
    machine: Box<ThreadMachine>,
    /// What the threads had done when they last passed the outer library's lock.
    library_clock: VectorClock,
}

/// Whether the multicore keeps a fault among its own reports, since only it can explain it.
pub(crate) fn is_about_threads(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::Race { .. }
            | Fault::Deadlock
            | Fault::StillJoinable
            | Fault::Limit(Limit::Threads | Limit::RaceHistory)
    )
}

impl Threads {
    /// Whether a program calls the runtime of Pthreads or OpenMP.
    pub fn are_used_by(image: &Image) -> bool {
        let calls = services::calls_of(image);
        let mut named = calls.iter().zip(image.runtime_calls());
        named.any(|(call, name)| call.is_some() && name.is_some())
    }

    /// Whether a program needs a multicore: for its threads, or for its vector units.
    pub fn are_needed_by(image: &Image) -> bool {
        Self::are_used_by(image) || image.uses(Service::Intrinsic)
    }

    /// The multicore for a process that has not begun.
    pub fn new(host: &Host, hosting: Hosting) -> Self {
        let settings = Settings {
            checks: hosting.checks,
            limit: hosting.limit,
            arguments: Vec::new(),
            input: Vec::new(),
            folder: Folder::default(),
            threads: hosting.threads,
            schedule: Schedule::Static,
            chunk: 0,
            cores: hosting.threads,
            seed: hosting.seed,
            choices: BTreeMap::new(),
        };
        let mut machine = ThreadMachine::around(host.sibling(), Memory::default(), settings);
        machine.is_hosted = true;
        Self {
            machine: Box::new(machine),
            library_clock: VectorClock::default(),
        }
    }

    /// Makes [`Self::resume`] return the calls of intrinsics too.
    pub fn leave_intrinsics(&mut self) {
        let machine = &mut *self.machine;
        let vectors = machine
            .vectors
            .get_or_insert_with(|| Vectors::new(&machine.image));
        vectors.are_run_outside = true;
    }

    /// Changes the machine's stand-ins for the seat's parts, or back again.
    fn exchange(&mut self, seat: &mut Seat) {
        let machine = &mut *self.machine;
        swap(&mut machine.workers[machine.current].host, seat.host);
        swap(&mut machine.memory, seat.memory);
        swap(&mut machine.process, seat.process);
        swap(&mut machine.probe, seat.probe);
    }

    fn lend(&mut self, seat: &mut Seat) -> &mut ThreadMachine {
        self.keep_time(seat.process.nanoseconds);
        self.exchange(seat);
        &mut self.machine
    }

    fn give_back(&mut self, seat: &mut Seat) {
        self.exchange(seat);
        seat.process.nanoseconds = self.worker().time;
    }

    fn worker(&self) -> &Worker {
        &self.machine.workers[self.machine.current]
    }

    /// Sets the current thread's clock, which the outer machine's services may have moved.
    fn keep_time(&mut self, nanoseconds: u64) {
        let machine = &mut *self.machine;
        let worker = &mut machine.workers[machine.current];
        worker.time = nanoseconds.max(worker.open_span.start);
    }

    /// Seats the thread whose turn it is, and begins the step with this number. If the last thread
    /// `stays`, it goes on unless it is held.
    pub fn begin_step(&mut self, step: u64, stays: bool, mut seat: Seat) {
        let machine = self.lend(&mut seat);
        machine.step = step;
        machine.clear_step();
        let current = machine.current;
        let next = if stays && !machine.workers[current].is_held() {
            current
        } else {
            machine.pick().unwrap_or(current)
        };
        if machine.workers[next].can_run() {
            machine.open_turn(next);
            // A call that the outer machine put off is for that machine to make again.
            let worker = &mut machine.workers[next];
            if worker.is_held_outside {
                worker.is_held_outside = false;
                worker.deferred_lead = None;
            }
        }
        self.give_back(&mut seat);
    }

    /// Goes on with the step until it is over, or until it needs the outer machine. That machine is
    /// told of a fault that ends the run even if it is among the multicore's own reports.
    pub fn resume(&mut self, mut seat: Seat) -> Outcome<Option<Request>> {
        let machine = self.lend(&mut seat);
        let request = machine.run_turn(machine.current, Picked::BySeed);
        if matches!(request, Ok(None)) && !machine.probe.has_stopped() {
            machine.end_hosted_turn();
        }
        self.give_back(&mut seat);
        match &self.machine.reports.fatal {
            Some(report) => Err(report.fault.clone().into()),
            None => request,
        }
    }

    /// Shows the race finder an access that a service has made for the current thread.
    pub fn touch(&mut self, bytes: Bytes, write: bool, mut seat: Seat) {
        if self.machine.unjoined > 0 {
            let machine = self.lend(&mut seat);
            machine.show_access(machine.current, bytes, write);
            self.give_back(&mut seat);
        }
    }

    /// Orders the current thread as if it took and released one lock that guards a whole library.
    pub fn pass_library_lock(&mut self) {
        let thread = self.current();
        let clock = &mut self.machine.workers[thread].clock;
        clock.join(&self.library_clock, Edge::Lock);
        clock.release(thread, &mut self.library_clock, Edge::Lock);
    }

    /// Seats a thread only to look at it.
    pub fn seat(&mut self, thread: ThreadId, mut seat: Seat) {
        self.lend(&mut seat).current = thread;
        self.give_back(&mut seat);
    }
}

/// Holding a thread at a call of the outer machine.
impl Threads {
    /// Whether another thread that can run is behind the current one, whose clock reads `time`.
    pub fn has_thread_before(&self, time: u64) -> bool {
        let machine = &*self.machine;
        let is_before = |thread: ThreadId| {
            let worker = &machine.workers[thread];
            thread != machine.current && worker.can_run() && worker.time < time
        };
        machine.threads().any(is_before)
    }

    /// The current thread's next turn comes once no other is behind it.
    pub fn defer(&mut self, time: u64) {
        self.keep_time(time);
        let machine = &mut *self.machine;
        let worker = &mut machine.workers[machine.current];
        worker.deferred_lead = Some(0);
        worker.is_held_outside = true;
    }

    /// The current thread has no turn until [`Self::wake_blocked`].
    pub fn block(&mut self, time: u64) {
        self.defer(time);
        let machine = &mut *self.machine;
        machine.set_state(machine.current, State::Waiting(Wait::Outside));
    }

    pub fn blocked(&self) -> impl Iterator<Item = ThreadId> {
        let machine = &*self.machine;
        let is_blocked = |&thread: &ThreadId| machine.workers[thread].wait() == Some(Wait::Outside);
        machine.threads().filter(is_blocked)
    }

    /// Lets every blocked thread make its call again, at `time` or later.
    pub fn wake_blocked(&mut self, time: u64, process: &mut Process) {
        self.keep_time(process.nanoseconds);
        for thread in self.blocked().collect::<Vec<_>>() {
            let worker = &mut self.machine.workers[thread];
            worker.time = worker.time.max(time);
            self.machine.set_state(thread, State::Ready);
        }
        process.nanoseconds = self.worker().time;
    }

    /// When the next turn is due, if any thread can run. The current one's clock reads `time`.
    pub fn next_time(&mut self, time: u64) -> Option<u64> {
        self.keep_time(time);
        self.machine.earliest_time()
    }
}

/// What the outer machine may ask at any time.
impl Threads {
    /// The thread that is in the seat.
    pub fn current(&self) -> ThreadId {
        self.machine.current
    }

    /// Whether the current thread is in a call of Pthreads or OpenMP that has not been answered.
    pub fn is_held(&self) -> bool {
        self.worker().is_held()
    }

    /// How many thread numbers have been used so far.
    pub fn count(&self) -> usize {
        self.machine.workers.len()
    }

    /// The work of simulating the threads so far, in units of one instruction.
    pub fn fuel(&self) -> u64 {
        self.machine.fuel
    }

    pub fn counter(&self) -> Option<&Counter> {
        Some(&self.machine.vectors.as_ref()?.counter)
    }

    /// The present point of the current thread.
    pub fn stamp(&self) -> Stamp {
        let thread = self.current();
        let epoch = self.worker().clock.epoch_of(thread);
        Stamp { thread, epoch }
    }

    /// Whether that point happens before whatever the current thread does next.
    pub fn is_after(&self, stamp: Stamp) -> bool {
        stamp.epoch <= self.worker().clock.epoch_of(stamp.thread)
    }

    /// How many problems the multicore has found.
    pub fn problem_count(&self) -> usize {
        let reports = &self.machine.reports;
        let fatal = usize::from(reports.fatal.is_some());
        reports.minor.len() + fatal + self.machine.complaints.len()
    }

    /// A copy of the multicore with the seat's parts in their places, to explain its problems from.
    /// There is none if it has found no problem.
    pub fn with_problems(&self, host: &Host, memory: &Memory) -> Option<ThreadMachine> {
        if self.problem_count() == 0 {
            return None;
        }
        let mut whole = ThreadMachine::clone(&self.machine);
        whole.workers[whole.current].host = host.clone();
        whole.memory = memory.clone();
        Some(whole)
    }

    /// A thread's interpreter, unless it is the one in the seat.
    pub fn host_of(&self, thread: ThreadId) -> Option<&Host> {
        let worker = self.machine.workers.get(thread.index())?;
        (thread != self.current()).then_some(&worker.host)
    }

    /// Like [`Self::host_of`], for a debugger's watch.
    pub fn host_mut(&mut self, thread: ThreadId) -> Option<&mut Host> {
        let is_seated = thread == self.current();
        let worker = self.machine.workers.get_mut(thread.index())?;
        (!is_seated).then_some(&mut worker.host)
    }

    /// Whether each thread has its own copy of the global with this index.
    pub fn is_private(&self, global: u32) -> bool {
        let debug = &self.machine.image.program.debug;
        debug.thread_private.contains(&global)
    }

    /// See [`ThreadMachine::copy_of`].
    pub fn copy_of(&self, thread: ThreadId, global: u64) -> Option<u64> {
        self.machine.copy_of(thread, global)
    }

    pub fn bytes(&self) -> usize {
        self.machine.bytes()
    }
}

impl ThreadMachine {
    /// Sees whether the turn has ended the process, or left all its threads waiting for each other.
    fn end_hosted_turn(&mut self) {
        if self.is_over {
            self.check_abandoned_threads();
            return;
        }
        let may_go_on = |worker: &Worker| worker.can_run() || worker.wait() == Some(Wait::Outside);
        if self.workers.iter().any(may_go_on) {
            return;
        }
        if self.workers.iter().any(Worker::is_alive) {
            self.end_with_none_to_run();
            return;
        }
        // The last thread to end calls `exit`, as in glibc.
        self.set_state(self.current, State::Ready);
        let host = &mut self.workers[self.current].host;
        host.returned = None;
        if let Err(raised) = host.exit(0, &mut self.memory) {
            self.report(self.current, raised.fault);
        }
    }
}
