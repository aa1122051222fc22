//! Programs to write. Each is run on generated inputs, against a plain reference and a budget.

mod list;
mod rig;

pub use list::TASKS;

use crate::dice::Dice;
use crate::mark::{Mark, Outcome, Verdict};
use lockstep_protocol::{Msg, msg, number};
use rig::Rig;
use std::ops::RangeInclusive;

pub struct Task {
    pub id: &'static str,
    pub rig: Rig,
    pub starter: &'static str,
    solution: &'static str,
    /// How many values each trial has, and their range.
    lengths: [u32; 3],
    values: RangeInclusive<u32>,
    reference: fn(&[u32]) -> Vec<u32>,
    /// What a trial may cost.
    budget: u32,
}

impl Task {
    pub fn trials(&'static self, dice: &mut Dice) -> Trials {
        Trials {
            task: self,
            inputs: self
                .lengths
                .map(|length| dice.list(length, self.values.clone())),
        }
    }
}

/// A task with its inputs.
pub struct Trials {
    pub task: &'static Task,
    inputs: [Vec<u32>; 3],
}

impl Trials {
    fn cost(&self, count: u64) -> Msg {
        Msg::within("exercises.cost", self.task.rig.unit()).with("count", count)
    }

    pub fn hint(&self) -> Msg {
        msg!(
            "exercises.form.program",
            trials = self.inputs.len(),
            budget = self.cost(self.task.budget.into())
        )
    }

    fn link(&self, program: &str, input: &[u32]) -> String {
        self.task
            .rig
            .link(program, input, (self.task.reference)(input).len())
    }

    pub fn runs(&self, program: &str) -> Vec<String> {
        self.inputs
            .iter()
            .map(|input| self.link(program, input))
            .collect()
    }

    pub fn mark(&self, program: &str, outcomes: &[Outcome]) -> Mark {
        let mark = |verdict, message, input: &[u32]| Mark {
            verdict,
            message,
            expected: Msg::plain(self.task.solution),
            link: self.link(
                if program.is_empty() {
                    self.task.solution
                } else {
                    program
                },
                input,
            ),
        };
        let missing = Outcome::default();
        let (mut dearest, mut highest) = (&self.inputs[0], 0);
        for (index, input) in self.inputs.iter().enumerate() {
            let outcome = outcomes.get(index).unwrap_or(&missing);
            if let Some(message) = self.mistake(input, outcome) {
                return mark(Verdict::Wrong, message, input);
            }
            let cost = self.task.rig.cost(outcome);
            if cost > highest {
                (dearest, highest) = (input, cost);
            }
        }
        let budget = u64::from(self.task.budget);
        let (verdict, key) = if highest > budget {
            (Verdict::Slow, "slow")
        } else {
            (Verdict::Correct, "passed")
        };
        let message = Msg::within("exercises.mark", key)
            .with("cost", self.cost(highest))
            .with("budget", budget);
        mark(verdict, message, dearest)
    }

    fn mistake(&self, input: &[u32], outcome: &Outcome) -> Option<Msg> {
        match &*outcome.status {
            "finished" => {}
            "limit" => return Some(msg!("exercises.mark.stopped")),
            _ => return Some(Msg::plain(outcome.first_error())),
        }
        let (given, wanted) = (self.task.rig.output(outcome), (self.task.reference)(input));
        if given.len() != wanted.len() {
            return Some(msg!(
                "exercises.mark.count",
                given = given.len(),
                wanted = wanted.len()
            ));
        }
        let index = given
            .iter()
            .zip(&wanted)
            .position(|(given, wanted)| *given != f64::from(*wanted))?;
        Some(msg!(
            "exercises.mark.differs",
            index,
            given = number::exact(given[index]),
            wanted = wanted[index].to_string()
        ))
    }
}
