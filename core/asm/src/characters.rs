//! Repairs a listing that was typed with an input method, or copied from a book or a slide.
//!
//! Outside quotes, each character becomes the plain one that it looks like. Lines and columns stay
//! where the editor shows them, so that errors point at the right place.

use crate::{Parsed, Place};
use lockstep_protocol::msg;
use lockstep_typed as typed;

const MAX_SOURCE_MB: usize = 1;

/// This character ends a line of the listing, but not a line of the editor.
pub const SOFT_BREAK: char = '\r';

/// Says in which strings a backslash keeps a quotation mark from closing the string.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Escapes {
    /// It does so in every string.
    Backslash,
    /// It does so only between backquotes, as in NASM.
    #[default]
    OnlyInBackquotes,
}

impl Escapes {
    pub(crate) fn apply_within(self, quote: char) -> bool {
        self == Self::Backslash || quote == '`'
    }
}

/// Word processors and slides end lines with these. The editor shows them within a line.
fn is_soft_break(character: char) -> bool {
    matches!(
        character,
        '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

/// Old DOS editors end a file with U+001A, and slides put U+FE0E after an arrow.
fn is_invisible(character: char) -> bool {
    typed::is_invisible(character) || matches!(character, '\u{1A}' | '\u{FE0E}')
}

/// The character that has the same index in `plain` as `character` has in the alphabet that starts
/// at `first`.
fn counterpart(character: char, first: char, plain: &[u8]) -> char {
    plain[(character as usize - first as usize) % plain.len()].into()
}

const DIGITS: &[u8] = b"0123456789";
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The plain character that `character` looks like.
fn look_alike(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '➖' => '-',
        // The fonts Symbol and Wingdings leave characters from U+F000 in text copied from slides.
        '⟵' | '⇐' | '⟸' | '⬅' | '⭠' | '⇠' | '￩' | '🡐' | '🡨' | '\u{F0AC}' | '\u{F0DF}' => {
            '←'
        }
        '✕' | '✖' | '⨯' | '╳' | '·' | '⋅' | '∙' | '•' | '\u{F0B4}' => '×',
        '∗' | '⁎' => '*',
        '∕' | '⁄' => '/',
        '∣' | '│' => '|',
        '∶' => ':',
        'ˆ' => '^',
        '˜' | '∼' => '~',
        '〔' => '[',
        '〕' => ']',
        '„' | '″' | '「' | '」' => '"',
        '′' | '『' | '』' => '\'',
        // A Chinese input method makes this of the dollar key.
        '￥' | '¥' => '$',
        'Ⅴ' => 'V',
        'ℎ' => 'h',
        '﹐'..='﹫' => counterpart(character, '﹐', b",,. ;:?!-(){}[]#&*+-<>= \\$%@"),
        // An equation editor writes these.
        '\u{1D400}'..='\u{1D6A3}' => counterpart(character, '\u{1D400}', LETTERS),
        '\u{1D7CE}'..='\u{1D7FF}' => counterpart(character, '\u{1D7CE}', DIGITS),
        _ => typed::narrow(character),
    }
}

/// The letters that a ligature such as `ﬁ` joins.
fn ligature(character: char) -> Option<&'static str> {
    let index = (character as usize).checked_sub('ﬀ' as usize)?;
    ["ff", "fi", "fl", "ffi", "ffl", "st", "st"]
        .get(index)
        .copied()
}

fn starts_comment(text: &str) -> bool {
    let mut plain = text.chars().map(look_alike);
    match plain.next() {
        Some(';' | '#') => true,
        Some('/') => plain.next() == Some('/'),
        _ => false,
    }
}

/// The source in plain characters. Its lines end in `\n`, or in `\r` where they had a soft break.
pub fn plain(source: &str, escapes: Escapes) -> Parsed<String> {
    if source.len() > MAX_SOURCE_MB << 20 {
        let problem = msg!("code.too-long", limit = MAX_SOURCE_MB);
        return Err(Place::START.fault("limit", problem));
    }
    let mut writer = Writer {
        text: String::with_capacity(source.len()),
        escapes,
        has_only_soft_breaks: !source.trim().contains(['\n', '\r']),
        in_block_comment: false,
        line: LineState::default(),
    };
    let lines = source
        .split('\n')
        .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    for (number, line) in (1..).zip(lines) {
        if number > 1 {
            writer.text.push('\n');
        }
        writer.write_line(number, line)?;
    }
    Ok(writer.text)
}

struct Writer {
    text: String,
    escapes: Escapes,
    has_only_soft_breaks: bool,
    in_block_comment: bool,
    line: LineState,
}

/// What the writer knows of the line that it is in.
#[derive(Default)]
struct LineState {
    in_comment: bool,
    in_name: bool,
    /// An invisible character must not split a word, so its column is made up at the next space.
    columns_owed: usize,
    /// A quotation mark that was not closed once will not be closed later in the line either.
    unclosed_quotes: Vec<char>,
}

impl Writer {
    fn write_line(&mut self, number: u32, line: &str) -> Parsed<()> {
        self.line = LineState::default();
        let mut rest = line;
        while let Some(character) = rest.chars().next() {
            let from_here = rest;
            rest = &rest[character.len_utf8()..];
            if is_soft_break(character) && self.may_continue_comment(rest) {
                let place = Place::start_of(number).after(&line[..line.len() - from_here.len()]);
                return Err(place.fault("ambiguous", msg!("code.soft-break")));
            }
            let Some(plain) = self.replacement(character) else {
                continue;
            };
            self.write(character, plain);

            if self.in_block_comment {
                self.in_block_comment = !self.text.ends_with("*/");
            } else if !self.line.in_comment && self.text.ends_with("/*") {
                self.in_block_comment = true;
            } else if starts_comment(from_here) {
                self.line.in_comment = true;
            } else if matches!(plain, '"' | '\'' | '`') {
                rest = self.copy_string(character, plain, rest);
            }
        }
        Ok(())
    }

    /// Whether the text after a soft break could as well be more of a comment as a line of code.
    fn may_continue_comment(&self, after: &str) -> bool {
        let next = after.trim_start();
        self.line.in_comment
            && !self.has_only_soft_breaks
            && !next.is_empty()
            && !starts_comment(next)
    }

    /// The character to write in place of `character`, or `None` if it is left out.
    fn replacement(&mut self, character: char) -> Option<char> {
        if is_soft_break(character) {
            if self.line.in_comment {
                self.line.in_comment = false;
                self.line.unclosed_quotes.clear();
            }
            return Some(SOFT_BREAK);
        }
        if is_invisible(character) {
            if self.text.ends_with(|last: char| !last.is_whitespace()) {
                self.line.columns_owed += 1;
                return None;
            }
            return Some(' ');
        }
        if self.line.in_name && ('₀'..='₉').contains(&character) {
            return Some(counterpart(character, '₀', DIGITS));
        }
        Some(look_alike(character))
    }

    fn write(&mut self, character: char, plain: char) {
        if plain.is_whitespace() {
            let owed = std::mem::take(&mut self.line.columns_owed);
            self.text.extend(std::iter::repeat_n(' ', owed));
        }
        match ligature(character) {
            Some(letters) => self.text.push_str(letters),
            None => self.text.push(plain),
        }
        let continues_name = self.line.in_name && (plain == '_' || plain.is_ascii_digit());
        self.line.in_name = plain.is_alphabetic() || continues_name;
    }

    /// Copies the string that `opening` starts, unchanged, and returns the text after it.
    fn copy_string<'a>(&mut self, opening: char, plain: char, text: &'a str) -> &'a str {
        if self.line.unclosed_quotes.contains(&opening) {
            return text;
        }
        let Some((inside, after)) = self.split_string(opening, text) else {
            self.line.unclosed_quotes.push(opening);
            return text;
        };
        self.text.push_str(inside);
        self.text.push(plain);
        after
    }

    /// Splits `text` at the quotation mark that closes `opening`.
    fn split_string<'a>(&self, opening: char, text: &'a str) -> Option<(&'a str, &'a str)> {
        let split_at = |closes: &dyn Fn(char) -> bool| {
            let mut characters = text.char_indices();
            while let Some((index, character)) = characters.next() {
                if self.line.in_comment && is_soft_break(character) {
                    return None;
                }
                if closes(character) {
                    return Some((&text[..index], &text[index + character.len_utf8()..]));
                }
                if character == '\\' && self.escapes.apply_within(opening) {
                    characters.next();
                }
            }
            None
        };
        // Curly quotes are ordinary text in a string that straight ones enclose.
        if opening.is_ascii()
            && let Some(parts) = split_at(&|character| character == opening)
        {
            return Some(parts);
        }
        split_at(&|character| look_alike(character) == look_alike(opening))
    }
}
