//! One process: its interpreter, its memory and its clock.

use crate::datatype::{Datatype, DerivedTypeId};
use crate::output::Forwarder;
use crate::slab::Slab;
use crate::threading::Threading;
use crate::{CallSite, Operation};
use lockstep_cc::Pos;
use lockstep_cc::ir::Shape;
use lockstep_protocol::Arg;
use lockstep_threads::Threads;
use lockstep_vm::host::Host;
use lockstep_vm::image::Opcode;
use lockstep_vm::libc::Process;
use lockstep_vm::memory::Memory;
use oorandom::Rand32;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

/// The names of the collectives that have a root begin with one of these.
const ROOTED_COLLECTIVES: [&str; 3] = ["MPI_Scatter", "MPI_Gather", "MPI_Reduce"];

/// A rank of `MPI_COMM_WORLD`. The library translates the ranks of other communicators.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RankId(pub u32);

impl From<RankId> for Arg {
    fn from(rank: RankId) -> Self {
        rank.0.into()
    }
}

impl<T> Index<RankId> for Vec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, rank: RankId) -> &T {
        &self[rank.0 as usize]
    }
}

impl<T> IndexMut<RankId> for Vec<T> {
    #[inline(always)]
    fn index_mut(&mut self, rank: RankId) -> &mut T {
        &mut self[rank.0 as usize]
    }
}

/// The library knows the phases by their numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Uninitialized = 0,
    Working = 1,
    Finalized = 2,
}

/// The call of MPI that a rank is in.
#[derive(Clone, Copy)]
pub struct OpenCall {
    pub site: CallSite,
    /// The time at which the rank entered it.
    pub start: u64,
    /// The first step that shows it. Until one has, this is the step that entered it.
    pub step: u64,
    pub(crate) is_shown: bool,
    /// How many of its own functions the library has entered within it.
    pub(crate) depth: u32,
}

#[derive(Clone)]
pub struct Rank {
    pub host: Host,
    pub memory: Memory,
    pub process: Process,
    /// Its cores, if the program has threads or intrinsics. The interpreter, the clock and the
    /// call of MPI are then those of the thread that ran last.
    pub threads: Option<Threads>,
    pub(crate) threading: Threading,
    pub phase: Phase,
    /// The rank's own time, in nanoseconds. In a call of MPI it moves only by waiting.
    pub clock: u64,
    pub open_call: Option<OpenCall>,
    /// The time that it spent in the calls that it has left.
    pub communication_time: u64,
    /// What it is asleep waiting for, unless that is the end of `MPI_Finalize`.
    pub(crate) blocked_on: Option<Operation>,
    /// The index in the image of a runtime call that it has reached, and is to make again.
    pub(crate) pending_call: Option<u32>,
    pub(crate) derived_types: Slab<DerivedTypeId, Rc<Datatype>>,
    /// The time at which it last left a call.
    pub(crate) left_call_at: u64,
    /// The source of its delays.
    pub(crate) random: Rand32,
    pub(crate) forwarder: Forwarder,
}

impl Rank {
    pub(crate) fn new(host: Host, memory: Memory, process: Process, random: Rand32) -> Self {
        Self {
            host,
            memory,
            process,
            threads: None,
            threading: Threading::default(),
            phase: Phase::Uninitialized,
            clock: 0,
            open_call: None,
            communication_time: 0,
            blocked_on: None,
            pending_call: None,
            derived_types: Slab::default(),
            left_call_at: 0,
            random,
            forwarder: Forwarder::default(),
        }
    }

    /// The time that it has not spent in finished calls of MPI.
    pub fn compute_time(&self) -> u64 {
        self.clock - self.communication_time
    }

    /// Whether it is in a call of the runtime that has not been answered.
    pub fn is_held(&self) -> bool {
        self.pending_call.is_some() || self.threads.as_ref().is_some_and(Threads::is_held)
    }

    /// The place of the statement that it ran last.
    pub fn statement_pos(&self) -> Option<Pos> {
        let statement = self.host.statement?;
        Some(self.host.image.statements[statement as usize].pos)
    }

    /// The call of MPI that it is in, or else where it is in the user's code.
    pub(crate) fn site(&self) -> CallSite {
        if let Some(call) = self.open_call {
            return call.site;
        }
        let thread = &self.host.thread;
        let latest = thread.pc.saturating_sub(1);
        let pc = thread
            .in_user_code(&self.host.image, latest, thread.frame)
            .pc;
        CallSite { pc }
    }

    /// Whether the variable is a pointer that this statement gives to a collective with a root.
    /// Only the root need have set it, and if the root has not, it is null.
    pub(crate) fn may_leave_unset(&self, name: &str) -> bool {
        let image = &self.host.image;
        let calls_rooted_collective = |pc: usize| {
            if image.code[pc].op != Opcode::Call {
                return false;
            }
            let callee = CallSite { pc: pc as u32 }.name(image);
            let mut prefixes = ROOTED_COLLECTIVES.iter();
            prefixes.any(|prefix| callee.starts_with(prefix))
        };
        let ahead = self.host.thread.pc as usize..image.code.len();
        let mut rest_of_statement = ahead.take_while(|&pc| !image.places[pc].starts_statement);
        if !rest_of_statement.any(calls_rooted_collective) {
            return false;
        }
        let variables = self.host.variables(&self.memory);
        variables.iter().any(|(variable, _)| {
            &*variable.name == name && matches!(variable.shape, Shape::Pointer(_))
        })
    }

    pub(crate) fn set_clock(&mut self, time: u64) {
        self.clock = time;
        self.process.nanoseconds = time;
    }

    /// The work of simulating its own code so far, in units of one instruction.
    pub(crate) fn fuel(&self) -> u64 {
        let threads = self.threads.as_ref();
        threads.map_or(self.host.instructions, Threads::fuel)
    }

    /// Charges the rank for the instructions that it has just run. The library's take no time.
    pub(crate) fn update_clock(&mut self) {
        if self.open_call.is_none() {
            self.clock = self.clock.max(self.process.nanoseconds);
        }
        self.process.nanoseconds = self.clock;
    }

    pub(crate) fn bytes(&self) -> usize {
        let tables = self.memory.table_bytes() + self.derived_types.bytes();
        let threads = self.threads.as_ref().map_or(0, Threads::bytes);
        size_of::<Self>() + tables + self.host.bytes() + threads
    }
}
