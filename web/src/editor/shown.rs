//! What the editor shows of one file: its text, and everything that is marked in it.

use super::problems::problems_in;
use super::readings::{self, Reading};
use crate::app::App;
use crate::driver::Driver;
use lockstep_protocol::{Diagnostic, Edit, Field, Msg, Position, Severity, Syntax, Verdict, msg};
use serde::Serialize;

/// Marking more would only make typing slow.
const MOST_ERRORS: usize = 200;

/// The `Shown` of editor.ts.
#[derive(PartialEq, Serialize)]
pub struct Shown {
    pub text: String,
    label: String,
    hint: String,
    syntax: &'static str,
    keywords: Vec<Keyword>,
    builtins: String,
    /// The words of find, replace and completion, between bars.
    phrases: String,
    breakable: bool,
    answered: bool,
    margins: Vec<Margin>,
    readings: Vec<Reading>,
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
    paused: Vec<u32>,
    stops: Vec<u32>,
}

impl Shown {
    /// `file` is the name and the text of an extra file, to show in place of the program.
    pub fn new(
        app: &App,
        program: &Field,
        syntax: Syntax,
        keywords: &[lockstep_protocol::Keyword],
        file: Option<(&str, &str)>,
    ) -> Self {
        let words = &app.words;
        let keyword = |keyword: &lockstep_protocol::Keyword| Keyword {
            word: keyword.word.to_string(),
            operand: keyword.operand,
            help: words.text(&keyword.help),
        };
        let keywords = keywords.iter().map(keyword).collect();
        let syntax = if syntax.is_c() { "c" } else { "assembly" };
        let builtins = app.driver.form.builtins.to_string();
        let phrases = words.get("editor.phrases");
        match file {
            Some((name, text)) => Self {
                text: text.to_owned(),
                label: name.to_owned(),
                hint: words.text(&hint(name)),
                syntax,
                keywords,
                builtins,
                phrases,
                breakable: false,
                answered: app.driver.findings_are_fresh(),
                margins: Vec::new(),
                readings: readings::of(app, Some(name)),
                errors: underlines(app, Some(name)),
                marks: Marks::default(),
            },
            None => Self {
                text: app.comments.to_reader(app.driver.value(program), words),
                label: words.text(&program.label),
                hint: words.get("editor.hint"),
                syntax,
                keywords,
                builtins,
                phrases,
                breakable: true,
                answered: app.driver.findings_are_fresh(),
                margins: margins(app),
                readings: readings::of(app, None),
                errors: underlines(app, None),
                marks: marks(&app.driver),
            },
        }
    }
}

/// Says what becomes of an extra file, which its extension decides.
fn hint(name: &str) -> Msg {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    match extension {
        "c" | "cc" | "cpp" | "cxx" | "C" | "cu" => msg!("files.hint-source"),
        "h" | "hh" | "hpp" | "hxx" | "cuh" | "inc" | "inl" => msg!("files.hint", name),
        _ => msg!("files.hint-data", name),
    }
}

fn underlines(app: &App, file: Option<&str>) -> Vec<Error> {
    let underline = |problem: &Diagnostic| {
        let Position { line, column } = problem.place?;
        Some(Error {
            line,
            column,
            severity: problem.severity,
            message: app.words.text(&problem.message),
        })
    };
    let problems = problems_in(&app.driver, file).into_iter();
    problems.filter_map(underline).take(MOST_ERRORS).collect()
}

fn margins(app: &App) -> Vec<Margin> {
    if !app.driver.findings_are_fresh() {
        return Vec::new();
    }
    let margin = |margin: &lockstep_protocol::Margin| Margin {
        line: margin.line,
        text: app.words.text(&margin.text),
        class: match margin.verdict {
            Some(Verdict::Good) => "good",
            Some(Verdict::Caution) => "caution",
            Some(Verdict::Bad) => "bad",
            None => "",
        },
        detail: app.words.text(&margin.detail),
    };
    app.driver.findings.margins.iter().map(margin).collect()
}

fn marks(driver: &Driver) -> Marks {
    let field = driver.field(Edit::BREAKPOINTS);
    let typed = field.map_or("", |field| driver.value(field));
    let breakpoints = typed
        .split(|character: char| !character.is_ascii_digit())
        .filter_map(|line| line.parse().ok())
        .filter(|&line| line > 0);
    let frame = driver.drawn_frame();
    let cursor = frame.map(|frame| frame.cursor).unwrap_or_default();
    let debugging = frame.and_then(|frame| frame.debugging.as_ref());
    Marks {
        breakpoints: breakpoints.collect(),
        ran: Vec::from_iter(cursor.ran),
        next: Vec::from_iter(cursor.next),
        paused: Vec::from_iter(debugging.and_then(|debugging| debugging.paused_at)),
        stops: debugging.map_or(Vec::new(), |debugging| debugging.stops.clone()),
    }
}
