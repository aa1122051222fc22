//! A vector as the user types it: its lanes, lowest first, or a text in quotes. Lanes that are left
//! out are 0.

use lockstep_protocol::{Diagnostic, Msg, Named, msg};
use lockstep_simd::{Lane, Vector};
use lockstep_typed::{excerpt, narrow};

const SEPARATORS: [char; 10] = [' ', '\t', '\n', '\r', ',', ';', '[', ']', '{', '}'];

pub fn parse(typed: &str, lane: Lane, count: usize) -> Result<Vector, Diagnostic> {
    let text: String = typed.chars().map(narrow).collect();
    let mut lanes = Vec::new();
    if let Some(characters) = unquoted(text.trim()) {
        lanes.extend(characters.bytes().map(u64::from));
    } else {
        for entry in text.split(SEPARATORS).filter(|entry| !entry.is_empty()) {
            lanes.push(bits(entry, lane)?);
        }
    }
    let given = lanes.len();
    if given > count {
        return Err(bad_value(msg!("x86.reference.too-many", given, count)));
    }
    let mut vector = [0; 32];
    for (place, bits) in vector.chunks_mut(lane.bytes()).zip(lanes) {
        place.copy_from_slice(&bits.to_le_bytes()[..lane.bytes()]);
    }
    Ok(vector)
}

fn bad_value(message: Msg) -> Diagnostic {
    Diagnostic::error("bad-value", message)
}

/// The closing quote may be missing, as it is while the user types.
fn unquoted(text: &str) -> Option<&str> {
    let quote = text
        .chars()
        .next()
        .filter(|first| ['"', '\''].contains(first))?;
    Some(text[1..].trim_end_matches(quote))
}

/// An integer may be written as signed or as unsigned. Hexadecimal gives the bits themselves, even
/// of a float.
fn bits(entry: &str, lane: Lane) -> Result<u64, Diagnostic> {
    let text = excerpt(entry);
    let lower = entry.to_ascii_lowercase().replace('∞', "inf");
    let (digits, radix) = match lower.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (lower.as_str(), 10),
    };
    if lane.is_float() && radix == 10 {
        let real = match lane {
            Lane::F32 => digits.parse::<f32>().map(|real| real.to_bits().into()),
            _ => digits.parse::<f64>().map(f64::to_bits),
        };
        return real.map_err(|_| bad_value(msg!("input.number", text)));
    }
    let Ok(whole) = i128::from_str_radix(digits, radix) else {
        return Err(bad_value(msg!("input.whole", text)));
    };
    let size = 1_i128 << (8 * lane.bytes());
    if !(-size / 2..size).contains(&whole) {
        let min = (-size / 2).to_string();
        let max = (size - 1).to_string();
        let message = msg!("x86.reference.too-wide", text, kind = lane.name(), min, max);
        return Err(Diagnostic::error("out-of-range", message));
    }
    Ok(whole as u64)
}
