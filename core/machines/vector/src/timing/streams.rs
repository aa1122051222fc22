//! `cyber205`: memory to memory, one instruction at a time. A "register" is just a name for a stream.

use super::{Cause, Timed, Timer, Unit};

impl Timer {
    /// The last instruction, if this one makes a linked triad with it: one multiplication, one addition, one scalar.
    fn triad(&self, timed: &Timed) -> Option<&Timed> {
        let last = self
            .recent
            .iter()
            .rfind(|earlier| earlier.end > earlier.start)?;
        let (ours, theirs) = (&timed.demand, &last.demand);
        let paired = matches!(
            (theirs.unit, ours.unit),
            (Unit::Multiply, Unit::Add) | (Unit::Add, Unit::Multiply)
        );
        let streams = ours.sources.iter().chain(&theirs.sources).flatten().count();
        let linked = paired
            && streams <= 3
            && ours.sources.contains(&theirs.result)
            && last.chained[0].is_none();
        (self.rules.chaining && linked).then_some(last)
    }

    pub(super) fn by_streams(&self, timed: &mut Timed, groups: u64) {
        let demand = timed.demand;
        timed.ready = timed
            .ready
            .max(self.recent.back().map_or(0, |last| last.start));
        // A store of what an arithmetic instruction has made is that instruction's own output.
        let made = demand.sources[0]
            .and_then(|register| self.producer(register))
            .is_some_and(|producer| !producer.demand.unit.is_memory());
        let streamed = demand.stride == Some(1) && (demand.unit == Unit::Load || made);
        if streamed {
            (timed.start, timed.first, timed.end) = (timed.ready, timed.ready, timed.ready);
        } else if let Some(&Timed {
            number,
            start,
            first,
            end,
            ..
        }) = self.triad(timed)
        {
            (
                timed.ready,
                timed.start,
                timed.first,
                timed.end,
                timed.chained[0],
            ) = (start, start, first, end, Some(number));
        } else {
            // A gather or a scatter moves 40 million words a second: four in five cycles.
            let scattered = demand.unit.is_memory() && demand.stride != Some(1);
            timed.start = timed.ready.max(self.end);
            timed.cause = (timed.start > timed.ready).then_some(Cause::InSequence);
            timed.first = timed.start + u64::from(self.rules.startup);
            timed.end = timed.first
                + if scattered {
                    (5 * u64::from(demand.length)).div_ceil(4)
                } else {
                    groups
                }
                + u64::from(self.rules.dead_time);
        }
    }
}
