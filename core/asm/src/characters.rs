//! The characters of a listing that was typed with an input method, or copied from a book or a slide.
//!
//! Outside quotes, each becomes the plain character that it looks like. Lines and columns stay where the editor
//! shows them, so that errors point at the right place.

use super::{Parsed, Place};
use lockstep_protocol::msg;
use lockstep_typed as typed;

/// Ends a line of the listing, but not a line of the editor.
pub const SOFT_BREAK: char = '\r';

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

/// The character at the same place in `plain` as `character` has in the alphabet that starts at `first`.
fn counterpart(character: char, first: char, plain: &[u8]) -> char {
    plain[(character as usize - first as usize) % plain.len()].into()
}

const DIGITS: &[u8] = b"0123456789";
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

fn twin(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '➖' => '-',
        // Those from U+F000 are what the fonts Symbol and Wingdings leave in text that is copied from slides.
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

fn ligature(character: char) -> Option<&'static str> {
    let index = (character as usize).checked_sub('ﬀ' as usize)?;
    ["ff", "fi", "fl", "ffi", "ffl", "st", "st"]
        .get(index)
        .copied()
}

fn starts_comment(text: &str) -> bool {
    let mut plain = text.chars().map(twin);
    match plain.next() {
        Some(';' | '#') => true,
        Some('/') => plain.next() == Some('/'),
        _ => false,
    }
}

/// The source in plain characters. Its lines end in `\n`, or in [`SOFT_BREAK`].
/// With `escapes`, a backslash keeps the next quotation mark from closing a string.
pub fn plain(source: &str, escapes: bool) -> Parsed<String> {
    let mut writer = Writer {
        text: String::with_capacity(source.len()),
        escapes,
        has_only_soft_breaks: !source.trim().contains(['\n', '\r']),
        in_block_comment: false,
    };
    let rows = source
        .split('\n')
        .flat_map(|row| row.strip_suffix('\r').unwrap_or(row).split('\r'));
    for (number, row) in (1..).zip(rows) {
        if number > 1 {
            writer.text.push('\n');
        }
        writer.row(number, row)?;
    }
    Ok(writer.text)
}

struct Writer {
    text: String,
    escapes: bool,
    has_only_soft_breaks: bool,
    in_block_comment: bool,
}

impl Writer {
    fn row(&mut self, number: u32, row: &str) -> Parsed<()> {
        let mut rest = row;
        let mut in_comment = false;
        let mut in_name = false;
        // An invisible character must not split a word, so its column is made up for at the next space.
        let mut columns_owed = 0;
        // A quotation mark that was not closed once will not be closed later in the row.
        let mut unclosed = Vec::new();
        while let Some(character) = rest.chars().next() {
            let mut after = &rest[character.len_utf8()..];
            let mut plain = twin(character);
            if is_soft_break(character) {
                let next = after.trim_start();
                if in_comment
                    && !self.has_only_soft_breaks
                    && !next.is_empty()
                    && !starts_comment(next)
                {
                    let column = row[..row.len() - rest.len()].chars().count() as u32 + 1;
                    return Err(Place(number, column).fault("ambiguous", msg!("code.soft-break")));
                }
                if std::mem::take(&mut in_comment) {
                    unclosed.clear();
                }
                plain = SOFT_BREAK;
            } else if is_invisible(character) {
                if self.text.ends_with(|last: char| !last.is_whitespace()) {
                    columns_owed += 1;
                    rest = after;
                    continue;
                }
                plain = ' ';
            } else if in_name && ('₀'..='₉').contains(&character) {
                plain = counterpart(character, '₀', DIGITS);
            }

            if plain.is_whitespace() {
                self.text
                    .extend(std::iter::repeat_n(' ', std::mem::take(&mut columns_owed)));
            }
            match ligature(character) {
                Some(letters) => self.text.push_str(letters),
                None => self.text.push(plain),
            }
            in_name = plain.is_alphabetic() || in_name && (plain == '_' || plain.is_ascii_digit());

            if self.in_block_comment {
                self.in_block_comment = !self.text.ends_with("*/");
            } else if !in_comment && self.text.ends_with("/*") {
                self.in_block_comment = true;
            } else if starts_comment(rest) {
                in_comment = true;
            } else if matches!(plain, '"' | '\'' | '`') && !unclosed.contains(&character) {
                match self.quotation(character, after, in_comment) {
                    Some((inside, following)) => {
                        self.text.push_str(inside);
                        self.text.push(plain);
                        after = following;
                    }
                    None => unclosed.push(character),
                }
            }
            rest = after;
        }
        Ok(())
    }

    /// What is inside the quotation that `opening` starts, and what follows it.
    fn quotation<'a>(
        &self,
        opening: char,
        text: &'a str,
        in_comment: bool,
    ) -> Option<(&'a str, &'a str)> {
        let until = |closes: &dyn Fn(char) -> bool| {
            let mut characters = text.char_indices();
            while let Some((index, character)) = characters.next() {
                if in_comment && is_soft_break(character) {
                    return None;
                } else if closes(character) {
                    return Some((&text[..index], &text[index + character.len_utf8()..]));
                } else if character == '\\' && (self.escapes || opening == '`') {
                    characters.next();
                }
            }
            None
        };
        // Curly quotes are ordinary text in a string that straight ones enclose.
        if opening.is_ascii()
            && let Some(parts) = until(&|character| character == opening)
        {
            return Some(parts);
        }
        until(&|character| twin(character) == twin(opening))
    }
}
