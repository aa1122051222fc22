//! What spreadsheets, forms and chats add to the text that a person typed.

use lockstep_typed::is_invisible;

/// The marks that may open and close a cell to keep it text. The first pair that fits is taken off.
const GUARDS: [(&str, &str); 7] = [
    ("=\"", "\""),
    ("\"", "\""),
    ("'", "'"),
    ("'", ""),
    ("‘", ""),
    ("’", ""),
    ("`", ""),
];

/// A cell without invisible marks, outer spaces, or the guard that keeps it text: `'007`, ``
/// `007 `` or `="007"`.
pub fn unguarded(cell: &str) -> String {
    let visible: String = cell.chars().filter(|found| !is_invisible(*found)).collect();
    let text = visible.trim();
    if text.contains('\n') {
        return text.to_owned();
    }
    for (opening, closing) in GUARDS {
        if let Some(rest) = text.strip_prefix(opening)
            && let Some(inner) = rest.strip_suffix(closing)
            && !inner.contains('"')
        {
            return inner.trim().to_owned();
        }
    }
    text.to_owned()
}

/// Whether the text has a digit of any kind, such as a full-width one.
pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}
