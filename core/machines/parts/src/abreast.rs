//! Machines that are compared: each step is a step of every one that has not halted.

use crate::Machine;

#[derive(Clone, Debug, PartialEq)]
pub struct Abreast<M> {
    pub machines: Vec<M>,
}

impl<M: Machine> Machine for Abreast<M> {
    fn halted(&self) -> bool {
        self.machines.iter().all(M::halted)
    }

    fn step(&mut self) -> u64 {
        self.machines
            .iter_mut()
            .filter(|machine| !machine.halted())
            .map(M::step)
            .sum()
    }

    fn progress(&self) -> f32 {
        self.machines
            .iter()
            .filter(|machine| !machine.halted())
            .map(M::progress)
            .fold(1.0, f32::min)
    }

    fn bytes(&self) -> usize {
        self.machines.iter().map(M::bytes).sum()
    }
}
