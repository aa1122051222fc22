//! Text into records, and records into words.

use super::Text;

/// The lines that have something in them. A zero would end a C string, so it counts as a space.
pub fn records(text: &str) -> Vec<Text> {
    let lines = text
        .split(['\n', '\r'])
        .map(|line| line.trim_start_matches('\u{FEFF}'));
    let bytes = |line: &str| {
        line.bytes()
            .map(|byte| if byte == 0 { b' ' } else { byte })
            .collect()
    };
    lines
        .filter(|line| !line.trim().is_empty())
        .map(bytes)
        .collect()
}

/// In lower case and at the usual width, so that a word is one key however it was typed.
fn folded(character: char) -> char {
    let moved = |by: i32| char::from_u32((character as i32 + by) as u32).unwrap_or(character);
    match character {
        '！'..='～' => moved(-0xFEE0).to_ascii_lowercase(),
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'Α'..='Ω' | 'А'..='Я' => moved(32),
        '’' => '\'',
        _ => character,
    }
}

fn is_chinese(character: char) -> bool {
    matches!(character, '〇' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

fn is_letter(character: char) -> bool {
    let is_accent = ('\u{300}'..='\u{36F}').contains(&character);
    !is_chinese(character) && (character.is_alphanumeric() || is_accent)
}

/// The words, each with a zero after it. An apostrophe between letters is part of its word.
pub fn words(text: &str) -> String {
    let (mut words, mut in_word) = (String::new(), false);
    let mut characters = text.chars().map(folded).chain([' ']).peekable();
    while let Some(character) = characters.next() {
        let joins =
            in_word && character == '\'' && characters.peek().is_some_and(|&next| is_letter(next));
        let was_in_word = std::mem::replace(&mut in_word, joins || is_letter(character));
        if in_word {
            words.push(character);
        } else if was_in_word {
            words.push('\0');
        }
        if is_chinese(character) {
            words.push(character);
            words.push('\0');
        }
    }
    words
}
