//! The debugger's buttons and keys.

use crate::app::App;
use crate::command::{Command, Move, Sharing};
use crate::markup::element;
use crate::{host, icon};
use lockstep_protocol::debugging::Motion;
use lockstep_protocol::msg;
use std::rc::Rc;
use yew::prelude::*;

const OVER: &str = "M2 9a6 6 0 0111.5-2M14 3.5V7.5h-4M8 12.5v.1";
const INTO: &str = "M8 2v7.5M4.5 6.5L8 10l3.5-3.5M8 13.5v.1";
const OUT: &str = "M8 10V2.5M4.5 5.5L8 2l3.5 3.5M8 13.5v.1";
const TO_CURSOR: &str = "M1.5 8H9M6 5l3 3-3 3M11 3h4M11 13h4M13 3v10";

/// The editor keeps this attribute on itself: see web/js/editor/marks.ts.
fn run_to_cursor() -> Command {
    let editor = host::document().query_selector("[data-cursor-line]");
    let line = match editor {
        Ok(Some(editor)) => editor.get_attribute("data-cursor-line"),
        _ => None,
    };
    match line.and_then(|line| line.parse().ok()) {
        Some(line) => go(Motion::ToLine(line)),
        None => Command::Share(Sharing::Announce(msg!("debug.no-cursor"))),
    }
}

fn go(motion: Motion) -> Command {
    Command::Move(Move::Go(motion))
}

/// These keys work wherever the focus is, but for a dialog. A Mac keeps F11 for itself, so each has
/// a twin, as in Chrome's debugger.
pub fn shortcut(event: &KeyboardEvent) -> Option<Command> {
    let debugger = host::document().query_selector("body:not(:has(dialog[open])) .stepping");
    if event.alt_key() || event.is_composing() || !matches!(debugger, Ok(Some(_))) {
        return None;
    }
    let has_control = event.ctrl_key() || event.meta_key();
    // Shift changes what a punctuation key types, so such a key is known by its place.
    let key = match event.code() {
        place if has_control && place == "Quote" && event.shift_key() => "F10".to_owned(),
        place if has_control && place == "Quote" => return Some(go(Motion::Over)),
        place if has_control && place == "Semicolon" => "F11".to_owned(),
        _ => event.key(),
    };
    Some(match key.as_str() {
        "F8" => Command::Move(Move::Run),
        "F10" if has_control => run_to_cursor(),
        // Shift+F10 opens the context menu.
        "F10" if !event.shift_key() => go(Motion::Over),
        "F11" if event.shift_key() => go(Motion::Out),
        "F11" => go(Motion::Into),
        _ => return None,
    })
}

pub fn buttons(app: &App) -> Html {
    let frame = app.driver.frame.as_ref();
    let Some(debugging) = frame.and_then(|frame| frame.debugging.as_ref()) else {
        return Html::default();
    };
    let mut buttons = vec![app.button("compact", OVER, "debug.over", go(Motion::Over))];
    if debugging.has_calls {
        buttons.push(app.button("compact", INTO, "debug.into", go(Motion::Into)));
        let mut out = app.button("compact", OUT, "debug.out", go(Motion::Out));
        // A button that was really disabled would drop the focus on the way out of the last call.
        if !debugging.can_step_out
            && let Html::VTag(tag) = &mut out
        {
            Rc::make_mut(tag).add_attribute("aria-disabled", "true");
        }
        buttons.push(out);
    }
    let to_cursor = app.send.reform(|_| run_to_cursor());
    let label = app.words.get("debug.to-cursor");
    buttons.push(icon::button("compact", TO_CURSOR, label, to_cursor));
    element("span", "stepping", buttons)
}
