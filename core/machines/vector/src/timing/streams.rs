//! The `cyber205` convention: memory to memory, one instruction at a time.
//!
//! The Cyber 205 has no vector registers, so a "register" is just a name for a stream of operands.
//! Loading or storing consecutive words is part of the arithmetic instruction, and takes no time of
//! its own. The only overlap is the linked triad, in which a multiplication and an addition run as
//! one instruction if one of their three operands is a scalar.

use super::{Cause, Demand, Timed, Timer, Unit};

impl Timer {
    pub(super) fn by_streams(&self, timed: &mut Timed, groups: u64) {
        let demand = timed.demand;
        if let Some(last) = self.recent.back() {
            timed.ready = timed.ready.max(last.start);
        }
        if self.is_stream(&demand) {
            timed.start = timed.ready;
            timed.first = timed.ready;
            timed.end = timed.ready;
            return;
        }
        if let Some(partner) = self.triad_partner(&demand) {
            timed.ready = partner.start;
            timed.start = partner.start;
            timed.first = partner.first;
            timed.end = partner.end;
            timed.chained[0] = Some(partner.number);
            return;
        }

        timed.start = timed.ready.max(self.end);
        if timed.start > timed.ready {
            timed.cause = Some(Cause::InSequence);
        }
        let is_scattered = demand.unit.is_memory() && demand.stride != Some(1);
        let flowing = if is_scattered {
            // A gather or a scatter moves 40 million words a second, which is four in five cycles.
            (5 * u64::from(demand.length)).div_ceil(4)
        } else {
            groups
        };
        timed.first = timed.start + u64::from(self.rules.startup);
        timed.end = timed.first + flowing + u64::from(self.rules.dead_time);
    }

    /// Whether this is only the input or the output of an arithmetic instruction.
    fn is_stream(&self, demand: &Demand) -> bool {
        if demand.stride != Some(1) {
            return false;
        }
        if demand.unit == Unit::Load {
            return true;
        }
        let producer = demand.sources[0].and_then(|register| self.producer(register));
        producer.is_some_and(|producer| !producer.demand.unit.is_memory())
    }

    /// The last instruction that took any time, if this one makes a linked triad with it.
    fn triad_partner(&self, ours: &Demand) -> Option<&Timed> {
        if !self.rules.chaining {
            return None;
        }
        let last = self
            .recent
            .iter()
            .rfind(|earlier| earlier.end > earlier.start)?;
        let theirs = &last.demand;
        let units_pair = matches!(
            (theirs.unit, ours.unit),
            (Unit::Multiply, Unit::Add) | (Unit::Add, Unit::Multiply)
        );
        let streams = ours.sources.iter().chain(&theirs.sources).flatten().count();
        let takes_its_result = ours.sources.contains(&theirs.result);
        let is_unlinked = last.chained[0].is_none();
        (units_pair && streams <= 3 && takes_its_result && is_unlinked).then_some(last)
    }
}
