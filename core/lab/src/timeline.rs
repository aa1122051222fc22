//! Step, step back and seek for any machine, from checkpoints and replay.
//!
//! ```text
//! even checkpoints   |-------|-------|-------|-------|   kept while the run is first made
//! near checkpoints                   .   .  . ..^        halving the way to the last target
//! ```
//!
//! Steps differ in cost by thousands of times, and fuel only roughly measures it. So checkpoints are even in both.

use lockstep_parts::Machine;

const EVEN_CHECKPOINTS: usize = 112;
const NEAR_CHECKPOINTS: usize = 16;

#[derive(Clone)]
struct Moment<M> {
    step: u64,
    /// The fuel that it took to get here.
    spent: u64,
    machine: M,
}

impl<M: Machine> Moment<M> {
    /// Runs towards `target`, and returns the fuel that is left.
    fn run(&mut self, target: u64, fuel: u64) -> u64 {
        let (taken, left) = self.machine.run(target.saturating_sub(self.step), fuel);
        self.step += taken;
        self.spent = self.spent.saturating_add(fuel - left);
        left
    }

    /// Which stretch of steps it is in, and which of fuel.
    fn stretch(&self, spacing: (u64, u64)) -> (u64, u64) {
        (self.step / spacing.0, self.spent / spacing.1)
    }
}

pub struct Timeline<M> {
    /// As far as the run has ever gone.
    furthest: Moment<M>,
    /// Where the last seek got to, unless that is `furthest`.
    cursor: Option<Moment<M>>,
    even: Vec<Moment<M>>,
    /// In steps, and in fuel.
    spacing: (u64, u64),
    near: Vec<Moment<M>>,
    history_bytes: usize,
}

impl<M: Machine> Timeline<M> {
    /// Checkpoints take at most `history_bytes`, beyond the one at step 0. With 0, there is no going back.
    pub fn new(machine: M, history_bytes: usize) -> Self {
        let furthest = Moment {
            step: 0,
            spent: 0,
            machine,
        };
        let (even, spacing) = if history_bytes == 0 {
            (vec![], u64::MAX)
        } else {
            (vec![furthest.clone()], 1)
        };
        Self {
            furthest,
            cursor: None,
            even,
            spacing: (spacing, spacing),
            near: Vec::new(),
            history_bytes,
        }
    }

    pub fn steps(&self) -> u64 {
        self.furthest.step
    }

    pub fn end(&self) -> &M {
        &self.furthest.machine
    }

    pub fn step(&self) -> u64 {
        self.cursor.as_ref().unwrap_or(&self.furthest).step
    }

    pub fn now(&self) -> &M {
        &self.cursor.as_ref().unwrap_or(&self.furthest).machine
    }

    /// Every machine that is at hand without a replay, with its step, in no order.
    pub fn kept(&self) -> impl Iterator<Item = (u64, &M)> {
        let moments = self
            .even
            .iter()
            .chain(&self.near)
            .chain(&self.cursor)
            .chain([&self.furthest]);
        moments.map(|moment| (moment.step, &moment.machine))
    }

    /// Spends `fuel` on making the run longer. True once it has halted or taken `max_steps`.
    pub fn extend(&mut self, max_steps: u64, mut fuel: u64) -> bool {
        let over = |furthest: &Moment<M>| furthest.step >= max_steps || furthest.machine.halted();
        while fuel > 0 && !over(&self.furthest) {
            let due = (self.furthest.step / self.spacing.0 + 1).saturating_mul(self.spacing.0);
            fuel = self.furthest.run(due.min(max_steps), fuel);
            self.keep_even();
        }
        over(&self.furthest)
    }

    fn keep_even(&mut self) {
        while let Some(last) = self.even.last()
            && let (steps, fuel) = self.furthest.stretch(self.spacing)
            && (steps, fuel) != last.stretch(self.spacing)
        {
            if self.even.len() <= EVEN_CHECKPOINTS.min(self.quarter() * 3) {
                return self.even.push(self.furthest.clone());
            } else if self.even.len() <= EVEN_CHECKPOINTS && steps == last.step / self.spacing.0 {
                // Short of bytes, a few costly steps are not worth the checkpoints of all the others.
                return;
            }
            let finer = if steps > fuel {
                &mut self.spacing.0
            } else {
                &mut self.spacing.1
            };
            *finer = finer.saturating_mul(2);
            let mut previous = None;
            self.even.retain(|moment| {
                let own = moment.stretch(self.spacing);
                previous.replace(own) != Some(own)
            });
        }
    }

    /// How many checkpoints fit in a quarter of the budget. Near ones get one quarter, and even ones the rest.
    fn quarter(&self) -> usize {
        let (machine, kept) = (&self.furthest.machine, self.even.len() + self.near.len());
        self.history_bytes
            / 4
            / (machine.bytes() + machine.bytes_kept_by_clones() / kept.max(1)).max(1)
    }

    /// Spends `fuel` on reaching a step of the run so far. True once there.
    pub fn seek(&mut self, target: u64, mut fuel: u64) -> bool {
        if target >= self.furthest.step {
            self.cursor = None;
            return true;
        }
        self.near.retain(|moment| moment.step <= target);
        let usable = self
            .even
            .iter()
            .chain(&self.near)
            .filter(|moment| moment.step <= target);
        let Some(checkpoint) = usable.max_by_key(|moment| moment.step) else {
            return true;
        };
        let ahead = self
            .cursor
            .take()
            .filter(|cursor| (checkpoint.step..=target).contains(&cursor.step));
        let mut cursor = ahead.unwrap_or_else(|| checkpoint.clone());
        let room = NEAR_CHECKPOINTS.min(self.quarter());
        while cursor.step < target && fuel > 0 {
            let halfway = cursor.step + (target - cursor.step).div_ceil(2);
            fuel = cursor.run(halfway, fuel);
            if cursor.step == halfway && halfway < target && room > 0 {
                if self.near.len() >= room {
                    self.near.remove(0);
                }
                self.near.push(cursor.clone());
            }
        }
        self.cursor.insert(cursor).step == target
    }

    /// Spends `fuel` on going forwards a step at a time. True at `target`, or after a step that `stops`.
    pub fn run_until(&mut self, target: u64, mut fuel: u64, stops: &dyn Fn(&M) -> bool) -> bool {
        let Some(cursor) = &mut self.cursor else {
            return true;
        };
        while cursor.step < target.min(self.furthest.step) {
            if fuel == 0 {
                return false;
            }
            fuel = cursor.run(cursor.step + 1, fuel);
            if stops(&cursor.machine) {
                break;
            }
        }
        true
    }
}
