//! Ties the state to the browser: its events come in, and the document goes out.

use super::{App, Source};
use crate::command::{Answering, Command, Drafting, Move, Send};
use crate::driver::Status;
use crate::editor::Opening;
use crate::route::{Guide, Route};
use crate::{Words, host, learn, overlays, shell, transport};
use gloo_events::{EventListener, EventListenerOptions};
use lockstep_protocol::Msg;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::JsCast;
use yew::html::Scope;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Words,
    pub source: Source,
}

/// Yew queues a component's messages, and after a slow frame lets them wait for a timer. A key
/// that waited so would be lost to a reload. So the state lives beside the component and obeys
/// each command at once, and only drawing is queued.
pub struct Page {
    app: Rc<RefCell<App>>,
    _listeners: Vec<EventListener>,
}

pub enum Message {
    Redraw,
    /// The command was sent while the state was in use.
    Obey(Command),
}

fn sender(app: Weak<RefCell<App>>, page: Scope<Page>) -> Send {
    Callback::from(move |command| {
        let Some(app) = app.upgrade() else { return };
        let Ok(mut app) = app.try_borrow_mut() else {
            return page.send_message(Message::Obey(command));
        };
        if app.update(command) {
            page.send_message(Message::Redraw);
        }
    })
}

/// Turns the window's events into commands. Those named `lockstep:…` come from `web/js`.
fn listen(send: &Send) -> Vec<EventListener> {
    let window = host::window();
    let mut listeners = Vec::new();
    for (event, command) in [
        ("hashchange", Command::Navigate),
        ("resize", Command::Resize),
        ("lockstep:remeasure", Command::Remeasure),
        ("lockstep:retry", Command::Retry),
        ("lockstep:drop", Command::Open(Opening::Dropped)),
        ("lockstep:edit", Command::Steered),
        ("lockstep:play", Command::Move(Move::PlayOrPause)),
        ("lockstep:back", Command::Move(Move::By(-1))),
        ("lockstep:forward", Command::Move(Move::By(1))),
        ("lockstep:reveal", Command::Answer(Answering::Show)),
        ("lockstep:stored", Command::Draft(Drafting::Stored)),
        ("lockstep:restyled", Command::Restyled),
    ] {
        let send = send.clone();
        let obey = move |_: &Event| send.emit(command.clone());
        listeners.push(EventListener::new(&window, event, obey));
    }

    let send = send.clone();
    let obey_key = move |event: &Event| {
        if let Some(command) = event.dyn_ref().and_then(transport::shortcut) {
            event.prevent_default();
            send.emit(command);
        }
    };
    let options = EventListenerOptions::enable_prevent_default();
    let keyboard = EventListener::new_with_options(&window, "keydown", options, obey_key);
    listeners.push(keyboard);
    listeners
}

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { words, source } = context.props();
        let app = Rc::new_cyclic(|app| {
            let send = sender(app.clone(), context.link().clone());
            RefCell::new(App::new(send, words.clone(), source.clone()))
        });
        let _listeners = listen(&app.borrow().send);
        app.borrow_mut().update(Command::Navigate);
        Self { app, _listeners }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Redraw => true,
            Message::Obey(command) => self.app.borrow_mut().update(command),
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        shell::page(&self.app.borrow())
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let app = self.app.borrow();
        app.show_title();
        overlays::rendered(&app);
        if app.is_entering.take() {
            match app.route {
                Route::Learn => learn::entered(&app),
                // The user may have scrolled the prerendered page already.
                Route::Home if app.visits == 1 => host::keep_place(),
                Route::Home => host::return_to_place(),
                // These scroll once their worker has answered.
                Route::Exercises | Route::Lab(_) => {}
            }
        }
        if app.view.embed {
            app.report_to_host();
        }
    }
}

impl App {
    fn title(&self) -> Option<Msg> {
        match self.route {
            Route::Home => None,
            Route::Lab(_) => Some(self.current_lab()?.message("title")),
            Route::Learn if self.lacks_parts() => None,
            Route::Learn => Some(learn::Page::of(self).title()),
            Route::Exercises => Some(Msg::new(Guide::EXERCISES.label)),
        }
    }

    fn show_title(&self) {
        let title = match self.title() {
            Some(page) => self.words.text(&page) + " · Lockstep",
            None => "Lockstep".to_owned(),
        };
        let document = host::document();
        if document.title() != title {
            document.set_title(&title);
        }
    }

    /// Tells the page that embeds this one what is shown.
    fn report_to_host(&self) {
        let driver = &self.driver;
        let is_loading = self.lacks_parts() || self.lacks_language();
        host::report_state(
            &self.link(false),
            driver.shown_step() as f64,
            driver.steps() as f64,
            self.player.is_playing(),
            driver.status == Status::Drawn,
            driver.is_idle() && !driver.is_busy() && !is_loading,
        );
    }
}
