//! Counts the traffic of a warp's access, and tells the timing model what it cost.

use super::access::WarpContext;
use super::counts::Traffic;
use super::timing::{Cost, Path};
use super::traffic;
use lockstep_vm::fault::Touch;
use lockstep_vm::memory::Kind;

/// From Kepler on, the sectors of one cache line go through the SM's memory unit together.
const LINE_BYTES: u32 = 128;

impl WarpContext<'_> {
    /// Adds the access to its statement's counts, and to the warp's trace if it has one.
    #[inline(always)]
    pub fn count(&mut self, statement: u32, mask: u32, size: u32, touch: Touch) {
        let traced = self.log.trace.is_some();
        // Atomics on one address take turns.
        let turns = if traced && touch == Touch::Atomic {
            traffic::spread(&self.at, mask).most_on_one
        } else {
            1
        };
        let cost = match self.object.kind {
            Kind::Shared => self.count_shared(statement, mask, size).at_least(turns),
            kind if kind.is_global() => self
                .count_global(statement, mask, size, touch)
                .at_least(turns),
            _ if !traced => return,
            Kind::Local => Cost {
                path: Path::Local,
                passes: size.div_ceil(4),
                bytes: size * mask.count_ones(),
            },
            _ => Cost {
                path: Path::Constant,
                passes: traffic::spread(&self.at, mask).distinct,
                bytes: 0,
            },
        };
        if let Some(trace) = &mut self.log.trace {
            trace.charge(cost, touch);
        }
    }

    #[inline(always)]
    fn count_shared(&mut self, statement: u32, mask: u32, size: u32) -> Cost {
        let passes = traffic::passes(self.settings.device.capability, &self.at, mask, size);
        self.launch.counts[statement as usize].shared.add(Traffic {
            requests: 1,
            cost: passes.taken.into(),
            spent: passes.taken.into(),
            needed: passes.least.into(),
            worst: passes.conflict_ways(),
        });
        Cost {
            path: Path::Shared,
            passes: passes.taken,
            bytes: 0,
        }
    }

    /// The cost is only worked out for a warp that is traced.
    #[inline(always)]
    fn count_global(&mut self, statement: u32, mask: u32, size: u32, touch: Touch) -> Cost {
        let capability = self.settings.device.capability;
        let traced = self.log.trace.is_some();
        let mut cost = Cost {
            path: Path::Global,
            passes: 0,
            bytes: 0,
        };
        let mut transactions = 0;
        let mut moved = 0;
        let mut last_line = u32::MAX;
        traffic::transactions(capability, &self.at, mask, size, &mut |transaction| {
            transactions += 1;
            moved += transaction.bytes;
            if !traced {
                return;
            }
            let line = transaction.start / LINE_BYTES;
            cost.passes += u32::from(line != last_line || !traffic::uses_sectors(capability));
            last_line = line;
            let is_hit = touch == Touch::Read && self.launch.cache.read(transaction.start);
            if !is_hit {
                cost.bytes += transaction.bytes;
            }
        });
        self.launch.counts[statement as usize].global.add(Traffic {
            requests: 1,
            cost: transactions,
            spent: moved.into(),
            needed: moved.min(size * mask.count_ones()).into(),
            worst: 0,
        });
        cost
    }
}
