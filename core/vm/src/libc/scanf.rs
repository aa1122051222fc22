//! `scanf`, and the numbers that `strtol` and `strtod` read in the same way.

use super::printf::{mismatch, take_all, take_number, take_size};
use super::{Argument, Caller};
use crate::fault::Outcome;
use crate::memory::Memory;
use lockstep_cc::ir::Scalar;

const SPACE: &[u8] = b" \t\n\r\x0b\x0c";
const DIGITS: &[u8] = b"0123456789";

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

    fn eat(&mut self, word: &[u8]) -> bool {
        let found = self
            .rest
            .get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word));
        self.rest = &self.rest[if found { word.len() } else { 0 }..];
        found
    }

    /// True if it is a minus.
    fn sign(&mut self) -> bool {
        !self.eat(b"+") && self.eat(b"-")
    }

    /// With base 0, a prefix says which. Values out of range saturate.
    pub fn integer(&mut self, base: u32, signed: bool) -> Option<u64> {
        take_all(&mut self.rest, SPACE);
        let negative = self.sign();
        let base = match base {
            0 | 16 if self.rest.get(2).is_some_and(u8::is_ascii_hexdigit) && self.eat(b"0x") => 16,
            0 if self.rest.starts_with(b"0") => 8,
            0 => 10,
            base => base.clamp(2, 36),
        };
        let mut value = None;
        while let Some(digit) = self
            .rest
            .first()
            .and_then(|&byte| char::from(byte).to_digit(base))
        {
            value = Some(
                value
                    .unwrap_or(0_u64)
                    .saturating_mul(base.into())
                    .saturating_add(digit.into()),
            );
            self.rest = &self.rest[1..];
        }
        let value = if signed {
            value?.min(i64::MAX as u64 + u64::from(negative))
        } else {
            value?
        };
        Some(if negative {
            value.wrapping_neg()
        } else {
            value
        })
    }

    /// The bits of a float or of a double.
    pub fn real(&mut self, single: bool) -> Option<u64> {
        take_all(&mut self.rest, SPACE);
        let start = self.rest;
        let negative = self.sign();
        if self.rest.get(2).is_some_and(u8::is_ascii_hexdigit) && self.eat(b"0x") {
            let value = self.hexadecimal_real()? * if negative { -1.0 } else { 1.0 };
            return Some(if single {
                (value as f32).to_bits().into()
            } else {
                value.to_bits()
            });
        }
        if ![&b"infinity"[..], b"inf", b"nan"]
            .into_iter()
            .any(|word| self.eat(word))
        {
            take_all(&mut self.rest, DIGITS);
            self.eat(b".");
            take_all(&mut self.rest, DIGITS);
            let mantissa_end = self.rest;
            if self.eat(b"e") && (self.sign(), take_all(&mut self.rest, DIGITS)).1.is_empty() {
                self.rest = mantissa_end;
            }
        }
        let text = std::str::from_utf8(&start[..start.len() - self.rest.len()]).ok()?;
        if single {
            text.parse().ok().map(|value: f32| value.to_bits().into())
        } else {
            text.parse().ok().map(f64::to_bits)
        }
    }

    /// After its `0x`.
    fn hexadecimal_real(&mut self) -> Option<f64> {
        let digits = String::from_utf8_lossy(take_all(&mut self.rest, b"0123456789abcdefABCDEF."));
        let exponent = if self.eat(b"p") {
            self.integer(10, true)? as i64
        } else {
            0
        };
        hexf_parse::parse_hexf64(&format!("0x{digits}p{exponent}"), false).ok()
    }

    /// The first argument is the format. Returns how many values were stored, or -1 if the input ended first.
    pub fn scan(&mut self, arguments: &[Argument], memory: &mut Memory) -> Outcome<i64> {
        let (template, mut targets) = (
            Caller::HOST.text(memory, arguments[0].0, usize::MAX)?,
            arguments[1..].iter(),
        );
        let (mut format, mut stored) = (&template[..], 0);
        while let Some(&first) = format.first() {
            let start = format;
            format = &format[1..];
            if SPACE.contains(&first) {
                take_all(&mut self.rest, SPACE);
                continue;
            }
            let literal = first != b'%'
                || format
                    .strip_prefix(b"%")
                    .map(|after| format = after)
                    .is_some();
            let skipped = literal || !take_all(&mut format, b"*").is_empty();
            let (value, counts) = match literal {
                true => (
                    self.rest
                        .strip_prefix(&[first])
                        .map(|after| self.rest = after)
                        .map(|()| Vec::new()),
                    false,
                ),
                false => self.conversion(&mut format),
            };
            let Some(bytes) = value else {
                return Ok(if stored == 0 && self.rest.is_empty() {
                    -1
                } else {
                    stored
                });
            };
            if !skipped {
                match targets.next() {
                    Some(&(pointer, Scalar::U64)) => Caller::HOST.write(memory, pointer, &bytes)?,
                    other => return Err(mismatch(start, format, other.is_some()).into()),
                }
                stored += i64::from(counts);
            }
        }
        Ok(stored)
    }

    /// The bytes to store, and whether they count towards the result.
    fn conversion(&mut self, format: &mut &[u8]) -> (Option<Vec<u8>>, bool) {
        let (width, size, letter) = (
            take_number(format),
            take_size(format) as usize,
            format.split_off_first().copied().unwrap_or(0),
        );
        if !b"c[n".contains(&letter) {
            take_all(&mut self.rest, SPACE);
        }
        let width = width.unwrap_or(if letter == b'c' { 1 } else { usize::MAX });
        let mut field = Scanner::new(&self.rest[..self.rest.len().min(width)]);
        let sized = |bits: u64| bits.to_le_bytes()[..size].to_vec();
        let value = match letter {
            b'n' => Some(sized(self.position() as u64)),
            b'd' | b'u' => field.integer(10, letter == b'd').map(sized),
            b'i' => field.integer(0, true).map(sized),
            b'x' | b'X' | b'o' => field
                .integer(if letter == b'o' { 8 } else { 16 }, false)
                .map(sized),
            b'c' => {
                Some(std::mem::take(&mut field.rest).to_vec()).filter(|bytes| !bytes.is_empty())
            }
            b's' | b'[' => {
                let set = if letter == b's' {
                    (0..=u8::MAX).filter(|byte| !SPACE.contains(byte)).collect()
                } else {
                    take_set(format)
                };
                Some([take_all(&mut field.rest, &set), &[0]].concat())
                    .filter(|bytes| bytes.len() > 1)
            }
            _ => field.real(size == 4).map(sized),
        };
        self.rest = &self.rest[field.position()..];
        (value, letter != b'n')
    }
}

/// The bytes that `[a-z]` or `[^,]` allows, after its `[`.
fn take_set(format: &mut &[u8]) -> Vec<u8> {
    let inverted = format
        .strip_prefix(b"^")
        .map(|after| *format = after)
        .is_some();
    let end = format
        .iter()
        .skip(1)
        .position(|&byte| byte == b']')
        .map_or(format.len(), |index| index + 1);
    let listed = &format[..end];
    *format = format.get(end + 1..).unwrap_or_default();
    let in_range = |byte: u8| {
        listed
            .windows(3)
            .any(|range| range[1] == b'-' && (range[0]..=range[2]).contains(&byte))
    };
    let dash = listed.starts_with(b"-") || listed.ends_with(b"-");
    (0..=u8::MAX)
        .filter(|&byte| {
            (listed.contains(&byte) && (byte != b'-' || dash) || in_range(byte)) != inverted
        })
        .collect()
}
