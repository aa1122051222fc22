//! The `chimes` convention, from Hennessy and Patterson's model of vector execution time.
//!
//! A convoy is a set of instructions that can run together, and a chime is the time that one takes:
//! about a cycle for each element. Instructions join the open convoy in order, until one meets a
//! structural hazard, or a dependence that chaining does not cover. That one opens the next convoy,
//! which starts when the last has ended, so convoys never overlap. Within a convoy, a chained
//! instruction starts when its operands' first elements are out.

use super::{Cause, Demand, Timed, Timer};

impl Timer {
    pub(super) fn by_convoys(&mut self, timed: &mut Timed, groups: u64, branched: bool) {
        let rules = self.rules;
        let earliest = timed.ready;
        timed.ready = earliest.max(self.convoy_start);
        let cause = self.reason_for_new_convoy(&timed.demand, branched);
        if cause.is_some() || self.convoys == 0 {
            self.open_convoy(earliest);
            if self.convoy_start > timed.ready {
                timed.cause = cause;
            }
        }
        timed.convoy = self.convoys;

        let links: Vec<&Timed> = timed
            .demand
            .inputs()
            .filter_map(|register| self.producer(register))
            .filter(|producer| producer.convoy == self.convoys)
            .collect();
        for (link, producer) in timed.chained.iter_mut().zip(&links) {
            *link = Some(producer.number);
        }
        let operands_flowing = self.all_flowing(links.into_iter());
        let convoy_flowing = self.all_flowing(self.convoy());

        let waits_until = if rules.sum_startups {
            convoy_flowing
        } else {
            operands_flowing
        };
        timed.start = earliest.max(waits_until);
        timed.first = timed.start;
        if self.pays_overheads() {
            timed.first += u64::from(rules.times[timed.demand.unit as usize]);
        }
        timed.end = timed.first + groups + u64::from(rules.dead_time);
        if self.strips <= 1 {
            self.startup += timed.first.saturating_sub(convoy_flowing);
        }
    }

    /// The instructions of the open convoy.
    fn convoy(&self) -> impl Iterator<Item = &Timed> {
        self.recent
            .iter()
            .filter(|earlier| earlier.convoy == self.convoys)
    }

    /// When all these members of the open convoy have delivered their first results.
    fn all_flowing<'a>(&self, members: impl Iterator<Item = &'a Timed>) -> u64 {
        let firsts = members.map(|member| member.first);
        firsts.max().unwrap_or(self.convoy_start)
    }

    fn pays_overheads(&self) -> bool {
        !self.rules.overhead_once || self.strips <= 1
    }

    fn open_convoy(&mut self, earliest: u64) {
        let mut start = self.end;
        if self.strip_opening && self.pays_overheads() {
            start += u64::from(self.rules.loop_overhead);
        }
        self.convoys += 1;
        self.convoy_start = earliest.max(start);
    }

    /// Why an instruction cannot join the open convoy, if it cannot.
    fn reason_for_new_convoy(&self, demand: &Demand, branched: bool) -> Option<Cause> {
        if self.strip_opening {
            return Some(Cause::LoopOverhead);
        }
        if branched {
            return Some(Cause::Branch);
        }
        let members = || self.convoy().map(|member| &member.demand);
        let sharing = members().filter(|member| demand.unit.shares_with(member.unit));
        if sharing.count() >= self.rules.pipes(demand.unit) {
            return Some(Cause::Unit);
        }
        let is_written_here = |register| members().any(|member| member.result == Some(register));
        if !self.rules.chaining
            && let Some(register) = demand.inputs().find(|&register| is_written_here(register))
        {
            return Some(Cause::Unchained(register));
        }
        if let Some(register) = demand.result
            && is_written_here(register)
            && !demand.reads(register)
        {
            return Some(Cause::Destination(register));
        }
        if members().any(|member| demand.conflicts_in_memory(member)) {
            return Some(Cause::Memory);
        }
        None
    }
}
