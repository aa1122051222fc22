//! Exercises print several arrow instructions on one line: `①V3←A ②V2←V0+V1；③V4←V2xV3`. Each is given its own.

use super::ARROW;
use super::operands::{Operand, register};
use lockstep_asm::line_numbers::circled;
use lockstep_asm::{Line, Parsed, Place, Token};
use lockstep_protocol::msg;

pub fn separate(lines: Vec<Line<'_>>) -> Parsed<Vec<Line<'_>>> {
    let mut separate = Vec::new();
    let mut count = 0;
    for line in lines {
        if !line.tokens.iter().any(is_arrow) {
            separate.push(line);
            continue;
        }
        let tokens: Vec<Token> = line.tokens.iter().flat_map(unglued).collect();
        let mut previous: Option<&Token> = None;
        for piece in tokens.split(|token| token.word == ";") {
            let statements = statements(piece, count);
            if let (Some(target), Some(first)) = (previous, statements.first())
                && may_be_comment(first, target)
            {
                return Err(first[0].place.fault("ambiguous", msg!("code.semicolon")));
            }
            previous = statements.last().and_then(|last| last.first());
            count += statements.len();
            separate.extend(statements.iter().map(|tokens| line.part(tokens)));
        }
    }
    Ok(separate)
}

fn is_arrow(token: &Token) -> bool {
    token.word == ARROW
}

fn is_vector(token: &Token) -> bool {
    matches!(register(token), Some(Operand::Vector(_)))
}

fn is_number(token: &Token) -> bool {
    token.text.starts_with(char::is_numeric)
}

/// A number, a letter as in `(a)`, or a slide's bullet, which is read as a times sign.
fn is_heading(tokens: &[Token]) -> bool {
    let is_mark = |token: &Token| is_number(token) || "().,:×*-".contains(token.text);
    match tokens {
        [rest @ .., letter, close] if letter.text.len() == 1 && close.word == ")" => {
            rest.iter().all(is_mark)
        }
        _ => tokens.iter().all(is_mark),
    }
}

/// In `V2←V0+V1 ; V2←B+C` and `V2←V0+V1 ; K←B+C`, the second half may only explain the first.
fn may_be_comment(statement: &[Token], target: &Token) -> bool {
    let restates = statement[0].word == target.word
        && statement[1..].iter().all(|token| token.word != target.word);
    restates || !statement.iter().any(is_vector)
}

/// The instructions among tokens that have no semicolon. `before` have come earlier in the listing.
fn statements<'t, 'a>(tokens: &'t [Token<'a>], before: usize) -> Vec<&'t [Token<'a>]> {
    let mut starts = Vec::new();
    for arrow in (1..tokens.len()).filter(|&index| is_arrow(&tokens[index])) {
        let mut start = arrow - 1;
        while start >= 2 && tokens[start - 1].word == ":" && tokens[start - 2].is_name() {
            start -= 2;
        }
        starts.push(start);
    }
    // Anything else before the first instruction stays, and is reported with it.
    match starts.first_mut() {
        Some(first) if is_heading(&tokens[..*first]) => {}
        Some(first) => *first = 0,
        None => starts.push(0),
    }
    let mut statements = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let mut statement = match starts.get(index + 1) {
            Some(&next) => without_number(&tokens[start..next], before + index + 2),
            None => &tokens[start..],
        };
        while let [rest @ .., last] = statement
            && (last.word == ","
                || last.word == "."
                || last.text.starts_with(|mark| circled(mark).is_some()))
        {
            statement = rest;
        }
        if !statement.is_empty() {
            statements.push(statement);
        }
    }
    statements
}

/// An instruction without the number of the next one, which is the `nth`. Any other number is an operand or a slip.
fn without_number<'t, 'a>(tokens: &'t [Token<'a>], nth: usize) -> &'t [Token<'a>] {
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
    let is_complete = |last: &Token| last.is_name() || is_number(last) || ").,".contains(last.text);
    if rest.last().is_some_and(is_complete) {
        rest
    } else {
        tokens
    }
}

/// The parts of a word that holds a full stop, as `2.V2` and `V3.` do, or the letter x for times.
fn unglued<'a>(token: &Token<'a>) -> Vec<Token<'a>> {
    let text = token.text;
    let is_vector = |part: &str| is_vector(&Token::new(part, token.place));
    let is_factor =
        |part: &str| is_vector(part) || part.chars().count() <= 1 || part.parse::<f64>().is_ok();
    let splits = |&(index, mark): &(usize, &str)| {
        let (left, right) = (&text[..index], &text[index + 1..]);
        if mark == "." {
            let ends_sentence = is_vector(left) || right.is_empty() && token.is_name();
            let starts_instruction =
                is_vector(right) && (left.is_empty() || left.parse::<u8>().is_ok());
            ends_sentence || starts_instruction
        } else {
            let is_array = |part: &str| matches!(part.as_bytes(), [b'A'..=b'Z']);
            let joins_arrays = mark == "x" && !left.is_empty() && is_array(right);
            is_factor(left)
                && is_factor(right)
                && (is_vector(left) || is_vector(right) || joins_arrays)
        }
    };
    // Such a word is short, so only its first marks are tried.
    let found = text.match_indices(['.', 'x', 'X']).take(3).find(splits);
    let Some((index, _)) = found else {
        return vec![token.clone()];
    };
    let mut place = token.place;
    let mut parts = Vec::new();
    for part in [&text[..index], &text[index..=index], &text[index + 1..]] {
        if !part.is_empty() {
            parts.push(Token::new(part, place));
        }
        place = Place(place.0, place.1 + part.chars().count() as u32);
    }
    parts
}
