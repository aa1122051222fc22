//! Finds the instruction at which a run starts.

use super::Assembler;
use super::symbols::GLOBAL;
use crate::TEXT_START;
use lockstep_asm::Parsed;
use lockstep_protocol::msg;

/// The labels to start at, in order of preference. SPIM starts at `__start`, and its own `__start`
/// calls `main`. Other simulators start at `_start`.
const NAMES: [&str; 3] = ["__start", "main", "_start"];

pub fn is_entry_name(text: &str) -> bool {
    NAMES.iter().any(|name| name.eq_ignore_ascii_case(text))
}

impl Assembler<'_> {
    /// The index of the first instruction to run.
    pub(super) fn entry(&self) -> Parsed<usize> {
        let found = self
            .entry_label(|name, wanted| name == wanted)
            .or_else(|| self.entry_label(str::eq_ignore_ascii_case));
        match (found, &self.declared_entry) {
            (Some(index), _) => Ok(index),
            (None, Some(name)) => Err(name.error(msg!("code.no-entry"))),
            (None, None) => Ok(0),
        }
    }

    /// The instruction whose label `matches` the most preferred of the names.
    fn entry_label(&self, matches: fn(&str, &str) -> bool) -> Option<usize> {
        for wanted in NAMES {
            for (key, symbol) in &self.symbols {
                let index = symbol.value.saturating_sub(TEXT_START.into()) / 4;
                let is_in_text = (0..=self.program.ops.len() as i64).contains(&index);
                if symbol.is_label && is_in_text && key.scope == GLOBAL && matches(key.name, wanted)
                {
                    return Some(index as usize);
                }
            }
        }
        None
    }
}
