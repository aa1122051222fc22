//! Finds the latest step that wrote a place, by replaying the stretches between the timeline's
//! checkpoints, the latest stretch first.

use super::{Effect, Watch};
use crate::timeline::Timeline;
use lockstep_parts::Machine;

pub struct Stretches<M> {
    /// The last step that is looked at.
    last: u64,
    /// That step is the one in view. It is passed over, so that asking again walks back through the
    /// writes.
    is_last_shown: bool,
    /// The last step of the stretch that is being replayed. All later ones have been searched.
    end: u64,
    replay: Option<Replay<M>>,
    /// The place was created in this stretch, so no earlier one matters.
    is_earliest: bool,
    /// The latest write that has been seen in this stretch.
    pub latest: Option<u64>,
    pub shown_wrote: bool,
}

struct Replay<M> {
    start: u64,
    step: u64,
    machine: M,
    /// The watch has been armed for the next step, which may take several slices.
    is_armed: bool,
}

impl<M: Machine> Stretches<M> {
    pub fn new(last: u64, is_last_shown: bool) -> Self {
        Self {
            last,
            is_last_shown,
            end: last,
            replay: None,
            is_earliest: false,
            latest: None,
            shown_wrote: false,
        }
    }

    /// Spends `fuel` on the search. Returns the share done, or `None` once it is over.
    pub fn advance(
        &mut self,
        watch: &mut dyn Watch<M>,
        timeline: &Timeline<M>,
        mut fuel: u64,
    ) -> Option<f32> {
        let mut replay = self
            .replay
            .take()
            .or_else(|| self.begin_stretch(timeline))?;
        while replay.step < self.end && fuel > 0 {
            if !replay.is_armed {
                watch.arm(&mut replay.machine);
            }
            let ran = replay.machine.run(1, fuel);
            fuel = ran.fuel_left;
            replay.is_armed = ran.steps == 0;
            if ran.steps > 0 {
                replay.step += 1;
                self.note(replay.step, watch.effect(&replay.machine));
            }
        }
        let searched = self.last - self.end + (replay.step - replay.start);
        if replay.step < self.end {
            self.replay = Some(replay);
        } else if self.latest.is_some() || self.is_earliest {
            return None;
        } else {
            self.end = replay.start;
        }
        Some(searched as f32 / self.last as f32)
    }

    fn begin_stretch(&self, timeline: &Timeline<M>) -> Option<Replay<M>> {
        let earlier = timeline.kept().filter(|(step, _)| *step < self.end);
        let (start, checkpoint) = earlier.max_by_key(|(step, _)| *step)?;
        Some(Replay {
            start,
            step: start,
            machine: checkpoint.clone(),
            is_armed: false,
        })
    }

    fn note(&mut self, step: u64, effect: Effect) {
        if effect.created {
            self.latest = None;
            self.is_earliest = true;
        }
        if step == self.last && self.is_last_shown {
            self.shown_wrote = effect.wrote;
        } else if effect.wrote {
            self.latest = Some(step);
        }
    }
}
