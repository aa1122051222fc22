//! Finds the latest step that wrote a place, before the one in view.
//!
//! A machine keeps no history, so the stretches between its checkpoints are replayed under a
//! [`Watch`], the latest stretch first. The replay is of a clone: the step in view stays where it
//! is, and a run that nobody searches pays nothing.

use crate::timeline::Timeline;
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};

/// What a lab knows of one place, such as a register or a variable, while steps are replayed.
pub trait Watch<M> {
    /// What the user calls the place.
    fn name(&self) -> String;

    /// Called before each step, on the clone that is about to take it.
    fn arm(&mut self, _before: &mut M) {}

    /// What the step that led to `after` did to the place.
    fn effect(&mut self, after: &M) -> Effect;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effect {
    /// The step wrote the place, even if only with the value that it had.
    pub wrote: bool,
    /// The place began to exist in this step. Earlier writes there were to something else.
    pub created: bool,
}

impl Effect {
    /// For a place that exists throughout the run.
    pub fn wrote_if(wrote: bool) -> Self {
        Self {
            wrote,
            created: false,
        }
    }
}

pub enum Progress {
    /// This share of the earlier steps has been searched.
    Searching(f32),
    Over(Answer),
}

/// The step to show, and why.
pub struct Answer {
    pub step: u64,
    pub remark: Msg,
}

/// A search behind a pointer, so that an engine whose labs watch nothing has none of its code.
pub type WriteSearch<M> = Box<dyn FnMut(&Timeline<M>, u64) -> Progress>;

/// Each call of the result spends the fuel that it is given on searching back from step `shown`.
pub fn search<M: Machine + 'static>(watch: Box<dyn Watch<M>>, shown: u64) -> WriteSearch<M> {
    let mut search = Search {
        watch,
        shown,
        end: shown,
        replay: None,
        latest: None,
        shown_wrote: false,
        is_earliest: false,
    };
    Box::new(move |timeline, fuel| search.advance(timeline, fuel))
}

struct Search<M> {
    watch: Box<dyn Watch<M>>,
    shown: u64,
    /// The last step of the stretch that is being replayed. All later ones have been searched.
    end: u64,
    replay: Option<Replay<M>>,
    /// The latest write that has been seen in this stretch.
    latest: Option<u64>,
    shown_wrote: bool,
    /// The place was created in this stretch, so no earlier one matters.
    is_earliest: bool,
}

struct Replay<M> {
    start: u64,
    step: u64,
    machine: M,
    /// The watch has been armed for the next step, which may take several slices.
    is_armed: bool,
}

impl<M: Machine> Search<M> {
    fn advance(&mut self, timeline: &Timeline<M>, mut fuel: u64) -> Progress {
        let Some(mut replay) = self.replay.take().or_else(|| self.begin_stretch(timeline)) else {
            return Progress::Over(self.answer());
        };
        while replay.step < self.end && fuel > 0 {
            if !replay.is_armed {
                self.watch.arm(&mut replay.machine);
            }
            let ran = replay.machine.run(1, fuel);
            fuel = ran.fuel_left;
            replay.is_armed = ran.steps == 0;
            if ran.steps > 0 {
                replay.step += 1;
                let effect = self.watch.effect(&replay.machine);
                self.note(replay.step, effect);
            }
        }
        let searched = self.shown - self.end + (replay.step - replay.start);
        if replay.step < self.end {
            self.replay = Some(replay);
        } else if self.latest.is_some() || self.is_earliest {
            return Progress::Over(self.answer());
        } else {
            self.end = replay.start;
        }
        Progress::Searching(searched as f32 / self.shown as f32)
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
        // The step in view is passed over, so that asking again walks back through the writes.
        if step == self.shown {
            self.shown_wrote = effect.wrote;
        } else if effect.wrote {
            self.latest = Some(step);
        }
    }

    fn answer(&self) -> Answer {
        let name = self.watch.name();
        let remark = match self.latest {
            Some(_) => msg!("last-write.found", name),
            None if self.shown_wrote => msg!("last-write.first", name),
            None => msg!("last-write.none", name),
        };
        Answer {
            step: self.latest.unwrap_or(self.shown),
            remark,
        }
    }
}
