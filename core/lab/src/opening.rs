//! Finds the step at which a link opens if it names none.
//!
//! A lab names a stretch of its run, and says of each step how much there is to see. An [`OpeningSearch`]
//! replays the start of that stretch, and keeps the first of the best steps. The same rule serves
//! the examples and the user's own programs. Where it would miss an example's point, a [`Mark`]
//! names the line, and the rule chooses among the steps that run it.

use crate::run::{FUEL, Run};
use std::ops::Range;

/// A search looks at no more steps than this, and spends no more fuel, however large the run is.
const MOST_STEPS: u64 = 500;
const MOST_FUEL: u64 = 20 * FUEL;

/// Where a run may open. A step past the end stands for the last.
pub struct Opening {
    /// The steps to choose from, by [`View::interest`](crate::View::interest).
    pub among: Range<u64>,
    /// The step to take if none of those has anything to see.
    pub otherwise: u64,
}

impl Opening {
    pub const END: Self = Self::at(u64::MAX);
    /// The best of the run's early steps, or else its end.
    pub const EARLY: Self = Self::best_from(1);

    pub const fn at(step: u64) -> Self {
        Self {
            among: 0..0,
            otherwise: step,
        }
    }

    /// The best of the steps that soon follow, or else the end.
    pub const fn best_from(step: u64) -> Self {
        Self {
            among: step..u64::MAX,
            otherwise: u64::MAX,
        }
    }
}

/// How much there is to see at a step.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interest {
    /// Ranks the kinds of thing that can happen. At 0, a step is chosen only for its marked line.
    pub kind: u8,
    /// Decides among the steps of one kind.
    pub degree: u64,
}

impl Interest {
    pub const NONE: Self = Self::of_kind(0);

    pub const fn of_kind(kind: u8) -> Self {
        Self { kind, degree: 0 }
    }
}

/// Where an example makes its point, if the lab's rule or its first tab would miss it.
pub struct Mark {
    pub example: &'static str,
    /// The line of the program, counting from 1. An example never changes, so neither does this.
    pub line: Option<u32>,
    /// The tab of the workbench.
    pub tab: Option<&'static str>,
}

impl Mark {
    pub const fn line(example: &'static str, line: u32) -> Self {
        Self {
            example,
            line: Some(line),
            tab: None,
        }
    }

    pub const fn tab(example: &'static str, tab: &'static str) -> Self {
        Self {
            example,
            line: None,
            tab: Some(tab),
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Score {
    is_marked: bool,
    interest: Interest,
}

pub(crate) struct OpeningSearch {
    /// The steps that have yet to be looked at.
    ahead: Range<u64>,
    marked_line: Option<u32>,
    /// How much fuel the run may have spent at the last step to look at. It is known at the first.
    fuel_limit: Option<u64>,
    best: Option<Score>,
    best_step: u64,
}

impl OpeningSearch {
    /// The run must be complete.
    pub fn new(run: &dyn Run, marked_line: Option<u32>) -> Self {
        let Opening { among, otherwise } = run.opening();
        let end = among.end.min(run.steps() + 1);
        Self {
            ahead: among.start..end.min(among.start.saturating_add(MOST_STEPS)),
            marked_line,
            fuel_limit: None,
            best: None,
            best_step: otherwise,
        }
    }

    /// Does one slice of work. Returns the share done, or `None` once the run is at the best step.
    pub fn advance(&mut self, run: &mut dyn Run) -> Option<f32> {
        if self.ahead.is_empty() {
            return run.seek(self.best_step);
        }
        if let Some(done) = run.seek(self.ahead.start) {
            return Some(done);
        }
        self.look(run);
        self.ahead.start += 1;
        let spent = run.fuel_spent();
        let limit = spent.saturating_add(MOST_FUEL);
        if spent > *self.fuel_limit.get_or_insert(limit) {
            self.ahead = 0..0;
        }
        Some(run.step() as f32 / (run.steps() + 1) as f32)
    }

    fn look(&mut self, run: &dyn Run) {
        let score = Score {
            is_marked: self.marked_line.is_some() && self.marked_line == run.line_just_run(),
            interest: run.interest(),
        };
        let has_something_to_see = score.is_marked || score.interest.kind > 0;
        if has_something_to_see && Some(score) > self.best {
            self.best = Some(score);
            self.best_step = run.step();
        }
    }
}
