//! A worksheet, with one student's seed and answers, and its link.

use crate::answer::Form;
use crate::catalogue;
use crate::figure::{Figure, WORKING, Why};
use crate::question::{Kind, Question};
use lockstep_lab::{Params, write_link};
use lockstep_protocol::{Edit, Msg, Presentation, msg};
use lockstep_typed::{self as typed, excerpt, normalised};
use serde::{Deserialize, Serialize};

pub const PAGE: &str = "exercises";
/// Each may take five of a link's 200 parameters.
const MOST_QUESTIONS: usize = 36;
pub const OWN: &str = "own";
/// Each is followed by its question's number.
const NUMBERED_KEYS: [&str; 5] = ["a", "lab", "ask", "text", "within"];
const OTHER_KEYS: [&str; 5] = ["q", "title", "seed", "view", "from"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub title: String,
    pub questions: Vec<Item>,
    pub seed: String,
    pub answers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Item {
    Named(String),
    Own(OwnQuestion),
}

/// A lab's state, made into a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnQuestion {
    pub link: String,
    pub result: String,
    pub text: String,
    #[serde(default)]
    pub tolerance: Option<f64>,
}

fn readable(link: &str) -> Result<Params, Msg> {
    let params = Params::from_link(link);
    params
        .faults()
        .first()
        .map(|fault| fault.message.clone())
        .map_or(Ok(params), Err)
}

impl OwnQuestion {
    pub(crate) fn pose(&self) -> Result<Question, Msg> {
        if self
            .tolerance
            .is_some_and(|share| !(0.0..=0.5).contains(&share))
        {
            return Err(msg!("exercises.error.tolerance"));
        }
        let params = readable(&self.link)?;
        // The reader keeps their own language and theme.
        let kept = params
            .pairs()
            .iter()
            .filter(|(key, _)| key == "step" || !Presentation::KEYS.contains(&&**key));
        let figure = Figure {
            link: write_link(params.lab(), kept.map(|(key, value)| (&**key, &**value))),
            result: self.result.trim().to_owned(),
            form: Form::Any,
            tolerance: self.tolerance,
            why: Why::Opening,
            panel: WORKING,
            worked_as: None,
        };
        let listing = params.get(Edit::PROGRAM).map(str::to_owned);
        Ok(Question::new(
            OWN,
            params.lab(),
            Msg::plain(&*self.text),
            listing,
            Kind::Figure(figure),
        ))
    }
}

impl Sheet {
    pub fn from_link(link: &str) -> Result<Self, Msg> {
        let params = readable(link)?;
        if params.lab() != PAGE {
            return Err(msg!("exercises.error.page", text = excerpt(link)));
        }
        let text = |key: &str| params.get(key).unwrap_or_default().to_owned();
        let mut sheet = Self {
            title: text("title"),
            seed: text("seed"),
            ..Self::default()
        };
        for (name, number) in typed::items(&text("q"), |_| false)
            .take(MOST_QUESTIONS + 1)
            .zip(1..)
        {
            let part = |key: &str| text(&format!("{key}{number}"));
            sheet.answers.push(part("a"));
            sheet.questions.push(match normalised(name.text) {
                name if name == OWN => Item::Own(OwnQuestion {
                    link: part("lab"),
                    result: part("ask"),
                    text: part("text"),
                    tolerance: match &*part("within") {
                        "" => None,
                        share => {
                            Some(typed::number(share).ok_or(msg!("exercises.error.tolerance"))?)
                        }
                    },
                }),
                name => Item::Named(name),
            });
        }
        let is_known = |key: &str| {
            let name = key.trim_end_matches(|digit: char| digit.is_ascii_digit());
            match key[name.len()..].parse::<usize>() {
                Ok(number) => {
                    NUMBERED_KEYS.contains(&name) && (1..=sheet.questions.len()).contains(&number)
                }
                Err(_) => OTHER_KEYS.contains(&key) || Presentation::KEYS.contains(&key),
            }
        };
        match params.pairs().iter().find(|(key, _)| !is_known(key)) {
            Some((key, _)) => Err(msg!("exercises.error.parameter", key = excerpt(key))),
            None => Ok(sheet),
        }
    }

    pub fn link(&self) -> String {
        let (mut names, mut parts) = (Vec::new(), Vec::new());
        for (item, number) in self.questions.iter().zip(1..) {
            match item {
                Item::Named(name) => names.push(&**name),
                Item::Own(OwnQuestion {
                    link,
                    result,
                    text,
                    tolerance,
                }) => {
                    names.push(OWN);
                    let within = tolerance.map(|share| share.to_string()).unwrap_or_default();
                    for (key, value) in [
                        ("lab", link),
                        ("ask", result),
                        ("text", text),
                        ("within", &within),
                    ] {
                        parts.push((format!("{key}{number}"), value.clone()));
                    }
                }
            }
        }
        let head = [
            ("q", names.join(" ")),
            ("title", self.title.clone()),
            ("seed", self.seed.clone()),
        ];
        let answers = (1..=names.len())
            .zip(&self.answers)
            .map(|(number, text)| (format!("a{number}"), text.clone()));
        let pairs: Vec<_> = head
            .map(|(key, value)| (key.to_owned(), value))
            .into_iter()
            .chain(parts)
            .chain(answers)
            .collect();
        write_link(
            PAGE,
            pairs
                .iter()
                .filter(|(_, value)| !value.is_empty())
                .map(|(key, value)| (&**key, &**value)),
        )
    }

    pub fn pose(&self) -> Result<Vec<Question>, Msg> {
        if self.questions.len() > MOST_QUESTIONS {
            return Err(msg!("exercises.error.questions", limit = MOST_QUESTIONS));
        }
        let pose = |(index, item): (usize, &Item)| {
            let repeat = self.questions[..index]
                .iter()
                .filter(|earlier| *earlier == item)
                .count();
            match item {
                Item::Own(own) => own.pose(),
                Item::Named(name) => catalogue::pose(name, repeat, &self.seed),
            }
        };
        self.questions.iter().enumerate().map(pose).collect()
    }
}
