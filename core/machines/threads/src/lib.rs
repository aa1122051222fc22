//! A multicore that runs OpenMP and Pthreads programs, and finds their races and deadlocks.
//!
//! The threads share one memory, and each core runs an instruction a nanosecond.
//!
//! ```text
//!   scheduler ── gives a turn to ──► worker (an interpreter and a vector clock)
//!       ▲                              │                      │
//!       │ blocks and wakes       runtime calls         loads and stores
//!       │                              ▼                      ▼
//!       └──────────────────────── services                  races
//!                           pthreads · sync · openmp
//! ```
//!
//! The headers in `library/` write Pthreads and OpenMP in terms of a few `__runtime_` calls, which
//! `services` dispatches. Whatever orders two threads also joins their vector clocks, and `races`
//! reports the conflicting accesses that the clocks leave unordered.
//!
//! A rank of MPI and the host of a GPU have this machine inside them, as `hosted` explains.

mod clock;
mod deadlock;
mod event;
mod headers;
mod hosted;
mod lifecycle;
pub mod log;
mod mistakes;
mod openmp;
mod platform;
mod progress;
mod pthreads;
mod races;
mod scheduler;
mod services;
mod stepping;
mod sync;
mod turn;
mod vectors;
mod worker;

pub use deadlock::LockRequest;
pub use event::Event;
pub use headers::optional_header;
pub use hosted::{Hosting, Seat, Stamp, Threads};
pub use mistakes::{Complaint, Mistake};
pub use openmp::schedule::{Plan, Schedule};
pub use platform::Multicore;
pub use races::{NotedAccess, history_limit};
pub use worker::{Moment, State, ThreadId, Wait, Worker};

use clock::{Edge, VectorClock};
use lockstep_cc::ir::Program;
use lockstep_parts::probe::Probe;
use lockstep_vm::fault::{Fault, Reports};
use lockstep_vm::host::Host;
use lockstep_vm::image::{Image, Service};
use lockstep_vm::inspect;
use lockstep_vm::libc::{Folder, Process};
use lockstep_vm::memory::Memory;
use log::Log;
use oorandom::Rand32;
use openmp::controls::Controls;
use openmp::task_tree::TaskTree;
use openmp::team::{Team, TeamId};
use races::RaceFinder;
use services::Call;
use std::collections::BTreeMap;
use std::iter;
use std::rc::Rc;
use sync::SyncObject;
use vectors::Vectors;

/// The most threads in a team, and the most that may exist besides the main thread.
pub const MAX_THREADS: usize = 256;
/// A thread steps through this many rounds of a loop, and then fast-forwards through the rest.
const ROUNDS_STEPPED: u8 = 8;

/// What the runtime's work takes, in nanoseconds. The costs are far below a real system's, so that
/// a small example still gains from threads.
mod costs {
    pub const FORK: u64 = 40;
    pub const WAKE: u64 = 10;
    pub const LOCK: u64 = 5;
    pub const CHUNK: u64 = 10;
    pub const TASK: u64 = 20;
    /// A thread starts, or leaves a barrier, up to this much late.
    pub const JITTER: u32 = 8;
}

#[derive(Clone)]
pub struct Settings {
    /// Whether to look for races, misused memory and misused locks.
    pub checks: bool,
    /// The most instructions that the threads may run between them.
    pub limit: u64,
    pub arguments: Vec<String>,
    pub input: Vec<u8>,
    /// The files that the program finds when it starts.
    pub folder: Folder,
    /// `OMP_NUM_THREADS`.
    pub threads: u32,
    /// The kind of schedule in `OMP_SCHEDULE`.
    pub schedule: Schedule,
    /// The chunk size in `OMP_SCHEDULE`, or 0 if it gives none.
    pub chunk: u32,
    pub cores: u32,
    pub seed: u64,
    /// The steps for which the user has chosen a thread. It takes the step if it can run.
    pub choices: BTreeMap<u64, ThreadId>,
}

#[derive(Clone)]
pub struct ThreadMachine {
    pub settings: Rc<Settings>,
    pub image: Rc<Image>,
    pub memory: Memory,
    pub process: Process,
    /// The threads, indexed by [`ThreadId`].
    pub workers: Vec<Worker>,
    /// The thread that ran last.
    pub current: ThreadId,
    /// The thread that runs next, unless the user chooses another.
    pub next: ThreadId,

    // How the run has gone so far.
    pub step: u64,
    /// The furthest that any thread has got, in nanoseconds.
    pub time: u64,
    pub instructions: u64,
    /// The time spent outside parallel regions with no other thread alive.
    pub serial_time: u64,
    /// How many forks, joins and barriers there have been.
    pub phases: u64,
    /// The last step that was not fast-forwarded at which there were several threads, and none of
    /// them had finished or reduced.
    pub all_at_work: Option<u64>,
    /// The first step in which one thread's write wiped out another's update.
    pub first_lost_update: Option<u64>,
    /// The first step whose chosen thread could not run.
    pub stale_choice: Option<u64>,
    pub reports: Rc<Reports>,
    pub complaints: Rc<Vec<Complaint>>,
    pub log: Log,
    /// The exit status, once the process has one.
    pub status: Option<i32>,
    /// The work of simulating the run, in units of one instruction.
    fuel: u64,
    has_reduced: bool,
    is_over: bool,
    /// Whether this is one process of another machine.
    is_hosted: bool,
    /// The vector units, if the program has intrinsics.
    vectors: Option<Box<Vectors>>,

    // What the latest step did.
    pub events: Vec<Event>,
    pub accesses: Vec<NotedAccess>,
    pub fast_forwarded: bool,
    pub probe: Probe,

    // The scheduler.
    /// The time at which each core is next free.
    cores: Vec<u64>,
    /// The core of the current turn, if the threads have to share them.
    core: Option<usize>,
    random: Rand32,
    /// How many threads have been started and not yet joined. While there are none, the past of
    /// every other thread is ordered before all that is to come, so nothing can race.
    unjoined: usize,

    // The runtime.
    /// What each of the image's calls asks of this machine.
    calls: Rc<[Option<Call>]>,
    sync_objects: BTreeMap<u64, SyncObject>,
    controls: Controls,
    teams: Vec<Team>,
    /// The places in `teams` that can be used again.
    disbanded: Vec<TeamId>,
    /// How many parallel regions are under way.
    regions: usize,
    tasks: TaskTree,
    /// For the address of each `threadprivate` global, that of a copy of its first value.
    first_values: BTreeMap<u64, u64>,

    // The checks.
    races: RaceFinder,
    /// Every atomic statement releases its thread's past into this clock.
    atomics: VectorClock,
    lock_requests: Rc<Vec<LockRequest>>,
}

impl ThreadMachine {
    /// The program must have a `main`. This fails if its globals alone pass the limit of memory.
    pub fn new(program: &Rc<Program>, settings: Settings) -> Result<Self, Fault> {
        let mut memory = Memory::default();
        let mut host =
            Host::new(program, &settings.arguments, &mut memory).map_err(|raised| raised.fault)?;
        host.patience = ROUNDS_STEPPED;
        Ok(Self::around(host, memory, settings))
    }

    /// Makes a machine of a process whose only thread is `host`.
    fn around(host: Host, memory: Memory, settings: Settings) -> Self {
        let image = host.image.clone();

        let mut main = Worker::new(host, settings.threads);
        main.state = State::Ready;
        main.generation = 1;
        main.clock.tick(ThreadId::MAIN, Edge::Forced);

        let mut process = Process::new(&settings.input, &settings.folder);
        process.system.processors = settings.cores;
        Self {
            memory,
            process,
            workers: vec![main],
            current: ThreadId::MAIN,
            next: ThreadId::MAIN,
            step: 0,
            time: 0,
            instructions: 0,
            serial_time: 0,
            phases: 0,
            all_at_work: None,
            first_lost_update: None,
            stale_choice: None,
            reports: Rc::default(),
            complaints: Rc::default(),
            log: Log::default(),
            status: None,
            fuel: 0,
            has_reduced: false,
            is_over: false,
            is_hosted: false,
            vectors: image.uses(Service::Intrinsic).then(|| Vectors::new(&image)),
            events: Vec::new(),
            accesses: Vec::new(),
            fast_forwarded: false,
            probe: Probe::default(),
            cores: vec![0; settings.cores as usize],
            core: None,
            random: Rand32::new(settings.seed),
            unjoined: 0,
            calls: services::calls_of(&image),
            sync_objects: BTreeMap::new(),
            controls: Controls::new(&settings),
            teams: Vec::new(),
            disbanded: Vec::new(),
            regions: 0,
            tasks: TaskTree::default(),
            first_values: BTreeMap::new(),
            races: RaceFinder::default(),
            atomics: VectorClock::default(),
            lock_requests: Rc::default(),
            image,
            settings: Rc::new(settings),
        }
    }

    /// Every thread number that has been used so far.
    pub fn threads(&self) -> impl DoubleEndedIterator<Item = ThreadId> + Clone + use<> {
        (0..self.workers.len()).map(ThreadId::new)
    }

    /// The pointer to a thread's copy of a `threadprivate` global, if it has one yet.
    pub fn copy_of(&self, thread: ThreadId, global: u64) -> Option<u64> {
        if thread == ThreadId::MAIN {
            return Some(global);
        }
        self.workers
            .get(thread.index())?
            .locals
            .copies
            .get(&global)
            .copied()
    }

    /// What the program calls the object at `pointer`. The current thread's name for it is best.
    pub fn name_at(&self, pointer: u64) -> Option<inspect::Named> {
        let mut workers = iter::once(&self.workers[self.current]).chain(&self.workers);
        workers.find_map(|worker| {
            inspect::name_of(&worker.host.thread, &self.image, &self.memory, pointer, 0)
        })
    }
}
