//! When a machine's owner comes and goes. Nothing that the grid does changes it, so every policy meets the same owners.

use super::Habits;
use oorandom::Rand32;

#[derive(Clone)]
pub struct Owner {
    /// The visit that is under way, or else the next. It may start at infinity.
    pub visit: (f64, f64),
    random: Rand32,
    /// How many of the known visits have been used.
    used: usize,
}

impl Owner {
    pub fn new(machine: usize, known: &[(f64, f64)], habits: Habits) -> Self {
        let random = Rand32::new(u64::from(habits.seed) << 32 | machine as u64);
        let mut owner = Self {
            visit: (0.0, 0.0),
            random,
            used: 0,
        };
        owner.plan_next(known, habits);
        owner
    }

    /// Whole seconds, spread evenly from `least` to 1.5 times the mean.
    fn draw(&mut self, mean: f64, least: f64) -> f64 {
        (mean * (least + (1.5 - least) * f64::from(self.random.rand_float())))
            .round()
            .max(1.0)
    }

    /// The earlier of a random visit and the next known one. Known visits that overlap it lengthen it.
    pub fn plan_next(&mut self, known: &[(f64, f64)], habits: Habits) {
        let (left, Habits { share, stay, .. }) = (self.visit.1, habits);
        self.visit = (f64::INFINITY, f64::INFINITY);
        if share > 0.0 {
            // The run begins part of the way through an absence.
            let back = left
                + self.draw(
                    stay * (1.0 - share) / share,
                    if left == 0.0 { 0.0 } else { 0.5 },
                );
            self.visit = (back, back + self.draw(stay, 0.5));
        }
        if let Some(&first) = known.get(self.used).filter(|first| first.0 <= self.visit.0) {
            self.visit = first;
        }
        while let Some(next) = known.get(self.used).filter(|next| next.0 <= self.visit.1) {
            self.visit.1 = self.visit.1.max(next.1);
            self.used += 1;
        }
    }
}
