//! The values and types of numbers, characters and strings.

use crate::types::Basic;

pub enum BadNumber {
    Malformed,
    TooLarge,
    LongDouble,
}

/// The type and the bits.
pub fn number(text: &str) -> Result<(Basic, u64), BadNumber> {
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
    if text.contains(marks) {
        real(&text)
    } else {
        integer(&text)
    }
}

fn real(text: &str) -> Result<(Basic, u64), BadNumber> {
    if text.ends_with('l') {
        return Err(BadNumber::LongDouble);
    }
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
    let unsigned = suffix.contains('u');
    let ladder = [
        Basic::Int,
        Basic::UInt,
        Basic::Long,
        Basic::ULong,
        Basic::LongLong,
        Basic::ULongLong,
    ];
    let fits = |basic: &&Basic| {
        let scalar = basic.scalar();
        let allowed = if scalar.is_signed() {
            !unsigned
        } else {
            unsigned || radix != 10
        };
        allowed && value <= u64::MAX >> (64 - 8 * scalar.size() + u32::from(scalar.is_signed()))
    };
    let longs = suffix.len() - usize::from(unsigned);
    Ok((
        *ladder[2 * longs..]
            .iter()
            .find(fits)
            .unwrap_or(&Basic::ULong),
        value,
    ))
}

/// The bytes between the quotation marks, with escapes replaced.
pub fn bytes(quoted: &str) -> Vec<u8> {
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
            _ => {
                let named = b"abtnvfre".iter().position(|letter| letter == escape);
                bytes.push(named.map_or(*escape, |index| b"\x07\x08\t\n\x0b\x0c\r\x1b"[index]));
            }
        }
    }
    bytes
}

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
