//! `chimes`: instructions are packed in order into convoys, which never overlap.

use super::{Cause, Timed, Timer};

impl Timer {
    fn convoy(&self) -> impl Iterator<Item = &Timed> {
        self.recent
            .iter()
            .filter(|earlier| earlier.convoy == self.convoys)
    }

    /// Why `timed` cannot join the open convoy.
    fn clash(&self, timed: &Timed) -> Option<Cause> {
        let demand = &timed.demand;
        let made_here = |register: &u8| {
            self.convoy()
                .any(|earlier| earlier.demand.result == Some(*register))
        };
        let sharing = self
            .convoy()
            .filter(|earlier| demand.unit.shares_with(earlier.demand.unit))
            .count();
        (sharing >= self.rules.pipes(demand.unit))
            .then_some(Cause::Unit)
            .or(demand
                .inputs()
                .find(|register| !self.rules.chaining && made_here(register))
                .map(Cause::Unchained))
            .or(demand
                .result
                .filter(|register| {
                    made_here(register) && !demand.sources.contains(&Some(*register))
                })
                .map(Cause::Destination))
            .or(self
                .convoy()
                .any(|earlier| demand.conflicts_in_memory(&earlier.demand))
                .then_some(Cause::Memory))
    }

    pub(super) fn by_convoys(&mut self, timed: &mut Timed, groups: u64, branched: bool) {
        let rules = self.rules;
        let pays = !rules.overhead_once || self.strips <= 1;
        let opening = self
            .strip_opening
            .then_some(Cause::LoopOverhead)
            .or(branched.then_some(Cause::Branch));
        let cause = opening.or_else(|| self.clash(timed));
        let earliest = timed.ready;
        timed.ready = earliest.max(self.convoy_start);
        if cause.is_some() || self.convoys == 0 {
            let overhead = if self.strip_opening && pays {
                rules.loop_overhead
            } else {
                0
            };
            (self.convoys, self.convoy_start) = (
                self.convoys + 1,
                earliest.max(self.end + u64::from(overhead)),
            );
            timed.cause = cause.filter(|_| self.convoy_start > timed.ready);
        }
        let before = self
            .convoy()
            .map(|earlier| earlier.first)
            .max()
            .unwrap_or(self.convoy_start);
        let producers = timed
            .demand
            .inputs()
            .filter_map(|register| self.producer(register))
            .filter(|producer| producer.convoy == self.convoys);
        let links: Vec<&Timed> = producers.collect();
        let chain = links
            .iter()
            .map(|producer| producer.first)
            .max()
            .unwrap_or(self.convoy_start);
        timed.chained = [0, 1].map(|index| links.get(index).map(|producer| producer.number));
        timed.convoy = self.convoys;
        timed.start = earliest.max(if rules.sum_startups { before } else { chain });
        timed.first = timed.start
            + u64::from(if pays {
                rules.times[timed.demand.unit as usize]
            } else {
                0
            });
        timed.end = timed.first + groups + u64::from(rules.dead_time);
        if self.strips <= 1 {
            self.startup += timed.first.saturating_sub(before);
        }
    }
}
