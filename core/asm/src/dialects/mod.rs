//! The lexical rules of each family of languages.

mod formulas;
mod mips;
mod semicolon;
mod toolchain;

pub use formulas::Formulas;
pub use mips::Mips;
pub use toolchain::{Toolchain, is_word_character};

use crate::Escapes;

/// The length of the string that `text` starts with, or `None` if the string is never closed.
fn string_length(text: &str, quote: char, escapes: Escapes) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        if character == quote {
            return Some(index + 1);
        }
        if character == '\\' && escapes.apply_within(quote) {
            characters.next();
        }
    }
    None
}

/// The length of the word that `text` starts with. `continues` is given the word so far and the
/// next character.
fn word_length(text: &str, continues: impl Fn(&str, char) -> bool) -> usize {
    text.char_indices()
        .find(|&(index, character)| !continues(&text[..index], character))
        .map_or(text.len(), |(index, _)| index)
}

/// The length of the first of `symbols` that `text` starts with.
fn symbol_length(text: &str, symbols: &[&str]) -> Option<usize> {
    let symbol = symbols.iter().find(|symbol| text.starts_with(**symbol))?;
    Some(symbol.len())
}
