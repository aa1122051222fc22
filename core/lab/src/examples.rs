//! A lab's examples: the values that they supply, and which of a form's values are the user's own instead.

use crate::fields::{Fields, named_choice, not_among};
use crate::lab::{Example, Lab};
use crate::link::Params;
use lockstep_protocol::{Choice, Diagnostic, Edit, Field, LabId, Named, msg};
use lockstep_typed as typed;

pub fn choices(id: LabId, lab: &Lab) -> Vec<Choice> {
    let labels = [id.name(), ".example"].concat();
    lab.examples
        .iter()
        .map(|(name, _)| named_choice(&labels, name))
        .collect()
}

/// Replaces the `example` parameter with those of the example's values that are not given.
pub fn expand(params: &mut Params, lab: &Lab) -> Result<(), Diagnostic> {
    let Some(wanted) = params.get(Edit::EXAMPLE).map(typed::normalised) else {
        return Ok(());
    };
    params.apply(&Edit {
        key: Edit::EXAMPLE.to_owned(),
        value: None,
    });
    let example = lab
        .examples
        .iter()
        .find(|(name, _)| *name == wanted)
        .ok_or_else(|| {
            let problem = not_among(&wanted, lab.examples.iter().map(|(name, _)| *name)).message;
            let message = msg!(
                "input.field",
                label = msg!("form.example"),
                key = Edit::EXAMPLE,
                problem
            );
            Diagnostic::error("bad-value", message).on(Edit::EXAMPLE)
        })?;
    fill_in(params, example);
    Ok(())
}

fn fill_in(params: &mut Params, (_, values): &Example) {
    for (key, value) in *values {
        if params.get(key).is_none() {
            params.apply(&Edit::set(key, value));
        }
    }
}

fn stated((_, values): &Example, key: &str) -> Option<&'static str> {
    values
        .iter()
        .find(|(stated, _)| *stated == key)
        .map(|(_, value)| *value)
}

/// The example whose program stands in the form, unedited.
pub fn of_program<'a>(lab: &'a Lab, form: &[Field]) -> Option<&'a Example> {
    let program = form.iter().find(|field| field.key == Edit::PROGRAM)?;
    lab.examples
        .iter()
        .find(|example| stated(example, Edit::PROGRAM) == Some(&program.value))
}

/// The name of the example that the form amounts to. An example that runs on another machine is still that example.
pub fn unedited(id: LabId, lab: &Lab, fields: &Fields) -> Option<&'static str> {
    let counts = |field: &&Field| {
        let names_the_machine = fields.outlasts_examples(&field.key) && !field.is_text;
        !names_the_machine && !fields.is_lens(&field.key)
    };
    let program = fields.form.iter().find(|field| field.key == Edit::PROGRAM);
    for example in lab.examples {
        // Declaring a program can take a while, so one that differs is ruled out first.
        if program
            .zip(stated(example, Edit::PROGRAM))
            .is_some_and(|(ours, theirs)| ours.value != theirs)
        {
            continue;
        }
        let mut params = Params::default();
        fill_in(&mut params, example);
        let mut declared = Fields::new(id.name(), &params);
        drop((lab.declare)(&mut declared));
        let agrees = |ours: &Field| {
            declared
                .form
                .iter()
                .any(|theirs| ours.key == theirs.key && ours.value == theirs.value)
        };
        if fields.form.iter().filter(counts).all(agrees) {
            return Some(example.0);
        }
    }
    None
}

/// The example that the form was most likely made from: one whose program it has, or else one whose values it has all.
pub fn source<'a>(lab: &'a Lab, form: &[Field]) -> Option<&'a Example> {
    let holds = |key: &str, value: &str| {
        form.iter()
            .any(|field| field.key == key && field.value == value)
    };
    let held = |(_, values): &Example| {
        values
            .iter()
            .filter(|(key, value)| holds(key, value))
            .count()
    };
    let is_candidate = |example: &&Example| match stated(example, Edit::PROGRAM) {
        Some(program) => holds(Edit::PROGRAM, program),
        None => held(example) == example.1.len(),
    };
    // Of equally likely examples, the first is taken.
    lab.examples
        .iter()
        .filter(is_candidate)
        .rev()
        .max_by_key(|example| held(example))
}

/// A field comes marked as the user's own if it differs from its default. This takes the examples into account: a link
/// spells out every value, so it does not say which of them an example supplied. `choices` are known to be the user's.
pub fn mark_own(lab: &Lab, form: &mut [Field], choices: &[Edit]) {
    let source = source(lab, form);
    // Once the program is edited, there is no telling which example it was.
    let has_unknown_source =
        form.iter().any(|field| field.key == Edit::PROGRAM) && of_program(lab, form).is_none();
    for field in form {
        if let Some(supplied) = source.and_then(|example| stated(example, &field.key)) {
            field.is_own = field.value != supplied;
        }
        let is_in_an_example = lab
            .examples
            .iter()
            .any(|example| stated(example, &field.key) == Some(&field.value));
        if is_in_an_example && (field.is_text || has_unknown_source) {
            field.is_own = false;
        }
        if !field.is_text
            && choices.iter().any(|choice| {
                choice.key == field.key && choice.value.as_ref() == Some(&field.value)
            })
        {
            field.is_own = true;
        }
    }
}
