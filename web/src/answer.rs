//! Hiding the answer, so that a class can predict it. `hide=answer` in the link switches it on, and
//! the engine takes the answer out of each frame.

use crate::app::App;
use crate::command::{Answering, Command};
use crate::icon;
use lockstep_protocol::{Choice, msg};
use yew::prelude::*;

/// The key that hides the answer, and shows it.
pub const KEY: &str = "h";

/// The entry in the header's menu.
pub fn menu_entry(app: &App) -> Html {
    if app.driver.form.lab.is_none() {
        return Html::default();
    }
    let (label, answering) = if app.driver.hides_answers {
        ("answer.stop-hiding", Answering::StopHiding)
    } else {
        ("answer.hide", Answering::Toggle)
    };
    app.button("", icon::EYE, label, Command::Answer(answering))
}

/// The button in the transport. It stays once the answer is shown, and so keeps the focus.
pub fn toggle(app: &App) -> Html {
    if !app.driver.hides_answers {
        return Html::default();
    }
    let (class, label) = if app.driver.is_answer_hidden() {
        ("reveal", "answer.show")
    } else {
        ("reveal compact", "answer.hide")
    };
    app.button(class, icon::EYE, label, Command::Answer(Answering::Toggle))
}

/// The lab's examples. A title may say what happens, so the one that is open goes by its number
/// while the answer is hidden.
pub fn examples(app: &App) -> Vec<Choice> {
    let form = &app.driver.form;
    let open = form.example.as_ref().or(form.program_example.as_ref());
    let mut examples = form.examples.clone();
    for (index, example) in examples.iter_mut().enumerate() {
        if app.driver.is_answer_hidden() && open == Some(&example.value) {
            example.label = msg!("answer.example", number = index + 1);
        }
    }
    examples
}
