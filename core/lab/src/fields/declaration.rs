//! One field on its way into the form: its style, its type, and what becomes of its value when
//! another field changes.

use super::Fields;
use super::values::{count, named_choice, not_among, real, whole};
use lockstep_protocol::{
    Choice, Control, Diagnostic, Field, Keyword, Msg, Named, Slider, Syntax, msg, number, switch,
};
use lockstep_typed::{excerpt, normalised};
use std::ops::RangeInclusive;

/// Takes a list that has become invalid, and leaves out the items that no longer fit.
type Salvage<'a> = dyn Fn(&str) -> String + 'a;

/// Takes a field's text, and keeps its value. It may return the spelling to use in place of the
/// user's.
type Accept<'a> = dyn FnMut(&str) -> Result<Option<String>, Diagnostic> + 'a;

/// A field being declared.
///
/// The first calls set its style, and say which fields it depends on. The last call names its type
/// and returns its value, or its default after an error.
#[must_use]
pub struct Declaration<'f, 'a> {
    fields: &'f mut Fields<'a>,
    key: &'static str,
    field: Field,
    /// The keys of the fields that decide what is valid in this one.
    follows: &'static [&'static str],
    /// The field takes its default, whatever value it was given.
    reset: bool,
    salvage: Option<&'f Salvage<'f>>,
    slider: Option<Slider>,
}

/// The style of a field, and its ties to other fields.
impl<'f, 'a> Declaration<'f, 'a> {
    pub(super) fn new(fields: &'f mut Fields<'a>, key: &'static str) -> Self {
        let label = Msg::within(fields.scope, &["field.", key].concat());
        let field = Field {
            key: key.into(),
            label,
            placeholder: None,
            value: String::new(),
            notes: Vec::new(),
            control: Control::Text,
            folded: false,
            is_text: false,
            is_lens: false,
            is_own: false,
        };
        Self {
            fields,
            key,
            field,
            follows: &[],
            reset: false,
            salvage: None,
            slider: None,
        }
    }

    /// The field is folded away with the other settings that few users need.
    pub fn folded(self) -> Self {
        self.folded_if(true)
    }

    pub fn folded_if(mut self, folded: bool) -> Self {
        self.field.folded = folded;
        self
    }

    /// The field only says where to look: its value goes into [`Fields::lens`], and editing it
    /// keeps the run.
    pub fn lens(mut self) -> Self {
        self.field.is_lens = true;
        self.fields.lens_keys.push(self.key);
        self
    }

    /// Replaces the usual label, which is the message `<lab>.field.<key>`.
    pub fn label(mut self, label: Msg) -> Self {
        self.field.label = label;
        self
    }

    pub fn placeholder(mut self, placeholder: Msg) -> Self {
        self.field.placeholder = Some(placeholder);
        self
    }

    /// Gives a number a slider, which may cover less than the number's whole range.
    pub fn slider(
        mut self,
        min: impl Into<f64>,
        max: impl Into<f64>,
        step: impl Into<f64>,
    ) -> Self {
        self.slider = Some(Slider {
            min: min.into(),
            max: max.into(),
            step: step.into(),
            at: 0.0,
        });
        self
    }

    /// What is valid here depends on the fields named. If editing one of them makes this field
    /// invalid, it returns to its default.
    pub fn follows(mut self, keys: &'static [&'static str]) -> Self {
        self.follows = keys;
        self
    }

    /// Like [`follows`](Self::follows), for fields such as the machine, which bring their own
    /// default for this one. This field takes that default, unless the user has chosen a value that
    /// is still valid.
    pub fn preset_by(mut self, presets: &'static [&'static str]) -> Self {
        self.follows = presets;
        if self.follows_an_edit() {
            if self.fields.chosen(self.key) {
                self.field.notes.push(msg!("form.kept"));
            } else {
                self.reset = true;
            }
        }
        self
    }

    /// When a field that this one follows makes it invalid, it keeps what `salvage` leaves of its
    /// text.
    pub fn salvaged_by(mut self, salvage: &'f Salvage<'f>) -> Self {
        self.salvage = Some(salvage);
        self
    }

    /// If `reset`, the field takes its default, whatever value it was given.
    pub fn reset_if(mut self, reset: bool) -> Self {
        self.reset = reset;
        self
    }
}

/// The types of field. Each of these calls ends the declaration.
impl Declaration<'_, '_> {
    pub fn int(self, default: u32, range: RangeInclusive<u32>) -> u32 {
        self.int_where(default, |text| whole(text, range.clone()))
    }

    /// A whole number that `read` checks.
    pub fn int_where(self, default: u32, read: impl Fn(&str) -> Result<u32, Diagnostic>) -> u32 {
        self.numeric(default.into(), &|text| read(text).map(f64::from)) as u32
    }

    pub fn optional_int(self, range: RangeInclusive<u32>) -> Option<u32> {
        self.parsed(Control::Number(None), |text| {
            whole(text, range.clone()).map(Some)
        })
    }

    /// A whole number that may be too large for 32 bits.
    pub fn count(self, default: u64, range: RangeInclusive<u64>) -> u64 {
        let read = |text: &str| count(text, range.clone()).map(|value| value as f64);
        self.numeric(default as f64, &read) as u64
    }

    pub fn optional_count(self, range: RangeInclusive<u64>) -> Option<u64> {
        self.parsed(Control::Number(None), |text| {
            count(text, range.clone()).map(Some)
        })
    }

    pub fn real(self, default: f64, range: RangeInclusive<f64>) -> f64 {
        self.numeric(default, &|text| real(text, range.clone()))
    }

    pub fn toggle(mut self, default: bool) -> bool {
        let mut on = default;
        let spell = |on: bool| if on { "1" } else { "0" };
        self.field.control = Control::Toggle;
        self.declare(spell(default), &mut |text| {
            on = switch(text).ok_or_else(|| not_among(text, ["0", "1"].into_iter()))?;
            Ok(Some(spell(on).to_owned()))
        });
        on
    }

    /// One variant of an enum, labelled by the messages `<labels>.<name>`.
    pub fn choice<T: Named>(self, labels: &str, default: T) -> T {
        self.choice_among(labels, T::ALL, default)
    }

    /// Like [`choice`](Self::choice), with only some of the variants.
    pub fn choice_among<T: Named>(self, labels: &str, among: &[T], default: T) -> T {
        let mut choices = Vec::new();
        for variant in among {
            choices.push(named_choice(labels, variant.name()));
        }
        let default = among.iter().position(|variant| *variant == default);
        among[self.select(choices, default.unwrap_or(0), normalised)]
    }

    /// The index of the choice whose value is what `spelling` makes of the text.
    pub fn select(
        mut self,
        choices: Vec<Choice>,
        default: usize,
        spelling: fn(&str) -> String,
    ) -> usize {
        let values: Vec<String> = choices.iter().map(|choice| choice.value.clone()).collect();
        let mut chosen = default;
        self.field.control = Control::Choice(choices);
        self.declare(&values[default], &mut |text| {
            let wanted = spelling(text);
            let found = values
                .iter()
                .position(|value| value.eq_ignore_ascii_case(&wanted));
            chosen = found.ok_or_else(|| not_among(text, values.iter().map(String::as_str)))?;
            Ok(Some(values[chosen].clone()))
        });
        chosen
    }

    /// Free text that `parse` understands. Left empty, it yields `T`'s default.
    pub fn parsed<T: Default>(
        mut self,
        control: Control,
        parse: impl Fn(&str) -> Result<T, Diagnostic>,
    ) -> T {
        let mut value = T::default();
        self.field.control = control;
        self.declare("", &mut |text| {
            if !text.trim().is_empty() {
                value = parse(text)?;
            }
            Ok(None)
        });
        value
    }

    /// A short list that is never empty. After an error, it yields what `default` says.
    pub fn list<T: Default>(
        mut self,
        default: &str,
        parse: impl Fn(&str) -> Result<T, Diagnostic>,
    ) -> T {
        let mut value = parse(default).unwrap_or_default();
        self.field.control = Control::List;
        self.declare(default, &mut |text| {
            value = parse(text)?;
            Ok(None)
        });
        value
    }

    /// Source code, which is checked when the model is built.
    pub fn program(mut self, default: &str, syntax: Syntax, keywords: Vec<Keyword>) -> String {
        self.field.control = Control::Program(syntax, keywords);
        match self.declare(default, &mut |_| Ok(None)) {
            Some(field) => field.value.clone(),
            None => String::new(),
        }
    }

    fn numeric(mut self, default: f64, read: &dyn Fn(&str) -> Result<f64, Diagnostic>) -> f64 {
        let mut value = default;
        let slider = self.slider.take();
        self.field.control = Control::Number(None);
        let field = self.declare(&number::exact(default), &mut |text| {
            value = read(text)?;
            Ok(None)
        });
        if let (Some(field), Some(slider)) = (field, slider) {
            field.control = Control::Number(Some(Slider {
                at: value,
                ..slider
            }));
        }
        value
    }
}

/// What every type of field goes through.
impl<'f> Declaration<'f, '_> {
    /// Hands the given text to `accept`, and adds the field to the form. A field that is not in use
    /// is left out, and then this returns `None`.
    fn declare(mut self, default: &str, accept: &mut Accept) -> Option<&'f mut Field> {
        let key = self.key;
        if !self.fields.known.contains(&key) {
            self.fields.known.push(key);
        }
        let given = self.fields.given.get(key);
        if !self.fields.in_use {
            if given.is_some_and(|text| text != default) {
                self.fields.unused.push(key);
            }
            return None;
        }

        self.field.value = default.to_owned();
        let outcome = match given {
            Some(text) if !self.reset => self.take(text, accept),
            _ => Ok(()),
        };
        if !self.fields.is_lens(key) {
            self.field.is_text = !matches!(
                self.field.control,
                Control::Number(_) | Control::Choice(_) | Control::Toggle
            );
            self.field.is_own = self.field.value != default;
        }
        self.fields.form.push(self.field);
        if let Err(fault) = outcome {
            self.fields.reject(key, fault);
        }
        self.fields.form.last_mut()
    }

    /// Puts `text` in the field. If it is invalid, that is an error only where no other field is to
    /// blame.
    fn take(&mut self, text: &str, accept: &mut Accept) -> Result<(), Diagnostic> {
        match accept(text) {
            Ok(spelling) => self.field.value = spelling.unwrap_or_else(|| text.to_owned()),
            // After an error in a field that this one follows, its own range is only a guess.
            Err(_) if self.follows_a_fault() => self.field.value = text.to_owned(),
            Err(_) if self.follows_an_edit() => self.adapt(text, accept),
            Err(fault) => {
                self.field.value = text.to_owned();
                return Err(fault);
            }
        }
        Ok(())
    }

    fn follows_a_fault(&self) -> bool {
        self.follows.iter().any(|key| self.fields.is_faulty(key))
    }

    /// Whether the user has just edited a field that this one follows, and not this one.
    fn follows_an_edit(&self) -> bool {
        !self.fields.edited(self.key) && self.follows.iter().any(|key| self.fields.edited(key))
    }

    /// Keeps what still fits of `text`, or else leaves the default, and tells the user if that
    /// undoes a choice.
    fn adapt(&mut self, text: &str, accept: &mut Accept) {
        if let Some(salvage) = self.salvage {
            let rest = salvage(text);
            if accept(&rest).is_ok() {
                self.field.value = rest;
            }
        }
        if self.fields.chosen(self.key) {
            self.field.notes = vec![msg!("form.no-longer-fits", text = excerpt(text))];
        }
    }
}
