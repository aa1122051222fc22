//! The generators and tasks, by name.

use crate::dice::Dice;
use crate::generators::generators;
use crate::question::{Kind, Question};
use crate::tasks::TASKS;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, normalised};

/// A generator or a task.
pub struct Entry {
    pub id: &'static str,
    pub lab: &'static str,
    pub is_program: bool,
}

pub fn entries() -> impl Iterator<Item = Entry> {
    let figures = generators().map(|&(id, lab, _)| Entry {
        id,
        lab,
        is_program: false,
    });
    figures.chain(TASKS.iter().map(|task| Entry {
        id: task.id,
        lab: task.rig.lab(),
        is_program: true,
    }))
}

pub(crate) fn pose(name: &str, repeat: usize, seed: &str) -> Result<Question, Msg> {
    let name = normalised(name);
    let dice = &mut Dice::new(&name, repeat, seed);
    if let Some(&(id, lab, generate)) = generators().find(|(id, ..)| *id == name) {
        return Ok(generate(dice).pose(id, lab));
    }
    let task = TASKS.iter().find(|task| task.id == name);
    let task = task.ok_or_else(|| msg!("exercises.error.unknown", name = excerpt(&name)))?;
    let text = Msg::within("exercises.ask", task.id);
    Ok(Question::new(
        task.id,
        task.rig.lab(),
        text,
        None,
        Kind::Program(task.trials(dice)),
    ))
}
