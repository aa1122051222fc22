//! Finds line numbers that were copied along with a listing. They cause an error on every line, and none names them.

use crate::Sources;
use crate::problems::{Pos, Problem};
use lockstep_protocol::msg;

struct Numbered {
    line: u32,
    number: u32,
}

/// The one problem to report in place of all these, if one of them is on a line of a numbered listing.
pub fn explain(sources: &Sources, problems: &[Problem]) -> Option<Problem> {
    let file = problems
        .iter()
        .find(|problem| problem.code != "limit")?
        .pos
        .file;
    let (_, text) = sources.files.get(usize::from(file))?;
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let numbered: Vec<Numbered> = lines
        .filter_map(|(line, text)| {
            Some(Numbered {
                line,
                number: leading_number(text)?,
            })
        })
        .collect();
    // Books number every line, or every fifth. A long line may wrap, and an empty one may be lost.
    let follows = |earlier: &Numbered, later: &Numbered| {
        let step = later.number.wrapping_sub(earlier.number);
        let distance = later.line - earlier.line;
        step == distance || (1..=2).contains(&step) && distance <= 3
    };
    let is_blamed = |own: &Numbered| {
        problems
            .iter()
            .any(|problem| problem.pos.file == file && problem.pos.line == own.line)
    };
    let listing = numbered
        .chunk_by(follows)
        .find(|run| run.len() > 1 && run.iter().any(is_blamed))?;
    let message = msg!(
        "cc.line-numbers",
        first = listing[0].number.to_string(),
        second = listing[1].number.to_string()
    );
    Some(Problem {
        code: "syntax",
        pos: Pos {
            file,
            line: listing[0].line,
            column: 1,
        },
        message,
    })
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
