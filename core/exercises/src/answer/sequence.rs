//! Answers that have an order: lists of numbers, and rows of bits.

use super::echo::Wording;
use super::numerals::Comma;
use super::tokens::{
    Kind, Token, conclusion, count_of, has_role, number_places, right_side, tokens, without_label,
};
use super::vocabulary::Role;

/// With fewer digits, `12` is more likely one number than a list with no gaps.
const FEWEST_RUN_TOGETHER: usize = 5;

/// Reads a list that should have `length` entries. That settles whether `1,000 2,000` has two or
/// four.
pub fn read_list(answer: &str, length: usize, wording: &Wording) -> Option<Vec<f64>> {
    let separated = entries(&tokens(answer, Comma::Separator), length, wording)?;
    let has_other_gaps = answer.contains(',') && answer.trim().contains([' ', ';']);
    if separated.len() > length
        && has_other_gaps
        && let Some(grouped) = entries(&tokens(answer, Comma::Thousands), length, wording)
        && grouped.len() == length
    {
        return Some(grouped);
    }
    Some(separated)
}

fn entries(answer: &[Token], length: usize, wording: &Wording) -> Option<Vec<f64>> {
    let sentence = conclusion(without_label(answer));
    if wording.is_in_doubt(sentence) {
        return None;
    }
    let is_plain = |part: &[Token]| wording.allows(part) && !part.iter().any(is_arithmetic);
    if is_plain(sentence)
        && let Some(values) = pairs(sentence, length)
    {
        return Some(values);
    }
    let list = right_side(sentence);
    let values: Vec<f64> = list.iter().filter_map(Token::value).collect();
    let values = run_together(list, length)
        .or_else(|| beside_indices(&values, length))
        .unwrap_or(values);
    // What follows the last `=` of `f(0) = 0, f(1) = 2` is not the list.
    let is_last_pair = values.len() == 1 && length > 1 && list.len() < sentence.len();
    if !is_plain(list) || values.is_empty() || is_last_pair {
        return None;
    }
    Some(values)
}

/// Any sign but a dash, which may only part two entries, makes a sum of a sequence.
fn is_arithmetic(token: &Token) -> bool {
    token.kind == Kind::Sign && token.text != "-"
}

/// The values of `71350246`, which has a digit for each entry.
fn run_together(list: &[Token], length: usize) -> Option<Vec<f64>> {
    let [only] = list else { return None };
    if length < FEWEST_RUN_TOGETHER || only.text.len() != length {
        return None;
    }
    only.text
        .chars()
        .map(|digit| digit.to_digit(10).map(f64::from))
        .collect()
}

/// The values of `(0, 7), (1, 1), …`, or of a row under a row of its indices.
fn beside_indices(numbers: &[f64], length: usize) -> Option<Vec<f64>> {
    if numbers.len() != 2 * length || length < 2 {
        return None;
    }
    if (0..length).all(|index| numbers[2 * index] == index as f64) {
        return Some(numbers.iter().copied().skip(1).step_by(2).collect());
    }
    if (0..length).all(|index| numbers[index] == index as f64) {
        return Some(numbers[length..].to_vec());
    }
    None
}

/// The values of `f(0) = 0, f(1) = 2, …` or `0→0, 1→2, …`, which may come in any order.
fn pairs(sentence: &[Token], length: usize) -> Option<Vec<f64>> {
    let places = number_places(sentence);
    if places.len() != 2 * length {
        return None;
    }
    let links = |token: &Token| token.leads_to() || token.kind == Kind::Equals || token.text == ":";
    let mut values = vec![None; length];
    for pair in places.chunks(2) {
        if !sentence[pair[0]..pair[1]].iter().any(links) {
            return None;
        }
        let index: usize = sentence[pair[0]].text.parse().ok()?;
        *values.get_mut(index)? = sentence[pair[1]].value();
    }
    values.into_iter().collect()
}

/// Whether a permutation is written as its cycles, as in `(0)(1 2)(3)`. Those numbers are not its
/// values in order.
pub fn is_in_cycles(answer: &str) -> bool {
    let all = tokens(answer, Comma::Separator);
    all.windows(2)
        .any(|pair| pair[0].text == ")" && pair[1].text == "(")
}

/// Reads a row of 0s and 1s, in digits or as the settings of switches.
pub fn read_bits(answer: &str, wording: &Wording) -> Option<String> {
    let all = tokens(answer, Comma::Separator);
    let sentence = conclusion(without_label(&all));
    if wording.is_in_doubt(sentence) {
        return None;
    }
    // In `s0 = straight, s1 = exchange`, every side of an `=` matters.
    let names_settings = has_role(sentence, Role::Straight) || has_role(sentence, Role::Exchange);
    let row = if names_settings && count_of(sentence, Kind::Equals) > 1 {
        sentence
    } else {
        right_side(sentence)
    };
    if !wording.allows(row) || row.iter().any(is_arithmetic) {
        return None;
    }

    let mut named = String::new();
    let mut digits = String::new();
    for (at, token) in row.iter().enumerate() {
        match token.kind {
            Kind::Word(Role::Straight) => named.push('0'),
            Kind::Word(Role::Exchange) => named.push('1'),
            Kind::Number(_) if is_label(row, at) => {}
            Kind::Number(_) => digits += token.text.strip_prefix("0b").unwrap_or(&token.text),
            _ => {}
        }
    }
    if named.is_empty() {
        let is_bits = !digits.is_empty() && digits.chars().all(|bit| matches!(bit, '0' | '1'));
        return is_bits.then_some(digits);
    }
    // `011 (straight, exchange, exchange)` says it twice.
    (digits.is_empty() || digits == named).then_some(named)
}

/// Whether a number is that of a stage or a switch, as in `stage 2: exchange`, `first` and 第2级交换.
fn is_label(row: &[Token], at: usize) -> bool {
    let text = &row[at].text;
    let follows_noun = at > 0 && row[at - 1].is_one_of(&["stag", "switch", "第"]);
    let is_spelled_out = text.starts_with(|first: char| first.is_ascii_alphabetic());
    (follows_noun && text.chars().count() == 1) || is_spelled_out
}
