//! The names of registers, in SPIM's spelling and in the books'.

use super::operands::Operand;
use crate::{MASK, SINK, Value};
use lockstep_asm::Token;

/// MIPS's integer registers, in the order of their numbers.
pub const MIPS_NAMES: [&str; 32] = [
    "ZERO", "AT", "V0", "V1", "A0", "A1", "A2", "A3", "T0", "T1", "T2", "T3", "T4", "T5", "T6",
    "T7", "S0", "S1", "S2", "S3", "S4", "S5", "S6", "S7", "T8", "T9", "K0", "K1", "GP", "SP", "FP",
    "RA",
];
pub const ZERO: u8 = 0;
pub const GP: u8 = 28;
pub const SP: u8 = 29;
pub const RA: u8 = 31;
/// The books' registers (`R1`, `x5`, `F0`) are a bank of their own from this number on, so that
/// they are 64 bits wide and start unset.
pub const BOOK: u8 = 64;
/// A bank has so many numbered registers. Those with a letter, such as `Rx`, follow them.
const NUMBERED: u8 = 32;

/// The registers that the editor completes, a line each.
pub fn builtins() -> String {
    let integers = MIPS_NAMES.map(|name| format!("${}\n", name.to_ascii_lowercase()));
    let floats = (0..NUMBERED).map(|number| format!("$f{number}\n"));
    integers.into_iter().chain(floats).collect()
}

fn by_number(digits: &str) -> Option<u8> {
    digits.parse().ok().filter(|&number| number < NUMBERED)
}

fn by_letter(text: &str) -> Option<u8> {
    match text.as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(NUMBERED + letter - b'A'),
        _ => None,
    }
}

fn mips_number(name: &str) -> Option<u8> {
    let name = if name == "S8" { "FP" } else { name };
    match MIPS_NAMES.iter().position(|known| *known == name) {
        Some(number) => Some(number as u8),
        None => by_number(name),
    }
}

/// The register that has this name after its dollar sign.
fn after_dollar(name: &str) -> Option<Operand<'static>> {
    if let Some(name) = name.strip_prefix("V_") {
        mips_number(name).map(Operand::Vector)
    } else if let Some(number) = name.strip_prefix('F').and_then(by_number) {
        Some(Operand::Float(number))
    } else {
        mips_number(name).map(Operand::Integer)
    }
}

/// The register that a word would name. Only the whole listing shows whether `VM` is the mask.
pub fn register(token: &Token) -> Option<Operand<'static>> {
    by_word(&token.word)
}

/// The integer, floating-point or vector register of this name, in any letter case.
pub fn register_named(name: &str) -> Option<Value> {
    match by_word(&name.to_ascii_uppercase())? {
        Operand::Integer(number) => Some(Value::Integer(number)),
        Operand::Float(number) => Some(Value::Double(number)),
        Operand::Vector(number) => Some(Value::Vector(number)),
        _ => None,
    }
}

fn by_word(word: &str) -> Option<Operand<'static>> {
    let (bank, rest) = word.split_at_checked(1)?;
    let number = by_number(rest);
    Some(match bank {
        "$" => after_dollar(rest)?,
        "V" if rest == "L" || rest == "LR" => Operand::Length,
        "V" => Operand::Vector(number.or(by_letter(rest))?),
        // Every one of RV64V's predicate registers is the mask here.
        "P" if number.is_some() => Operand::Vector(MASK),
        "R" | "X" if number == Some(0) => Operand::Integer(ZERO),
        "R" => Operand::Integer(BOOK + number.or(by_letter(rest))?),
        "X" => Operand::Integer(BOOK + number?),
        "F" => Operand::Float(BOOK + 2 * number?),
        _ => return None,
    })
}

/// Whether a word names a vector register or a predicate, in any spelling.
pub fn is_any_vector(token: &Token) -> bool {
    matches!(register(token), Some(Operand::Vector(_)))
}

/// Whether a word names a vector register as the books do, with a `V`.
pub fn is_vector(token: &Token) -> bool {
    token.word.starts_with('V') && is_any_vector(token)
}

/// Whether a word can be the name of a symbol. Compilers write labels such as `$L1`.
pub fn is_symbol(token: &Token) -> bool {
    token.is_name() || token.text.starts_with('$') && register(token).is_none()
}

/// Whether a word would be one of MIPS's registers if it had a dollar sign.
pub fn lacks_dollar(token: &Token) -> bool {
    token.is_one_of(&MIPS_NAMES)
}

/// The register that a write to this one goes to, so that `$zero` stays zero.
pub fn written(register: u8) -> u8 {
    if register == ZERO { SINK } else { register }
}
