//! The one number that an answer states.
//!
//! In `From node 3 to node 40 it takes 6 steps`, every word is harmless, and 3 and 40 repeat the
//! question in its own words. That leaves 6. The right answer plays no part in the choice, so a row
//! of guesses cannot score.

use super::echo::Wording;
use super::numerals::Comma;
use super::tokens::{
    Kind, Token, conclusion, count_of, number_places, right_side, tokens, without_label,
};
use super::vocabulary::Role;
use lockstep_typed::{is_digits, number};

/// A sentence with more numbers is no answer to a question that asks for one.
const MOST_NUMBERS: usize = 32;
/// These are the stems that mark `3 d.p.`, `3 significant figures` and 保留两位小数.
const PRECISION_WORDS: [&str; 7] = ["d", "dp", "f", "sf", "plac", "significant", "留"];
/// With fewer digits, a row of 0s and 1s is more likely a decimal number.
const FEWEST_BINARY_DIGITS: usize = 4;

/// A number that an answer gives.
#[derive(Clone, Copy)]
pub struct Stated {
    pub value: f64,
    pub is_percentage: bool,
}

/// The numbers that the answer states. There is usually one, but more if it is said again, as in
/// `0.625 (62.5%)`, or if the answer hedges.
pub fn read_number(answer: &str, comma: Comma, wording: &Wording) -> Option<Vec<Stated>> {
    let all = tokens(answer, comma);
    let sentence = conclusion(without_numbering(without_label(&all)));
    let sentence = without_path(without_working(sentence));
    if wording.is_in_doubt(&sentence) {
        return None;
    }
    let sentence = right_side(without_condition(&sentence, wording));
    if let Some(stated) = in_sentence(sentence, wording) {
        return Some(stated);
    }
    // What is left are the forms that any field takes, such as 2^20 and 48 KB.
    let value = number(answer.rsplit('=').next()?)?;
    Some(vec![Stated {
        value,
        is_percentage: false,
    }])
}

/// Drops a leading `(1)` or `1)`.
fn without_numbering(answer: &[Token]) -> &[Token] {
    let unopened = match answer {
        [first, rest @ ..] if first.kind == Kind::Open => rest,
        _ => answer,
    };
    let [digit, bracket, next, ..] = unopened else {
        return answer;
    };
    let is_one_digit = digit.text.len() == 1 && is_digits(&digit.text);
    if is_one_digit && bracket.kind == Kind::Close && next.is_number() {
        &unopened[2..]
    } else {
        answer
    }
}

/// Drops a sum, a path or a precision that follows the answer in brackets, as in
/// `80 cycles (64 + 16)`.
fn without_working(answer: &[Token]) -> &[Token] {
    let sentence = without_final_stops(answer);
    let Some(open) = sentence.iter().rposition(|token| token.kind == Kind::Open) else {
        return answer;
    };
    let before = &sentence[..open];
    let [aside @ .., last] = &sentence[open + 1..] else {
        return answer;
    };
    let closes_last = last.kind == Kind::Close && count_of(aside, Kind::Close) == 0;
    let follows_answer =
        before.last().is_some_and(|last| !is_operator(last)) && before.iter().any(Token::is_number);
    if closes_last && follows_answer && is_working(aside) {
        before
    } else {
        answer
    }
}

fn is_working(aside: &[Token]) -> bool {
    // `80 (+16)` changes the answer, and `80 (or 64 + 15)` hedges it.
    let starts_with_sign = aside.first().is_some_and(|first| first.kind == Kind::Sign);
    let shows_working = |token: &Token| is_operator(token) || token.is_one_of(&PRECISION_WORDS);
    !starts_with_sign && aside.iter().any(shows_working) && !aside.iter().any(Token::casts_doubt)
}

fn is_operator(token: &Token) -> bool {
    matches!(token.kind, Kind::Sign | Kind::Arrow | Kind::Equals)
}

fn without_final_stops(answer: &[Token]) -> &[Token] {
    let stops = answer
        .iter()
        .rev()
        .take_while(|token| token.kind == Kind::Stop);
    &answer[..answer.len() - stops.count()]
}

/// Drops a clause that only gives the way, as in `3 steps: 0→8→16→17`.
fn without_path(answer: &[Token]) -> Vec<Token> {
    let mut kept = Vec::new();
    for clause in answer.split_inclusive(|token| token.kind == Kind::Stop) {
        let arrows = count_of(clause, Kind::Arrow);
        let is_path = arrows > 1 && number_places(clause).len() == arrows + 1;
        if !is_path {
            kept.extend_from_slice(clause);
        }
    }
    kept
}

/// Drops the end of `S = 2.5 when P = 4`, if the question gave that 4.
fn without_condition<'a>(answer: &'a [Token], wording: &Wording) -> &'a [Token] {
    let sentence = without_final_stops(answer);
    let [rest @ .., when, _name, equals, value] = sentence else {
        return sentence;
    };
    let is_condition = when.is(Role::When) && equals.kind == Kind::Equals;
    let is_given = value.value().is_some_and(|value| wording.has_number(value));
    if is_condition && is_given && rest.iter().any(Token::is_number) {
        rest
    } else {
        sentence
    }
}

fn in_sentence(sentence: &[Token], wording: &Wording) -> Option<Vec<Stated>> {
    let numbers = number_places(sentence);
    if numbers.is_empty() || numbers.len() > MOST_NUMBERS || !wording.allows(sentence) {
        return None;
    }
    let new = new_numbers(sentence, &numbers, wording);
    let mut stated = Vec::new();
    for &at in &new {
        let mut givens = numbers.iter().filter(|given| !new.contains(given));
        if is_operand(sentence, at)
            || givens.any(|&given| could_be_swapped(sentence, given, at, wording))
        {
            return None;
        }
        stated.push(Stated {
            value: sentence[at].value()?,
            is_percentage: sentence[at].text == "%",
        });
    }
    Some(stated)
}

/// Of the places in `numbers`, those that do more than repeat the question.
fn new_numbers(sentence: &[Token], numbers: &[usize], wording: &Wording) -> Vec<usize> {
    let those_where = |holds: &dyn Fn(usize) -> bool| -> Vec<usize> {
        numbers.iter().copied().filter(|&at| holds(at)).collect()
    };
    if numbers.len() == 1 {
        return numbers.to_vec();
    }
    let new =
        those_where(&|at| wording.echo(sentence, at).is_none() && !is_in_binary(sentence, at));
    if !new.is_empty() {
        return new;
    }
    // The answer is itself one of the question's numbers, as 8 may be in
    // `8 blocks of 64 threads`.
    let asked_for = those_where(&|at| wording.is_in_place_of_question(sentence, at));
    if !asked_for.is_empty() {
        return asked_for;
    }
    // Then they must all be the answer: `processor 5 sends to processor 5`.
    numbers.to_vec()
}

/// Whether a number has a sign or another number beside it, and so is only part of something.
fn is_operand(sentence: &[Token], at: usize) -> bool {
    let binds = |token: &Token| matches!(token.kind, Kind::Sign | Kind::Number(_));
    sentence[..at].last().is_some_and(binds) || sentence.get(at + 1).is_some_and(binds)
}

/// Whether a number is another one written again in binary, as in `23 (10111)`.
fn is_in_binary(sentence: &[Token], at: usize) -> bool {
    let digits = &sentence[at].text;
    let Ok(value) = u32::from_str_radix(digits, 2) else {
        return false;
    };
    let is_same_number =
        |other: &Token| other.text != *digits && other.value() == Some(value.into());
    digits.len() >= FEWEST_BINARY_DIGITS && sentence.iter().any(is_same_number)
}

/// Whether the new number stands where the question has the given one. If the question is where
/// processor 5 sends, then `processor 7 sends to processor 5` does not say 7.
fn could_be_swapped(sentence: &[Token], given: usize, new: usize, wording: &Wording) -> bool {
    let Some(echo) = wording.echo(sentence, given) else {
        return false;
    };
    let is_destination = given < new && sentence[given..new].iter().any(Token::leads_to);
    !is_destination && wording.fit(echo.given, sentence, new) >= echo.fit
}
