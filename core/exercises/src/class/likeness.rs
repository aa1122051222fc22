//! Which question a heading is about, going by its words.
//!
//! A heading and a question are each taken as a set of terms, and their likeness is the share of
//! the heading's terms that the question has. Every exercise of the catalogue is compared too, so
//! that answers to another worksheet are noticed.

use crate::answer::{is_letter, stem};
use crate::catalogue::entries;
use crate::question::Question;
use crate::sheet::OWN;
use crate::wordings::{templates, wordings};
use lockstep_typed::normalised;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// A question must have this share of a heading's terms for the heading to be about it.
const ENOUGH: f64 = 0.75;
/// An exercise that is not on the worksheet must have this share.
const ENOUGH_FOR_ANOTHER: f64 = 0.9;
/// The likeness of a heading that is the whole of one of a question's texts. It beats any share.
const EXACT: f64 = 2.0;
/// A heading with this many terms is a sentence, and no mere unit.
const SENTENCE_TERMS: usize = 5;
const SHORTEST_TERM: usize = 3;
/// These stems say nothing of a question.
const COMMON_WORDS: [&str; 12] = [
    "the", "what", "how", "and", "you", "your", "for", "many", "answer", "question", "doe", "nbsp",
];

/// A text's English stems, and its pairs of Chinese characters.
#[derive(PartialEq)]
struct Terms(BTreeSet<String>);

impl Terms {
    fn of(text: &str) -> Self {
        let text = normalised(text);
        let mut terms = BTreeSet::new();
        for word in text.split(|mark| !is_letter(mark)).map(stem) {
            if word.len() >= SHORTEST_TERM && !COMMON_WORDS.contains(&word) {
                terms.insert(word.to_owned());
            }
        }
        let characters: Vec<char> = text.chars().collect();
        let is_chinese = |found: &char| found.is_alphabetic() && !is_letter(*found);
        for pair in characters.windows(2) {
            if pair.iter().all(is_chinese) {
                terms.insert(String::from_iter(pair));
            }
        }
        Self(terms)
    }
}

/// A question's name, and its title and text in each language.
struct Known {
    id: &'static str,
    texts: Vec<Terms>,
}

static CATALOGUE: LazyLock<Vec<Known>> =
    LazyLock::new(|| entries().map(|entry| Known::named(entry.id)).collect());

impl Known {
    fn new(id: &'static str, texts: &[String]) -> Self {
        let texts = texts.iter().map(|text| Terms::of(text)).collect();
        Self { id, texts }
    }

    fn named(id: &'static str) -> Self {
        let mut texts = vec![id.to_owned()];
        texts.extend(templates("exercises.title", id));
        texts.extend(templates("exercises.ask", id));
        Self::new(id, &texts)
    }

    /// The share of the heading's terms that this question has, or [`EXACT`].
    fn likeness(&self, heading: &Terms) -> f64 {
        if heading.0.is_empty() {
            return 0.0;
        }
        if self.texts.contains(heading) {
            return EXACT;
        }
        let is_shared = |term: &&String| self.texts.iter().any(|text| text.0.contains(*term));
        let shared = heading.0.iter().filter(is_shared).count();
        shared as f64 / heading.0.len() as f64
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum About {
    /// The question at `index` on the worksheet. A heading that is a whole sentence leaves no doubt
    /// of it.
    Question {
        index: usize,
        is_sure: bool,
    },
    /// An exercise that is not on the worksheet.
    Another(&'static str),
    Unknown,
}

/// The questions of a worksheet, ready to be compared with headings.
pub struct Topics(Vec<Known>);

impl Topics {
    pub fn new(questions: &[Question]) -> Self {
        let known = |question: &Question| match question.id {
            OWN => Known::new(OWN, &wordings(&question.text)),
            id => Known::named(id),
        };
        Self(questions.iter().map(known).collect())
    }

    pub fn about(&self, heading: &str) -> About {
        let terms = Terms::of(heading);
        let is_sentence = terms.0.len() >= SENTENCE_TERMS;
        let likenesses: Vec<f64> = self.0.iter().map(|known| known.likeness(&terms)).collect();
        let best = likenesses.iter().copied().fold(0.0, f64::max);
        if let Some(id) = self.likelier_exercise(&terms, best) {
            return About::Another(id);
        }
        let mut likest = (0..likenesses.len()).filter(|&index| likenesses[index] == best);
        match (likest.next(), likest.next()) {
            (Some(index), None) if best >= ENOUGH => About::Question {
                index,
                is_sure: is_sentence || best == EXACT,
            },
            _ => About::Unknown,
        }
    }

    /// An exercise that the heading is clearly about, and more so than about the worksheet's
    /// `best`.
    fn likelier_exercise(&self, heading: &Terms, best: f64) -> Option<&'static str> {
        let is_sentence = heading.0.len() >= SENTENCE_TERMS;
        // A word or two, such as `Efficiency`, may well head a question of the lecturer's own.
        let has_own = self.0.iter().any(|known| known.id == OWN);
        let mut likeliest = None;
        let mut highest = 0.0;
        for known in CATALOGUE.iter() {
            let likeness = known.likeness(heading);
            let is_its_name = likeness == EXACT && best < ENOUGH && !has_own;
            let is_its_text = is_sentence && likeness >= ENOUGH_FOR_ANOTHER;
            if (is_its_name || is_its_text) && likeness > best && likeness >= highest {
                likeliest = Some(known.id);
                highest = likeness;
            }
        }
        likeliest
    }
}
