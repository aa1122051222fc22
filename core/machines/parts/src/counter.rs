//! The machine of a lab whose whole state is how far it has got: hops made, blocks offered, sizes
//! tried.

use crate::Machine;

/// Counts from 0 up to a last step. The lab works out what to show from `at`.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub at: u32,
    last: u32,
}

impl Counter {
    pub fn up_to(last: u32) -> Self {
        Self { at: 0, last }
    }
}

impl Machine for Counter {
    fn halted(&self) -> bool {
        self.at == self.last
    }

    fn step(&mut self) -> u64 {
        self.at += 1;
        1
    }

    fn progress(&self) -> f32 {
        self.at as f32 / self.last as f32
    }
}
