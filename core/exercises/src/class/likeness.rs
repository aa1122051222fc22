//! Which question a heading is about, going by its words.

use crate::answer::{is_letter, stem};
use crate::catalogue::entries;
use crate::question::Question;
use crate::sheet::OWN;
use crate::wordings::{templates, wordings};
use lockstep_typed::normalised;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// The share of a heading's terms that a question must have.
const ENOUGH: f64 = 0.75;
/// A heading with this many terms is a sentence, and no mere unit.
const SENTENCE_TERMS: usize = 5;
const COMMON_WORDS: [&str; 12] = [
    "the", "what", "how", "and", "you", "your", "for", "many", "answer", "question", "doe", "nbsp",
];

/// A text's English stems, and its pairs of Chinese characters.
#[derive(PartialEq)]
struct Terms(BTreeSet<String>);

impl Terms {
    fn of(text: &str) -> Self {
        let text = normalised(text);
        let stems = text.split(|found| !is_letter(found)).map(stem);
        let mut terms: BTreeSet<String> = stems
            .filter(|word| word.len() >= 3 && !COMMON_WORDS.contains(word))
            .map(str::to_owned)
            .collect();
        let characters: Vec<char> = text.chars().collect();
        let is_chinese = |found: &char| found.is_alphabetic() && !is_letter(*found);
        terms.extend(
            characters
                .windows(2)
                .filter(|pair| pair.iter().all(is_chinese))
                .map(String::from_iter),
        );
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
    fn named(id: &'static str) -> Self {
        let texts = [
            vec![id.to_owned()],
            templates("exercises.title", id),
            templates("exercises.ask", id),
        ];
        Self {
            id,
            texts: texts.concat().iter().map(|text| Terms::of(text)).collect(),
        }
    }

    /// The share of the heading's terms that this has; or more than 1, if the heading is the whole of one of its texts.
    fn likeness(&self, heading: &Terms) -> f64 {
        if heading.0.is_empty() {
            return 0.0;
        }
        if self.texts.contains(heading) {
            return 2.0;
        }
        let shared = heading
            .0
            .iter()
            .filter(|term| self.texts.iter().any(|text| text.0.contains(*term)));
        shared.count() as f64 / heading.0.len() as f64
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum About {
    /// The question at `index` on the worksheet. A heading that is a whole sentence leaves no doubt of it.
    Question {
        index: usize,
        is_sure: bool,
    },
    /// An exercise that is not on the worksheet.
    Another(&'static str),
    Unknown,
}

pub struct Topics(Vec<Known>);

impl Topics {
    pub fn new(questions: &[Question]) -> Self {
        let known = |question: &Question| match question.id {
            OWN => Known {
                id: OWN,
                texts: wordings(&question.text)
                    .iter()
                    .map(|text| Terms::of(text))
                    .collect(),
            },
            id => Known::named(id),
        };
        Self(questions.iter().map(known).collect())
    }

    pub fn about(&self, heading: &str) -> About {
        let terms = Terms::of(heading);
        let is_sentence = terms.0.len() >= SENTENCE_TERMS;
        let likenesses: Vec<f64> = self.0.iter().map(|known| known.likeness(&terms)).collect();
        let best = likenesses.iter().copied().fold(0.0, f64::max);
        // A word or two, such as `Efficiency`, may well head a question of the lecturer's own.
        let has_own = self.0.iter().any(|known| known.id == OWN);
        let is_another = |known: &&Known| {
            let likeness = known.likeness(&terms);
            let is_its_name = likeness > 1.0 && best < ENOUGH && !has_own;
            likeness > best && (is_its_name || is_sentence && likeness >= 0.9)
        };
        let others = CATALOGUE.iter().filter(is_another);
        if let Some(other) =
            others.max_by(|one, other| one.likeness(&terms).total_cmp(&other.likeness(&terms)))
        {
            return About::Another(other.id);
        }
        let mut likest = (0..likenesses.len()).filter(|&index| likenesses[index] == best);
        match (likest.next(), likest.next()) {
            (Some(index), None) if best >= ENOUGH => About::Question {
                index,
                is_sure: is_sentence || best > 1.0,
            },
            _ => About::Unknown,
        }
    }
}
