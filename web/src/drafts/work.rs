//! What the user has in a lab at one moment, and how much of it an edit takes away.

use crate::driver::Driver;
use crate::editor::{Contents, Files};
use lockstep_protocol::{Control, Edit};

/// To lose this many bytes at once, or half of a shorter text, is more than to mend a slip.
const MANY_BYTES: usize = 40;

#[derive(Clone, Default)]
pub struct Work {
    /// The engine's last link. With `edits`, it opens what the form shows.
    pub link: String,
    /// The texts that the engine has not answered for yet.
    pub edits: Vec<Edit>,
    pub texts: Vec<Text>,
    /// The numbers and choices that the user has set.
    pub settings: Vec<Edit>,
}

/// A program, one of its files, or a field of data.
#[derive(Clone)]
pub struct Text {
    /// The field's key, or the file's name.
    pub name: String,
    pub value: String,
    /// The text is the user's, and not an example's.
    pub is_own: bool,
    /// The offset of the latest change, if this is the text that was changed last.
    pub changed_at: Option<usize>,
}

impl Work {
    pub fn of(driver: &Driver) -> Self {
        let mut work = Self {
            link: driver.form.link.clone(),
            edits: driver.unanswered_texts(),
            ..Self::default()
        };
        for field in &driver.form.fields {
            if !field.is_text && field.is_own {
                work.settings.push(Edit::set(&field.key, &field.value));
            } else if field.is_text && field.control != Control::Files {
                let is_unanswered = work.edits.iter().any(|edit| edit.key == field.key);
                let is_own = field.is_own || is_unanswered;
                work.add_text(&field.key, driver.value(field), is_own);
            }
        }
        for file in Files::of(driver).unwrap_or_default().iter() {
            match &file.contents {
                Contents::Text(text) => work.add_text(&file.name, text, true),
                // This is enough to tell that the bytes have been replaced.
                Contents::Bytes { base64 } => {
                    work.add_text(&file.name, &fingerprint([base64.as_str()]), true);
                }
            }
        }
        work
    }

    pub fn add_text(&mut self, name: &str, value: &str, is_own: bool) {
        self.texts.push(Text {
            name: name.to_owned(),
            value: value.to_owned(),
            is_own,
            changed_at: None,
        });
    }

    pub fn own_texts(&self) -> impl Iterator<Item = &Text> {
        self.texts
            .iter()
            .filter(|text| text.is_own && !text.value.trim().is_empty())
    }

    pub fn has_own_text(&self) -> bool {
        self.own_texts().next().is_some()
    }

    /// Notes where this differs from `before`, or else where that was last changed.
    pub fn locate_change(&mut self, before: &Self) {
        let is_unchanged = self.has_texts_of(before);
        for text in &mut self.texts {
            let earlier = before.text(&text.name);
            if is_unchanged {
                text.changed_at = earlier.and_then(|earlier| earlier.changed_at);
            } else if before.value(&text.name) != text.value {
                text.changed_at = Some(common_start(before.value(&text.name), &text.value));
            }
        }
    }

    pub fn has_known_change(&self) -> bool {
        self.texts.iter().any(|text| text.changed_at.is_some())
    }

    pub fn has_texts_of(&self, other: &Self) -> bool {
        let agrees = |text: &Text| self.value(&text.name) == other.value(&text.name);
        self.texts.iter().chain(&other.texts).all(agrees)
    }

    pub fn length(&self) -> usize {
        self.texts.iter().map(|text| text.value.len()).sum()
    }

    /// Whether a good part of some text of the user's is gone from `after`. Comparing two texts
    /// cannot show that one was put in the place of another that is much like it, so `selected`
    /// says how much the user typed or pasted over.
    pub fn loses_text_in(&self, after: &Self, selected: usize) -> bool {
        self.own_texts().any(|text| {
            let remaining = after.value(&text.name);
            if remaining == text.value {
                return false;
            }
            let lost = removed_bytes(&text.value, remaining).max(selected);
            lost >= MANY_BYTES || (lost > 1 && lost >= text.value.len() / 2)
        })
    }

    fn text(&self, name: &str) -> Option<&Text> {
        self.texts.iter().find(|text| text.name == name)
    }

    fn value(&self, name: &str) -> &str {
        self.text(name).map_or("", |text| &text.value)
    }
}

/// A multiply-and-rotate hash over eight bytes at a time, since a text may have millions.
/// Fingerprints are stored, and the standard library's hash may change from one release to the
/// next.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash: u64 = 0;
    let mut add = |word: u64| {
        hash = (hash ^ word)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29)
    };
    for part in parts {
        add(part.len() as u64);
        let (words, rest) = part.as_bytes().as_chunks();
        for word in words {
            add(u64::from_le_bytes(*word));
        }
        for byte in rest {
            add(u64::from(*byte));
        }
    }
    hash.to_string()
}

/// How many bytes two texts share at their start.
fn common_start(before: &str, after: &str) -> usize {
    let pairs = before.bytes().zip(after.bytes());
    pairs.take_while(|(one, other)| one == other).count()
}

/// The length of what lies between the start and the end that `after` shares with `before`.
fn removed_bytes(before: &str, after: &str) -> usize {
    let start = common_start(before, after);
    let before = &before.as_bytes()[start..];
    let after = &after.as_bytes()[start..];
    let backwards = before.iter().rev().zip(after.iter().rev());
    let common_end = backwards.take_while(|(one, other)| one == other).count();
    before.len() - common_end
}
