//! A lesson beside its lab, which runs in a frame of this same page.

use super::course::{self, Entry};
use super::{Page, badge, labelled, prose};
use crate::app::App;
use crate::command::Command;
use crate::host;
use crate::icon::button;
use crate::markup::{anchor, element, text};
use crate::route::{self, Guide};
use lockstep_protocol::{Address, Edit, LabId, Layout, Named, Presentation, msg};
use yew::prelude::*;

/// The parameter that holds the number of the stop that was run last, from 1.
pub const STOP: &str = "stop";

/// The place in the lesson of the stop that was run last.
fn current_stop(app: &App) -> Option<usize> {
    let number: usize = app.parameter(STOP)?.trim().parse().ok()?;
    number.checked_sub(1)
}

/// A stop's link at the start of its run, with the answer hidden.
fn as_question(link: &str) -> String {
    let address = Address::new(link);
    let mut layout = Layout::of(address);
    layout.set_hides_answer(true);
    let link = address.without(&Presentation::LAYOUT_KEYS);
    layout.append_to(&Address::new(&link).without(&[Edit::STEP]))
}

/// The lab as it opens, but without the panels that the first stop keeps back for later ones.
fn opening_link(lab: LabId, stops: &[Entry]) -> String {
    let first = stops.first().map_or("", |stop| stop.part("link"));
    Layout::of(Address::new(first)).append_to(&route::lab_link(lab))
}

/// The link of the current stop, or else of the lab as it opens. Other pages have none.
fn current_link(app: &App) -> Option<String> {
    let Page::Lesson(lab) = Page::of(app) else {
        return None;
    };
    let stops = course::lesson(&app.words, lab).demonstrations();
    Some(match current_stop(app).and_then(|place| stops.get(place)) {
        Some(stop) => stop.part("link").to_owned(),
        None => opening_link(lab, &stops),
    })
}

/// The full address that opens `link` in a lesson's frame.
fn framed(app: &App, link: &str) -> String {
    let view = Presentation {
        language: Some(app.language),
        theme: host::theme(),
        embed: true,
        projector: app.view.projector,
        ..Presentation::default()
    };
    host::full_address(&view.append_to(link))
}

/// The address at which a lesson's frame asks for a prediction.
pub fn lab_address(app: &App) -> Option<String> {
    Some(framed(app, &as_question(&current_link(app)?)))
}

fn go_to_stop(app: &mut App, place: usize) {
    app.set_parameter(STOP, &(place + 1).to_string());
}

pub fn run(app: &mut App, place: usize) {
    go_to_stop(app, place);
    if let Some(address) = lab_address(app) {
        host::run_in_lesson(&address);
    }
}

pub fn explain(app: &mut App, place: usize) {
    let is_open = current_stop(app) == Some(place);
    go_to_stop(app, place);
    if let Some(link) = current_link(app) {
        host::explain_in_lesson(&framed(app, &link), is_open);
    }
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

/// A stop asks for a prediction, and sets the lab. It gives the answer only when it is asked to.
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
    let send = app.send.clone();
    let explain = Callback::from(move |event: MouseEvent| {
        let summary: web_sys::Element = event.target_unchecked_into();
        if let Ok(None) = summary.closest("details[open]") {
            send.emit(Command::ExplainStop(place));
        }
    });
    let explanation = vec![
        html!(<summary onclick={explain}>{words.get("learn.lesson.why")}</summary>),
        element("p", "", prose(stop.part("why"))),
    ];
    let is_current = current_stop(app) == Some(place);
    let link = stop.part("link");
    html! {
        <li aria-current={is_current.then_some("step")}
            data-step={Address::new(link).get(Edit::STEP)}>
            {element("h2", "", vec![badge(place), stop.part("title").into()])}
            {labelled("", &words.get("learn.lesson.predict"), stop.part("predict"))}
            <a class="action primary" href={app.link_to(&as_question(link))} {onclick}>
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
        // An embedded lesson leads to another like it.
        let link = app
            .layout
            .append_to(&app.view.append_to(&route::lesson_link(other)));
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
