//! In NASM, `//` is a signed division. But a fragment from a book or from C's inline assembly, which reads as NASM
//! too, has it for comments. No source has it for both, so it divides only if it could do so wherever it stands.

use super::syntax::{rows, words};
use super::tokens::in_word;
use crate::registers::Register;
use std::collections::BTreeSet;

pub fn divide(source: &str) -> bool {
    if !source.contains("//") {
        return false;
    }
    let code: Vec<&str> = rows(source)
        .map(|row| row.split([';', '#']).next().unwrap_or(row))
        .collect();
    let constants: BTreeSet<&str> = code.iter().filter_map(|row| constant(row)).collect();
    code.iter().all(|row| {
        let Some((before, after)) = row.split_once("//") else {
            return true;
        };
        is_in_string(before) || ends_in_value(before) && is_divisor(after, &constants)
    })
}

/// The name that a row defines with `equ`, `%define` or their like.
fn constant(row: &str) -> Option<&str> {
    let mut words = words(row).filter(|word| !word.is_empty());
    let (first, second) = (words.next()?, words.next()?);
    if second.eq_ignore_ascii_case("equ") {
        return Some(first);
    }
    if row.trim_start().starts_with('%') {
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

/// An operand that is not a register, after a mnemonic or a directive.
fn ends_in_value(before: &str) -> bool {
    let Some((_, operands)) = before.trim().split_once(char::is_whitespace) else {
        return false;
    };
    match words(operands).last() {
        Some("") | None => operands.ends_with([')', '\'', '"', '`', '$']),
        Some(word) => Register::named(word).is_none(),
    }
}

/// A value, and no two words with only a space between them.
fn is_divisor(after: &str, constants: &BTreeSet<&str>) -> bool {
    let Some(first) = words(after).find(|word| !word.is_empty()) else {
        return false;
    };
    let is_value = first.starts_with(|digit: char| digit.is_ascii_digit())
        || constants.contains(first)
        || after.trim_start().starts_with(['(', '$', '\'']);
    // Data may follow the count of `times`.
    let pieces: Vec<&str> = after.split_whitespace().take(2).collect();
    let is_prose = matches!(pieces[..], [left, right]
        if left.ends_with(in_word) && right.starts_with(in_word) && !is_data_directive(right));
    is_value && !is_prose && after.is_ascii()
}

fn is_data_directive(word: &str) -> bool {
    super::directives::data_kind(&word.to_ascii_lowercase()).is_some()
}
