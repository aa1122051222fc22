//! What is wrong with a program, and the list that says so.

use crate::app::App;
use crate::command::{Command, Move, on};
use crate::driver::Driver;
use crate::icon::button;
use crate::messages::{self, ERROR, is_in_program, message};
use lockstep_protocol::Diagnostic;
use yew::prelude::*;

/// The errors that keep the program from running.
pub fn errors(driver: &Driver) -> impl Iterator<Item = &Diagnostic> {
    let diagnostics = driver.form.diagnostics.iter();
    diagnostics.filter(|fault| is_in_program(fault))
}

/// What ends the run at its last step, if the program goes wrong.
fn fault(driver: &Driver) -> Option<&Diagnostic> {
    driver.drawn_frame()?.fault.as_ref()
}

/// The errors, the fault and the reports, in all the program's files.
pub fn problems(driver: &Driver) -> Vec<&Diagnostic> {
    let mut problems: Vec<_> = errors(driver).chain(fault(driver)).collect();
    if driver.findings_are_fresh() {
        problems.extend(&driver.findings.reports);
    }
    problems
}

/// Everything to underline in an extra file, or in the program itself.
pub fn problems_in<'a>(driver: &'a Driver, file: Option<&str>) -> Vec<&'a Diagnostic> {
    let mut problems = problems(driver);
    problems.retain(|problem| problem.file.as_deref() == file);
    problems
}

/// What keeps the program from running, or ends its run.
pub fn error_list(app: &App) -> Html {
    let mut list = Vec::new();
    for error in errors(&app.driver) {
        let way_there = if error.file == app.file {
            Html::default()
        } else {
            let label = error.file.clone();
            let label = label.unwrap_or_else(|| app.words.get("code.program"));
            let show = on(&app.send, Command::ShowFile(error.file.clone()));
            button("small", "", label, show)
        };
        list.push(message(app, ERROR, &error.message, way_there));
    }
    if let Some(fault) = fault(&app.driver) {
        let to_end = Command::Move(Move::To(app.driver.steps()));
        let way_there = app.button("small", "", "editor.go-there", to_end);
        list.push(message(app, ERROR, &fault.message, way_there));
    }
    messages::alerts(app, "errors", list)
}
