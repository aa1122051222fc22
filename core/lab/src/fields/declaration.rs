//! One field on its way into the form: its style, its type, and what becomes of its value when another field changes.

use super::{Fields, count, named_choice, not_among, whole, within};
use lockstep_protocol::{
    Choice, Control, Diagnostic, Field, Keyword, Msg, Named, Slider, Syntax, msg, number, switch,
};
use lockstep_typed::{self as typed, excerpt};
use std::ops::RangeInclusive;

/// A field being declared. The last call names its type and returns its value, or its default after an error.
#[must_use]
pub struct Declaration<'f, 'a> {
    fields: &'f mut Fields<'a>,
    key: &'static str,
    field: Field,
    follows: &'static [&'static str],
    reset: bool,
    salvage: Option<&'f Salvage<'f>>,
    slider: Option<(f64, f64, f64)>,
}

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

    pub fn folded(self) -> Self {
        self.folded_if(true)
    }

    pub fn folded_if(mut self, folded: bool) -> Self {
        self.field.folded = folded;
        self
    }

    /// The field only says where to look: its value goes into [`Fields::lens`], and editing it keeps the run.
    pub fn lens(self) -> Self {
        self.fields.lens_keys.push(self.key);
        self
    }

    pub fn label(mut self, label: Msg) -> Self {
        self.field.label = label;
        self
    }

    pub fn placeholder(mut self, placeholder: Msg) -> Self {
        self.field.placeholder = Some(placeholder);
        self
    }

    pub fn slider(self, min: impl Into<f64>, max: impl Into<f64>, step: impl Into<f64>) -> Self {
        Self {
            slider: Some((min.into(), max.into(), step.into())),
            ..self
        }
    }

    /// What is valid here depends on those fields. If editing one makes this invalid, it returns to its default.
    pub fn follows(self, follows: &'static [&'static str]) -> Self {
        Self { follows, ..self }
    }

    /// As [`follows`](Self::follows), for fields such as the machine, which bring their own default for this one. It
    /// takes that default, unless the user has chosen a value that is still valid.
    pub fn preset_by(mut self, presets: &'static [&'static str]) -> Self {
        let is_swapped =
            presets.iter().any(|key| self.fields.edited(key)) && !self.fields.edited(self.key);
        if is_swapped && self.fields.chosen(self.key) {
            self.field.notes.push(msg!("form.kept"));
        } else {
            self.reset |= is_swapped;
        }
        Self {
            follows: presets,
            ..self
        }
    }

    /// When a field that this one follows makes it invalid, it keeps what `salvage` leaves of its text.
    pub fn salvaged_by(self, salvage: &'f Salvage<'f>) -> Self {
        Self {
            salvage: Some(salvage),
            ..self
        }
    }

    pub fn reset_if(self, reset: bool) -> Self {
        Self { reset, ..self }
    }

    pub fn int(self, default: u32, range: RangeInclusive<u32>) -> u32 {
        self.int_where(default, |text| whole(text, range.clone()))
    }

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
        let range = *range.start() as f64..=*range.end() as f64;
        self.numeric(default as f64, &|text| within(text, &range, true)) as u64
    }

    pub fn optional_count(self, range: RangeInclusive<u64>) -> Option<u64> {
        self.parsed(Control::Number(None), |text| {
            count(text, range.clone()).map(Some)
        })
    }

    pub fn real(self, default: f64, range: RangeInclusive<f64>) -> f64 {
        self.numeric(default, &|text| within(text, &range, false))
    }

    pub fn toggle(mut self, default: bool) -> bool {
        let mut on = default;
        let spell = |on: bool| if on { "1" } else { "0" };
        self.field.control = Control::Toggle;
        self.read(spell(default), &mut |text| {
            on = switch(text).ok_or_else(|| not_among(text, ["0", "1"].into_iter()))?;
            Ok(Some(spell(on).to_owned()))
        });
        on
    }

    /// One variant of an enum, labelled by the messages `<labels>.<name>`.
    pub fn choice<T: Named>(self, labels: &str, default: T) -> T {
        self.choice_among(labels, T::ALL, default)
    }

    pub fn choice_among<T: Named>(self, labels: &str, among: &[T], default: T) -> T {
        let choices = among
            .iter()
            .map(|variant| named_choice(labels, variant.name()))
            .collect();
        let default = among
            .iter()
            .position(|variant| *variant == default)
            .unwrap_or(0);
        among[self.select(choices, default, typed::normalised)]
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
        self.read(&values[default], &mut |text| {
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
        self.read("", &mut |text| {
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
        self.read(default, &mut |text| {
            parse(text).map(|parsed| value = parsed).map(|()| None)
        });
        value
    }

    /// Source code, which is checked when the model is built.
    pub fn program(mut self, default: &str, syntax: Syntax, keywords: Vec<Keyword>) -> String {
        self.field.control = Control::Program(syntax, keywords);
        self.declare(default, &mut |_| Ok(None))
            .map(|field| field.value.clone())
            .unwrap_or_default()
    }

    fn numeric(mut self, default: f64, read: &dyn Fn(&str) -> Result<f64, Diagnostic>) -> f64 {
        let mut value = default;
        let slider = self.slider;
        self.field.control = Control::Number(None);
        let field = self.declare(&number::exact(default), &mut |text| {
            value = read(text)?;
            Ok(None)
        });
        if let (Some(field), Some((min, max, step))) = (field, slider) {
            field.control = Control::Number(Some(Slider {
                min,
                max,
                step,
                at: value,
            }));
        }
        value
    }

    fn read(mut self, default: &str, accept: &mut Accept) {
        self.declare(default, accept);
    }

    fn declare(&mut self, default: &str, accept: &mut Accept) -> Option<&mut Field> {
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
        let mut field = Field {
            value: default.to_owned(),
            ..self.field.clone()
        };
        let mut fault = None;
        if let Some(text) = given.filter(|_| !self.reset) {
            match accept(text) {
                Ok(spelled) => field.value = spelled.unwrap_or_else(|| text.to_owned()),
                // After an error in a field that this one follows, its own range is only a guess.
                Err(_) if self.follows_a_fault() => field.value = text.to_owned(),
                Err(_) if self.must_adapt() => self.adapt(text, accept, &mut field),
                Err(problem) => {
                    field.value = text.to_owned();
                    fault = Some(problem);
                }
            }
        }
        let is_typed = !matches!(
            field.control,
            Control::Number(_) | Control::Choice(_) | Control::Toggle
        );
        if !self.fields.is_lens(key) {
            field.is_text = is_typed;
            field.is_own = field.value != default;
        }
        self.fields.form.push(field);
        if let Some(fault) = fault {
            self.fields.reject(key, fault);
        }
        self.fields.form.last_mut()
    }

    fn follows_a_fault(&self) -> bool {
        self.follows.iter().any(|key| self.fields.is_faulty(key))
    }

    /// It was an edit of another field that made this one invalid.
    fn must_adapt(&self) -> bool {
        !self.fields.edited(self.key) && self.follows.iter().any(|key| self.fields.edited(key))
    }

    /// Keeps what still fits of `text`, or else leaves the default, and tells the user if that undoes a choice.
    fn adapt(&self, text: &str, accept: &mut Accept, field: &mut Field) {
        let salvaged = self.salvage.map(|salvage| salvage(text));
        if let Some(rest) = salvaged.filter(|rest| accept(rest).is_ok()) {
            field.value = rest;
        }
        if self.fields.chosen(self.key) {
            field.notes = vec![msg!("form.no-longer-fits", text = excerpt(text))];
        }
    }
}

/// Takes a list that has become invalid, and leaves out the items that no longer fit.
type Salvage<'a> = dyn Fn(&str) -> String + 'a;

/// Takes a field's text. It may return the spelling to use in place of the user's.
type Accept<'a> = dyn FnMut(&str) -> Result<Option<String>, Diagnostic> + 'a;
