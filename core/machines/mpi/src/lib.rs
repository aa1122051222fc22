//! MPI's ranks, each a process with a memory and a clock of its own.
//!
//! A step is one statement of the rank whose clock is earliest, or as much of one as sends, receives or waits once.
//! Most of MPI is written in C, in `cc/library`. It leaves messages, datatypes and checks to this module.

mod agenda;
mod agreement;
mod buffer;
mod completion;
mod datatype;
mod ending;
mod log;
mod mailbox;
mod network;
mod platform;
mod rank;
mod reduce;
mod reports;
mod requests;
mod services;
mod slab;
mod turn;
mod unbuffered;

pub use buffer::Payload;
pub use datatype::{BASICS, Family};
pub use log::{Journey, Log, Stay};
pub use network::{Envelope, Network};
pub use platform::Mpi;
pub use rank::{Phase, Rank};
pub use reduce::widened;
pub use reports::{Cause, Mistake, Report, Reports, Site, Waiting};

use agreement::Agreements;
use datatype::Datatype;
use lockstep_cc::ir::Program;
use lockstep_parts::Machine;
use lockstep_protocol::Named;
use lockstep_vm::fault::Fault;
use lockstep_vm::host::Host;
use lockstep_vm::image::Image;
use lockstep_vm::libc::{Console, Process};
use lockstep_vm::memory::{Memory, PAGE};
use lockstep_vm::progress::{Nest, Progress};
use oorandom::Rand32;
use services::Service;
use std::rc::Rc;
use turn::Turn;

pub const MAX_RANKS: u32 = 256;
/// A step ends once it has cost this much, even if it has nothing to show.
const LONGEST_STEP: u64 = 1 << 15;

#[derive(Clone)]
pub struct Settings {
    pub ranks: u32,
    /// With 0, no rank is ever delayed.
    pub seed: u32,
    /// In nanoseconds.
    pub latency: u64,
    /// In megabytes a second, which is bytes a microsecond.
    pub bandwidth: f64,
    /// A standard send of more bytes than this waits for its receive.
    pub eager: u64,
    pub checks: bool,
    /// In instructions, over all ranks.
    pub limit: u64,
    /// `argv`, from the program's name on.
    pub arguments: Vec<String>,
    /// Rank 0's.
    pub input: Vec<u8>,
}

impl Settings {
    /// The nanoseconds that a message takes.
    pub fn transit(&self, bytes: u64) -> u64 {
        self.latency + libm::round(bytes as f64 * 1000.0 / self.bandwidth) as u64
    }
}

/// What a step did.
#[derive(Clone)]
pub enum Effect {
    Ran,
    Sent(Rc<Envelope>),
    /// It started a receive, and went on.
    Posted(Waiting),
    Waits(Waiting),
    Received(Rc<Envelope>),
    /// It asked whether something was done or had come, and it had not.
    Polled,
    Finalizes,
    Ended,
}

/// All that the ranks have in common.
#[derive(Clone)]
pub struct World {
    pub settings: Rc<Settings>,
    pub image: Rc<Image>,
    pub network: Network,
    pub console: Console,
    pub reports: Rc<Reports>,
    pub step: u64,
    /// The work of simulating it so far, in instructions.
    pub spent: u64,
    /// How many steps have sent or received a message.
    pub handled: u64,
    /// For each of the image's calls.
    services: Rc<[Option<Service>]>,
    basics: Rc<[Rc<Datatype>]>,
    agreements: Agreements,
    /// How many ranks have not reached `MPI_Finalize`, and how many have not ended.
    working: u32,
    alive: u32,
    /// Bytes in use, in every rank, datatype and message.
    in_use: u64,
    /// The part of those that the ranks' recursive calls take.
    stacks: u64,
    /// What the ranks keep for local objects. One cannot use what another has left.
    room_for_locals: u64,
}

impl World {
    fn report(&mut self, rank: u32, site: Site, step: u64, mistake: Mistake) {
        let pos = site.pos(&self.image);
        if mistake.fatal || self.settings.checks && self.reports.is_new(pos, Some(mistake.code)) {
            Rc::make_mut(&mut self.reports).add(Report {
                step,
                rank,
                site,
                pos,
                cause: Cause::Mistake(mistake),
            });
        }
    }
}

#[derive(Clone)]
pub struct MpiMachine {
    pub world: World,
    pub ranks: Vec<Rc<Rank>>,
    /// Who took the latest step, what it did, and in which call if in any.
    pub latest: Option<(u32, Effect, Site)>,
}

impl MpiMachine {
    /// The program must have a `main`. It fails if its globals alone are past the limit of memory.
    pub fn new(program: &Rc<Program>, settings: Settings) -> Result<Self, Fault> {
        let mut memory = Memory::default();
        let host =
            Host::new(program, &settings.arguments, &mut memory).map_err(|raised| raised.fault)?;
        let rank = |number: u32| {
            let process = Process::new(if number == 0 { &settings.input } else { &[] });
            let luck = Rand32::new(u64::from(settings.seed) << 32 | u64::from(number));
            Rc::new(Rank::new(host.clone(), memory.clone(), process, luck))
        };
        let ranks = (0..settings.ranks).map(rank).collect();
        let (settings, (console, reports, step, spent, handled, agreements)) =
            (Rc::new(settings), Default::default());
        let world = World {
            network: Network::new(&settings),
            services: host
                .image
                .runtime_calls()
                .map(|name| Service::from_name(name?))
                .collect(),
            basics: (0..BASICS.len())
                .map(|basic| Rc::new(Datatype::basic(basic)))
                .collect(),
            working: settings.ranks,
            alive: settings.ranks,
            in_use: memory.in_use * u64::from(settings.ranks),
            stacks: 0,
            room_for_locals: 0,
            image: host.image,
            settings,
            console,
            reports,
            step,
            spent,
            handled,
            agreements,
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

    /// The first that is not 0.
    pub fn exit_code(&self) -> i32 {
        self.ranks
            .iter()
            .filter_map(|rank| rank.host.status)
            .find(|&status| status != 0)
            .unwrap_or(0)
    }
}

impl Machine for MpiMachine {
    fn halted(&self) -> bool {
        self.world.reports.fatal.is_some() || self.world.alive == 0
    }

    fn step(&mut self) -> u64 {
        let before = self.world.spent;
        self.world.step += 1;
        loop {
            let Some(number) = self.world.network.next_rank() else {
                self.report_deadlock();
                break;
            };
            let rank = Rc::make_mut(&mut self.ranks[number as usize]);
            let effect = Turn::take(&mut self.world, rank, number);
            let hosts = self.ranks.iter().map(|rank| &rank.host);
            if !self.halted()
                && let Some(limit) = self.ranks[number as usize].host.limit_among(hosts)
            {
                Turn::stop(
                    &mut self.world,
                    Rc::make_mut(&mut self.ranks[number as usize]),
                    number,
                    limit,
                );
            }
            let over = effect.is_some() || self.world.spent - before >= LONGEST_STEP;
            if over || self.halted() {
                let (effect, site) = effect.unwrap_or((Effect::Ran, Site::default()));
                self.latest = Some((number, effect, site));
                break;
            }
        }
        self.check_progress();
        self.world.spent - before
    }

    fn progress(&self) -> f32 {
        (self.world.spent as f32 / self.world.settings.limit as f32).min(0.999)
    }

    fn bytes(&self) -> usize {
        let ranks: usize = self.ranks.iter().map(|rank| rank.bytes()).sum();
        size_of::<Self>()
            + ranks
            + self.world.network.table_bytes()
            + self.world.agreements.claims.bytes()
    }

    fn bytes_kept_by_clones(&self) -> usize {
        self.ranks[0]
            .memory
            .pages
            .bytes_besides(self.world.in_use as usize / PAGE + 8 * self.ranks.len())
    }
}

impl Progress for MpiMachine {
    fn work(&self) -> (u64, u64) {
        (self.world.spent, self.world.settings.limit)
    }

    fn nests(&self) -> [Nest; 2] {
        [&self.ranks[0], &self.ranks[self.ranks.len() - 1]].map(|rank| rank.host.nest(&rank.memory))
    }
}
