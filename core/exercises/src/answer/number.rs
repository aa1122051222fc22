//! The one number that an answer states.
//!
//! In `From node 3 to node 40 it takes 6 steps`, every word is harmless, and 3 and 40 repeat the question in its own
//! words. That leaves 6. The right answer plays no part in the choice, so a row of guesses cannot score.

use super::echo::Wording;
use super::numerals::Comma;
use super::tokens::{Kind, Token, conclusion, right_side, tokens};
use super::vocabulary::Role;
use lockstep_typed::{self as typed, is_digits};

/// A sentence with more is no answer to a question that asks for one.
const MOST_NUMBERS: usize = 32;
/// Of `3 d.p.`, `3 significant figures` and 保留两位小数.
const PRECISION_WORDS: [&str; 7] = ["d", "dp", "f", "sf", "plac", "significant", "留"];

#[derive(Clone, Copy)]
pub struct Stated {
    pub value: f64,
    pub is_percentage: bool,
}

/// Usually one number. There are more if it is said again, as in `0.625 (62.5%)`, or if the answer hedges.
pub fn read_number(answer: &str, comma: Comma, wording: &Wording) -> Option<Vec<Stated>> {
    let all = tokens(answer, comma);
    let sentence = without_working(conclusion(without_numbering(without_label(&all))));
    let sentence = without_path(sentence);
    if wording.is_in_doubt(&sentence) {
        return None;
    }
    let sentence = right_side(without_condition(&sentence, wording));
    let stated = in_sentence(sentence, wording);
    if stated.is_some() {
        return stated;
    }
    // The forms that any field takes, such as 2^20 and 48 KB.
    let value = typed::number(answer.rsplit('=').next()?)?;
    Some(vec![Stated {
        value,
        is_percentage: false,
    }])
}

/// Drops a leading `Q1:` or 第1题.
pub fn without_label(answer: &[Token]) -> &[Token] {
    match answer {
        [word, number, stop, rest @ ..] if number.value().is_some() && !rest.is_empty() => {
            let is_english = matches!(&*word.text, "q" | "question") && stop.kind == Kind::Stop;
            let is_chinese = word.text == "第" && matches!(&*stop.text, "题" | "題");
            if is_english || is_chinese {
                rest
            } else {
                answer
            }
        }
        _ => answer,
    }
}

/// Drops a leading `(1)` or `1)`.
fn without_numbering(answer: &[Token]) -> &[Token] {
    let unopened = match answer {
        [
            Token {
                kind: Kind::Open, ..
            },
            rest @ ..,
        ] => rest,
        _ => answer,
    };
    match unopened {
        [
            number,
            Token {
                kind: Kind::Close, ..
            },
            rest @ ..,
        ] if is_digits(&number.text) && rest.first().is_some_and(|next| next.value().is_some()) => {
            if number.text.len() == 1 {
                rest
            } else {
                answer
            }
        }
        _ => answer,
    }
}

/// Drops a sum, a path or a precision that follows the answer in brackets, as in `80 cycles (64 + 16)`.
fn without_working(answer: &[Token]) -> Vec<Token> {
    let is_step = |token: &Token| matches!(token.kind, Kind::Sign | Kind::Arrow | Kind::Equals);
    let end = answer
        .iter()
        .rposition(|token| token.kind != Kind::Stop)
        .map_or(0, |last| last + 1);
    let Some(open) = answer.iter().rposition(|token| token.kind == Kind::Open) else {
        return answer.to_vec();
    };
    let (before, aside) = answer[..end].split_at(open);
    let closes_last =
        aside.iter().position(|token| token.kind == Kind::Close) == Some(aside.len() - 1);
    let follows_answer = before.last().is_some_and(|last| !is_step(last))
        && before.iter().any(|token| token.value().is_some());
    let is_working = aside.get(1).is_some_and(|first| first.kind != Kind::Sign)
        && aside
            .iter()
            .any(|token| is_step(token) || PRECISION_WORDS.contains(&&*token.text))
        && !aside
            .iter()
            .any(|token| token.is(Role::Doubt) || token.is(Role::Negation));
    if closes_last && follows_answer && is_working {
        before.to_vec()
    } else {
        answer.to_vec()
    }
}

/// Drops a clause that only gives the way, as in `3 steps: 0→8→16→17`.
fn without_path(answer: Vec<Token>) -> Vec<Token> {
    let is_path = |clause: &[Token]| {
        let arrows = clause
            .iter()
            .filter(|token| token.kind == Kind::Arrow)
            .count();
        arrows > 1
            && clause
                .iter()
                .filter(|token| token.value().is_some())
                .count()
                == arrows + 1
    };
    let clauses = answer.split_inclusive(|token| token.kind == Kind::Stop);
    clauses
        .filter(|clause| !is_path(clause))
        .flatten()
        .cloned()
        .collect()
}

/// Drops the end of `S = 2.5 when P = 4`, if the question gave that 4.
fn without_condition<'a>(mut answer: &'a [Token], wording: &Wording) -> &'a [Token] {
    while let [
        rest @ ..,
        Token {
            kind: Kind::Stop, ..
        },
    ] = answer
    {
        answer = rest;
    }
    match answer {
        [
            rest @ ..,
            when,
            _,
            Token {
                kind: Kind::Equals, ..
            },
            Token {
                kind: Kind::Number(value),
                ..
            },
        ] if when.is(Role::When)
            && wording.has_number(*value)
            && rest.iter().any(|token| token.value().is_some()) =>
        {
            rest
        }
        _ => answer,
    }
}

fn in_sentence(sentence: &[Token], wording: &Wording) -> Option<Vec<Stated>> {
    let numbers: Vec<usize> = (0..sentence.len())
        .filter(|&at| sentence[at].value().is_some())
        .collect();
    if numbers.is_empty() || numbers.len() > MOST_NUMBERS || !wording.allows(sentence) {
        return None;
    }
    let mut new = numbers.clone();
    if numbers.len() > 1 {
        new.retain(|&at| wording.echo(sentence, at).is_none() && !is_in_binary(sentence, at));
    }
    if new.is_empty() {
        // The answer is itself one of the question's numbers, as 8 may be in `8 blocks of 64 threads`.
        new.extend(
            numbers
                .iter()
                .filter(|&&at| wording.is_in_place_of_question(sentence, at)),
        );
    }
    if new.is_empty() {
        // Then they must all be the answer: `processor 5 sends to processor 5`.
        new = numbers.clone();
    }
    for &at in &new {
        let mut neighbours = [at.wrapping_sub(1), at + 1]
            .into_iter()
            .filter_map(|beside| sentence.get(beside));
        let is_operand = neighbours.any(|token| matches!(token.kind, Kind::Sign | Kind::Number(_)));
        let mut givens = numbers.iter().filter(|given| !new.contains(given));
        if is_operand || givens.any(|&given| could_be_swapped(sentence, given, at, wording)) {
            return None;
        }
    }
    let stated = |&at: &usize| {
        Some(Stated {
            value: sentence[at].value()?,
            is_percentage: sentence[at].text == "%",
        })
    };
    new.iter().map(stated).collect()
}

/// The second number of `23 (10111)`.
fn is_in_binary(sentence: &[Token], at: usize) -> bool {
    let digits = &sentence[at].text;
    let Ok(value) = u32::from_str_radix(digits, 2) else {
        return false;
    };
    digits.len() >= 4
        && sentence
            .iter()
            .any(|other| other.text != *digits && other.value() == Some(value.into()))
}

/// Whether the new number stands where the question has the given one. If the question is where processor 5 sends,
/// then `processor 7 sends to processor 5` does not say 7.
fn could_be_swapped(sentence: &[Token], given: usize, new: usize, wording: &Wording) -> bool {
    let Some(echo) = wording.echo(sentence, given) else {
        return false;
    };
    let is_destination = given < new && sentence[given..new].iter().any(Token::leads_to);
    !is_destination && wording.fit(echo.given, sentence, new) >= echo.fit
}
