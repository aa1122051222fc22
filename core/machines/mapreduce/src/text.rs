//! Cuts text into records, and records into words.

use crate::Text;

const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// How far above ASCII its full-width forms lie.
const FULL_WIDTH_OFFSET: i32 = 0xFEE0;
/// How far above its capital a small letter lies, in the Latin, Greek and Cyrillic alphabets.
const LOWER_CASE_OFFSET: i32 = 32;

/// The lines that have something in them.
pub fn records(text: &str) -> Vec<Text> {
    text.split(['\n', '\r'])
        .map(|line| line.trim_start_matches(BYTE_ORDER_MARK))
        .filter(|line| !line.trim().is_empty())
        // A zero would end a C string, so it counts as a space.
        .map(|line| line.replace('\0', " ").into_bytes().into())
        .collect()
}

/// The character in lower case and at the usual width, so that a word is one key however it was
/// typed.
fn folded(character: char) -> char {
    let shifted = |by: i32| char::from_u32((character as i32 + by) as u32).unwrap_or(character);
    match character {
        '！'..='～' => shifted(-FULL_WIDTH_OFFSET).to_ascii_lowercase(),
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'Α'..='Ω' | 'А'..='Я' => {
            shifted(LOWER_CASE_OFFSET)
        }
        '’' => '\'',
        _ => character,
    }
}

fn is_chinese(character: char) -> bool {
    matches!(
        character,
        '〇' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}'
    )
}

fn is_letter(character: char) -> bool {
    let is_accent = ('\u{300}'..='\u{36F}').contains(&character);
    !is_chinese(character) && (character.is_alphanumeric() || is_accent)
}

/// The words, each with a zero after it. An apostrophe between letters is part of its word, and a
/// Chinese character is a word by itself.
pub fn words(text: &str) -> String {
    let mut words = String::new();
    let mut in_word = false;
    // The space at the end closes the last word.
    let mut characters = text.chars().map(folded).chain([' ']).peekable();
    while let Some(character) = characters.next() {
        let is_inner_apostrophe =
            in_word && character == '\'' && characters.peek().is_some_and(|&next| is_letter(next));
        if is_inner_apostrophe || is_letter(character) {
            words.push(character);
            in_word = true;
            continue;
        }
        if in_word {
            words.push('\0');
            in_word = false;
        }
        if is_chinese(character) {
            words.push(character);
            words.push('\0');
        }
    }
    words
}
