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

/// Every question that a sheet may name: the generators, and then the tasks.
pub fn entries() -> impl Iterator<Item = Entry> {
    let figures = generators().map(|generator| Entry {
        id: generator.id,
        lab: generator.lab,
        is_program: false,
    });
    let programs = TASKS.iter().map(|task| Entry {
        id: task.id,
        lab: task.rig.lab(),
        is_program: true,
    });
    figures.chain(programs)
}

/// The question of this name for one seed. `repeat` counts the earlier ones of that name on the
/// sheet.
pub(crate) fn pose(name: &str, repeat: usize, seed: &str) -> Result<Question, Msg> {
    let name = normalised(name);
    let dice = &mut Dice::new(&name, repeat, seed);
    if let Some(generator) = generators().find(|generator| generator.id == name) {
        return Ok(generator.pose(dice));
    }
    let Some(task) = TASKS.iter().find(|task| task.id == name) else {
        return Err(msg!("exercises.error.unknown", name = excerpt(&name)));
    };
    let text = Msg::within("exercises.ask", task.id);
    let kind = Kind::Program(task.trials(dice));
    Ok(Question::new(task.id, task.rig.lab(), text, None, kind))
}
