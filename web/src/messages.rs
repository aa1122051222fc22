//! What is wrong with the settings, and the way on.

use crate::app::App;
use crate::command::{Command, Gesture, Move};
use crate::driver::Status;
use crate::icon::{self, icon};
use crate::markup::{anchor, element};
use lockstep_protocol::{Address, Arg, Control, Diagnostic, Edit, Msg, msg};
use yew::prelude::*;

pub const ERROR: &str = "message bad";
pub const CAUTION: &str = "message caution";
/// The version of a link, and the parameters that go with a program to another lab.
const PROGRAM_KEYS: [&str; 6] = ["v", Edit::PROGRAM, Edit::FILES, "language", "args", "stdin"];

pub fn message(app: &App, class: &'static str, text: &Msg, way_on: Html) -> Html {
    let sentence = element("span", "", vec![app.words.rich(text)]);
    element("p", class, vec![icon(icon::ALERT), sentence, way_on])
}

/// A list of messages that is read aloud as it changes. The styles hold its messages back for a
/// moment while the user is typing.
pub fn alerts(app: &App, class: &'static str, messages: Vec<Html>) -> Html {
    let class = classes!(class, app.is_typing().then_some("while-typing"));
    html!(<div {class} role="alert">{messages}</div>)
}

/// Whether an error has a place in the program, so that the editor shows it.
pub fn is_in_program(fault: &Diagnostic) -> bool {
    let is_of_program = fault.field.as_deref() == Some(Edit::PROGRAM) || fault.file.is_some();
    is_of_program && fault.place.is_some()
}

pub fn view(app: &App) -> Html {
    let mut messages = Vec::new();
    for fault in &app.driver.form.diagnostics {
        if !is_in_program(fault) {
            let class = if fault.is_error() { ERROR } else { CAUTION };
            messages.push(message(app, class, &fault.message, way_on(app, fault)));
        }
    }
    if app.driver.status == Status::Crashed {
        let retry = app.button("", "", "lab.retry", Command::Move(Move::Resume));
        messages.push(message(app, ERROR, &msg!("lab.crashed"), retry));
    }
    alerts(app, "messages", messages)
}

/// An error that no field of the form can mend gets a button that does.
fn way_on(app: &App, fault: &Diagnostic) -> Html {
    if app.driver.form.lab.is_none() {
        let label = app.words.get("lab.home");
        return anchor("", app.view.append_to("#/"), vec![label.into()]);
    }
    if let Some(link) = link_to_other_lab(app, fault) {
        return link;
    }
    let field = fault.field.as_deref().and_then(|key| app.driver.field(key));
    let is_in_form = field.is_some_and(|field| field.control != Control::Files);
    if !fault.is_error() || is_in_form {
        return Html::default();
    }
    // Even with no edit, the engine writes a new link that leaves out what it could not read.
    let edits = match fault.field.clone() {
        Some(key) if key != Edit::EXAMPLE => vec![Edit { key, value: None }],
        _ => Vec::new(),
    };
    app.button("", "", "lab.go-on", Command::Edit(edits, Gesture::Done))
}

/// Opens the program, with its files and its input, in the lab that a diagnostic offers.
fn link_to_other_lab(app: &App, fault: &Diagnostic) -> Option<Html> {
    if fault.code != Diagnostic::WRONG_LAB {
        return None;
    }
    let mut arguments = fault.message.args.iter();
    let (_, Arg::Text(lab)) = arguments.find(|(name, _)| name == "lab")? else {
        return None;
    };
    let link = Address::new(&app.driver.form.link).moved_to(lab, &PROGRAM_KEYS);
    let label = app.words.get("c.elsewhere.open");
    Some(anchor("", app.view.append_to(&link), vec![label.into()]))
}
