//! Answers that have an order: lists of numbers, and rows of bits.

use super::echo::Wording;
use super::number::without_label;
use super::numerals::Comma;
use super::tokens::{Kind, Token, conclusion, right_side, tokens};
use super::vocabulary::Role;
use lockstep_typed::is_digits;

/// With fewer digits, `12` is more likely one number than a list with no gaps.
const FEWEST_RUN_TOGETHER: usize = 5;

/// A list that should have `length` entries. That settles whether `1,000 2,000` has two or four.
pub fn read_list(answer: &str, length: usize, wording: &Wording) -> Option<Vec<f64>> {
    let separated = entries(&tokens(answer, Comma::Separator), length, wording)?;
    if separated.len() > length && answer.trim().contains([' ', ';']) {
        let grouped = entries(&tokens(answer, Comma::Thousands), length, wording);
        if let Some(grouped) =
            grouped.filter(|grouped| grouped.len() == length && answer.contains(','))
        {
            return Some(grouped);
        }
    }
    Some(separated)
}

fn entries(answer: &[Token], length: usize, wording: &Wording) -> Option<Vec<f64>> {
    let sentence = conclusion(without_label(answer));
    if wording.is_in_doubt(sentence) {
        return None;
    }
    let is_plain = |part: &[Token]| {
        wording.allows(part)
            && part
                .iter()
                .all(|token| token.kind != Kind::Sign || token.text == "-")
    };
    if let Some(values) = pairs(sentence, length).filter(|_| is_plain(sentence)) {
        return Some(values);
    }
    let list = right_side(sentence);
    let values: Vec<f64> = list.iter().filter_map(Token::value).collect();
    let values = run_together(list, length)
        .or_else(|| beside_indices(&values, length))
        .unwrap_or(values);
    // What follows the last `=` of `f(0) = 0, f(1) = 2` is not the list.
    let is_last_pair = values.len() == 1 && length > 1 && list.len() < sentence.len();
    (is_plain(list) && !values.is_empty() && !is_last_pair).then_some(values)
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
    (0..length)
        .all(|index| numbers[index] == index as f64)
        .then(|| numbers[length..].to_vec())
}

/// The values of `f(0) = 0, f(1) = 2, …` or `0→0, 1→2, …`, which may come in any order.
fn pairs(sentence: &[Token], length: usize) -> Option<Vec<f64>> {
    let places: Vec<usize> = (0..sentence.len())
        .filter(|&at| sentence[at].value().is_some())
        .collect();
    if places.len() != 2 * length {
        return None;
    }
    let mut values = vec![None; length];
    for pair in places.chunks(2) {
        let links =
            |token: &Token| token.leads_to() || token.kind == Kind::Equals || token.text == ":";
        if !sentence[pair[0]..pair[1]].iter().any(links) {
            return None;
        }
        let index: usize = sentence[pair[0]].text.parse().ok()?;
        *values.get_mut(index)? = sentence[pair[1]].value();
    }
    values.into_iter().collect()
}

/// Whether a permutation is written as its cycles, as in `(0)(1 2)(3)`. Those numbers are not its values in order.
pub fn is_in_cycles(answer: &str) -> bool {
    let all = tokens(answer, Comma::Separator);
    all.windows(2)
        .any(|pair| pair[0].text == ")" && pair[1].text == "(")
}

/// A row of 0s and 1s, in digits or as the settings of switches.
pub fn read_bits(answer: &str, wording: &Wording) -> Option<String> {
    let all = tokens(answer, Comma::Separator);
    let sentence = conclusion(without_label(&all));
    if wording.is_in_doubt(sentence) {
        return None;
    }
    let has_one_side = sentence
        .iter()
        .filter(|token| token.kind == Kind::Equals)
        .count()
        <= 1;
    let names_settings = sentence
        .iter()
        .any(|token| token.is(Role::Straight) || token.is(Role::Exchange));
    let row = if has_one_side || !names_settings {
        right_side(sentence)
    } else {
        sentence
    };
    if !wording.allows(row) {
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
            Kind::Sign if token.text != "-" => return None,
            _ => {}
        }
    }
    if named.is_empty() {
        let is_bits = is_digits(&digits) && digits.chars().all(|bit| matches!(bit, '0' | '1'));
        return is_bits.then_some(digits);
    }
    // `011 (straight, exchange, exchange)` says it twice.
    (digits.is_empty() || digits == named).then_some(named)
}

/// The number of a stage or a switch, as in `stage 2: exchange` and 第2级交换.
fn is_label(row: &[Token], at: usize) -> bool {
    let text = |at: usize| row.get(at).map_or("", |token| &*token.text);
    let is_short = text(at).chars().count() == 1;
    let is_named = is_short && matches!(text(at.wrapping_sub(1)), "stag" | "switch" | "第");
    is_named || text(at).starts_with(|first: char| first.is_ascii_alphabetic())
}
