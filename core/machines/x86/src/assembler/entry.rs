//! Where a run starts.

use super::tokens::{Line, Token};
use super::{Assembler, Parsed};
use lockstep_protocol::msg;

/// As the linker and the C library choose. `start` is the linker's choice on macOS, and counts only if it is global.
const SOURCE_NAMES: [&str; 3] = ["_start", "main", "_main"];
/// In a listing, `_start` calls into a library that is not there.
const LISTING_NAMES: [&str; 3] = ["main", "_main", "_start"];

pub struct Entry {
    pub instruction: u32,
    /// It is a function, which the C library calls.
    pub is_called: bool,
}

fn globals(lines: &[Line]) -> impl Iterator<Item = &Token> {
    let has_directive = |line: &&Line| {
        line.tokens
            .get(line.start)
            .is_some_and(|first| ["global", ".global", ".globl"].contains(&first.lower().as_str()))
    };
    lines
        .iter()
        .filter(has_directive)
        .flat_map(|line| &line.tokens[line.start + 1..])
}

impl Assembler {
    /// `None` for a fragment, which starts at its first line.
    pub fn entry(&self, lines: &[Line]) -> Parsed<Option<Entry>> {
        let names = if self.is_listing {
            LISTING_NAMES
        } else {
            SOURCE_NAMES
        };
        // MASM names it in the last line.
        let ending = lines
            .iter()
            .find_map(|line| match &line.tokens[line.start..] {
                [end, name] if end.lower() == "end" => Some(name),
                _ => None,
            });
        if let Some(name) = ending {
            return self
                .entry_at(&name.text, lines)
                .unwrap_or_else(|| Err(missing(name)))
                .map(Some);
        }
        if let Some(entry) = names.iter().find_map(|name| self.entry_at(name, lines)) {
            return entry.map(Some);
        }
        let is_entry =
            |token: &&Token| token.lower() == "start" || names.contains(&token.lower().as_str());
        match globals(lines).find(is_entry) {
            Some(name) => self
                .entry_at(&name.text, lines)
                .unwrap_or_else(|| Err(missing(name)))
                .map(Some),
            None => Ok(None),
        }
    }

    /// `None` if no instruction has that label, in any letter case.
    fn entry_at(&self, wanted: &str, lines: &[Line]) -> Option<Parsed<Entry>> {
        let labels = &self.pass.code_labels;
        let exact = labels.iter().find(|(name, _)| name == wanted);
        let (name, instruction) = exact.or_else(|| {
            labels
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
        })?;
        if *instruction as usize == self.pass.code.len() {
            let label = lines
                .iter()
                .flat_map(|line| &line.tokens)
                .rfind(|token| *token.text == **name)?;
            return Some(Err(label.error(msg!("x86.error.bare-start"))));
        }
        Some(Ok(Entry {
            instruction: *instruction,
            is_called: !name.eq_ignore_ascii_case("_start"),
        }))
    }
}

fn missing(name: &Token) -> super::Problem {
    name.error(msg!("code.no-entry"))
}
