//! A student's number, among what people and spreadsheets put around it. The worksheet's box and a
//! class's rows are read alike, so that both arrive at the same seed.

use crate::text::{has_digit, unguarded};
use lockstep_typed::{is_digits, narrow};

/// With fewer digits, the `3` of `week 3` would be taken for a student's number.
const FEWEST_DIGITS: usize = 3;
/// A number with this many digits is a student's, even in a column with no heading.
const LONG_DIGITS: usize = 5;
/// Beside a number with this many digits, one that is not long is a class or a seat.
const SURE_DIGITS: usize = 6;
/// These marks may join a number to a name within one word.
const JOINS: [char; 4] = ['-', '_', '/', '.'];
/// A longer cell, in bytes, is more than a number and a name.
const LONGEST_CELL: usize = 200;

#[derive(Debug, PartialEq)]
pub enum StudentNumber {
    Found(String),
    /// The text has no digit.
    Missing,
    /// Any of several numbers might be the student's.
    Several,
    /// A spreadsheet has lost its digits, as in 2.024E+11.
    Rounded,
}

/// The seed for what a student typed: their number without their name, or else the text as it is.
pub fn seed_of(typed: &str) -> String {
    match student_number(typed) {
        StudentNumber::Found(number) => number,
        _ => unguarded(typed),
    }
}

pub fn student_number(cell: &str) -> StudentNumber {
    let text: String = unguarded(cell).chars().map(narrow).collect();
    let text = text.trim();
    if !has_digit(text) {
        return StudentNumber::Missing;
    }
    if is_rounded(text) {
        return StudentNumber::Rounded;
    }
    if let Some(digits) = formatted_digits(text) {
        return StudentNumber::Found(digits);
    }
    match candidates(text)[..] {
        [] => StudentNumber::Found(text.to_owned()),
        [longest, next, ..]
            if count_digits(longest) < SURE_DIGITS || count_digits(next) >= LONG_DIGITS =>
        {
            StudentNumber::Several
        }
        [number, ..] => StudentNumber::Found(number.to_owned()),
    }
}

/// The words of a text that have enough digits to be a student's number, with the longest first.
fn candidates(text: &str) -> Vec<&str> {
    // Of an email address, only the account may be the number.
    let account = text.split_once('@').map_or(text, |(account, _)| account);
    let is_gap = |mark: char| !mark.is_ascii_alphanumeric() && !JOINS.contains(&mark);
    let words: Vec<&str> = account
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();
    let mut numbers = Vec::new();
    for word in &words {
        let mut number = without_name_before(word);
        // Alone, `Pb2024001` is a number that a phone has capitalised. In `Ann Lee2024001` the
        // letters end a name.
        if words.len() > 1 {
            number = without_attached_name(number);
        }
        number = without_name_after(number);
        if count_digits(number) >= FEWEST_DIGITS {
            numbers.push(number);
        }
    }
    numbers.sort_by_key(|word| std::cmp::Reverse(count_digits(word)));
    numbers.dedup();
    numbers
}

/// Whether a cell surely holds a student's number, whatever its column is called.
pub fn is_long_number(cell: &str) -> bool {
    if cell.len() > LONGEST_CELL {
        return false;
    }
    match student_number(cell) {
        StudentNumber::Found(number) => {
            count_digits(&number) >= LONG_DIGITS
                && !number.contains('.')
                && !cell.contains('@')
                && !is_date(&number)
        }
        StudentNumber::Rounded => true,
        StudentNumber::Missing | StudentNumber::Several => false,
    }
}

/// Whether the cell starts with a date or a time: `2024-03-01`, `1/3/24` or `9:05`.
fn is_date(cell: &str) -> bool {
    let first = cell.split([' ', 'T']).next().unwrap_or_default();
    let parts: Vec<&str> = first.split(['-', '/', ':']).collect();
    let is_short = |part: &&str| is_digits(part) && part.len() <= 4;
    parts.len() >= 2 && parts.iter().all(is_short) && parts[1].len() <= 2
}

fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// Whether the text is a number in scientific notation.
fn is_rounded(text: &str) -> bool {
    let lower = text.to_ascii_lowercase().replace(',', ".");
    let has_point = lower.contains('.') && lower.contains('e');
    (lower.contains("e+") || has_point) && lower.parse::<f64>().is_ok()
}

/// The digits of a number that a spreadsheet has written as 2024001.0, 2,024,001.00 or 2.024.001.
fn formatted_digits(text: &str) -> Option<String> {
    let whole = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    let groups: Vec<&str> = whole.split([',', ' ', '\'', '.']).collect();
    let has_thousands = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let is_decimal = groups.len() == 2 && whole.contains('.');
    let is_number =
        groups.iter().all(|group| is_digits(group)) && (groups.len() == 1 || has_thousands);
    if !is_number || is_decimal {
        return None;
    }
    Some(groups.concat())
}

/// Whether some letters are a name. Those of `PB2024001` and `A0123456X` are part of the number.
fn is_name(part: &str) -> bool {
    let is_capitalised_or_long = part.starts_with(char::is_uppercase) || part.len() >= 5;
    !has_digit(part) && is_capitalised_or_long && part.ends_with(char::is_lowercase)
}

/// The number of `Lee_2024001`.
fn without_name_before(word: &str) -> &str {
    let mut word = word.trim_matches(JOINS);
    while let Some((first, rest)) = word.split_once(JOINS)
        && is_name(first)
    {
        word = rest;
    }
    word
}

/// The number of `Lee2024001`.
fn without_attached_name(word: &str) -> &str {
    let number = word.trim_start_matches(char::is_alphabetic);
    let letters = &word[..word.len() - number.len()];
    if letters.len() > 2 && is_name(letters) {
        number
    } else {
        word
    }
}

/// The number of `2024001-Ann` or `2024001Ann`.
fn without_name_after(word: &str) -> &str {
    let number = word.trim_end_matches(|found: char| !found.is_ascii_digit());
    if is_name(word[number.len()..].trim_start_matches(JOINS)) {
        number
    } else {
        word
    }
}
