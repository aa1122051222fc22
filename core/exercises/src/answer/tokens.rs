//! An answer or a question as numbers, words and signs.

use super::numerals::{Comma, first_numeral, leading_digits};
use super::vocabulary::{Role, first_word, is_letter, stem};
use lockstep_typed::{is_invisible, narrow};

const ARROWS: [&str; 5] = ["->", "=>", "→", "⇒", "↦"];
/// In `No. 5` this is no negation.
const NUMBER_SIGN: &str = "no.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    Word(Role),
    Equals,
    Arrow,
    /// The end of a clause, or the gap between two entries.
    Stop,
    Open,
    Close,
    /// An operator, or any other symbol.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A word's stem, or anything else as it was written.
    pub text: String,
}

impl Token {
    pub fn value(&self) -> Option<f64> {
        match self.kind {
            Kind::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn is(&self, role: Role) -> bool {
        self.kind == Kind::Word(role)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn is_one_of(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    /// Whether this is a word that hedges or negates.
    pub fn casts_doubt(&self) -> bool {
        self.is(Role::Doubt) || self.is(Role::Negation)
    }

    /// Whether this is an arrow, or a word that does an arrow's work.
    pub fn leads_to(&self) -> bool {
        self.kind == Kind::Arrow || self.is(Role::To)
    }
}

/// The text in lower case and half width, with a semicolon for each line break.
fn simplified(text: &str) -> String {
    let is_sentence = text.contains(char::is_alphabetic);
    let mut simple = String::new();
    for character in text.trim().chars().filter(|found| !is_invisible(*found)) {
        match character {
            '÷' => simple.push('/'),
            '\n' | '、' => simple.push(';'),
            // Chinese puts no space after a comma, so one between digits is no decimal comma.
            '，' if is_sentence => simple.push(';'),
            '。' if is_sentence => simple.push_str(". "),
            _ => simple.extend(narrow(character).to_lowercase()),
        }
    }
    simple
}

pub fn tokens(text: &str, comma: Comma) -> Vec<Token> {
    let text = simplified(text);
    let mut found: Vec<Token> = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let (before, rest) = text.split_at(start);
        let lexeme = first_lexeme(before, rest, comma);
        start += lexeme.length;
        let Some(kind) = lexeme.kind else { continue };
        let written = &rest[..lexeme.length];
        let text = match kind {
            Kind::Word(_) => stem(written),
            _ => written,
        };
        found.push(Token {
            kind,
            text: text.to_owned(),
        });
        join_share(&mut found);
    }
    found
}

/// A stretch of the text. It has no kind if it means nothing, as a space does.
struct Lexeme {
    kind: Option<Kind>,
    length: usize,
}

impl Lexeme {
    fn token(kind: Kind, length: usize) -> Self {
        Self {
            kind: Some(kind),
            length,
        }
    }

    fn skipped(length: usize) -> Self {
        Self { kind: None, length }
    }
}

/// What `rest` starts with. `before` is the text that comes before it.
fn first_lexeme(before: &str, rest: &str, comma: Comma) -> Lexeme {
    let first = rest.chars().next().unwrap_or_default();
    let after = &rest[first.len_utf8()..];
    if first.is_whitespace() {
        return Lexeme::skipped(first.len_utf8());
    }
    if let Some(arrow) = ARROWS.iter().find(|arrow| rest.starts_with(**arrow)) {
        return Lexeme::token(Kind::Arrow, arrow.len());
    }
    if let Some(numbered) = rest.strip_prefix(NUMBER_SIGN)
        && first_numeral(numbered.trim_start(), comma).is_some()
    {
        return Lexeme::skipped(NUMBER_SIGN.len());
    }

    let follows_word = before.ends_with(|last| is_letter(last) || is_digit(last));
    if first == '-'
        && !follows_word
        && let Some(numeral) = first_numeral(after, comma)
    {
        return Lexeme::token(Kind::Number(-numeral.value), 1 + numeral.length);
    }
    let (word, role) = first_word(rest);
    // A listed word comes first, since 一共 and 十进制 start like numbers.
    let is_full_stop = first == '.' && follows_word;
    if role == Role::Unknown
        && !is_full_stop
        && let Some(numeral) = first_numeral(rest, comma)
    {
        return Lexeme::token(Kind::Number(numeral.value), numeral.length);
    }

    let multiplies = matches!(first, 'x' | '×' | '*')
        && before.trim_end().ends_with(is_digit)
        && after.trim_start().starts_with(is_digit);
    if multiplies {
        return Lexeme::token(Kind::Sign, first.len_utf8());
    }
    if role != Role::Unknown || first.is_alphabetic() {
        return Lexeme::token(Kind::Word(role), word.len());
    }
    // A number too large to hold is one sign, however many digits it has.
    if is_digit(first) {
        return Lexeme::token(Kind::Sign, leading_digits(rest));
    }
    Lexeme {
        kind: punctuation(before, first, after),
        length: first.len_utf8(),
    }
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// What a mark means between `before` and `after`, if it means anything.
fn punctuation(before: &str, mark: char, after: &str) -> Option<Kind> {
    match mark {
        '×' => Some(Kind::Word(Role::Filler)),
        // `3~4` is a range, and `~3` is about 3.
        '~' if before.trim_end().ends_with(is_digit) => Some(Kind::Sign),
        '=' | '≈' | '≒' | '~' => Some(Kind::Equals),
        ',' | ';' | '.' | ':' | '?' | '!' | '|' | '…' => Some(Kind::Stop),
        '(' | '[' | '{' => Some(Kind::Open),
        ')' | ']' | '}' => Some(Kind::Close),
        // These join words, as in `tasks/cycle` and `non-blocking`.
        '/' | '-' if after.trim_start().starts_with(char::is_alphabetic) => None,
        '"' | '\'' | '`' | '*' | '_' | '#' | '$' | '「' | '」' | '₀'..='₉' => None,
        _ => Some(Kind::Sign),
    }
}

/// Makes one number of a last `62.5 percent`, 三分之二 or 百分之五. A percentage's text is then `%`.
fn join_share(found: &mut Vec<Token>) {
    let share = |value, text: &str| Token {
        kind: Kind::Number(value),
        text: text.to_owned(),
    };
    if let [.., number, percent] = &found[..]
        && let Some(value) = number.value()
        && percent.is(Role::Percent)
    {
        found.truncate(found.len() - 2);
        found.push(share(value / 100.0, "%"));
    } else if let [.., denominator, parts, numerator] = &found[..]
        && let (Some(denominator), Some(numerator)) = (denominator.value(), numerator.value())
        && parts.is(Role::Parts)
        && denominator != 0.0
    {
        let text = if denominator == 100.0 { "%" } else { "/" };
        found.truncate(found.len() - 3);
        found.push(share(numerator / denominator, text));
    }
}

pub fn has_role(tokens: &[Token], role: Role) -> bool {
    tokens.iter().any(|token| token.is(role))
}

pub fn count_of(tokens: &[Token], kind: Kind) -> usize {
    tokens.iter().filter(|token| token.kind == kind).count()
}

/// The indices of the tokens that are numbers.
pub fn number_places(tokens: &[Token]) -> Vec<usize> {
    (0..tokens.len())
        .filter(|&at| tokens[at].is_number())
        .collect()
}

/// Drops a leading `Q1:` or 第1题.
pub fn without_label(answer: &[Token]) -> &[Token] {
    let [word, number, end, rest @ ..] = answer else {
        return answer;
    };
    let is_english = word.is_one_of(&["q", "question"]) && end.kind == Kind::Stop;
    let is_chinese = word.text == "第" && end.is_one_of(&["题", "題"]);
    if (is_english || is_chinese) && number.is_number() && !rest.is_empty() {
        rest
    } else {
        answer
    }
}

/// The clauses that state the answer: those after the last `so`, and before a `because`.
pub fn conclusion(tokens: &[Token]) -> &[Token] {
    let therefore = tokens.iter().rposition(|token| token.is(Role::Therefore));
    let start = therefore.map_or(0, |at| at + 1);
    up_to(&tokens[start..], Role::Because)
}

/// What comes before the first word with this role.
pub fn up_to(tokens: &[Token], role: Role) -> &[Token] {
    let end = tokens.iter().position(|token| token.is(role));
    &tokens[..end.unwrap_or(tokens.len())]
}

/// What follows the last `=`, as in `T = 64 + 16 = 80`.
pub fn right_side(tokens: &[Token]) -> &[Token] {
    match tokens.iter().rposition(|token| token.kind == Kind::Equals) {
        Some(equals) => &tokens[equals + 1..],
        None => tokens,
    }
}
