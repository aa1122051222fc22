//! Decides whether `//` is a division or starts a comment.
//!
//! In NASM it is a signed division. But a fragment from a book, or from C's inline assembly, reads
//! as NASM too and has it for comments. No source has it for both, so it divides only if it could
//! do so wherever it stands.

use super::data::is_data_directive;
use super::syntax::words;
use crate::registers::Register;
use lockstep_asm::dialects::is_word_character;
use std::collections::BTreeSet;

pub fn divide(text: &str) -> bool {
    if !text.contains("//") {
        return false;
    }
    let code: Vec<&str> = lockstep_asm::rows(text)
        .filter_map(|row| row.text.split([';', '#']).next())
        .collect();
    let constants: BTreeSet<&str> = code.iter().filter_map(|row| defined_name(row)).collect();
    let could_divide = |(before, after): (&str, &str)| {
        is_in_string(before) || ends_in_value(before) && is_divisor(after, &constants)
    };
    code.iter()
        .filter_map(|row| row.split_once("//"))
        .all(could_divide)
}

/// The name that a row defines with `equ`, `%define` or their like.
fn defined_name(row: &str) -> Option<&str> {
    let mut words = words(row).filter(|word| !word.is_empty());
    let first = words.next()?;
    let second = words.next()?;
    if second.eq_ignore_ascii_case("equ") {
        Some(first)
    } else if row.trim_start().starts_with('%') {
        Some(second)
    } else {
        None
    }
}

fn is_in_string(before: &str) -> bool {
    ['"', '\'', '`']
        .iter()
        .any(|&quote| before.matches(quote).count() % 2 == 1)
}

/// Whether the text is a mnemonic or a directive, and operands of which the last is no register.
fn ends_in_value(before: &str) -> bool {
    let Some((_, operands)) = before.trim().split_once(char::is_whitespace) else {
        return false;
    };
    match words(operands).last() {
        Some("") | None => operands.ends_with([')', '\'', '"', '`', '$']),
        Some(word) => Register::named(word).is_none(),
    }
}

/// Whether the text starts with a value, and does not read as prose.
fn is_divisor(after: &str, constants: &BTreeSet<&str>) -> bool {
    let Some(first) = words(after).find(|word| !word.is_empty()) else {
        return false;
    };
    let is_value = first.starts_with(|digit: char| digit.is_ascii_digit())
        || constants.contains(first)
        || after.trim_start().starts_with(['(', '$', '\'']);
    is_value && after.is_ascii() && !is_prose(after)
}

/// Whether the text starts with two words that have only a space between them.
fn is_prose(text: &str) -> bool {
    let mut pieces = text.split_whitespace();
    let (Some(left), Some(right)) = (pieces.next(), pieces.next()) else {
        return false;
    };
    // Data may follow the count of `times`.
    left.ends_with(is_word_character)
        && right.starts_with(is_word_character)
        && !is_data_directive(&right.to_ascii_lowercase())
}
