//! OpenMP and Pthreads: threads that share one memory, on cores that run an instruction a nanosecond.

mod clock;
mod deadlock;
mod event;
mod gates;
pub mod log;
mod loops;
mod mistakes;
mod platform;
mod progress;
mod races;
pub mod schedule;
mod services;
mod shadow;
mod stepping;
mod tasks;
mod team;
mod turns;
mod watch;
mod worker;

pub use deadlock::Order;
pub use event::Event;
pub use mistakes::{Complaint, Mistake};
pub use platform::Multicore;
pub use races::history_limit;
pub use watch::Noted;
pub use worker::{State, Wait, Worker};

use lockstep_cc::ir::Program;
use lockstep_vm::fault::{Fault, Reports};
use lockstep_vm::host::Host;
use lockstep_vm::image::Image;
use lockstep_vm::inspect;
use lockstep_vm::libc::Process;
use lockstep_vm::memory::Memory;
use log::Log;
use oorandom::Rand32;
use schedule::Schedule;
use std::collections::BTreeMap;
use std::rc::Rc;

/// In a team, or besides the main thread.
pub const MAX_THREADS: usize = 256;
const ROUNDS_STEPPED: u8 = 8;

/// In nanoseconds. They are far below a real system's, so that a small example still gains from threads.
pub mod costs {
    pub const FORK: u64 = 40;
    pub const WAKE: u64 = 10;
    pub const LOCK: u64 = 5;
    pub const CHUNK: u64 = 10;
    pub const TASK: u64 = 20;
    /// A thread starts, or leaves a barrier, up to this much late.
    pub const JITTER: u32 = 8;
    /// The seed may pick any thread that is at most this far ahead.
    pub const SLACK: u64 = 16;
    /// The same in a loop that is being hurried through, where turns are not seen one by one.
    pub const HURRIED_SLACK: u64 = 100;
}

#[derive(Clone)]
pub struct Settings {
    pub checks: bool,
    /// In instructions.
    pub limit: u64,
    pub arguments: Vec<String>,
    pub input: Vec<u8>,
    /// `OMP_NUM_THREADS` and `OMP_SCHEDULE`.
    pub threads: u32,
    pub schedule: (Schedule, u32),
    pub cores: u32,
    pub seed: u64,
    /// The thread that is to take a step, if it can.
    pub choices: BTreeMap<u64, usize>,
}

#[derive(Clone)]
pub struct ThreadMachine {
    pub settings: Rc<Settings>,
    pub image: Rc<Image>,
    pub memory: Memory,
    pub process: Process,
    pub workers: Vec<Worker>,
    pub reports: Rc<Reports>,
    pub complaints: Rc<Vec<Complaint>>,
    pub log: Log,
    pub step: u64,
    /// The furthest that any thread has got.
    pub time: u64,
    pub instructions: u64,
    /// Those run with no other thread alive, outside parallel regions.
    pub serial_time: u64,
    /// Forks, joins and barriers.
    pub phases: u64,
    /// Those that were stepped through.
    pub lost_updates: u64,
    /// The last step, not a hurried one, at which there were several threads and none had finished or reduced.
    pub all_at_work: Option<u64>,
    /// The first step that loses an update.
    pub first_loss: Option<u64>,
    /// The first step whose chosen thread could not run.
    pub stale_choice: Option<u64>,
    pub status: Option<i32>,
    /// The thread that ran last, and the one that runs next unless another is chosen.
    pub current: usize,
    pub next: usize,
    /// Of the latest step.
    pub events: Vec<Event>,
    pub noted: Vec<Noted>,
    pub hurried: bool,
    calls: Rc<[Option<services::Call>]>,
    controls: services::Controls,
    /// When each is free.
    cores: Vec<u64>,
    gates: BTreeMap<u64, gates::Gate>,
    teams: Vec<team::Team>,
    /// The places in `teams` that can be used again.
    disbanded: Vec<usize>,
    tasks: tasks::Tasks,
    /// Each `threadprivate` global, and a copy of its first value.
    originals: Vec<(u64, u64)>,
    races: races::Races,
    atomics: clock::Clock,
    orders: Rc<Vec<Order>>,
    /// With none, only one thread's past is not ordered before everything to come, so nothing can race.
    unjoined: usize,
    regions: usize,
    random: Rand32,
    fuel: u64,
    has_reduced: bool,
    is_over: bool,
}

impl ThreadMachine {
    /// The program must have a `main`. It fails if its globals alone are past the limit of memory.
    pub fn new(program: &Rc<Program>, settings: Settings) -> Result<Self, Fault> {
        let mut memory = Memory::default();
        let mut host =
            Host::new(program, &settings.arguments, &mut memory).map_err(|raised| raised.fault)?;
        host.patience = ROUNDS_STEPPED;
        let (image, mut first) = (host.image.clone(), Worker::new(host, settings.threads));
        (first.state, first.generation) = (State::Ready, 1);
        first.clock.tick(0, true);
        let schedule = (settings.schedule.0 as u64 + 1, settings.schedule.1.into());
        let (reports, complaints, log, step, time, instructions, serial_time, lost_updates, status) =
            Default::default();
        let (all_at_work, first_loss, stale_choice, current, next, events, noted, hurried, phases) =
            Default::default();
        let (
            gates,
            teams,
            tasks,
            originals,
            races,
            atomics,
            orders,
            unjoined,
            regions,
            fuel,
            is_over,
        ) = Default::default();
        Ok(Self {
            process: Process::new(&settings.input),
            workers: vec![first],
            calls: turns::calls_of(&image).into(),
            controls: services::Controls {
                active_levels: 1,
                dynamic: 0,
                schedule,
            },
            cores: vec![0; settings.cores as usize],
            random: Rand32::new(settings.seed),
            settings: Rc::new(settings),
            image,
            memory,
            reports,
            complaints,
            log,
            step,
            time,
            instructions,
            serial_time,
            lost_updates,
            status,
            all_at_work,
            first_loss,
            stale_choice,
            current,
            next,
            events,
            noted,
            hurried,
            phases,
            gates,
            teams,
            tasks,
            originals,
            races,
            atomics,
            orders,
            unjoined,
            regions,
            fuel,
            disbanded: Vec::new(),
            has_reduced: false,
            is_over,
        })
    }

    /// What the program calls the object, in any thread.
    pub fn name_at(&self, pointer: u64) -> Option<inspect::Named> {
        let first = &self.workers[self.current];
        let mut workers = [first].into_iter().chain(&self.workers);
        workers.find_map(|worker| {
            inspect::name_of(&worker.host.thread, &self.image, &self.memory, pointer, 0)
        })
    }
}
