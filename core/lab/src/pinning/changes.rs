//! What the user has changed since they pinned a run.

use super::side::field;
use lockstep_protocol::{Arg, Choice, Control, Edit, Field, Form, Msg, msg, switch};
use lockstep_typed::excerpt;

/// Any more changes than this are only counted.
const MOST_NAMED: usize = 3;

pub fn between(pinned: &Form, live: &Form) -> Vec<Msg> {
    let mut changes = Vec::new();
    for now in &live.fields {
        // A field that only one form has came or went with a change of another.
        let Some(before) = field(pinned, &now.key) else {
            continue;
        };
        if now.is_lens || before.value == now.value {
            continue;
        }
        if now.key == Edit::PROGRAM {
            changes.insert(0, of_program(pinned, live, now));
        } else if matches!(now.control, Control::Text | Control::Files) {
            changes.push(msg!("pin.edited", label = now.label.clone()));
        } else {
            changes.push(change(now.label.clone(), value(before), value(now)));
        }
    }
    if changes.is_empty() {
        changes.push(msg!("pin.unchanged"));
    } else if changes.len() > MOST_NAMED + 1 {
        let count = changes.len() - MOST_NAMED;
        changes.truncate(MOST_NAMED);
        changes.push(msg!("pin.more-changes", count));
    }
    changes
}

fn change(label: Msg, from: Arg, to: Arg) -> Msg {
    msg!("pin.change", label, from, to)
}

/// A program goes by the name of its example.
fn of_program(pinned: &Form, live: &Form, program: &Field) -> Msg {
    match (&pinned.program_example, &live.program_example) {
        (Some(from), Some(to)) => change(
            msg!("form.example"),
            chosen(&pinned.examples, from),
            chosen(&live.examples, to),
        ),
        _ => msg!("pin.edited", label = program.label.clone()),
    }
}

/// A field's value as its control shows it.
fn value(field: &Field) -> Arg {
    let is_empty = field.value.trim().is_empty();
    match (&field.control, switch(&field.value)) {
        (Control::Choice(choices), _) => chosen(choices, &field.value),
        (Control::Toggle, Some(true)) => msg!("pin.on").into(),
        (Control::Toggle, Some(false)) => msg!("pin.off").into(),
        // An empty number's placeholder says what stands in for it, but a list's only prompts.
        (Control::Number(_), _) if is_empty => super::or_dash(field.placeholder.clone()),
        _ if is_empty => "–".into(),
        _ => excerpt(&field.value).into(),
    }
}

fn chosen(choices: &[Choice], value: &str) -> Arg {
    match choices.iter().find(|choice| choice.value == value) {
        Some(choice) => choice.label.clone().into(),
        None => excerpt(value).into(),
    }
}
