//! Gives each arrow instruction a line of its own.
//!
//! Exercises print several on one line, with or without numbers and punctuation between them:
//! `①V3←A ②V2←V0+V1；③V4←V2xV3`. The arrows show where each one starts.

use super::ARROW;
use super::registers::is_any_vector;
use lockstep_asm::line_numbers::circled;
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;

/// A word that is really several tokens is short, so only its first few marks are tried.
const MAX_MARKS_TRIED: usize = 3;

pub fn separate(lines: Vec<Line<'_>>) -> Parsed<Vec<Line<'_>>> {
    let mut separated = Vec::new();
    let mut instructions_so_far = 0;
    for line in lines {
        if !line.tokens.iter().any(is_arrow) {
            separated.push(line);
            continue;
        }
        let tokens: Vec<Token> = line.tokens.iter().flat_map(unglued).collect();
        let mut previous_target: Option<&Token> = None;
        for piece in tokens.split(|token| token.word == ";") {
            let statements = statements(piece, instructions_so_far);
            if let Some(target) = previous_target
                && let Some(first) = statements.first()
                && may_be_comment(first, target)
            {
                return Err(first[0].place.fault("ambiguous", msg!("code.semicolon")));
            }
            previous_target = statements.last().and_then(|last| last.first());
            instructions_so_far += statements.len();
            separated.extend(statements.iter().map(|tokens| line.part(tokens)));
        }
    }
    Ok(separated)
}

fn is_arrow(token: &Token) -> bool {
    token.word == ARROW
}

fn is_number(token: &Token) -> bool {
    token.text.starts_with(char::is_numeric)
}

/// Whether the statement after a semicolon may only explain the one before, whose target is given.
/// It may in `V2←V0+V1 ; V2←B+C` and in `V2←V0+V1 ; K←B+C`.
fn may_be_comment(statement: &[Token], target: &Token) -> bool {
    let is_target = |token: &Token| token.word == target.word;
    let restates = is_target(&statement[0]) && !statement[1..].iter().any(is_target);
    restates || !statement.iter().any(is_any_vector)
}

/// The instructions among tokens that have no semicolon. The listing has had `before` already.
fn statements<'t, 'a>(tokens: &'t [Token<'a>], before: usize) -> Vec<&'t [Token<'a>]> {
    let starts = starts(tokens);
    let mut statements = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let statement = match starts.get(index + 1) {
            Some(&next) => without_next_number(&tokens[start..next], before + index + 2),
            None => &tokens[start..],
        };
        let statement = without_punctuation(statement);
        if !statement.is_empty() {
            statements.push(statement);
        }
    }
    statements
}

/// The index at which each instruction starts: that of its target, or of its first label.
fn starts(tokens: &[Token]) -> Vec<usize> {
    let mut starts = Vec::new();
    for arrow in (1..tokens.len()).filter(|&index| is_arrow(&tokens[index])) {
        let mut start = arrow - 1;
        while let [.., label, colon] = &tokens[..start]
            && label.is_name()
            && colon.word == ":"
        {
            start -= 2;
        }
        starts.push(start);
    }
    // Only a heading is dropped. Anything else before the first instruction is reported with it.
    match starts.first_mut() {
        Some(first) if is_heading(&tokens[..*first]) => {}
        Some(first) => *first = 0,
        None => starts.push(0),
    }
    starts
}

/// Whether the tokens are a number, a letter as in `(a)`, or a slide's bullet, which reads as `×`.
fn is_heading(tokens: &[Token]) -> bool {
    let is_mark = |token: &Token| is_number(token) || "().,:×*-".contains(token.text);
    match tokens {
        [rest @ .., letter, close] if letter.text.len() == 1 && close.word == ")" => {
            rest.iter().all(is_mark)
        }
        _ => tokens.iter().all(is_mark),
    }
}

/// An instruction without the number of the next one, which is the `nth` in the listing. Any other
/// number is an operand or a slip, and stays.
fn without_next_number<'t, 'a>(tokens: &'t [Token<'a>], nth: usize) -> &'t [Token<'a>] {
    let is_nth = |token: &Token| token.text.trim_end_matches('.').parse() == Ok(nth);
    let rest = match tokens {
        [rest @ .., open, number, close]
            if open.word == "(" && is_nth(number) && close.word == ")" =>
        {
            rest
        }
        [rest @ .., number, mark] if is_nth(number) && ").,:".contains(mark.text) => rest,
        [rest @ .., number] if is_nth(number) && number.text.ends_with('.') => rest,
        _ => return tokens,
    };
    let can_end = |last: &Token| last.is_name() || is_number(last) || ").,".contains(last.text);
    if rest.last().is_some_and(can_end) {
        rest
    } else {
        tokens
    }
}

/// An instruction without the commas, full stops and circled numbers that follow it.
fn without_punctuation<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_circled = |token: &Token| token.text.starts_with(|mark| circled(mark).is_some());
    while let [rest @ .., last] = tokens
        && (last.is_one_of(&[",", "."]) || is_circled(last))
    {
        tokens = rest;
    }
    tokens
}

/// The parts of a word that holds a full stop, as `2.V2` and `V3.` do, or the letter x for times.
fn unglued<'a>(token: &Token<'a>) -> Vec<Token<'a>> {
    let text = token.text;
    let marks = text.match_indices(['.', 'x', 'X']).take(MAX_MARKS_TRIED);
    let Some(index) = marks
        .map(|(index, _)| index)
        .find(|&index| splits_at(token, index))
    else {
        return vec![token.clone()];
    };
    let mut place = token.place;
    let mut parts = Vec::new();
    for part in [&text[..index], &text[index..=index], &text[index + 1..]] {
        if !part.is_empty() {
            parts.push(Token::new(part, place, token.style));
        }
        place = place.after(part);
    }
    parts
}

/// Whether the full stop or the x at this index of a word is a token of its own.
fn splits_at(token: &Token, index: usize) -> bool {
    let left = &token.text[..index];
    let mark = &token.text[index..=index];
    let right = &token.text[index + 1..];
    let is_vector = |part: &str| is_any_vector(&Token::new(part, token.place, token.style));
    if mark == "." {
        let ends_sentence = is_vector(left) || right.is_empty() && token.is_name();
        let is_numbering = left.is_empty() || left.parse::<u8>().is_ok();
        return ends_sentence || is_numbering && is_vector(right);
    }
    let is_factor =
        |part: &str| is_vector(part) || part.chars().count() <= 1 || part.parse::<f64>().is_ok();
    let is_array = matches!(right.as_bytes(), [b'A'..=b'Z']);
    let multiplies_array = mark == "x" && !left.is_empty() && is_array;
    let has_vector = is_vector(left) || is_vector(right) || multiplies_array;
    has_vector && is_factor(left) && is_factor(right)
}
