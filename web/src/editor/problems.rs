//! What is wrong with a program, and the list that says so.

use super::line_button;
use crate::app::App;
use crate::command::{Command, Move};
use crate::driver::Driver;
use crate::icon::{self, icon};
use crate::markup::element;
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
        list.push(error_message(app, error, Html::default()));
    }
    if let Some(fault) = fault(&app.driver) {
        let to_end = Command::Move(Move::To(app.driver.steps()));
        let way_there = app.button("small", "", "editor.go-there", to_end);
        list.push(error_message(app, fault, way_there));
    }
    messages::alerts(app, "errors", list)
}

/// A click on the sentence goes to the error's line, in whichever file has it.
fn error_message(app: &App, error: &Diagnostic, way_on: Html) -> Html {
    let Some(place) = error.place else {
        return message(app, ERROR, &error.message, way_on);
    };
    let sentence = app.words.rich(&error.message);
    let sentence = line_button(&app.send, error.file.clone(), place.line, sentence);
    element("p", ERROR, vec![icon(icon::ALERT), sentence, way_on])
}
