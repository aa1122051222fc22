//! The text of the field `edits`, and the entries with which the page changes it.

use crate::joined;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed::{excerpt, narrow};
use std::fmt;

const MAX_ITEMS: usize = 200;
const OFF: &str = "off ";
/// The entry that switches every item on.
pub const SWITCH_ON: &str = "on";
/// The start of an entry that removes the item which follows.
pub const REMOVE: &str = "remove ";

#[derive(Clone, PartialEq)]
pub struct Item {
    pub step: u64,
    pub place: String,
    /// The value as it was typed.
    pub value: String,
    pub is_off: bool,
}

impl Item {
    fn parse(text: &str) -> Option<Self> {
        let text: String = text.chars().map(narrow).collect();
        let text = text.trim();
        let (step, rest) = text.strip_prefix(OFF).unwrap_or(text).split_once(':')?;
        let (place, value) = rest.split_once('=')?;
        Some(Self {
            step: step.trim().parse().ok()?,
            place: place.trim().to_owned(),
            value: value.trim().to_owned(),
            is_off: text.starts_with(OFF),
        })
    }

    pub fn is_spelled_by(&self, text: &str) -> bool {
        Self::parse(text).as_ref() == Some(self)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let state = if self.is_off { OFF } else { "" };
        write!(out, "{state}{}:{}={}", self.step, self.place, self.value)
    }
}

fn item(text: &str) -> Result<Item, Diagnostic> {
    let malformed = || msg!("edits.malformed", text = excerpt(text));
    Item::parse(text).ok_or_else(|| Diagnostic::error("bad-value", malformed()))
}

/// Puts an item after all those of its own step and of earlier ones.
fn insert(items: &mut Vec<Item>, item: Item) -> Result<(), Diagnostic> {
    if items.len() == MAX_ITEMS {
        let message = msg!("edits.too-many", limit = MAX_ITEMS);
        return Err(Diagnostic::error("limit", message));
    }
    let index = items.partition_point(|other| other.step <= item.step);
    items.insert(index, item);
    Ok(())
}

pub fn parse(text: &str) -> Result<Vec<Item>, Diagnostic> {
    let mut items = Vec::new();
    for piece in text.split([';', '；', '\n']) {
        if !piece.trim().is_empty() {
            insert(&mut items, item(piece)?)?;
        }
    }
    Ok(items)
}

pub fn spell(items: &[Item]) -> String {
    joined(items, "; ")
}

/// Obeys an entry. A new item replaces any other for the same place at the same step.
pub fn enter(items: &mut Vec<Item>, entry: &str) -> Result<(), Diagnostic> {
    if entry == SWITCH_ON {
        for item in items {
            item.is_off = false;
        }
        return Ok(());
    }
    if let Some(unwanted) = entry.strip_prefix(REMOVE) {
        items.retain(|item| !item.is_spelled_by(unwanted));
        return Ok(());
    }
    let new = item(entry)?;
    items.retain(|old| old.step != new.step || old.place != new.place);
    insert(items, new)
}
