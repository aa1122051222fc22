//! Programs to write. Each is run on generated inputs, against a plain reference and a budget.

mod list;
mod rig;

pub use list::TASKS;

use crate::dice::Dice;
use crate::mark::{Mark, Outcome, Verdict};
use lockstep_protocol::{Msg, msg, number};
use rig::Rig;
use std::ops::RangeInclusive;

/// Each program is run on this many inputs.
const TRIALS: usize = 3;

pub struct Task {
    pub id: &'static str,
    pub rig: Rig,
    /// The program that the student starts from.
    pub starter: &'static str,
    /// A program that passes.
    solution: &'static str,
    /// How many values each trial has.
    lengths: [u32; TRIALS],
    /// The range that the values are drawn from.
    values: RangeInclusive<u32>,
    /// Computes the right output for an input.
    reference: fn(&[u32]) -> Vec<u32>,
    /// The most that a trial may cost, in the rig's unit.
    budget: u64,
}

impl Task {
    pub fn trials(&'static self, dice: &mut Dice) -> Trials {
        let inputs = self
            .lengths
            .map(|length| dice.list(length, self.values.clone()));
        Trials { task: self, inputs }
    }
}

/// A task with its inputs.
pub struct Trials {
    pub task: &'static Task,
    inputs: [Vec<u32>; TRIALS],
}

impl Trials {
    /// Tells the student how a program is judged.
    pub fn hint(&self) -> Msg {
        let budget = self.in_units(self.task.budget);
        msg!("exercises.form.program", trials = TRIALS, budget)
    }

    /// The link that runs `program` for each trial.
    pub fn runs(&self, program: &str) -> Vec<String> {
        self.inputs
            .iter()
            .map(|input| self.link(program, input))
            .collect()
    }

    /// Marks a program from the outcomes of its [`runs`](Self::runs). The mark links to the first
    /// trial that went wrong, or else to the dearest.
    pub fn mark(&self, program: &str, outcomes: &[Outcome]) -> Mark {
        let shown_program = if program.is_empty() {
            self.task.solution
        } else {
            program
        };
        let mark = |verdict, message, input: &[u32]| Mark {
            verdict,
            message,
            expected: Msg::plain(self.task.solution),
            link: self.link(shown_program, input),
        };

        let missing = Outcome::default();
        let mut dearest_input = &self.inputs[0];
        let mut highest_cost = 0;
        for (index, input) in self.inputs.iter().enumerate() {
            let outcome = outcomes.get(index).unwrap_or(&missing);
            if let Some(message) = self.mistake(input, outcome) {
                return mark(Verdict::Wrong, message, input);
            }
            let cost = self.task.rig.cost(outcome);
            if cost > highest_cost {
                dearest_input = input;
                highest_cost = cost;
            }
        }

        let cost = self.in_units(highest_cost);
        let budget = self.task.budget;
        if highest_cost > budget {
            let message = msg!("exercises.mark.slow", cost, budget);
            mark(Verdict::Slow, message, dearest_input)
        } else {
            let message = msg!("exercises.mark.passed", cost, budget);
            mark(Verdict::Correct, message, dearest_input)
        }
    }

    /// What went wrong in one trial, if anything did.
    fn mistake(&self, input: &[u32], outcome: &Outcome) -> Option<Msg> {
        match outcome.status.as_str() {
            "finished" => {}
            "limit" => return Some(msg!("exercises.mark.stopped")),
            _ => return Some(Msg::plain(outcome.first_error())),
        }
        let given = self.task.rig.output(outcome);
        let wanted = (self.task.reference)(input);
        if given.len() != wanted.len() {
            return Some(msg!(
                "exercises.mark.count",
                given = given.len(),
                wanted = wanted.len()
            ));
        }
        let index = (0..given.len()).find(|&index| given[index] != f64::from(wanted[index]))?;
        Some(msg!(
            "exercises.mark.differs",
            index,
            given = number::exact(given[index]),
            wanted = wanted[index].to_string()
        ))
    }

    fn link(&self, program: &str, input: &[u32]) -> String {
        let outputs = (self.task.reference)(input).len();
        self.task.rig.link(program, input, outputs)
    }

    /// A cost, with the unit that the task's lab counts in.
    fn in_units(&self, count: u64) -> Msg {
        Msg::within("exercises.cost", self.task.rig.unit()).with("count", count)
    }
}
