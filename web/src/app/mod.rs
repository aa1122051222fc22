//! All the page's state. Every change to it is a [`Command`].

pub mod component;
mod keeping;

use crate::command::{Command, Gesture, Pointing, Send, after};
use crate::drafts::Drafts;
use crate::driver::{Driver, Status};
use crate::player::Player;
use crate::share::Dialog;
use crate::{Words, host};
use gloo_events::EventListener;
use lockstep_protocol::{Edit, Field, Language, Named, Presentation, Reply, Theme, msg};
use wasm_bindgen::JsValue;

pub struct App {
    pub send: Send,
    pub words: Words,
    pub language: Language,
    /// What the address says about the view, but for the step.
    pub view: Presentation,
    pub home: bool,
    pub driver: Driver,
    pub player: Player,
    pub forecaster: crate::forecast::Forecaster,
    pub pointing: Pointing,
    pub dialog: Dialog,
    pub drafts: Drafts,
    pub unfolded: bool,
    /// The link names the fields to show, so none is folded away.
    pub picks_fields: bool,
    pub file: Option<String>,
    /// The user is in the middle of typing this field.
    pub gesture: Option<(String, Gesture)>,
    pub viewport: (i32, i32),
    /// The address is still as the user gave it. If it has an error, it is left so.
    as_linked: bool,
    /// The address has changed, and its form has not come yet.
    is_arriving: bool,
    push_address: bool,
    _listeners: [EventListener; 7],
}

fn viewport() -> (i32, i32) {
    (host::viewport_width(), host::viewport_height())
}

impl App {
    /// The link to exactly what is shown.
    pub fn link(&self, embed: bool) -> String {
        let step = self
            .driver
            .frame
            .as_ref()
            .filter(|_| self.driver.status == Status::Drawn)
            .map(|frame| frame.step);
        let link = if self.home {
            "#/"
        } else {
            &self.driver.form.link
        };
        Presentation {
            step,
            embed,
            ..self.view
        }
        .append_to(link)
    }

    pub fn is_invalid(&self, field: &Field) -> bool {
        self.driver
            .form
            .diagnostics
            .iter()
            .any(|fault| fault.is_error() && fault.field.as_deref() == Some(&field.key))
    }

    fn project(&mut self, on: bool) {
        self.view.projector = on;
        host::project(on);
        self.viewport = viewport();
    }

    fn navigate(&mut self) {
        let is_on = |key| {
            host::linked(key).is_some_and(|text| lockstep_protocol::switch(&text) == Some(true))
        };
        self.view = Presentation {
            step: None,
            language: host::linked("lang").and_then(|name| Language::from_name(&name)),
            theme: host::linked("theme").and_then(|name| Theme::from_name(&name)),
            embed: is_on("embed"),
            ..self.view
        };
        self.project(is_on("projector"));
        self.picks_fields = host::linked("fields").is_some();
        self.home = host::is_home();
        (self.as_linked, self.push_address, self.gesture) = (true, false, None);
        self.pointing = Pointing::default();
        self.player.pause();
        if self.home {
            self.driver.close()
        } else {
            self.open_address()
        }
        self.translate(Language::from_name(&host::apply_preferences()).unwrap_or(self.language));
    }

    fn translate(&mut self, language: Language) {
        if std::mem::replace(&mut self.language, language) != language {
            after(
                host::load_templates(language.name()),
                &self.send,
                move |loaded| Command::Translated(language, loaded),
            );
        }
    }

    fn edit(&mut self, edits: Vec<Edit>, gesture: Gesture) {
        let only_jumps = !edits.is_empty() && edits.iter().all(|edit| edit.key == Edit::STEP);
        let key = edits
            .first()
            .map(|edit| edit.key.clone())
            .unwrap_or_default();
        // An embedded lab must not fill its host page's history, and steps are not entries in it.
        self.push_address |= !self.view.embed
            && !only_jumps
            && self
                .gesture
                .as_ref()
                .is_none_or(|(current, _)| *current != key);
        self.gesture = (gesture != Gesture::Done).then(|| (key.clone(), gesture));
        self.as_linked = false;
        self.pointing.source = None;
        self.player.pause();
        self.driver.edit(edits, gesture == Gesture::Done);
        if !only_jumps {
            self.keep_edit(&key, gesture);
        }
    }

    fn write_address(&mut self) {
        let readable = self.home || self.driver.form.lab.is_some();
        // A browser would take a tenth of a second over a longer address, and then not reload it.
        let fits = self.driver.form.link.len() <= crate::share::LONGEST_ADDRESS;
        if readable && fits && !(self.as_linked && self.driver.status == Status::Invalid) {
            host::write_address(
                &self.link(self.view.embed),
                std::mem::take(&mut self.push_address),
            );
        }
    }

    fn receive(&mut self, bytes: Option<JsValue>) {
        let reply: Option<Reply> = bytes
            .and_then(|bytes| postcard::from_bytes(&js_sys::Uint8Array::new(&bytes).to_vec()).ok());
        self.forecaster.observe(reply.as_ref(), js_sys::Date::now());
        let lab = self.driver.form.lab;
        let has_form = reply.as_ref().is_some_and(|reply| reply.form.is_some());
        if !self.driver.receive(reply) {
            return;
        }
        if lab != self.driver.form.lab {
            self.unfolded = false;
            host::window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        let fields = &self.driver.form.fields;
        self.unfolded |= fields
            .iter()
            .any(|field| field.folded && self.is_invalid(field));
        if has_form {
            self.keep_form();
        }
        self.player.observe(&self.driver);
        // Until a linked step has been reached, the address is the only place that holds it.
        let is_edited = has_form && !self.as_linked;
        if matches!(self.driver.status, Status::Drawn | Status::Invalid) || is_edited {
            self.write_address();
        }
    }

    fn ask_engine(&mut self) {
        if self.driver.take_kill() {
            host::kill_engine();
        }
        if let Some(bytes) = self
            .driver
            .next_request()
            .and_then(|request| postcard::to_allocvec(&request).ok())
        {
            after(host::ask_engine(bytes), &self.send, Command::Replied);
        }
    }

    /// False if nothing on the page has changed yet.
    fn obey(&mut self, command: Command) -> bool {
        match command {
            Command::Navigate => self.navigate(),
            Command::Resize => {
                // A phone's address bar changes the height at every scroll; the pictures should stay still.
                let (width, height) = viewport();
                if width == self.viewport.0 && (height - self.viewport.1).abs() < 120 {
                    return false;
                }
                self.viewport = (width, height);
            }
            Command::Edit(edits, gesture) => self.edit(edits, gesture),
            Command::Launch(edits) => {
                self.edit(edits, Gesture::Done);
                self.player.play(&self.send);
            }
            Command::Draft(drafting) => self.obey_drafting(drafting),
            Command::Move(motion) => return self.player.obey(motion, &mut self.driver, &self.send),
            Command::Stride(index, forward) => {
                let stride = self
                    .driver
                    .frame
                    .as_ref()
                    .and_then(|frame| frame.strides.get(index));
                let edit = stride.and_then(|stride| {
                    if forward {
                        stride.forward.clone()
                    } else {
                        stride.back.clone()
                    }
                });
                edit.into_iter()
                    .for_each(|edit| self.edit(vec![edit], Gesture::Done));
            }
            Command::ShowFile(name) => self.file = name,
            Command::EditorChanged(change) => match change.into_edits(&self.driver) {
                Some((edits, gesture)) => self.edit(edits, gesture),
                None => return false,
            },
            Command::Point(pointing) => self.pointing = pointing,
            Command::Unfold(open) => self.unfolded = open,
            Command::Share(sharing) => {
                let link = self.link_to_share(false);
                self.dialog.obey(sharing, &link, &self.send);
            }
            Command::ToggleProjector => {
                self.project(!self.view.projector);
                self.write_address();
            }
            Command::Steered => {
                let texts = host::take_edits();
                let edits = texts
                    .as_chunks()
                    .0
                    .iter()
                    .map(|[key, value]| Edit::set(key, value.as_str()));
                self.edit(edits.collect(), Gesture::Done);
            }
            Command::ChooseLanguage(language) => {
                host::choose_language(language.name());
                self.view.language = Some(language);
                self.translate(language);
                self.write_address();
            }
            Command::ToggleTheme => {
                let theme = Theme::from_name(&host::toggle_theme());
                self.view.theme = self.view.theme.and(theme);
                self.write_address();
            }
            Command::Restyled => {
                let root = host::document().document_element();
                self.view.theme =
                    root.and_then(|root| Theme::from_name(&root.get_attribute("data-theme")?));
                self.write_address();
            }
            Command::Replied(bytes) => self.receive(bytes),
            Command::Translated(language, templates) if language == self.language => {
                match templates.and_then(|templates| serde_wasm_bindgen::from_value(templates).ok())
                {
                    Some(catalog) => self.words = Words::new(catalog),
                    None => self.dialog.announce(msg!("shell.no-language"), &self.send),
                }
            }
            Command::Translated(..) => return false,
        }
        true
    }
}
