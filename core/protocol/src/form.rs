//! A lab's settings as the page shows them, the edits that change them, and what is wrong with
//! them.

use crate::wire::Codec;
use crate::{LabId, Msg, Workbench};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// What the engine made of a link.
#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Form {
    /// `None` if the link cannot be read at all; the diagnostics say why.
    pub lab: Option<LabId>,
    /// The link that spells out every parameter, mistakes included, but not the
    /// [`Presentation`](crate::Presentation).
    pub link: String,
    pub examples: Vec<Choice>,
    /// The example that the values amount to, if any.
    pub example: Option<String>,
    /// The example whose program this is, whatever the other values are.
    pub program_example: Option<String>,
    pub fields: Vec<Field>,
    /// `None` unless the lab has a program.
    pub workbench: Option<Workbench>,
    /// The names that the editor completes, besides the keywords. Each has a line, on which a tab
    /// and its declaration may follow.
    pub builtins: Cow<'static, str>,
    pub diagnostics: Vec<Diagnostic>,
    pub pin: Option<crate::Pin>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Field {
    pub key: Cow<'static, str>,
    pub label: Msg,
    /// What is shown while the field is empty.
    pub placeholder: Option<Msg>,
    /// The text as it was typed, whether it is valid or not.
    pub value: String,
    /// What the engine made of the text, such as how many values it read.
    pub notes: Vec<Msg>,
    pub control: Control,
    /// The field is out of sight until the user asks for more settings.
    pub folded: bool,
    /// The value is a program or data, which takes effort to type again.
    pub is_text: bool,
    /// The field only says where to look, so it changes no result.
    pub is_lens: bool,
    /// The user chose the value: it is neither the default nor an example's.
    pub is_own: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub enum Control {
    Number(Option<Slider>),
    Choice(Vec<Choice>),
    Toggle,
    List,
    Text,
    /// Source code, with the words of its language.
    Program(Syntax, Vec<Keyword>),
    /// A JSON object from file name to contents, which the editor shows as tabs.
    Files,
}

/// The language that a program is written in.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Syntax {
    /// The language of a teaching machine. Comments start with `;` or `#`, and letter case means
    /// nothing.
    Assembly,
    /// x86 assembly in any of its dialects, which is marked up in the same way.
    X86,
    /// C and C++.
    C,
    Cuda,
}

impl Syntax {
    pub fn is_c(self) -> bool {
        matches!(self, Self::C | Self::Cuda)
    }

    /// The ending of the file that such a program is saved in.
    pub fn file_ending(self) -> &'static str {
        match self {
            Self::Assembly => "txt",
            Self::X86 => "asm",
            Self::C => "c",
            Self::Cuda => "cu",
        }
    }
}

/// A word that the editor colours, completes and explains.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Keyword {
    pub word: Cow<'static, str>,
    /// A register or a constant, rather than an instruction.
    pub operand: bool,
    pub help: Msg,
}

/// The useful part of a number's range.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub step: f64,
    /// The field's value.
    pub at: f64,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Choice {
    pub value: String,
    pub label: Msg,
}

/// A new text for one parameter. `None` removes the parameter.
#[derive(Clone, Debug, PartialEq, Codec, Serialize, Deserialize)]
pub struct Edit {
    pub key: String,
    pub value: Option<String>,
}

impl Edit {
    /// Setting this parameter replaces the others with an example's, except for those that
    /// outlast examples.
    pub const EXAMPLE: &str = "example";

    pub const PROGRAM: &str = "program";
    pub const BREAKPOINTS: &str = "breakpoints";
    pub const FILES: &str = "files";
    pub const LANGUAGE: &str = "language";

    /// This is no parameter of any lab. It is one change to the list of edits of registers and
    /// memory. If it is refused, the run stays as it was, and a warning has this as its code.
    pub const ENTRY: &str = "entry";

    /// This is no parameter of any lab. It moves the timeline, once the edits that came with it
    /// have been made.
    pub const STEP: &str = "step";

    pub fn set(key: &str, value: impl ToString) -> Self {
        Self {
            key: key.to_owned(),
            value: Some(value.to_string()),
        }
    }

    /// Goes to this step, or to the last if the run is shorter.
    pub fn step(step: u64) -> Self {
        Self::set(Self::STEP, step)
    }

    /// Goes to the first step at which the model's `measure` is at least `value`, or to the last
    /// if there is none.
    pub fn reach(measure: u8, value: u64) -> Self {
        Self::set(Self::STEP, format!("{measure}:{value}"))
    }

    /// Goes to the latest step before the one in view that wrote `place`, or stays if there is
    /// none. Each lab spells its places in its own way.
    pub fn last_write(place: &str) -> Self {
        Self::set(Self::STEP, format!("<{place}"))
    }

    /// Where this edit moves the timeline to, if it is such an edit.
    pub fn jump(&self) -> Option<Jump> {
        if self.key != Self::STEP {
            return None;
        }
        let text = self.value.as_deref()?;
        if let Some(place) = text.strip_prefix('<') {
            return Some(Jump::LastWrite(place.to_owned()));
        }
        Some(match text.split_once(':') {
            Some((measure, value)) => Jump::Reach {
                measure: measure.parse().ok()?,
                value: value.parse().ok()?,
            },
            None => Jump::Step(text.parse().ok()?),
        })
    }
}

/// What [`Edit::step`], [`Edit::reach`] or [`Edit::last_write`] was given.
#[derive(Clone, Debug, PartialEq)]
pub enum Jump {
    Step(u64),
    Reach { measure: u8, value: u64 },
    LastWrite(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Diagnostic {
    pub code: Cow<'static, str>,
    pub severity: Severity,
    pub message: Msg,
    /// The parameter at fault.
    pub field: Option<String>,
    /// The one of the program's extra files that is at fault.
    pub file: Option<String>,
    /// Where the fault is, in that file's or that parameter's text.
    pub place: Option<Position>,
}

/// A place in a text. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Diagnostic {
    /// The code of a warning that offers another lab. Its message has that lab's name as `lab`.
    pub const WRONG_LAB: &str = "wrong-lab";

    pub fn error(code: &'static str, message: Msg) -> Self {
        Self {
            code: Cow::Borrowed(code),
            severity: Severity::Error,
            message,
            field: None,
            file: None,
            place: None,
        }
    }

    pub fn warning(code: &'static str, message: Msg) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    pub fn on(self, field: &str) -> Self {
        Self {
            field: Some(field.to_owned()),
            ..self
        }
    }

    pub fn in_file(self, file: &str) -> Self {
        Self {
            file: Some(file.to_owned()),
            ..self
        }
    }

    pub fn at(self, line: usize, column: usize) -> Self {
        Self {
            place: Some(Position {
                line: line as u32,
                column: column as u32,
            }),
            ..self
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Why a model cannot be built. Each diagnostic names its field.
pub struct Refusal(pub Vec<Diagnostic>);

impl From<Diagnostic> for Refusal {
    fn from(fault: Diagnostic) -> Self {
        Self(vec![fault])
    }
}
