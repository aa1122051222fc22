//! What a listing's undeclared names stand for, and which of them are slips.
//!
//! A listing with no set-up declares nothing, so a new name is a new array or scalar. It would be as easy to make
//! one of a misspelt register, and the answer would be wrong in silence.

use super::mnemonics::{self, Shape, Vector};
use super::operands::{Operand, REGISTER_NAMES, register};
use super::{ARROW, Assembler};
use crate::Arithmetic;
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;
use std::collections::BTreeSet;

/// A new name is compared with so many others of each kind.
const MOST_COMPARED: usize = 200;
/// Shorter names differ by one letter all the time. Longer ones are compared by their start.
const SHORTEST_COMPARED: usize = 4;
const LONGEST_COMPARED: usize = 64;
/// Letters that tell the members of a family of names apart.
const LETTER_SERIES: [&str; 4] = ["abcd", "ijk", "uvw", "xyz"];

/// How the whole listing uses its names.
#[derive(Default)]
pub struct Usage<'a> {
    /// The spellings of `VM` that mean the mask. The books also have a vector register `Vm`.
    pub masks: BTreeSet<&'a str>,
    /// What arrow instructions load or store, and what they sum into.
    pub arrays: BTreeSet<&'a str>,
    pub sums: BTreeSet<&'a str>,
    pub vector_registers: BTreeSet<u8>,
    pub has_mnemonics: bool,
    /// In capitals: the first operands of instructions, and the registers that have numbers.
    targets: BTreeSet<String>,
    numbered: BTreeSet<String>,
    has_dollars: bool,
    /// The names that are written more than once.
    repeated: BTreeSet<&'a str>,
}

impl<'a> Usage<'a> {
    pub fn of(lines: &[Line<'a>]) -> Self {
        let mut usage = Self::default();
        let mut loads_vm = false;
        let mut seen = BTreeSet::new();
        usage.masks.insert("VM");
        for line in lines {
            for name in line.tokens.iter().filter(|token| token.is_name()) {
                if !seen.insert(name.text) {
                    usage.repeated.insert(name.text);
                }
            }
            let mut tokens = &line.tokens[..];
            while let [_, colon, rest @ ..] = tokens
                && colon.word == ":"
            {
                tokens = rest;
            }
            tokens.iter().for_each(|token| usage.note_register(token));
            match tokens {
                [target, arrow, source @ ..] if arrow.word == ARROW => {
                    usage.note_arrow(target, source)
                }
                [mnemonic, operands @ ..] => {
                    let Some(shape) = mnemonics::find(&mnemonic.word) else {
                        continue;
                    };
                    usage.has_mnemonics = true;
                    let Some(first) = operands.first() else {
                        continue;
                    };
                    match shape {
                        Shape::Vector(Vector::Load) => loads_vm |= first.text == "VM",
                        Shape::Vector(Vector::Count) => {
                            usage.masks.extend(operands.last().map(|last| last.text))
                        }
                        Shape::Vector(Vector::Compute(Arithmetic::Compare(_)))
                            if operands.len() > 3 =>
                        {
                            usage.masks.insert(first.text);
                        }
                        _ => {}
                    }
                    if !matches!(shape, Shape::Vector(Vector::Store)) {
                        usage.targets.insert(first.word.clone());
                    }
                }
                [] => {}
            }
        }
        if loads_vm {
            usage.masks.remove("VM");
        }
        usage
    }

    fn note_register(&mut self, token: &Token) {
        let Some(found) = register(token) else { return };
        self.has_dollars |= token.text.starts_with('$');
        if token.text.ends_with(|last: char| last.is_ascii_digit()) {
            self.numbered.insert(token.word.clone());
        }
        if let Operand::Vector(number) = found {
            self.vector_registers.insert(number);
        }
    }

    fn note_arrow(&mut self, target: &Token<'a>, source: &[Token<'a>]) {
        self.targets.insert(target.word.clone());
        let is_test =
            |token: &Token| ["<", "<=", "=", "==", "!=", ">=", ">"].contains(&token.word.as_str());
        match source {
            [function, _, ..] if function.word == "SUM" => _ = self.sums.insert(target.text),
            [alone] => self.arrays.extend([target.text, alone.text]),
            _ if target.word == "VM" && source.iter().any(is_test) => {
                _ = self.masks.insert(target.text)
            }
            _ => {}
        }
    }

    /// `VO` for `V0`, or `Rl` for `R1`: a register that nothing sets, in a listing that numbers the others.
    pub fn check_register(&self, token: &Token) -> Parsed<()> {
        let Some((bank, letter)) = token.text.split_at_checked(1) else {
            return Ok(());
        };
        let digit = match letter {
            "O" | "o" => 0,
            "I" | "l" => 1,
            _ => return Ok(()),
        };
        let numbers_others = self
            .numbered
            .iter()
            .any(|other| other.starts_with(&token.word[..1]));
        if numbers_others && token.word != "VL" && !self.targets.contains(&token.word) {
            return Err(not_register(token, Some(format!("{bank}{digit}"))));
        }
        Ok(())
    }
}

pub fn not_register(token: &Token, perhaps: Option<String>) -> lockstep_protocol::Diagnostic {
    let problem = msg!(
        "vector.error.register",
        text = lockstep_typed::excerpt(token.text)
    );
    token.place.error(match perhaps {
        Some(name) => msg!("code.perhaps", problem, name),
        None => problem,
    })
}

pub fn lacks_dollar(token: &Token) -> bool {
    REGISTER_NAMES.split(' ').any(|name| name == token.word)
}

/// `V32`, `V1a`, `V_1`, `sV1`, `V0V1`, `R1O`, `F32`, `FO` or `Rxx`.
fn is_like_register(token: &Token) -> bool {
    let word = token.word.as_str();
    let is_doubled = matches!(word.as_bytes(), [b'R' | b'V', letter, again] if letter == again);
    let is_numbered = word
        .strip_prefix(['R', 'F'])
        .is_some_and(starts_with_number);
    let x_number = word
        .strip_prefix('X')
        .and_then(|number| number.parse::<u32>().ok());
    holds_vector(token.text)
        || is_doubled
        || is_numbered
        || x_number.is_some_and(|number| number >= 32)
        || ["FO", "Fl"].contains(&token.text)
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches('_')
        .starts_with(|first: char| first.is_ascii_digit())
}

/// A vector register is a part of `sV1` and `alphaV1`. In `div2` and `DIV2`, the V only ends a word.
fn holds_vector(name: &str) -> bool {
    name.match_indices(['V', 'v']).any(|(index, letter)| {
        let follows_capital = name[..index].ends_with(char::is_uppercase);
        let stands_out = index <= 1 || letter == "V" && !follows_capital;
        stands_out && starts_with_number(&name[index + 1..])
    })
}

/// Whether two names are one slip apart: a letter that is wrong, missing, added, or swapped with the next.
/// People also make families of names on purpose, such as `in1` and `in2`, `Xold` and `Yold`, or `dxdt` and `dydt`.
fn is_slip(name: &str, other: &str) -> bool {
    let letters = |name: &str| name.chars().take(LONGEST_COMPARED).collect::<Vec<char>>();
    let mut short = letters(name);
    let mut long = letters(other);
    if short.len() > long.len() {
        std::mem::swap(&mut short, &mut long);
    }
    if long.len() < SHORTEST_COMPARED || strsim::generic_damerau_levenshtein(&short, &long) != 1 {
        return false;
    }
    let at = short.iter().zip(&long).take_while(|(a, b)| a == b).count();
    if !long[at].is_ascii_alphabetic() {
        return false;
    }
    let is_at_an_end = at == 0 || at == long.len() - 1;
    let is_replaced = short.len() == long.len() && short[at + 1..] == long[at + 1..];
    if is_replaced {
        let has_both = |series: &&str| {
            [short[at], long[at]]
                .iter()
                .all(|letter| series.contains(letter.to_ascii_lowercase()))
        };
        return !is_at_an_end && short[at].is_alphabetic() && !LETTER_SERIES.iter().any(has_both);
    }
    // `dataB` is not a slip for `data`.
    let is_affix =
        is_at_an_end && long[at].is_uppercase() && long.iter().any(|letter| letter.is_lowercase());
    !is_affix
}

impl Assembler<'_> {
    /// Refuses a name that is about to be made up, if it is more likely a slip.
    pub(super) fn check_new_name(&self, token: &Token) -> Parsed<()> {
        if self.usage.has_dollars && lacks_dollar(token) {
            return Err(not_register(token, Some(format!("${}", token.text))));
        }
        // `Rxy` is a slip in a listing that has `Rx`, but `Rx2` is its sibling.
        let stem = token.text.strip_suffix(|last: char| !last.is_ascii_digit());
        let extends_register = self
            .listing
            .integers
            .values()
            .any(|name| Some(name.as_str()) == stem);
        if is_like_register(token) || extends_register || token.text.ends_with('.') {
            return Err(token.error(msg!("vector.error.like-register")));
        }
        let symbols = self
            .symbols
            .keys()
            .map(|(name, _)| *name)
            .take(MOST_COMPARED);
        let arrays = self
            .listing
            .arrays
            .iter()
            .map(|array| array.name.as_str())
            .take(MOST_COMPARED);
        let operands = self
            .listing
            .scalars
            .iter()
            .chain(&self.listing.residents)
            .map(String::as_str);
        let is_near = |other: &&str| {
            // Two names that are each written twice are both meant.
            if self.usage.repeated.contains(token.text) && self.usage.repeated.contains(other) {
                return false;
            }
            let differs_in_case = other.len() > 1 && other.eq_ignore_ascii_case(token.text);
            *other != token.text && (differs_in_case || is_slip(token.text, other))
        };
        match symbols.chain(arrays).chain(operands).find(is_near) {
            Some(name) => Err(token.error(msg!("vector.error.like-name", name))),
            None => Ok(()),
        }
    }
}
