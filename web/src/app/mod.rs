//! All the page's state. Every change to it is a [`Command`], and every view is a function of it.
//!
//! - [`component`] brings the browser's events in, and draws.
//! - [`routing`] follows the address, and fetches what each route needs.
//! - [`links`] writes the address, and the links that are handed out.
//! - [`running`] passes edits to the engine, and takes its replies.
//! - [`answering`] hides the answer, and shows it.
//! - [`opening`] takes in the files that the user opens or drops.
//! - [`keeping`] sees that no work of the user's is lost.

mod answering;
pub mod component;
mod keeping;
mod links;
mod opening;
mod routing;
mod running;

pub use routing::{Source, language_named};

use crate::command::{Command, Gesture, Pointing, Send, on};
use crate::drafts::Drafts;
use crate::driver::Driver;
use crate::editor::Comments;
use crate::forecast::Forecaster;
use crate::player::Player;
use crate::route::Route;
use crate::share::Dialog;
use crate::workbench::{ExampleTab, Panes};
use crate::{Words, host, icon, learn};
use lockstep_protocol::{Field, LabId, Language, Layout, Named, Presentation, Theme, Workbench};
use std::cell::Cell;
use yew::{AttrValue, Html};

/// A phone's address bar changes the window's height by less than this at every scroll.
const ADDRESS_BAR_HEIGHT: i32 = 120;
/// A narrower window has no room for the editor beside the machine.
const LEAST_WIDTH_FOR_COLUMNS: i32 = 760;

pub struct App {
    pub send: Send,
    pub send_from_pinned: Send,

    // Where the user is.
    pub route: Route,
    /// The address as the user came to it, with the parameters that [`Command::SetParameter`] has
    /// set since. A lab's edits are not in it.
    pub address: AttrValue,
    /// How many times a page has been started afresh. Views use it as a key.
    pub visits: u32,
    /// What the address says about the view, but for the step.
    pub view: Presentation,
    pub layout: Layout,
    /// The width and the height that pictures are laid out for.
    pub viewport: (i32, i32),
    /// How many times the panels may have changed their widths. They measure themselves after each.
    pub layouts: u32,
    /// This visit has not been drawn yet.
    is_entering: Cell<bool>,

    // What has been downloaded.
    pub words: Words,
    /// Where `words` came from. The worker runs the engine of that folder, if it has one.
    source: Source,
    /// The language that the user wants. The words follow once they have arrived.
    pub language: Language,
    pub language_failed: bool,
    /// How many downloads have been asked for. Only the latest still matters.
    loads: u32,

    // The lab.
    pub driver: Driver,
    pub player: Player,
    pub forecaster: Forecaster,
    pub pointing: Pointing,
    pub dialog: Dialog,
    pub drafts: Drafts,
    pub comments: Comments,
    example_tab: ExampleTab,
    pub panes: Panes,
    /// The user has asked for more settings.
    pub unfolded: bool,
    /// The extra file that the editor shows in place of the program.
    pub file: Option<String>,
    unfinished_edit: Option<UnfinishedEdit>,
    /// The address is still as the user gave it. If it has an error, it is left so.
    as_linked: bool,
    /// The address has changed, and its form has not come yet.
    is_arriving: bool,
    /// An edit that has yet to go to the engine deserves its own entry in the browser's history.
    wants_entry: bool,
    /// The next address that is written makes a new entry in the browser's history.
    push_address: bool,
}

/// The user is in the middle of typing in this field, or of dragging its slider.
struct UnfinishedEdit {
    key: String,
    gesture: Gesture,
}

fn viewport() -> (i32, i32) {
    (host::viewport_width(), host::viewport_height())
}

impl App {
    fn new(send: Send, words: Words, source: Source) -> Self {
        Self {
            send_from_pinned: crate::pinning::without_edits(&send),
            send,
            route: Route::Home,
            address: AttrValue::default(),
            visits: 0,
            view: Presentation::default(),
            layout: Layout::default(),
            viewport: (0, 0),
            layouts: 0,
            is_entering: Cell::new(false),
            words,
            language: source.language,
            source,
            language_failed: false,
            loads: 0,
            driver: Driver::default(),
            player: Player::default(),
            forecaster: Forecaster::default(),
            pointing: Pointing::default(),
            dialog: Dialog::default(),
            drafts: Drafts::default(),
            comments: Comments::default(),
            example_tab: ExampleTab::default(),
            panes: Panes::default(),
            unfolded: false,
            file: None,
            unfinished_edit: None,
            as_linked: true,
            is_arriving: false,
            wants_entry: false,
            push_address: false,
        }
    }

    /// The lab that is shown, or else the one that is on its way.
    pub fn current_lab(&self) -> Option<LabId> {
        match self.route {
            Route::Lab(lab) if self.is_on_standby() => lab,
            _ => self.driver.form.lab,
        }
    }

    /// Where the panels of a lab with a program go, unless the link has chosen which of them show.
    pub fn workbench(&self) -> Option<&Workbench> {
        match self.layout.panels {
            Some(_) => None,
            None => self.driver.form.workbench.as_ref(),
        }
    }

    pub fn is_on_phone(&self) -> bool {
        self.viewport.0 < LEAST_WIDTH_FOR_COLUMNS
    }

    /// The workbench has no height to spare for the form.
    pub fn has_form_in_header(&self) -> bool {
        self.workbench().is_some() && !self.view.embed
    }

    pub fn is_invalid(&self, field: &Field) -> bool {
        let mut diagnostics = self.driver.form.diagnostics.iter();
        diagnostics.any(|fault| fault.is_error() && fault.field.as_deref() == Some(&field.key))
    }

    pub fn is_typing(&self) -> bool {
        let edit = self.unfinished_edit.as_ref();
        edit.is_some_and(|edit| edit.gesture == Gesture::Typing)
    }

    /// If the link names the fields to show, none is folded away.
    pub fn shows_folded_fields(&self) -> bool {
        self.unfolded || self.layout.fields.is_some()
    }

    /// A button that sends `command`. `label` is the key of a message. See [`icon::button`].
    pub fn button(
        &self,
        class: &'static str,
        strokes: &'static str,
        label: &'static str,
        command: Command,
    ) -> Html {
        let onclick = on(&self.send, command);
        icon::button(class, strokes, self.words.get(label), onclick)
    }

    /// Obeys a command. Returns false if nothing on the page has changed yet.
    fn update(&mut self, command: Command) -> bool {
        let has_changed = self.obey(command);
        self.comments.observe(&self.driver, &self.words);
        self.ask_engine();
        has_changed
    }

    fn obey(&mut self, command: Command) -> bool {
        match command {
            Command::Navigate => self.navigate(),
            Command::Retry => self.load_parts(),
            Command::Loaded(load, parts) => return self.take_parts(load, parts),
            Command::SetParameter(key, value) => self.set_parameter(key, &value),
            Command::RunStop(place) => learn::lesson::run(self, place),
            Command::ExplainStop(place) => learn::lesson::explain(self, place),

            Command::Resize => return self.resize(),
            Command::Remeasure => self.layouts += 1,
            Command::ChooseLanguage(language) => self.choose_language(language),
            Command::ToggleTheme => self.toggle_theme(),
            Command::Restyled => self.follow_lesson_style(),
            Command::ToggleProjector => {
                self.project(!self.view.projector);
                self.write_view("projector", if self.view.projector { "1" } else { "" });
            }

            Command::Edit(edits, gesture) => self.edit(edits, gesture),
            Command::TakeOffer(mut edits) => {
                Comments::keep_in(&mut edits, &self.driver, &self.words);
                self.edit(edits, Gesture::Done);
            }
            Command::Launch(edits) => {
                self.edit(edits, Gesture::Done);
                // A run that played at once would leave no time for a prediction.
                if !self.driver.hides_answers {
                    self.player.play(&self.send);
                }
            }
            Command::EditorChanged(change) => match change.into_edits(&self.driver, &self.comments)
            {
                Some((edits, gesture)) => self.edit(edits, gesture),
                None => return false,
            },
            Command::Open(opening) => self.obey_opening(opening),
            Command::OpenCell(slot) => {
                self.player.pause();
                crate::cell_editor::open(self, &slot);
            }
            Command::CellAnswered(None) => return false,
            Command::CellAnswered(Some(answer)) => {
                let edits = crate::cell_editor::edits(&answer, self.driver.shown_step());
                self.edit(edits, Gesture::Done);
            }
            Command::Steered => self.take_edits_of_host(),
            Command::Stride(index, direction) => self.stride(index, direction),
            Command::Move(motion) => return self.player.obey(motion, &mut self.driver, &self.send),
            Command::Answer(answering) => self.obey_answering(answering),
            Command::Replied(bytes) => self.receive(bytes),

            Command::Draft(drafting) => self.obey_drafting(drafting),
            Command::ShowFile(name) => self.file = name,
            Command::ShowTab(name) => {
                self.layout.tab = Some(name.clone());
                self.write_view("tab", &name);
            }
            Command::Arrange(arranging) => self.panes.obey(arranging),
            Command::Point(pointing) => self.pointing = pointing,
            Command::Unfold(open) => self.unfolded = open,
            Command::UnfoldVariable(key) => self.driver.unfold(key),
            Command::WantFile(wanted) => self.driver.wanted_file = Some(wanted),
            Command::Share(sharing) => {
                let link = self.link_to_share(false);
                self.dialog.obey(sharing, &link, &self.send);
            }
        }
        true
    }

    /// Returns false if the change is too slight to move the pictures for.
    fn resize(&mut self) -> bool {
        let (width, height) = viewport();
        let (old_width, old_height) = self.viewport;
        if width == old_width && (height - old_height).abs() < ADDRESS_BAR_HEIGHT {
            return false;
        }
        self.viewport = (width, height);
        self.layouts += 1;
        true
    }

    fn project(&mut self, on: bool) {
        self.view.projector = on;
        host::project(on);
        self.viewport = viewport();
        self.layouts += 1;
    }

    fn toggle_theme(&mut self) {
        host::toggle_theme();
        // A theme in the address outranks the user's choice, so it has to follow that choice.
        if self.view.theme.is_some() {
            self.link_theme(host::theme());
        }
    }

    /// The lesson around this lab has set the document's theme, language and projector mode to
    /// its own.
    fn follow_lesson_style(&mut self) {
        self.project(host::is_projected());
        self.link_theme(host::theme());
        if let Some(language) = host::language()
            && language != self.language
        {
            self.choose_language(language);
        }
    }

    fn link_theme(&mut self, theme: Option<Theme>) {
        self.view.theme = theme;
        self.write_view("theme", theme.map_or("", Named::name));
    }
}
