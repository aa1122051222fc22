//! Puts messages into words.
//!
//! Templates hold `{name}` for an argument, `{name|one|many}` for a plural, `{name:data}` for a
//! number that keeps its digits, and `*stars*` for emphasis.

use crate::{Arg, Msg, number};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The templates of one language, by key.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Catalog(pub BTreeMap<String, String>);

/// A stretch of a sentence, which is emphasised or not.
#[derive(Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub strong: bool,
}

impl Catalog {
    /// Marks a missing key or argument, so that tests and readers notice it.
    pub const MISSING: char = '⁇';

    /// The key of a line of an example's comment is this, and then the line in English.
    pub const COMMENT: &str = "comment:";

    pub fn text(&self, message: &Msg) -> String {
        self.spans(message)
            .into_iter()
            .map(|span| span.text)
            .collect()
    }

    pub fn spans(&self, message: &Msg) -> Vec<Span> {
        let Some(template) = self.0.get(&*message.key) else {
            return vec![Span {
                text: format!("{}{}", Self::MISSING, message.key),
                strong: false,
            }];
        };
        let span = |(index, part)| Span {
            text: self.fill(part, message),
            strong: index % 2 == 1,
        };
        template.split('*').enumerate().map(span).collect()
    }

    pub fn value(&self, value: &Arg) -> String {
        match value {
            Arg::Number(value) => number::readable(*value),
            Arg::Percent(share) => number::percent(*share),
            Arg::Text(text) => text.clone(),
            Arg::Msg(message) => self.text(message),
        }
    }

    /// A built-in program, with each comment that this language has a translation of. Lines and
    /// code stay where they are.
    pub fn translate_comments(&self, program: &str) -> String {
        let mut translated = String::new();
        for line in program.split_inclusive('\n') {
            let content = line.trim_end();
            match self.split_at_comment(content) {
                Some((code, comment)) => translated.extend([code, comment, &line[content.len()..]]),
                None => translated += line,
            }
        }
        translated
    }

    /// The line up to the words of its comment, and their translation. The signs that start a
    /// comment are also found in code, so each place is tried until one has a translation.
    fn split_at_comment<'a>(&'a self, line: &'a str) -> Option<(&'a str, &'a str)> {
        for (index, pair) in line.as_bytes().windows(2).enumerate() {
            if matches!(pair, [b'/' | b';' | b'#', b' ']) {
                let (code, english) = line.split_at(index + pair.len());
                if let Some(comment) = self.0.get(&[Self::COMMENT, english].concat()) {
                    return Some((code, comment));
                }
            }
        }
        None
    }

    fn fill(&self, template: &str, message: &Msg) -> String {
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (slot, after) = piece.split_once('}').unwrap_or((piece, ""));
            text += &self.slot(slot, message);
            text += after;
        }
        text
    }

    /// The text that takes the place of `{slot}`.
    fn slot(&self, slot: &str, message: &Msg) -> String {
        let (name, forms) = slot.split_once('|').unwrap_or((slot, ""));
        let data_name = name.strip_suffix(":data");
        let name = data_name.unwrap_or(name);
        let Some(value) = message.arg(name) else {
            return format!("{}{name}", Self::MISSING);
        };
        match (value, forms.split_once('|')) {
            (Arg::Number(1.0), Some((one, _))) => one.to_owned(),
            (_, Some((_, many))) => many.to_owned(),
            (Arg::Number(value), None) if data_name.is_some() => number::data(*value),
            _ => self.value(value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::msg;

    #[test]
    fn arguments_are_never_read_as_templates() {
        let catalog = Catalog([("key".into(), "*{n} {n|step|steps}* to {place}".into())].into());
        let spans = catalog.spans(&msg!("key", n = 1, place = "*{n}*"));
        assert_eq!(
            spans[1],
            Span {
                text: "1 step".into(),
                strong: true
            }
        );
        assert_eq!(
            spans[2],
            Span {
                text: " to *{n}*".into(),
                strong: false
            }
        );
        assert_eq!(catalog.text(&msg!("key", n = 7)), "7 steps to ⁇place");
    }
}
