//! Finds the instruction at which a run starts.

use super::Assembler;
use super::statements::Statement;
use super::symbols::CodeLabel;
use lockstep_asm::{Parsed, Token};
use lockstep_protocol::msg;

/// The labels that the linker and the C library start at, in order of preference.
const SOURCE_NAMES: [&str; 3] = ["_start", "main", "_main"];
/// In a listing, `_start` comes last, since it calls into a library that is not there.
const LISTING_NAMES: [&str; 3] = ["main", "_main", "_start"];
/// The linker on macOS starts here. It is a common label elsewhere, so it must be global to count.
const MACOS_NAME: &str = "start";

#[derive(Clone, Copy)]
pub struct Entry {
    pub instruction: u32,
    /// Whether it is a function, which the C library calls.
    pub is_called: bool,
}

impl Assembler {
    /// The entry that the source names, or `None` for a fragment, which starts at its first line.
    pub(super) fn entry(&self, statements: &[Statement]) -> Parsed<Option<Entry>> {
        if let Some(name) = statements.iter().find_map(masm_entry) {
            return self.declared_entry(name, statements).map(Some);
        }
        let names = if self.is_listing {
            LISTING_NAMES
        } else {
            SOURCE_NAMES
        };
        for name in names {
            if let Some(entry) = self.entry_at(name, statements)? {
                return Ok(Some(entry));
            }
        }
        let mut globals = statements.iter().flat_map(globals);
        match globals.find(|name| name.word == MACOS_NAME || name.is_one_of(&names)) {
            Some(name) => self.declared_entry(name, statements).map(Some),
            None => Ok(None),
        }
    }

    fn declared_entry(&self, name: &Token, statements: &[Statement]) -> Parsed<Entry> {
        self.entry_at(name.text, statements)?
            .ok_or_else(|| name.error(msg!("code.no-entry")))
    }

    /// The entry at the label `name`, or `None` if no instruction has that label.
    fn entry_at(&self, name: &str, statements: &[Statement]) -> Parsed<Option<Entry>> {
        let Some(label) = self.code_label(name) else {
            return Ok(None);
        };
        if label.instruction as usize == self.pass.code.len() {
            let mut tokens = statements
                .iter()
                .flat_map(|statement| &statement.line.tokens);
            return match tokens.rfind(|token| token.text == label.name) {
                Some(token) => Err(token.error(msg!("x86.error.bare-start"))),
                None => Ok(None),
            };
        }
        Ok(Some(Entry {
            instruction: label.instruction,
            is_called: !label.name.eq_ignore_ascii_case("_start"),
        }))
    }

    /// The label of this name, or else one that differs only in letter case.
    fn code_label(&self, name: &str) -> Option<&CodeLabel> {
        let labels = || self.pass.symbols.code_labels.iter();
        labels()
            .find(|label| label.name == name)
            .or_else(|| labels().find(|label| label.name.eq_ignore_ascii_case(name)))
    }
}

/// The name in MASM's last line, `end name`.
fn masm_entry<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Token<'a>> {
    match statement.body() {
        [end, name] if end.word == "end" => Some(name),
        _ => None,
    }
}

/// The names that a statement makes global.
fn globals<'s, 'a>(statement: &'s Statement<'a>) -> &'s [Token<'a>] {
    match statement.body() {
        [directive, names @ ..] if directive.is_one_of(&["global", ".global", ".globl"]) => names,
        _ => &[],
    }
}
