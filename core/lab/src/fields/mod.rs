//! A lab declares each parameter once. That one call reads it, checks it, and adds it to the form and the link.

mod declaration;
mod list;

pub use declaration::Declaration;

use crate::lens::Lens;
use crate::link::Params;
use lockstep_protocol::{Choice, Control, Diagnostic, Field, Msg, msg};
use lockstep_typed::{self as typed, excerpt};
use std::ops::RangeInclusive;

/// What the user has just changed on the page.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    pub edited: &'a [&'a str],
    /// Whether the user had chosen a field's value before these edits.
    pub was_own: &'a dyn Fn(&str) -> bool,
}

pub struct Fields<'a> {
    /// Labels are the messages `<scope>.field.<key>`.
    scope: &'static str,
    given: &'a Params,
    change: Change<'a>,
    in_use: bool,
    pub(crate) form: Vec<Field>,
    /// Fields that were given a value of their own, but declared as not in use.
    unused: Vec<&'static str>,
    pub known: Vec<&'static str>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub lens: Lens,
    lens_keys: Vec<&'static str>,
    lasting_keys: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(scope: &'static str, given: &'a Params) -> Self {
        Self::after(
            Change {
                edited: &[],
                was_own: &|_| false,
            },
            scope,
            given,
        )
    }

    pub(crate) fn after(change: Change<'a>, scope: &'static str, given: &'a Params) -> Self {
        Self {
            scope,
            given,
            change,
            in_use: true,
            form: Vec::new(),
            unused: Vec::new(),
            known: Vec::new(),
            diagnostics: Vec::new(),
            lens: Lens::default(),
            lens_keys: Vec::new(),
            lasting_keys: Vec::new(),
        }
    }

    pub fn field(&mut self, key: &'static str) -> Declaration<'_, 'a> {
        Declaration::new(self, key)
    }

    /// Fields declared inside are hidden, and yield their defaults, unless `in_use`.
    pub fn when<T>(&mut self, in_use: bool, declare: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.in_use;
        self.in_use &= in_use;
        let declared = declare(self);
        self.in_use = outer;
        declared
    }

    pub fn edited(&self, key: &str) -> bool {
        self.change.edited.contains(&key)
    }

    /// The user has just set this field, or had set it before.
    pub fn chosen(&self, key: &str) -> bool {
        self.edited(key) || (self.change.was_own)(key)
    }

    /// These fields say what the program runs on, so the user's values for them stay when another example is chosen.
    pub fn outlast_examples(&mut self, keys: &[&'static str]) {
        self.lasting_keys.extend(keys);
    }

    pub(crate) fn outlasts_examples(&self, key: &str) -> bool {
        self.lasting_keys.contains(&key)
    }

    pub fn given(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.given.get(key)
    }

    /// The form is in the order of declaration, but for these.
    pub fn show_first(&mut self, keys: &[&str]) {
        for key in keys.iter().rev() {
            if let Some(index) = self.form.iter().position(|field| field.key == *key) {
                self.form[..=index].rotate_right(1);
            }
        }
    }

    pub(crate) fn is_lens(&self, key: &str) -> bool {
        self.lens_keys.contains(&key)
    }

    /// These settings ignore the field's value. It is kept for when they no longer do.
    pub(crate) fn is_dormant(&self, key: &str) -> bool {
        self.unused.contains(&key) && self.form.iter().all(|field| field.key != key)
    }

    /// Refuses a field for a reason that involves other fields.
    pub fn reject(&mut self, key: &str, fault: Diagnostic) {
        let Some(field) = self.form.iter().find(|field| field.key == key) else {
            return;
        };
        // A program's errors are shown under it, so they need not name it.
        let message = match field.control {
            Control::Program(..) => fault.message.clone(),
            _ => msg!(
                "input.field",
                label = field.label.clone(),
                key,
                problem = fault.message.clone()
            ),
        };
        self.diagnostics
            .push(Diagnostic { message, ..fault }.on(key));
    }

    /// Says under a field what was read from it.
    pub fn note(&mut self, key: &str, note: Msg) {
        if let Some(field) = self.form.iter_mut().find(|field| field.key == key) {
            field.notes.push(note);
        }
    }

    /// Warns about a field, on the page and in the API's report, without keeping the lab from running.
    pub fn warn(&mut self, key: &str, code: &'static str, warning: Msg) {
        self.reject(key, Diagnostic::warning(code, warning));
    }

    /// Whether any field so far has a mistake, and so has yielded its default.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn is_faulty(&self, key: &str) -> bool {
        self.diagnostics
            .iter()
            .any(|fault| fault.is_error() && fault.field.as_deref() == Some(key))
    }
}

pub fn named_choice(labels: &str, name: &str) -> Choice {
    Choice {
        value: name.to_owned(),
        label: Msg::within(labels, name),
    }
}

pub fn whole(text: &str, range: RangeInclusive<u32>) -> Result<u32, Diagnostic> {
    within(
        text,
        &(f64::from(*range.start())..=f64::from(*range.end())),
        true,
    )
    .map(|value| value as u32)
}

pub fn count(text: &str, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
    within(text, &(*range.start() as f64..=*range.end() as f64), true).map(|value| value as u64)
}

pub fn real(text: &str, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
    within(text, &range, false)
}

fn within(typed: &str, range: &RangeInclusive<f64>, whole: bool) -> Result<f64, Diagnostic> {
    let (code, message) = match typed::number(typed) {
        Some(value) if !range.contains(&value) => ("out-of-range", msg!("input.range")),
        Some(value) if whole && value.fract() != 0.0 => ("bad-value", msg!("input.whole")),
        Some(value) => return Ok(value),
        None if typed.trim().is_empty() => ("bad-value", msg!("input.empty")),
        None => ("bad-value", msg!("input.number")),
    };
    let message = message
        .with("text", excerpt(typed))
        .with("min", *range.start())
        .with("max", *range.end());
    Err(Diagnostic::error(code, message))
}

pub fn not_among<'a>(text: &str, choices: impl Iterator<Item = &'a str>) -> Diagnostic {
    let choices = choices.collect::<Vec<_>>().join(", ");
    Diagnostic::error(
        "bad-value",
        msg!("input.choice", text = excerpt(text), choices),
    )
}
