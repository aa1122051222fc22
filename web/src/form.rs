//! The form, built from the lab's fields.

use crate::app::App;
use crate::command::{Command, Drafting, Gesture, Sharing, on};
use crate::drafts;
use crate::icon::button;
use crate::panels::canvas::text_width;
use lockstep_protocol::{Choice, Control, Edit, Field, LabId, Slider, msg, number};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// In bytes. A browser takes seconds to lay out a megabyte in a textarea.
const LONGEST_EDITABLE: usize = 50_000;
const EXCERPT: usize = 2000;
/// A list grows with its lines up to this many.
const MOST_LIST_ROWS: usize = 4;
/// The list of examples ends with the newest drafts. The history has them all.
const LISTED_DRAFTS: usize = 30;
/// In the list of examples, this comes before a draft's id.
const DRAFT: &str = "#";

/// The value of the input, select or textarea that an event came from. A long paste comes with the event instead.
pub fn value_of(event: &Event) -> String {
    let pasted = js_sys::Reflect::get(event, &"whole".into())
        .ok()
        .and_then(|whole| whole.as_string());
    pasted
        .or_else(|| Some(event.target()?.unchecked_into::<HtmlInputElement>().value()))
        .unwrap_or_default()
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    name: String,
    options: Vec<(String, String)>,
    value: String,
    invalid: bool,
    choose: Callback<String>,
}

/// Once a user has touched a `<select>`, only its `value` property, not an attribute, changes what it shows.
struct Select(NodeRef);

impl Component for Select {
    type Message = ();
    type Properties = SelectProps;

    fn create(_: &Context<Self>) -> Self {
        Self(NodeRef::default())
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let SelectProps {
            name,
            options,
            invalid,
            choose,
            ..
        } = context.props();
        let option = |(value, label): &(String, String)| html!(<option value={value.clone()}>{label}</option>);
        html! {
            <select ref={&self.0} name={name.clone()} aria-invalid={invalid.then_some("true")}
                onchange={choose.reform(|event| value_of(&event))}>
                {for options.iter().map(option)}
            </select>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if let Some(select) = self.0.cast::<HtmlSelectElement>() {
            select.set_value(&context.props().value);
        }
    }
}

/// `options` are values with their labels. A `value` that is not among them is shown as it is.
pub fn select(
    name: &str,
    mut options: Vec<(String, String)>,
    value: &str,
    invalid: bool,
    choose: Callback<String>,
) -> Html {
    if options.iter().all(|(known, _)| known != value) {
        options.insert(0, (value.to_owned(), value.to_owned()));
    }
    html!(<Select name={name.to_owned()} {options} value={value.to_owned()} {invalid} {choose} />)
}

pub fn view(app: &App, lab: LabId) -> Html {
    let App {
        words,
        driver,
        send,
        ..
    } = app;
    let form = &driver.form;
    let open = app.unfolded || app.picks_fields;
    let shown = form
        .fields
        .iter()
        .filter(|field| {
            !field.folded && !matches!(field.control, Control::Program(..) | Control::Files)
        })
        .map(|field| labelled(app, field));
    let folded = form
        .fields
        .iter()
        .filter(|field| field.folded && open)
        .map(|field| labelled(app, field));
    let more = html! {
        <button key="more" type="button" class="more" aria-expanded={open.to_string()} onclick={on(send, Command::Unfold(!open))}>
            {words.text(&lab.message("more"))}
        </button>
    };
    let more = form.fields.iter().any(|field| field.folded).then_some(more);
    html! {
        <div class="form" role="group" aria-label={words.get("form.settings")}>
            {for [examples(app)].into_iter().chain(shown).chain(more).chain(folded)}
        </div>
    }
}

fn examples(app: &App) -> Html {
    let App {
        words,
        driver,
        drafts,
        send,
        ..
    } = app;
    let mut options = options(app, &driver.form.examples);
    let mut chosen = driver.form.example.clone();
    let form = &driver.form;
    let source = form
        .examples
        .iter()
        .find(|example| form.program_example.as_ref() == Some(&example.value));
    for draft in drafts
        .list
        .iter()
        .filter(|draft| draft.excerpt.is_some())
        .take(LISTED_DRAFTS)
    {
        let value = [DRAFT, &draft.id].concat();
        if drafts.is_shown(draft) && source.is_none() {
            chosen.get_or_insert(value.clone());
        }
        options.push((
            value,
            words.text(&msg!(
                "form.draft",
                label = drafts::view::summary(app, draft)
            )),
        ));
    }
    if chosen.is_none() {
        let label = source.map_or(msg!("form.own"), |source| {
            msg!("form.altered", example = source.label.clone())
        });
        options.insert(0, (String::new(), words.text(&label)));
    }
    let choose = send.reform(|value: String| match value.strip_prefix(DRAFT) {
        Some(id) => Command::Draft(Drafting::Restore(id.to_owned())),
        None => Command::Edit(vec![Edit::set(Edit::EXAMPLE, value)], Gesture::Done),
    });
    html! {
        <div key="example" class="field example">
            <label>
                <span>{words.get("form.example")}</span>
                {select(Edit::EXAMPLE, options, &chosen.unwrap_or_default(), false, choose)}
            </label>
            {drafts::view::opener(app)}
        </div>
    }
}

/// What the engine made of each field that is in sight or is the user's own. They lie under the whole form, so that no field moves.
pub fn notes(app: &App) -> Html {
    let App { words, driver, .. } = app;
    let is_in_sight =
        |field: &&Field| field.is_own || !field.folded || app.unfolded || app.picks_fields;
    let note = |field: &Field| {
        html! {
            <p data-field={field.key.to_string()}>
                <strong>{words.text(&field.label)}</strong>
                {for field.notes.iter().map(|note| html!(<>{" "}<span>{words.rich(note)}</span></>))}
            </p>
        }
    };
    let noted = driver
        .form
        .fields
        .iter()
        .filter(|field| !field.notes.is_empty())
        .filter(is_in_sight);
    html!(<div class="field-notes" aria-live="polite">{for noted.map(note)}</div>)
}

fn options(app: &App, choices: &[Choice]) -> Vec<(String, String)> {
    choices
        .iter()
        .map(|choice| (choice.value.clone(), app.words.text(&choice.label)))
        .collect()
}

fn editor(app: &App, key: &str, gesture: Gesture) -> Callback<String> {
    let key = key.to_owned();
    app.send
        .reform(move |value| Command::Edit(vec![Edit::set(&key, value)], gesture))
}

/// Handlers for `input`, while the value is changing, and for `change`, when the user is done.
fn handlers(app: &App, field: &Field, gesture: Gesture) -> (Callback<InputEvent>, Callback<Event>) {
    (
        editor(app, &field.key, gesture).reform(|event: InputEvent| value_of(&event)),
        editor(app, &field.key, Gesture::Done).reform(|event| value_of(&event)),
    )
}

fn labelled(app: &App, field: &Field) -> Html {
    let (name, label) = (field.key.to_string(), app.words.text(&field.label));
    let value = app.driver.value(field).to_owned();
    let invalid = app.is_invalid(field);
    let flag = invalid.then_some("true");
    let placeholder = field.placeholder.as_ref().map(|hint| app.words.text(hint));
    let (oninput, onchange) = handlers(app, field, Gesture::Typing);
    let (class, control) = match &field.control {
        Control::Choice(choices) => (
            "field",
            select(
                &name,
                options(app, choices),
                &value,
                invalid,
                editor(app, &name, Gesture::Done),
            ),
        ),
        Control::Toggle => {
            let checked = value == "1";
            let onclick = on(
                &app.send,
                Command::Edit(vec![Edit::set(&name, u8::from(!checked))], Gesture::Done),
            );
            (
                "field toggle",
                html!(<input type="checkbox" {name} {checked} aria-invalid={flag} {onclick} />),
            )
        }
        Control::Number(slider) => {
            let hint = placeholder.as_deref().map_or(0.0, text_width) / text_width("0");
            let style = format!(
                "--digits:{}",
                value.chars().count().max(hint.ceil() as usize).clamp(3, 16)
            );
            let text = html! {
                <input type="text" inputmode="decimal" autocomplete="off" {name} {value} {placeholder} {style}
                    aria-invalid={flag} {oninput} {onchange} />
            };
            (
                "field number",
                html!(<>{text}{for slider.map(|slider| range(app, field, &label, slider))}</>),
            )
        }
        Control::List | Control::Text | Control::Program(..) | Control::Files => {
            if value.len() > LONGEST_EDITABLE {
                return excerpt(app, name, label, value, flag);
            }
            let (class, rows) = match field.control {
                Control::List => ("field list", value.split('\n').take(MOST_LIST_ROWS).count()),
                _ => ("field text", 4),
            };
            let rows = rows.to_string();
            let area = html! {
                <textarea spellcheck="false" autocapitalize="off" {rows} {name} {value} {placeholder} aria-invalid={flag}
                    {oninput} {onchange} />
            };
            (class, area)
        }
    };
    html!(<label key={&*field.key} {class}><span>{label}</span>{control}</label>)
}

/// The start of a long text. `web/js/paste.ts` lets a paste replace it.
fn excerpt(
    app: &App,
    name: String,
    label: String,
    whole: String,
    flag: Option<&'static str>,
) -> Html {
    let App { words, send, .. } = app;
    let note = words.text(&msg!(
        "form.excerpt",
        label = label.as_str(),
        all = whole.chars().count() as u64
    ));
    let value = whole.chars().take(EXCERPT).collect::<String>() + "…";
    let replace = editor(app, &name, Gesture::Done);
    html! {
        <div key={name.as_str()} class="field text">
            <span>
                {note + " "}
                {button("small", "", words.get("share.copy"), on(send, Command::Share(Sharing::Copy(whole))))}
                {" "}
                {button("small", "", words.get("form.clear"), replace.reform(|_| String::new()))}
            </span>
            <textarea readonly=true rows="4" name={name.clone()} {value} aria-label={label} aria-invalid={flag}
                onchange={replace.reform(|event| value_of(&event))} />
        </div>
    }
}

fn range(app: &App, field: &Field, label: &str, slider: Slider) -> Html {
    let (oninput, onchange) = handlers(app, field, Gesture::Dragging);
    let dragged = app.driver.value(field).parse::<u32>().ok().map(f64::from);
    let [min, max, step, value] = [
        slider.min,
        slider.max,
        slider.step,
        dragged.unwrap_or(slider.at),
    ]
    .map(number::exact);
    html!(<input type="range" aria-label={label.to_owned()} {min} {max} {step} {value} {oninput} {onchange} />)
}
