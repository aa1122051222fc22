//! Text to lines of tokens.

use super::syntax::Style;
use super::{Parsed, Problem, Syntax, listing, slashes};
use lockstep_protocol::{Msg, msg};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// With every `%define` replaced. A long one counts again for each so many bytes.
const MOST_TOKENS: usize = 1 << 20;
const TOKEN_BYTES: usize = 16;
/// The longest come first.
const LONG_OPERATORS: [&str; 14] = [
    "<<<", ">>>", "<<", ">>", "<=", ">=", "<>", "==", "!=", "&&", "||", "^^", "%%", "//",
];

#[derive(Clone)]
pub struct Token {
    /// A string keeps its quotation marks.
    pub text: Rc<str>,
    pub line: u32,
    pub column: u32,
    pub spaced: bool,
}

impl Token {
    pub fn lower(&self) -> String {
        self.text.to_ascii_lowercase()
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(in_word)
    }

    pub fn is_string(&self) -> bool {
        self.text.starts_with(['"', '\'', '`'])
    }

    pub fn fault(&self, code: &'static str, problem: Msg) -> Problem {
        let text: String = self.text.chars().take(40).collect();
        Problem {
            code,
            line: self.line,
            column: self.column,
            message: problem.with("text", text),
        }
    }

    pub fn error(&self, problem: Msg) -> Problem {
        self.fault("syntax", problem)
    }

    pub fn unsupported(&self) -> Problem {
        self.fault("unsupported", msg!("x86.error.unsupported"))
    }
}

pub struct Line {
    pub number: u32,
    pub tokens: Vec<Token>,
    /// The next token, and the first after the labels.
    pub at: usize,
    pub start: usize,
    /// In a listing: the address of the next instruction, which `rip` stands for.
    pub rip: i64,
    /// In GNU's syntax: it may have been meant as a comment.
    pub follows_semicolon: bool,
}

impl Line {
    /// In lower case, and empty past the end.
    pub fn ahead(&self, distance: usize) -> String {
        self.tokens
            .get(self.at + distance)
            .map(Token::lower)
            .unwrap_or_default()
    }

    pub fn is_over(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let found = self
            .tokens
            .get(self.at)
            .is_some_and(|token| token.text.eq_ignore_ascii_case(word));
        self.at += usize::from(found);
        found
    }

    pub fn expected(&self, what: Msg) -> Problem {
        match self.tokens.get(self.at) {
            Some(token) => token.error(msg!("code.expected", what)),
            None => self.tokens[self.tokens.len() - 1].error(msg!("code.missing", what)),
        }
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) {
            Ok(())
        } else {
            Err(self.expected(msg!("code.symbol", word)))
        }
    }

    pub fn take(&mut self) -> Parsed<Token> {
        let token = self
            .tokens
            .get(self.at)
            .cloned()
            .ok_or_else(|| self.expected(msg!("code.value")))?;
        self.at += 1;
        Ok(token)
    }

    pub fn finish(&self) -> Parsed<()> {
        self.tokens
            .get(self.at)
            .map_or(Ok(()), |token| Err(token.error(msg!("code.extra"))))
    }

    pub fn skip_rest(&mut self) {
        self.at = self.tokens.len();
    }

    /// As written, with its spaces tidied.
    pub fn text(&self, tokens: Range<usize>) -> String {
        let pieces = self.tokens[tokens]
            .iter()
            .take(40)
            .flat_map(|token| [if token.spaced { " " } else { "" }, &token.text]);
        pieces.collect::<String>().trim_start().replace('@', "")
    }
}

pub fn in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '@' | '?')
}

/// Each row, with its line and its first column.
fn rows(source: &str) -> impl Iterator<Item = (u32, u32, &str)> {
    (1..).zip(source.split('\n')).flat_map(|(number, line)| {
        line.split('\r').scan(1, move |next_column, row| {
            let column = *next_column;
            *next_column += row.chars().count() as u32 + 1;
            Some((number, column, row))
        })
    })
}

pub fn read(source: &str, style: &Style) -> Result<Vec<Line>, Vec<Problem>> {
    let mut reader = Reader {
        separates: style.is_gnu,
        slashes_divide: style.syntax == Syntax::Nasm && slashes::divide(source),
        in_comment: false,
        defined: BTreeMap::new(),
        count: 0,
    };
    let (mut lines, mut problems) = (Vec::new(), Vec::new());
    for (number, column, row) in rows(source) {
        let statements = match style.is_listing {
            true => Ok(listing::line(
                number,
                row,
                &mut |code, column| reader.split(number, code, column).ok()?.pop(),
                &mut lines,
            )),
            false => reader.split(number, row, column),
        };
        let semicolon = (column..)
            .zip(row.chars())
            .find(|&(_, character)| character == ';');
        match statements {
            Ok(statements) => lines.extend(statements.into_iter().map(|tokens| Line {
                number,
                follows_semicolon: semicolon.is_some_and(|(column, _)| column < tokens[0].column),
                tokens,
                at: 0,
                start: 0,
                rip: 0,
            })),
            Err(problem) if problem.code == "limit" => return Err(vec![problem]),
            Err(problem) if problems.len() < super::MOST_PROBLEMS => problems.push(problem),
            Err(_) => break,
        }
    }
    if problems.is_empty() {
        Ok(lines)
    } else {
        Err(problems)
    }
}

struct Reader {
    /// A semicolon starts another statement, and not a comment.
    separates: bool,
    /// `//` is an operator, and not a comment.
    slashes_divide: bool,
    in_comment: bool,
    defined: BTreeMap<Rc<str>, Vec<Token>>,
    count: usize,
}

impl Reader {
    /// The statements of one row.
    fn split(&mut self, line: u32, mut rest: &str, mut column: u32) -> Parsed<Vec<Vec<Token>>> {
        let (mut statements, mut tokens, mut spaced) = (Vec::new(), Vec::<Token>::new(), true);
        while let Some(first) = rest.chars().next() {
            let token = |length: usize| {
                let text = if first == '×' { "*" } else { &rest[..length] };
                Token {
                    text: text.into(),
                    line,
                    column,
                    spaced,
                }
            };
            let operator = LONG_OPERATORS
                .iter()
                .find(|operator| rest.starts_with(**operator));
            let opens = !self.in_comment && rest.starts_with("/*");
            let is_blank = opens || self.in_comment || first.is_whitespace();
            let length = match first {
                _ if opens || self.in_comment && rest.starts_with("*/") => {
                    self.in_comment = opens;
                    2
                }
                _ if is_blank => first.len_utf8(),
                ';' if self.separates => 1,
                ';' | '#' => break,
                '/' if rest.starts_with("//") && !self.slashes_divide => break,
                '"' | '\'' | '`' => self
                    .quoted(rest, first)
                    .ok_or_else(|| token(1).error(msg!("code.unquoted")))?,
                _ if in_word(first) => word_length(rest),
                _ if first.is_ascii_punctuation() => operator.map_or(1, |operator| operator.len()),
                '×' => first.len_utf8(),
                _ => return Err(token(first.len_utf8()).error(msg!("code.character"))),
            };
            let own = token(length);
            let before = tokens.len();
            let is_named =
                matches!(&tokens[..], [mark, word] if &*mark.text == "%" && word.is_word());
            match self.defined.get(&own.text).filter(|_| !is_named) {
                _ if is_blank => {}
                _ if first == ';' => statements.push(std::mem::take(&mut tokens)),
                Some(body) => tokens.extend(body.iter().map(|token| Token {
                    text: token.text.clone(),
                    ..own.clone()
                })),
                None => tokens.push(own.clone()),
            }
            self.count += tokens
                .iter()
                .skip(before)
                .map(|new| 1 + new.text.len() / TOKEN_BYTES)
                .sum::<usize>();
            if self.count > MOST_TOKENS {
                return Err(own.fault("limit", msg!("x86.error.expansion", limit = MOST_TOKENS)));
            }
            (column, spaced) = (column + own.text.chars().count() as u32, is_blank);
            rest = &rest[length..];
        }
        match &tokens[..] {
            [mark, word, name, body @ ..]
                if &*mark.text == "%" && ["define", "xdefine"].contains(&&*word.lower()) =>
            {
                if body
                    .first()
                    .is_some_and(|next| &*next.text == "(" && !next.spaced)
                {
                    return Err(word.unsupported());
                }
                self.defined.insert(name.text.clone(), body.to_vec());
            }
            _ => statements.push(tokens),
        }
        statements.retain(|tokens| !tokens.is_empty());
        Ok(statements)
    }

    /// NASM has escapes only between backquotes.
    fn quoted(&self, text: &str, quote: char) -> Option<usize> {
        let (mut escaped, has_escapes) = (true, self.separates || quote == '`');
        let closes = |&(_, character): &(usize, char)| {
            let was_escaped = std::mem::replace(&mut escaped, false);
            escaped = has_escapes && !was_escaped && character == '\\';
            !was_escaped && character == quote
        };
        text.char_indices().find(closes).map(|(index, _)| index + 1)
    }
}

/// A name, or a number with its exponent.
fn word_length(text: &str) -> usize {
    let is_real = |start: &str| {
        start
            .strip_suffix(['e', 'E'])
            .is_some_and(|digits| digits.parse::<f64>().is_ok())
    };
    let ends = |&(index, character): &(usize, char)| {
        !(in_word(character) || matches!(character, '+' | '-') && is_real(&text[..index]))
    };
    text.char_indices()
        .find(ends)
        .map_or(text.len(), |(index, _)| index)
}
