//! A register, a lane or a cell of memory, under the name that the user knows it by.

use super::format::{Format, exact_integer};
use crate::last_write::{Effect, Watch};
use lockstep_parts::pokes::{Location, Pokeable};
use lockstep_protocol::cells::{Cell, Slot};
use lockstep_protocol::{Arg, Mark, Msg, msg};
use lockstep_typed::{excerpt, normalised};

pub struct Place<S> {
    /// The name from which the lab finds this place again.
    pub name: String,
    pub location: Location<S>,
    pub format: Format,
    /// Why the place cannot be edited, if it cannot.
    pub lock: Option<Msg>,
}

impl<S: Copy + PartialEq + 'static> Place<S> {
    pub fn new(name: impl Into<String>, location: Location<S>, format: Format) -> Self {
        Self {
            name: name.into(),
            location,
            format,
            lock: None,
        }
    }

    /// `reason` is a message that takes the place's name.
    pub fn locked(self, reason: Msg) -> Self {
        Self {
            lock: Some(reason.with("name", self.name.as_str())),
            ..self
        }
    }

    /// What the page needs in order to edit the place.
    pub fn slot<M: Pokeable<Store = S>>(&self, now: &M) -> Slot {
        // An edit is marked for as long as its value stands.
        let is_edited = now.pokes().made().iter().any(|poke| {
            poke.location.overlaps(&self.location) && now.peek(poke.location) == Some(poke.bits)
        });
        Slot {
            name: self.name.clone(),
            text: self.format.text(now.peek(self.location).unwrap_or(0)),
            hint: self.lock.clone().unwrap_or_else(|| self.format.hint()),
            is_locked: self.lock.is_some(),
            is_edited,
        }
    }

    /// A cell of a grid that shows `value` and edits this place.
    pub fn cell<M: Pokeable<Store = S>>(&self, now: &M, value: impl Into<Arg>, mark: Mark) -> Cell {
        Cell {
            slot: Some(self.slot(now)),
            ..Cell::new(value, mark)
        }
    }

    /// A cell that says the place's name as well as its value, for a grid with no headings.
    pub fn named_cell<M: Pokeable<Store = S>>(&self, now: &M, value: &str) -> Cell {
        let mark = if now.has_written(self.location) {
            Mark::Written
        } else {
            Mark::Plain
        };
        self.cell(now, format!("{} = {value}", self.name), mark)
    }

    pub fn watch<M: Pokeable<Store = S>>(self) -> Box<dyn Watch<M>> {
        Box::new(PlaceWatch {
            place: self,
            before: None,
            edited_steps: Vec::new(),
        })
    }
}

struct PlaceWatch<S> {
    place: Place<S>,
    before: Option<u64>,
    edited_steps: Vec<u64>,
}

impl<M: Pokeable> Watch<M> for PlaceWatch<M::Store> {
    fn name(&self) -> String {
        self.place.name.clone()
    }

    fn arm(&mut self, before: &mut M) {
        self.before = before.peek(self.place.location);
    }

    /// A change shows the writes that no instruction names, such as those of a system call.
    fn effect(&mut self, after: &M) -> Effect {
        let location = self.place.location;
        let has_changed = self.before.is_some() && after.peek(location) != self.before;
        let newest_first = after.pokes().made().iter().rev();
        let is_edited = newest_first
            .take_while(|poke| poke.step == after.steps())
            .any(|poke| poke.location.overlaps(&location));
        if is_edited {
            self.edited_steps.push(after.steps());
        }
        Effect::wrote_if(has_changed || is_edited || after.has_written(location))
    }

    fn is_edited_at(&self, step: u64) -> bool {
        self.edited_steps.contains(&step)
    }
}

/// The message for a name that means nothing. `examples` are names that the lab does have.
pub fn no_such_place(name: &str, examples: &str) -> Msg {
    msg!("edits.no-place", name = excerpt(name), examples)
}

/// Reads a number, a label, or a label plus a number. `label` gives a label's address.
pub fn address(text: &str, label: &dyn Fn(&str) -> Option<u64>) -> Result<u64, Msg> {
    let number = |text: &str| u32::try_from(exact_integer(&normalised(text))?).ok();
    let (base, offset) = text.split_once('+').unwrap_or((text, "0"));
    let base = label(base.trim()).or(number(base).map(u64::from));
    match (base, number(offset)) {
        (Some(base), Some(offset)) => Ok(base + u64::from(offset)),
        _ => Err(msg!("edits.no-address", text = excerpt(text))),
    }
}

/// Splits a name such as `f64[x+8]` into its format and the text between its brackets.
pub fn typed_address(name: &str) -> Option<(Format, &str)> {
    let (format, inside) = name.strip_suffix(']')?.split_once('[')?;
    Some((Format::named(&normalised(format))?, inside))
}

/// An address as [`address`] reads it, or `None` if the label would not survive in a list of edits.
pub fn label_and_offset(label: &str, offset: u64) -> Option<String> {
    if label.contains(['+', ';', '=']) {
        return None;
    }
    Some(match offset {
        0 => label.to_owned(),
        _ => format!("{label}+{offset}"),
    })
}
