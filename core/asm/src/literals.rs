//! The spellings of numbers and strings, from which each grammar takes those of its language.

use crate::Token;

/// A number as the textbooks write it: `12`, `1.5e-3`, `0x1F` or `0b101`.
pub fn real(word: &str) -> Option<f64> {
    lockstep_typed::literal(&word.to_ascii_lowercase())
}

/// The radix of a number such as `017`, which has no other mark.
#[derive(Clone, Copy, PartialEq)]
pub enum LeadingZero {
    Decimal,
    Octal,
}

fn radix_of(mark: char) -> Option<u32> {
    match mark {
        'h' | 'x' => Some(16),
        'd' | 't' => Some(10),
        'o' | 'q' => Some(8),
        'b' | 'y' => Some(2),
        _ => None,
    }
}

/// A 64-bit number as toolchains write it, in lower case: `0x1f`, `1fh`, `0b101`, `101b`, `0q17`,
/// `17o`, `0d15` or `15t`.
pub fn integer(word: &str, leading_zero: LeadingZero) -> Option<i64> {
    let text = word.replace('_', "");
    let prefix = match text.as_bytes() {
        &[b'0', mark, _, ..] => radix_of(mark.into()),
        _ => None,
    };
    let suffix = text.chars().next_back().and_then(radix_of);
    // The other mark may be a digit, as in `0x1b` and `0b1h`, so the larger radix counts.
    let (digits, radix) = match (prefix, suffix) {
        (Some(radix), _) if prefix >= suffix => (&text[2..], radix),
        (_, Some(radix)) => (&text[..text.len() - 1], radix),
        _ if text.starts_with('0') && leading_zero == LeadingZero::Octal => (&text[..], 8),
        _ => (&text[..], 10),
    };
    let value = u64::from_str_radix(digits, radix).ok()?;
    Some(value as i64)
}

/// The bytes between a string's quotation marks, as they are written.
pub fn raw_string<'a>(token: &Token<'a>) -> &'a [u8] {
    &token.text.as_bytes()[1..token.text.len() - 1]
}

/// The bytes of a string with SPIM's few escapes, or `None` if it has any other.
pub fn spim_string(token: &Token) -> Option<Vec<u8>> {
    let mut rest = raw_string(token);
    let mut bytes = Vec::new();
    while let Some(&byte) = rest.split_off_first() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        bytes.push(match *rest.split_off_first()? {
            b'n' => b'\n',
            b't' => b'\t',
            b'r' => b'\r',
            b'0' => 0,
            plain @ (b'\\' | b'"' | b'\'') => plain,
            _ => return None,
        });
    }
    Some(bytes)
}

/// The bytes of a string with C's escapes. An unknown escape stands for its letter.
pub fn c_string(token: &Token) -> Vec<u8> {
    let mut rest = raw_string(token);
    let mut bytes = Vec::new();
    while let Some(&byte) = rest.split_off_first() {
        if byte == b'\\' {
            bytes.push(c_escape(&mut rest));
        } else {
            bytes.push(byte);
        }
    }
    bytes
}

/// Reads what follows a backslash, and returns the byte that it stands for.
fn c_escape(rest: &mut &[u8]) -> u8 {
    if let [b'0'..=b'7', ..] = rest {
        return digits(rest, 8, 3);
    }
    match rest.split_off_first() {
        Some(b'x') => digits(rest, 16, 2),
        Some(b'a') => 0x07,
        Some(b'b') => 0x08,
        Some(b't') => b'\t',
        Some(b'n') => b'\n',
        Some(b'v') => 0x0b,
        Some(b'f') => 0x0c,
        Some(b'r') => b'\r',
        Some(&letter) => letter,
        None => b'\\',
    }
}

/// Reads up to `most` digits, and returns the low byte of their value.
fn digits(rest: &mut &[u8], radix: u32, most: usize) -> u8 {
    let mut value = 0;
    for _ in 0..most {
        let Some(digit) = rest
            .first()
            .and_then(|&next| char::from(next).to_digit(radix))
        else {
            break;
        };
        value = value * radix + digit;
        *rest = &rest[1..];
    }
    value as u8
}
