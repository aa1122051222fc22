//! Finds what last wrote a place, before the step or the pause that is in view.
//!
//! A machine keeps no history, so clones of it are replayed under a [`Watch`], and a run that nobody
//! searches pays nothing. `stretches` finds the step. If that ran many statements, `statements`
//! finds the one among them, and the debugger pauses before it.

mod statements;
mod stretches;

use crate::debugger::Debugger;
use crate::run::FUEL;
use crate::timeline::Timeline;
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};
use statements::Bisection;
use stretches::Stretches;

/// What a lab knows of one place, such as a register or a variable, while steps are replayed.
pub trait Watch<M> {
    /// What the user calls the place.
    fn name(&self) -> String;

    /// Called before each step, on the clone that is about to take it.
    fn arm(&mut self, _before: &mut M) {}

    /// What the step that led to `after` did to the place.
    fn effect(&mut self, after: &M) -> Effect;

    /// Whether the user put a value there after this step, which has been replayed.
    fn is_edited_at(&self, _step: u64) -> bool {
        false
    }

    /// How often the place has been written since the watch was armed. A lab whose steps hold many
    /// statements counts that, so that the one which wrote last can be found.
    fn count(&self, _after: &M) -> u32 {
        0
    }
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

/// What is in view when a search begins.
pub struct Origin<M> {
    pub step: u64,
    /// The index of a visit of the next step, if the debugger has paused at one.
    pub pause: Option<usize>,
    /// The machine before the step that is in view, whole or in part, if that is at hand.
    pub start: Option<M>,
}

pub enum Progress {
    /// This share of the earlier steps has been searched.
    Searching(f32),
    Over(Answer),
}

/// Where to go, and why.
pub struct Answer {
    pub destination: Destination,
    pub remark: Msg,
}

pub enum Destination {
    Here,
    Step(u64),
    /// A pause inside the step after `step`. Statements count from 1.
    Pause {
        step: u64,
        statement: u32,
    },
}

/// Each call does one slice of a search. It is behind a pointer, so that an engine whose labs watch
/// nothing has none of its code.
pub type WriteSearch<M> = Box<dyn FnMut(&mut Timeline<M>, Option<&dyn Debugger<M>>) -> Progress>;

pub fn search<M: Machine + 'static>(
    mut watch: Box<dyn Watch<M>>,
    origin: Origin<M>,
) -> WriteSearch<M> {
    let mut stage = Stage::InView(origin);
    Box::new(move |timeline, debugger| stage.advance(&mut *watch, timeline, debugger))
}

enum Stage<M> {
    /// The write may be among the statements of the step that is in view.
    InView(Origin<M>),
    Earlier(Stretches<M>),
    /// This step made the write. The timeline is on its way to the one before.
    Found(u64),
    Within(Bisection<M>),
}

impl<M: Machine> Stage<M> {
    fn advance(
        &mut self,
        watch: &mut dyn Watch<M>,
        timeline: &mut Timeline<M>,
        debugger: Option<&dyn Debugger<M>>,
    ) -> Progress {
        let name = watch.name();
        let over = |destination, remark| {
            Progress::Over(Answer {
                destination,
                remark,
            })
        };
        match self {
            Self::InView(origin) => {
                let mut stretches = Stretches::new(origin.step, origin.pause.is_none());
                if let Some((start, debugger)) = origin.start.take().zip(debugger) {
                    let step = origin.step - u64::from(origin.pause.is_none());
                    let (effect, bisection) =
                        Bisection::new(step, start, origin.pause, watch, debugger);
                    if let Some(bisection) = bisection {
                        *self = Self::Within(bisection);
                        return Progress::Searching(1.0);
                    }
                    if origin.pause.is_some() && effect.created {
                        stretches = Stretches::new(0, false);
                    }
                }
                *self = Self::Earlier(stretches);
                Progress::Searching(0.0)
            }
            Self::Earlier(stretches) => {
                if let Some(done) = stretches.advance(watch, timeline, FUEL) {
                    return Progress::Searching(done);
                }
                match stretches.latest {
                    Some(step) if watch.is_edited_at(step) => {
                        return over(Destination::Step(step), msg!("last-write.edited", name));
                    }
                    Some(step) => *self = Self::Found(step),
                    None if stretches.shown_wrote => {
                        return over(Destination::Here, msg!("last-write.first", name));
                    }
                    None => return over(Destination::Here, msg!("last-write.none", name)),
                }
                Progress::Searching(1.0)
            }
            &mut Self::Found(step) => {
                if !timeline.seek(step - 1, FUEL) {
                    return Progress::Searching(1.0);
                }
                let start = timeline.now().clone();
                match debugger
                    .and_then(|debugger| Bisection::new(step - 1, start, None, watch, debugger).1)
                {
                    Some(bisection) => *self = Self::Within(bisection),
                    None => return over(Destination::Step(step), msg!("last-write.found", name)),
                }
                Progress::Searching(1.0)
            }
            Self::Within(bisection) => {
                match debugger.and_then(|debugger| bisection.advance(watch, debugger)) {
                    Some(answer) => Progress::Over(answer),
                    None => Progress::Searching(1.0),
                }
            }
        }
    }
}
