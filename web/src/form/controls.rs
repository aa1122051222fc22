//! The control for each kind of field.

use super::{entries_of, select, value_of};
use crate::app::App;
use crate::command::{Command, Gesture, Sharing, on};
use crate::markup::{element, text};
use crate::panels::canvas::text_width;
use lockstep_protocol::{Control, Edit, Field, Slider, msg, number};
use yew::prelude::*;

/// A browser takes seconds to lay out a megabyte in a textarea, so a text of more bytes than this
/// is shown as an excerpt.
const LONGEST_EDITABLE: usize = 50_000;
const EXCERPT_CHARACTERS: usize = 2000;
/// A list grows with its lines up to this many. Newer browsers also count the lines that wrap.
const MOST_LIST_ROWS: usize = 8;
const TEXT_ROWS: usize = 4;
/// A number's box grows with its text between these widths.
const FEWEST_DIGITS: usize = 3;
const MOST_DIGITS: usize = 16;

/// A field as it is shown just now.
struct Input<'a> {
    app: &'a App,
    field: &'a Field,
    label: String,
    value: &'a str,
    is_invalid: bool,
}

pub fn labelled(app: &App, field: &Field) -> Html {
    let input = Input {
        app,
        field,
        label: app.words.text(&field.label),
        value: app.driver.value(field),
        is_invalid: app.is_invalid(field),
    };
    let (class, control) = match &field.control {
        Control::Choice(choices) => {
            let entries = entries_of(app, choices);
            let choose = input.setter(Gesture::Done);
            let list = select(&field.key, entries, input.value, input.is_invalid, choose);
            ("field", list)
        }
        Control::Toggle => ("field toggle", input.checkbox()),
        Control::Number(slider) => ("field number", input.number(*slider)),
        _ if input.value.len() > LONGEST_EDITABLE => return input.excerpt(),
        Control::List => {
            let rows = input.value.split('\n').take(MOST_LIST_ROWS).count();
            ("field list", input.textarea(rows))
        }
        Control::Text | Control::Program(..) | Control::Files => {
            ("field text", input.textarea(TEXT_ROWS))
        }
    };
    html!(<label key={&*field.key} {class}>{text("span", "", &input.label)}{control}</label>)
}

impl Input<'_> {
    fn name(&self) -> String {
        self.field.key.to_string()
    }

    fn aria_invalid(&self) -> Option<&'static str> {
        self.is_invalid.then_some("true")
    }

    fn placeholder(&self) -> Option<String> {
        // It may be the value that the lab has worked out.
        if self.app.driver.is_answer_hidden() {
            return None;
        }
        Some(self.app.words.text(self.field.placeholder.as_ref()?))
    }

    fn edit(&self, value: &str) -> Command {
        Command::Edit(vec![Edit::set(&self.field.key, value)], Gesture::Done)
    }

    fn setter(&self, gesture: Gesture) -> Callback<String> {
        let key = self.name();
        let edit = move |value| Command::Edit(vec![Edit::set(&key, value)], gesture);
        self.app.send.reform(edit)
    }

    /// The handler for each change while the user is still at it.
    fn oninput(&self, gesture: Gesture) -> Callback<InputEvent> {
        let set = self.setter(gesture);
        set.reform(|event: InputEvent| value_of(&event))
    }

    /// The handler for when the user is done.
    fn onchange(&self) -> Callback<Event> {
        self.setter(Gesture::Done).reform(|event| value_of(&event))
    }

    fn checkbox(&self) -> Html {
        let checked = self.value == "1";
        let toggle = self.edit(if checked { "0" } else { "1" });
        html! {
            <input type="checkbox" name={self.name()} {checked} aria-invalid={self.aria_invalid()}
                onclick={on(&self.app.send, toggle)} />
        }
    }

    fn number(&self, slider: Option<Slider>) -> Html {
        let placeholder = self.placeholder();
        let hint_digits = placeholder.as_deref().map_or(0.0, text_width) / text_width("0");
        let digits = self.value.chars().count().max(hint_digits.ceil() as usize);
        let style = format!("--digits:{}", digits.clamp(FEWEST_DIGITS, MOST_DIGITS));
        html! {
            <>
                <input type="text" inputmode="decimal" autocomplete="off" name={self.name()}
                    value={self.value.to_owned()} {placeholder} {style}
                    aria-invalid={self.aria_invalid()}
                    oninput={self.oninput(Gesture::Typing)} onchange={self.onchange()} />
                if let Some(slider) = slider { {self.slider(slider)} }
            </>
        }
    }

    fn slider(&self, slider: Slider) -> Html {
        // During a drag, the field's text is ahead of the engine's last answer.
        let at = self.value.parse::<u32>().map_or(slider.at, f64::from);
        let [min, max, step, value] = [slider.min, slider.max, slider.step, at].map(number::exact);
        html! {
            <input type="range" aria-label={self.label.clone()} {min} {max} {step} {value}
                oninput={self.oninput(Gesture::Dragging)} onchange={self.onchange()} />
        }
    }

    fn textarea(&self, rows: usize) -> Html {
        html! {
            <textarea spellcheck="false" autocapitalize="off" rows={rows.to_string()}
                name={self.name()} value={self.value.to_owned()} placeholder={self.placeholder()}
                aria-invalid={self.aria_invalid()}
                oninput={self.oninput(Gesture::Typing)} onchange={self.onchange()} />
        }
    }

    /// The start of a long text. `web/js/paste.ts` lets a paste replace it.
    fn excerpt(&self) -> Html {
        let app = self.app;
        let all = self.value.chars().count();
        let note = msg!("form.excerpt", label = self.label.as_str(), all);
        let copy = Command::Share(Sharing::Copy(self.value.to_owned()));
        let heading = vec![
            (app.words.text(&note) + " ").into(),
            app.button("small", "", "share.copy", copy),
            " ".into(),
            app.button("small", "", "form.clear", self.edit("")),
        ];
        let start: String = self.value.chars().take(EXCERPT_CHARACTERS).collect();
        html! {
            <div key={&*self.field.key} class="field text">
                {element("span", "", heading)}
                <textarea readonly=true rows={TEXT_ROWS.to_string()} name={self.name()}
                    value={start + "…"} aria-label={self.label.clone()}
                    aria-invalid={self.aria_invalid()} onchange={self.onchange()} />
            </div>
        }
    }
}
