//! The user's edits of registers and memory, which the assembly labs share.
//!
//! ```text
//! edits=12:$t0=5; 40:f64[x+8]=1.5; off 7:V1[3]=0
//! ```
//!
//! Each item names a step, a [`Place`] and a value. The lab finds the places, and its machine makes
//! the [`Pokes`]. A step means something only in the run that it was chosen in. So when the program
//! or a setting changes, the items are kept but switched `off`, until the user switches them on.

mod format;
mod list;
mod panels;
mod place;

pub use format::Format;
pub use place::{Place, address, label_and_offset, no_such_place, typed_address};

use crate::fields::Fields;
use list::Item;
use lockstep_parts::pokes::{Poke, Pokes};
use lockstep_protocol::{Control, Diagnostic, Edit, Msg, msg};
use lockstep_typed::excerpt;

const KEY: &str = "edits";

/// Finds the place that has a name, or says why there is none.
pub type Find<'a, S> = &'a dyn Fn(&str) -> Result<Place<S>, Msg>;

#[derive(Clone, Default)]
pub struct Edits {
    /// They are in the order of their steps.
    items: Vec<Item>,
    /// What the user has just entered on the page, if that is how the items came about.
    entry: Option<String>,
}

/// Declares the field `edits`. It comes after all the others, because it depends on which of them
/// are part of the lens.
pub fn declare(fields: &mut Fields) -> Edits {
    let given = fields
        .field(KEY)
        .label(msg!("edits.label"))
        .placeholder(msg!("edits.placeholder"))
        .folded()
        .parsed(Control::List, list::parse);
    let mut edits = Edits {
        items: given.clone(),
        entry: None,
    };
    if fields.edited(Edit::ENTRY) {
        fields.known.push(Edit::ENTRY);
        let entry = fields.text(Edit::ENTRY).unwrap_or_default().to_owned();
        if let Err(fault) = list::enter(&mut edits.items, &entry) {
            fields.reject(KEY, Diagnostic::error(Edit::ENTRY, fault.message));
        }
        edits.entry = Some(entry);
    }
    if !fields.edited(KEY) && fields.has_edited_run_besides(Edit::ENTRY) {
        for item in &mut edits.items {
            item.is_off = true;
        }
    }
    if edits.items != given {
        fields.respell(KEY, list::spell(&edits.items));
    }
    let count = edits.items.iter().filter(|item| item.is_off).count();
    if count > 0 {
        fields.warn(KEY, "edits-off", msg!("edits.off", count));
    }
    edits
}

impl Edits {
    /// The items that are switched on. Each has the index of its poke.
    fn in_force(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.is_off)
    }

    pub fn are_in_force(&self) -> bool {
        self.in_force().next().is_some()
    }

    /// Checks each item against the program's places.
    pub fn pokes<S>(&self, find: Find<S>) -> Result<Pokes<S>, Diagnostic> {
        let mut pokes = Vec::new();
        for item in self.in_force() {
            pokes.push(poke(item, find).map_err(|problem| self.refusal(item, problem))?);
        }
        Ok(Pokes::new(pokes))
    }

    fn refusal(&self, item: &Item, problem: Msg) -> Diagnostic {
        let edit = excerpt(&item.to_string());
        let fault = match &self.entry {
            // The user has the cell before them, so the message need not name it.
            Some(entry) if item.is_spelled_by(entry) => Diagnostic::error(Edit::ENTRY, problem),
            Some(_) => Diagnostic::error(Edit::ENTRY, msg!("edits.refused", edit, problem)),
            None => Diagnostic::error("bad-value", msg!("edits.refused", edit, problem)),
        };
        fault.on(KEY)
    }
}

fn poke<S>(item: &Item, find: Find<S>) -> Result<Poke<S>, Msg> {
    let place = find(&item.place)?;
    if let Some(reason) = place.lock {
        return Err(reason);
    }
    Ok(Poke {
        step: item.step,
        location: place.location,
        bits: place.format.read(&item.value)?,
    })
}
