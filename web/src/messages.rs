//! What is wrong with the settings, and the way on.

use crate::app::App;
use crate::command::{Command, Gesture, Move, on};
use crate::driver::Status;
use crate::icon::{self, button, icon};
use lockstep_protocol::{Control, Diagnostic, Edit, Msg, msg};
use yew::prelude::*;

pub fn message(app: &App, class: &'static str, text: &Msg, way_on: Html) -> Html {
    html!(<p {class}>{icon(icon::ALERT)}<span>{app.words.rich(text)}</span>{way_on}</p>)
}

/// Such errors are shown by the editor.
pub fn is_in_program(fault: &Diagnostic) -> bool {
    (fault.field.as_deref() == Some(Edit::PROGRAM) || fault.file.is_some()) && fault.place.is_some()
}

pub fn view(app: &App) -> Html {
    let App {
        words,
        driver,
        send,
        ..
    } = app;
    let diagnostic = |diagnostic: &Diagnostic| {
        let class = if diagnostic.is_error() {
            "message bad"
        } else {
            "message caution"
        };
        message(app, class, &diagnostic.message, way_on(app, diagnostic))
    };
    let retry = || {
        button(
            "",
            "",
            words.get("lab.retry"),
            on(send, Command::Move(Move::Resume)),
        )
    };
    let typing = matches!(app.gesture, Some((_, Gesture::Typing)));
    html! {
        <div class={classes!("messages", typing.then_some("while-typing"))} role="alert">
            {for driver.form.diagnostics.iter().filter(|fault| !is_in_program(fault)).map(diagnostic)}
            if driver.status == Status::Crashed { {message(app, "message bad", &msg!("lab.crashed"), retry())} }
        </div>
    }
}

/// An error that no field of the form can mend gets a button that does.
fn way_on(app: &App, diagnostic: &Diagnostic) -> Html {
    let form = &app.driver.form;
    let in_form = |key: &String| {
        form.fields
            .iter()
            .any(|field| field.key == *key && field.control != Control::Files)
    };
    if form.lab.is_none() {
        return html!(<a href={app.view.append_to("#/")}>{app.words.get("lab.home")}</a>);
    } else if !diagnostic.is_error() || diagnostic.field.as_ref().is_some_and(in_form) {
        return Html::default();
    }
    let stray = diagnostic.field.clone().filter(|key| key != Edit::EXAMPLE);
    let edits = stray
        .map(|key| Edit { key, value: None })
        .into_iter()
        .collect();
    button(
        "",
        "",
        app.words.get("lab.go-on"),
        on(&app.send, Command::Edit(edits, Gesture::Done)),
    )
}
