//! The form, built from the lab's fields.

mod controls;
mod select;

pub use select::{Entry, select};

use crate::app::App;
use crate::command::{Command, Drafting, Gesture, on};
use crate::markup::{element, text};
use crate::{answer, drafts};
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

/// Whether a field is shown under the editor. A link that chooses the fields has them all in the
/// form.
fn is_input(app: &App, field: &Field) -> bool {
    let Some(workbench) = app.workbench() else {
        return false;
    };
    app.layout.fields.is_none() && workbench.input.iter().any(|key| *key == field.key)
}

/// Whether a field is out of sight until the user asks for more settings.
pub fn is_under_settings(app: &App, field: &Field) -> bool {
    field.folded && !is_input(app, field)
}

fn controls_of(app: &App, is_wanted: &dyn Fn(&Field) -> bool) -> Vec<Html> {
    let fields = app.driver.form.fields.iter();
    let wanted = fields.filter(|field| is_wanted(field));
    wanted.map(|field| controls::labelled(app, field)).collect()
}

/// The workbench keeps its form to one row, and has the folded fields in a [`drawer`].
pub fn view(app: &App, lab: LabId) -> Html {
    let is_in_editor =
        |field: &Field| matches!(field.control, Control::Program(..) | Control::Files);
    let mut parts = vec![examples(app)];
    parts.extend(controls_of(app, &|field| {
        !field.folded && !is_in_editor(field) && !is_input(app, field)
    }));
    if app.driver.form.fields.iter().any(|field| field.folded) {
        parts.push(more_button(app, lab));
    }
    if app.shows_folded_fields() && app.workbench().is_none() {
        parts.extend(controls_of(app, &|field| field.folded));
    }
    let class = classes!("form", app.shows_folded_fields().then_some("unfolded"));
    html!(<div {class} role="group" aria-label={app.words.get("form.settings")}>{for parts}</div>)
}

/// The workbench's folded fields, while they are asked for.
pub fn drawer(app: &App) -> Html {
    if !app.shows_folded_fields() || app.workbench().is_none() {
        return Html::default();
    }
    let parts = controls_of(app, &|field| is_under_settings(app, field));
    html!(<div class="form drawer">{for parts}</div>)
}

/// The fields that the program reads.
pub fn input_fields(app: &App) -> Vec<&Field> {
    let fields = app.driver.form.fields.iter();
    fields.filter(|field| is_input(app, field)).collect()
}

pub fn input(app: &App) -> Html {
    let parts = controls_of(app, &|field| is_input(app, field));
    let notes = notes_on(app, &|field| is_input(app, field));
    html!(<><div class="form input">{for parts}</div>{notes}</>)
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
    let examples = answer::examples(app);
    let mut entries = entries_of(app, &examples);
    let mut chosen = form.example.clone();
    let is_of_program = |example: &&Choice| form.program_example.as_ref() == Some(&example.value);
    let altered = examples.iter().find(is_of_program);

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
    notes_on(app, &|field| {
        let is_of_interest = field.is_own || !field.folded || app.shows_folded_fields();
        // A mistaken reading of the user's own input must be seen even while its tab is closed.
        is_of_interest && (!is_input(app, field) || (field.is_own && !app.panes.shows_input()))
    })
}

fn notes_on(app: &App, is_wanted: &dyn Fn(&Field) -> bool) -> Html {
    let mut notes = Vec::new();
    for field in &app.driver.form.fields {
        if is_wanted(field) && !field.notes.is_empty() && !app.driver.is_answer_hidden() {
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
