//! Follows the address, and fetches what each route needs.
//!
//! A route needs a catalog, and a lab also needs its engine. The two lie in one folder of assets,
//! and are taken up together, so the words always fit the worker. Until the folder has arrived the
//! page shows the standby, and the driver is closed. A page that lacks only its new language stays
//! up in the old one meanwhile.
//!
//! Each navigation asks for its parts anew, and only the answer to the latest request is heeded.
//! So a slow engine that arrives after the user has moved on changes nothing.

use super::App;
use crate::command::{Command, Pointing, after};
use crate::driver::Status;
use crate::route::Route;
use crate::{Words, host};
use lockstep_protocol::{Address, Language, Layout, Named, Presentation};
use wasm_bindgen::{JsCast, JsValue};

/// Which catalog the words are from.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub folder: String,
    pub language: Language,
}

pub fn language_named(name: &str) -> Language {
    Language::from_name(name).unwrap_or(Language::English)
}

impl App {
    fn wanted_source(&self) -> Source {
        let folder = self.route.folder().unwrap_or(&self.source.folder);
        Source {
            folder: folder.to_owned(),
            language: self.language,
        }
    }

    /// Whether the route's engine or catalog has yet to arrive.
    pub(super) fn lacks_parts(&self) -> bool {
        let folder = self.route.folder();
        folder.is_some_and(|folder| folder != self.source.folder)
    }

    pub(super) fn lacks_language(&self) -> bool {
        self.language != self.source.language
    }

    /// Whether there is nothing to show yet. A lab also waits for its engine's first answer.
    pub fn is_on_standby(&self) -> bool {
        let awaits_form = self.driver.form.lab.is_none() && self.driver.status == Status::Loading;
        self.lacks_parts() || (self.route.is_lab() && awaits_form)
    }

    pub(super) fn navigate(&mut self) {
        self.address = host::read_address().into();
        let address = Address::new(&self.address);
        self.route = Route::of(address);
        self.view = Presentation::of(address);
        let layout = Layout::of(address);

        // With another tab or other parts, it is the same lab. Any other change of layout draws it
        // afresh.
        self.layout.tab.clone_from(&layout.tab);
        if layout != self.layout {
            show_layout(&layout);
            self.layout.hide.clone_from(&layout.hide);
            if layout != self.layout {
                self.close_lab();
            }
            self.layout = layout;
        }
        self.project(self.view.projector && self.route.can_be_projected());
        self.language = language_named(&host::apply_preferences());
        self.language_failed = false;

        self.as_linked = true;
        self.wants_entry = false;
        self.push_address = false;
        self.unfinished_edit = None;
        self.pointing = Pointing::default();
        self.player.pause();
        if !self.route.is_lab() || self.lacks_parts() {
            self.close_lab();
        }
        if !self.lacks_parts() {
            self.enter();
        }
        self.load_parts();
    }

    /// Opens the route, once it has its parts.
    fn enter(&mut self) {
        self.visits += 1;
        self.is_entering.set(true);
        if self.route.is_lab() {
            self.open_address();
        }
    }

    /// Asks for the route's parts. Those that are already here are not fetched again, and the
    /// downloads of a route that was left are given up.
    pub(super) fn load_parts(&mut self) {
        self.loads += 1;
        let load = self.loads;
        let Source { folder, language } = self.wanted_source();
        let parts = host::load_parts(&folder, language.name());
        after(parts, &self.send, move |parts| Command::Loaded(load, parts));
    }

    /// Takes the answer to a request for parts. Returns false if it no longer matters.
    pub(super) fn take_parts(&mut self, load: u32, parts: Option<JsValue>) -> bool {
        let wanted = self.wanted_source();
        if load != self.loads || wanted == self.source {
            return false;
        }
        let parts: Option<host::Parts> = parts.map(JsCast::unchecked_into);
        let words = parts.as_ref().map(|parts| Words::read(parts.templates()));
        let (Some(parts), Some(Ok(words))) = (parts, words) else {
            // The standby reports its own failure, and offers another try.
            if !self.lacks_parts() {
                self.choose_language(self.source.language);
                self.language_failed = true;
            }
            return true;
        };

        let was_waiting = self.lacks_parts();
        self.words = words;
        self.source = wanted;
        host::use_engine(&parts.engine());
        if was_waiting {
            self.enter();
        }
        true
    }

    pub(super) fn choose_language(&mut self, language: Language) {
        host::choose_language(language.name());
        self.language = language;
        self.language_failed = false;
        self.view.language = Some(language);
        self.write_view("lang", language.name());
        self.load_parts();
    }
}

fn show_layout(layout: &Layout) {
    let names = |list: &Option<String>| {
        let list = host::fold(list.as_ref()?);
        Some(Layout::names(&list).map(str::to_owned).collect())
    };
    host::show_layout(
        names(&layout.panels),
        names(&layout.fields),
        names(&layout.hide),
        layout.fits_frame(),
    );
}
