//! The words of a panel: its figures, its sentences and its buttons.

use super::props::Props;
use crate::Words;
use crate::command::{Command, Gesture, Send, on};
use crate::icon::{self, button, icon};
use lockstep_protocol::{Action, Chip, Edit, Figure, Msg, Note, Verdict};
use yew::prelude::*;

pub fn figures(figures: &[Figure], words: &Words) -> Html {
    let figure = |figure: &Figure| {
        html! {
            <div>
                <dt>{words.text(&figure.label)}</dt>
                <dd>{words.value(&figure.value)}</dd>
            </div>
        }
    };
    html!(<dl class="figures">{for figures.iter().map(figure)}</dl>)
}

/// A line of text under a picture.
pub fn caption(content: Html) -> Html {
    html!(<p class="caption">{content}</p>)
}

fn on_click(edits: &[Edit], send: &Send) -> Callback<MouseEvent> {
    on(send, Command::Edit(edits.to_vec(), Gesture::Done))
}

pub fn action(action: &Action, words: &Words, send: &Send) -> Html {
    let label = words.text(&action.label);
    let take = on(send, Command::TakeOffer(action.edits.clone()));
    button("small", "", label, take)
}

pub fn list(notes: &[Note], words: &Words, send: &Send) -> Html {
    let note = |note: &Note| {
        let (class, sign) = match note.verdict {
            Some(Verdict::Good) => ("note good", Some(icon::TICK)),
            Some(Verdict::Caution) => ("note caution", Some(icon::ALERT)),
            Some(Verdict::Bad) => ("note bad", Some(icon::CROSS)),
            // A hint says how to use the page, so a saved picture leaves it out.
            None if note.text.key.contains("hint") => ("note hint", None),
            None => ("note", None),
        };
        html! {
            <p {class}>
                {sign.map(icon)}
                <span>{words.rich(&note.text)}</span>
                {for note.actions.iter().map(|each| action(each, words, send))}
            </p>
        }
    };
    notes.iter().map(note).collect()
}

/// A button among a row of choices. With no edits, it cannot be chosen now.
pub fn chip(chip: &Chip, title: Option<String>, send: &Send) -> Html {
    html! {
        <button type="button" class="chip" aria-pressed={chip.chosen.to_string()} {title}
            disabled={chip.edits.is_empty()} onclick={on_click(&chip.edits, send)}>
            {&chip.label}
        </button>
    }
}

/// A row of choices that are pieces of source text. `name` is the key of what is read aloud for it.
pub fn source_chips(name: &'static str, chips: &[Chip], props: &Props) -> Html {
    chip_row("chips", name, chips, props)
}

/// A row of choices that are put into the user's language.
pub fn worded_chips(
    class: &'static str,
    name: &'static str,
    chips: &[Chip<Msg>],
    props: &Props,
) -> Html {
    let mut worded = Vec::new();
    for chip in chips {
        worded.push(Chip {
            label: props.words.text(&chip.label),
            chosen: chip.chosen,
            edits: chip.edits.clone(),
        });
    }
    chip_row(class, name, &worded, props)
}

fn chip_row(class: &'static str, name: &'static str, chips: &[Chip], props: &Props) -> Html {
    html! {
        <div {class} role="group" aria-label={props.words.get(name)}>
            {for chips.iter().map(|each| chip(each, None, &props.send))}
        </div>
    }
}
