//! Templates hold `{name}` for an argument, `{name|one|many}` for a plural, `{name:data}` for a number that keeps its
//! digits, and `*stars*` for emphasis.

use crate::{Arg, Msg, number};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The templates of one language, by key.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Catalog(pub BTreeMap<String, String>);

#[derive(Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub strong: bool,
}

impl Catalog {
    /// Marks a missing key or argument, so that tests and readers notice it.
    pub const MISSING: char = '⁇';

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

    fn fill(&self, template: &str, message: &Msg) -> String {
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (slot, after) = piece.split_once('}').unwrap_or((piece, ""));
            let (name, forms) = slot.split_once('|').unwrap_or((slot, ""));
            let (name, is_data) = name
                .strip_suffix(":data")
                .map_or((name, false), |name| (name, true));
            match (message.arg(name), forms.split_once('|')) {
                (Some(Arg::Number(value)), None) if is_data => text += &number::data(*value),
                (Some(value), Some((one, many))) => {
                    text += if *value == Arg::Number(1.0) {
                        one
                    } else {
                        many
                    }
                }
                (Some(value), None) => text += &self.value(value),
                (None, _) => text += &format!("{}{name}", Self::MISSING),
            }
            text += after;
        }
        text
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
