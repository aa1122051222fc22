//! Labels and named constants.

use super::data::FIRST_DATA_ADDRESS;
use super::expressions::Sum;
use super::{Assembler, Syntax};
use crate::program::{CODE, Datum};
use crate::registers::Register;
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;
use lockstep_simd::Lane;
use std::collections::{BTreeMap, BTreeSet};

/// The longest label in NASM's syntax, where a label is copied into the name of each local one.
const MAX_LABEL_BYTES: usize = 255;
/// The value of a label that is waiting for its address.
const UNPLACED: i64 = i64::MIN + 1;

pub struct CodeLabel {
    pub name: String,
    pub instruction: u32,
}

#[derive(Default)]
pub struct Symbols {
    pub values: BTreeMap<String, i64>,
    /// The labels of instructions, in the order of the code.
    pub code_labels: Vec<CodeLabel>,
    /// Labels among the instructions wait here to see whether an instruction or data comes next.
    pub waiting: Vec<String>,
    /// The symbols that are plain numbers, and not addresses.
    constants: BTreeSet<String>,
    /// The latest label, which NASM's local `.name` belongs to.
    scope: String,
    /// How often each of GNU's numeric labels, such as `1:`, has been defined so far.
    numeric_counts: BTreeMap<String, i64>,
}

/// The name in the table of the `nth` definition of a numeric label.
fn numeric_name(label: &str, nth: i64) -> String {
    format!("{label} {nth}")
}

impl Assembler {
    /// Defines `name` as a constant if `equ` or `=` comes next, and otherwise as a label.
    pub(super) fn constant_or_label(&mut self, name: &Token, line: &mut Line) -> Parsed<()> {
        if line.eat("equ") || line.eat("=") {
            self.define_constant(name, line)
        } else {
            self.define_label(name)
        }
    }

    /// Gives `name` the value of the expression that comes next.
    pub(super) fn define_constant(&mut self, name: &Token, line: &mut Line) -> Parsed<()> {
        let name = self.full_name(name.text);
        let sum = self.sum(line)?;
        if !sum.labelled {
            self.pass.symbols.constants.insert(name.clone());
        }
        self.pass.symbols.values.insert(name, sum.constant);
        Ok(())
    }

    pub(super) fn define_label(&mut self, token: &Token) -> Parsed<()> {
        if self.syntax == Syntax::Nasm && token.text.len() > MAX_LABEL_BYTES {
            let problem = msg!("x86.error.long-label", limit = MAX_LABEL_BYTES);
            return Err(token.fault("limit", problem));
        }
        let mut name = self.full_name(token.text);
        let symbols = &mut self.pass.symbols;
        if token.text.bytes().all(|byte| byte.is_ascii_digit()) {
            let count = symbols.numeric_counts.entry(name.clone()).or_default();
            *count += 1;
            name = numeric_name(&name, *count);
        } else if !token.text.starts_with('.') {
            symbols.scope.clone_from(&name);
        }
        let was_defined = symbols.values.insert(name.clone(), UNPLACED).is_some();
        if self.syntax != Syntax::Att && Register::named(token.text).is_some() {
            return Err(token.error(msg!("code.reserved")));
        }
        if was_defined && !self.is_listing {
            return Err(token.error(msg!("code.twice")));
        }
        symbols.waiting.push(name);
        if self.pass.section.is_some() {
            self.place_labels(self.next_data_address());
        }
        Ok(())
    }

    /// Gives every waiting label this address.
    pub(super) fn place_labels(&mut self, address: u64) {
        let symbols = &mut self.pass.symbols;
        for name in std::mem::take(&mut symbols.waiting) {
            symbols.values.insert(name.clone(), address as i64);
            if address < FIRST_DATA_ADDRESS {
                let instruction = (address - CODE) as u32;
                symbols.code_labels.push(CodeLabel { name, instruction });
            } else {
                self.pass.data.push(Datum {
                    name,
                    addresses: address..address,
                    lane: Lane::U8,
                });
            }
        }
    }

    /// The value of a symbol. One that this pass has not placed yet is taken from the pass before.
    pub(super) fn symbol(&self, text: &str) -> Option<Sum> {
        let symbols = &self.pass.symbols;
        let name = self
            .numeric_reference(text)
            .unwrap_or_else(|| self.full_name(text));
        let value = match symbols.values.get(&name) {
            Some(&value) if value != UNPLACED => value,
            _ => *self.earlier.symbols.get(&name)?,
        };
        Some(Sum {
            labelled: value as u64 >= FIRST_DATA_ADDRESS && !symbols.constants.contains(&name),
            ..Sum::of(value)
        })
    }

    /// The label that GNU's `1b` or `1f` means: the nearest `1:` backwards or forwards.
    fn numeric_reference(&self, text: &str) -> Option<String> {
        if self.syntax == Syntax::Nasm {
            return None;
        }
        let label = text.strip_suffix(['b', 'f', 'B', 'F'])?;
        let mut nth = *self.pass.symbols.numeric_counts.get(label).unwrap_or(&0);
        if text.ends_with(['f', 'F']) {
            nth += 1;
        }
        Some(numeric_name(label, nth)).filter(|name| self.earlier.symbols.contains_key(name))
    }

    /// The name that a symbol has in the table.
    fn full_name(&self, name: &str) -> String {
        if self.syntax == Syntax::Nasm && name.starts_with('.') {
            [&self.pass.symbols.scope, name].concat()
        } else {
            name.to_owned()
        }
    }
}
