//! What a teaching machine printed, as text that can be read in a narrow pane and copied.

use lockstep_protocol::{Body, MOST_OUTPUT_BYTES, Msg, Note, Panel, Printed, Width, msg, number};

/// A list is broken into lines of about this many characters.
const LINE_LENGTH: usize = 52;
/// Each value takes at least two bytes of the text.
const MOST_VALUES: usize = MOST_OUTPUT_BYTES / 2;

/// A panel of text. `hidden` says what was left out.
pub fn panel(id: &'static str, title: Msg, text: String, hidden: Option<Msg>) -> Panel {
    let mut notes = Vec::from_iter(hidden.map(Note::from));
    let mut printed = Vec::new();
    if text.is_empty() {
        notes.push(msg!("dock.no-output").into());
    } else {
        printed.push(Printed {
            text,
            stderr: false,
        });
    }
    Panel {
        notes,
        ..Panel::new(id, title, Width::Full, Body::Output(printed))
    }
}

/// The panel `output`. Each list starts a line, and a long one is set in columns.
pub fn lists<'a>(lists: impl Iterator<Item = &'a [f64]>) -> Panel {
    let mut text = String::new();
    let mut shown = 0;
    let mut all = 0;
    for list in lists {
        all += list.len();
        if text.len() < MOST_OUTPUT_BYTES {
            shown += write_list(&mut text, list);
        }
    }
    let hidden = (shown < all).then(|| msg!("code.truncated", shown, all));
    panel("output", msg!("code.output"), text, hidden)
}

/// A value with the digits that tables give it, and no signs that would spoil it for pasting.
fn word(value: f64) -> String {
    number::data(value).replace('−', "-").replace(',', "")
}

/// Returns how many of the values there was room for.
fn write_list(text: &mut String, list: &[f64]) -> usize {
    let values = list.iter().take(MOST_VALUES);
    let words: Vec<String> = values.map(|&value| word(value)).collect();
    let widest = words
        .iter()
        .map(|word| word.chars().count())
        .max()
        .unwrap_or(0);
    // A power of two keeps the rows of most matrices together.
    let across = 1 << (LINE_LENGTH / (widest + 1)).clamp(1, 8).ilog2();
    let width = if words.len() > across { widest } else { 0 };
    let mut written = 0;
    for row in words.chunks(across) {
        if text.len() >= MOST_OUTPUT_BYTES {
            break;
        }
        let cells = row.iter().map(|word| format!("{word:>width$}"));
        *text += &crate::joined(cells, " ");
        text.push('\n');
        written += row.len();
    }
    written
}
