//! The course, as `web/build/learn.ts` files it in the catalog.
//!
//! An entry is the messages that share the start of a key, and a list is numbered from 0:
//!
//! | Entry | Its parts |
//! |---|---|
//! | `lesson.<lab>` | `topics`, and a list of stops with `title`, `predict`, `link` and `why` |
//! | `term.<n>` | its name in each language, `meaning` and `lab` |
//! | `book.<n>` | `title`, and a list of errata with `claim`, `link` and `why` |

use lockstep_protocol::{Catalog, LabId, Named};

pub struct Entry<'a> {
    catalog: &'a Catalog,
    key: String,
}

impl<'a> Entry<'a> {
    /// One of the entry's texts. The build has filled in its figures, so it is no template.
    pub fn part(&self, name: &str) -> &'a str {
        let text = self.catalog.0.get(&[&self.key, name].join("."));
        text.map_or("", String::as_str)
    }

    /// The entries under this one, up to the first that lacks the part `required`.
    fn list(&self, required: &str) -> Vec<Self> {
        let mut entries = Vec::new();
        loop {
            let entry = Self {
                catalog: self.catalog,
                key: format!("{}.{}", self.key, entries.len()),
            };
            if entry.part(required).is_empty() {
                return entries;
            }
            entries.push(entry);
        }
    }

    /// The stops of a lesson, or the errata of a book. Each has a link to a run.
    pub fn demonstrations(&self) -> Vec<Self> {
        self.list("link")
    }
}

fn entry<'a>(catalog: &'a Catalog, key: &str) -> Entry<'a> {
    Entry {
        catalog,
        key: key.to_owned(),
    }
}

pub fn lesson(catalog: &Catalog, lab: LabId) -> Entry<'_> {
    entry(catalog, &["lesson.", lab.name()].concat())
}

pub fn terms(catalog: &Catalog) -> Vec<Entry<'_>> {
    entry(catalog, "term").list("meaning")
}

pub fn books(catalog: &Catalog) -> Vec<Entry<'_>> {
    entry(catalog, "book").list("title")
}

/// The place of a lab's lesson in the whole course, from 0.
pub fn place_of(lab: LabId) -> usize {
    let place = LabId::ALL.iter().position(|&other| other == lab);
    place.unwrap_or_default()
}
