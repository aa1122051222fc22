//! Step, step back and seek for any machine, from checkpoints and replay.
//!
//! ```text
//! even checkpoints   |-------|-------|-------|-------|   kept while the run is first made
//! near checkpoints                   .   .  . ..^        halving the way to the last target
//! ```
//!
//! A machine is deterministic and a clone of it is a checkpoint, so any step can be reached by
//! replaying from the last checkpoint before it. The run is cut into stretches, and the first
//! moment of each is kept. When there are too many, the stretches are doubled in length, which
//! drops every second checkpoint; so they stay evenly spread however long the run becomes. A seek
//! also leaves checkpoints at a half, a quarter and an eighth of the way from its target, so that
//! stepping back again and again replays only a few steps each time.
//!
//! Steps differ in cost by thousands of times, and fuel only roughly measures it. So a new stretch
//! begins after a number of steps or an amount of fuel, whichever comes first.

use lockstep_parts::Machine;

const EVEN_CHECKPOINTS: usize = 112;
const NEAR_CHECKPOINTS: usize = 16;

/// A length of a run, or a place in it, in both of its measures.
#[derive(Clone, Copy, PartialEq)]
struct Extent {
    steps: u64,
    fuel: u64,
}

/// The machine as it was at one step.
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
        let ran = self.machine.run(target.saturating_sub(self.step), fuel);
        self.step += ran.steps;
        self.spent = self.spent.saturating_add(fuel - ran.fuel_left);
        ran.fuel_left
    }

    /// How many whole stretches of steps, and of fuel, lie before this moment.
    fn stretch(&self, spacing: Extent) -> Extent {
        Extent {
            steps: self.step / spacing.steps,
            fuel: self.spent / spacing.fuel,
        }
    }
}

pub struct Timeline<M> {
    /// The latest moment that the run has reached.
    furthest: Moment<M>,
    /// Where the last seek got to, unless that is `furthest`.
    cursor: Option<Moment<M>>,
    even: Vec<Moment<M>>,
    /// The length of a stretch between two even checkpoints.
    spacing: Extent,
    near: Vec<Moment<M>>,
    history_bytes: usize,
}

impl<M: Machine> Timeline<M> {
    /// Checkpoints take at most `history_bytes`, beyond the one at step 0. With 0, there is no
    /// going back.
    pub fn new(machine: M, history_bytes: usize) -> Self {
        let furthest = Moment {
            step: 0,
            spent: 0,
            machine,
        };
        let mut even = Vec::new();
        let mut spacing = u64::MAX;
        if history_bytes > 0 {
            even.push(furthest.clone());
            spacing = 1;
        }
        Self {
            furthest,
            cursor: None,
            even,
            spacing: Extent {
                steps: spacing,
                fuel: spacing,
            },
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

    /// Spends `fuel` on making the run longer. Returns true once it has halted or taken
    /// `max_steps`.
    pub fn extend(&mut self, max_steps: u64, mut fuel: u64) -> bool {
        let over = |furthest: &Moment<M>| furthest.step >= max_steps || furthest.machine.halted();
        while fuel > 0 && !over(&self.furthest) {
            let due =
                (self.furthest.step / self.spacing.steps + 1).saturating_mul(self.spacing.steps);
            fuel = self.furthest.run(due.min(max_steps), fuel);
            self.keep_even();
        }
        over(&self.furthest)
    }

    /// Keeps the latest moment if it begins a stretch, making the stretches longer until it fits.
    fn keep_even(&mut self) {
        while let Some(last) = self.even.last() {
            let latest = self.furthest.stretch(self.spacing);
            let last = last.stretch(self.spacing);
            if latest == last {
                return;
            }
            if self.even.len() <= EVEN_CHECKPOINTS.min(self.quarter() * 3) {
                self.even.push(self.furthest.clone());
                return;
            }
            // When bytes are short, a few costly steps are not worth the checkpoints of all the
            // others.
            if self.even.len() <= EVEN_CHECKPOINTS && latest.steps == last.steps {
                return;
            }
            self.lengthen_stretches();
        }
    }

    fn lengthen_stretches(&mut self) {
        let latest = self.furthest.stretch(self.spacing);
        // The measure that has cut the run into more stretches is the one that is too fine.
        if latest.steps > latest.fuel {
            self.spacing.steps = self.spacing.steps.saturating_mul(2);
        } else {
            self.spacing.fuel = self.spacing.fuel.saturating_mul(2);
        }
        let spacing = self.spacing;
        self.even.dedup_by_key(|moment| moment.stretch(spacing));
    }

    /// Sets a new budget, and drops the checkpoints that no longer fit in it.
    pub fn limit_history(&mut self, history_bytes: usize) {
        self.history_bytes = history_bytes;
        self.near.clear();
        while self.even.len() > 1 + self.quarter() * 3 {
            self.lengthen_stretches();
        }
    }

    /// How many checkpoints fit in a quarter of the budget. The near ones get one quarter, and the
    /// even ones the rest.
    fn quarter(&self) -> usize {
        let machine = &self.furthest.machine;
        let kept = (self.even.len() + self.near.len()).max(1);
        let bytes_each = machine.bytes() + machine.bytes_kept_by_clones() / kept;
        self.history_bytes / 4 / bytes_each.max(1)
    }

    /// Spends `fuel` on reaching a step of the run so far. Returns true once it is there.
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
        // The last seek may have ended nearer to the target than any checkpoint is.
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

    /// Spends `fuel` on going forwards a step at a time. Returns true at `target`, or after a step
    /// that `stops`.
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
