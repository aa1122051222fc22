//! Finds the statement that made a step's last write to a place.
//!
//! The step is run again and again, each time up to one of its visits. The count of the writes so
//! far never falls, so the first visit by which all of them have been made can be bisected for.

use super::{Answer, Destination, Effect, Watch};
use crate::debugger::{Debugger, Visit, VisitKind, step_until};
use lockstep_parts::Machine;
use lockstep_protocol::msg;

pub struct Bisection<M> {
    /// The step before the one that wrote, and the machine there.
    step: u64,
    start: M,
    visits: Vec<Visit>,
    writes: u32,
    /// The wanted visit is `low`, `high` or one between. One past the last stands for the step's end.
    low: usize,
    high: usize,
}

struct Trial {
    effect: Effect,
    writes: u32,
    visits: Vec<Visit>,
}

/// Runs the step after `start` under the watch, up to a visit or to its end.
fn try_until<M: Machine>(
    start: &M,
    visit: Option<usize>,
    watch: &mut dyn Watch<M>,
    debugger: &dyn Debugger<M>,
) -> Option<Trial> {
    let mut machine = start.clone();
    watch.arm(&mut machine);
    let visits = step_until(debugger, &mut machine, visit)?.to_vec();
    Some(Trial {
        effect: watch.effect(&machine),
        writes: watch.count(&machine),
        visits,
    })
}

impl<M: Machine> Bisection<M> {
    /// Returns what the step after `start` does to the place, up to any `pause`. There is a
    /// bisection too if it writes the place, and a statement says more than the whole step would.
    pub fn new(
        step: u64,
        start: M,
        pause: Option<usize>,
        watch: &mut dyn Watch<M>,
        debugger: &dyn Debugger<M>,
    ) -> (Effect, Option<Self>) {
        let Some(Trial {
            effect,
            writes,
            visits,
        }) = try_until(&start, pause, watch, debugger)
        else {
            return (Effect::default(), None);
        };
        let statements = visits
            .iter()
            .filter(|visit| visit.kind != VisitKind::Midway);
        if !effect.wrote || writes == 0 || pause.is_none() && statements.count() < 2 {
            return (effect, None);
        }
        let bisection = Self {
            step,
            start,
            writes,
            low: 0,
            high: pause.unwrap_or(visits.len()),
            visits,
        };
        (effect, Some(bisection))
    }

    /// Makes one trial, or returns the answer if none is needed.
    pub fn advance(
        &mut self,
        watch: &mut dyn Watch<M>,
        debugger: &dyn Debugger<M>,
    ) -> Option<Answer> {
        if self.low == self.high {
            return Some(self.answer(watch.name()));
        }
        let middle = self.low.midpoint(self.high);
        let trial = try_until(&self.start, Some(middle), watch, debugger);
        if trial.is_some_and(|trial| trial.writes == self.writes) {
            self.high = middle;
        } else {
            self.low = middle + 1;
        }
        None
    }

    fn answer(&self, name: String) -> Answer {
        let Some(before) = self.low.checked_sub(1) else {
            return Answer {
                destination: Destination::Step(self.step),
                remark: msg!("last-write.soon", name),
            };
        };
        // A thread that takes over in the middle of a statement of its own may be the writer.
        let after = self.visits.get(self.low);
        let is_certain = after.is_none_or(|after| after.worker == self.visits[before].worker);
        Answer {
            destination: Destination::Pause {
                step: self.step,
                statement: self.low as u32,
            },
            remark: if is_certain {
                msg!("last-write.next", name)
            } else {
                msg!("last-write.soon", name)
            },
        }
    }
}
