//! Fitting text. Widths are estimated, since asking the browser would force a layout each time.

/// The height of a line of a picture's text.
pub const LINE: f64 = 17.0;
pub(super) const TYPE_SIZE: f64 = 12.0;

/// A little more than most system fonts need, so that labels never collide.
pub fn text_width(text: &str) -> f64 {
    let mut ems = 0.0;
    for character in text.chars() {
        ems += match character {
            ' ' | '.' | ',' | ':' | 'i' | 'l' | 't' | 'r' | 'f' | '(' | ')' => 0.38,
            '\u{2190}'.. | '%' | 'm' | 'M' | 'W' => 1.0,
            _ => 0.65,
        };
    }
    TYPE_SIZE * ems
}

/// The width of text that has the class `small`.
pub fn small_width(text: &str) -> f64 {
    0.88 * text_width(text)
}

/// The greatest width that any item needs, or 0 if there is none.
pub fn widest<T>(items: &[T], width: impl Fn(&T) -> f64) -> f64 {
    let mut widest = 0.0;
    for item in items {
        widest = width(item).max(widest);
    }
    widest
}

/// Of things that are `pitch` apart, only one in so many has room for a label. It is a power of
/// two.
pub fn label_stride(pitch: f64, needed: f64) -> usize {
    ((needed / pitch).ceil() as usize).next_power_of_two()
}

/// As much of the text as fits, with an ellipsis for the rest.
pub fn clipped(text: &str, room: f64) -> String {
    if text_width(text) <= room {
        return text.to_owned();
    }
    let mut fitting = "";
    for (end, _) in text.char_indices() {
        if text_width(&text[..end]) + TYPE_SIZE > room {
            break;
        }
        fitting = &text[..end];
    }
    [fitting, "…"].concat()
}

/// Breaks text into lines, after a space, an underscore or a Chinese character.
pub fn wrapped(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_inclusive(|character| matches!(character, ' ' | '_' | '\u{3000}'..)) {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) <= room => line.push_str(word),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
