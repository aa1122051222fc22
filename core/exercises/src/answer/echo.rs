//! What an answer may repeat from its question without saying anything new.

use super::numerals::Comma;
use super::tokens::{Kind, Token, tokens};
use super::vocabulary::Role;
use std::collections::BTreeSet;

/// How many words on each side of a number are compared with the question's.
const CONTEXT: usize = 6;
const INTERROGATIVES: [&str; 4] = ["many", "多少", "几", "幾"];

/// A question's text in each of its languages, one after another.
#[derive(Default)]
pub struct Wording {
    tokens: Vec<Token>,
    words: BTreeSet<String>,
    /// Each word that negates or hedges, with the word after it, as in `no element`.
    harmless: BTreeSet<(String, String)>,
    /// The units that could change a number's size.
    scales: BTreeSet<String>,
    asks_for_least: bool,
    asks_for_most: bool,
}

/// A number of an answer that repeats one of the question's.
#[derive(Clone, Copy)]
pub struct Echo {
    /// Its place in the question.
    pub given: usize,
    /// How many of the words around it agree.
    pub fit: usize,
}

impl Wording {
    pub fn new(texts: &[String]) -> Self {
        let mut wording = Self {
            tokens: tokens(&texts.join("\n"), Comma::Thousands),
            ..Self::default()
        };
        for (at, token) in wording.tokens.iter().enumerate() {
            let Kind::Word(role) = token.kind else {
                continue;
            };
            wording.words.insert(token.text.clone());
            let next = wording.tokens.get(at + 1).filter(|next| next.is_word());
            match (role, next) {
                (Role::Doubt | Role::Negation, Some(next)) => {
                    wording
                        .harmless
                        .insert((token.text.clone(), next.text.clone()));
                }
                (Role::Scale, _) => {
                    wording.scales.insert(token.text.clone());
                }
                (Role::AtLeast, _) => wording.asks_for_least = true,
                (Role::AtMost, _) => wording.asks_for_most = true,
                _ => {}
            }
        }
        // What a job needs is the least that will do.
        wording.asks_for_least |= ["需", "需要", "need"]
            .iter()
            .any(|word| wording.words.contains(*word));
        wording
    }

    /// The sentences of the question that end in a question mark, or else all of it.
    pub fn asked(&self) -> Vec<&Token> {
        let ends_sentence = |token: &Token| matches!(&*token.text, "." | "?");
        let sentences = self.tokens.split_inclusive(ends_sentence);
        let asked: Vec<&Token> = sentences
            .filter(|sentence| sentence.last().is_some_and(|last| last.text == "?"))
            .flatten()
            .collect();
        if asked.is_empty() {
            self.tokens.iter().collect()
        } else {
            asked
        }
    }

    pub fn has_word(&self, token: &Token) -> bool {
        self.words.contains(&token.text)
    }

    pub fn has_number(&self, value: f64) -> bool {
        self.tokens.iter().any(|token| token.value() == Some(value))
    }

    /// Whether some word of `answer` denies or hedges it. The question's own `without chaining` does not.
    pub fn is_in_doubt(&self, answer: &[Token]) -> bool {
        answer
            .iter()
            .enumerate()
            .any(|(at, token)| match token.kind {
                Kind::Word(Role::Doubt | Role::Negation) => {
                    !answer.get(at + 1).is_some_and(|next| {
                        self.harmless
                            .contains(&(token.text.clone(), next.text.clone()))
                    })
                }
                _ => false,
            })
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
        let places =
            (0..self.tokens.len()).filter(|&given| self.tokens[given].kind == answer[at].kind);
        let echoes = places.map(|given| Echo {
            given,
            fit: self.fit(given, answer, at),
        });
        let best = echoes.max_by_key(|echo| echo.fit)?;
        let is_source = answer.get(at + 1).is_some_and(Token::leads_to);
        (best.fit > 0 || is_source).then_some(best)
    }

    /// Whether `answer[at]` stands where the question asks `how many`, at least as well as where it gives a number.
    pub fn is_in_place_of_question(&self, answer: &[Token], at: usize) -> bool {
        let echo = self.echo(answer, at).map_or(0, |echo| echo.fit);
        let asks = |place: &usize| INTERROGATIVES.contains(&&*self.tokens[*place].text);
        (0..self.tokens.len())
            .filter(asks)
            .any(|place| self.fit(place, answer, at) >= echo.max(1))
    }

    /// How well the words around `answer[at]` agree with those around the question's number at `given`.
    pub fn fit(&self, given: usize, answer: &[Token], at: usize) -> usize {
        let before = agreement(answer[..at].iter().rev(), self.tokens[..given].iter().rev());
        before + agreement(answer[at + 1..].iter(), self.tokens[given + 1..].iter())
    }
}

/// How many tokens two texts start with alike. The answer may leave the first out, as `from 3` does of `from node 3`.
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
        pairs
            .take_while(|(ours, theirs)| ours.text == theirs.text)
            .count()
    };
    alike(0).max(alike(1).min(1))
}
