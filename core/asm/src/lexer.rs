//! Turns clean text into tokens.
//!
//! The lexer walks along one row and keeps count of the columns. At each place it asks a
//! [`Dialect`] what starts there, and how long it is.

use crate::characters::SOFT_BREAK;
use crate::{Errors, Line, Parsed, Place, Style, Token};
use lockstep_protocol::Refusal;

/// A line of the listing. One line of the editor holds several if it has soft breaks.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: &'a str,
    pub start: Place,
}

/// The rows of [clean](crate::clean) text.
pub fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    (1..).zip(text.split('\n')).flat_map(|(number, line)| {
        let mut next_start = Place::start_of(number);
        line.split(SOFT_BREAK).map(move |text| {
            let start = next_start;
            next_start = start.after(text);
            next_start.column += 1;
            Row { text, start }
        })
    })
}

/// What a dialect finds at the lexer's place. Lengths are in bytes.
pub enum Lexeme {
    Token(usize),
    /// A space, or a comment that ends within the row.
    Blank(usize),
    /// A comment that takes up the rest of the row.
    Comment,
}

/// The lexical rules of a language.
pub trait Dialect {
    const STYLE: Style;

    /// Says what the lexer's unread text starts with. `first` is its first character.
    fn scan(&mut self, first: char, lexer: &Lexer) -> Parsed<Lexeme>;

    /// Forgets whatever the dialect has noted about the row before.
    fn start_row(&mut self) {}

    /// The text that a token is to have, for a dialect that quotes some symbols in another form.
    fn respell(text: &str) -> &str {
        text
    }
}

pub struct Lexer<'a> {
    row: Row<'a>,
    /// The text that has not been read yet, and its place.
    pub rest: &'a str,
    pub place: Place,
    /// The row's tokens so far.
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Lexer<'a> {
    pub fn new(row: Row<'a>, dialect: &mut impl Dialect) -> Self {
        dialect.start_row();
        Self {
            row,
            rest: row.text,
            place: row.start,
            tokens: Vec::new(),
        }
    }

    /// The text that has been read.
    pub fn read(&self) -> &'a str {
        &self.row.text[..self.row.text.len() - self.rest.len()]
    }

    /// Reads the next token, or returns `None` at the end of the row's code.
    pub fn next_token<D: Dialect>(&mut self, dialect: &mut D) -> Parsed<Option<&Token<'a>>> {
        let mut spaced = self.tokens.is_empty();
        while let Some(first) = self.rest.chars().next() {
            match dialect.scan(first, self)? {
                Lexeme::Comment => break,
                Lexeme::Blank(length) => {
                    self.advance(length);
                    spaced = true;
                }
                Lexeme::Token(length) => {
                    let place = self.place;
                    let text = D::respell(self.advance(length));
                    self.tokens.push(Token {
                        spaced,
                        ..Token::new(text, place, D::STYLE)
                    });
                    return Ok(self.tokens.last());
                }
            }
        }
        Ok(None)
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.place = self.place.after(text);
        text
    }
}

/// The lines of [clean](crate::clean) text that hold any code.
///
/// Nobody knows what an unreadable line would have declared, so the program is refused at once.
pub fn lines(text: &str, mut dialect: impl Dialect) -> Result<Vec<Line<'_>>, Refusal> {
    let mut errors = Errors::default();
    let mut lines = Vec::new();
    for row in rows(text) {
        if let Some(line) = errors.note(line(row, &mut dialect))
            && !line.tokens.is_empty()
        {
            lines.push(line);
        }
    }
    errors.finish()?;
    Ok(lines)
}

fn line<'a>(row: Row<'a>, dialect: &mut impl Dialect) -> Parsed<Line<'a>> {
    let mut lexer = Lexer::new(row, dialect);
    while lexer.next_token(dialect)?.is_some() {}
    let code = lexer.read().trim_end();
    Ok(Line::new(lexer.tokens, code, row.start))
}
