//! A vector as the user types it: its lanes, lowest first, or a text in quotes. Lanes that are left out are 0.

use crate::simd::lanes::is_float;
use lockstep_protocol::{Diagnostic, Named, msg};
use lockstep_simd::{Lane, Vector};
use lockstep_typed::{excerpt, narrow};

pub fn parse(typed: &str, lane: Lane, count: usize) -> Result<Vector, Diagnostic> {
    let text: String = typed.chars().map(narrow).collect();
    let quoted = ['"', '\''].iter().find_map(|&quote| {
        text.trim()
            .strip_prefix(quote)
            .map(|rest| rest.trim_end_matches(quote))
    });
    let lanes: Vec<u64> = match quoted {
        Some(text) => text.bytes().map(u64::from).collect(),
        None => {
            let entries = text
                .split([' ', '\t', '\n', '\r', ',', ';', '[', ']', '{', '}'])
                .filter(|entry| !entry.is_empty());
            entries
                .map(|entry| bits(entry, lane))
                .collect::<Result<_, _>>()?
        }
    };
    if lanes.len() > count {
        return Err(Diagnostic::error(
            "bad-value",
            msg!("x86.reference.too-many", given = lanes.len(), count),
        ));
    }
    let mut vector = [0; 32];
    for (place, bits) in vector.chunks_mut(lane.bytes()).zip(lanes) {
        place.copy_from_slice(&bits.to_le_bytes()[..lane.bytes()]);
    }
    Ok(vector)
}

/// An integer may be written as signed or as unsigned. Hexadecimal gives the bits themselves, even of a float.
fn bits(entry: &str, lane: Lane) -> Result<u64, Diagnostic> {
    let lower = entry.to_ascii_lowercase().replace('∞', "inf");
    let (digits, radix) = match lower.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (lower.as_str(), 10),
    };
    if is_float(lane) && radix == 10 {
        let real = match lane {
            Lane::F32 => digits.parse::<f32>().map(|real| real.to_bits().into()),
            _ => digits.parse::<f64>().map(f64::to_bits),
        };
        return real.map_err(|_| {
            Diagnostic::error("bad-value", msg!("input.number", text = excerpt(entry)))
        });
    }
    let size = 1_i128 << (8 * lane.bytes());
    let whole = i128::from_str_radix(digits, radix)
        .map_err(|_| Diagnostic::error("bad-value", msg!("input.whole", text = excerpt(entry))))?;
    if !(-size / 2..size).contains(&whole) {
        let [min, max] = [-size / 2, size - 1].map(|limit| limit.to_string());
        let problem = msg!(
            "x86.reference.too-wide",
            text = excerpt(entry),
            kind = lane.name(),
            min,
            max
        );
        return Err(Diagnostic::error("out-of-range", problem));
    }
    Ok(whole as u64)
}
