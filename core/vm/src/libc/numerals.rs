//! Numbers as `printf` writes them. The digits are exactly rounded, as glibc's are.

use super::digits::Decimal;
use lockstep_cc::extended;

/// A double has no more decimals than this that are not zero.
const EXACT_DECIMALS: usize = 1100;
const USUAL_PRECISION: usize = 6;

#[derive(Clone, Copy)]
pub enum Real {
    Double(f64),
    /// The bits of a `long double`.
    Extended(u128),
}

/// A magnitude as `%a` shows it: a hexadecimal digit, so many more after the point, and a power of
/// two.
struct Hexadecimal {
    significand: u64,
    places: usize,
    exponent: i32,
}

impl Real {
    fn is_negative(self) -> bool {
        match self {
            Self::Double(value) => value.is_sign_negative(),
            Self::Extended(bits) => bits & extended::SIGN != 0,
        }
    }

    /// Returns what is printed for it, if it is not finite.
    fn word(self) -> Option<&'static str> {
        let is_nan = match self {
            Self::Double(value) if !value.is_finite() => value.is_nan(),
            Self::Extended(bits) if bits >> 64 & 0x7fff == 0x7fff => (bits as u64) << 1 != 0,
            _ => return None,
        };
        Some(if is_nan { "nan" } else { "inf" })
    }

    fn hexadecimal(self) -> Hexadecimal {
        let (significand, places, exponent) = match self {
            Self::Double(value) => {
                let biased = (value.abs().to_bits() >> 52) as i32;
                let fraction = value.to_bits() & ((1 << 52) - 1);
                (
                    u64::from(biased > 0) << 52 | fraction,
                    13,
                    biased.max(1) - 1023,
                )
            }
            Self::Extended(bits) => (
                bits as u64,
                15,
                ((bits >> 64) as i32 & 0x7fff).max(1) - 16386,
            ),
        };
        Hexadecimal {
            significand,
            places,
            exponent: if significand == 0 { 0 } else { exponent },
        }
    }

    fn decimal(self) -> Decimal {
        let number = self.hexadecimal();
        Decimal::new(
            number.significand,
            number.exponent - 4 * number.places as i32,
        )
    }
}

/// A conversion such as `%-8.3lf`.
pub struct Conversion {
    pub flags: Vec<u8>,
    pub width: usize,
    pub precision: Option<usize>,
    /// The bytes of an integer argument, as its length modifier says.
    pub size: u32,
    /// Whether that modifier is `L`.
    pub is_extended: bool,
    pub letter: u8,
}

impl Conversion {
    pub fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    pub fn integer(&self, negative: bool, magnitude: u64) -> Vec<u8> {
        let is_alternative = self.has(b'#');
        let letter = self.letter.to_ascii_lowercase();
        let digits = match letter {
            _ if magnitude == 0 => String::new(),
            b'x' | b'p' => format!("{magnitude:x}"),
            b'o' => format!("{magnitude:o}"),
            _ => magnitude.to_string(),
        };
        let mut zeros = self.precision.unwrap_or(1).saturating_sub(digits.len());
        if is_alternative && letter == b'o' {
            zeros = zeros.max(1);
        }
        let prefix = match letter {
            b'd' | b'i' => self.sign(negative),
            b'p' if self.has(b'+') => "+0x",
            b'p' if self.has(b' ') => " 0x",
            b'p' => "0x",
            b'x' if is_alternative && magnitude != 0 => "0x",
            _ => "",
        };
        let digits = "0".repeat(zeros) + &digits;
        self.filled(prefix, &digits, self.precision.is_none())
    }

    pub fn real(&self, value: Real) -> Vec<u8> {
        let sign = self.sign(value.is_negative());
        if let Some(word) = value.word() {
            return self.filled(sign, word, false);
        }
        let letter = self.letter.to_ascii_lowercase();
        let precision = self.precision.unwrap_or(USUAL_PRECISION);
        let Numeral {
            mut digits,
            exponent,
        } = match letter {
            b'f' => fixed(value, precision),
            b'e' => scientific(value, precision),
            b'a' => hexadecimal(value.hexadecimal(), self.precision),
            _ => general(value, precision.max(1)),
        };

        let is_alternative = self.has(b'#');
        let drops_zeros =
            letter == b'g' && !is_alternative || letter == b'a' && self.precision.is_none();
        if drops_zeros && digits.contains('.') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        if is_alternative && !digits.contains('.') {
            digits.push('.');
        }
        let mut prefix = sign.to_owned();
        match exponent {
            Some(exponent) if letter == b'a' => {
                prefix += "0x";
                digits += &format!("p{exponent:+}");
            }
            Some(exponent) => digits += &format!("e{exponent:+03}"),
            None => {}
        }
        self.filled(&prefix, &digits, true)
    }

    fn sign(&self, negative: bool) -> &'static str {
        if negative {
            "-"
        } else if self.has(b'+') {
            "+"
        } else if self.has(b' ') {
            " "
        } else {
            ""
        }
    }

    /// Adds the zeros that the `0` flag asks for. Padding with spaces is left to the caller.
    fn filled(&self, prefix: &str, digits: &str, may_fill: bool) -> Vec<u8> {
        let mut text = prefix.to_owned();
        if may_fill && self.has(b'0') && !self.has(b'-') {
            text += &"0".repeat(self.width.saturating_sub(prefix.len() + digits.len()));
        }
        text += digits;
        if self.letter.is_ascii_uppercase() {
            text.make_ascii_uppercase();
        }
        text.into_bytes()
    }
}

struct Numeral {
    /// The digits, with their point.
    digits: String,
    exponent: Option<i32>,
}

/// Puts a point before the last `decimals` digits, with one digit before it at least.
fn pointed(digits: &str, decimals: usize) -> String {
    let mut text = "0".repeat((decimals + 1).saturating_sub(digits.len())) + digits;
    if decimals > 0 {
        text.insert(text.len() - decimals, '.');
    }
    text
}

/// Formats a magnitude as `%f` does. Rust's own digits come sooner, where it has the type.
fn fixed(value: Real, decimals: usize) -> Numeral {
    let exact = decimals.min(EXACT_DECIMALS);
    let digits = match value {
        Real::Double(value) => format!("{:.exact$}", value.abs()) + &"0".repeat(decimals - exact),
        Real::Extended(_) => pointed(&value.decimal().rounded(-(decimals as i32)), decimals),
    };
    Numeral {
        digits,
        exponent: None,
    }
}

/// Formats a magnitude as `%e` does.
fn scientific(value: Real, decimals: usize) -> Numeral {
    let Real::Double(double) = value else {
        let decimal = value.decimal();
        let mut digits = decimal.rounded(decimal.exponent() - decimals as i32);
        let has_carried = digits.len() > decimals + 1;
        digits.truncate(decimals + 1);
        return Numeral {
            digits: pointed(&digits, decimals),
            exponent: Some(decimal.exponent() + i32::from(has_carried)),
        };
    };
    let exact = decimals.min(EXACT_DECIMALS);
    let text = format!("{:.exact$e}", double.abs());
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, ""));
    Numeral {
        digits: digits.to_owned() + &"0".repeat(decimals - exact),
        exponent: exponent.parse().ok(),
    }
}

/// Formats as `%g` does: with an exponent only if the number is very small, or has too many digits
/// before its point.
fn general(value: Real, significant: usize) -> Numeral {
    let scientific = scientific(value, significant - 1);
    match scientific.exponent {
        Some(exponent) if (-4..significant as i32).contains(&exponent) => {
            fixed(value, (significant as i32 - 1 - exponent) as usize)
        }
        _ => scientific,
    }
}

/// Formats as `%a` does.
fn hexadecimal(number: Hexadecimal, places: Option<usize>) -> Numeral {
    let places = places.unwrap_or(number.places);
    let kept = places.min(number.places);
    let last_place = 1_u64 << (4 * (number.places - kept));
    let mut rounded = number.significand / last_place;
    // A tie goes to the even digit.
    if 2 * (number.significand % last_place) + rounded % 2 > last_place {
        rounded += 1;
    }
    let mut exponent = number.exponent;
    if rounded >> (4 * kept) > 0xf {
        rounded >>= 4;
        exponent += 4;
    }
    let digits = format!("{rounded:x}") + &"0".repeat(places - kept);
    Numeral {
        digits: pointed(&digits, places),
        exponent: Some(exponent),
    }
}
