//! The form, built from the lab's fields.

mod controls;
mod select;

pub use select::{Entry, select};

use crate::app::App;
use crate::command::{Command, Drafting, Gesture, on};
use crate::drafts;
use crate::markup::{element, text};
use lockstep_protocol::{Choice, Control, Edit, Field, LabId, msg};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The list of examples ends with this many of the newest drafts. The history has them all.
const LISTED_DRAFTS: usize = 30;
/// In the list of examples, this comes before a draft's id.
const DRAFT: &str = "#";

/// The value of the input, select or textarea that an event came from. A long paste never reaches
/// its field, and comes with the event instead.
pub fn value_of(event: &Event) -> String {
    let pasted = js_sys::Reflect::get(event, &"whole".into()).unwrap_or_default();
    if let Some(pasted) = pasted.as_string() {
        return pasted;
    }
    match event.target() {
        Some(field) => field.unchecked_into::<HtmlInputElement>().value(),
        None => String::new(),
    }
}

pub fn view(app: &App, lab: LabId) -> Html {
    let fields = &app.driver.form.fields;
    let mut parts = vec![examples(app)];
    for field in fields {
        let is_in_editor = matches!(field.control, Control::Program(..) | Control::Files);
        if !field.folded && !is_in_editor {
            parts.push(controls::labelled(app, field));
        }
    }
    if fields.iter().any(|field| field.folded) {
        parts.push(more_button(app, lab));
    }
    if app.shows_folded_fields() {
        for field in fields.iter().filter(|field| field.folded) {
            parts.push(controls::labelled(app, field));
        }
    }
    html! {
        <div class="form" role="group" aria-label={app.words.get("form.settings")}>{for parts}</div>
    }
}

fn more_button(app: &App, lab: LabId) -> Html {
    let is_open = app.shows_folded_fields();
    html! {
        <button key="more" type="button" class="more" aria-expanded={is_open.to_string()}
            onclick={on(&app.send, Command::Unfold(!is_open))}>
            {app.words.text(&lab.message("more"))}
        </button>
    }
}

/// The lab's examples, and then the user's drafts.
fn examples(app: &App) -> Html {
    let words = &app.words;
    let form = &app.driver.form;
    let mut entries = entries_of(app, &form.examples);
    let mut chosen = form.example.clone();
    let is_of_program = |example: &&Choice| form.program_example.as_ref() == Some(&example.value);
    let altered = form.examples.iter().find(is_of_program);

    let all_drafts = app.drafts.list.iter();
    let with_text = all_drafts.filter(|draft| draft.excerpt.is_some());
    for draft in with_text.take(LISTED_DRAFTS) {
        let value = [DRAFT, &draft.id].concat();
        let label = msg!("form.draft", label = drafts::view::summary(app, draft));
        entries.push(Entry::new(&value, &words.text(&label)));
        if chosen.is_none() && altered.is_none() && app.drafts.is_shown(draft) {
            chosen = Some(value);
        }
    }
    if chosen.is_none() {
        let label = match altered {
            Some(example) => msg!("form.altered", example = example.label.clone()),
            None => msg!("form.own"),
        };
        entries.insert(0, Entry::new("", &words.text(&label)));
    }

    let choose = app.send.reform(open_example_or_draft);
    let chosen = chosen.unwrap_or_default();
    let label = vec![
        text("span", "", &words.get("form.example")),
        select(Edit::EXAMPLE, entries, &chosen, false, choose),
    ];
    html! {
        <div key="example" class="field example">
            {element("label", "", label)}
            {drafts::view::opener(app)}
        </div>
    }
}

fn open_example_or_draft(value: String) -> Command {
    match value.strip_prefix(DRAFT) {
        Some(id) => Command::Draft(Drafting::Restore(id.to_owned())),
        None => Command::Edit(vec![Edit::set(Edit::EXAMPLE, value)], Gesture::Done),
    }
}

fn entries_of(app: &App, choices: &[Choice]) -> Vec<Entry> {
    let entry = |choice: &Choice| Entry::new(&choice.value, &app.words.text(&choice.label));
    choices.iter().map(entry).collect()
}

/// What the engine made of each field that is in sight or is the user's own. The notes lie under
/// the whole form, so that no field moves.
pub fn notes(app: &App) -> Html {
    let mut notes = Vec::new();
    for field in &app.driver.form.fields {
        let is_of_interest = field.is_own || !field.folded || app.shows_folded_fields();
        if is_of_interest && !field.notes.is_empty() {
            notes.push(notes_of(app, field));
        }
    }
    html!(<div class="field-notes" aria-live="polite">{notes}</div>)
}

fn notes_of(app: &App, field: &Field) -> Html {
    let mut parts = vec![text("strong", "", &app.words.text(&field.label))];
    for note in &field.notes {
        parts.push(" ".into());
        parts.push(element("span", "", vec![app.words.rich(note)]));
    }
    html!(<p data-field={field.key.to_string()}>{parts}</p>)
}
