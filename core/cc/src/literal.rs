//! The values and types of numbers, characters and strings.

use crate::types::Basic;

pub enum BadNumber {
    Malformed,
    TooLarge,
}

pub enum Number {
    Bits(Basic, u64),
    /// A `long double`, as written but for its suffix and digit separators.
    Extended(String),
}

pub fn number(text: &str) -> Result<Number, BadNumber> {
    let text: String = text
        .chars()
        .filter(|&digit| digit != '\'')
        .map(|digit| digit.to_ascii_lowercase())
        .collect();
    let marks: &[char] = if text.starts_with("0x") {
        &['.', 'p']
    } else {
        &['.', 'e']
    };
    let (basic, bits) = if !text.contains(marks) {
        integer(&text)?
    } else if let Some(digits) = text.strip_suffix('l') {
        return extended(digits);
    } else {
        real(&text)?
    };
    Ok(Number::Bits(basic, bits))
}

/// Splits a literal such as `10ms` into its suffix and a number of the widest type.
pub fn suffixed_number(text: &str) -> Option<(Number, &str)> {
    let is_suffix = |suffix: &str| !suffix.contains(['.', '+', '-', '\'']);
    let (number, suffix) = match text.find('_') {
        Some(underscore) => text.split_at(underscore),
        None => text.split_at(text.trim_end_matches(char::is_alphabetic).len()),
    };
    if suffix.is_empty() || !is_suffix(suffix) {
        return None;
    }
    let widest = |suffix| self::number(&[number, suffix].concat()).ok();
    Some((widest("ull").or_else(|| widest("l"))?, suffix))
}

fn extended(digits: &str) -> Result<Number, BadNumber> {
    let is_well_formed = match digits.strip_prefix("0x") {
        Some(hexadecimal) => hexadecimal
            .split_once('p')
            .is_some_and(|(mantissa, exponent)| {
                let mantissa = mantissa.replacen('.', "", 1);
                !mantissa.is_empty()
                    && mantissa.bytes().all(|digit| digit.is_ascii_hexdigit())
                    && exponent.parse::<i32>().is_ok()
            }),
        None => digits.parse::<f64>().is_ok(),
    };
    if is_well_formed {
        Ok(Number::Extended(digits.to_owned()))
    } else {
        Err(BadNumber::Malformed)
    }
}

fn real(text: &str) -> Result<(Basic, u64), BadNumber> {
    let hexadecimal = text.starts_with("0x");
    let read = match text.strip_suffix('f') {
        Some(digits) if hexadecimal => hexf_parse::parse_hexf32(digits, false).ok().map(single),
        Some(digits) => digits.parse().ok().map(single),
        None if hexadecimal => hexf_parse::parse_hexf64(text, false).ok().map(double),
        None => text.parse().ok().map(double),
    };
    read.ok_or(BadNumber::Malformed)
}

fn single(value: f32) -> (Basic, u64) {
    (Basic::Float, value.to_bits().into())
}

fn double(value: f64) -> (Basic, u64) {
    (Basic::Double, value.to_bits())
}

fn integer(text: &str) -> Result<(Basic, u64), BadNumber> {
    let (number, suffix) = text.split_at(text.trim_end_matches(['u', 'l']).len());
    let (radix, digits) = match number.as_bytes() {
        [b'0', b'x', ..] => (16, &number[2..]),
        [b'0', b'b', ..] => (2, &number[2..]),
        [b'0', ..] => (8, number),
        _ => (10, number),
    };
    let well_formed = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    if !well_formed || !["", "u", "l", "ll", "ul", "lu", "ull", "llu"].contains(&suffix) {
        return Err(BadNumber::Malformed);
    }
    let value = u64::from_str_radix(digits, radix).map_err(|_| BadNumber::TooLarge)?;
    Ok((integer_type(value, radix, suffix), value))
}

/// An integer literal has the first type in which it fits, of those that its suffix allows (C17
/// 6.4.4.1).
fn integer_type(value: u64, radix: u32, suffix: &str) -> Basic {
    use Basic::*;
    let candidates: &[Basic] = match suffix.matches('l').count() {
        0 => &[Int, UInt, Long, ULong],
        1 => &[Long, ULong],
        _ => &[LongLong, ULongLong],
    };
    let is_unsigned = suffix.contains('u');
    let fits = |basic: &Basic| {
        let largest_unsigned = u64::MAX >> (64 - 8 * basic.scalar().size());
        if basic.scalar().is_signed() {
            !is_unsigned && value <= largest_unsigned / 2
        } else {
            (is_unsigned || radix != 10) && value <= largest_unsigned
        }
    };
    candidates.iter().copied().find(fits).unwrap_or(ULong)
}

/// The bytes between the quotation marks, with escapes replaced.
pub fn bytes(quoted: &str) -> Vec<u8> {
    let quoted = quoted.strip_prefix("u8").unwrap_or(quoted);
    if let Some((tag, rest)) = quoted.strip_prefix('R').and_then(|raw| raw.split_once('(')) {
        return rest.as_bytes()[..rest.len().saturating_sub(tag.len() + 1)].to_vec();
    }
    let mut rest = &quoted.as_bytes()[1..quoted.len() - 1];
    let mut bytes = Vec::new();
    while let [first, after @ ..] = rest {
        rest = after;
        let (b'\\', [escape, after @ ..]) = (first, rest) else {
            bytes.push(*first);
            continue;
        };
        if !(b'0'..=b'7').contains(escape) {
            rest = after;
        }
        match escape {
            b'0'..=b'7' => bytes.push(digits(&mut rest, 8, 3) as u8),
            b'x' => bytes.push(digits(&mut rest, 16, 8) as u8),
            b'u' | b'U' => {
                let code = digits(&mut rest, 16, if *escape == b'u' { 4 } else { 8 });
                let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
                bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
            }
            b'a' => bytes.push(0x07),
            b'b' => bytes.push(0x08),
            b't' => bytes.push(b'\t'),
            b'n' => bytes.push(b'\n'),
            b'v' => bytes.push(0x0b),
            b'f' => bytes.push(0x0c),
            b'r' => bytes.push(b'\r'),
            b'e' => bytes.push(0x1b),
            other => bytes.push(*other),
        }
    }
    bytes
}

/// Takes at most `most` digits from the start of `rest`, and returns their value.
fn digits(rest: &mut &[u8], radix: u32, most: usize) -> u32 {
    let mut value = 0;
    for digit in rest
        .iter()
        .take(most)
        .map_while(|&byte| char::from(byte).to_digit(radix))
    {
        value = value * radix + digit;
        *rest = &rest[1..];
    }
    value
}
