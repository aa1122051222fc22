//! Copies a text to the clipboard, and shows it too, since a frame may have no clipboard.

use super::{Element, Field, labelled};
use crate::exercises::live::{Handle, Live, Task, live};
use crate::exercises::visit::{Reply, Visit};
use crate::host::copy_text;
use std::rc::Rc;
use wasm_bindgen::JsValue;

pub struct CopyBox {
    this: Handle<Self>,
    visit: Rc<Visit>,
    field: Field,
    /// The key of the message that asks the user to copy by hand.
    advice: &'static str,
    /// The key of the field's label, while the field is shown.
    label: Option<&'static str>,
    copying: Task,
}

impl CopyBox {
    pub fn new(visit: &Rc<Visit>, field: Field, advice: &'static str) -> Live<Self> {
        live(visit, |this| Self {
            this,
            visit: visit.clone(),
            field: field.read_only(),
            advice,
            label: None,
            copying: Task::default(),
        })
    }

    pub fn for_link(visit: &Rc<Visit>) -> Live<Self> {
        Self::new(visit, Field::line("link"), "exercises.copy-by-hand")
    }

    pub fn copy(&mut self, text: &str) {
        self.field.set_text(text);
        self.copying = self.this.after(copy_text(text), Self::show);
    }

    fn show(&mut self, copied: Reply<JsValue>) {
        self.label = Some(match copied {
            Ok(_) => "share.copied",
            Err(_) => self.advice,
        });
        let field = self.field.clone();
        self.visit.after_render(move || field.select());
    }

    pub fn hide(&mut self) {
        self.copying.cancel();
        self.label = None;
    }

    pub fn view(&self) -> Option<Element> {
        Some(labelled(self.visit.say(self.label?), self.field.view()))
    }
}
