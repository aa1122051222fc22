//! The machine's memory and loop variables, as a debugger reads and writes them.

use super::evaluate::Evaluator;
use super::{Bsp, Fault, Kind};
use lockstep_parts::pokes::{Location, Pokeable, Pokes};
use std::rc::Rc;

/// A word's bits are those of its `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Store {
    /// The loop variables, by their index in the program.
    Variables,
    Memory,
}

impl Bsp {
    /// Lets the groups that have yet to be fetched see a word that was poked.
    ///
    /// An assignment is worked out when it is taken up, so it is worked out again, from the words
    /// that it saw then. Its shape was settled at that time, and stays.
    fn plan_again(&mut self, address: usize, word: f64) {
        let Some(feed) = &mut self.feeding else {
            return;
        };
        let statement = feed.plan.statement;
        let (Some(operands), Kind::Assign(target, value)) =
            (&mut feed.operands, &self.program.statements[statement].kind)
        else {
            return;
        };
        operands.memory.row_mut(address)[0] = word;
        let mut evaluator = Evaluator {
            hardware: self.hardware,
            program: &self.program,
            memory: &operands.memory,
            variables: &operands.variables,
            words_read: &mut 0,
        };
        match evaluator.plan(statement, target, value) {
            Ok(plan) if plan.targets == feed.plan.targets => feed.plan = Rc::new(plan),
            Ok(_) => {}
            Err(kind) => self.fault = Some(Fault { statement, kind }),
        }
    }

    /// The variable of the loop that the control processor has just started or advanced.
    fn counted_variable(&self) -> Option<usize> {
        let statements = &self.program.statements;
        let mut kind = &statements[self.began?].kind;
        if let Kind::Repeat(head) = kind {
            kind = &statements[*head].kind;
        }
        match kind {
            Kind::Loop { variable, .. } => Some(*variable),
            _ => None,
        }
    }
}

impl Pokeable for Bsp {
    type Store = Store;

    fn steps(&self) -> u64 {
        self.clocks
    }

    fn pokes(&self) -> &Pokes<Store> {
        &self.pokes
    }

    fn pokes_mut(&mut self) -> &mut Pokes<Store> {
        &mut self.pokes
    }

    fn peek(&self, location: Location<Store>) -> Option<u64> {
        let index = location.index as usize;
        let word = match location.store {
            Store::Variables => self.variables[index],
            Store::Memory => self.memory.row(index)[0],
        };
        Some(word.to_bits())
    }

    fn poke(&mut self, location: Location<Store>, bits: u64) {
        let index = location.index as usize;
        let word = f64::from_bits(bits);
        match location.store {
            Store::Variables => self.variables[index] = word,
            Store::Memory => {
                self.memory.row_mut(index)[0] = word;
                self.plan_again(index, word);
            }
        }
    }

    fn has_written(&self, location: Location<Store>) -> bool {
        match location.store {
            Store::Variables => self.counted_variable() == Some(location.index as usize),
            Store::Memory => self
                .clocks
                .checked_sub(1)
                .is_some_and(|clock| self.schedule.stores_at(clock, location.index as u32)),
        }
    }
}
