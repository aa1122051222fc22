//! A count with a datatype, and MPI's rule for when a sender's and a receiver's match.

use crate::datatype::{Datatype, Family, Run};
use lockstep_protocol::{Msg, msg};
use std::rc::Rc;

/// Some elements of one datatype.
#[derive(Clone)]
pub struct Items {
    pub(crate) count: u64,
    pub(crate) datatype: Rc<Datatype>,
}

impl Items {
    /// The bytes that they take in a message.
    pub fn bytes(&self) -> u64 {
        self.count.saturating_mul(self.datatype.size)
    }

    /// Their type signature: the basic types of all their values, in order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let repetition = self.datatype.repetition_of_runs(self.count);
        let runs = (0..repetition.copies).flat_map(|_| &self.datatype.runs);
        runs.map(move |run| Run {
            basic: run.basic,
            count: run.count.saturating_mul(repetition.stretch),
        })
    }

    /// Whether the two have the same length and the same signature, as a collective demands.
    pub(crate) fn match_exactly(&self, other: &Self) -> bool {
        self.bytes() == other.bytes() && self.first_clash(other).is_none()
    }

    /// Walks the two signatures side by side, as far as the shorter goes. Returns the names of the
    /// first two basic types that meet and differ: ours, and then the other's.
    pub(crate) fn first_clash(&self, other: &Self) -> Option<[&'static str; 2]> {
        if Rc::ptr_eq(&self.datatype, &other.datatype) {
            return None;
        }
        let mut our_runs = self.runs();
        let mut their_runs = other.runs();
        let mut ours = our_runs.next()?;
        let mut theirs = their_runs.next()?;
        // Two periodic sequences that agree for the sum of their periods agree for ever, by the
        // theorem of Fine and Wilf.
        let mut left_to_compare = self.period() + other.period();
        loop {
            if ours.basic.family == Family::Raw || theirs.basic.family == Family::Raw {
                return None;
            }
            if ours.basic.scalar != theirs.basic.scalar || ours.basic.size() != theirs.basic.size()
            {
                return Some([ours.basic.name, theirs.basic.name]);
            }
            let compared = ours.count.min(theirs.count);
            left_to_compare = left_to_compare.checked_sub(compared)?;
            ours.count -= compared;
            theirs.count -= compared;
            if ours.count == 0 {
                ours = our_runs.next()?;
            }
            if theirs.count == 0 {
                theirs = their_runs.next()?;
            }
        }
    }

    /// How many basic values one element has.
    fn period(&self) -> u64 {
        self.datatype.runs.iter().map(|run| run.count).sum()
    }

    /// Describes them, as in "4 × MPI_INT".
    pub fn text(&self) -> Msg {
        let datatype = &self.datatype;
        if let Some(basic) = datatype.basic {
            return msg!("mpi.items", count = self.count, name = basic.name);
        }
        if let [run] = datatype.runs[..] {
            let count = self.count.saturating_mul(run.count);
            return msg!("mpi.items", count, name = run.basic.name);
        }
        let bytes = datatype.size;
        msg!("mpi.items-derived", count = self.count, bytes)
    }
}
