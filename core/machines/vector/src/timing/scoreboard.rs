//! The `beats` and `cray1` conventions, in which a scoreboard issues instructions in order.
//!
//! A running instruction reserves its unit, the registers that it reads and the register that it
//! writes. A new instruction first waits for every reservation that is in its way, and then for its
//! operands. It can take an operand in one of two ways: whole, once the producer has ended, or by
//! chaining, in the one cycle in which the producer's first element comes out. That cycle is the
//! Cray-1's chain slot. An instruction that is still held up then has missed the slot, and must
//! wait for the whole register.

use super::{BANK_BUSY, BANKS, CRAY_UNIT_RECOVERY, Cause, Convention, Demand, Timed, Timer, Unit};
use lockstep_parts::banks::banks_visited;

/// The Cray-1 times a vector that is shorter than this as if it had this many elements.
const CRAY_SHORTEST_VECTOR: u64 = 5;

/// A reservation that is in an instruction's way.
struct Hazard {
    until: u64,
    cause: Cause,
}

/// A register that an instruction reads, with the earlier instruction that writes it.
struct Dependence<'a> {
    register: u8,
    producer: &'a Timed,
    may_chain: bool,
}

impl Dependence<'_> {
    fn allows_start(&self, cycle: u64) -> bool {
        cycle >= self.producer.end || (self.may_chain && cycle == self.producer.first)
    }

    fn cause(&self) -> Cause {
        if self.may_chain {
            Cause::MissedSlot(self.register)
        } else {
            Cause::Unchained(self.register)
        }
    }
}

impl Timer {
    pub(super) fn by_scoreboard(&self, timed: &mut Timed, groups: u64) {
        let demand = timed.demand;
        if let Some(last) = self.recent.back() {
            // The Cray-1 issues one instruction in a cycle.
            let next_issue = last.start + u64::from(self.is_cray());
            timed.ready = timed.ready.max(next_issue);
        }
        timed.start = timed.ready;
        let hazards = self.hazards(&demand);
        if let Some(latest) = hazards.iter().max_by_key(|hazard| hazard.until)
            && latest.until > timed.ready
        {
            timed.start = latest.until;
            timed.cause = Some(latest.cause);
        }
        self.wait_for_operands(timed);

        // A result spends a cycle entering its unit and another leaving it.
        let enters = self.is_cray() || demand.unit != Unit::Load || self.rules.load_entry;
        let unit_time = u64::from(self.rules.times[demand.unit as usize]);
        timed.first = timed.start + u64::from(enters) + unit_time + 1;
        if self.is_cray() {
            timed.interval = cray_interval(&demand);
            timed.end = timed.first + self.duration(timed).max(CRAY_SHORTEST_VECTOR);
        } else {
            timed.end = timed.first + groups - 1;
        }
    }

    fn is_cray(&self) -> bool {
        self.rules.convention == Convention::Cray1
    }

    /// The cycles that it takes for all of an instruction's elements to enter its unit.
    fn duration(&self, timed: &Timed) -> u64 {
        u64::from(timed.demand.length.div_ceil(self.rules.lanes)) * u64::from(timed.interval)
    }

    /// When an instruction releases its unit.
    fn unit_free(&self, earlier: &Timed) -> u64 {
        let entered = earlier.start + self.duration(earlier);
        let free = if self.is_cray() {
            entered + CRAY_UNIT_RECOVERY
        } else if self.rules.early_release {
            entered
        } else {
            earlier.end
        };
        free + u64::from(self.rules.dead_time)
    }

    /// When an instruction releases the registers that it reads.
    fn operands_free(&self, earlier: &Timed) -> u64 {
        if self.is_cray() {
            earlier.start + self.duration(earlier).max(CRAY_SHORTEST_VECTOR)
        } else {
            earlier.end
        }
    }

    /// Everything that holds an instruction up, apart from its operands' values. Of hazards that
    /// end together, the last in the list is the one that is reported.
    fn hazards(&self, demand: &Demand) -> Vec<Hazard> {
        let mut hazards = Vec::new();
        let mut add = |until, cause| hazards.push(Hazard { until, cause });
        // When each user of this instruction's unit releases it, latest first.
        let mut releases: Vec<u64> = Vec::new();
        for earlier in &self.recent {
            if demand.unit.shares_with(earlier.demand.unit) {
                let free = self.unit_free(earlier);
                releases.insert(releases.partition_point(|&other| other > free), free);
            }
            for register in demand.sources.into_iter().flatten() {
                if earlier.demand.reads(register) {
                    add(self.operands_free(earlier), Cause::SameSource(register));
                }
            }
            if let Some(register) = demand.result {
                if earlier.demand.reads(register) {
                    add(self.operands_free(earlier), Cause::Destination(register));
                }
                if earlier.demand.result == Some(register) {
                    add(earlier.end, Cause::Destination(register));
                }
            }
            if demand.conflicts_in_memory(&earlier.demand) {
                add(earlier.end, Cause::Memory);
            }
        }
        // With n pipes, one is free once all but the n − 1 latest users have released theirs.
        if let Some(&free) = releases.get(self.rules.pipes(demand.unit) - 1) {
            add(free, Cause::Unit);
        }
        if !self.rules.overlap {
            add(self.end, Cause::InSequence);
        }
        hazards
    }

    fn dependences(&self, demand: &Demand) -> Vec<Dependence<'_>> {
        let mut dependences = Vec::new();
        for register in demand.inputs() {
            let Some(producer) = self.producer(register) else {
                continue;
            };
            // The Cray-1 chains neither into a store nor out of a load that bank conflicts slow.
            let cray_refuses =
                self.is_cray() && (demand.unit == Unit::Store || producer.interval != 1);
            let may_chain =
                self.rules.chaining && !cray_refuses && producer.demand.length == demand.length;
            dependences.push(Dependence {
                register,
                producer,
                may_chain,
            });
        }
        dependences
    }

    /// Puts the start off to the first cycle in which every operand is whole or in its chain slot.
    fn wait_for_operands(&self, timed: &mut Timed) {
        let dependences = self.dependences(&timed.demand);
        let producers = || dependences.iter().map(|dependence| dependence.producer);
        let suits_all = |cycle| dependences.iter().all(|each| each.allows_start(cycle));
        let start = producers()
            .flat_map(|producer| [producer.first, producer.end])
            .chain([timed.start])
            .filter(|&cycle| cycle >= timed.start && suits_all(cycle))
            .min()
            .unwrap_or(timed.start);
        if start > timed.start
            && let Some(awaited) = dependences.iter().find(|each| each.producer.end == start)
        {
            timed.cause = Some(awaited.cause());
        }
        timed.start = start;

        let still_running = producers().filter(|producer| producer.end > start);
        for (link, producer) in timed.chained.iter_mut().zip(still_running) {
            *link = Some(producer.number);
        }
    }
}

/// The cycles between elements on the Cray-1. An access that keeps to a few banks has to wait for
/// them, and an indexed one is taken to wait every time.
fn cray_interval(demand: &Demand) -> u32 {
    if !demand.unit.is_memory() {
        return 1;
    }
    match demand.stride {
        Some(stride) => BANK_BUSY.div_ceil(banks_visited(BANKS, stride.unsigned_abs())),
        None => BANK_BUSY,
    }
}
