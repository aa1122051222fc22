//! Ties the state to the browser: its events in, and the document out.

use super::App;
use crate::command::{Command, Drafting, Move, Pointing, Send};
use crate::drafts::Drafts;
use crate::driver::{Driver, Status};
use crate::player::Player;
use crate::share::Dialog;
use crate::{Words, host, lab, shell, transport};
use gloo_events::{EventListener, EventListenerOptions};
use lockstep_protocol::{Language, Named, Presentation};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::JsCast;
use yew::html::Scope;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Words,
}

/// Yew queues a component's messages, and after a slow frame lets them wait for a timer. A key that waited so would be
/// lost to a reload. So the state lives beside the component and obeys each command at once, and only drawing is queued.
pub struct Page(Rc<RefCell<App>>);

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

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let words = context.props().words.clone();
        let app = Rc::new_cyclic(|app| {
            RefCell::new(App::new(sender(app.clone(), context.link().clone()), words))
        });
        app.borrow_mut().update(Command::Navigate);
        Self(app)
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Redraw => true,
            Message::Obey(command) => self.0.borrow_mut().update(command),
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let app = &*self.0.borrow();
        let home =
            || Html::VRef(host::home_page(app.language.name(), &app.view.append_to("")).into());
        shell::page(app, if app.home { home() } else { lab::main(app) })
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.0.borrow().rendered();
    }
}

impl App {
    fn new(send: Send, words: Words) -> Self {
        let listen = |name, command: Command| {
            let send = send.clone();
            EventListener::new(&host::window(), name, move |_| send.emit(command.clone()))
        };
        let keys = send.clone();
        let options = EventListenerOptions::enable_prevent_default();
        let keyboard =
            EventListener::new_with_options(&host::window(), "keydown", options, move |event| {
                if let Some(command) = event
                    .dyn_ref()
                    .filter(|_| !host::is_home())
                    .and_then(transport::shortcut)
                {
                    event.prevent_default();
                    keys.emit(command);
                }
            });
        Self {
            _listeners: [
                listen("hashchange", Command::Navigate),
                listen("resize", Command::Resize),
                listen("lockstep:edit", Command::Steered),
                listen("lockstep:play", Command::Move(Move::PlayOrPause)),
                listen("lockstep:stored", Command::Draft(Drafting::Stored)),
                listen("lockstep:theme", Command::Restyled),
                keyboard,
            ],
            send,
            words,
            language: Language::from_name(&host::apply_preferences()).unwrap_or(Language::English),
            view: Presentation::default(),
            home: true,
            driver: Driver::default(),
            player: Player::default(),
            forecaster: Default::default(),
            pointing: Pointing::default(),
            dialog: Dialog::default(),
            drafts: Drafts::default(),
            unfolded: false,
            picks_fields: false,
            file: None,
            gesture: None,
            viewport: (0, 0),
            as_linked: true,
            is_arriving: false,
            push_address: false,
        }
    }

    /// False if nothing on the page has changed yet.
    fn update(&mut self, command: Command) -> bool {
        let changed = self.obey(command);
        self.ask_engine();
        changed
    }

    fn rendered(&self) {
        let lab = self
            .driver
            .form
            .lab
            .map(|lab| self.words.text(&lab.message("title")) + " · ");
        let (document, title) = (host::document(), lab.unwrap_or_default() + "Lockstep");
        if document.title() != title {
            document.set_title(&title);
            host::reveal_lab();
        }
        self.dialog.rendered();
        if self.view.embed {
            let Self { driver, player, .. } = self;
            let (step, steps) = driver
                .frame
                .as_ref()
                .map_or((0, 0), |frame| (frame.step, frame.steps));
            let (playing, valid) = (player.is_playing(), driver.status == Status::Drawn);
            let settled = driver.is_idle() && !driver.is_busy();
            host::report_state(
                &self.link(false),
                step as f64,
                steps as f64,
                playing,
                valid,
                settled,
            );
        }
    }
}
