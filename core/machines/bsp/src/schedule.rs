//! When each group is in each stage. A group takes the first clocks that the memory and the AEs have free.

use super::evaluate::{Plan, spread};
use super::{Counts, Hardware};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

/// A group may be fetched once the one this far ahead of it has begun to store.
const GROUPS_IN_FLIGHT: usize = 3;
/// Finished groups are kept for this many clocks, for the chart.
const KEPT_CLOCKS: u64 = 32;

/// One clock of the memory. An access that conflicts takes several.
#[derive(Clone, Debug)]
pub struct Pass {
    pub clock: u64,
    /// Which operand it is for, and which of that operand's passes, from 0.
    pub operand: usize,
    pub nth: usize,
    /// Each AE that it serves, with the address.
    pub served: Vec<(u32, u32)>,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub statement: usize,
    /// From 1, through the whole run.
    pub number: usize,
    /// A word is in the input network in the clock after its fetch, and in the output network in the one before its store.
    pub fetches: Vec<Pass>,
    pub compute: Range<u64>,
    pub stores: Vec<Pass>,
    pub results: Vec<f64>,
}

#[derive(Clone, Default)]
pub struct Schedule {
    /// The oldest is first.
    pub groups: VecDeque<Rc<Group>>,
    pub counts: Counts,
    fetch_free: u64,
    compute_free: u64,
    store_free: u64,
}

/// Each module serves one address a pass. AEs that want the same address share it.
fn passes(
    hardware: Hardware,
    operand: usize,
    wanted: impl Iterator<Item = (u32, u32)>,
) -> Vec<Pass> {
    let mut passes: Vec<Pass> = Vec::new();
    // For each module, the passes that it is already in.
    let mut load = [0u8; 256];
    for (element, address) in wanted {
        let load = &mut load[hardware.module(address) as usize];
        let shared = passes[..usize::from(*load)]
            .iter()
            .position(|pass| pass.served.iter().any(|served| served.1 == address));
        let nth = shared.unwrap_or_else(|| usize::from(std::mem::replace(load, *load + 1)));
        if nth == passes.len() {
            passes.push(Pass {
                clock: 0,
                operand,
                nth,
                served: Vec::with_capacity(hardware.elements as usize),
            });
        }
        passes[nth].served.push((element, address));
    }
    passes
}

impl Schedule {
    /// The first clock after the last store.
    pub fn end(&self) -> u64 {
        self.store_free
    }

    pub(super) fn has_room(&self, now: u64) -> bool {
        let ahead = self.groups.iter().nth_back(GROUPS_IN_FLIGHT - 1);
        self.fetch_free <= now && ahead.is_none_or(|group| group.stores[0].clock <= now)
    }

    fn in_flight(&self) -> impl Iterator<Item = &Rc<Group>> {
        self.groups.iter().rev().take(GROUPS_IN_FLIGHT + 1)
    }

    /// Schedules these elements as one group, and returns the first clock after its last store.
    pub(super) fn add(
        &mut self,
        hardware: Hardware,
        plan: &Plan,
        elements: Range<usize>,
        now: u64,
    ) -> u64 {
        let numbered = || (0..).zip(elements.clone());
        let of_operand = |(operand, addresses): (usize, &Vec<Option<u32>>)| {
            passes(
                hardware,
                operand,
                numbered()
                    .filter_map(|(element, index)| Some((element, spread(addresses, index)?))),
            )
        };
        let mut fetches: Vec<Pass> = plan
            .fetches
            .iter()
            .enumerate()
            .flat_map(of_operand)
            .collect();
        let mut stores = passes(
            hardware,
            0,
            numbered().map(|(element, index)| (element, plan.targets[index])),
        );

        self.fetch_free = now;
        for pass in &mut fetches {
            let storing = |clock: &u64| {
                self.in_flight()
                    .any(|group| group.stores.iter().any(|store| store.clock == *clock))
            };
            pass.clock = (self.fetch_free..)
                .find(|clock| !storing(clock))
                .unwrap_or(now);
            self.fetch_free = pass.clock + 1;
        }
        let start = self
            .compute_free
            .max(fetches.last().map_or(now, |pass| pass.clock + 2));
        self.compute_free = start + u64::from(plan.clocks.max(1));
        for pass in &mut stores {
            pass.clock = self.store_free.max(self.compute_free + 1);
            self.store_free = pass.clock + 1;
        }

        self.counts.flops += u64::from(plan.flops) * elements.len() as u64;
        self.counts.compute_clocks += u64::from(plan.clocks.max(1));
        for pass in fetches.iter().chain(&stores) {
            self.counts.memory_clocks += 1;
            self.counts.conflict_clocks += u64::from(pass.nth > 0);
            self.counts.words += pass.served.len() as u64;
        }
        while self.groups.len() > GROUPS_IN_FLIGHT
            && self.groups[0]
                .stores
                .iter()
                .all(|pass| pass.clock + KEPT_CLOCKS < now)
        {
            self.groups.pop_front();
        }
        let (number, compute) = (
            self.groups.back().map_or(1, |last| last.number + 1),
            start..self.compute_free,
        );
        let results = plan.results[elements].to_vec();
        self.groups.push_back(Rc::new(Group {
            statement: plan.statement,
            number,
            fetches,
            compute,
            stores,
            results,
        }));
        self.store_free
    }

    /// Addresses with their new values.
    pub(super) fn stores_at(&self, clock: u64) -> impl Iterator<Item = (u32, f64)> {
        self.in_flight().flat_map(move |group| {
            let served = group
                .stores
                .iter()
                .filter(move |pass| pass.clock == clock)
                .flat_map(|pass| &pass.served);
            served.map(|&(element, address)| (address, group.results[element as usize]))
        })
    }
}
