//! Numbers as `printf` writes them. The digits are Rust's, which are exactly rounded, as glibc's
//! are.

/// A double has no more decimals than this that are not zero.
const EXACT_DECIMALS: usize = 1100;
const USUAL_PRECISION: usize = 6;
const FRACTION_BITS: usize = 52;
const EXPONENT_BIAS: i32 = 1023;

/// A conversion such as `%-8.3lf`.
pub struct Conversion {
    pub flags: Vec<u8>,
    pub width: usize,
    pub precision: Option<usize>,
    /// The bytes of an integer argument, as its length modifier says.
    pub size: u32,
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

    pub fn real(&self, value: f64) -> Vec<u8> {
        // Which sign a NaN has is up to the hardware, so it is never shown.
        let sign = self.sign(value.is_sign_negative() && !value.is_nan());
        if !value.is_finite() {
            return self.filled(sign, if value.is_nan() { "nan" } else { "inf" }, false);
        }
        let magnitude = value.abs();
        let letter = self.letter.to_ascii_lowercase();
        let precision = self.precision.unwrap_or(USUAL_PRECISION);
        let Numeral {
            mut digits,
            exponent,
        } = match letter {
            b'f' => fixed(magnitude, precision),
            b'e' => scientific(magnitude, precision),
            b'a' => hexadecimal(magnitude, self.precision),
            _ => general(magnitude, precision.max(1)),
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

/// Formats as `%f` does.
fn fixed(magnitude: f64, decimals: usize) -> Numeral {
    let exact = decimals.min(EXACT_DECIMALS);
    Numeral {
        digits: format!("{magnitude:.exact$}") + &"0".repeat(decimals - exact),
        exponent: None,
    }
}

/// Formats as `%e` does.
fn scientific(magnitude: f64, decimals: usize) -> Numeral {
    let exact = decimals.min(EXACT_DECIMALS);
    let text = format!("{magnitude:.exact$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, ""));
    Numeral {
        digits: digits.to_owned() + &"0".repeat(decimals - exact),
        exponent: exponent.parse().ok(),
    }
}

/// Formats as `%g` does: with an exponent only if the number is very small, or has too many digits
/// before its point.
fn general(magnitude: f64, significant: usize) -> Numeral {
    let scientific = scientific(magnitude, significant - 1);
    match scientific.exponent {
        Some(exponent) if (-4..significant as i32).contains(&exponent) => {
            fixed(magnitude, (significant as i32 - 1 - exponent) as usize)
        }
        _ => scientific,
    }
}

/// Formats as `%a` does.
fn hexadecimal(magnitude: f64, places: Option<usize>) -> Numeral {
    const EXACT_PLACES: usize = FRACTION_BITS / 4;
    let biased_exponent = (magnitude.to_bits() >> FRACTION_BITS) as i32;
    let mut significand = magnitude.to_bits() & ((1 << FRACTION_BITS) - 1);
    if biased_exponent > 0 {
        significand |= 1 << FRACTION_BITS;
    }
    let places = places.unwrap_or(EXACT_PLACES);
    let kept = places.min(EXACT_PLACES);
    let last_place = 1_u64 << (FRACTION_BITS - 4 * kept);
    let rounded = libm::rint(significand as f64 / last_place as f64) as u64;
    let mut digits = format!("{rounded:0width$x}", width = kept + 1) + &"0".repeat(places - kept);
    if places > 0 {
        digits.insert(1, '.');
    }
    let exponent = if magnitude == 0.0 {
        0
    } else {
        biased_exponent.max(1) - EXPONENT_BIAS
    };
    Numeral {
        digits,
        exponent: Some(exponent),
    }
}
