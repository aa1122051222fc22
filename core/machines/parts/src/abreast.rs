//! Several machines run side by side, so that they can be compared.

use crate::Machine;

/// One step of this machine is a step of every member that has not yet halted.
#[derive(Clone, Debug, PartialEq)]
pub struct Abreast<M> {
    pub machines: Vec<M>,
}

impl<M: Machine> Machine for Abreast<M> {
    fn halted(&self) -> bool {
        self.machines.iter().all(M::halted)
    }

    fn step(&mut self) -> u64 {
        let running = self.machines.iter_mut().filter(|machine| !machine.halted());
        running.map(M::step).sum()
    }

    /// The group is as far along as its slowest member.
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
