//! A lesson beside its lab, which runs in a frame of this same page.

use super::course::{self, Entry};
use super::{Page, badge, labelled, prose};
use crate::app::App;
use crate::command::Command;
use crate::host;
use crate::icon::button;
use crate::markup::{anchor, element, text};
use crate::route::{self, Guide};
use lockstep_protocol::{Address, LabId, Named, Presentation, msg};
use yew::prelude::*;

/// The parameter that holds the number of the stop that was run last, from 1.
pub const STOP: &str = "stop";

/// The place in the lesson of the stop that was run last.
fn current_stop(app: &App) -> Option<usize> {
    let number: usize = app.parameter(STOP)?.trim().parse().ok()?;
    number.checked_sub(1)
}

/// The full address for a lesson's frame: the run of the current stop, or else the lab as it
/// opens. Other pages have none.
pub fn lab_address(app: &App) -> Option<String> {
    let Page::Lesson(lab) = Page::of(app) else {
        return None;
    };
    let stops = course::lesson(&app.words, lab).demonstrations();
    let link = match current_stop(app).and_then(|place| stops.get(place)) {
        Some(stop) => stop.part("link").to_owned(),
        None => route::lab_link(lab),
    };
    let view = Presentation {
        language: Some(app.language),
        theme: host::theme(),
        embed: true,
        ..Presentation::default()
    };
    Some(host::full_address(&view.append_to(&link)))
}

pub fn view(app: &App, title: Html, lab: LabId) -> Vec<Html> {
    let words = &app.words;
    let lesson = course::lesson(words, lab);
    let place = course::place_of(lab);
    let number = msg!(
        "learn.lesson.number",
        number = place + 1,
        count = LabId::ALL.len()
    );
    let mut stops = Vec::new();
    for (place, entry) in lesson.demonstrations().iter().enumerate() {
        stops.push(stop(app, place, entry));
    }
    let guide = vec![
        text("p", "eyebrow", &words.text(&number)),
        title,
        element("p", "lead", prose(lesson.part("topics"))),
        element("ol", "", stops),
        ways_on(app, lab, place),
    ];

    // The frame is given its address by `host::enter_page`, so that a redraw never reloads it.
    let name = words.text(&msg!("learn.lesson.frame", title = lab.message("title")));
    let go_back = Callback::from(|_| host::back_to_lesson());
    let stage = vec![
        button("", "", words.get("learn.lesson.back"), go_back),
        html!(<iframe title={name} />),
    ];
    vec![
        element("div", "guide", guide),
        element("div", "live", stage),
    ]
}

/// A stop asks for a prediction, runs the lab, and explains only when it is asked to.
fn stop(app: &App, place: usize, stop: &Entry) -> Html {
    let words = &app.words;
    let send = app.send.clone();
    let onclick = Callback::from(move |event: MouseEvent| {
        // With a modifier, the link opens the whole lab in a tab of its own.
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            send.emit(Command::RunStop(place));
        }
    });
    let explanation = vec![
        text("summary", "", &words.get("learn.lesson.why")),
        element("p", "", prose(stop.part("why"))),
    ];
    let is_current = current_stop(app) == Some(place);
    html! {
        <li aria-current={is_current.then_some("step")}>
            {element("h2", "", vec![badge(place), stop.part("title").into()])}
            {labelled("", &words.get("learn.lesson.predict"), stop.part("predict"))}
            <a class="action primary" href={app.link_to(stop.part("link"))} {onclick}>
                {words.get("learn.lesson.run")}
            </a>
            {element("details", "", explanation)}
        </li>
    }
}

/// The links to the lab's exercises, and to the lessons before and after this one.
fn ways_on(app: &App, lab: LabId, place: usize) -> Html {
    let words = &app.words;
    let neighbour = |class, label: String, other: LabId| {
        let title = words.text(&other.message("title"));
        let link = app.link_to(&route::lesson_link(other));
        anchor(class, link, vec![text("small", "", &label), title.into()])
    };

    let exercises = Address::new(Guide::EXERCISES.link).with("lab", lab.name());
    let label = words.get("learn.lesson.exercises");
    let mut links = vec![anchor(
        "action",
        app.link_to(&exercises),
        vec![label.into()],
    )];
    if let Some(&previous) = LabId::ALL[..place].last() {
        let label = words.get("learn.lesson.previous");
        links.push(neighbour("previous", label, previous));
    }
    if let Some(&next) = LabId::ALL.get(place + 1) {
        links.push(neighbour("next", words.get("learn.lesson.next"), next));
    }
    html!(<nav aria-label={words.get("learn.lesson.more")}>{links}</nav>)
}
