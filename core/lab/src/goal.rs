//! Where a session is taking its run, and the slices of work that get it there.

use crate::debugger::Errand;
use crate::last_write::{Destination, Progress};
use crate::lens::Lens;
use crate::opening::OpeningSearch;
use crate::run::Run;
use crate::search::Search;
use lockstep_protocol::Msg;

/// The step that the session is on its way to.
pub enum Goal {
    /// The step at which the lab opens when the link names none.
    Opening {
        marked_line: Option<u32>,
    },
    /// The same, once the run is complete.
    SeekingOpening(OpeningSearch),
    Step(u64),
    /// The end of an errand for the debugger. The errand is taken out once it has begun.
    Debugger(Option<Errand>),
    /// The place that is in view, which may be a pause inside a step.
    Here,
    Search(Search),
    /// The latest write to the place that the run is watching.
    LastWrite,
}

impl Default for Goal {
    fn default() -> Self {
        Self::Opening { marked_line: None }
    }
}

impl Goal {
    /// Does one slice of work. Returns the share done, or `None` once the run is at the goal.
    pub fn approach(
        &mut self,
        run: &mut dyn Run,
        lens: &Lens,
        remark: &mut Option<Msg>,
    ) -> Option<f32> {
        if let Some(done) = run.extend(u64::MAX) {
            return Some(done);
        }
        match self {
            Self::Opening { marked_line } => {
                *self = Self::SeekingOpening(OpeningSearch::new(run, *marked_line));
                self.approach(run, lens, remark)
            }
            Self::SeekingOpening(search) => search.advance(run),
            Self::Step(step) => run.seek(*step),
            Self::Debugger(errand) => {
                if let Some(errand) = errand.take() {
                    run.begin(errand, lens);
                }
                run.travel()
            }
            Self::Here => None,
            Self::Search(search) => run.search(search),
            Self::LastWrite => match run.find_write()? {
                Progress::Searching(done) => Some(done),
                Progress::Over(answer) => {
                    *remark = Some(answer.remark);
                    *self = match answer.destination {
                        Destination::Here => Self::Here,
                        Destination::Step(step) => Self::Step(step),
                        Destination::Pause { step, statement } => {
                            Self::Debugger(Some(Errand::Restore { step, statement }))
                        }
                    };
                    Some(1.0)
                }
            },
        }
    }
}
