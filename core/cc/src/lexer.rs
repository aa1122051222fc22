//! Text to preprocessing tokens. Nothing is an error yet, since it may be in a branch of `#if` that
//! is skipped.

use crate::characters::{is_filler, is_invisible, is_soft_break};
use crate::library::among;
use crate::problems::{Pos, Span};
use crate::splice::Spliced;
use rustc_hash::FxHashSet;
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
    /// Whether a CUDA program mentions `__CUDA_ARCH__`, and so must be read once for each side.
    pub asks_for_side: bool,
    /// The library's headers that the program includes.
    pub headers: Vec<String>,
}

impl Token {
    pub fn new(kind: Kind, text: &str, pos: Pos) -> Self {
        Self::sharing(kind, text.into(), pos)
    }

    fn sharing(kind: Kind, text: Name, pos: Pos) -> Self {
        Self {
            kind,
            text,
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

/// A piece of the source: a token, a comment or some space.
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
    let mut tokens = Vec::with_capacity(source.len() / 4);
    // Tokens share their texts, so that most of them need no allocation.
    let mut texts: FxHashSet<Name> = FxHashSet::default();
    let mut spaced = false;
    let mut starts_line = true;
    for_each_piece(source, file, &mut |piece| {
        if let Some(kind) = piece.kind {
            let text = texts.get(piece.text).cloned().unwrap_or_else(|| {
                let text = Name::from(piece.text);
                texts.insert(text.clone());
                text
            });
            tokens.push(Token {
                span: piece.span,
                spaced,
                starts_line,
                ..Token::sharing(kind, text, piece.pos)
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
        runs,
        omissions,
    } = Spliced::of(source);
    let mut runs = &runs[..];
    // It is asked in the order of the text.
    let mut offset_of = |at: usize| {
        while runs.len() > 1 && runs[1].at <= at {
            runs = &runs[1..];
        }
        (runs[0].offset + at - runs[0].at) as u32
    };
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
                start: offset_of(at),
                end: offset_of(at + length - 1) + 1,
            },
            joint: None,
        };
        let is_whole = omissions.peek().is_none_or(|next| next.at >= at + length);
        let is_plain = |byte: &u8| byte.is_ascii() && *byte != b'\n';
        if is_whole && piece.text.as_bytes().iter().all(is_plain) {
            let columns = u16::try_from(length).unwrap_or(u16::MAX);
            pos.column = pos.column.saturating_add(columns);
            visit(piece);
            at += length;
            continue;
        }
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

fn ends_line(character: char) -> bool {
    character == '\n' || is_soft_break(character)
}

pub fn in_word(character: char) -> bool {
    character.is_alphanumeric() && !is_filler(character) || matches!(character, '_' | '$')
}

/// Returns the kind and the length of what `rest` starts with. Space and comments have no kind.
fn scan(rest: &str) -> (Option<Kind>, usize) {
    if let Some(simple) = scan_simple(rest.as_bytes()) {
        return simple;
    }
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
        ('u', b'8') if rest[2..].starts_with(['"', '\'']) || rest[2..].starts_with("R\"") => {
            let (kind, length) = scan(&rest[2..]);
            return (kind, length + "u8".len());
        }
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
            let fits = |mark: &&str| mark.as_bytes()[1] == second && rest.starts_with(mark);
            let long = PUNCTUATION.into_iter().find(fits);
            (Kind::Punctuation, long.map_or(1, str::len))
        }
        _ => (Kind::Punctuation, 1),
    };
    (Some(kind), length)
}

/// Scans the commonest pieces quickly: spaces, plain words and brackets.
fn scan_simple(rest: &[u8]) -> Option<(Option<Kind>, usize)> {
    let mut length = 1;
    match rest[0] {
        b'\n' => Some((None, 1)),
        b' ' => {
            while rest.get(length) == Some(&b' ') {
                length += 1;
            }
            Some((None, length))
        }
        b'(' | b')' | b'{' | b'}' | b'[' | b']' | b';' | b',' => Some((Some(Kind::Punctuation), 1)),
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => loop {
            match *rest.get(length)? {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => length += 1,
                b'"' | b'\'' | b'$' | 0x80.. => return None,
                _ => return Some((Some(Kind::Word), length)),
            }
        },
        _ => None,
    }
}

/// Returns the length of a `//` comment. A soft break ends it, as it does on a slide, unless what
/// follows it is more prose.
fn line_comment(rest: &str) -> usize {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~');
    let plain = rest.bytes().take_while(is_plain).count();
    if rest[plain..].starts_with('\n') {
        return plain;
    }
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
