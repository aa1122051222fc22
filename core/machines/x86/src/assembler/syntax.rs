//! Which assembler a source was written for.

use super::operators::Dialect;
use super::tokens::in_word;
use super::{Syntax, listing};
use crate::registers::Register;

pub struct Style {
    pub syntax: Syntax,
    pub dialect: Dialect,
    pub is_listing: bool,
    /// It is certainly for GNU's assembler, where a semicolon starts another statement and strings have escapes.
    pub is_gnu: bool,
}

pub fn rows(source: &str) -> impl Iterator<Item = &str> {
    source.split(['\n', '\r'])
}

/// The stretches of code between strings, as far as each row's first comment.
fn code(source: &str) -> impl Iterator<Item = &str> {
    rows(source).flat_map(|row| {
        let mut stretches = Vec::new();
        let mut rest = row;
        while let Some(end) = rest.find([';', '#', '"', '\'', '`']) {
            let (stretch, mark, after) = (&rest[..end], &rest[end..=end], &rest[end + 1..]);
            let closed = after
                .split_once(mark)
                .filter(|_| !";#".contains(mark) && !stretch.contains("//"));
            match closed {
                Some((_, following)) => {
                    stretches.push(stretch);
                    rest = following;
                }
                None => rest = stretch,
            }
        }
        stretches.extend(rest.split("//").next());
        stretches
    })
}

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|next| !in_word(next))
}

pub fn recognise(source: &str, chosen: Option<Syntax>) -> Style {
    let is_listing = listing::is_listing(rows(source));
    let has = |wanted: &[&str]| {
        code(source)
            .flat_map(words)
            .any(|word| wanted.iter().any(|own| own.eq_ignore_ascii_case(word)))
    };
    let is_register = |after: &str| words(after).next().and_then(Register::named).is_some();
    let (guess, says_gnu) = if has(&[".intel_syntax"]) {
        (Syntax::Intel, true)
    } else if code(source).any(|row| row.split('%').skip(1).any(is_register)) {
        (Syntax::Att, true)
    } else if is_listing || has(&["ptr", "offset", "proc", ".code", ".model"]) {
        (Syntax::Intel, false)
    } else {
        (Syntax::Nasm, false)
    };
    let syntax = chosen.unwrap_or(guess);
    let is_gnu = says_gnu || syntax == Syntax::Att;
    let dialect = match syntax {
        Syntax::Nasm => Dialect::Nasm,
        _ if is_gnu || has(&[".globl", ".global", ".section", ".byte", ".long", ".quad"]) => {
            Dialect::Gnu
        }
        _ => Dialect::Masm,
    };
    Style {
        syntax,
        dialect,
        is_listing,
        is_gnu,
    }
}

/// Whether a backslash escapes a quotation mark in this source's strings.
pub fn has_escapes(source: &str, chosen: Option<Syntax>) -> bool {
    recognise(source, chosen).is_gnu
}

/// Whether a `12:` at the start of a line matters: as an address in a listing, or as the label that `12b` or `12f` names.
pub fn has_numeric_labels(source: &str) -> bool {
    let is_reference = |word: &str| {
        word.strip_suffix(['b', 'f', 'B', 'F'])
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let style = recognise(source, None);
    // In GNU's syntax, code goes on after a semicolon.
    style.is_listing || style.syntax != Syntax::Nasm && words(source).any(is_reference)
}
