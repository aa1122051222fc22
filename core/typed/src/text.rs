//! Characters and words, whatever keyboard or document they came from.

/// A full-width character is this far above its ASCII twin.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
const EXCERPT_CHARACTERS: usize = 40;

/// The ASCII twin of a full-width or typographic character.
pub fn narrow(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '、' | '﹐' | '､' | '﹑' => ',',
        '。' => '.',
        '−' | '‐'..='―' | '﹣' | '⁃' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '【' => '[',
        '】' => ']',
        '\u{FEFF}' | '\u{200B}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Whether this is one of the marks that come along unseen with copied text.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' // soft hyphen
        | '\u{61C}' // Arabic letter mark
        | '\u{200B}'..='\u{200F}' // zero-width spaces and joiners, direction marks
        | '\u{202A}'..='\u{202E}' // direction embeddings and overrides
        | '\u{2060}'..='\u{2069}' // word joiner, invisible operators, direction isolates
        | '\u{FE0F}' // emoji variation selector
        | '\u{FEFF}' // byte order mark
    )
}

/// The text with each character narrowed, and with no invisible marks.
pub fn narrowed(text: &str) -> String {
    let visible = text.chars().filter(|&character| !is_invisible(character));
    visible.map(narrow).collect()
}

/// The text narrowed, trimmed, in lower case, and with no invisible marks.
pub fn normalised(text: &str) -> String {
    narrowed(text).trim().to_ascii_lowercase()
}

/// Enough of a user's text to recognise in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => [&text[..end], "…"].concat(),
        None => text.to_owned(),
    }
}

/// Whether the text is one or more ASCII digits, and nothing else.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

pub fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

pub fn ends_with_digit(text: &str) -> bool {
    text.as_bytes().last().is_some_and(u8::is_ascii_digit)
}

/// What follows the digits that the text starts with.
pub fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|first: char| first.is_ascii_digit())
}

/// The text as far as its last digit, which leaves out a unit.
pub fn up_to_last_digit(text: &str) -> &str {
    text.trim_end_matches(|last: char| !last.is_ascii_digit())
}

/// What comes before the first of `marks`, or the whole text if it has none of them.
pub fn before_any<'a>(text: &'a str, marks: &[char]) -> &'a str {
    &text[..text.find(marks).unwrap_or(text.len())]
}

/// Where `piece` starts in `text`, of which it must be a slice.
pub fn offset_in(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}
