//! Characters that come with code copied from slides, PDFs and web pages, and that are not what
//! they seem.

/// Whether this is one of the line ends of slides and word processors. The editor's line numbers do
/// not count them.
pub fn is_soft_break(character: char) -> bool {
    matches!(
        character,
        '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

/// Whether the character takes up no room: a byte order mark, a soft hyphen, a zero-width space, a
/// joiner or a mark of direction.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}'
            | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    )
}

/// Joiners and variation selectors choose how their neighbours are drawn, so a string may well want
/// them.
pub fn shapes_text(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}')
}

/// Whether the text after this character is drawn from right to left, so the line may not read as
/// it is compiled.
pub fn reverses_text(character: char) -> bool {
    matches!(character, '\u{202b}' | '\u{202e}' | '\u{2067}')
}

/// Unicode counts these as letters, and draws them as spaces.
pub fn is_filler(character: char) -> bool {
    matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}')
}

/// Spells a character as `U+200B`.
pub fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}

/// The letters that a typesetter's ligature stands for.
pub fn ligature(character: char) -> Option<&'static str> {
    let index = u32::from(character).checked_sub(0xFB00)?;
    ["ff", "fi", "fl", "ffi", "ffl", "st", "st"]
        .get(index as usize)
        .copied()
}

/// What a full-width or typographic character was probably meant to be.
pub fn plain_form(character: char) -> Option<String> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let code = u32::from(character);
    let plain = match character {
        '！'..='～' => return char::from_u32(code - FULL_WIDTH_OFFSET).map(String::from),
        // An equation editor has alphabets in bold, italic and so on. Each has the capitals and
        // then the small letters.
        '\u{1d400}'..='\u{1d6a3}' => {
            return ('A'..='Z')
                .chain('a'..='z')
                .nth((code as usize - 0x1d400) % 52)
                .map(String::from);
        }
        '\u{1d7ce}'..='\u{1d7ff}' => {
            return char::from_digit((code - 0x1d7ce) % 10, 10).map(String::from);
        }
        'ℎ' => "h",
        '“' | '”' | '„' | '″' => "\"",
        '‘' | '’' | '′' | '´' => "'",
        '‐'..='―' | '−' | '﹣' => "-",
        '【' => "[",
        '】' => "]",
        '《' | '〈' | '⟨' | '‹' => "<",
        '》' | '〉' | '⟩' | '›' => ">",
        '。' => ".",
        '、' | '‚' => ",",
        '\u{37e}' => ";",
        '∶' => ":",
        '×' | '∗' => "*",
        '÷' | '⁄' | '∕' => "/",
        '∣' => "|",
        'ˆ' => "^",
        '˜' | '∼' => "~",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '→' => "->",
        '…' => "...",
        _ => return None,
    };
    Some(plain.to_owned())
}

/// The Latin letter that a Cyrillic or Greek one cannot be told from.
pub fn latin_twin(character: char) -> Option<char> {
    const FOREIGN: &str = "аеорсухіјѕАВЕКМНОРСТХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
    const LATIN: &str = "aeopcyxijsABEKMHOPCTXIJSoABEZHIKMNOPTYX";
    FOREIGN
        .chars()
        .zip(LATIN.chars())
        .find(|(foreign, _)| *foreign == character)
        .map(|(_, latin)| latin)
}
