//! Numbers as a reader wants them. All three languages write them alike.

use std::ops::Range;

/// Outside this range, the user's numbers are written with an exponent.
const POSITIONAL_EXPONENTS: Range<i32> = -9..18;

/// Exact if five decimals suffice; otherwise four significant digits, and at least one decimal.
pub fn readable(value: f64) -> String {
    let digits = exact(value);
    match digits.split_once('.') {
        Some((_, decimals)) if decimals.len() > 5 => typeset(&rounded(value, 4, 1)),
        _ => typeset(&digits),
    }
}

/// A share that is nearly the whole keeps enough digits to show that it is not.
pub fn percent(share: f64) -> String {
    let mut digits = rounded(share * 100.0, 4, 0);
    if digits == "100" && share < 1.0 {
        digits = rounded(share * 100.0, 9, 0);
    }
    typeset(&digits) + "%"
}

/// A value that the user gave, with every digit of it.
pub fn as_typed(value: f64) -> String {
    Decimal::shortest(value).typeset()
}

/// A value in a machine, which the user gave or which was worked out from those that were. It has
/// all the digits that a person would type. Only an endless fraction, such as a third, is rounded.
pub fn data(value: f64) -> String {
    match Decimal::intended(value) {
        Some(decimal) => decimal.typeset(),
        None => readable(value),
    }
}

/// [`data`] in plain ASCII, with no digit dropped for the reader's sake.
pub fn plain_data(value: f64) -> String {
    let decimal = Decimal::intended(value).unwrap_or_else(|| Decimal::shortest(value));
    decimal.positional()
}

/// A number as decimal digits. Staying with the digits, and never reading them back as a float,
/// keeps the 14 KB of Rust's float parser out of the page.
struct Decimal {
    is_negative: bool,
    /// The significant digits, with no zeros at the end; or else `inf` or `NaN`.
    digits: String,
    /// The power of ten of the first digit. It is `None` if the number is not finite.
    exponent: Option<i32>,
}

impl Decimal {
    /// Reads what `format!("{:e}")` wrote.
    fn from_scientific(text: &str) -> Self {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, ""));
        let mut digits = mantissa.to_owned();
        digits.retain(|character| character.is_ascii_alphanumeric());
        digits.truncate(digits.trim_end_matches('0').len());
        Self {
            is_negative: text.starts_with('-') && !digits.is_empty(),
            digits,
            exponent: exponent.parse().ok(),
        }
    }

    /// The fewest digits that read back as `value`.
    fn shortest(value: f64) -> Self {
        Self::from_scientific(&format!("{value:e}"))
    }

    /// The decimal of up to 15 digits that `value` stands for, once the error of binary arithmetic
    /// is taken off.
    fn intended(value: f64) -> Option<Self> {
        let shortest = Self::shortest(value);
        if value.fract() == 0.0 || shortest.digits.len() <= 13 {
            return Some(shortest);
        }
        let trimmed = Self::from_scientific(&format!("{value:.11e}"));
        if shortest.digits.len() <= 15 && trimmed.digits.len() > 9 {
            return Some(shortest);
        }
        if trimmed.digits.len() <= 10 {
            return Some(trimmed);
        }
        // A register of 32 bits holds 0.1 as 0.10000000149….
        let single = value as f32;
        if f64::from(single) == value {
            return Some(Self::from_scientific(&format!("{single:e}")));
        }
        None
    }

    /// Plain ASCII, with no exponent.
    fn positional(&self) -> String {
        self.with_point_after(self.exponent.unwrap_or(0))
    }

    /// The digits with a decimal point, as if the first of them stood for 10 to this power.
    fn with_point_after(&self, exponent: i32) -> String {
        let mut text = String::from(if self.is_negative { "-" } else { "" });
        if self.exponent.is_none() {
            return text + &self.digits;
        }
        let lowest = exponent + 1 - self.digits.len() as i32;
        for power in (lowest.min(0)..=exponent.max(0)).rev() {
            if power == -1 {
                text.push('.');
            }
            let digit = self.digits.as_bytes().get((exponent - power) as usize);
            text.push(digit.map_or('0', |&digit| char::from(digit)));
        }
        text
    }

    fn typeset(&self) -> String {
        match self.exponent {
            Some(exponent) if !POSITIONAL_EXPONENTS.contains(&exponent) => {
                let mantissa = typeset(&self.with_point_after(0));
                format!("{mantissa}e{}", typeset(&exponent.to_string()))
            }
            _ => typeset(&self.positional()),
        }
    }
}

/// Every digit that means something: 0.1 + 0.2 is 0.3. Plain ASCII, for links and CSV too.
pub fn exact(value: f64) -> String {
    rounded(value, 14, 0)
}

fn rounded(value: f64, significant: i32, least_decimals: i32) -> String {
    if value.fract() == 0.0 && value.abs() < 1e18 {
        return (value as i64).to_string();
    }
    let exponent = value.abs().log10().floor() as i32;
    let decimals = (significant - 1 - exponent).clamp(least_decimals, 320);
    let digits = format!("{value:.*}", decimals as usize);
    if decimals == 0 {
        return digits;
    }
    let trimmed = digits.trim_end_matches('0').trim_end_matches('.');
    trimmed.to_owned()
}

/// A true minus sign, and commas from five digits up.
pub fn typeset(digits: &str) -> String {
    let unsigned = digits.trim_start_matches('-');
    let whole = unsigned.find('.').unwrap_or(unsigned.len());
    let mut text = String::new();
    if digits.starts_with('-') {
        text.push('−');
    }
    for (index, digit) in unsigned.char_indices() {
        if whole > 4 && (1..whole).contains(&index) && (whole - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_digits_of_data() {
        for (value, text) in [
            (39.904211, "39.904211"),
            (-1_234_567.891_234, "−1,234,567.891234"),
            (0.1 + 0.2, "0.3"),
            (1000.123456 - 1000.0, "0.123456"),
            (f64::from(0.1_f32), "0.1"),
            (1.0 / 3.0, "0.3333"),
            (1.5e-12, "1.5e−12"),
        ] {
            assert_eq!(data(value), text);
        }
        assert_eq!(as_typed(0.123_456_789_012_345_6), "0.1234567890123456");
        assert_eq!(percent(0.999_99), "99.999%");
    }

    #[test]
    fn writes_digits_as_the_standard_library_does() {
        let values = [
            1.0,
            -12.5,
            1200.0,
            0.001_25,
            1e-30,
            1.5e40,
            f64::MAX,
            f64::NAN,
        ];
        for value in values.into_iter().chain([f64::NEG_INFINITY, 5e-324]) {
            assert_eq!(plain_data(value), value.to_string());
        }
        assert_eq!(as_typed(-0.0), "0");
        assert_eq!(as_typed(-1e18), "−1e18");
        assert_eq!(as_typed(1e-9), "0.000000001");
    }

    #[test]
    fn rounds_only_long_fractions() {
        let cases = [
            (4096.0, "4096"),
            (1_048_576.0, "1,048,576"),
            (52_428.75, "52,428.75"),
            (100_000.0 / 3.0, "33,333.3"),
            (102.3 / 1024.0, "0.0999"),
            (0.1 + 0.2, "0.3"),
            (-28.0, "−28"),
            (-0.0, "0"),
        ];
        for (value, text) in cases {
            assert_eq!(readable(value), text);
        }
        assert_eq!(percent(2.0 / 3.0), "66.67%");
        assert_eq!(exact(9_007_199_254_740_991.0), "9007199254740991");
    }
}
