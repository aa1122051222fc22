//! `beats` and `cray1`: in order, as soon as the unit and the registers are free, chaining only at an exact cycle.

use super::{BANK_BUSY, BANKS, Cause, Convention, Timed, Timer, Unit};
use lockstep_parts::banks::banks_visited;

impl Timer {
    fn is_cray(&self) -> bool {
        self.rules.convention == Convention::Cray1
    }

    fn duration(&self, timed: &Timed) -> u64 {
        u64::from(timed.demand.length.div_ceil(self.rules.lanes)) * u64::from(timed.interval)
    }

    fn unit_free(&self, earlier: &Timed) -> u64 {
        let entered = earlier.start + self.duration(earlier);
        let free = match self.rules.convention {
            Convention::Cray1 => entered + 4,
            _ if self.rules.early_release => entered,
            _ => earlier.end,
        };
        free + u64::from(self.rules.dead_time)
    }

    fn operands_free(&self, earlier: &Timed) -> u64 {
        if self.is_cray() {
            earlier.start + self.duration(earlier).max(5)
        } else {
            earlier.end
        }
    }

    /// Each thing that holds `timed` up, apart from its operands' values, and until when.
    fn holds(&self, timed: &Timed) -> Vec<(u64, Cause)> {
        let demand = &timed.demand;
        let mut holds = Vec::new();
        let mut pipes: Vec<u64> = Vec::new();
        for earlier in &self.recent {
            let reads = |register: &u8| earlier.demand.sources.contains(&Some(*register));
            if demand.unit.shares_with(earlier.demand.unit) {
                let free = self.unit_free(earlier);
                pipes.insert(pipes.partition_point(|&other| other > free), free);
            }
            holds.extend(
                demand
                    .sources
                    .into_iter()
                    .flatten()
                    .filter(reads)
                    .map(|register| (self.operands_free(earlier), Cause::SameSource(register))),
            );
            holds.extend(
                demand
                    .result
                    .filter(reads)
                    .map(|register| (self.operands_free(earlier), Cause::Destination(register))),
            );
            holds.extend(
                demand
                    .result
                    .filter(|_| demand.result == earlier.demand.result)
                    .map(|register| (earlier.end, Cause::Destination(register))),
            );
            holds.extend(
                demand
                    .conflicts_in_memory(&earlier.demand)
                    .then_some((earlier.end, Cause::Memory)),
            );
        }
        holds.extend(
            pipes
                .get(self.rules.pipes(demand.unit) - 1)
                .map(|&free| (free, Cause::Unit)),
        );
        holds.extend((!self.rules.overlap).then_some((self.end, Cause::InSequence)));
        holds
    }

    pub(super) fn by_scoreboard(&self, timed: &mut Timed, groups: u64) {
        let (demand, rules, cray) = (timed.demand, &self.rules, self.is_cray());
        timed.ready = timed.ready.max(
            self.recent
                .back()
                .map_or(0, |last| last.start + u64::from(cray)),
        );
        let latest = self
            .holds(timed)
            .into_iter()
            .filter(|&(until, _)| until > timed.ready)
            .max_by_key(|&(until, _)| until);
        (timed.start, timed.cause) =
            latest.map_or((timed.ready, None), |(until, cause)| (until, Some(cause)));

        let producers: Vec<(u8, &Timed)> = demand
            .inputs()
            .filter_map(|register| Some((register, self.producer(register)?)))
            .collect();
        let may_chain = |producer: &Timed| {
            let allowed = !cray || (demand.unit != Unit::Store && producer.interval == 1);
            rules.chaining && allowed && producer.demand.length == demand.length
        };
        let blocks = |start: u64, producer: &Timed| {
            producer.end > start && !(may_chain(producer) && producer.first == start)
        };
        let chances = producers
            .iter()
            .flat_map(|(_, producer)| [producer.first, producer.end])
            .chain([timed.start]);
        let possible = chances.filter(|&start| {
            start >= timed.start
                && producers
                    .iter()
                    .all(|(_, producer)| !blocks(start, producer))
        });
        let start = possible.min().unwrap_or(timed.start);
        if let Some(&(register, producer)) = producers
            .iter()
            .find(|(_, producer)| start > timed.start && producer.end == start)
        {
            timed.cause = Some(if may_chain(producer) {
                Cause::MissedSlot(register)
            } else {
                Cause::Unchained(register)
            });
        }
        let mut links = producers
            .iter()
            .filter(|(_, producer)| producer.end > start)
            .map(|(_, producer)| producer.number);
        timed.chained = [links.next(), links.next()];

        if cray && demand.unit.is_memory() {
            timed.interval = demand.stride.map_or(BANK_BUSY, |stride| {
                BANK_BUSY.div_ceil(banks_visited(BANKS, stride.unsigned_abs()))
            });
        }
        let entry = u64::from(cray || demand.unit != Unit::Load || rules.load_entry);
        timed.start = start;
        timed.first = start + entry + u64::from(rules.times[demand.unit as usize]) + 1;
        timed.end = timed.first
            + if cray {
                self.duration(timed).max(5)
            } else {
                groups - 1
            };
    }
}
