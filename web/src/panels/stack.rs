//! A call stack. A click on a call shows its line.

use super::props::Props;
use crate::editor::line_button;
use crate::markup::element;
use lockstep_protocol::debugging::StackRow;
use yew::prelude::*;

pub fn view(rows: &[StackRow], Props { words, send, .. }: &Props) -> Html {
    let mut items = Vec::new();
    for row in rows {
        let text = words.rich(&row.text);
        let item = match row.line {
            Some(line) => line_button(send, row.file.clone(), line, text),
            None => text,
        };
        items.push(element("li", "", vec![item]));
    }
    element("ol", "call-stack", items)
}
