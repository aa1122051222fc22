//! A cluster that runs MapReduce jobs, on nodes that may die or lag.
//!
//! A master hands tasks to nodes, and each attempt at a task runs the user's C in a new process.
//!
//! ```text
//! map task      records ─ map ─ combine ─ partition ─┐ a part for each reducer,
//! reduce task     output ─ reduce ─ sort ─ shuffle ◀─┘ kept on the map task's node
//! ```
//!
//! A step is the end of one stage of one attempt, or the death of a node. A stage is computed when
//! it begins, since what it writes decides how long it takes. If that is much work, it takes steps
//! of its own.

mod compute;
mod fault;
mod interface;
mod machine;
mod master;
mod pairs;
mod plan;
mod sandbox;
mod text;
mod worker;

pub use compute::{MAX_EMITTED_BYTES, MAX_PAIRS};
pub use fault::{Cause, Subject, TaskFault};
pub use interface::{Framework, Interface, ValueType};
pub use machine::{Event, MapReduceMachine};
pub use master::{Attempt, AttemptId, Fate, Task};
pub use pairs::{Group, Groups, Pair, Pairs, Text, Value};
pub use plan::{Node, NodeId, Plan, Settings, Stage, TaskId};
pub use sandbox::Sandbox;
pub use text::records;
pub use worker::{KeyLoad, Products};
