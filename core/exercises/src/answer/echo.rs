//! What an answer may repeat from its question without saying anything new.
//!
//! A number in an answer is an echo if the question has the same number among like words. How alike
//! the words are is the echo's fit: the count of tokens that agree, going outwards from the number
//! on both sides.

use super::numerals::Comma;
use super::tokens::{Kind, Token, has_role, tokens};
use super::vocabulary::Role;
use std::collections::BTreeSet;

/// How many words on each side of a number are compared with the question's.
const CONTEXT: usize = 6;
const INTERROGATIVES: [&str; 4] = ["many", "多少", "几", "幾"];
/// What a job needs is the least that will do, so these words ask for a minimum.
const NEEDS: [&str; 3] = ["需", "需要", "need"];

/// A question's text in each of its languages, one after another.
#[derive(Default)]
pub struct Wording {
    tokens: Vec<Token>,
    words: BTreeSet<String>,
    /// Each word that negates or hedges, with the word after it, as in `no element`. An answer may
    /// repeat such a phrase.
    harmless: BTreeSet<[String; 2]>,
    /// The units that could change a number's size.
    scales: BTreeSet<String>,
    asks_for_least: bool,
    asks_for_most: bool,
}

/// A number of an answer that repeats one of the question's.
#[derive(Clone, Copy)]
pub struct Echo {
    /// The index of the number among the question's tokens.
    pub given: usize,
    /// How many of the words around it agree.
    pub fit: usize,
}

impl Wording {
    pub fn new(texts: &[String]) -> Self {
        let tokens = tokens(&texts.join("\n"), Comma::Thousands);
        let mut wording = Self::default();
        for (at, token) in tokens.iter().enumerate() {
            if !token.is_word() {
                continue;
            }
            wording.words.insert(token.text.clone());
            if token.is(Role::Scale) {
                wording.scales.insert(token.text.clone());
            }
            if token.casts_doubt()
                && let Some(next) = tokens.get(at + 1)
                && next.is_word()
            {
                wording.harmless.insert(phrase(token, next));
            }
        }
        let says_need = NEEDS.iter().any(|word| wording.words.contains(*word));
        wording.asks_for_least = says_need || has_role(&tokens, Role::AtLeast);
        wording.asks_for_most = has_role(&tokens, Role::AtMost);
        wording.tokens = tokens;
        wording
    }

    /// Whether the question plainly asks about blocking, so that `it blocks` is a yes.
    /// `Is it non-blocking?` does not.
    pub fn asks_if_blocked(&self) -> bool {
        let asked = self.asked();
        let has = |role| asked.iter().any(|sentence| has_role(sentence, role));
        has(Role::Blocks) && !has(Role::Negation) && !has(Role::Passes)
    }

    /// The sentences of the question that end in a question mark, or else all of it.
    fn asked(&self) -> Vec<&[Token]> {
        let ends_sentence = |token: &Token| token.is_one_of(&[".", "?"]);
        let mut asked = Vec::new();
        for sentence in self.tokens.split_inclusive(ends_sentence) {
            if sentence.last().is_some_and(|last| last.text == "?") {
                asked.push(sentence);
            }
        }
        if asked.is_empty() {
            asked.push(&self.tokens);
        }
        asked
    }

    pub fn has_word(&self, token: &Token) -> bool {
        self.words.contains(&token.text)
    }

    pub fn has_number(&self, value: f64) -> bool {
        self.tokens.iter().any(|token| token.value() == Some(value))
    }

    /// Whether some word of `answer` denies or hedges it. The question's own `without chaining`
    /// does not.
    pub fn is_in_doubt(&self, answer: &[Token]) -> bool {
        for (at, token) in answer.iter().enumerate() {
            if !token.casts_doubt() {
                continue;
            }
            let is_harmless = |next| self.harmless.contains(&phrase(token, next));
            if !answer.get(at + 1).is_some_and(is_harmless) {
                return true;
            }
        }
        false
    }

    /// Whether every word of `answer` leaves its numbers as they are.
    pub fn allows(&self, answer: &[Token]) -> bool {
        answer.iter().all(|token| match token.kind {
            Kind::Word(Role::Unknown | Role::Percent | Role::Parts) => self.has_word(token),
            // Where a question names two such units, either might be the one that it asks for.
            Kind::Word(Role::Scale) => self.scales.len() == 1 && self.has_word(token),
            Kind::Word(Role::AtLeast) => self.asks_for_least,
            Kind::Word(Role::AtMost) => self.asks_for_most,
            _ => true,
        })
    }

    /// The number of the question that `answer[at]` repeats, in like words.
    pub fn echo(&self, answer: &[Token], at: usize) -> Option<Echo> {
        let mut best: Option<Echo> = None;
        for (given, token) in self.tokens.iter().enumerate() {
            if token.kind != answer[at].kind {
                continue;
            }
            let fit = self.fit(given, answer, at);
            if best.is_none_or(|best| fit >= best.fit) {
                best = Some(Echo { given, fit });
            }
        }
        // The 5 of `5 → 7` is an echo, though no word around it agrees.
        let is_source = answer.get(at + 1).is_some_and(Token::leads_to);
        best.filter(|best| best.fit > 0 || is_source)
    }

    /// Whether `answer[at]` stands where the question asks `how many`, at least as well as where it
    /// gives a number.
    pub fn is_in_place_of_question(&self, answer: &[Token], at: usize) -> bool {
        let fit_to_match = self.echo(answer, at).map_or(0, |echo| echo.fit).max(1);
        let mut question = self.tokens.iter().enumerate();
        question.any(|(place, token)| {
            token.is_one_of(&INTERROGATIVES) && self.fit(place, answer, at) >= fit_to_match
        })
    }

    /// How well the words around `answer[at]` agree with those around the question's number at
    /// `given`.
    pub fn fit(&self, given: usize, answer: &[Token], at: usize) -> usize {
        let before = agreement(answer[..at].iter().rev(), self.tokens[..given].iter().rev());
        let after = agreement(answer[at + 1..].iter(), self.tokens[given + 1..].iter());
        before + after
    }
}

fn phrase(first: &Token, second: &Token) -> [String; 2] {
    [first.text.clone(), second.text.clone()]
}

/// How many tokens two texts start with alike. The answer may leave out the question's first, as
/// `from 3` does of `from node 3`, but then it counts as one at most.
fn agreement<'a>(
    answer: impl Iterator<Item = &'a Token>,
    question: impl Iterator<Item = &'a Token>,
) -> usize {
    let answer: Vec<&Token> = answer
        .take(CONTEXT)
        .take_while(|token| token.kind != Kind::Stop)
        .collect();
    let question: Vec<&Token> = question.take(CONTEXT).collect();
    let alike = |skipped| {
        let pairs = answer.iter().zip(question.iter().skip(skipped));
        let agreeing = pairs.take_while(|(ours, theirs)| ours.text == theirs.text);
        agreeing.count()
    };
    alike(0).max(alike(1).min(1))
}
