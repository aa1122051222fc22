//! What the editor shows of one file: its text, and everything that is marked in it.

use crate::app::App;
use crate::driver::{Driver, Status};
use crate::messages::is_in_program;
use lockstep_protocol::{Diagnostic, Edit, Field, Severity, Syntax, Verdict};
use serde::Serialize;

/// Marking more would only make typing slow.
const MOST_ERRORS: usize = 200;

/// The `Shown` of editor.ts.
#[derive(PartialEq, Serialize)]
pub struct Shown {
    pub text: String,
    label: String,
    hint: String,
    syntax: Syntax,
    keywords: Vec<Keyword>,
    breakable: bool,
    margins: Vec<Margin>,
    errors: Vec<Error>,
    marks: Marks,
}

#[derive(PartialEq, Serialize)]
struct Keyword {
    word: String,
    operand: bool,
    help: String,
}

#[derive(PartialEq, Serialize)]
struct Error {
    line: u32,
    column: u32,
    severity: Severity,
    message: String,
}

#[derive(PartialEq, Serialize)]
struct Margin {
    line: u32,
    text: String,
    class: &'static str,
    detail: String,
}

#[derive(Default, PartialEq, Serialize)]
struct Marks {
    breakpoints: Vec<u32>,
    ran: Vec<u32>,
    next: Vec<u32>,
}

/// The errors that keep the program from running.
pub fn errors(driver: &Driver) -> impl Iterator<Item = &Diagnostic> {
    driver
        .form
        .diagnostics
        .iter()
        .filter(|fault| is_in_program(fault))
}

/// What ends the run, and at which step.
pub fn fault(driver: &Driver) -> Option<(&Diagnostic, u64)> {
    let frame = driver
        .frame
        .as_ref()
        .filter(|_| driver.status == Status::Drawn)?;
    Some((frame.fault.as_ref()?, frame.steps))
}

/// Everything to underline in an extra file, or in the program itself.
pub fn problems<'a>(
    driver: &'a Driver,
    file: Option<&'a str>,
) -> impl Iterator<Item = &'a Diagnostic> {
    let reports = driver
        .findings
        .reports
        .iter()
        .filter(|_| driver.findings_are_fresh());
    let all = errors(driver)
        .chain(fault(driver).map(|(fault, _)| fault))
        .chain(reports);
    all.filter(move |problem| problem.file.as_deref() == file)
}

impl Shown {
    /// `file` is the name and the text of an extra file, to show in place of the program.
    pub fn new(
        App { words, driver, .. }: &App,
        program: &Field,
        (syntax, keywords): (Syntax, &[lockstep_protocol::Keyword]),
        file: Option<&(String, String)>,
    ) -> Self {
        let error = |problem: &Diagnostic| {
            let (line, column) = problem.place?;
            Some(Error {
                line,
                column,
                severity: problem.severity,
                message: words.text(&problem.message),
            })
        };
        let keyword = |keyword: &lockstep_protocol::Keyword| Keyword {
            word: keyword.word.to_string(),
            operand: keyword.operand,
            help: words.text(&keyword.help),
        };
        let margin = |margin: &lockstep_protocol::Margin| Margin {
            line: margin.line,
            text: words.text(&margin.text),
            class: match margin.verdict {
                Some(Verdict::Good) => "good",
                Some(Verdict::Caution) => "caution",
                Some(Verdict::Bad) => "bad",
                None => "",
            },
            detail: words.text(&margin.detail),
        };
        let name = file.map(|(name, _)| name.as_str());
        let margins = driver
            .findings
            .margins
            .iter()
            .filter(|_| file.is_none() && driver.findings_are_fresh());
        Self {
            text: file
                .map_or(driver.value(program), |(_, text)| text)
                .to_owned(),
            label: name.map_or_else(|| words.text(&program.label), str::to_owned),
            hint: match (syntax, file) {
                (Syntax::Assembly, _) => words.get("editor.hint"),
                (Syntax::C, None) => words.get("editor.hint-c"),
                (Syntax::C, Some((name, _))) => {
                    words.text(&lockstep_protocol::msg!("files.hint", name = name.as_str()))
                }
            },
            syntax,
            keywords: keywords.iter().map(keyword).collect(),
            breakable: file.is_none(),
            margins: margins.map(margin).collect(),
            errors: problems(driver, name)
                .filter_map(error)
                .take(MOST_ERRORS)
                .collect(),
            marks: if file.is_none() {
                marks(driver)
            } else {
                Marks::default()
            },
        }
    }
}

fn marks(driver: &Driver) -> Marks {
    let field = driver
        .form
        .fields
        .iter()
        .find(|field| field.key == Edit::BREAKPOINTS);
    let frame = driver
        .frame
        .as_ref()
        .filter(|_| driver.status == Status::Drawn);
    let cursor = frame.map(|frame| frame.cursor).unwrap_or_default();
    Marks {
        breakpoints: field
            .map_or("", |field| driver.value(field))
            .split(|character: char| !character.is_ascii_digit())
            .filter_map(|line| line.parse().ok())
            .filter(|&line| line > 0)
            .collect(),
        ran: cursor.ran.into_iter().collect(),
        next: cursor.next.into_iter().collect(),
    }
}
