//! One number, in any of the ways that people write it.

use crate::text::{has_digit, is_digits, normalised};

/// No number needs more bytes. Longer text is not worth trying in every spelling.
const LONGEST_NUMBER: usize = 1000;
const THOUSANDS_MARKS: [char; 4] = [',', ' ', '\'', '_'];

/// Reads one number: `36`, `65,536`, `0.05`, `0,05`, `5%`, `1/20`, `2^20`, `8x8`, `48 KB`, `0x1f`,
/// `10×`.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    if text.len() > LONGEST_NUMBER {
        return None;
    }
    let text = normalised(text);
    if let Some(value) = literal(&text) {
        return Some(value);
    }
    let text = with_caret(text);
    let value = suffixed(&text).or_else(|| expression(&text))?;
    value.is_finite().then_some(value)
}

/// Reads a finite number as a program would write it: in decimal, or after `0x` or `0b`.
pub fn literal(text: &str) -> Option<f64> {
    let radix = match text.as_bytes() {
        [b'0', b'x', ..] => 16,
        [b'0', b'b', ..] => 2,
        _ => return text.parse().ok().filter(|value: &f64| value.is_finite()),
    };
    let value = u64::from_str_radix(&text[2..], radix).ok()?;
    Some(value as f64)
}

/// Reads `5%`, `48 kb` or `10×`.
fn suffixed(text: &str) -> Option<f64> {
    if let Some(percent) = operand_before(text, &["%"]) {
        return Some(percent / 100.0);
    }
    if let Some(kibibytes) = operand_before(text, &["k", "kb", "kib"]) {
        return Some(kibibytes * 1024.0);
    }
    // `0x` is a hexadecimal number with its digits missing, and no factor.
    operand_before(text, &["x", "×", "倍", "times"]).filter(|&factor| factor != 0.0)
}

fn operand_before(text: &str, suffixes: &[&str]) -> Option<f64> {
    suffixes
        .iter()
        .find_map(|suffix| operand(text.strip_suffix(suffix)?))
}

/// Reads an operand by itself, or one operation: `3×10^8`, `2^20`, `1/20` or `8x8`.
fn expression(text: &str) -> Option<f64> {
    for times_ten in ["×10^", "x10^", "*10^"] {
        if let Some((significand, exponent)) = text.split_once(times_ten) {
            return literal(&[significand.trim(), "e", exponent.trim()].concat());
        }
    }
    if let Some((base, exponent)) = text.split_once('^').or_else(|| text.split_once("**")) {
        let base = operand(base)?;
        let exponent: u8 = exponent.trim().parse().ok()?;
        // Plain multiplication rounds alike on every platform, which `powi` need not.
        return Some((0..exponent).fold(1.0, |product, _| product * base));
    }
    if let Some((numerator, denominator)) = text.split_once('/') {
        return Some(operand(numerator)? / operand(denominator)?);
    }
    if let Some((left, right)) = text.split_once(['x', '×', '*']) {
        return Some(operand(left)? * operand(right)?);
    }
    operand(text)
}

/// Reads a literal that may have a decimal comma, or marks for its thousands.
fn operand(text: &str) -> Option<f64> {
    let text = with_decimal_point(text.trim());
    for mark in THOUSANDS_MARKS {
        if is_grouped(&text, mark) {
            return literal(&text.replace(mark, ""));
        }
    }
    literal(&text)
}

/// Writes `2¹⁰` as `2^10`. After any base but 2 or 10, a raised digit is more likely the mark of a
/// footnote.
fn with_caret(text: String) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    let base = text.trim_end_matches(|last| RAISED.contains(last));
    let last_factor = base.rsplit(['×', 'x', '*', ' ']).next();
    if base.len() == text.len() || !matches!(last_factor, Some("2" | "10")) {
        return text;
    }
    let mut written = [base, "^"].concat();
    for exponent_mark in text[base.len()..].chars() {
        for (raised, lowered) in RAISED.chars().zip("0123456789-".chars()) {
            if raised == exponent_mark {
                written.push(lowered);
            }
        }
    }
    written
}

/// Within one number, a comma that marks no thousands is a decimal one.
fn with_decimal_point(text: &str) -> String {
    if let Some((whole, decimals)) = text.split_once(',') {
        // In Chinese, `1,0000` is ten thousand.
        let is_grouping = decimals == "0000" || has_thousands(text);
        if has_digit(whole) && has_digit(decimals) && !is_grouping {
            return [whole, ".", decimals].concat();
        }
    }
    text.to_owned()
}

/// Whether a program or a spreadsheet writes this where a number is missing, as it does `NaN` or
/// `#DIV/0!`. Such a word is data gone wrong, and no title.
pub fn is_missing(word: &str) -> bool {
    const NAMES: [&str; 7] = ["nan", "inf", "infinity", "na", "n/a", "null", "none"];
    let bare = word.trim_start_matches(['-', '#']);
    let is_spreadsheet_error = word.starts_with('#') && word.ends_with(['!', '?']);
    is_spreadsheet_error || NAMES.iter().any(|name| name.eq_ignore_ascii_case(bare))
}

/// Whether commas mark the thousands, as in `1,024` and `-12,345.5`, but not in `0,050` or `1,2`.
pub fn has_thousands(text: &str) -> bool {
    let (_, decimals) = text.split_once('.').unwrap_or_default();
    is_grouped(text, ',') && !decimals.contains(',')
}

/// Whether `mark` divides the whole part of a number into thousands.
pub fn is_grouped(text: &str, mark: char) -> bool {
    let mut whole = text.trim_start_matches(['-', '+']);
    // The text may be a row of a million numbers, and the search for one character is the quick one.
    if mark != '.'
        && let Some((before_point, _)) = whole.split_once('.')
    {
        whole = before_point;
    }
    let Some((head, groups)) = whole.split_once(mark) else {
        return false;
    };
    let is_valid_head = is_digits(head) && head.len() <= 3 && !head.starts_with('0');
    let is_full_group = |group: &str| is_digits(group) && group.len() == 3;
    is_valid_head && groups.split(mark).all(is_full_group)
}
