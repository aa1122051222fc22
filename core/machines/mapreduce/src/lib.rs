//! MapReduce on a cluster: a master hands tasks to nodes, and each attempt at one runs the user's C in a new process.
//!
//! ```text
//! map task      records ─ map ─ combine ─ partition ─┐ a part for each reducer, kept on the task's node
//! reduce task     output ─ reduce ─ sort ─ shuffle ◀─┘
//! ```
//!
//! A step is the end of one stage of one attempt, or the death of a node. A stage is computed when it begins, since
//! what it writes decides how long it takes. If that is much work, it takes steps of its own.

mod interface;
mod machine;
mod pairs;
mod process;
mod schedule;
mod text;
mod worker;

pub use interface::{Framework, Interface, Values};
pub use machine::{Event, MapReduceMachine};
pub use pairs::{Group, Groups, Pair, Pairs, Text, Value};
pub use schedule::{Attempt, Fate, Task};
pub use text::records;
pub use worker::Products;

use lockstep_cc::Pos;
use lockstep_cc::ir::Program;
use lockstep_protocol::named;
use lockstep_vm::fault::{Fault, Report};
use process::Sandbox;
use std::ops::Range;
use std::rc::Rc;

/// Of all that a job emits, in all its attempts.
pub const MAX_PAIRS: u64 = 1 << 22;
pub const MAX_EMITTED_BYTES: u64 = 128 << 20;

named! {
    #[derive(PartialOrd)]
    pub enum Stage {
        Map = "map",
        Combine = "combine",
        Partition = "partition",
        Shuffle = "shuffle",
        Sort = "sort",
        Reduce = "reduce",
    }
}

#[derive(Clone)]
pub struct Settings {
    pub nodes: Vec<Node>,
    pub splits: usize,
    pub reducers: usize,
    pub combiner: bool,
    pub backup: bool,
    /// The bytes that a node fetches in a tick.
    pub bandwidth: u64,
    /// In instructions.
    pub limit: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    pub dies_at: Option<u64>,
    pub slowdown: u64,
}

impl Node {
    pub const HEALTHY: Self = Self {
        dies_at: None,
        slowdown: 1,
    };
}

/// What stays the same through a run. Tasks are numbered with the map tasks first.
#[derive(Clone)]
pub struct Plan {
    pub settings: Settings,
    pub records: Rc<Vec<Text>>,
    pub interface: Interface,
    /// A process that is about to start. Each attempt gets a copy.
    fresh: Sandbox,
}

impl Plan {
    /// The program has the interface's driver. It fails if its globals alone are past the limit of memory.
    pub fn new(
        program: &Rc<Program>,
        interface: Interface,
        records: Vec<Text>,
        settings: Settings,
    ) -> Result<Self, Fault> {
        let fresh = Sandbox::new(program).map_err(|raised| raised.fault)?;
        Ok(Self {
            settings,
            records: Rc::new(records),
            interface,
            fresh,
        })
    }

    /// A record is never cut, so a short text has fewer splits than were asked for.
    pub fn maps(&self) -> usize {
        self.settings.splits.min(self.records.len()).max(1)
    }

    pub fn split(&self, task: usize) -> Range<usize> {
        let edge = |task: usize| (task * self.records.len()).div_ceil(self.maps());
        edge(task)..edge(task + 1)
    }

    pub fn combines(&self) -> bool {
        self.settings.combiner && self.interface.place(Stage::Combine).is_some()
    }

    pub fn stages(&self, task: usize) -> &'static [Stage] {
        match task < self.maps() {
            true if self.combines() => &[Stage::Map, Stage::Combine, Stage::Partition],
            true => &[Stage::Map, Stage::Partition],
            false => &[Stage::Shuffle, Stage::Sort, Stage::Reduce],
        }
    }
}

/// Something wrong in the user's code, and what that code was working on.
#[derive(Clone)]
pub struct TaskFault {
    pub cause: Cause,
    pub pos: Pos,
    pub step: u64,
    pub task: usize,
    pub stage: Stage,
    pub subject: Subject,
}

#[derive(Clone)]
pub enum Cause {
    Fault(Box<Report>),
    /// The values that `reduce` takes cannot hold this.
    Unfit(Value),
    NoSuchReducer(i64),
    /// From `partition`, or from the initialiser of a global.
    StrayEmit,
    Exit,
    TooMuchEmitted,
}

#[derive(Clone)]
pub enum Subject {
    /// The process is initialising its globals.
    Nothing,
    Record(usize),
    Key(Text),
}
