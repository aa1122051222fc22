//! One line of a list, cut into numbers and words. A label before `:` or `=` is set aside.

use crate::source::{NO_BREAK, PAUSE};
use crate::words::{
    CONJUNCTIONS, CONSTRUCTORS, COUNTS, CURRENCIES, IDENTIFIERS, KEYS, TOTALS, UNITS, VALUES,
};
use crate::{has_digit, is_digits, is_missing};

const LONGEST_SUBSCRIPT: usize = 32;

/// Gives the value of a word, if it is one.
pub type Valuer<'a> = &'a dyn Fn(&str) -> Option<f64>;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number(f64),
    Word,
    /// Meant as a value, but not a number: `4O`, `#N/A`.
    Slip,
    /// `(7)`, which accounts write for −7.
    Bracketed,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// What follows a number, such as `kg`.
    pub unit: &'a str,
    /// Which cell of the line it is in, from 0.
    pub cell: u32,
    /// A comma, a semicolon, a tab or a bar comes before it.
    follows_separator: bool,
}

impl Token<'_> {
    pub fn number(&self) -> Option<f64> {
        if let Kind::Number(value) = self.kind {
            Some(value)
        } else {
            None
        }
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    /// A word that is more likely a slip for a number, a sign or an operator than a name.
    pub fn is_stray(&self) -> bool {
        let is_like_digits = self
            .text
            .chars()
            .all(|letter| "lIOo:".contains(letter) || letter.is_ascii_digit());
        let is_mark = !self
            .text
            .contains(|mark: char| mark.is_alphanumeric() || is_ideograph_or_bullet(mark));
        self.is_word() && (is_like_digits || is_mark || ["to", "到", "至"].contains(&self.text))
    }
}

#[derive(Clone)]
pub struct Row<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// Each without its `:` or `=`.
    pub labels: Vec<&'a str>,
    /// What divides the cells. With none, each number is a cell, and so is each run of words.
    pub divider: Option<char>,
    /// The end of the line that was not read, from a label such as `total:` on.
    pub unread: &'a str,
}

fn is_separator(mark: char) -> bool {
    matches!(mark, ',' | ';' | '\t' | '|' | PAUSE)
}

fn is_gap(mark: char) -> bool {
    is_separator(mark)
        || matches!(
            mark,
            ' ' | NO_BREAK | '"' | '`' | '[' | ']' | '(' | ')' | '{' | '}' | '=' | ':'
        )
}

impl<'a> Row<'a> {
    pub fn read(text: &'a str, value: Valuer) -> Self {
        // Most lines of a long list are one bare number.
        if let Some(number) = text
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'))
            .then(|| value(text))
            .flatten()
        {
            let token = Token {
                text,
                kind: Kind::Number(number),
                unit: "",
                cell: 0,
                follows_separator: false,
            };
            return Self {
                text,
                tokens: vec![token],
                labels: Vec::new(),
                divider: None,
                unread: "",
            };
        }
        let divides = |mark: &char| text.trim_end_matches([';', ' ']).contains(*mark);
        let divider = ['\t', '|', ';', ',', PAUSE].into_iter().find(divides);
        let mut row = Self {
            text,
            tokens: Vec::new(),
            labels: Vec::new(),
            divider,
            unread: "",
        };
        row.cut(value);
        row.drop_identifier();
        if divider.is_none() {
            row.number_cells();
        }
        row
    }

    fn cut(&mut self, value: Valuer) {
        let (mut rest, mut cell, mut is_quoted, mut follows_separator) =
            (self.text, 0, false, false);
        // The tokens before this many are settled, and so no part of a later label.
        let mut settled = 0;
        while let Some(mark) = rest.chars().next() {
            let before = &self.text[..self.text.len() - rest.len()];
            if !is_gap(mark) {
                let (word, after) = rest.split_at(word_length(rest));
                let place = Token {
                    text: word,
                    kind: Kind::Word,
                    unit: "",
                    cell,
                    follows_separator,
                };
                if before.ends_with('(') && after.starts_with(')') && value(word).is_some() {
                    self.tokens.push(Token {
                        kind: Kind::Bracketed,
                        ..place
                    });
                } else if !(after.starts_with(['(', '[']) && is_constructor(word)) {
                    self.push(place, value);
                }
                (rest, follows_separator) = (after, false);
                continue;
            }
            // Excel writes `="007"` for a cell of text.
            if matches!(mark, ':' | '=') && !(follows_separator && rest.starts_with("=\"")) {
                let label = self.take_label(settled, before);
                if label.ends_with("dtype") && mark == ':' {
                    // pandas ends a column with `Name: score, dtype: int64`.
                    self.tokens.clear();
                    self.labels.clear();
                    return;
                } else if label == "dtype" || (!self.tokens.is_empty() && TOTALS.is_in(label)) {
                    self.unread = &self.text[self.offset(label)..];
                    return;
                } else if !label.is_empty() {
                    self.labels.push(label);
                }
                settled = self.tokens.len() + 1;
            }
            is_quoted ^= mark == '"';
            follows_separator |= is_separator(mark) && !is_quoted;
            cell += u32::from(Some(mark) == self.divider && !is_quoted);
            rest = &rest[mark.len_utf8()..];
        }
    }

    fn offset(&self, piece: &str) -> usize {
        piece.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The line up to one of its tokens.
    pub fn before(&self, token: &Token) -> &'a str {
        &self.text[..self.offset(token.text)]
    }

    /// From the first of some of its tokens to the last.
    pub fn text_of(&self, tokens: &[Token]) -> &'a str {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return "";
        };
        let start = self.offset(first.text);
        let mut end = self.offset(last.text) + last.text.len();
        // A bracket is no token, but the one that closes `Time (s)` belongs to the text.
        if self.text[start..end].contains(['(', '[']) && self.text[end..].starts_with([')', ']']) {
            end += 1;
        }
        &self.text[start..end]
    }

    /// Adds what a word turns out to hold.
    fn push(&mut self, place: Token<'a>, value: Valuer) {
        let word = place.text.trim_matches('\'');
        if let Some(number) = value(word) {
            return self.tokens.push(Token {
                text: word,
                kind: Kind::Number(number),
                ..place
            });
        }
        let previous = self
            .tokens
            .last_mut()
            .filter(|last| last.number().is_some());
        if word.chars().all(|mark| CURRENCIES.contains(&mark))
            || (previous.is_some() && CONJUNCTIONS.has(word))
        {
            return;
        }
        if let Some(number) = previous
            .filter(|last| last.unit.is_empty() && !place.follows_separator && UNITS.has(word))
        {
            match number.kind {
                Kind::Number(percent) if word == "%" => number.kind = Kind::Number(percent / 100.0),
                _ => number.unit = word,
            }
            return;
        }
        // Chinese puts no space between a name and its number.
        let figure = word.trim_start_matches(is_ideograph_or_bullet);
        let name = &word[..word.len() - figure.len()];
        // `张三-90` may have a dash or a minus sign.
        let has_unclear_sign =
            name.ends_with(['负', '負']) || (!name.is_empty() && figure.starts_with('-'));
        match measure(figure, value) {
            Some((number, unit)) if !has_unclear_sign => {
                if !name.is_empty() {
                    self.tokens.push(Token {
                        text: name,
                        ..place
                    });
                }
                let follows_separator = place.follows_separator && name.is_empty();
                self.tokens.push(Token {
                    text: figure,
                    kind: Kind::Number(number),
                    unit,
                    follows_separator,
                    ..place
                });
            }
            Some(_) => self.tokens.push(Token {
                kind: Kind::Slip,
                ..place
            }),
            None if is_word(word) => self.tokens.push(Token {
                text: word,
                ..place
            }),
            None => self.tokens.push(Token {
                text: word,
                kind: Kind::Slip,
                ..place
            }),
        }
    }

    /// Removes the tokens of the label that ends `before`, and returns it. The first `settled` tokens are values.
    fn take_label(&mut self, settled: usize, before: &'a str) -> &'a str {
        let count = self.tokens.len();
        let is_name = |token: &Token| token.is_word() && token.text.contains(char::is_alphanumeric);
        let mut start = settled.min(count);
        // A number with a separator after it is a value too.
        let ends_value = |index: &usize| {
            self.tokens[*index].follows_separator && !self.tokens[index - 1].is_word()
        };
        start = (start + 1..count).rfind(ends_value).unwrap_or(start);
        start = match self.tokens[start..].iter().position(is_name) {
            // One number may open a line's label, as in `2024 sales:`.
            Some(1) if start == 0 => 0,
            Some(first_word) => start + first_word,
            None if start < count
                && !before.ends_with(' ')
                && self.text[before.len()..].starts_with(':') =>
            {
                count - 1
            }
            None if count == 1 && self.labels.is_empty() => 0,
            None => {
                // What comes before `=` is a sum or an equation, and no label.
                if let Some(last) = self.tokens.last_mut().filter(|_| start < count) {
                    last.kind = Kind::Slip;
                }
                count
            }
        };
        let label = self.text_of(&self.tokens[start..]);
        self.tokens.truncate(start);
        label
    }

    /// In `"id": 7, "value": 90` the first number is no value.
    fn drop_identifier(&mut self) {
        let [first, second, ..] = self.labels[..] else {
            return;
        };
        if IDENTIFIERS.has(first)
            && (VALUES.has(second) || KEYS.has(second))
            && self
                .tokens
                .get(1)
                .is_some_and(|next| self.offset(next.text) > self.offset(second))
        {
            self.tokens.remove(0);
            self.labels.remove(0);
        }
    }

    /// Removes and returns the count that opens `n = 4; a = [5, 3, 8, 1]` or `n = 4, 5 3 8 1`.
    pub fn take_count(&mut self) -> Option<Token<'a>> {
        let [count, first, second, ..] = self.tokens[..] else {
            return None;
        };
        let is_set_apart = match self.labels[..] {
            [_] => first.follows_separator && !second.follows_separator,
            [_, label] => {
                (self.offset(count.text)..self.offset(first.text)).contains(&self.offset(label))
            }
            _ => false,
        };
        if !is_set_apart || !COUNTS.has(self.labels[0]) || count.number().is_none() {
            return None;
        }
        self.labels.remove(0);
        Some(self.tokens.remove(0))
    }

    fn number_cells(&mut self) {
        for index in 1..self.tokens.len() {
            let previous = self.tokens[index - 1];
            let joins = previous.is_word() && self.tokens[index].is_word();
            self.tokens[index].cell = previous.cell + u32::from(!joins);
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.tokens.iter().filter_map(Token::number)
    }

    pub fn has_words(&self) -> bool {
        self.tokens.iter().any(Token::is_word)
    }

    /// Its first label, or else the words that it starts with.
    pub fn name(&self) -> &'a str {
        let words = self
            .tokens
            .iter()
            .take_while(|token| token.is_word())
            .count();
        self.labels
            .first()
            .copied()
            .unwrap_or_else(|| self.text_of(&self.tokens[..words]))
    }

    pub fn is_total(&self) -> bool {
        let name = self.name();
        !name.is_empty() && TOTALS.is_in(name)
    }

    /// Two of its numbers have no word between them.
    pub fn has_run_of_numbers(&self) -> bool {
        self.tokens
            .windows(2)
            .any(|pair| pair[0].number().is_some() && pair[1].number().is_some())
    }

    /// The tokens of one cell.
    pub fn cell(&self, cell: u32) -> &[Token<'a>] {
        let start = self.tokens.partition_point(|token| token.cell < cell);
        &self.tokens[start..self.tokens.partition_point(|token| token.cell <= cell)]
    }
}

/// A word goes on through the colon of a time, and through its own subscript or arguments: `12:30`, `a[0]`, `f(3)`.
fn word_length(text: &str) -> usize {
    let mut length = text.find(is_gap).unwrap_or(text.len());
    loop {
        let (word, after) = text.split_at(length);
        let is_name = word.starts_with(char::is_alphabetic);
        let closing = match after.as_bytes() {
            [b':', b'0'..=b'9', ..]
                if word.is_ascii() && word.starts_with(|first: char| first.is_ascii_digit()) =>
            {
                length += after[1..].find(is_gap).map_or(after.len(), |end| end + 1);
                continue;
            }
            [b':', b':', ..] if is_name => {
                length += after[2..].find(is_gap).map_or(after.len(), |end| end + 2);
                continue;
            }
            [b'[', ..] if is_name && !word.ends_with('!') => b']',
            [b'(', ..] if is_name && !is_constructor(word) => b')',
            _ => return length,
        };
        match after
            .bytes()
            .take(LONGEST_SUBSCRIPT)
            .position(|byte| byte == closing)
        {
            Some(end) => length += end + 1,
            None => return length,
        }
    }
}

/// `np.array`, or R's `c`.
fn is_constructor(word: &str) -> bool {
    CONSTRUCTORS.has(word.rsplit('.').next().unwrap_or_default())
}

fn is_ideograph_or_bullet(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9FFF}' | '①'..='⒛' | '•' | '●' | '▪' | '◦')
}

/// A number with a currency or a unit, or with the `f` of a C float.
fn measure<'a>(word: &'a str, value: Valuer) -> Option<(f64, &'a str)> {
    let figure = word.trim_end_matches(|last: char| !last.is_ascii_digit() && last != '.');
    let unit = word[figure.len()..].trim_matches(CURRENCIES);
    if unit.eq_ignore_ascii_case("f") && figure.contains('.') {
        return Some((value(figure)?, ""));
    }
    let number = value(&figure.replacen(CURRENCIES, "", 1))?;
    (unit.is_empty() || UNITS.has(unit)).then_some((number, unit))
}

/// A name, a date, a time or a bullet.
fn is_word(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['-', '+', '.']);
    // `½` is a number, though not one that can be read.
    if is_missing(word)
        || word.starts_with(|first: char| {
            first.is_numeric() && !first.is_ascii() && !is_ideograph_or_bullet(first)
        })
    {
        return false;
    }
    if !unsigned.starts_with(|first: char| first.is_ascii_digit()) {
        return !has_digit(word) || unsigned.starts_with(char::is_alphabetic);
    }
    let is_date = word.split(['-', '/', '.']).all(is_digits)
        && word
            .split(['-', '/', '.'])
            .any(|part| part.len() == 4 && (part.starts_with("19") || part.starts_with("20")));
    let is_time = word.contains(':') && word.split(':').skip(1).all(|part| part.len() == 2);
    let is_ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .any(|ending| word.ends_with(ending));
    is_date || is_time || is_ordinal || word.contains(['年', '月', '班', '号', '號', '组', '組'])
}
