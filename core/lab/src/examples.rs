//! A lab's examples: the values that they supply, and which of a form's values are the user's own
//! instead.

use crate::fields::{Fields, named_choice, not_among};
use crate::lab::{Example, Lab};
use crate::link::Params;
use lockstep_protocol::{Choice, Diagnostic, Edit, Field, LabId, Named, msg};
use lockstep_typed::normalised;

/// The entries of the lab's menu of examples.
pub fn choices(id: LabId, lab: &Lab) -> Vec<Choice> {
    let labels = [id.name(), ".example"].concat();
    lab.examples
        .iter()
        .map(|(name, _)| named_choice(&labels, name))
        .collect()
}

/// Replaces the `example` parameter with those of the example's values that are not given.
pub fn expand(params: &mut Params, lab: &Lab) -> Result<(), Diagnostic> {
    let Some(wanted) = params.get(Edit::EXAMPLE).map(normalised) else {
        return Ok(());
    };
    params.apply(&Edit {
        key: Edit::EXAMPLE.to_owned(),
        value: None,
    });
    let Some(example) = lab.examples.iter().find(|(name, _)| *name == wanted) else {
        return Err(unknown_example(lab, &wanted));
    };
    fill_in(params, example);
    Ok(())
}

fn unknown_example(lab: &Lab, wanted: &str) -> Diagnostic {
    let names = lab.examples.iter().map(|(name, _)| *name);
    let problem = not_among(wanted, names).message;
    let label = msg!("form.example");
    let message = msg!("input.field", label, key = Edit::EXAMPLE, problem);
    Diagnostic::error("bad-value", message).on(Edit::EXAMPLE)
}

fn fill_in(params: &mut Params, (_, values): &Example) {
    for (key, value) in *values {
        if params.get(key).is_none() {
            params.apply(&Edit::set(key, value));
        }
    }
}

/// The value that an example gives to `key`, if it gives one.
fn stated((_, values): &Example, key: &str) -> Option<&'static str> {
    let (_, value) = values.iter().find(|(stated_key, _)| *stated_key == key)?;
    Some(value)
}

/// Whether the example gives the field the value that it has.
fn supplies(example: &Example, field: &Field) -> bool {
    stated(example, &field.key) == Some(&field.value)
}

fn has_value(form: &[Field], key: &str, value: &str) -> bool {
    form.iter()
        .any(|field| field.key == key && field.value == value)
}

fn program_field(form: &[Field]) -> Option<&Field> {
    form.iter().find(|field| field.key == Edit::PROGRAM)
}

/// The example whose program stands in the form, unedited.
pub fn of_program<'a>(lab: &'a Lab, form: &[Field]) -> Option<&'a Example> {
    let program = program_field(form)?;
    lab.examples
        .iter()
        .find(|example| supplies(example, program))
}

/// The name of the example that the form amounts to. An example that runs on another machine is
/// still that example.
pub fn unedited(id: LabId, lab: &Lab, fields: &Fields) -> Option<&'static str> {
    let must_agree = |field: &&Field| {
        let names_the_machine = fields.outlasts_examples(&field.key) && !field.is_text;
        !names_the_machine && !fields.is_lens(&field.key)
    };
    for example @ (name, _) in lab.examples {
        // Declaring a program can take a while, so one that differs is ruled out first.
        if let Some(program) = program_field(&fields.form)
            && let Some(examples_program) = stated(example, Edit::PROGRAM)
            && program.value != examples_program
        {
            continue;
        }
        let examples_form = form_of(id, lab, example);
        let agrees = |field: &Field| has_value(&examples_form, &field.key, &field.value);
        if fields.form.iter().filter(must_agree).all(agrees) {
            return Some(name);
        }
    }
    None
}

/// The form that an example opens with.
fn form_of(id: LabId, lab: &Lab, example: &Example) -> Vec<Field> {
    let mut params = Params::default();
    fill_in(&mut params, example);
    let mut fields = Fields::new(id.name(), &params);
    drop((lab.declare)(&mut fields));
    fields.form
}

/// The example that the form was most likely made from.
///
/// An example with a program may be the source if the form has that program, and any other if the
/// form has all its values. Of those, this takes the first that has the most values in the form.
pub fn source<'a>(lab: &'a Lab, form: &[Field]) -> Option<&'a Example> {
    let mut likeliest = None;
    let mut most_shared = 0;
    for example @ (_, values) in lab.examples {
        let shared = values
            .iter()
            .filter(|(key, value)| has_value(form, key, value))
            .count();
        let may_be_source = match stated(example, Edit::PROGRAM) {
            Some(program) => has_value(form, Edit::PROGRAM, program),
            None => shared == values.len(),
        };
        if may_be_source && (likeliest.is_none() || shared > most_shared) {
            likeliest = Some(example);
            most_shared = shared;
        }
    }
    likeliest
}

/// Corrects which fields are marked as the user's own.
///
/// A field comes marked so if it differs from its default. But a link spells out every value, and
/// does not say which of them an example supplied, so that is worked out here. `choices` are known
/// to be the user's.
pub fn mark_own(lab: &Lab, form: &mut [Field], choices: &[Edit]) {
    let source = source(lab, form);
    // Once the program is edited, there is no telling which example it was.
    let has_unknown_source = program_field(form).is_some() && of_program(lab, form).is_none();
    for field in form {
        let is_chosen =
            |choice: &Edit| choice.key == field.key && choice.value.as_ref() == Some(&field.value);
        let is_in_an_example = lab.examples.iter().any(|example| supplies(example, field));
        if !field.is_text && choices.iter().any(is_chosen) {
            field.is_own = true;
        } else if is_in_an_example && (field.is_text || has_unknown_source) {
            field.is_own = false;
        } else if let Some(example) = source
            && let Some(supplied) = stated(example, &field.key)
        {
            field.is_own = field.value != supplied;
        }
    }
}
