//! Finds the first step at which a measure reaches a value.
//!
//! The checkpoints bracket that step for free. Probes then gallop away from the step shown, since
//! most goals are near it, and bisect once a leap would cover half of what is left.

use crate::timeline::Timeline;
use lockstep_parts::Machine;

pub struct Search {
    /// Which of the view's measures is searched.
    which: u8,
    value: u64,
    /// `None` until the timeline has been looked at.
    bracket: Option<Bracket>,
}

/// The answer lies between `low` and `high`, and may be either.
struct Bracket {
    low: u64,
    high: u64,
    /// How far the next probe goes. It doubles each time.
    leap: u64,
    /// The goal lies before the step shown, so the probes start from `high`.
    backwards: bool,
}

impl Bracket {
    fn learn(&mut self, step: u64, reached: bool) {
        if reached {
            self.high = self.high.min(step);
        } else {
            self.low = self.low.max(step + 1);
        }
        // A goal that is never reached ends at the last step.
        self.low = self.low.min(self.high);
    }

    fn probe(&self) -> u64 {
        let distance = self.leap.min((self.high - self.low).div_ceil(2));
        if self.backwards {
            self.high - distance
        } else {
            self.low + distance.saturating_sub(1)
        }
    }
}

impl Search {
    pub fn new(which: u8, value: u64) -> Self {
        Self {
            which,
            value,
            bracket: None,
        }
    }

    /// Spends `fuel` on one probe. Returns the share done, or `None` once the timeline is at the
    /// answer.
    pub fn advance<M: Machine>(
        &mut self,
        timeline: &mut Timeline<M>,
        fuel: u64,
        measure: &dyn Fn(&M, u8) -> u64,
    ) -> Option<f32> {
        let reached = |machine: &M| measure(machine, self.which) >= self.value;
        let bracket = self.bracket.get_or_insert_with(|| {
            let mut bracket = Bracket {
                low: 0,
                high: timeline.steps(),
                leap: 1,
                backwards: reached(timeline.now()),
            };
            for (step, machine) in timeline.kept() {
                bracket.learn(step, reached(machine));
            }
            bracket
        });
        if timeline.seek(bracket.probe(), fuel) {
            if bracket.low == bracket.high {
                return None;
            }
            bracket.learn(timeline.step(), reached(timeline.now()));
            bracket.leap = bracket.leap.saturating_mul(2);
        }
        // Each probe takes about one binary digit off the bracket's width.
        let digits = |count: u64| (u64::BITS - count.leading_zeros()) as f32;
        Some(1.0 - digits(bracket.high - bracket.low) / digits(timeline.steps()).max(1.0))
    }
}
