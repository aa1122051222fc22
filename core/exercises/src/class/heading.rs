//! What a column's heading says that it holds.
//!
//! | Export | Its headings |
//! |---|---|
//! | Moodle |
//! `Surname, First name, ID number, …, Grade/2.00, Question 1, Response 1, Right answer 1` |
//! | Canvas |
//! `name, id, sis_id, section, …, attempt, 4711: text, 1.0, …, n correct, n incorrect, score` |
//! | Microsoft Forms |
//! `ID, Start time, Completion time, Email, Name, text, Points - text, Feedback - text` |
//! | Google Forms | `Timestamp, Total score, text, text [Score], text [Feedback]` |
//! | 问卷星 | `序号, 提交答卷时间, 所用时间, 来源, 来源详情, 来自IP, 总分, 1、您的学号, 2、text` |
//! | 学习通 | `学号/工号, 学生姓名, 院系, 专业, 班级, 提交时间, …`, under a title |

use super::words::{
    ACCOUNTS, COUNTERS, NAME_PARTS, NAMES, OTHER_PARTS, OTHERS, QUESTION_LABELS, RESPONSE_LABELS,
    SCORE_PARTS, SCORE_WORDS, SEEDS, STUDENT_NUMBER_PARTS, STUDENT_NUMBERS, TIMES, Words, squeezed,
    start_of,
};
use crate::answer::is_letter;
use lockstep_typed::{is_digits, normalised};

/// This joins the two rows of a heading that has two.
pub const SUBHEADING: &str = " › ";
/// A longer heading is a question's text, in which any word may occur.
const MOST_TITLE_CHARACTERS: usize = 24;
/// A tag that an export adds to a question's text, such as `[Score]`, is no longer than this.
const MOST_TAG_CHARACTERS: usize = 10;
/// No English phrase for a student's number has more words.
const LONGEST_PHRASE: usize = 4;
/// These may follow the number that a form puts before a field.
const AFTER_POSITION: [char; 5] = [',', '.', ':', ')', ' '];

/// How sure a heading makes it that its column has the seeds, from the least up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sureness {
    /// `No.` nearly always counts the rows.
    Counter,
    /// `ID` may be the student's number, or an export's own.
    Account,
    StudentNumber,
    Seed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// The column may have the students' numbers or their seeds.
    Student(Sureness),
    Name,
    /// The column says when the row was handed in. Only exports have one.
    Time,
    /// The column has points, feedback, or the right answer.
    Score,
    /// The heading is known, and its column is of no use.
    Other,
    /// The column may have the answers to a question.
    Open,
}

/// A question's number, as in `Q2` or 第2题.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub number: usize,
    /// Moodle has each question's text under `Question 1`, and the answer under `Response 1`.
    pub is_response: bool,
}

pub struct Heading {
    pub subject: Subject,
    pub label: Option<Label>,
    /// The number that a form puts before every field, as in `3、`, or a bare `3`.
    pub position: Option<usize>,
    /// What is left of the heading without those numbers.
    pub text: String,
}

impl Heading {
    pub fn read(cell: &str) -> Self {
        let whole = normalised(start_of(cell));
        let mut text = whole.trim_matches(['*', ' ']);
        let mut position = None;
        let (digits, after_digits) = split_digits(text);
        // Canvas heads a column of points with the question's weight, such as `1.0`.
        let is_weight = after_digits.strip_prefix('.').is_some_and(is_digits);
        let is_set_apart = after_digits.is_empty() || after_digits.starts_with(AFTER_POSITION);
        if !digits.is_empty() && is_set_apart && !is_weight {
            // Canvas puts its own long number of the question there, which is no position.
            if digits.len() <= 2 {
                position = digits.parse().ok();
            }
            text = after_digits.trim_start_matches(AFTER_POSITION);
        }
        let (label, rest) = match split_label(text) {
            Some((label, rest)) => (Some(label), rest),
            None => (None, text),
        };
        let subject = if is_weight || is_score(text, rest) {
            Subject::Score
        } else {
            subject(rest, label)
        };
        Self {
            subject,
            label,
            position,
            text: rest.to_owned(),
        }
    }

    /// Whether this could hardly be anything but a heading.
    pub fn is_known(&self) -> bool {
        self.subject != Subject::Open || self.label.is_some()
    }

    pub fn label_number(&self) -> Option<usize> {
        self.label.map(|label| label.number)
    }
}

/// Whether a heading is short enough to be a column's title, and not a question's text.
pub fn is_short(heading: &str) -> bool {
    heading.chars().count() <= MOST_TITLE_CHARACTERS
}

/// Whether a heading ends in a word such as `answer`.
pub fn is_response(heading: &str) -> bool {
    RESPONSE_LABELS.ends(heading)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The label that a heading starts with, and what follows it.
fn split_label(text: &str) -> Option<(Label, &str)> {
    RESPONSE_LABELS
        .iter()
        .chain(QUESTION_LABELS.iter())
        .find_map(|word| {
            let after_word = text
                .strip_prefix(word)?
                .trim_start_matches([' ', '.', '#', '_', '-']);
            let (number, rest) = split_number(after_word)?;
            let rest = rest
                .trim_start_matches(['题', '題'])
                .trim_start_matches([',', '.', ':', '_', '-', ' ']);
            let is_response = RESPONSE_LABELS.has(word) || is_response(rest);
            Some((
                Label {
                    number,
                    is_response,
                },
                rest,
            ))
        })
}

/// The number that a text starts with, in digits or as in 二题, and what follows it.
fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_digits(text);
    if let Ok(number) = digits.parse() {
        return Some((number, rest));
    }
    for (numeral, number) in "一二三四五六七八九十".chars().zip(1..) {
        if let Some(rest) = text.strip_prefix(numeral) {
            return Some((number, rest.strip_prefix(['题', '題'])?));
        }
    }
    None
}

/// Whether the heading is that of a column of points or feedback. `rest` is what follows the label
/// in `text`.
fn is_score(text: &str, rest: &str) -> bool {
    // Moodle has `Q. 1 /1.00`.
    let is_out_of = rest.starts_with('/') && rest.len() < text.len();
    // What is in brackets, as in `Q1 (2 points)`, only gives a question's weight.
    is_out_of || has_score_tag(text) || (is_short(rest) && says_score(before_bracket(rest)))
}

/// Microsoft Forms has `Points - text`, Google Forms has `text [Score]`, and a heading of two rows
/// has the word in its second.
fn has_score_tag(text: &str) -> bool {
    let leading = text.split_once(" - ").map(|(tag, _)| tag);
    let bracketed = text
        .strip_suffix(']')
        .and_then(|text| text.rsplit('[').next());
    let below = text.rsplit_once(SUBHEADING).map(|(_, tag)| tag);
    let mut tags = [leading, bracketed, below].into_iter().flatten();
    tags.any(|tag| tag.chars().count() <= MOST_TAG_CHARACTERS && says_score(tag))
}

fn says_score(text: &str) -> bool {
    let mut words = text.split(|mark: char| !mark.is_alphabetic());
    SCORE_PARTS.is_in(text) || words.any(|word| SCORE_WORDS.has(word))
}

fn before_bracket(text: &str) -> &str {
    text.split('(').next().unwrap_or_default()
}

fn subject(text: &str, label: Option<Label>) -> Subject {
    let unbracketed = before_bracket(text);
    let is = |words: Words| words.has(unbracketed);
    let mentions = |parts: Words| is_short(text) && parts.is_in(text);
    // `Q1 (for your student number)` is a question, and `Q1. Student number` is not.
    let asks_for_number = match label {
        Some(_) => is_short(text) && mentions_student_number(unbracketed),
        None => {
            mentions_student_number(text) || (squeezed(text) == "student" && text.contains('#'))
        }
    };
    if is(SEEDS) {
        Subject::Student(Sureness::Seed)
    } else if is(OTHERS) || (mentions(OTHER_PARTS) && !asks_for_number) {
        Subject::Other
    } else if asks_for_number || is(STUDENT_NUMBERS) {
        Subject::Student(Sureness::StudentNumber)
    } else if is(ACCOUNTS) {
        Subject::Student(Sureness::Account)
    } else if is(COUNTERS) {
        Subject::Student(Sureness::Counter)
    } else if is(TIMES) {
        Subject::Time
    } else if is(NAMES) || mentions(NAME_PARTS) {
        Subject::Name
    } else {
        Subject::Open
    }
}

/// An English phrase must start at a word, or `did not` would hold `id no`.
fn mentions_student_number(heading: &str) -> bool {
    // `matrices` starts as `matric` does.
    let words: Vec<&str> = heading
        .split(|found: char| !is_letter(found))
        .filter(|word| !["", "matrices"].contains(word))
        .collect();
    let mut phrases: Vec<String> = Vec::new();
    for start in 0..words.len() {
        phrases.push(
            words[start..]
                .iter()
                .take(LONGEST_PHRASE)
                .copied()
                .collect(),
        );
    }
    let whole = squeezed(heading);
    STUDENT_NUMBER_PARTS.iter().any(|part| {
        if part.chars().all(is_letter) {
            phrases.iter().any(|phrase| phrase.starts_with(part))
        } else {
            whole.contains(part)
        }
    })
}
