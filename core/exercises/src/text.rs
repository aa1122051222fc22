//! What spreadsheets, forms and chats add to the text that a person typed.

use lockstep_typed::is_invisible;

/// A cell without invisible marks, outer spaces, or the guard that keeps it text: `'007`, `` `007 `` or `="007"`.
pub fn unguarded(cell: &str) -> String {
    let visible: String = cell.chars().filter(|found| !is_invisible(*found)).collect();
    let text = visible.trim();
    if text.contains('\n') {
        return text.to_owned();
    }
    for (open, close) in [
        ("=\"", "\""),
        ("\"", "\""),
        ("'", "'"),
        ("'", ""),
        ("‘", ""),
        ("’", ""),
        ("`", ""),
    ] {
        let inner = text
            .strip_prefix(open)
            .and_then(|rest| rest.strip_suffix(close));
        if let Some(inner) = inner.filter(|inner| !inner.contains('"')) {
            return inner.trim().to_owned();
        }
    }
    text.to_owned()
}

/// Full-width digits count too.
pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}
