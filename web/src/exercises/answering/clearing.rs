//! The way to clear a shared computer. It asks first, and does so within the page, because a
//! sandboxed frame shows no dialogs.

use crate::exercises::host::{self, Sheet};
use crate::exercises::live::{Handle, Live, Task, live};
use crate::exercises::visit::{Reply, Visit};
use crate::exercises::widgets::{Element, button, div, primary_button, problem, row, tag};
use crate::host::full_address;
use js_sys::JsString;
use std::rc::Rc;
use web_sys::HtmlElement;
use yew::prelude::*;

enum Stage {
    Offered,
    Asking,
    Failed(String),
}

pub struct Clearing {
    this: Handle<Self>,
    visit: Rc<Visit>,
    /// The worksheet that the page goes on from, with no seed and no answers.
    blank: Sheet,
    stage: Stage,
    cancel_button: NodeRef,
    linking: Task,
}

impl Clearing {
    pub fn new(visit: &Rc<Visit>, blank: Sheet) -> Live<Self> {
        live(visit, |this| Self {
            this,
            visit: visit.clone(),
            blank,
            stage: Stage::Offered,
            cancel_button: NodeRef::default(),
            linking: Task::default(),
        })
    }

    fn ask(&mut self) {
        self.stage = Stage::Asking;
        let cancel_button = self.cancel_button.clone();
        self.visit.after_render(move || {
            if let Some(button) = cancel_button.cast::<HtmlElement>() {
                drop(button.focus());
            }
        });
    }

    fn cancel(&mut self) {
        self.linking.cancel();
        self.stage = Stage::Offered;
    }

    fn confirm(&mut self) {
        self.linking = self.this.after(host::link_to(&self.blank), Self::clear);
    }

    fn clear(&mut self, blank_link: Reply<JsString>) {
        match blank_link {
            Ok(link) => {
                // No reply that comes before the reload may store the answers again.
                self.visit.end();
                host::follow_address();
                host::clear_computer(&full_address(&self.visit.styled(&String::from(link))));
            }
            Err(reason) => self.stage = Stage::Failed(reason),
        }
    }

    fn question(&self) -> Element {
        let Self { this, visit, .. } = self;
        let confirm = primary_button(visit.say("exercises.clear.confirm"), this.on(Self::confirm));
        let cancel = button(visit.say("exercises.clear.cancel"), this.on(Self::cancel))
            .node_ref(&self.cancel_button);
        div("ex-notice")
            .child(tag("p").text(visit.say("exercises.clear.warning")))
            .child(row().child(confirm).child(cancel))
    }

    pub fn view(&self) -> Element {
        let content = match &self.stage {
            Stage::Offered => {
                let label = self.visit.say("exercises.clear.name");
                button(label, self.this.on(Self::ask))
            }
            Stage::Asking => self.question(),
            Stage::Failed(reason) => problem(reason),
        };
        div("ex-clear")
            .busy(self.linking.is_running())
            .child(content)
    }
}
