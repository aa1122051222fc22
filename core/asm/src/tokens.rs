//! A program as lines of tokens. Comments start with `;` or `#`, and letter case does not matter.

use super::characters::SOFT_BREAK;
use super::line_numbers::circled;
use super::semicolon::{self, Meaning};
use super::{Errors, Parsed, Place};
use lockstep_protocol::Refusal;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_typed::excerpt;

/// This also bounds how deeply an expression can nest.
const MAX_TOKENS: usize = 256;
const PAIRS: [&str; 6] = ["<=", ">=", "==", "!=", "//", "**"];
const SYMBOLS: &str = "+-*/%&<>=()[],:×÷≤≥≠";
const MIPS_PAIRS: [&str; 3] = ["<-", "<<", ">>"];
const MIPS_SYMBOLS: &str = "←|^∧∨⊕≪≫";

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Formulas,
    /// Adds strings, `$` and `%` names, `//` comments and the arrows of vector exercises.
    Mips,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// As written, and in capitals. A symbol that has several spellings has one word.
    pub text: &'a str,
    pub word: String,
    pub place: Place,
    /// The macro expansion that it comes from, or 0.
    pub scope: u32,
}

impl<'a> Token<'a> {
    pub fn new(text: &'a str, place: Place) -> Self {
        let word = match text {
            "×" => "*",
            "÷" => "/",
            "≤" => "<=",
            "≥" => ">=",
            "≠" => "!=",
            "≪" => "<<",
            "≫" => ">>",
            "<-" => "←",
            _ => text,
        };
        Self {
            text,
            word: word.to_ascii_uppercase(),
            place,
            scope: 0,
        }
    }

    pub fn is_name(&self) -> bool {
        self.text
            .starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    /// An error that quotes this token.
    pub fn error(&self, problem: Msg) -> Diagnostic {
        self.place.error(problem.with("text", excerpt(self.text)))
    }
}

#[derive(Clone)]
pub struct Line<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The next token to read.
    pub at: usize,
    code: &'a str,
    /// The column at which `code` starts.
    first_column: u32,
    end: Place,
}

/// The lines of [clean](super::clean) text that hold any code.
/// What an unreadable line would have declared is unknown, so one ends the matter.
pub fn lines(text: &str, dialect: Dialect) -> Result<Vec<Line<'_>>, Refusal> {
    let mut errors = Errors::default();
    let mut lines = Vec::new();
    for (number, shown) in (1..).zip(text.split('\n')) {
        let mut column = 1;
        for row in shown.split(SOFT_BREAK) {
            let line = errors.note(split(Place(number, column), row, dialect));
            lines.extend(line.filter(|line| !line.tokens.is_empty()));
            column += row.chars().count() as u32 + 1;
        }
    }
    errors.finish().map(|()| lines)
}

fn split(start: Place, row: &str, dialect: Dialect) -> Parsed<Line<'_>> {
    let mips = dialect == Dialect::Mips;
    let mut tokens: Vec<Token> = Vec::new();
    let mut before = semicolon::Before::default();
    let mut rest = row;
    let mut place = start;
    while let Some(first) = rest.chars().next() {
        // In Hennessy and Patterson's listings, `#8` after a comma is a number.
        let after_comma = tokens.last().is_some_and(|token| token.text == ",");
        let marks_number = mips
            && after_comma
            && first == '#'
            && rest[1..].starts_with(|next: char| next == '-' || next.is_ascii_digit());
        let block_comment = if mips && rest.starts_with("/*") {
            let inside = rest[2..].find("*/");
            Some(inside.ok_or_else(|| place.error(msg!("code.block-comment")))?)
        } else {
            None
        };
        let blank = first == ' ' || first == '\t' || marks_number || block_comment.is_some();
        let is_pair = |pairs: &[&str]| pairs.iter().any(|pair| rest.starts_with(pair));
        let length = match first {
            _ if blank => block_comment.map_or(1, |inside| inside + "/**/".len()),
            ';' if mips && !tokens.is_empty() => match semicolon::meaning(&before, &rest[1..]) {
                Meaning::Comment => break,
                Meaning::Separator => 1,
                Meaning::Ambiguous => return Err(place.fault("ambiguous", msg!("code.semicolon"))),
            },
            ';' | '#' => break,
            '/' if mips && rest.starts_with("//") => break,
            '/' | '(' if before.has_arrow && is_remark(&row[..row.len() - rest.len()], rest) => {
                break;
            }
            // In `VM ← V0<-1`, this is a test and a sign.
            '<' if rest.starts_with("<-") && tests_next(&tokens) => 1,
            '"' | '\'' if mips => {
                quoted_length(rest, first).ok_or_else(|| place.error(msg!("code.unquoted")))?
            }
            '$' | '%' if mips => 1 + word_length(&rest[1..]),
            _ if mips && (first == '→' || rest.starts_with("->")) => {
                return Err(place.error(msg!("code.arrow")));
            }
            _ if circled(first).is_some() => first.len_utf8(),
            _ if first.is_alphanumeric() || first == '_' || first == '.' => word_length(rest),
            _ if is_pair(&PAIRS) || mips && is_pair(&MIPS_PAIRS) => 2,
            _ if SYMBOLS.contains(first) || mips && MIPS_SYMBOLS.contains(first) => {
                first.len_utf8()
            }
            _ => {
                return Err(place.error(msg!(
                    "code.character",
                    text = first.escape_debug().to_string()
                )));
            }
        };
        let (text, after) = rest.split_at(length);
        if !blank {
            // A MIPS line may be a long table of data, so its expressions bound their own nesting.
            if tokens.len() == MAX_TOKENS && !mips {
                return Err(place.fault("limit", msg!("code.long-line", limit = MAX_TOKENS)));
            }
            let token = Token::new(text, place);
            before.has_arrow |= token.word == "←";
            before.has_dollar |= first == '$';
            tokens.push(token);
        }
        rest = after;
        place.1 += text.chars().count() as u32;
    }
    let code = row[..row.len() - rest.len()].trim_end();
    let end = Place(start.0, start.1 + code.chars().count() as u32);
    Ok(Line {
        tokens,
        at: 0,
        code,
        first_column: start.1,
        end,
    })
}

/// Whether the rest of a row explains an arrow instruction as Chinese textbooks do: `/访存取A/` or `（B加C）`.
fn is_remark(code: &str, rest: &str) -> bool {
    let mut marks = rest.match_indices(['/', '(', ')', '←']);
    let (Some((_, open)), Some((end, close))) = (marks.next(), marks.next()) else {
        return false;
    };
    let is_enclosed = matches!((open, close), ("/", "/") | ("(", ")"));
    let is_chinese = rest[..end].contains(|character| ('一'..='鿿').contains(&character));
    let stands_apart = open == "/" && code.ends_with([' ', '\t']);
    is_enclosed && (is_chinese || stands_apart) && rest[end + 1..].trim_start().is_empty()
}

/// Whether the tokens so far end as `VM ← V0` does.
fn tests_next(tokens: &[Token]) -> bool {
    matches!(tokens, [.., mask, arrow, _] if mask.word == "VM" && arrow.word == "←")
}

fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut escaped = true;
    let closes = |&(_, character): &(usize, char)| {
        let was_escaped = std::mem::replace(&mut escaped, false);
        escaped = !was_escaped && character == '\\';
        !was_escaped && character == quote
    };
    text.char_indices().find(closes).map(|(index, _)| index + 1)
}

/// A name, a directive, or a number with its exponent.
fn word_length(text: &str) -> usize {
    let decimal = text.starts_with(|first: char| first.is_ascii_digit())
        && !text.starts_with("0x")
        && !text.starts_with("0X");
    let ends = |&(index, character): &(usize, char)| {
        let exponent_sign =
            decimal && matches!(character, '+' | '-') && text[..index].ends_with(['e', 'E']);
        let inside = character.is_alphanumeric() && circled(character).is_none();
        !(inside || matches!(character, '_' | '.') || exponent_sign)
    };
    text.char_indices()
        .find(ends)
        .map_or(text.len(), |(index, _)| index)
}

impl<'a> Line<'a> {
    /// Other tokens in this line's place.
    pub fn with_tokens(&self, tokens: Vec<Token<'a>>) -> Self {
        Self {
            tokens,
            at: 0,
            code: self.code,
            first_column: self.first_column,
            end: self.end,
        }
    }

    /// A line of only these tokens, which are some of this line's own, in order. There is at least one.
    pub fn part(&self, tokens: &[Token<'a>]) -> Self {
        let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
        let offset = |token: &Token| token.text.as_ptr().addr() - self.code.as_ptr().addr();
        Self {
            tokens: tokens.to_vec(),
            at: 0,
            code: &self.code[offset(first)..offset(last) + last.text.len()],
            first_column: first.place.1,
            end: Place(
                last.place.0,
                last.place.1 + last.text.chars().count() as u32,
            ),
        }
    }

    pub fn number(&self) -> u32 {
        self.end.0
    }

    /// The length of its code, as written.
    pub fn bytes(&self) -> usize {
        self.code.len()
    }

    /// The word of the token this far ahead; empty past the end.
    pub fn ahead(&self, distance: usize) -> &str {
        self.tokens
            .get(self.at + distance)
            .map_or("", |token| &token.word)
    }

    pub fn place(&self) -> Place {
        self.tokens
            .get(self.at)
            .map_or(self.end, |token| token.place)
    }

    /// The code that has not been read yet, with its spaces tidied.
    pub fn rest(&self) -> String {
        let read = self.place().1.saturating_sub(self.first_column);
        let unread: String = self.code.chars().skip(read as usize).collect();
        unread.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let found = self.ahead(0) == word;
        self.at += usize::from(found);
        found
    }

    /// An error at the next token, which is not what the grammar calls for.
    pub fn expected(&self, what: Msg) -> Diagnostic {
        match self.tokens.get(self.at) {
            Some(token) => token.error(msg!("code.expected", what)),
            None => self.end.error(msg!("code.missing", what)),
        }
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) {
            Ok(())
        } else {
            Err(self.expected(msg!("code.symbol", word)))
        }
    }

    pub fn name(&mut self) -> Parsed<Token<'a>> {
        let token = self
            .tokens
            .get(self.at)
            .filter(|token| token.is_name())
            .cloned();
        self.at += usize::from(token.is_some());
        token.ok_or_else(|| self.expected(msg!("code.name")))
    }

    /// One or more of something, with commas between.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Call this where a statement starts. A number there was not clearly enough a line number to be passed over.
    pub fn refuse_number(&self) -> Parsed<()> {
        match self.tokens.get(self.at) {
            Some(token) if token.text.starts_with(char::is_numeric) => {
                Err(token.error(msg!("code.line-number")))
            }
            _ => Ok(()),
        }
    }

    pub fn finish(&self) -> Parsed<()> {
        self.tokens
            .get(self.at)
            .map_or(Ok(()), |token| Err(token.error(msg!("code.extra"))))
    }
}
