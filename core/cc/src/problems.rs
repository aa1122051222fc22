//! Places in the source, and what is wrong there.

use lockstep_protocol::{Msg, msg};

const MAX_PROBLEMS: usize = 20;
/// After this many repeats of problems that are already noted, the compiler gives up.
const MAX_ECHOES: usize = 200;

/// A place in the source. Lines and columns count from 1, and columns count characters. The tokens
/// of a macro's body take the place where the macro was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pos {
    /// An index into the sources, or [`Pos::LIBRARY`].
    pub file: u16,
    pub line: u32,
    pub column: u16,
}

impl Pos {
    pub const LIBRARY: u16 = u16::MAX;

    pub fn start_of(file: u16) -> Self {
        Self {
            file,
            line: 1,
            column: 1,
        }
    }

    pub fn in_library(self) -> bool {
        self.file == Self::LIBRARY
    }

    /// Moves on past a character of the source.
    pub(crate) fn pass(&mut self, character: char) {
        if character == '\n' {
            self.line += 1;
            self.column = 1;
        } else {
            self.column = self.column.saturating_add(1);
        }
    }

    pub fn shares_line(self, other: Self) -> bool {
        (self.file, self.line) == (other.file, other.line)
    }
}

/// A range of bytes in the text of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Returns the shortest span that covers both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    pub fn text_in(self, source: &str) -> Option<&str> {
        source.get(self.start as usize..self.end as usize)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub code: &'static str,
    pub pos: Pos,
    pub message: Msg,
}

/// Says that a problem has been noted. It travels up to the first caller that can recover.
#[derive(Debug)]
pub struct Failed;

pub type Fallible<T> = Result<T, Failed>;

#[derive(Default)]
pub struct Problems {
    noted: Vec<Problem>,
    echoes: usize,
    /// Names that look like others. Each is reported only in place of an error at that name.
    suspects: Vec<Problem>,
    /// The program's headers that were not found. They are errors only if there are others.
    missing_headers: Vec<Problem>,
    /// These do not keep the program from running.
    pub warnings: Vec<Problem>,
}

impl Problems {
    /// A second problem at one place, or the same one again on its line, is an echo of the first.
    pub fn note(&mut self, code: &'static str, pos: Pos, message: Msg) -> Failed {
        let echoed = |known: &Problem| {
            known.pos == pos || known.pos.shares_line(pos) && known.message == message
        };
        if self.noted.iter().any(echoed) {
            self.echoes += 1;
        } else if !self.is_full() {
            self.noted.push(Problem { code, pos, message });
        }
        Failed
    }

    /// Notes a syntax error, unless its line has one already. After the first, the rest of the line
    /// is likely to be misread.
    pub fn syntax(&mut self, pos: Pos, message: Msg) -> Failed {
        let echoed = self
            .noted
            .iter()
            .any(|known| known.code == "syntax" && known.pos.shares_line(pos));
        if echoed {
            Failed
        } else {
            self.note("syntax", pos, message)
        }
    }

    /// Notes a construct that we lack. `name` is code, as the user wrote it.
    pub fn unsupported(&mut self, pos: Pos, name: &str) -> Failed {
        self.note("unsupported", pos, msg!("cc.unsupported", name))
    }

    /// Notes a feature that we lack. `feature` names a message `cc.feature.*`.
    pub fn unsupported_feature(&mut self, pos: Pos, feature: &str) -> Failed {
        let feature = Msg::within("cc.feature", feature);
        self.note("unsupported", pos, msg!("cc.unsupported-feature", feature))
    }

    /// Notes that the program is too large. `what` names a message `cc.limit.*`.
    pub fn limit(&mut self, pos: Pos, what: &str, limit: usize) -> Failed {
        self.note(
            "limit",
            pos,
            Msg::within("cc.limit", what).with("limit", limit),
        )
    }

    /// The same warning is given once, however many lines deserve it.
    pub fn warn(&mut self, code: &'static str, pos: Pos, message: Msg) {
        if self.warnings.len() < MAX_PROBLEMS
            && self.warnings.iter().all(|known| known.message != message)
        {
            self.warnings.push(Problem { code, pos, message });
        }
    }

    pub fn suspect(&mut self, pos: Pos, message: Msg) {
        self.suspects.push(Problem {
            code: "syntax",
            pos,
            message,
        });
    }

    /// Notes a name that may be a missing library's.
    pub fn suspect_unsupported(&mut self, pos: Pos, name: &str) {
        self.suspects.push(Problem {
            code: "unsupported",
            pos,
            message: msg!("cc.unsupported", name),
        });
    }

    /// Warns of a header that is not there. If the program then fails, that is its first error.
    pub fn miss_header(&mut self, pos: Pos, name: &str) {
        self.warn("missing-header", pos, msg!("cc.header-passed-over", name));
        let message = msg!("cc.missing-header", name);
        let missing = &mut self.missing_headers;
        if missing.len() < MAX_PROBLEMS && missing.iter().all(|known| known.message != message) {
            let code = "syntax";
            missing.push(Problem { code, pos, message });
        }
    }

    pub fn count(&self) -> usize {
        self.noted.len()
    }

    /// Whether nothing more will be reported, so that there is no point in going on.
    pub fn is_full(&self) -> bool {
        self.noted.len() >= MAX_PROBLEMS
            || self.echoes >= MAX_ECHOES
            || self
                .noted
                .last()
                .is_some_and(|problem| problem.code == "limit")
    }

    /// Returns the errors in the order of the source.
    pub fn sorted(self) -> Vec<Problem> {
        let mut problems = self.noted;
        for problem in &mut problems {
            if let Some(suspect) = self
                .suspects
                .iter()
                .find(|suspect| suspect.pos == problem.pos)
            {
                *problem = suspect.clone();
            }
        }
        problems.sort_by_key(|problem| problem.pos);
        // One error shows what the header was needed for. The rest are likely to be more of the same.
        if !self.missing_headers.is_empty() {
            problems.truncate(1);
        }
        [self.missing_headers, problems].concat()
    }
}
