//! The same job with one setting changed, run to be compared with.

use lockstep_lab::rerun;
use lockstep_mapreduce::{MapReduceMachine, Pair, Pairs, Plan};
use lockstep_parts::Machine;
use std::cell::OnceCell;

/// The main figures of a run that came to its end.
pub struct Totals {
    pub makespan: u64,
    /// What was shuffled.
    pub pairs: u64,
    pub bytes: u64,
}

/// The first pair at which two outputs differ, ours and then theirs. One of them may have run out.
pub type Difference = [Option<Pair>; 2];

pub struct Rerun {
    machine: Option<MapReduceMachine>,
    /// `None` until it is over, and after a fault.
    pub totals: Option<Totals>,
    output: Pairs,
    difference: OnceCell<Option<Difference>>,
}

impl Rerun {
    pub fn new(plan: Plan) -> Self {
        let (totals, output, difference) = Default::default();
        Self {
            machine: Some(MapReduceMachine::new(plan)),
            totals,
            output,
            difference,
        }
    }

    /// Returns the share done, or `None` once it is over.
    pub fn advance(&mut self) -> Option<f32> {
        let progress = self.machine.as_ref()?.progress();
        if let Some(end) = rerun(&mut self.machine).filter(|end| end.fatal.is_none()) {
            (self.totals, self.output) = (Some(Totals::of(&end)), end.output());
        }
        Some(progress)
    }

    /// `None` unless both runs came to their ends.
    pub fn compared_with(&self, end: &MapReduceMachine) -> Option<&Option<Difference>> {
        let is_ready = self.totals.is_some() && end.halted() && end.fatal.is_none();
        is_ready.then(|| {
            self.difference.get_or_init(|| {
                let [ours, theirs] =
                    [&end.output(), &self.output].map(|output| output.first(usize::MAX));
                let line = (0..ours.len().max(theirs.len()))
                    .find(|&line| ours.get(line) != theirs.get(line))?;
                Some([ours.get(line).cloned(), theirs.get(line).cloned()])
            })
        })
    }
}

impl Totals {
    pub fn of(end: &MapReduceMachine) -> Self {
        let mut totals = Self {
            makespan: end.now,
            pairs: 0,
            bytes: 0,
        };
        for task in end.reduces() {
            totals.pairs += task.products.fetched.count;
            totals.bytes += task.products.fetched.bytes;
        }
        totals
    }
}
