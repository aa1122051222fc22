//! What the pictures of registers and memory share: the cells that can be opened, and the box that
//! goes to an address.

use super::canvas::{Canvas, Drawing, Path, Point, Rect};
use super::props::Props;
use crate::command::{Command, Gesture};
use crate::form::value_of;
use lockstep_protocol::cells::Slot;
use lockstep_protocol::{Edit, Msg, msg};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The side of the corner that marks an edited cell.
const CORNER: f64 = 8.0;

/// Outlines a cell that the user has edited, and turns down its corner.
pub fn mark_if_edited(canvas: &mut Canvas, slot: Option<&Slot>, rect: Rect) {
    if !slot.is_some_and(|slot| slot.is_edited) {
        return;
    }
    let corner = Path::through(&[
        Point::new(rect.right() - CORNER, rect.y),
        Point::new(rect.right(), rect.y),
        Point::new(rect.right(), rect.y + CORNER),
    ]);
    canvas.rect("edited", rect, 1.0);
    canvas.path("edited corner", corner);
}

/// A cell's tooltip, which is `detail` if the picture has one of its own.
pub fn tooltip(slot: Option<&Slot>, detail: Option<Msg>) -> Option<Msg> {
    let Some(slot) = slot else {
        return detail;
    };
    let detail = detail.unwrap_or_else(|| Msg::plain([&slot.name, " = ", &slot.text].concat()));
    if slot.is_edited {
        return Some(msg!("edits.edited", detail));
    }
    Some(detail)
}

impl Drawing {
    pub fn open_on_click(&mut self, slot: Option<&Slot>) {
        if let Some(slot) = slot {
            self.click = Some(Command::OpenCell(slot.clone()));
        }
    }
}

/// A box that sets the parameter `key`, and then empties itself for the next address.
pub fn finder(key: Option<&String>, props: &Props) -> Html {
    let Some(key) = key.cloned() else {
        return Html::default();
    };
    let placeholder = props.words.text(&Msg::within("memory.go", &key));
    let onchange = props.send.reform(move |event: Event| {
        let edit = Edit::set(&key, value_of(&event).trim());
        event
            .target_unchecked_into::<HtmlInputElement>()
            .set_value("");
        Command::Edit(vec![edit], Gesture::Done)
    });
    html!(<input class="finder" type="text" aria-label={placeholder.clone()} {placeholder} {onchange} />)
}
