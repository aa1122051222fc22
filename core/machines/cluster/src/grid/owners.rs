//! When a machine's owner comes and goes. Nothing that the grid does changes it, so every policy
//! meets the same owners.

use super::{Habits, Visit};
use oorandom::Rand32;

const NEVER: Visit = Visit {
    from: f64::INFINITY,
    until: f64::INFINITY,
};

#[derive(Clone)]
pub struct Owner {
    /// The visit that is under way, or else the next. It may start at infinity.
    pub visit: Visit,
    random: Rand32,
    /// How many of the known visits have been used.
    used: usize,
}

impl Owner {
    pub fn new(machine: usize, known: &[Visit], habits: Habits) -> Self {
        let random = Rand32::new(u64::from(habits.seed) << 32 | machine as u64);
        let mut owner = Self {
            visit: Visit {
                from: 0.0,
                until: 0.0,
            },
            random,
            used: 0,
        };
        owner.plan_next(known, habits);
        owner
    }

    /// Draws a length in whole seconds, evenly from `least` to 1.5 times the mean.
    fn draw(&mut self, mean: f64, least: f64) -> f64 {
        let factor = least + (1.5 - least) * f64::from(self.random.rand_float());
        (mean * factor).round().max(1.0)
    }

    fn draw_visit(&mut self, Habits { share, stay, .. }: Habits) -> Visit {
        let left_at = self.visit.until;
        let mean_absence = stay * (1.0 - share) / share;
        // The run begins part of the way through an absence, so the first may be very short.
        let least = if left_at == 0.0 { 0.0 } else { 0.5 };
        let from = left_at + self.draw(mean_absence, least);
        let until = from + self.draw(stay, 0.5);
        Visit { from, until }
    }

    /// Plans the earlier of a random visit and the next known one. Known visits that overlap it
    /// lengthen it.
    pub fn plan_next(&mut self, known: &[Visit], habits: Habits) {
        self.visit = if habits.share > 0.0 {
            self.draw_visit(habits)
        } else {
            NEVER
        };
        if let Some(&next) = known.get(self.used)
            && next.from <= self.visit.from
        {
            self.visit = next;
        }
        while let Some(next) = known.get(self.used)
            && next.from <= self.visit.until
        {
            self.visit.until = self.visit.until.max(next.until);
            self.used += 1;
        }
    }
}
