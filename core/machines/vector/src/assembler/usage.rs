//! A survey of the whole listing, made before the passes.
//!
//! The books' notations overlap, and their listings declare nothing. So what a word means in one
//! line often depends on how the other lines use it.

use super::mnemonics::{self, Shape, Vector};
use super::operands::Operand;
use super::registers::register;
use super::{ARROW, entry};
use crate::Arithmetic;
use lockstep_asm::{Line, Token, without_labels};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Usage<'a> {
    /// Whether the listing has data, an entry or a system call, as a whole program does.
    pub has_setup: bool,
    /// Whether it has any instruction that is not an arrow.
    pub has_mnemonics: bool,
    /// Whether it writes any register with a dollar sign.
    pub has_dollars: bool,
    /// The spellings of `VM` that mean the mask. The books also have a vector register `Vm`.
    pub masks: BTreeSet<&'a str>,
    /// The names that arrow instructions load or store.
    pub arrays: BTreeSet<&'a str>,
    /// The names that arrow instructions sum into.
    pub sums: BTreeSet<&'a str>,
    pub vector_registers: BTreeSet<u8>,
    /// The words that instructions write to, in capitals.
    pub targets: BTreeSet<String>,
    /// The registers whose names end in a number, in capitals.
    pub numbered: BTreeSet<String>,
    /// The names that are written more than once.
    pub repeated: BTreeSet<&'a str>,
    /// Whether an instruction loads `VM`, which is then an ordinary vector register.
    loads_vm: bool,
}

fn is_setup(token: &Token) -> bool {
    token.is_one_of(&[".DATA", ".EXTERN", "SYSCALL"]) || entry::is_entry_name(token.text)
}

impl<'a> Usage<'a> {
    pub fn of(lines: &[Line<'a>]) -> Self {
        let mut usage = Self::default();
        let mut seen = BTreeSet::new();
        for token in lines.iter().flat_map(|line| &line.tokens) {
            usage.has_setup |= is_setup(token);
            if token.is_name() && !seen.insert(token.text) {
                usage.repeated.insert(token.text);
            }
        }
        for line in lines {
            usage.note_statement(without_labels(&line.tokens));
        }
        if usage.loads_vm {
            usage.masks.remove("VM");
        } else {
            usage.masks.insert("VM");
        }
        usage
    }

    fn note_statement(&mut self, tokens: &[Token<'a>]) {
        for token in tokens {
            self.note_register(token);
        }
        match tokens {
            [target, arrow, source @ ..] if arrow.word == ARROW => self.note_arrow(target, source),
            [mnemonic, operands @ ..] => {
                if let Some(shape) = mnemonics::find(&mnemonic.word) {
                    self.note_instruction(shape, operands);
                }
            }
            [] => {}
        }
    }

    fn note_register(&mut self, token: &Token) {
        let Some(found) = register(token) else {
            return;
        };
        self.has_dollars |= token.text.starts_with('$');
        if token.text.ends_with(|last: char| last.is_ascii_digit()) {
            self.numbered.insert(token.word.clone());
        }
        if let Operand::Vector(number) = found {
            self.vector_registers.insert(number);
        }
    }

    /// `operands` are the tokens after the mnemonic, commas included.
    fn note_instruction(&mut self, shape: Shape, operands: &[Token<'a>]) {
        self.has_mnemonics = true;
        let (Some(first), Some(last)) = (operands.first(), operands.last()) else {
            return;
        };
        match shape {
            Shape::Vector(Vector::Store) => return,
            Shape::Vector(Vector::Load) => self.loads_vm |= first.text == "VM",
            Shape::Vector(Vector::Count) => {
                self.masks.insert(last.text);
            }
            // A comparison that has more than its two sources names its mask first.
            Shape::Vector(Vector::Compute(Arithmetic::Compare(_))) if operands.len() > 3 => {
                self.masks.insert(first.text);
            }
            _ => {}
        }
        self.targets.insert(first.word.clone());
    }

    fn note_arrow(&mut self, target: &Token<'a>, source: &[Token<'a>]) {
        self.targets.insert(target.word.clone());
        let is_test = |token: &Token| token.is_one_of(&["<", "<=", "=", "==", "!=", ">=", ">"]);
        match source {
            [function, _, ..] if function.word == "SUM" => {
                self.sums.insert(target.text);
            }
            [alone] => self.arrays.extend([target.text, alone.text]),
            _ if target.word == "VM" && source.iter().any(is_test) => {
                self.masks.insert(target.text);
            }
            _ => {}
        }
    }
}
