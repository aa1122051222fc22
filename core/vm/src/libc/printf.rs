//! `printf`. This matches each conversion with its argument.

use super::numerals::{Conversion, Real};
use super::{Argument, Caller, MAX_OUTPUT_BYTES};
use crate::fault::{Fault, Limit, Outcome};
use crate::memory::Memory;
use lockstep_cc::ir::Scalar;
use lockstep_cc::wide::Wide;

/// A width or a precision is cut to this, which is far past the limit on output.
const LARGEST_AMOUNT: usize = 1 << 30;

/// Takes the bytes at the start of `rest` that are in `set`.
pub fn take_all<'a>(rest: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let (taken, after) = rest.split_at(rest.iter().take_while(|byte| set.contains(byte)).count());
    *rest = after;
    taken
}

pub fn take_number(rest: &mut &[u8]) -> Option<usize> {
    let digits = take_all(rest, b"0123456789");
    if digits.is_empty() {
        return None;
    }
    let append = |number: usize, digit: &u8| {
        number
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    };
    Some(digits.iter().fold(0, append))
}

/// Takes `prefix` from the start of `rest`, if it is there.
pub fn take_prefix(rest: &mut &[u8], prefix: &[u8]) -> bool {
    let Some(after) = rest.strip_prefix(prefix) else {
        return false;
    };
    *rest = after;
    true
}

/// Takes a length modifier such as `ll`, and returns the size that it gives an integer. To an
/// integer, `L` is `ll`.
pub fn take_size(rest: &mut &[u8]) -> u32 {
    // This is Microsoft's spelling of `ll`.
    if take_prefix(rest, b"I64") {
        return 8;
    }
    match take_all(rest, b"hlLqjzt") {
        b"" => 4,
        b"h" => 2,
        b"hh" => 1,
        _ => 8,
    }
}

/// The fault of the conversion that runs from `start` up to `rest`.
pub fn mismatch(start: &[u8], rest: &[u8], has_argument: bool) -> Fault {
    Fault::Format {
        conversion: String::from_utf8_lossy(&start[..start.len() - rest.len()]).into_owned(),
        has_argument,
    }
}

pub fn unsupported(conversion: &[u8]) -> Fault {
    Fault::Unsupported(String::from_utf8_lossy(conversion).into())
}

/// Where the values come from. In C each has a type, but a processor knows only what the conversion
/// asks for.
pub trait Arguments {
    /// Returns the argument for a conversion such as `%5ld`, or for a `*`.
    fn next(&mut self, conversion: &[u8]) -> Option<Argument>;
    /// Makes the argument at an index the next, as `%2$d` asks. Returns whether that can be done.
    fn go_to(&mut self, _index: usize) -> bool {
        false
    }
    fn text(&mut self, pointer: u64, most: usize) -> Outcome<Vec<u8>>;
    fn write(&mut self, pointer: u64, bytes: &[u8]) -> Outcome;

    /// Reads the `long double` that an argument stands for, if arguments can be such.
    fn extended(&mut self, _pointer: u64) -> Outcome<Option<u128>> {
        Ok(None)
    }

    /// Whether this `printf` has the conversion. If not, it is printed as it stands.
    fn knows(&mut self, _conversion: &[u8]) -> bool {
        true
    }
}

/// The arguments of a call in C.
struct Typed<'a> {
    all: &'a [Argument],
    values: std::slice::Iter<'a, Argument>,
    memory: &'a mut Memory,
    caller: Caller,
    /// See [`Formatted::unknown`].
    unknown: Option<String>,
}

pub struct Formatted {
    pub text: Vec<u8>,
    /// A conversion that a GPU does not have.
    pub unknown: Option<String>,
}

impl Arguments for Typed<'_> {
    fn next(&mut self, _: &[u8]) -> Option<Argument> {
        self.values.next().copied()
    }

    fn go_to(&mut self, index: usize) -> bool {
        self.values = self.all.get(index..).unwrap_or_default().iter();
        true
    }

    fn text(&mut self, pointer: u64, most: usize) -> Outcome<Vec<u8>> {
        self.caller.text(self.memory, pointer, most)
    }

    fn write(&mut self, pointer: u64, bytes: &[u8]) -> Outcome {
        self.caller.write(self.memory, pointer, bytes)
    }

    fn extended(&mut self, pointer: u64) -> Outcome<Option<u128>> {
        super::extended::read(self.caller, self.memory, pointer, Wide::LongDouble).map(Some)
    }

    fn knows(&mut self, conversion: &[u8]) -> bool {
        if self.caller.is_host || !conversion.contains(&b'z') {
            return true;
        }
        self.unknown = Some(String::from_utf8_lossy(conversion).into_owned());
        false
    }
}

/// The first argument is the format.
pub fn format(arguments: &[Argument], memory: &mut Memory, caller: Caller) -> Outcome<Formatted> {
    let pointer = arguments[0].bits;
    let template = caller.text(memory, pointer, usize::MAX)?;
    let mut typed = Typed {
        all: &arguments[1..],
        values: arguments[1..].iter(),
        memory,
        caller,
        unknown: None,
    };
    let text = render(&template, &mut typed).map_err(|raised| raised.fault.in_lane(caller.lane))?;
    Ok(Formatted {
        text,
        unknown: typed.unknown,
    })
}

pub fn render(template: &[u8], arguments: &mut dyn Arguments) -> Outcome<Vec<u8>> {
    let mut text = Vec::new();
    let mut rest = template;
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        text.extend(&rest[..percent]);
        let start = &rest[percent..];
        rest = &start[1..];
        let position = take_position(&mut rest);
        let conversion = take_conversion(&mut rest, arguments);
        let written = &start[..start.len() - rest.len()];
        let is_wide_text = conversion.size == 8 && b"cs".contains(&conversion.letter);
        let is_placed = position.is_none_or(|index| arguments.go_to(index));
        if is_wide_text || !is_placed || b"mbBCS".contains(&conversion.letter) {
            return Err(unsupported(written).into());
        }
        if !conversion.letter.is_ascii_alphabetic() {
            match conversion.letter {
                0 => {}
                b'%' => text.push(b'%'),
                // glibc prints what is no conversion, such as the end of "50%\n", as it stands.
                _ => text.extend(written),
            }
            continue;
        }

        // The precision of a number adds digits, but that of a string only cuts it short.
        let mut least_length = conversion.width;
        if let Some(precision) = conversion.precision
            && conversion.letter != b's'
        {
            least_length = least_length.max(precision);
        }
        check_length(text.len() + least_length)?;
        let Some(argument) = arguments.next(written) else {
            return Err(mismatch(start, rest, false).into());
        };
        if !arguments.knows(written) {
            text.extend(written);
            continue;
        }
        let Some(piece) = convert(&conversion, argument, text.len(), arguments)? else {
            return Err(mismatch(start, rest, true).into());
        };
        check_length(text.len() + piece.len())?;

        let padding = std::iter::repeat_n(b' ', conversion.width.saturating_sub(piece.len()));
        if conversion.has(b'-') {
            text.extend(piece);
            text.extend(padding);
        } else {
            text.extend(padding);
            text.extend(piece);
        }
    }
    text.extend(rest);
    Ok(text)
}

fn check_length(length: usize) -> Outcome {
    if length > MAX_OUTPUT_BYTES {
        return Err(Fault::Limit(Limit::Output).into());
    }
    Ok(())
}

/// Takes a position such as `2$`, and returns the index of its argument.
fn take_position(rest: &mut &[u8]) -> Option<usize> {
    let mut after = *rest;
    let index = take_number(&mut after)?.checked_sub(1)?;
    *rest = after.strip_prefix(b"$")?;
    Some(index)
}

/// Takes what follows a `%`. The letter is 0 if the format ends first.
fn take_conversion(rest: &mut &[u8], arguments: &mut dyn Arguments) -> Conversion {
    let mut flags = take_all(rest, b"-+ #0'").to_vec();
    let width = take_amount(rest, arguments);
    if width < 0 {
        flags.push(b'-');
    }
    // A negative precision counts as none.
    let mut precision = None;
    if !take_all(rest, b".").is_empty() {
        precision = usize::try_from(take_amount(rest, arguments)).ok();
    }
    let is_extended = rest.starts_with(b"L");
    let size = take_size(rest);
    let letter = rest.split_off_first().copied().unwrap_or(0);
    Conversion {
        flags,
        width: width.unsigned_abs() as usize,
        precision,
        size,
        is_extended,
        letter,
    }
}

/// Takes a width or a precision, which is either digits or a `*` that stands for an argument.
fn take_amount(rest: &mut &[u8], arguments: &mut dyn Arguments) -> i32 {
    if take_all(rest, b"*").is_empty() {
        take_number(rest).map_or(0, |number| number.min(LARGEST_AMOUNT) as i32)
    } else {
        if let Some(index) = take_position(rest) {
            arguments.go_to(index);
        }
        arguments.next(b"*").map_or(0, |amount| amount.bits as i32)
    }
}

/// Returns the text of one argument, or `None` if its type does not suit the conversion. `printed`
/// is what `%n` stores.
fn convert(
    conversion: &Conversion,
    Argument { bits, scalar }: Argument,
    printed: usize,
    arguments: &mut dyn Arguments,
) -> Outcome<Option<Vec<u8>>> {
    let size = conversion.size;
    let unused_bits = 64 - 8 * size.min(scalar.size());
    let is_real = b"fFeEgGaA".contains(&conversion.letter);
    let piece = match (conversion.letter, scalar) {
        (_, Scalar::F64) if is_real && !conversion.is_extended => {
            conversion.real(Real::Double(f64::from_bits(bits)))
        }
        (_, Scalar::U64) if is_real && conversion.is_extended => match arguments.extended(bits)? {
            Some(bits) => conversion.real(Real::Extended(bits)),
            None => return Ok(None),
        },
        (_, Scalar::F64) => return Ok(None),
        (b'd' | b'i', _) => {
            // An `int` that is printed with `%ld` is not sign-extended, just as on x86-64.
            let value = if size > scalar.size() {
                bits as i64
            } else {
                (bits << unused_bits) as i64 >> unused_bits
            };
            conversion.integer(value < 0, value.unsigned_abs())
        }
        (b'u' | b'x' | b'X' | b'o', _) => {
            conversion.integer(false, bits << unused_bits >> unused_bits)
        }
        (b'c', _) => vec![bits as u8],
        // glibc prints none of the word if it cannot print it all.
        (b's', Scalar::U64) if bits == 0 => match conversion.precision {
            Some(0..6) => Vec::new(),
            _ => b"(null)".to_vec(),
        },
        (b's', Scalar::U64) => {
            let most = conversion.precision.unwrap_or(usize::MAX);
            arguments.text(bits, most.min(MAX_OUTPUT_BYTES + 1))?
        }
        (b'p', _) if bits == 0 => b"(nil)".to_vec(),
        (b'p', _) => conversion.integer(false, bits),
        (b'n', Scalar::U64) => {
            arguments.write(bits, &(printed as u64).to_le_bytes()[..size as usize])?;
            Vec::new()
        }
        _ => return Ok(None),
    };
    Ok(Some(piece))
}
