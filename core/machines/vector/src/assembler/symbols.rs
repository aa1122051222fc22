//! Labels and named constants.

use super::{Assembler, Label};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::{Diagnostic, msg};
use std::collections::BTreeMap;

/// The scope of what is defined outside all macros.
pub const GLOBAL: u32 = 0;
/// The scope of what `.extern` declares. A label of the same name hides it.
pub const EXTERNAL: u32 = u32::MAX;

/// Each expansion of a macro is a scope, so that it has labels of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<'a> {
    pub name: &'a str,
    pub scope: u32,
}

#[derive(Clone, Copy)]
pub struct Symbol {
    pub value: i64,
    pub is_label: bool,
}

impl Symbol {
    pub fn label(address: u32) -> Self {
        Self {
            value: address.into(),
            is_label: true,
        }
    }

    fn constant(value: i64) -> Self {
        Self {
            value,
            is_label: false,
        }
    }
}

pub type Symbols<'a> = BTreeMap<Key<'a>, Symbol>;

impl<'a> Assembler<'a> {
    pub(super) fn define(&mut self, name: &Token<'a>, symbol: Symbol) -> Parsed<()> {
        let key = Key {
            name: name.text,
            scope: name.scope,
        };
        if !self.defined.insert(key) {
            return Err(name.error(msg!("vector.error.twice")));
        }
        // A label moves between the passes if some size above it depends on a name defined below.
        let earlier = self.symbols.insert(key, symbol);
        if symbol.is_label && earlier.is_some_and(|earlier| earlier.value != symbol.value) {
            return Err(name.error(msg!("vector.error.moved")));
        }
        Ok(())
    }

    /// Gives `name` the value of the constant that comes next.
    pub(super) fn define_constant(&mut self, name: &Token<'a>, line: &mut Line<'a>) -> Parsed<()> {
        let value = self.constant(line)?;
        self.define(name, Symbol::constant(value))
    }

    /// Gives the waiting labels the address at which the next data will lie.
    pub(super) fn place_labels(&mut self) -> Parsed<()> {
        for name in std::mem::take(&mut self.unplaced) {
            self.define(&name, Symbol::label(self.data_end))?;
            self.listing.labels.push(Label {
                name: name.text.to_owned(),
                address: self.data_end,
                element: None,
            });
        }
        Ok(())
    }

    /// What a name stands for. `N` is the number of elements, unless the program defines it.
    pub(super) fn symbol(&self, token: &Token) -> Option<Symbol> {
        let name = token.text;
        for scope in [token.scope, GLOBAL, EXTERNAL] {
            if let Some(symbol) = self.symbols.get(&Key { name, scope }) {
                return Some(*symbol);
            }
        }
        match name {
            "N" => Some(Symbol::constant(self.target.elements.into())),
            _ => None,
        }
    }

    pub(super) fn is_defined(&self, token: &Token) -> bool {
        self.symbol(token).is_some()
    }

    /// Reads `n` as `N` in the rest of a line that calls for numbers. Where an address is called
    /// for, `n` may be the name of an array.
    pub(super) fn read_n_as_count(&self, line: &mut Line) {
        for token in &mut line.tokens[line.at..] {
            if token.text == "n" && !self.is_defined(token) {
                token.text = "N";
            }
        }
    }

    pub(super) fn symbol_names(&self) -> impl Iterator<Item = &str> {
        self.symbols.keys().map(|key| key.name)
    }

    pub(super) fn undefined(&self, name: &Token) -> Diagnostic {
        lockstep_asm::unknown(name, msg!("vector.error.name"), self.symbol_names())
    }
}
