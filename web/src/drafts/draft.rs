//! One version of the user's work as it is stored: what opens it again, and what tells it from the
//! others.

use super::work::{self, Text, Work};
use lockstep_protocol::Edit;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const EXCERPT_LINES: usize = 45;
/// The excerpt starts this many lines above the change, so that a start which drafts share is seen
/// to be shared.
const LINES_ABOVE: usize = 15;
const LINE_CHARACTERS: usize = 90;
/// A change further into a long line than this is brought into sight.
const CHARACTERS_BEFORE: usize = 40;

/// The `Draft` of `web/js/keeping/drafts.ts`. Only the id, the time and the link must be there.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub id: String,
    /// The time of the last change, in milliseconds since 1970.
    pub time: f64,
    pub link: String,
    /// The edits to make once the link is open.
    pub edits: Vec<Edit>,
    /// The fingerprint of the link that the lab had been opened with.
    pub origin: String,
    /// The fingerprint of the user's own texts.
    pub texts: String,
    pub settings: Vec<Edit>,
    /// The user's text that was changed last, if there is any.
    pub excerpt: Option<Excerpt>,
}

/// The lines around the last change to a text.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Excerpt {
    /// The field's key, or the file's name.
    pub name: String,
    /// The lines in the whole text, or 0 if that is not known.
    pub line_count: usize,
    /// The number of the first of `lines`, from 1.
    pub first_line: usize,
    pub lines: Vec<String>,
    /// The index in `lines` of the one that was changed last.
    pub changed: usize,
    /// The index in `lines` of the one that best tells this draft from the others.
    #[serde(skip)]
    pub telling: usize,
}

fn name_and_value(text: &Text) -> [&str; 2] {
    [&text.name, &text.value]
}

impl Draft {
    pub fn new(id: String, time: f64, work: &Work, origin: &str) -> Self {
        let latest = work.own_texts().find(|text| text.changed_at.is_some());
        Self {
            id,
            time,
            link: work.link.clone(),
            edits: work.edits.clone(),
            origin: origin.to_owned(),
            texts: work::fingerprint(work.own_texts().flat_map(name_and_value)),
            settings: work.settings.clone(),
            excerpt: latest.or(work.own_texts().last()).map(Excerpt::of),
        }
    }

    /// Whether opening this draft would give exactly this work.
    pub fn opens(&self, work: &Work) -> bool {
        self.link == work.link && self.edits == work.edits
    }

    /// Whether the other draft holds the same text, or else nothing but the same settings.
    pub fn supersedes(&self, other: &Self) -> bool {
        let has_same_text = self.excerpt.is_some() && other.texts == self.texts;
        has_same_text || (other.link == self.link && other.edits == self.edits)
    }

    /// How much would be lost with this draft, in lines of text.
    pub fn weight(&self) -> usize {
        match &self.excerpt {
            None => 0,
            Some(excerpt) if excerpt.line_count == 0 => usize::MAX,
            Some(excerpt) => excerpt.line_count,
        }
    }
}

impl Excerpt {
    fn of(text: &Text) -> Self {
        let before = &text.value.as_bytes()[..text.changed_at.unwrap_or(0)];
        let changed_line = line_breaks(before);
        let last_break = before.iter().rposition(|&byte| byte == b'\n');
        let changed_column = before.len() - last_break.map_or(0, |offset| offset + 1);

        let skipped = changed_line.saturating_sub(LINES_ABOVE);
        let from_first = text.value.lines().enumerate().skip(skipped);
        let mut lines = Vec::new();
        for (index, line) in from_first.take(EXCERPT_LINES) {
            let is_changed = index == changed_line;
            lines.push(clipped(line, if is_changed { changed_column } else { 0 }));
        }
        Self {
            name: text.name.clone(),
            line_count: line_breaks(text.value.trim_end().as_bytes()) + 1,
            first_line: skipped + 1,
            lines,
            changed: changed_line - skipped,
            telling: 0,
        }
    }

    pub fn telling_line(&self) -> &str {
        self.lines.get(self.telling).map_or("", String::as_str)
    }
}

fn line_breaks(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

/// As much of a line as is worth showing, with the byte at `column` in it.
fn clipped(line: &str, column: usize) -> String {
    let position = line
        .char_indices()
        .take_while(|&(offset, _)| offset < column)
        .count();
    let is_long = line.chars().nth(LINE_CHARACTERS).is_some();
    let skipped = if is_long {
        position.saturating_sub(CHARACTERS_BEFORE)
    } else {
        0
    };
    let mut rest = line.chars().skip(skipped);
    let shown: String = rest.by_ref().take(LINE_CHARACTERS).collect();
    let start = if skipped > 0 { "…" } else { "" };
    let end = if rest.next().is_some() { "…" } else { "" };
    [start, shown.trim_end(), end].concat()
}

/// Gives each draft the line that the fewest others have. Of equally rare lines, it takes the one
/// that was changed last, or the nearest after it.
pub fn tell_apart(drafts: &mut [Draft]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for excerpt in drafts.iter().flat_map(|draft| &draft.excerpt) {
        for line in &excerpt.lines {
            *counts.entry(line.clone()).or_default() += 1;
        }
    }
    // Every C program starts with the same includes.
    let says_something =
        |line: &str| line.contains(char::is_alphanumeric) && !line.starts_with("#include");
    for excerpt in drafts.iter_mut().flat_map(|draft| &mut draft.excerpt) {
        let lines = &excerpt.lines;
        let changed = excerpt.changed.min(lines.len());
        let nearest_first = (changed..lines.len()).chain((0..changed).rev());
        let rarest = nearest_first
            .filter(|&index| says_something(&lines[index]))
            .min_by_key(|&index| counts[&lines[index]]);
        excerpt.telling = rarest.unwrap_or(0);
    }
}
