//! A worksheet, with one student's seed and answers, and its link.
//!
//! In a link, `q` names the questions in order, and `a1`, `a2` and so on are the answers. A
//! lecturer's own question is named `own`, and is spelled out by `lab1`, `ask1`, `text1` and
//! `within1`.

use crate::answer::Form;
use crate::catalogue;
use crate::figure::{Figure, WORKING, Why};
use crate::question::{Kind, Question};
use lockstep_lab::{Params, write_link};
use lockstep_protocol::{Edit, Msg, Presentation, msg};
use lockstep_typed::{excerpt, items, normalised};
use serde::{Deserialize, Serialize};

/// The page that a sheet's link opens.
pub const PAGE: &str = "exercises";
/// Each question may take five of a link's 200 parameters.
const MOST_QUESTIONS: usize = 36;
/// The name of every question that a lecturer made.
pub const OWN: &str = "own";
/// A lecturer's question may let an answer be off by this share at most.
const WIDEST_TOLERANCE: f64 = 0.5;
/// Each of these keys is followed by its question's number.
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
    /// A generator or a task, by its name.
    Named(String),
    Own(OwnQuestion),
}

/// A lab's state, made into a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnQuestion {
    pub link: String,
    /// The path of the result that is the answer.
    pub result: String,
    pub text: String,
    #[serde(default)]
    pub tolerance: Option<f64>,
}

fn read_params(link: &str) -> Result<Params, Msg> {
    let params = Params::from_link(link);
    if let Some(fault) = params.faults().first() {
        return Err(fault.message.clone());
    }
    Ok(params)
}

/// The value of a parameter, which is empty if the link does not have it.
fn text_of(params: &Params, key: &str) -> String {
    params.get(key).unwrap_or_default().to_owned()
}

impl OwnQuestion {
    /// Reads the question with this number from a sheet's link.
    fn from_params(params: &Params, number: usize) -> Result<Self, Msg> {
        let part = |key: &str| text_of(params, &format!("{key}{number}"));
        let tolerance = match part("within").as_str() {
            "" => None,
            share => Some(lockstep_typed::number(share).ok_or(msg!("exercises.error.tolerance"))?),
        };
        Ok(Self {
            link: part("lab"),
            result: part("ask"),
            text: part("text"),
            tolerance,
        })
    }

    /// The parameters that spell out the question, without its number.
    fn parts(&self) -> [(&str, String); 4] {
        let within = self.tolerance.map(|share| share.to_string());
        [
            ("lab", self.link.clone()),
            ("ask", self.result.clone()),
            ("text", self.text.clone()),
            ("within", within.unwrap_or_default()),
        ]
    }

    pub(crate) fn pose(&self) -> Result<Question, Msg> {
        if let Some(share) = self.tolerance
            && !(0.0..=WIDEST_TOLERANCE).contains(&share)
        {
            return Err(msg!("exercises.error.tolerance"));
        }
        let params = read_params(&self.link)?;
        // The reader keeps their own language and theme.
        let kept = params
            .pairs()
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
            .filter(|(key, _)| *key == "step" || !Presentation::KEYS.contains(key));
        let figure = Figure {
            link: write_link(params.lab(), kept),
            result: self.result.trim().to_owned(),
            form: Form::Any,
            tolerance: self.tolerance,
            why: Why::Opening,
            panel: WORKING,
            worked_as: None,
        };
        let listing = params.get(Edit::PROGRAM).map(str::to_owned);
        let text = Msg::plain(self.text.as_str());
        let kind = Kind::Figure(figure);
        Ok(Question::new(OWN, params.lab(), text, listing, kind))
    }
}

impl Sheet {
    pub fn from_link(link: &str) -> Result<Self, Msg> {
        let params = read_params(link)?;
        if !params.lab().eq_ignore_ascii_case(PAGE) {
            return Err(msg!("exercises.error.page", text = excerpt(link)));
        }
        let mut sheet = Self {
            title: text_of(&params, "title"),
            seed: text_of(&params, "seed"),
            ..Self::default()
        };
        // One question too many is enough for `pose` to refuse the sheet.
        let names = text_of(&params, "q");
        for (name, number) in items(&names, |_| false).zip(1..=MOST_QUESTIONS + 1) {
            let name = normalised(name.text);
            let item = if name == OWN {
                Item::Own(OwnQuestion::from_params(&params, number)?)
            } else {
                Item::Named(name)
            };
            sheet.questions.push(item);
            sheet.answers.push(text_of(&params, &format!("a{number}")));
        }
        for (key, _) in params.pairs() {
            if !sheet.has_parameter(key) {
                return Err(msg!("exercises.error.parameter", key = excerpt(key)));
            }
        }
        Ok(sheet)
    }

    /// Whether `key` means anything in this sheet's link.
    fn has_parameter(&self, key: &str) -> bool {
        let name = key.trim_end_matches(|digit: char| digit.is_ascii_digit());
        match key[name.len()..].parse::<usize>() {
            Ok(number) => {
                NUMBERED_KEYS.contains(&name) && (1..=self.questions.len()).contains(&number)
            }
            Err(_) => OTHER_KEYS.contains(&key) || Presentation::has_key(key),
        }
    }

    pub fn link(&self) -> String {
        let names: Vec<&str> = self.questions.iter().map(Item::name).collect();
        let mut pairs = vec![
            ("q".to_owned(), names.join(" ")),
            ("title".to_owned(), self.title.clone()),
            ("seed".to_owned(), self.seed.clone()),
        ];
        for (item, number) in self.questions.iter().zip(1..) {
            if let Item::Own(own) = item {
                for (key, value) in own.parts() {
                    pairs.push((format!("{key}{number}"), value));
                }
            }
        }
        for (answer, number) in self.answers.iter().zip(1..=self.questions.len()) {
            pairs.push((format!("a{number}"), answer.clone()));
        }
        pairs.retain(|(_, value)| !value.is_empty());
        write_link(
            PAGE,
            pairs
                .iter()
                .map(|(key, value)| (key.as_str(), value.as_str())),
        )
    }

    /// The questions as this sheet's seed makes them.
    pub fn pose(&self) -> Result<Vec<Question>, Msg> {
        if self.questions.len() > MOST_QUESTIONS {
            return Err(msg!("exercises.error.questions", limit = MOST_QUESTIONS));
        }
        let mut questions = Vec::new();
        for (index, item) in self.questions.iter().enumerate() {
            let earlier = &self.questions[..index];
            let repeat = earlier.iter().filter(|other| *other == item).count();
            questions.push(match item {
                Item::Own(own) => own.pose()?,
                Item::Named(name) => catalogue::pose(name, repeat, &self.seed)?,
            });
        }
        Ok(questions)
    }
}

impl Item {
    fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Own(_) => OWN,
        }
    }
}
