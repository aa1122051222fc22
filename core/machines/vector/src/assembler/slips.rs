//! Tells a slip of the keyboard from a new name.
//!
//! A listing with no set-up declares nothing, so a new name is a new array or scalar. It would be
//! as easy to make one of a misspelt register, and the answer would then be wrong in silence.

use super::Assembler;
use super::registers::lacks_dollar;
use super::usage::Usage;
use lockstep_asm::{Parsed, Token};
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed::excerpt;

/// A new name is compared with at most so many symbols, and so many arrays.
const MAX_COMPARED: usize = 200;
/// Shorter names differ by one letter all the time.
const SHORTEST_COMPARED: usize = 4;
/// Longer names are compared by their start.
const LONGEST_COMPARED: usize = 64;
/// The letters of each series tell the members of a family of names apart.
const LETTER_SERIES: [&str; 4] = ["abcd", "ijk", "uvw", "xyz"];

/// The error for a word that is no register, with the one that was `perhaps` meant.
pub fn not_register(token: &Token, perhaps: Option<String>) -> Diagnostic {
    let problem = msg!("vector.error.register", text = excerpt(token.text));
    token.place.error(match perhaps {
        Some(name) => msg!("code.perhaps", problem, name),
        None => problem,
    })
}

/// The error for one of MIPS's registers that was written without its dollar sign.
pub fn missing_dollar(token: &Token) -> Diagnostic {
    not_register(token, Some(format!("${}", token.text)))
}

/// Refuses a `V` that has lost its number, and a number such as `l.O` that has letters for digits.
pub fn check_not_number_or_bank(name: &Token) -> Parsed<()> {
    if name.word == "V" {
        return Err(name.error(msg!("vector.error.like-register")));
    }
    let is_like_digit = |character: char| character.is_ascii_digit() || "Ol.".contains(character);
    if name.text.chars().all(is_like_digit) {
        let number = name.text.replace('O', "0").replace('l', "1");
        return Err(name.error(msg!("vector.error.like-number", number)));
    }
    Ok(())
}

/// Refuses a name such as `B1`. Beside a register, it is as likely to be `V1` with the wrong key.
pub fn check_not_numbered(token: &Token) -> Parsed<()> {
    if let Some(number) = token.text.strip_prefix(char::is_uppercase)
        && number.parse::<u8>().is_ok()
    {
        let name = format!("V{number}");
        return Err(token.error(msg!("vector.error.numbered-name", name)));
    }
    Ok(())
}

impl Usage<'_> {
    /// Refuses `VO` for `V0`, or `Rl` for `R1`: a register that nothing sets, in a listing that
    /// numbers the others of its bank.
    pub fn check_register(&self, token: &Token) -> Parsed<()> {
        let (bank, digit) = match token.text.split_at_checked(1) {
            Some((bank, "O" | "o")) => (bank, 0),
            Some((bank, "I" | "l")) => (bank, 1),
            _ => return Ok(()),
        };
        let is_in_bank = |other: &String| other.starts_with(&token.word[..1]);
        let is_set = token.word == "VL" || self.targets.contains(&token.word);
        if !is_set && self.numbered.iter().any(is_in_bank) {
            return Err(not_register(token, Some(format!("{bank}{digit}"))));
        }
        Ok(())
    }
}

impl Assembler<'_> {
    /// Refuses a name that is about to be made up, if it is more likely a slip.
    pub(super) fn check_new_name(&self, token: &Token) -> Parsed<()> {
        if self.usage.has_dollars && lacks_dollar(token) {
            return Err(missing_dollar(token));
        }
        if is_like_register(token) || self.extends_register(token) || token.text.ends_with('.') {
            return Err(token.error(msg!("vector.error.like-register")));
        }
        match self
            .known_names()
            .find(|known| self.is_meant_by(token.text, known))
        {
            Some(name) => Err(token.error(msg!("vector.error.like-name", name))),
            None => Ok(()),
        }
    }

    /// Whether a name is like `Rxy` in a listing that has `Rx`. `Rx2` would be a sibling.
    fn extends_register(&self, token: &Token) -> bool {
        let Some(stem) = token.text.strip_suffix(|last: char| !last.is_ascii_digit()) else {
            return false;
        };
        self.listing.integers.values().any(|name| name == stem)
    }

    fn known_names(&self) -> impl Iterator<Item = &str> {
        let listing = &self.listing;
        let arrays = listing.arrays.iter().map(|array| array.name.as_str());
        let operands = listing.scalars.iter().chain(&listing.residents);
        self.symbol_names()
            .take(MAX_COMPARED)
            .chain(arrays.take(MAX_COMPARED))
            .chain(operands.map(String::as_str))
    }

    /// Whether whoever wrote the `new` name probably meant the `known` one.
    fn is_meant_by(&self, new: &str, known: &str) -> bool {
        // Two names that are each written twice are both meant.
        let repeated = &self.usage.repeated;
        if new == known || repeated.contains(new) && repeated.contains(known) {
            return false;
        }
        let differs_in_case = known.len() > 1 && known.eq_ignore_ascii_case(new);
        differs_in_case || is_slip(new, known)
    }
}

/// Whether a name is like `V32`, `V1a`, `V_1`, `sV1`, `V0V1`, `R1O`, `X40`, `F32`, `FO` or `Rxx`.
fn is_like_register(token: &Token) -> bool {
    let word = token.word.as_str();
    let is_doubled = matches!(word.as_bytes(), [b'R' | b'V', letter, again] if letter == again);
    let is_numbered = word
        .strip_prefix(['R', 'F'])
        .is_some_and(starts_with_number);
    let is_past_x31 = word
        .strip_prefix('X')
        .is_some_and(|number| matches!(number.parse::<u32>(), Ok(32..)));
    holds_vector(token.text)
        || is_doubled
        || is_numbered
        || is_past_x31
        || ["FO", "Fl"].contains(&token.text)
}

fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches('_')
        .starts_with(|first: char| first.is_ascii_digit())
}

/// Whether a vector register is part of a name, as in `sV1` and `alphaV1`. In `div2` and `DIV2`,
/// the V only ends a word.
fn holds_vector(name: &str) -> bool {
    name.match_indices(['V', 'v']).any(|(index, letter)| {
        let follows_capital = name[..index].ends_with(char::is_uppercase);
        let stands_out = index <= 1 || letter == "V" && !follows_capital;
        stands_out && starts_with_number(&name[index + 1..])
    })
}

/// Whether two names are one slip apart: a letter is wrong, missing, added or transposed.
///
/// People also make families of names on purpose, such as `in1` and `in2`, `Xold` and `Yold`, or
/// `dxdt` and `dydt`. Those are not slips.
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
        return !is_at_an_end
            && short[at].is_alphabetic()
            && !are_in_one_series(short[at], long[at]);
    }
    // `dataB` is not a slip for `data`.
    let is_affix =
        is_at_an_end && long[at].is_uppercase() && long.iter().any(|letter| letter.is_lowercase());
    !is_affix
}

fn are_in_one_series(a: char, b: char) -> bool {
    LETTER_SERIES.iter().any(|series| {
        series.contains(a.to_ascii_lowercase()) && series.contains(b.to_ascii_lowercase())
    })
}
