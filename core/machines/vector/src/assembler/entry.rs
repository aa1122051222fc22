//! Where a run starts.

use super::Assembler;
use crate::TEXT_START;
use lockstep_asm::Parsed;
use lockstep_protocol::msg;

/// SPIM starts at `__start`, and its own `__start` calls `main`. Other simulators start at `_start`.
const NAMES: [&str; 3] = ["__start", "main", "_start"];

pub fn is_entry_name(text: &str) -> bool {
    NAMES.iter().any(|name| name.eq_ignore_ascii_case(text))
}

impl Assembler<'_> {
    /// The index of the first instruction to run.
    pub(super) fn entry(&self) -> Parsed<usize> {
        let labelled = |matches: &dyn Fn(&str) -> bool| {
            self.symbols
                .iter()
                .find_map(|(&(name, scope), &(address, is_label))| {
                    let index =
                        usize::try_from(address.saturating_sub(TEXT_START.into()) / 4).ok()?;
                    (is_label && scope == 0 && index <= self.program.ops.len() && matches(name))
                        .then_some(index)
                })
        };
        let exact = NAMES
            .iter()
            .find_map(|wanted| labelled(&|name| name == *wanted));
        let found = exact.or_else(|| {
            NAMES
                .iter()
                .find_map(|wanted| labelled(&|name| name.eq_ignore_ascii_case(wanted)))
        });
        match (found, &self.declared_entry) {
            (Some(index), _) => Ok(index),
            (None, Some(name)) => Err(name.error(msg!("code.no-entry"))),
            (None, None) => Ok(0),
        }
    }
}
