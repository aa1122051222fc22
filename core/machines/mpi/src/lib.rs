//! A cluster that runs MPI programs, and finds their mistakes and deadlocks.
//!
//! Each rank is a process with a memory and a clock of its own. The machine is a discrete-event
//! simulation: the agenda says what is due next, a rank or a message, and the earliest goes first.
//!
//! ```text
//!   sender                          network                          receiver
//!   MPI_Send ─► request ─► link out ───────► link in ─► mailbox ◄─ request ◄─ MPI_Recv
//!                  ▲                                       │          ▲
//!                  └─────────────── completes ◄── match ───┴──────────┘
//! ```
//!
//! A step is one statement of one rank, or as much of one as sends, receives or waits once.
//!
//! Most of MPI is written in C, in `library/`. The collectives there are real algorithms made of
//! sends and receives. The library leaves messages, datatypes and checks to this crate, through the
//! calls that `services` dispatches.

mod agenda;
mod agreement;
mod arguments;
mod buffer;
mod calls;
mod completion;
mod data_services;
mod datatype;
mod ending;
mod guard;
mod items;
mod library;
mod log;
mod mailbox;
mod network;
mod one_sided;
mod output;
mod persistent;
mod platform;
mod rank;
mod reduce;
mod reports;
mod requests;
mod schedules;
mod services;
mod slab;
mod threading;
mod turn;
mod unbuffered;
mod windows;

pub use buffer::Payload;
pub use datatype::{BasicType, Family};
pub use log::{Log, LoggedCall, LoggedMessage};
pub use network::{Envelope, Network};
pub use platform::Mpi;
pub use rank::{Phase, Rank, RankId};
pub use reduce::widened;
pub use reports::{CallSite, Cause, Mistake, Report, Reports};
pub use requests::{Direction, Operation};

use agreement::Agreements;
use datatype::{BASIC_TYPES, Datatype};
use lockstep_cc::ir::Program;
use lockstep_parts::Machine;
use lockstep_parts::probe::Probe;
use lockstep_protocol::Named;
use lockstep_threads::{Hosting, Threads};
use lockstep_vm::fault::Fault;
use lockstep_vm::host::Host;
use lockstep_vm::image::Image;
use lockstep_vm::libc::{Console, Folder, Process};
use lockstep_vm::memory::{Memory, PAGE};
use lockstep_vm::progress::{Budget, Nest, Progress};
use oorandom::Rand32;
use platform::SERVICE_PREFIX;
use services::Service;
use std::rc::Rc;
use turn::Turn;

pub const MAX_RANKS: u32 = 256;
/// A step ends once it has burnt this much fuel, even if it has nothing to show.
const LONGEST_STEP: u64 = 1 << 15;

#[derive(Clone)]
pub struct Settings {
    pub ranks: u32,
    /// Each rank's `OMP_NUM_THREADS`, which is also its number of cores.
    pub threads: u32,
    /// The seed of the ranks' random delays. With 0, no rank is ever delayed.
    pub seed: u32,
    /// The time that even an empty message takes, in nanoseconds.
    pub latency: u64,
    /// A link's speed in megabytes a second, which is bytes a microsecond.
    pub bandwidth: f64,
    /// The eager limit: a standard send of more bytes than this waits for its receive.
    pub eager: u64,
    /// Whether to look for the mistakes that a real MPI would go on from.
    pub checks: bool,
    /// The most fuel that the run may burn, over all ranks.
    pub limit: u64,
    /// `argv`, from the program's name on.
    pub arguments: Vec<String>,
    /// Rank 0's standard input. The other ranks have none.
    pub input: Vec<u8>,
    /// The files that the program finds when it starts.
    pub folder: Folder,
}

impl Settings {
    /// The nanoseconds that a message takes, if it meets no other.
    pub fn transit(&self, bytes: u64) -> u64 {
        self.latency + libm::round(bytes as f64 * 1000.0 / self.bandwidth) as u64
    }

    pub fn rank_ids(&self) -> impl Iterator<Item = RankId> + Clone + use<> {
        (0..self.ranks).map(RankId)
    }
}

/// What a rank did in a step.
#[derive(Clone)]
pub enum Effect {
    Ran,
    Sent(Rc<Envelope>),
    /// It started a receive, and went on.
    Posted(Operation),
    Waits(Operation),
    Received(Rc<Envelope>),
    /// It asked whether a request was done or a message had come, and the answer was no.
    Polled,
    Finalizes,
    Ended,
}

impl Effect {
    /// Whether this counts towards [`World::handled`].
    pub fn handles_message(&self) -> bool {
        matches!(self, Self::Sent(_) | Self::Received(_))
    }
}

/// Who took a step, and to what effect.
#[derive(Clone)]
pub struct Step {
    pub rank: RankId,
    pub effect: Effect,
    /// The call of MPI that had the effect. It means nothing if the rank only ran or ended.
    pub site: CallSite,
}

impl Step {
    fn outside_mpi(rank: RankId, effect: Effect) -> Self {
        let site = CallSite::default();
        Self { rank, effect, site }
    }
}

/// All that the ranks have in common.
#[derive(Clone)]
pub struct World {
    pub settings: Rc<Settings>,
    pub image: Rc<Image>,
    pub network: Network,
    /// The ranks' output, merged.
    pub console: Console,
    /// The files, which a rank borrows for its turn.
    pub folder: Folder,
    pub reports: Rc<Reports>,
    pub step: u64,
    /// The work of simulating the run so far, in units of one instruction.
    pub fuel: u64,
    /// How many steps have sent or received a message.
    pub handled: u64,
    pub probe: Probe,
    /// What each of the image's calls asks of this machine.
    services: Rc<[Option<Service>]>,
    /// A datatype for each of [`BASIC_TYPES`].
    predefined_types: Rc<[Rc<Datatype>]>,
    agreements: Agreements,
    /// How many ranks have neither reached `MPI_Finalize` nor ended.
    ranks_working: u32,
    /// Whether any rank has called MPI from a second thread, so that its calls have no one order.
    has_calls_from_threads: bool,
    /// Whether the program has non-blocking collectives or windows.
    shares_work_among_threads: bool,
    /// How many ranks have not ended.
    ranks_alive: u32,
    /// The bytes of every rank, datatype and message together.
    bytes_in_use: u64,
    /// The part of those bytes that the ranks' recursive calls take.
    stack_bytes: u64,
    /// The bytes that the ranks keep for local objects. One cannot use what another has left.
    room_for_locals: u64,
}

#[derive(Clone)]
pub struct MpiMachine {
    pub world: World,
    /// The ranks, indexed by [`RankId`]. Checkpoints share those that have not run since.
    pub ranks: Vec<Rc<Rank>>,
    pub latest: Option<Step>,
}

impl MpiMachine {
    /// The program must have a `main`. This fails if its globals alone pass the limit of memory.
    pub fn new(program: &Rc<Program>, settings: Settings) -> Result<Self, Fault> {
        let mut memory = Memory::default();
        let host =
            Host::new(program, &settings.arguments, &mut memory).map_err(|raised| raised.fault)?;
        let is_multicore = Threads::are_needed_by(&host.image);
        let new_rank = |RankId(number)| {
            let input: &[u8] = if number == 0 { &settings.input } else { &[] };
            let mut process = Process::new(input, &Folder::default());
            process.system.number = number;
            process.system.processors = settings.threads;
            let seed = u64::from(settings.seed) << 32 | u64::from(number);
            let mut rank = Rank::new(host.clone(), memory.clone(), process, Rand32::new(seed));
            let hosting = Hosting {
                threads: settings.threads,
                seed,
                checks: settings.checks,
                limit: settings.limit,
            };
            rank.threads = is_multicore.then(|| Threads::new(&host, hosting));
            Rc::new(rank)
        };
        let ranks = settings.rank_ids().map(new_rank).collect();

        let settings = Rc::new(settings);
        let calls = host.image.runtime_calls();
        let services: Rc<[_]> = calls
            .map(|name| Service::from_name(name?.strip_prefix(SERVICE_PREFIX)?))
            .collect();
        let shares_work_among_threads = services.contains(&Some(Service::OpenSchedule))
            || services.contains(&Some(Service::Expose));
        let predefined_types = BASIC_TYPES.iter().map(Datatype::predefined);
        let world = World {
            image: host.image,
            network: Network::new(&settings),
            console: Console::default(),
            folder: settings.folder.clone(),
            reports: Rc::default(),
            step: 0,
            fuel: 0,
            handled: 0,
            probe: Probe::default(),
            services,
            predefined_types: predefined_types.map(Rc::new).collect(),
            agreements: Agreements::default(),
            ranks_working: settings.ranks,
            has_calls_from_threads: false,
            shares_work_among_threads,
            ranks_alive: settings.ranks,
            bytes_in_use: memory.in_use * u64::from(settings.ranks),
            stack_bytes: 0,
            room_for_locals: 0,
            settings,
        };
        Ok(Self {
            world,
            ranks,
            latest: None,
        })
    }

    /// The latest of the ranks' clocks, in nanoseconds.
    pub fn time(&self) -> u64 {
        self.ranks.iter().map(|rank| rank.clock).max().unwrap_or(0)
    }

    /// The first of the ranks' exit statuses that is not 0, or else 0.
    pub fn exit_code(&self) -> i32 {
        let mut statuses = self.ranks.iter().filter_map(|rank| rank.host.status);
        statuses.find(|&status| status != 0).unwrap_or(0)
    }

    /// The rank that took the latest step.
    pub fn current_rank(&self) -> Option<RankId> {
        Some(self.latest.as_ref()?.rank)
    }

    fn begin_turn(&mut self, id: RankId) -> Turn<'_> {
        Turn::new(&mut self.world, Rc::make_mut(&mut self.ranks[id]), id)
    }

    /// Gives a rank a turn. Returns the step that this makes, if the rank did anything worth one.
    fn take_turn(&mut self, id: RankId) -> Option<Step> {
        let step = self.begin_turn(id).run();
        let hosts = self.ranks.iter().map(|rank| &rank.host);
        if !self.halted()
            && let Some(limit) = self.ranks[id].host.limit_among(hosts)
        {
            self.begin_turn(id).report_fault(Fault::Limit(limit));
        }
        step
    }
}

impl Machine for MpiMachine {
    fn halted(&self) -> bool {
        self.world.reports.fatal.is_some() || self.world.ranks_alive == 0
    }

    fn step(&mut self) -> u64 {
        let fuel_before = self.world.fuel;
        self.world.step += 1;
        loop {
            let Some(rank) = self.next_rank() else {
                for rank in &mut self.ranks {
                    Rc::make_mut(rank).seat_blocked_thread(&mut self.world.probe);
                }
                self.report_deadlock();
                break;
            };
            if let Some(step) = self.take_turn(rank) {
                self.latest = Some(step);
                break;
            }
            if self.halted() || self.world.fuel - fuel_before >= LONGEST_STEP {
                self.latest = Some(Step::outside_mpi(rank, Effect::Ran));
                break;
            }
        }
        if !self.world.probe.has_stopped() {
            self.check_after_step();
        }
        self.world.fuel - fuel_before
    }

    fn progress(&self) -> f32 {
        (self.world.fuel as f32 / self.world.settings.limit as f32).min(0.999)
    }

    fn bytes(&self) -> usize {
        let ranks: usize = self.ranks.iter().map(|rank| rank.bytes()).sum();
        let tables = self.world.network.table_bytes() + self.world.agreements.bytes();
        size_of::<Self>() + ranks + tables
    }

    fn bytes_kept_by_clones(&self) -> usize {
        // Each rank has a few pages that are only partly used.
        let own_pages = self.world.bytes_in_use as usize / PAGE + 8 * self.ranks.len();
        self.ranks[0].memory.pages.bytes_besides(own_pages)
    }
}

impl Progress for MpiMachine {
    fn work(&self) -> Budget {
        Budget {
            spent: self.world.fuel,
            limit: self.world.settings.limit,
        }
    }

    /// The first rank and the last stand for all.
    fn nests(&self) -> [Nest; 2] {
        let ends = [&self.ranks[0], &self.ranks[self.ranks.len() - 1]];
        ends.map(|rank| rank.host.nest(&rank.memory))
    }
}
