//! When each group is in each stage.
//!
//! A group is scheduled whole as it enters, and takes the first clocks that the memory and the AEs
//! have free. Earlier groups have already booked their stores, so its fetches fit in around them.

use super::evaluate::{Plan, spread};
use super::{Counts, Hardware};
use lockstep_parts::memory::Memory;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

/// A group may be fetched once the one this far ahead of it has begun to store.
const GROUPS_IN_FLIGHT: usize = 3;
/// Finished groups are kept for this many clocks, for the chart.
const KEPT_CLOCKS: u64 = 32;

/// One word on its way between an AE and the memory.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub element: u32,
    pub address: u32,
}

/// One clock of the memory. An access that conflicts takes several.
#[derive(Clone, Debug)]
pub struct Pass {
    pub clock: u64,
    /// Which operand it is for, from 0.
    pub operand: usize,
    /// Which of that operand's passes it is, from 0.
    pub nth: usize,
    pub served: Vec<Transfer>,
}

impl Pass {
    /// Whether several AEs get one and the same word.
    pub fn is_broadcast(&self) -> bool {
        match &self.served[..] {
            [] | [_] => false,
            [first, rest @ ..] => rest.iter().all(|word| word.address == first.address),
        }
    }

    pub fn serves(&self, address: u32) -> bool {
        self.served.iter().any(|word| word.address == address)
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub statement: usize,
    /// Groups are numbered from 1, through the whole run.
    pub number: usize,
    /// A word is in the input network in the clock after its fetch, and in the output network in
    /// the one before its store.
    pub fetches: Vec<Pass>,
    pub compute: Range<u64>,
    pub stores: Vec<Pass>,
    pub results: Vec<f64>,
}

#[derive(Clone, Default)]
pub struct Schedule {
    /// The groups in flight and those that ended lately, with the oldest first.
    pub groups: VecDeque<Rc<Group>>,
    pub counts: Counts,
    /// The clocks in which these three stages are next free.
    fetch_free: u64,
    compute_free: u64,
    store_free: u64,
}

/// Splits an access into passes. Each module serves one address in a pass, and AEs that want the
/// same address share it. The passes have no clocks yet.
fn split_into_passes(
    hardware: Hardware,
    operand: usize,
    wanted: impl Iterator<Item = Transfer>,
) -> Vec<Pass> {
    let mut passes: Vec<Pass> = Vec::new();
    // How many passes each module is already in.
    let mut loads = [0u8; 256];
    for word in wanted {
        let load = &mut loads[hardware.module(word.address) as usize];
        let earlier = &passes[..usize::from(*load)];
        let nth = match earlier.iter().position(|pass| pass.serves(word.address)) {
            Some(shared) => shared,
            None => {
                *load += 1;
                earlier.len()
            }
        };
        if nth == passes.len() {
            passes.push(Pass {
                clock: 0,
                operand,
                nth,
                served: Vec::with_capacity(hardware.elements as usize),
            });
        }
        passes[nth].served.push(word);
    }
    passes
}

impl Schedule {
    /// The first clock after the last store.
    pub fn end(&self) -> u64 {
        self.store_free
    }

    /// Whether another group may enter in this clock.
    pub(super) fn has_room(&self, now: u64) -> bool {
        let ahead = self.groups.iter().nth_back(GROUPS_IN_FLIGHT - 1);
        self.fetch_free <= now && ahead.is_none_or(|group| group.stores[0].clock <= now)
    }

    fn in_flight(&self) -> impl Iterator<Item = &Rc<Group>> {
        self.groups.iter().rev().take(GROUPS_IN_FLIGHT + 1)
    }

    /// Schedules these elements of a statement as one group.
    pub(super) fn add(
        &mut self,
        hardware: Hardware,
        plan: &Plan,
        elements: Range<usize>,
        now: u64,
    ) {
        let numbered = || (0..).zip(elements.clone());
        let mut fetches = Vec::new();
        for (operand, addresses) in plan.fetches.iter().enumerate() {
            let wanted = numbered().filter_map(|(element, index)| {
                let address = spread(addresses, index)?;
                Some(Transfer { element, address })
            });
            fetches.extend(split_into_passes(hardware, operand, wanted));
        }
        let targets = numbered().map(|(element, index)| Transfer {
            element,
            address: plan.targets[index],
        });
        let mut stores = split_into_passes(hardware, 0, targets);

        let operands_ready = self.book_fetches(&mut fetches, now);
        let start = self.compute_free.max(operands_ready);
        self.compute_free = start + u64::from(plan.clocks.max(1));
        self.book_stores(&mut stores);

        let group = Group {
            statement: plan.statement,
            number: self.groups.back().map_or(1, |last| last.number + 1),
            fetches,
            compute: start..self.compute_free,
            stores,
            results: plan.results[elements].to_vec(),
        };
        self.count(&group, plan.flops);
        self.forget_old_groups(now);
        self.groups.push_back(Rc::new(group));
    }

    /// Gives each fetch a clock in which nothing is stored. Returns when the AEs can start.
    fn book_fetches(&mut self, fetches: &mut [Pass], now: u64) -> u64 {
        self.fetch_free = now;
        let mut operands_ready = now;
        for pass in fetches {
            pass.clock = self.fetch_free;
            while self.is_storing(pass.clock) {
                pass.clock += 1;
            }
            self.fetch_free = pass.clock + 1;
            // The words spend the clock after their fetch in the input network.
            operands_ready = pass.clock + 2;
        }
        operands_ready
    }

    /// The results spend a clock in the output network before the first store.
    fn book_stores(&mut self, stores: &mut [Pass]) {
        for pass in stores {
            pass.clock = self.store_free.max(self.compute_free + 1);
            self.store_free = pass.clock + 1;
        }
    }

    fn is_storing(&self, clock: u64) -> bool {
        let mut stores = self.in_flight().flat_map(|group| &group.stores);
        stores.any(|pass| pass.clock == clock)
    }

    fn count(&mut self, group: &Group, flops_per_element: u32) {
        let counts = &mut self.counts;
        counts.flops += u64::from(flops_per_element) * group.results.len() as u64;
        counts.compute_clocks += group.compute.end - group.compute.start;
        for pass in group.fetches.iter().chain(&group.stores) {
            counts.memory_clocks += 1;
            counts.conflict_clocks += u64::from(pass.nth > 0);
            counts.words += pass.served.len() as u64;
        }
    }

    fn forget_old_groups(&mut self, now: u64) {
        let is_old = |pass: &Pass| pass.clock + KEPT_CLOCKS < now;
        while self.groups.len() > GROUPS_IN_FLIGHT && self.groups[0].stores.iter().all(is_old) {
            self.groups.pop_front();
        }
    }

    /// Whether a store to this address is booked for this clock.
    pub(super) fn stores_at(&self, clock: u64, address: u32) -> bool {
        let mut passes = self.in_flight().flat_map(|group| &group.stores);
        passes.any(|pass| pass.clock == clock && pass.serves(address))
    }

    /// Carries out the stores that are booked for this clock.
    pub(super) fn store_results(&self, clock: u64, memory: &mut Memory) {
        for group in self.in_flight() {
            for pass in group.stores.iter().filter(|pass| pass.clock == clock) {
                for word in &pass.served {
                    memory.row_mut(word.address as usize)[0] = group.results[word.element as usize];
                }
            }
        }
    }
}
