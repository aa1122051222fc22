//! Text to preprocessing tokens. Nothing is an error yet, since it may be in a branch of `#if` that
//! is skipped.

use crate::characters::{is_filler, is_invisible, is_soft_break};
use crate::library::among;
use crate::problems::{Pos, Span};
use std::num::NonZeroU8;
use std::rc::Rc;

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    Character,
    Text,
    Punctuation,
    /// A character that C has no use for, or a quotation or comment that never ends.
    Stray,
    /// The end of the input, or of a macro's expansion.
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Literals keep their quotation marks, so no two kinds share a text.
    pub text: Name,
    pub pos: Pos,
    /// The text that it was written as. For a token of a macro's body, that is the macro's whole
    /// use.
    pub span: Span,
    /// Whether space or a comment comes just before it.
    pub spaced: bool,
    pub starts_line: bool,
    /// Whether it is a macro's name inside that macro's own expansion, and so is never expanded.
    pub painted: bool,
    /// Whether it was written in a macro's definition.
    pub from_macro: bool,
    /// The alignment that `#pragma pack` has set where it stands.
    pub packing: Option<NonZeroU8>,
}

/// The preprocessor's output. The library is read apart from the program, so that no macro of the
/// user's can disturb it.
pub struct Tokens {
    pub library: Vec<Token>,
    pub program: Vec<Token>,
}

impl Token {
    pub fn new(kind: Kind, text: &str, pos: Pos) -> Self {
        Self {
            kind,
            text: text.into(),
            pos,
            span: Span::default(),
            spaced: true,
            starts_line: false,
            painted: false,
            from_macro: false,
            packing: None,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        // The parser asks this constantly, and nearly every no is settled by the first byte.
        self.text.as_bytes().first() == text.as_bytes().first() && &*self.text == text
    }
}

/// `>>` is left as two tokens, since it may close templates or a launch.
const PUNCTUATION: [&str; 22] = [
    "...", "<<=", "->", "++", "--", "<<", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "##", "::",
];

/// What a line of code may start with, when it has no punctuation.
const CODE_WORDS: &str = "int float double char bool unsigned short long void const static struct \
    class typedef return else case __global__ __device__";

/// A piece of the source: a token, a comment or one character of space.
pub struct Piece<'a> {
    /// Space and comments have no kind.
    pub kind: Option<Kind>,
    /// Only a quotation keeps its invisible characters.
    pub text: &'a str,
    pub pos: Pos,
    pub span: Span,
    /// Where in `text` the latest line began that a backslash joined to it.
    pub joint: Option<usize>,
}

pub fn tokens(source: &str, file: u16) -> Vec<Token> {
    tokens_and_comments(source, file, &mut |_| {})
}

/// Like [`tokens`], but also shows each comment to `visit`.
pub fn tokens_and_comments(source: &str, file: u16, visit: &mut dyn FnMut(&Piece)) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut spaced = false;
    let mut starts_line = true;
    for_each_piece(source, file, &mut |piece| {
        if let Some(kind) = piece.kind {
            tokens.push(Token {
                span: piece.span,
                spaced,
                starts_line,
                ..Token::new(kind, piece.text, piece.pos)
            });
        } else if piece.text.starts_with('/') {
            visit(&piece);
        }
        starts_line = piece.kind.is_none() && (starts_line || piece.text.starts_with(ends_line));
        spaced = piece.kind.is_none();
    });
    tokens
}

fn for_each_piece(source: &str, file: u16, visit: &mut dyn FnMut(Piece)) {
    let Spliced {
        text,
        offsets,
        omissions,
    } = Spliced::of(source);
    let mut omissions = omissions.into_iter().peekable();
    let mut pos = Pos::start_of(file);
    let mut at = 0;
    let mut quotation = String::new();
    while at < text.len() {
        while let Some(omission) = omissions.next_if(|omission| omission.at <= at) {
            pos.pass(omission.character);
        }
        let (kind, length) = scan(&text[at..]);
        let mut piece = Piece {
            kind,
            text: &text[at..at + length],
            pos,
            span: Span {
                start: offsets[at],
                end: offsets[at + length - 1] + 1,
            },
            joint: None,
        };
        let is_quotation = matches!(kind, Some(Kind::Text | Kind::Character));
        quotation.clear();
        for (offset, character) in piece.text.char_indices() {
            while let Some(omission) = omissions.next_if(|omission| omission.at <= at + offset) {
                pos.pass(omission.character);
                if omission.character == '\n' {
                    piece.joint = Some(offset);
                } else if is_quotation && is_invisible(omission.character) {
                    quotation.push(omission.character);
                }
            }
            pos.pass(character);
            if is_quotation {
                quotation.push(character);
            }
        }
        if is_quotation {
            piece.text = &quotation;
        }
        visit(piece);
        at += length;
    }
}

/// A character of the source that was left out, just before byte `at` of what remains.
struct Omission {
    at: usize,
    character: char,
}

/// The text as it is seen, with continued lines joined and with nothing invisible.
#[derive(Default)]
struct Spliced {
    text: String,
    /// For each byte of `text`, its offset in the source.
    offsets: Vec<u32>,
    omissions: Vec<Omission>,
}

impl Spliced {
    fn of(source: &str) -> Self {
        let mut spliced = Self::default();
        spliced.text.reserve(source.len() + 1);
        spliced.offsets.reserve(source.len() + 1);
        let mut start = 0;
        for with_ending in source.split_inclusive('\n') {
            // A carriage return ends a line too, unless it is the first half of `\r\n`.
            let lines = with_ending.lines().next().unwrap_or_default();
            let mut offset = start;
            for line in lines.split('\r') {
                spliced.push_line(line, offset);
                offset += line.len() + 1;
            }
            start += with_ending.len();
        }
        spliced
    }

    fn push_line(&mut self, line: &str, start: usize) {
        let trimmed =
            line.trim_end_matches(|last: char| last.is_whitespace() || is_invisible(last));
        let continued = trimmed.strip_suffix('\\');
        for (at, character) in continued.unwrap_or(line).char_indices() {
            if is_invisible(character) {
                self.omit(character);
            } else if is_soft_break(character) && self.text.ends_with('\\') {
                self.text.pop();
                self.offsets.pop();
                self.omit('\\');
                self.omit(character);
            } else {
                self.push(character, start + at);
            }
        }
        if continued.is_some() {
            self.omit('\n');
        } else {
            self.push('\n', start + line.len());
        }
    }

    fn push(&mut self, character: char, offset: usize) {
        self.text.push(character);
        for byte in 0..character.len_utf8() {
            self.offsets.push((offset + byte) as u32);
        }
    }

    fn omit(&mut self, character: char) {
        self.omissions.push(Omission {
            at: self.text.len(),
            character,
        });
    }
}

fn ends_line(character: char) -> bool {
    character == '\n' || is_soft_break(character)
}

pub fn in_word(character: char) -> bool {
    character.is_alphanumeric() && !is_filler(character) || matches!(character, '_' | '$')
}

/// Returns the kind and the length of what `rest` starts with. Space and comments have no kind.
fn scan(rest: &str) -> (Option<Kind>, usize) {
    let first = rest.chars().next().unwrap_or_default();
    if first.is_whitespace() || is_filler(first) {
        return (None, first.len_utf8());
    }
    let second = rest.as_bytes().get(1).copied().unwrap_or_default();
    let (kind, length) = match (first, second) {
        ('/', b'/') => return (None, line_comment(rest)),
        ('/', b'*') => match rest[2..].find("*/") {
            Some(inside) => return (None, inside + "/**/".len()),
            None => (Kind::Stray, rest.len()),
        },
        ('"', _) => quotation(rest.as_bytes(), Kind::Text),
        ('\'', _) => quotation(rest.as_bytes(), Kind::Character),
        ('R', b'"') => match raw_string(rest) {
            Some(length) => (Kind::Text, length),
            None => (Kind::Stray, rest.len()),
        },
        ('0'..='9', _) | ('.', b'0'..=b'9') => (Kind::Number, number(rest.as_bytes())),
        _ if in_word(first) => {
            let end = rest.find(|character| !in_word(character));
            (Kind::Word, end.unwrap_or(rest.len()))
        }
        _ if !first.is_ascii_punctuation() || "@`\\".contains(first) => {
            (Kind::Stray, first.len_utf8())
        }
        _ if second.is_ascii_punctuation() => {
            let long = PUNCTUATION.into_iter().find(|mark| rest.starts_with(mark));
            (Kind::Punctuation, long.map_or(1, str::len))
        }
        _ => (Kind::Punctuation, 1),
    };
    (Some(kind), length)
}

/// Returns the length of a `//` comment. A soft break ends it, as it does on a slide, unless what
/// follows it is more prose.
fn line_comment(rest: &str) -> usize {
    let mut length = 0;
    for part in rest.split_inclusive(ends_line) {
        let text = part.trim_end_matches(ends_line);
        if length > 0 && !is_prose(text) {
            break;
        }
        length += part.len();
        if part.ends_with('\n') {
            break;
        }
    }
    rest[..length].trim_end_matches(ends_line).len()
}

/// Prose starts with a letter, has several words or is in another script, and has none of the marks
/// of a statement.
fn is_prose(text: &str) -> bool {
    let text = text.trim();
    let first = text.split(' ').next().unwrap_or_default();
    text.starts_with(char::is_alphabetic)
        && (first != text || !text.is_ascii())
        && !among(CODE_WORDS, first)
        && !text.ends_with(',')
        && !text.contains([';', '；', '{', '}', '(', ')', '[', '=', '#', '/', '"'])
}

/// Scans a string or a character. One that is not closed on its line is stray.
fn quotation(rest: &[u8], kind: Kind) -> (Kind, usize) {
    let mut at = 1;
    while at < rest.len() && rest[at] != b'\n' {
        if rest[at] == rest[0] {
            return (kind, at + 1);
        }
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    (Kind::Stray, at.min(rest.len()))
}

/// The length of `R"tag(…)tag"`.
fn raw_string(rest: &str) -> Option<usize> {
    let end = [")", &rest[2..rest.find('(')?], "\""].concat();
    Some(rest.find(&end)? + end.len())
}

/// Returns the length of a preprocessing number, which need not be a valid one.
fn number(rest: &[u8]) -> usize {
    let continues = |at: usize| match rest[at] {
        b'+' | b'-' => b"eEpP".contains(&rest[at - 1]),
        b'\'' => rest.get(at + 1).is_some_and(u8::is_ascii_alphanumeric),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    (1..rest.len())
        .find(|&at| !continues(at))
        .unwrap_or(rest.len())
}
