//! The numbers that `strtol` and `strtod` read. `scanf` gathers the text of one, and comes here too.

use super::printf::take_all;
use lockstep_cc::extended;
use lockstep_cc::ir::Scalar;

pub const SPACE: &[u8] = b" \t\n\r\x0b\x0c";
const DIGITS: &[u8] = b"0123456789";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Signed { base: u32 },
    Unsigned { base: u32 },
    Float,
    Double,
    Extended,
}

#[derive(Default)]
pub struct Number {
    pub bits: u128,
    /// How many bytes of the text it took.
    pub length: usize,
    /// Whether it was too large for its type, or too small for a float's whole precision.
    pub is_out_of_range: bool,
}

/// Reads the number that the text starts with. With base 0, its prefix says which base it has.
pub fn parse(text: &[u8], kind: Kind) -> Option<Number> {
    let mut reader = Reader { rest: text };
    let is_negative = reader.sign();
    let mut number = match kind {
        Kind::Signed { base } => signed(reader.magnitude(base)?, is_negative),
        Kind::Unsigned { base } => unsigned(reader.magnitude(base)?, is_negative),
        Kind::Float => reader.real(FLOAT, is_negative)?,
        Kind::Double => reader.real(DOUBLE, is_negative)?,
        Kind::Extended => reader.extended(is_negative)?,
    };
    number.length = text.len() - reader.rest.len();
    Some(number)
}

fn signed(magnitude: i128, is_negative: bool) -> Number {
    let value = if is_negative { -magnitude } else { magnitude };
    let clamped = value.clamp(i64::MIN.into(), i64::MAX.into());
    Number {
        bits: (clamped as u64).into(),
        is_out_of_range: clamped != value,
        ..Number::default()
    }
}

fn unsigned(magnitude: i128, is_negative: bool) -> Number {
    let bits = match u64::try_from(magnitude) {
        Ok(bits) if is_negative => bits.wrapping_neg(),
        Ok(bits) => bits,
        Err(_) => u64::MAX,
    };
    Number {
        bits: bits.into(),
        is_out_of_range: magnitude > u64::MAX.into(),
        ..Number::default()
    }
}

/// The layout of an IEEE 754 number.
#[derive(Clone, Copy, PartialEq)]
struct Format {
    fraction_bits: i64,
    exponent_bits: i64,
}

const FLOAT: Format = Format {
    fraction_bits: 23,
    exponent_bits: 8,
};
const DOUBLE: Format = Format {
    fraction_bits: 52,
    exponent_bits: 11,
};

impl Format {
    fn infinity(self) -> u64 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    fn is_subnormal(self, bits: u64) -> bool {
        bits >> self.fraction_bits == 0
    }

    /// Rounds `significand` × 2^`exponent` to even. Returns the bits, and whether they are exact.
    fn round(self, significand: u64, exponent: i64) -> (u64, bool) {
        if significand == 0 {
            return (0, true);
        }
        let bias = (1 << (self.exponent_bits - 1)) - 1;
        let leading = (exponent + i64::from(significand.ilog2())).max(1 - bias);
        if leading > bias {
            return (self.infinity(), false);
        }
        // The kept bits go in the high half, and those that are rounded away in the low half.
        let shift = (exponent - (leading - self.fraction_bits) + 64).max(-1);
        let placed = u128::from(significand) << (shift + 1) >> 1;
        let (kept, lost) = ((placed >> 64) as u64, placed as u64);
        let half = 1 << 63;
        let rounds_up = lost > half || lost == half && kept % 2 == 1;
        // The significand's leading one carries into the exponent.
        let exponent_field = ((leading + bias - 1) as u64) << self.fraction_bits;
        let bits = exponent_field + kept + u64::from(rounds_up);
        (bits, lost == 0 && shift >= 0)
    }
}

struct Reader<'a> {
    rest: &'a [u8],
}

impl Reader<'_> {
    /// Takes `word`, in capitals or not, if it comes next.
    fn eat(&mut self, word: &[u8]) -> bool {
        let start = self.rest.get(..word.len());
        let found = start.is_some_and(|start| start.eq_ignore_ascii_case(word));
        if found {
            self.rest = &self.rest[word.len()..];
        }
        found
    }

    /// Takes a sign if there is one, and returns whether it is a minus.
    fn sign(&mut self) -> bool {
        !self.eat(b"+") && self.eat(b"-")
    }

    /// Takes a `0x`, but only if a digit follows it, or for a real number a point and a digit.
    fn hexadecimal_prefix(&mut self, allows_point: bool) -> bool {
        let has_point = allows_point && self.rest.get(2) == Some(&b'.');
        let first_digit = self.rest.get(2 + usize::from(has_point));
        first_digit.is_some_and(u8::is_ascii_hexdigit) && self.eat(b"0x")
    }

    fn digit(&mut self, base: u32) -> Option<u32> {
        let digit = char::from(*self.rest.first()?).to_digit(base)?;
        self.rest = &self.rest[1..];
        Some(digit)
    }

    /// Reads digits. The value stops growing once it is too large for any type.
    fn magnitude(&mut self, base: u32) -> Option<i128> {
        let base = match base {
            0 | 16 if self.hexadecimal_prefix(false) => 16,
            0 if self.rest.starts_with(b"0") => 8,
            0 => 10,
            base => base,
        };
        let mut magnitude = i128::from(self.digit(base)?);
        while let Some(digit) = self.digit(base) {
            magnitude = (magnitude * i128::from(base) + i128::from(digit)).min(1 << 64);
        }
        Some(magnitude)
    }

    fn real(&mut self, format: Format, is_negative: bool) -> Option<Number> {
        let mut number = Number::default();
        if self.eat(b"infinity") || self.eat(b"inf") {
            number.bits = format.infinity().into();
        } else if self.eat(b"nan") {
            self.skip_payload();
            number.bits = (format.infinity() | 1 << (format.fraction_bits - 1)).into();
        } else {
            let (bits, is_exact) = if self.hexadecimal_prefix(true) {
                self.hexadecimal(format)
            } else {
                self.decimal(format)?
            };
            number.bits = bits.into();
            number.is_out_of_range =
                bits == format.infinity() || format.is_subnormal(bits) && !is_exact;
        }
        number.bits |= u128::from(is_negative) << (format.fraction_bits + format.exponent_bits);
        Some(number)
    }

    /// A `long double` is spelt as a `double` is.
    fn extended(&mut self, is_negative: bool) -> Option<Number> {
        const LEAST_NORMAL: u128 = 1 << 64;
        const INFINITY: u128 = 0x7fff << 64;
        let start = self.rest;
        let double = self.real(DOUBLE, false)?;
        let mut text =
            String::from_utf8_lossy(&start[..start.len() - self.rest.len()]).to_ascii_lowercase();
        let mut number = Number::default();
        if text.starts_with(['i', 'n']) {
            number.bits = extended::from_scalar(Scalar::F64, double.bits as u64);
        } else {
            if text.starts_with("0x") && !text.contains('p') {
                text += "p0";
            }
            number.bits = extended::parse(&text)?;
            number.is_out_of_range =
                double.is_out_of_range && !(LEAST_NORMAL..INFINITY).contains(&number.bits);
        }
        if is_negative {
            number.bits |= extended::SIGN;
        }
        Some(number)
    }

    /// Takes the brackets of `nan(123)`.
    fn skip_payload(&mut self) {
        let is_inside = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        if let Some(inside) = self.rest.strip_prefix(b"(")
            && let [b')', after @ ..] = &inside[inside.iter().take_while(is_inside).count()..]
        {
            self.rest = after;
        }
    }

    /// Takes an exponent. With no digits after it, the letter is no part of the number.
    fn exponent(&mut self, letter: &[u8]) -> i64 {
        let before = self.rest;
        if self.eat(letter) {
            let sign = if self.sign() { -1 } else { 1 };
            if let Some(magnitude) = self.magnitude(10) {
                return sign * magnitude.min(1 << 40) as i64;
            }
        }
        self.rest = before;
        0
    }

    /// Returns the bits, and whether every digit was zero. No other decimal that anyone writes is
    /// exactly a subnormal number.
    fn decimal(&mut self, format: Format) -> Option<(u64, bool)> {
        let start = self.rest;
        let whole = take_all(&mut self.rest, DIGITS);
        self.eat(b".");
        let fraction = take_all(&mut self.rest, DIGITS);
        self.exponent(b"e");
        let text = std::str::from_utf8(&start[..start.len() - self.rest.len()]).ok()?;
        let bits = if format == FLOAT {
            text.parse::<f32>().ok()?.to_bits().into()
        } else {
            text.parse::<f64>().ok()?.to_bits()
        };
        let is_zero = whole.iter().chain(fraction).all(|&digit| digit == b'0');
        Some((bits, is_zero))
    }

    /// Reads what follows the `0x` of a number such as `0x1.8p3`.
    fn hexadecimal(&mut self, format: Format) -> (u64, bool) {
        let mut significand = 0_u64;
        let mut exponent = 0;
        let mut is_fraction = false;
        loop {
            if !is_fraction {
                is_fraction = self.eat(b".");
            }
            let Some(digit) = self.digit(16) else { break };
            if significand >> 60 == 0 {
                significand = significand << 4 | u64::from(digit);
            } else {
                // A digit that does not fit matters only in breaking a tie.
                significand |= u64::from(digit != 0);
                exponent += 4;
            }
            if is_fraction {
                exponent -= 4;
            }
        }
        format.round(significand, exponent + self.exponent(b"p"))
    }
}
