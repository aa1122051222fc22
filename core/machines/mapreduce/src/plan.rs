//! What stays the same through a run: the cluster, the input, and the tasks that it is cut into.

use crate::sandbox::Sandbox;
use crate::{Interface, Text};
use lockstep_cc::ir::Program;
use lockstep_protocol::{Arg, named};
use lockstep_vm::fault::Fault;
use lockstep_vm::libc::Folder;
use std::fmt;
use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

named! {
    /// The stages are ordered as a pair passes through them.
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

/// A map task by the number of its split, or a reduce task by the number of its partition.
#[derive(Clone, Copy, PartialEq)]
pub enum TaskId {
    Map(usize),
    Reduce(usize),
}

impl TaskId {
    pub fn is_map(self) -> bool {
        matches!(self, Self::Map(_))
    }
}

/// A task is written as `M2` or `R0`.
impl fmt::Display for TaskId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Map(split) => write!(formatter, "M{split}"),
            Self::Reduce(reducer) => write!(formatter, "R{reducer}"),
        }
    }
}

impl From<TaskId> for Arg {
    fn from(task: TaskId) -> Self {
        task.to_string().into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub u32);

impl From<NodeId> for Arg {
    fn from(node: NodeId) -> Self {
        node.0.into()
    }
}

impl<T> Index<NodeId> for Vec<T> {
    type Output = T;

    fn index(&self, node: NodeId) -> &T {
        &self[node.0 as usize]
    }
}

impl<T> IndexMut<NodeId> for Vec<T> {
    fn index_mut(&mut self, node: NodeId) -> &mut T {
        &mut self[node.0 as usize]
    }
}

/// What is wrong with a node, if anything.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    /// The tick at which it dies.
    pub dies_at: Option<u64>,
    /// How many times longer than usual everything takes on it.
    pub slowdown: u64,
}

impl Node {
    pub const HEALTHY: Self = Self {
        dies_at: None,
        slowdown: 1,
    };

    pub fn is_slow(&self) -> bool {
        self.slowdown > 1
    }
}

#[derive(Clone)]
pub struct Settings {
    /// The nodes, indexed by [`NodeId`]. One of them at least must never die.
    pub nodes: Vec<Node>,
    pub splits: usize,
    pub reducers: usize,
    /// Whether to use the program's `combine`, if it has one.
    pub combiner: bool,
    /// Whether an idle node may start a backup of a task that runs on a slower one.
    pub backup: bool,
    /// The bytes that a node fetches in a tick.
    pub bandwidth: u64,
    /// The most fuel that the run may burn, in units of one instruction.
    pub limit: u64,
    /// The files that each attempt finds when it starts.
    pub folder: Folder,
}

#[derive(Clone)]
pub struct Plan {
    pub settings: Settings,
    pub records: Rc<Vec<Text>>,
    pub interface: Interface,
    /// A process that is about to start. Each attempt gets a copy.
    pub(crate) fresh_sandbox: Sandbox,
}

impl Plan {
    /// The program must include the interface's driver. This fails if its globals alone pass the
    /// limit of memory.
    pub fn new(
        program: &Rc<Program>,
        interface: Interface,
        records: Vec<Text>,
        settings: Settings,
    ) -> Result<Self, Fault> {
        let sandbox = Sandbox::new(program, &settings.folder);
        Ok(Self {
            settings,
            records: Rc::new(records),
            interface,
            fresh_sandbox: sandbox.map_err(|raised| raised.fault)?,
        })
    }

    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.settings.nodes.len() as u32).map(NodeId)
    }

    /// A record is never cut, so a short text has fewer splits than were asked for.
    pub fn image(&self) -> &lockstep_vm::image::Image {
        &self.fresh_sandbox.host.image
    }

    pub fn split_count(&self) -> usize {
        self.settings.splits.min(self.records.len()).max(1)
    }

    /// The indices of the records in a split.
    pub fn split(&self, split: usize) -> Range<usize> {
        let start_of = |split: usize| (split * self.records.len()).div_ceil(self.split_count());
        start_of(split)..start_of(split + 1)
    }

    pub fn map_tasks(&self) -> Vec<TaskId> {
        (0..self.split_count()).map(TaskId::Map).collect()
    }

    pub fn reduce_tasks(&self) -> Vec<TaskId> {
        (0..self.settings.reducers).map(TaskId::Reduce).collect()
    }

    /// Whether the map tasks run a combiner.
    pub fn combines(&self) -> bool {
        self.settings.combiner && self.interface.has(Stage::Combine)
    }

    pub fn stages(&self, task: TaskId) -> &'static [Stage] {
        match task {
            TaskId::Map(_) if self.combines() => &[Stage::Map, Stage::Combine, Stage::Partition],
            TaskId::Map(_) => &[Stage::Map, Stage::Partition],
            TaskId::Reduce(_) => &[Stage::Shuffle, Stage::Sort, Stage::Reduce],
        }
    }
}
