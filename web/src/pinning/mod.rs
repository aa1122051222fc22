//! Pin and compare: the button, the strip that sums up two runs, and the pinned run's sentence.
//!
//! The engine holds both runs, and every button here is an edit of the parameter `pin`. [`twins`]
//! finds the pinned run's panels, which `results` lays out beside the live run's.

pub mod twins;

use crate::app::App;
use crate::command::{Command, Gesture, Send};
use crate::markup::{element, text};
use crate::{Words, results};
use lockstep_protocol::{Arg, LabId, Language, Layout, Msg, Pin};
use twins::Run;
use yew::prelude::*;

const PIN_ICON: &str = "M5 2h6M6 2v4.5L3.5 10h9L10 6.5V2M8 10v4.5";
const SWAP_ICON: &str = "M2.5 5h11L11 2.5M13.5 11h-11L5 13.5";
const UNPIN_ICON: &str = "M5.5 2H11M10 2v4.5l2.5 3.5M6 6.5L3.5 10h6M8 10v4.5M2 2l12 12";

fn edit(value: Option<&str>) -> Command {
    Command::Edit(Pin::edit(value), Gesture::Done)
}

/// What the pinned run's panels send by. They may be copied and saved, but a click on one must not
/// change the live run.
pub fn without_edits(send: &Send) -> Send {
    let send = send.clone();
    Callback::from(move |command| {
        if matches!(command, Command::Share(_)) {
            send.emit(command);
        }
    })
}

/// The header's button, which keeps its place and the focus as it turns into its opposite.
pub fn button(app: &App) -> Html {
    let (strokes, label, value) = match app.driver.form.pin {
        None => (PIN_ICON, "pin.pin", Some(Pin::THIS)),
        Some(_) => (UNPIN_ICON, "pin.unpin", None),
    };
    app.button("pin-button", strokes, label, edit(value))
}

/// An example's title may give its answer away.
fn names_examples(change: &Msg) -> bool {
    let is_example = |value: &Arg| matches!(value, Arg::Msg(label) if label.key == "form.example");
    change.args.iter().any(|(_, value)| is_example(value))
}

/// What was changed, the buttons, and the figures. The first two need no run, so a pinned run that
/// never ends can still be unpinned.
pub fn strip(app: &App, lab: LabId) -> Html {
    let Some(pin) = &app.driver.form.pin else {
        return Html::default();
    };
    if let Some(chosen) = &app.layout.panels
        && !Layout::names(chosen).any(|name| name.eq_ignore_ascii_case(Pin::SUMMARY))
    {
        return Html::default();
    }
    let mut changes = Vec::new();
    for change in &pin.changes {
        if app.driver.is_answer_hidden() && names_examples(change) {
            continue;
        }
        changes.push(element("li", "", vec![app.words.rich(change)]));
    }
    let button = |strokes, label, value| app.button("small shrinks", strokes, label, edit(value));
    let swap = if pin.has_run {
        button(SWAP_ICON, "pin.swap", Some(Pin::SWAP))
    } else {
        Html::default()
    };
    let buttons = vec![
        swap,
        button(PIN_ICON, "pin.again", Some(Pin::THIS)),
        button(UNPIN_ICON, "pin.unpin", None),
    ];
    let mut parts = vec![
        element("ul", "changes", changes),
        element("div", "buttons", buttons),
    ];
    if let Some(pinned) = &app.driver.findings.pinned {
        parts.push(results::alone(app, lab, &pinned.summary));
    }
    element("div", "pin-strip", parts)
}

/// What the step did in the pinned run.
pub fn narration(app: &App) -> Html {
    let frame = app.driver.drawn_frame();
    let Some(pinned) = frame.and_then(|frame| frame.pinned.as_ref()) else {
        return Html::default();
    };
    let mut parts = vec![tag(Run::Pinned, &app.words)];
    for sentence in &pinned.narration {
        // A Chinese full stop has its own room after it.
        if app.language == Language::English {
            parts.push(" ".into());
        }
        parts.push(app.words.rich(sentence));
    }
    element("p", "pinned-sentence", parts)
}

/// Says in a word whose panel or sentence this is.
pub fn tag(run: Run, words: &Words) -> Html {
    match run {
        Run::Only => Html::default(),
        Run::Live => text("span", "run-tag tone-main", &words.get("pin.now")),
        Run::Pinned => text("span", "run-tag tone-beside", &words.get("pin.pinned")),
    }
}
