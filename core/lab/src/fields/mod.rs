//! A lab declares each parameter once. That one call reads it, checks it, and adds it to the form
//! and the link.
//!
//! ```text
//! let nodes = fields.field("nodes").slider(2, 64, 1).int(16, 2..=1024);
//! let from = fields.field("from").follows(&["nodes"]).int(0, 0..=nodes - 1);
//! ```
//!
//! A declaration always yields a valid value: after a mistake it yields the default, and records
//! the error. So a lab declares its fields in straight-line code, and the user is told of every
//! mistake at once.

mod declaration;
mod list;
mod values;

pub use declaration::Declaration;
pub use values::{count, named_choice, not_among, real, whole};

use crate::lens::Lens;
use crate::link::Params;
use lockstep_protocol::{Control, Diagnostic, Field, Msg, Workbench, msg};

/// What the user has just changed on the page.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    pub edited: &'a [&'a str],
    /// Whether the user had chosen a field's value before these edits.
    pub was_own: &'a dyn Fn(&str) -> bool,
}

/// The form of a lab, as far as it has been declared.
pub struct Fields<'a> {
    /// Labels are the messages `<scope>.field.<key>`.
    scope: &'static str,
    given: &'a Params,
    change: Change<'a>,
    /// This is false within a [`when`](Self::when) whose condition fails.
    in_use: bool,
    pub(crate) form: Vec<Field>,
    /// The fields that were given a value of their own, but declared as not in use.
    unused: Vec<&'static str>,
    /// The key of every field that was declared, whether it is in use or not.
    pub known: Vec<&'static str>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub lens: Lens,
    pub(crate) workbench: Option<Workbench>,
    /// See [`Form::builtins`](lockstep_protocol::Form::builtins).
    pub builtins: &'static str,
    lens_keys: Vec<&'static str>,
    lasting_keys: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    /// Starts a form in which nothing has been edited.
    pub(crate) fn new(scope: &'static str, given: &'a Params) -> Self {
        let no_change = Change {
            edited: &[],
            was_own: &|_| false,
        };
        Self::after(no_change, scope, given)
    }

    /// Starts the form that follows some edits.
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
            workbench: None,
            builtins: "",
            lens_keys: Vec::new(),
            lasting_keys: Vec::new(),
        }
    }

    /// Starts to declare a field.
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

    /// Whether the user has just set this field.
    pub fn edited(&self, key: &str) -> bool {
        self.change.edited.contains(&key)
    }

    /// Whether the user has just changed the run, by any parameter but this one.
    pub(crate) fn has_edited_run_besides(&self, except: &str) -> bool {
        let mut edited = self.change.edited.iter();
        edited.any(|key| *key != except && !self.is_lens(key))
    }

    /// Replaces the text of a field whose default is empty.
    pub(crate) fn respell(&mut self, key: &str, text: String) {
        if let Some(index) = self.position(key) {
            self.form[index].is_own = !text.is_empty();
            self.form[index].value = text;
        }
    }

    /// Whether the user has just set this field, or had set it before.
    pub fn chosen(&self, key: &str) -> bool {
        self.edited(key) || (self.change.was_own)(key)
    }

    /// These fields say what the program runs on, so the user's values for them stay when another
    /// example is chosen.
    pub fn outlast_examples(&mut self, keys: &[&'static str]) {
        self.lasting_keys.extend(keys);
    }

    pub(crate) fn outlasts_examples(&self, key: &str) -> bool {
        self.lasting_keys.contains(&key)
    }

    /// Whether the link has a value for this key.
    pub fn given(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    /// The link's value for this key, before any check.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.given.get(key)
    }

    /// Moves these fields to the top of the form, which is otherwise in the order of declaration.
    pub fn show_first(&mut self, keys: &[&str]) {
        for key in keys.iter().rev() {
            if let Some(index) = self.position(key) {
                let field = self.form.remove(index);
                self.form.insert(0, field);
            }
        }
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.form.iter().position(|field| field.key == key)
    }

    pub(crate) fn is_lens(&self, key: &str) -> bool {
        self.lens_keys.contains(&key)
    }

    /// Whether the other settings ignore this field's value. It is kept for when they no longer do.
    pub(crate) fn is_dormant(&self, key: &str) -> bool {
        self.unused.contains(&key) && self.position(key).is_none()
    }

    /// Refuses a field for a reason that involves other fields.
    pub fn reject(&mut self, key: &str, mut fault: Diagnostic) {
        let Some(index) = self.position(key) else {
            return;
        };
        let field = &self.form[index];
        // A program's errors are shown under it, so they need not name it.
        if !matches!(field.control, Control::Program(..)) {
            let label = field.label.clone();
            fault.message = msg!("input.field", label, key, problem = fault.message);
        }
        self.diagnostics.push(fault.on(key));
    }

    /// Says under a field what was read from it.
    pub fn note(&mut self, key: &str, note: Msg) {
        if let Some(index) = self.position(key) {
            self.form[index].notes.push(note);
        }
    }

    /// Warns about a field, on the page and in the API's report, without keeping the lab from
    /// running.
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
