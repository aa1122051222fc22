//! `scanf`, and the numbers that `strtol` and `strtod` read in the same way.

use super::math::float_bits;
use super::printf::{mismatch, take_all, take_number, take_prefix, take_size};
use super::{Argument, Caller};
use crate::fault::Outcome;
use crate::memory::Memory;
use lockstep_cc::ir::Scalar;

const SPACE: &[u8] = b" \t\n\r\x0b\x0c";
const DIGITS: &[u8] = b"0123456789";

/// What one conversion has read.
struct Field {
    /// The bytes to store.
    bytes: Vec<u8>,
    /// Whether it counts towards the result, which `%n` does not.
    is_counted: bool,
}

pub struct Scanner<'a> {
    all: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            all: text,
            rest: text,
        }
    }

    pub fn position(&self) -> usize {
        self.all.len() - self.rest.len()
    }

    /// Takes `word`, in capitals or not, if it comes next.
    fn eat(&mut self, word: &[u8]) -> bool {
        let found = self
            .rest
            .get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word));
        if found {
            self.rest = &self.rest[word.len()..];
        }
        found
    }

    /// Takes a sign if there is one, and returns whether it is a minus.
    fn sign(&mut self) -> bool {
        !self.eat(b"+") && self.eat(b"-")
    }

    /// Takes a `0x`, but only if a digit follows it.
    fn hexadecimal_prefix(&mut self) -> bool {
        self.rest.get(2).is_some_and(u8::is_ascii_hexdigit) && self.eat(b"0x")
    }

    fn digit(&mut self, base: u32) -> Option<u64> {
        let digit = char::from(*self.rest.first()?).to_digit(base)?;
        self.rest = &self.rest[1..];
        Some(digit.into())
    }

    /// Reads an integer. With base 0, its prefix says which base it has. A value that is out of
    /// range saturates.
    pub fn integer(&mut self, base: u32, signed: bool) -> Option<u64> {
        take_all(&mut self.rest, SPACE);
        let negative = self.sign();
        let base = match base {
            0 | 16 if self.hexadecimal_prefix() => 16,
            0 if self.rest.starts_with(b"0") => 8,
            0 => 10,
            base => base.clamp(2, 36),
        };
        let mut magnitude = self.digit(base)?;
        while let Some(digit) = self.digit(base) {
            magnitude = magnitude.saturating_mul(base.into()).saturating_add(digit);
        }
        if signed {
            let extreme = if negative { i64::MIN } else { i64::MAX };
            magnitude = magnitude.min(extreme.unsigned_abs());
        }
        Some(if negative {
            magnitude.wrapping_neg()
        } else {
            magnitude
        })
    }

    /// Reads a number, and returns its bits as a float or as a double.
    pub fn real(&mut self, single: bool) -> Option<u64> {
        take_all(&mut self.rest, SPACE);
        let start = self.rest;
        let negative = self.sign();
        if self.hexadecimal_prefix() {
            let magnitude = self.hexadecimal_real()?;
            let value = if negative { -magnitude } else { magnitude };
            return Some(float_bits(value, single));
        }
        let is_word = self.eat(b"infinity") || self.eat(b"inf") || self.eat(b"nan");
        if !is_word {
            self.skip_decimal();
        }
        let text = std::str::from_utf8(&start[..start.len() - self.rest.len()]).ok()?;
        if single {
            Some(text.parse::<f32>().ok()?.to_bits().into())
        } else {
            Some(text.parse::<f64>().ok()?.to_bits())
        }
    }

    fn skip_decimal(&mut self) {
        take_all(&mut self.rest, DIGITS);
        self.eat(b".");
        take_all(&mut self.rest, DIGITS);
        let after_mantissa = self.rest;
        if self.eat(b"e") {
            self.sign();
            // With no digits after it, the `e` is no part of the number.
            if take_all(&mut self.rest, DIGITS).is_empty() {
                self.rest = after_mantissa;
            }
        }
    }

    /// Reads what follows the `0x` of a number such as `0x1.8p3`.
    fn hexadecimal_real(&mut self) -> Option<f64> {
        let digits = String::from_utf8_lossy(take_all(&mut self.rest, b"0123456789abcdefABCDEF."));
        let exponent = if self.eat(b"p") {
            self.integer(10, true)? as i64
        } else {
            0
        };
        hexf_parse::parse_hexf64(&format!("0x{digits}p{exponent}"), false).ok()
    }

    /// The first argument is the format. Returns how many values were stored, or -1 if the input
    /// ended first.
    pub fn scan(&mut self, arguments: &[Argument], memory: &mut Memory) -> Outcome<i64> {
        let pointer = arguments[0].bits;
        let template = Caller::HOST.text(memory, pointer, usize::MAX)?;
        let mut format = &template[..];
        let mut targets = arguments[1..].iter();
        let mut stored = 0;
        while let [first, after @ ..] = format {
            let start = format;
            format = after;
            if SPACE.contains(first) {
                take_all(&mut self.rest, SPACE);
                continue;
            }
            let is_literal = *first != b'%' || take_prefix(&mut format, b"%");
            if is_literal {
                if !take_prefix(&mut self.rest, &[*first]) {
                    return Ok(self.result_of_failure(stored));
                }
                continue;
            }
            let is_suppressed = !take_all(&mut format, b"*").is_empty();
            let Some(field) = self.conversion(&mut format) else {
                return Ok(self.result_of_failure(stored));
            };
            if is_suppressed {
                continue;
            }
            match targets.next() {
                Some(target) if target.scalar == Scalar::U64 => {
                    Caller::HOST.write(memory, target.bits, &field.bytes)?
                }
                other => return Err(mismatch(start, format, other.is_some()).into()),
            }
            stored += i64::from(field.is_counted);
        }
        Ok(stored)
    }

    fn result_of_failure(&self, stored: i64) -> i64 {
        if stored == 0 && self.rest.is_empty() {
            -1
        } else {
            stored
        }
    }

    /// Takes a conversion from the format, and reads the input that it matches.
    fn conversion(&mut self, format: &mut &[u8]) -> Option<Field> {
        let width = take_number(format);
        let size = take_size(format) as usize;
        let letter = format.split_off_first().copied().unwrap_or(0);
        if !b"c[n".contains(&letter) {
            take_all(&mut self.rest, SPACE);
        }
        let width = width.unwrap_or(if letter == b'c' { 1 } else { usize::MAX });
        let mut field = Scanner::new(&self.rest[..self.rest.len().min(width)]);
        let sized = |bits: u64| bits.to_le_bytes()[..size].to_vec();
        let bytes = match letter {
            b'n' => Some(sized(self.position() as u64)),
            b'd' => field.integer(10, true).map(sized),
            b'u' => field.integer(10, false).map(sized),
            b'i' => field.integer(0, true).map(sized),
            b'o' => field.integer(8, false).map(sized),
            b'x' | b'X' => field.integer(16, false).map(sized),
            b'c' if field.rest.is_empty() => None,
            b'c' => Some(std::mem::take(&mut field.rest).to_vec()),
            b's' => field.string(&bytes_where(|byte| !SPACE.contains(&byte))),
            b'[' => field.string(&take_set(format)),
            _ => field.real(size == 4).map(sized),
        };
        // Even a conversion that fails has used up what it looked at.
        self.rest = &self.rest[field.position()..];
        Some(Field {
            bytes: bytes?,
            is_counted: letter != b'n',
        })
    }

    /// Reads one or more bytes of `set`, and adds the zero that ends a string.
    fn string(&mut self, set: &[u8]) -> Option<Vec<u8>> {
        match take_all(&mut self.rest, set) {
            [] => None,
            bytes => Some([bytes, b"\0"].concat()),
        }
    }
}

fn bytes_where(is_wanted: impl Fn(u8) -> bool) -> Vec<u8> {
    (0..=u8::MAX).filter(|&byte| is_wanted(byte)).collect()
}

/// Takes what follows the `[` of `%[a-z]` or `%[^,]`, and returns the bytes that it allows.
fn take_set(format: &mut &[u8]) -> Vec<u8> {
    let is_inverted = take_prefix(format, b"^");
    // A `]` that comes first is a member of the set.
    let end = (1..format.len())
        .find(|&at| format[at] == b']')
        .unwrap_or(format.len());
    let listed = &format[..end];
    *format = format.get(end + 1..).unwrap_or_default();

    let has_dash = listed.starts_with(b"-") || listed.ends_with(b"-");
    bytes_where(|byte| {
        let is_named = if byte == b'-' {
            has_dash
        } else {
            listed.contains(&byte)
        };
        let covers = |range: &[u8]| range[1] == b'-' && (range[0]..=range[2]).contains(&byte);
        (is_named || listed.windows(3).any(covers)) != is_inverted
    })
}
