//! The serial baseline: the work that one PE would need for the results that a run gave.
//!
//! An array does much that a serial program would not. Every PE takes part in each round of a
//! reduction though one result is kept, masks are worked out from PE numbers, and a scan by
//! doubling makes N log N additions where N would do. To count all that as serial work would
//! overstate the speedup several times.
//!
//! ```text
//! run ─ trace ─▶ dataflow graph of every word ─ prune ─▶ cycles, and the inputs that mattered
//! ```

mod graph;
mod prune;
mod selections;
mod trace;

use super::ArrayMachine;

/// A run is traced only if its PEs times its instructions are no more than this.
const MOST_SLOTS: u64 = 1 << 24;
const MOST_INSTRUCTIONS: u64 = 1 << 20;

/// The first `count` values of a list, laid out in one of the program's arrays.
#[derive(Clone, Copy)]
pub struct List {
    pub array: usize,
    pub count: usize,
}

/// What the I/O processor loads and reads out.
pub struct Transfers {
    pub inputs: Vec<List>,
    pub outputs: Vec<List>,
    /// Whether the program names its results, even if they are only scalars.
    pub names_results: bool,
}

pub struct SerialWork {
    pub cycles: u64,
    /// For each input list, the indices of the values on which no result depends.
    pub unused: Vec<Vec<usize>>,
}

/// Runs `start` again, as far as `end`. Returns `None` if the run is too long to trace.
pub fn work(start: ArrayMachine, end: &ArrayMachine, transfers: &Transfers) -> Option<SerialWork> {
    let instructions = end.counts.instructions;
    if instructions > MOST_INSTRUCTIONS || instructions * end.hardware.pes() as u64 > MOST_SLOTS {
        return None;
    }
    let trace = trace::record(start, transfers)?;
    let reached = trace.graph.reached_from(&trace.results);
    let mut unused = Vec::new();
    for inputs in &trace.inputs {
        let is_unused = |&index: &usize| !reached[inputs[index].index()];
        unused.push((0..inputs.len()).filter(is_unused).collect());
    }
    let cycles = prune::cycles(&trace.graph, &trace.results);
    Some(SerialWork {
        cycles: cycles.min(end.clock.useful),
        unused,
    })
}
