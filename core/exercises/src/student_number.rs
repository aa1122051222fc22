//! A student's number, among what people and spreadsheets put around it. The worksheet's box and a class's rows are
//! read alike, so that both arrive at the same seed.

use crate::text::{has_digit, unguarded};
use lockstep_typed::{is_digits, narrow};

/// With fewer digits, the `3` of `week 3` would be taken for a student's number.
const FEWEST_DIGITS: usize = 3;
/// Beside a number this long, a much shorter one is a class or a seat.
const SURE_DIGITS: usize = 6;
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
    let account = text.split_once('@').map_or(text, |(account, _)| account);
    let is_gap = |found: char| !found.is_ascii_alphanumeric() && !"-_/.".contains(found);
    let words: Vec<&str> = account
        .split(is_gap)
        .filter(|word| !word.is_empty())
        .collect();
    let mut numbers: Vec<&str> = words
        .iter()
        .map(|word| without_name(word, words.len() > 1))
        .collect();
    numbers.retain(|word| count_digits(word) >= FEWEST_DIGITS);
    numbers.sort_by_key(|word| std::cmp::Reverse(count_digits(word)));
    numbers.dedup();
    match numbers[..] {
        [] => StudentNumber::Found(text.to_owned()),
        [longest, next, ..] if count_digits(longest) < SURE_DIGITS || count_digits(next) > 4 => {
            StudentNumber::Several
        }
        [number, ..] => StudentNumber::Found(number.to_owned()),
    }
}

/// Whether a cell surely holds a student's number, whatever its column is called.
pub fn is_long_number(cell: &str) -> bool {
    if cell.len() > LONGEST_CELL {
        return false;
    }
    match student_number(cell) {
        StudentNumber::Found(number) => {
            count_digits(&number) >= 5
                && !number.contains('.')
                && !cell.contains('@')
                && !is_date(&number)
        }
        found => found == StudentNumber::Rounded,
    }
}

/// `2024-03-01`, `1/3/24` or `9:05`, with anything after it.
fn is_date(cell: &str) -> bool {
    let first = cell.split([' ', 'T']).next().unwrap_or_default();
    let parts: Vec<&str> = first.split(['-', '/', ':']).collect();
    let is_short = |part: &&str| is_digits(part) && part.len() <= 4;
    parts.len() >= 2 && parts.iter().all(is_short) && parts[1].len() <= 2
}

fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

fn is_rounded(text: &str) -> bool {
    let lower = text.to_ascii_lowercase().replace(',', ".");
    let has_point = lower.contains('.') && lower.contains('e');
    (lower.contains("e+") || has_point) && lower.parse::<f64>().is_ok()
}

/// Spreadsheets write a student's number as 2024001.0, 2,024,001.00 or 2.024.001.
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
    (is_number && !is_decimal).then(|| groups.concat())
}

/// The number of `2024001-Ann`, `Lee_2024001` or `2024001Ann`. The letters of `PB2024001` and `A0123456X` stay.
fn without_name(word: &str, is_among_words: bool) -> &str {
    const JOINS: [char; 4] = ['-', '_', '/', '.'];
    let is_name = |part: &str| {
        let is_capitalised =
            part.starts_with(char::is_uppercase) && part.ends_with(char::is_lowercase);
        !has_digit(part)
            && (is_capitalised || part.len() >= 5 && part.ends_with(char::is_lowercase))
    };
    let mut word = word.trim_matches(JOINS);
    while let Some((_, rest)) = word.split_once(JOINS).filter(|(first, _)| is_name(first)) {
        word = rest;
    }
    // Alone, `Pb2024001` is a number that a phone has capitalised. In `Ann Lee2024001` the letters end a name.
    let digits = word.trim_start_matches(char::is_alphabetic);
    let letters = &word[..word.len() - digits.len()];
    if is_among_words && letters.len() > 2 && is_name(letters) {
        word = digits;
    }
    let number = word.trim_end_matches(|found: char| !found.is_ascii_digit());
    if is_name(word[number.len()..].trim_start_matches(JOINS)) {
        number
    } else {
        word
    }
}
