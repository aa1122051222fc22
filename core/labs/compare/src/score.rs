//! Speedup, work and efficiency.

use super::machines::Kind;
use super::measure::Cost;

/// A machine's run at one size, beside its own serial run.
#[derive(Clone, Copy)]
pub struct Score<'a> {
    pub kind: Kind,
    pub processors: u32,
    pub parallel: &'a Cost,
    pub serial: &'a Cost,
}

impl Score<'_> {
    pub fn speedup(self) -> f64 {
        self.serial.cycles as f64 / self.parallel.cycles as f64
    }

    /// The cycles of all the processors together, whether they were busy or idle.
    pub fn work(self) -> u64 {
        u64::from(self.processors) * self.parallel.cycles
    }

    /// The speedup for each processor. The Cray-1 gains by pipelining just one, so it has none.
    pub fn efficiency(self) -> Option<f64> {
        if self.kind == Kind::Cray {
            return None;
        }
        Some(self.speedup() / f64::from(self.processors))
    }
}
