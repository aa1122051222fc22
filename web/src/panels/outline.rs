//! A program's variables, in rows that unfold. `web/js/screen/outline.ts` gives them their keys.

use super::listing::{equation, spoken};
use crate::Words;
use crate::command::{Command, Gesture, Send, on};
use lockstep_protocol::outline::{Entry, Row};
use yew::prelude::*;
use yew::virtual_dom::{Key, VTag};

/// Deeper rows are indented no further, so that a long list stays in sight.
const DEEPEST_INDENT: u32 = 8;

pub fn view(rows: &[Row], words: &Words, send: &Send) -> Html {
    let mut outline = VTag::new("div");
    outline.add_attribute("class", "outline");
    outline.add_attribute("role", "group");
    outline.add_attribute("tabindex", "0");
    outline.add_attribute("aria-label", words.get("variables.title"));
    outline.add_attribute("aria-description", words.get("variables.keys"));
    for row in rows {
        let mut list = VTag::new("ul");
        list.add_attribute(
            "style",
            format!("--depth:{}", row.depth.min(DEEPEST_INDENT)),
        );
        list.key = row.entries.first().map(key);
        for entry in &row.entries {
            list.add_child(item(entry, row.depth, words, send));
        }
        outline.add_child(list.into());
    }
    outline.into()
}

/// With these, the focus stays on the same variable from step to step.
fn key(entry: &Entry) -> Key {
    entry.key.to_string().into()
}

fn item(entry: &Entry, depth: u32, words: &Words, send: &Send) -> Html {
    let mut item = VTag::new("li");
    item.key = Some(key(entry));
    item.add_attribute("aria-level", (depth + 1).to_string());
    item.add_attribute("title", entry.ty.clone());
    let mut label = words.text(&entry.name);
    if let Some(value) = &entry.value {
        label = equation(&label, &words.text(value));
    }
    let mut content = vec![label.into()];
    if entry.changed {
        item.add_attribute("class", "changed");
        content.push(spoken([" ", &words.get("variables.changed")].concat()));
    } else if entry.is_void {
        item.add_attribute("class", "unset");
    }

    let mut head = match entry.is_open {
        Some(is_open) => {
            let mut head = button(Command::UnfoldVariable(entry.key), send);
            head.add_attribute("aria-expanded", if is_open { "true" } else { "false" });
            head
        }
        None => VTag::new("span"),
    };
    head.add_attribute("tabindex", "-1");
    head.add_children(content);
    item.add_child(head.into());

    if let Some(action) = &entry.last_write {
        let label = words.text(&action.label);
        let mut back = button(Command::Edit(action.edits.clone(), Gesture::Done), send);
        back.add_attribute("class", "last-write");
        back.add_attribute("tabindex", "-1");
        back.add_attribute("aria-label", label.clone());
        back.add_attribute("title", label);
        item.add_child(back.into());
    }
    item.into()
}

fn button(command: Command, send: &Send) -> VTag {
    let mut button = VTag::new("button");
    let listener = yew::html::onclick::Wrapper::new(on(send, command));
    button.add_listener(std::rc::Rc::new(listener));
    button
}
