//! The route `#/exercises`: the catalogue, the making of a question, and a worksheet's three tabs.
//!
//! This is only the interface. The marker module poses and marks the questions in a worker, and
//! `web/js/exercises` reaches that worker and the browser's storage.
//!
//! The component starts a [`Visit`], which loads the one [`View`] that the link names. A change of
//! language starts another, and the old view stays on show until the new one has loaded.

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
use crate::host::{apply_preferences, document, read_address, return_to_place, window};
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
    /// The address as it was when the user came to it, or last changed the language or the theme.
    /// Each link that is followed makes the component anew.
    pub link: AttrValue,
    pub presentation: Presentation,
}

pub struct Exercises {
    /// The latest visit, whose view may still be loading.
    visit: Rc<Visit>,
    shown: Option<Shown>,
    /// The view has loaded, and has not been drawn yet.
    is_entering: bool,
    _listeners: [EventListener; 4],
}

pub struct Shown {
    visit: Rc<Visit>,
    view: Live<dyn View>,
}

pub enum Message {
    Redraw,
    Retry,
    /// The user has followed a link to the address that is shown.
    FollowedAgain,
    Loaded(Shown),
}

impl Exercises {
    /// Starts a visit to `link`, and loads its view.
    fn start_visit(context: &Context<Self>, link: AttrValue) -> Rc<Visit> {
        let props = context.props();
        let page = context.link().clone();
        let visit = Visit::new(props.words.clone(), props.presentation, page.clone());
        let loading = visit.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let view = views::load(&loading, &link).await;
            page.send_message(Message::Loaded(Shown {
                visit: loading,
                view,
            }));
        });
        visit
    }

    fn reload(&mut self, context: &Context<Self>, link: AttrValue) {
        self.visit.end();
        host::abandon_calls();
        self.visit = Self::start_visit(context, link);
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
        host::enter();
        let page = context.link().clone();
        // A link to the very address that is shown starts a new visit too, but changes no hash.
        let navigated = move |_: &Event| {
            if host::is_at_known_address() {
                page.send_message(Message::FollowedAgain);
            }
        };
        let listen = |name, act: fn()| EventListener::new(&window(), name, move |_| act());
        Self {
            visit: Self::start_visit(context, context.props().link.clone()),
            shown: None,
            is_entering: false,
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
        self.visit.set_presentation(props.presentation);
        if props.words != before.words {
            self.reload(context, props.link.clone());
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Redraw => {}
            Message::Retry => self.reload(context, context.props().link.clone()),
            Message::FollowedAgain => {
                host::follow_address();
                self.reload(context, read_address().into());
            }
            Message::Loaded(shown) => {
                if !shown.visit.is_over() {
                    self.shown = Some(shown);
                    self.is_entering = true;
                }
            }
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let main = tag("main").class("ex").busy(self.is_loading());
        let Some(Shown { visit, view }) = &self.shown else {
            let words = self.visit.say("exercises.loading");
            let status = paragraph("ex-loading", words).fixed("role", "status");
            return main.child(status.child(tag("progress"))).into();
        };
        view.borrow()
            .fill(main.key(visit.key.clone()))
            .child(paragraph("ex-honest", visit.say("exercises.honest")))
            .into()
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if std::mem::take(&mut self.is_entering) {
            return_to_place();
        }
        self.visit.rendered();
    }

    /// Nothing is left to save, because each key was stored as it was typed.
    fn destroy(&mut self, _: &Context<Self>) {
        self.visit.end();
        host::leave();
    }
}

/// Paper is white, whatever the theme.
fn use_paper_theme() {
    if let Some(root) = document().document_element() {
        drop(root.set_attribute("data-theme", "light"));
    }
}
