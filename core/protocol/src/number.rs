//! Numbers as a reader wants them. All three languages write them alike.

/// Exact if five decimals suffice; otherwise four significant digits, and at least one decimal.
pub fn readable(value: f64) -> String {
    let digits = exact(value);
    let short = digits
        .split_once('.')
        .is_none_or(|(_, decimals)| decimals.len() <= 5);
    typeset(&if short { digits } else { rounded(value, 4, 1) })
}

/// A share that is nearly the whole keeps enough digits to show that it is not.
pub fn percent(share: f64) -> String {
    let brief = rounded(share * 100.0, 4, 0);
    let hides_rest = brief == "100" && share < 1.0;
    typeset(&if hides_rest {
        rounded(share * 100.0, 9, 0)
    } else {
        brief
    }) + "%"
}

/// A value that the user gave, with every digit of it.
pub fn as_typed(value: f64) -> String {
    if value != 0.0 && !(1e-9..1e18).contains(&value.abs()) {
        return format!("{value:e}").replace('-', "−");
    }
    typeset(&shortest(value))
}

/// A value in a machine, which the user gave or which was worked out from those that were. It has all the digits
/// that a person would type. Only an endless fraction, such as a third, is rounded.
pub fn data(value: f64) -> String {
    match short_decimal(value) {
        Some(decimal) => as_typed(decimal),
        None => readable(value),
    }
}

/// [`data`] in plain ASCII, with no digit dropped for the reader's sake.
pub fn plain_data(value: f64) -> String {
    shortest(short_decimal(value).unwrap_or(value))
}

/// The decimal of up to 15 digits that `value` stands for, once the error of binary arithmetic is taken off.
fn short_decimal(value: f64) -> Option<f64> {
    let digits = |value: f64| {
        format!("{value:e}")
            .bytes()
            .take_while(|&byte| byte != b'e')
            .filter(u8::is_ascii_digit)
            .count()
    };
    if value.fract() == 0.0 || digits(value) <= 13 {
        return Some(value);
    }
    let trimmed: f64 = format!("{value:.11e}").parse().ok()?;
    // A register of 32 bits holds 0.1 as 0.10000000149….
    let single = value as f32;
    if digits(value) <= 15 && digits(trimmed) > 9 {
        Some(value)
    } else if digits(trimmed) <= 10 {
        Some(trimmed)
    } else if f64::from(single) == value {
        single.to_string().parse().ok()
    } else {
        None
    }
}

/// The fewest digits that read back as `value`.
fn shortest(value: f64) -> String {
    if value == 0.0 {
        "0".to_owned()
    } else {
        value.to_string()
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
    let decimals =
        (significant - 1 - value.abs().log10().floor() as i32).clamp(least_decimals, 320);
    let digits = format!("{value:.*}", decimals as usize);
    if decimals == 0 {
        digits
    } else {
        digits
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    }
}

/// A true minus sign, and commas from five digits up.
pub fn typeset(digits: &str) -> String {
    let unsigned = digits.trim_start_matches('-');
    let whole = unsigned.find('.').unwrap_or(unsigned.len());
    let mut text = String::from(if unsigned.len() < digits.len() {
        "−"
    } else {
        ""
    });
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
