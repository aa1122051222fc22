//! Numbers, lists, matrices and tables as people type or paste them. docs/typing.md has the rules.
//!
//! Each reader starts from a [`source::Source`], which settles what all of them share: comments, numbered lines, and
//! the marks within a number. It returns its value with a [`Reading`], which says what was read and passed over.

mod files;
mod grid;
mod items;
mod list;
mod matrix;
pub mod quantity;
mod reading;
pub mod records;
pub mod source;
mod words;

pub use files::files;
pub use items::{Item, items};
pub use list::{List, Rectangle, list, list_in_rows, list_of, numbers};
pub use matrix::{Entry, Matrix, matrix, vector};
pub use reading::{Read, Reading};

/// The most values that a list of data may hold.
pub const MAX_VALUES: usize = 1 << 20;
/// No number needs more bytes. Longer text is not worth trying in every spelling.
const LONGEST_NUMBER: usize = 1000;
const THOUSANDS_MARKS: [char; 4] = [',', ' ', '\'', '_'];

/// The ASCII twin of a full-width or typographic character.
pub fn narrow(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        '、' => ',',
        '。' => '.',
        '−' | '‐'..='―' | '﹣' | '⁃' => '-',
        '﹐' | '､' | '﹑' => ',',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '【' => '[',
        '】' => ']',
        '\u{FEFF}' | '\u{200B}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Byte order marks, direction marks, soft hyphens and the like, which come along with copied text.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FE0F}' | '\u{FEFF}'
    )
}

/// Narrowed, trimmed, in lower case, and with no invisible marks.
pub fn normalised(text: &str) -> String {
    let visible = text.chars().filter(|&character| !is_invisible(character));
    visible
        .map(narrow)
        .collect::<String>()
        .trim()
        .to_ascii_lowercase()
}

/// Enough of a user's text to recognise in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    text.char_indices()
        .nth(40)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// One number: `36`, `65,536`, `0.05`, `0,05`, `5%`, `1/20`, `2^20`, `8x8`, `48 KB`, `0x1f`, `10×`.
pub fn number(text: &str) -> Option<f64> {
    let text = normalised(Some(text.trim()).filter(|text| text.len() <= LONGEST_NUMBER)?);
    if let Some(value) = literal(&text) {
        return Some(value);
    }
    let text = with_caret(text);
    let operand = |text: &str| {
        let text = &with_decimal_point(text.trim());
        match THOUSANDS_MARKS
            .into_iter()
            .find(|&mark| is_grouped(text, mark))
        {
            Some(mark) => literal(&text.replace(mark, "")),
            None => literal(text),
        }
    };
    let scaled = |suffixes: &[&str]| {
        suffixes
            .iter()
            .find_map(|suffix| operand(text.strip_suffix(suffix)?))
    };
    let value = if let Some(percent) = scaled(&["%"]) {
        percent / 100.0
    } else if let Some(kibi) = scaled(&["k", "kb", "kib"]) {
        kibi * 1024.0
    } else if let Some(factor) = scaled(&["x", "×", "倍", "times"]).filter(|&factor| factor != 0.0)
    {
        factor
    } else if let Some((figure, power)) = ["×10^", "x10^", "*10^"]
        .iter()
        .find_map(|times| text.split_once(times))
    {
        literal(&format!("{}e{}", figure.trim(), power.trim()))?
    } else if let Some((base, power)) = text.split_once('^').or_else(|| text.split_once("**")) {
        let base = operand(base)?;
        (0..power.trim().parse::<u8>().ok()?).fold(1.0, |product, _| product * base)
    } else if let Some((left, right)) = text.split_once('/') {
        operand(left)? / operand(right)?
    } else if let Some((left, right)) = text.split_once(['x', '×', '*']) {
        operand(left)? * operand(right)?
    } else {
        operand(&text)?
    };
    value.is_finite().then_some(value)
}

/// Writes `2¹⁰` as `2^10`. After any base but 2 or 10, a raised digit is more likely the mark of a footnote.
fn with_caret(text: String) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    let base = text.trim_end_matches(|last| RAISED.contains(last));
    let last_factor = base.rsplit(['×', 'x', '*', ' ']).next();
    if base.len() == text.len() || !matches!(last_factor, Some("2" | "10")) {
        return text;
    }
    let lowered = |raised| {
        RAISED
            .chars()
            .zip("0123456789-".chars())
            .find(|pair| pair.0 == raised)
            .map(|pair| pair.1)
    };
    format!(
        "{base}^{}",
        text[base.len()..]
            .chars()
            .filter_map(lowered)
            .collect::<String>()
    )
}

/// Within one number, a comma that marks no thousands is a decimal one.
fn with_decimal_point(text: &str) -> String {
    match text.split_once(',') {
        // In Chinese, `1,0000` is ten thousand.
        Some((whole, decimals))
            if has_digit(whole)
                && has_digit(decimals)
                && decimals != "0000"
                && !has_thousands(text) =>
        {
            format!("{whole}.{decimals}")
        }
        _ => text.to_owned(),
    }
}

pub fn literal(text: &str) -> Option<f64> {
    match text.as_bytes() {
        [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16)
            .ok()
            .map(|value| value as f64),
        [b'0', b'b', ..] => u64::from_str_radix(&text[2..], 2)
            .ok()
            .map(|value| value as f64),
        _ => text.parse().ok().filter(|value: &f64| value.is_finite()),
    }
}

/// What a program or a spreadsheet writes where a number is missing. It is data gone wrong, and no title.
pub fn is_missing(word: &str) -> bool {
    let is_among = |word: &str| {
        "nan inf infinity na n/a null none"
            .split(' ')
            .any(|mark| mark.eq_ignore_ascii_case(word))
    };
    is_among(word.trim_start_matches(['-', '#']))
        || word.starts_with('#') && word.ends_with(['!', '?'])
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1,024` and `-12,345.5`, but not `0,050` or `1,2`.
pub fn has_thousands(text: &str) -> bool {
    is_grouped(text, ',')
        && !text
            .split_once('.')
            .is_some_and(|(_, decimals)| decimals.contains(','))
}

/// Whether `mark` divides the whole part of a number into thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let unsigned = text.trim_start_matches(['-', '+']);
    let whole = if mark == '.' {
        unsigned
    } else {
        unsigned.split('.').next().unwrap_or_default()
    };
    let Some((head, groups)) = whole.split_once(mark) else {
        return false;
    };
    let leads = is_digits(head) && head.len() <= 3 && !head.starts_with('0');
    leads
        && groups
            .split(mark)
            .all(|group| is_digits(group) && group.len() == 3)
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
