//! `printf`. This matches each conversion with its argument.

use super::numerals::Conversion;
use super::{Argument, Caller, MAX_OUTPUT_BYTES};
use crate::fault::{Fault, Limit, Outcome};
use crate::memory::Memory;
use lockstep_cc::ir::Scalar;

/// Takes the bytes at the start of `rest` that are in `set`.
pub fn take_all<'a>(rest: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let (taken, after) = rest.split_at(rest.iter().take_while(|byte| set.contains(byte)).count());
    *rest = after;
    taken
}

pub fn take_number(rest: &mut &[u8]) -> Option<usize> {
    let digits = take_all(rest, b"0123456789");
    (!digits.is_empty()).then(|| {
        digits.iter().fold(0_usize, |number, digit| {
            number
                .saturating_mul(10)
                .saturating_add((digit - b'0').into())
        })
    })
}

/// The size that a length such as `ll` gives an integer.
pub fn take_size(rest: &mut &[u8]) -> u32 {
    // Microsoft's spelling of `ll`.
    if let Some(after) = rest.strip_prefix(b"I64") {
        *rest = after;
        return 8;
    }
    match take_all(rest, b"hlLqjzt") {
        b"" => 4,
        b"h" => 2,
        b"hh" => 1,
        _ => 8,
    }
}

pub fn mismatch(start: &[u8], rest: &[u8], has_argument: bool) -> Fault {
    Fault::Format {
        conversion: String::from_utf8_lossy(&start[..start.len() - rest.len()]).into_owned(),
        has_argument,
    }
}

/// Where the values come from. In C each has a type, but a processor knows only what the conversion asks for.
pub trait Arguments {
    /// For a conversion such as `%5ld`, or for a `*`.
    fn next(&mut self, conversion: &[u8]) -> Option<Argument>;
    fn text(&mut self, pointer: u64, most: usize) -> Outcome<Vec<u8>>;
    fn write(&mut self, pointer: u64, bytes: &[u8]) -> Outcome;
}

struct Typed<'a>(std::slice::Iter<'a, Argument>, &'a mut Memory, Caller);

impl Arguments for Typed<'_> {
    fn next(&mut self, _: &[u8]) -> Option<Argument> {
        self.0.next().copied()
    }

    fn text(&mut self, pointer: u64, most: usize) -> Outcome<Vec<u8>> {
        self.2.text(self.1, pointer, most)
    }

    fn write(&mut self, pointer: u64, bytes: &[u8]) -> Outcome {
        self.2.write(self.1, pointer, bytes)
    }
}

/// The first argument is the format.
pub fn format(arguments: &[Argument], memory: &mut Memory, caller: Caller) -> Outcome<Vec<u8>> {
    let template = caller.text(memory, arguments[0].0, usize::MAX)?;
    render(&template, &mut Typed(arguments[1..].iter(), memory, caller))
        .map_err(|raised| raised.fault.in_lane(caller.lane))
}

pub fn render(template: &[u8], arguments: &mut dyn Arguments) -> Outcome<Vec<u8>> {
    let (mut rest, mut text) = (template, Vec::new());
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        text.extend(&rest[..percent]);
        let start = &rest[percent..];
        rest = &start[1..];
        let mut flags = take_all(&mut rest, b"-+ #0'").to_vec();
        let mut amount = |rest: &mut &[u8]| match take_all(rest, b"*") {
            b"" => take_number(rest).map(|number| number.min(1 << 30) as i32),
            _ => arguments.next(b"*").map(|(bits, _)| bits as i32),
        };
        let width = amount(&mut rest).unwrap_or(0);
        let precision = (!take_all(&mut rest, b".").is_empty())
            .then(|| amount(&mut rest).unwrap_or(0))
            .and_then(|digits| usize::try_from(digits).ok());
        flags.extend((width < 0).then_some(b'-'));
        let (width, size) = (width.unsigned_abs() as usize, take_size(&mut rest));
        let letter = rest.split_off_first().copied().unwrap_or(0);
        if !letter.is_ascii_alphabetic() {
            // glibc prints what is no conversion, such as the end of "50%\n", as it stands.
            let shown = if letter == b'%' {
                1
            } else {
                start.len() - rest.len()
            };
            text.extend(start.iter().take(shown).filter(|_| letter != 0));
            continue;
        }
        if text.len() + width.max(precision.filter(|_| letter != b's').unwrap_or(0))
            > MAX_OUTPUT_BYTES
        {
            return Err(Fault::Limit(Limit::Output).into());
        }
        let (bits, scalar) = arguments
            .next(&start[..start.len() - rest.len()])
            .ok_or_else(|| mismatch(start, rest, false))?;
        let spare = 64 - 8 * size.min(scalar.size());
        let number = Conversion {
            flags: &flags,
            width,
            precision,
            letter,
        };
        let piece = match (letter, scalar) {
            (b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A', Scalar::F64) => {
                Some(number.real(f64::from_bits(bits)))
            }
            (_, Scalar::F64) => None,
            (b'd' | b'i', _) => {
                let value = if size > scalar.size() {
                    bits as i64
                } else {
                    (bits << spare) as i64 >> spare
                };
                Some(number.integer(value < 0, value.unsigned_abs()))
            }
            (b'u' | b'x' | b'X' | b'o', _) => Some(number.integer(false, bits << spare >> spare)),
            (b'c', _) => Some(vec![bits as u8]),
            (b's', Scalar::U64) if bits == 0 => Some(b"(null)".to_vec()),
            (b's', Scalar::U64) => Some(arguments.text(
                bits,
                precision.unwrap_or(usize::MAX).min(MAX_OUTPUT_BYTES + 1),
            )?),
            (b'p', _) => Some(if bits == 0 {
                b"(nil)".to_vec()
            } else {
                format!("{bits:#x}").into_bytes()
            }),
            (b'n', Scalar::U64) => Some(
                arguments
                    .write(bits, &(text.len() as u64).to_le_bytes()[..size as usize])
                    .map(|()| Vec::new())?,
            ),
            _ => None,
        };
        let piece = piece.ok_or_else(|| mismatch(start, rest, true))?;
        if text.len() + piece.len() > MAX_OUTPUT_BYTES {
            return Err(Fault::Limit(Limit::Output).into());
        }
        let padding = vec![b' '; width.saturating_sub(piece.len())];
        text.extend(
            if flags.contains(&b'-') {
                [piece, padding]
            } else {
                [padding, piece]
            }
            .concat(),
        );
    }
    text.extend(rest);
    Ok(text)
}
