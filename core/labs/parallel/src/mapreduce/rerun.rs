//! The same job with one setting changed, run to be compared with the user's own.

use super::results::Totals;
use lockstep_lab::rerun;
use lockstep_mapreduce::{MapReduceMachine, Node, Pair, Pairs, Plan, Settings, Stage};
use lockstep_parts::Machine;
use std::cell::OnceCell;

/// Each is present only if its change could make a difference.
pub struct Reruns {
    /// The job with the combiner switched the other way.
    pub other_combiner: Option<Rerun>,
    /// The job with no node dead or slow.
    pub healthy: Option<Rerun>,
    /// The job with backups switched the other way.
    pub other_backup: Option<Rerun>,
}

impl Reruns {
    pub fn of(plan: &Plan) -> Self {
        let rerun_if = |is_wanted: bool, change: fn(&mut Settings)| {
            if !is_wanted {
                return None;
            }
            let mut plan = plan.clone();
            change(&mut plan.settings);
            Some(Rerun::new(plan))
        };
        let nodes = &plan.settings.nodes;
        let has_combiner = plan.interface.has(Stage::Combine);
        let has_failure = nodes.iter().any(|node| *node != Node::HEALTHY);
        let has_slow_node = nodes.iter().any(Node::is_slow);
        Self {
            other_combiner: rerun_if(has_combiner, |other| other.combiner = !other.combiner),
            healthy: rerun_if(has_failure, |other| other.nodes.fill(Node::HEALTHY)),
            other_backup: rerun_if(has_slow_node, |other| other.backup = !other.backup),
        }
    }

    /// Does a little of the first rerun that is not over. Returns `None` once all are.
    pub fn advance(&mut self) -> Option<f32> {
        let all = [
            &mut self.other_combiner,
            &mut self.healthy,
            &mut self.other_backup,
        ];
        all.into_iter().flatten().find_map(Rerun::advance)
    }
}

/// How a rerun's output compares with the user's own.
pub enum Comparison {
    Same,
    Differs(Difference),
}

/// The first line at which two outputs differ. One of them may have run out before it.
pub struct Difference {
    pub ours: Option<Pair>,
    pub theirs: Option<Pair>,
}

pub struct Rerun {
    /// The machine, until it halts.
    machine: Option<MapReduceMachine>,
    /// The totals, once it has halted without a fault.
    pub totals: Option<Totals>,
    output: Pairs,
    /// Comparing takes a merge of both outputs, so it is done only once.
    comparison: OnceCell<Comparison>,
}

impl Rerun {
    fn new(plan: Plan) -> Self {
        Self {
            machine: Some(MapReduceMachine::new(plan)),
            totals: None,
            output: Pairs::default(),
            comparison: OnceCell::new(),
        }
    }

    /// Does a little more. Returns the share done, or `None` once it is over.
    pub fn advance(&mut self) -> Option<f32> {
        let progress = self.machine.as_ref()?.progress();
        if let Some(end) = rerun(&mut self.machine)
            && end.fatal.is_none()
        {
            self.totals = Some(Totals::of(&end));
            self.output = end.output();
        }
        Some(progress)
    }

    /// Compares the outputs, if both runs came to their ends.
    pub fn compared_with(&self, own: &MapReduceMachine) -> Option<&Comparison> {
        if self.totals.is_none() || !own.halted() || own.fatal.is_some() {
            return None;
        }
        let comparison = || compare(&own.output().sorted(), &self.output.sorted());
        Some(self.comparison.get_or_init(comparison))
    }
}

fn compare(ours: &[Pair], theirs: &[Pair]) -> Comparison {
    for line in 0..ours.len().max(theirs.len()) {
        if ours.get(line) != theirs.get(line) {
            return Comparison::Differs(Difference {
                ours: ours.get(line).cloned(),
                theirs: theirs.get(line).cloned(),
            });
        }
    }
    Comparison::Same
}
