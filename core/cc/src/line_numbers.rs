//! Finds line numbers that were copied along with a listing. They cause an error on every line, and
//! none names them.

use crate::Sources;
use crate::problems::{Pos, Problem};
use lockstep_protocol::msg;

/// A line that starts with a number.
struct Numbered {
    line: u32,
    number: u32,
}

impl Numbered {
    /// Books number every line, or every fifth. A long line may wrap, and an empty one may be lost.
    fn is_followed_by(&self, later: &Self) -> bool {
        let step = later.number.wrapping_sub(self.number);
        let distance = later.line - self.line;
        step == distance || (1..=2).contains(&step) && distance <= 3
    }
}

/// Returns the one problem to report in place of all these, if any of them is on a line of a
/// numbered listing.
pub fn explain(sources: &Sources, problems: &[Problem]) -> Option<Problem> {
    let first_error = problems.iter().find(|problem| problem.code != "limit")?;
    let file = first_error.pos.file;
    let (_, text) = sources.files.get(usize::from(file))?;
    let has_problem = |numbered: &Numbered| {
        problems
            .iter()
            .any(|problem| problem.pos.file == file && problem.pos.line == numbered.line)
    };
    let numbered = numbered_lines(text);
    let mut runs = numbered.chunk_by(Numbered::is_followed_by);
    let listing = runs.find(|run| run.len() > 1 && run.iter().any(has_problem))?;
    let first = listing[0].number.to_string();
    let second = listing[1].number.to_string();
    Some(Problem {
        code: "syntax",
        pos: Pos {
            file,
            line: listing[0].line,
            column: 1,
        },
        message: msg!("cc.line-numbers", first, second),
    })
}

fn numbered_lines(text: &str) -> Vec<Numbered> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let mut numbered = Vec::new();
    for (line, text) in (1..).zip(lines) {
        if let Some(number) = leading_number(text) {
            numbered.push(Numbered { line, number });
        }
    }
    numbered
}

/// The number that a line starts with, unless that looks like part of a table or a sum.
fn leading_number(line: &str) -> Option<u32> {
    let line = line
        .trim_start_matches(|first: char| first.is_whitespace() || "\u{feff}([".contains(first));
    let rest = line.trim_start_matches(|first: char| first.is_ascii_digit());
    let number = line[..line.len() - rest.len()].parse().ok()?;
    let code = rest
        .strip_prefix(['.', ':', '|', ')', ']'])
        .unwrap_or(rest)
        .trim_start();
    if code.starts_with(|first: char| first.is_ascii_digit() || ",;=<>".contains(first)) {
        return None;
    }
    Some(number)
}
