//! The route `#/exercises`: the catalogue, the making of a question, and a worksheet's three tabs.
//!
//! This is only the interface. The marker module poses and marks the questions in a worker, and
//! `web/js/exercises` reaches that worker and the browser's storage.
//!
//! Each link that is followed starts a [`Visit`], which loads one [`View`]. The view before it
//! stays on show until then, so that the page does not flash.

mod answering;
mod author;
mod catalogue;
mod host;
mod live;
mod marking;
mod printing;
mod question;
mod tabs;
mod views;
mod visit;
mod widgets;

use crate::Words;
use crate::host::{apply_preferences, document, read_address, window};
use gloo_events::EventListener;
use live::Live;
use lockstep_protocol::Presentation;
use std::rc::Rc;
use views::View;
use visit::Visit;
use widgets::{paragraph, tag};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Words,
    /// The address from its `#` on, as it was last followed.
    pub link: AttrValue,
    pub presentation: Presentation,
}

pub struct Exercises {
    /// The latest visit, whose view may still be loading.
    visit: Rc<Visit>,
    shown: Option<Shown>,
    /// Whether a link was followed since the view on show was loaded.
    has_moved: bool,
    _listeners: [EventListener; 4],
}

pub struct Shown {
    visit: Rc<Visit>,
    view: Live<dyn View>,
}

pub enum Message {
    Redraw,
    Retry,
    /// The browser has moved to another entry of its history.
    Navigated,
    Loaded(Shown),
}

impl Exercises {
    /// Starts a visit to the address, and loads its view.
    fn start_visit(context: &Context<Self>) -> Rc<Visit> {
        let props = context.props();
        let page = context.link().clone();
        let visit = Visit::new(props.words.clone(), props.presentation, page.clone());
        let loading = visit.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let view = views::load(&loading).await;
            page.send_message(Message::Loaded(Shown {
                visit: loading,
                view,
            }));
        });
        visit
    }

    fn reload(&mut self, context: &Context<Self>) {
        self.visit.end();
        host::abandon_calls();
        self.visit = Self::start_visit(context);
    }

    fn is_loading(&self) -> bool {
        self.shown
            .as_ref()
            .is_none_or(|shown| shown.visit.is_over())
    }
}

impl Component for Exercises {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let page = context.link().clone();
        let navigated = move |_: &Event| page.send_message(Message::Navigated);
        let listen = |name, act: fn()| EventListener::new(&window(), name, move |_| act());
        Self {
            visit: Self::start_visit(context),
            shown: None,
            has_moved: false,
            _listeners: [
                EventListener::new(&window(), "popstate", navigated),
                listen("pagehide", host::hand_on_visit),
                listen("beforeprint", use_paper_theme),
                listen("afterprint", || drop(apply_preferences())),
            ],
        }
    }

    fn changed(&mut self, context: &Context<Self>, before: &Props) -> bool {
        let props = context.props();
        if props.link != before.link {
            self.has_moved = true;
            self.reload(context);
        } else if props.words != before.words {
            self.reload(context);
        } else {
            self.visit.set_presentation(props.presentation);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Redraw => {}
            Message::Retry => self.reload(context),
            Message::Navigated => {
                // A link to the address on show, or to the one that was last followed, starts a
                // new visit too, though it changes no prop.
                let address = read_address();
                if address == host::known_address() || address == *context.props().link {
                    host::follow_address();
                    self.has_moved = true;
                    self.reload(context);
                }
            }
            Message::Loaded(shown) => {
                if !shown.visit.is_over() {
                    self.shown = Some(shown);
                }
            }
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let main = tag("main").class("ex").busy(self.is_loading());
        let Some(Shown { visit, view }) = &self.shown else {
            return main.into();
        };
        view.borrow()
            .fill(main.key(visit.key.clone()))
            .child(paragraph("ex-honest", visit.say("exercises.honest")))
            .into()
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if self.is_loading() {
            return;
        }
        if std::mem::take(&mut self.has_moved) {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.visit.rendered();
    }

    /// Nothing is left to save, because each key was stored as it was typed.
    fn destroy(&mut self, _: &Context<Self>) {
        self.visit.end();
        host::close_services();
    }
}

/// Paper is white, whatever the theme.
fn use_paper_theme() {
    if let Some(root) = document().document_element() {
        drop(root.set_attribute("data-theme", "light"));
    }
}
