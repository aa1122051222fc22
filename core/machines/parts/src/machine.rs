//! What every machine offers to the timeline.

/// How far one call of [`Machine::run`] got.
#[derive(Clone, Copy)]
pub struct Ran {
    pub steps: u64,
    pub fuel_left: u64,
}

/// A deterministic machine that keeps no history. A clone is a checkpoint.
pub trait Machine: Clone {
    fn halted(&self) -> bool;

    /// Takes one step and returns roughly how many simple operations that cost.
    fn step(&mut self) -> u64;

    /// Takes steps until it has taken `most`, has halted, or has spent `fuel`.
    fn run(&mut self, most: u64, mut fuel: u64) -> Ran {
        let mut taken = 0;
        while taken < most && fuel > 0 && !self.halted() {
            fuel = fuel.saturating_sub(self.step().max(1));
            taken += 1;
        }
        Ran {
            steps: taken,
            fuel_left: fuel,
        }
    }

    /// The share of the run that is done.
    fn progress(&self) -> f32;

    /// The memory that a clone takes.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// The memory that this machine's clones hold and it does not. Only a machine whose clones
    /// share pages, and that counts those pages, reports any.
    fn bytes_kept_by_clones(&self) -> usize {
        0
    }
}

/// The progress of a program. Nobody knows how long a program will run, so this is the share of its
/// limit that it has spent. It is 1 only at the limit.
pub fn share_spent(spent: u64, limit: u64) -> f32 {
    if spent >= limit {
        1.0
    } else {
        (spent as f32 / limit as f32).min(0.999)
    }
}
