//! Cuts a short list of words into its entries, each with its place.

use super::{excerpt, is_invisible, narrow};
use lockstep_protocol::{Diagnostic, Msg, msg};

/// An entry of a list, with its place.
pub struct Item<'a> {
    pub text: &'a str,
    pub line: usize,
    /// The rest of the line before it.
    before: &'a str,
}

impl Item<'_> {
    /// An error that quotes this entry and says where it is.
    pub fn fault(&self, code: &'static str, message: Msg) -> Diagnostic {
        let (line, column) = (self.line, self.before.chars().count() + 1);
        let problem = message.with("text", excerpt(self.text));
        Diagnostic::error(code, msg!("input.at", line, column, problem)).at(line, column)
    }
}

fn is_gap(character: char) -> bool {
    matches!(
        narrow(character),
        ' ' | '\t' | '\n' | '\r' | ';' | '|' | '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}'
    )
}

/// The entries between commas, spaces, brackets and whatever `also` accepts. Lines end in LF, CRLF or CR.
pub fn items(text: &str, also: fn(char) -> bool) -> impl Iterator<Item = Item<'_>> {
    let bytes = text.as_bytes();
    // The length of the separator at `index`, or 0. Digits skip the slow tests: a list may have millions.
    let separator = move |index: usize| match bytes[index] {
        b'0'..=b'9' => 0,
        b' ' | b',' | b'\n' => 1,
        _ => {
            let character = text.get(index..).and_then(|rest| rest.chars().next());
            character
                .filter(|&found| {
                    !is_invisible(found) && (is_gap(found) || narrow(found) == ',' || also(found))
                })
                .map_or(0, char::len_utf8)
        }
    };
    let (mut index, mut line, mut line_start) = (0, 1, 0);
    std::iter::from_fn(move || {
        while let length @ 1.. = bytes.get(index).map(|_| separator(index))? {
            if bytes[index] == b'\n'
                || (bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n'))
            {
                (line, line_start) = (line + 1, index + 1);
            }
            index += length;
        }
        let start = index;
        while index < bytes.len() && separator(index) == 0 {
            index += 1;
        }
        Some(Item {
            text: text[start..index].trim_matches(is_invisible),
            line,
            before: &text[line_start..start],
        })
    })
    .filter(|item| !item.text.is_empty())
}
