//! Hands the user's work to the history and to the tab's own store, at each edit and each new form.

use super::App;
use crate::command::{Drafting, Gesture};
use crate::drafts::{Cause, Work};
use crate::driver::State;
use crate::host;
use crate::share::Showing;
use lockstep_protocol::{Address, Edit, Layout, Named, Presentation, msg};

/// Whether the address names a lab and how to show it, but none of its parameters.
fn is_bare(address: &str) -> bool {
    Address::new(address)
        .keys()
        .all(|key| key == "v" || Presentation::has_key(key))
}

/// The parameters of the presentation change without an edit, so they are not compared.
fn is_same_work(one: &str, other: &str) -> bool {
    let work = |link| Address::new(link).without(&Presentation::KEYS);
    work(one) == work(other)
}

impl App {
    /// Opens the address, or the later state that this tab had reached when it was last there.
    pub(super) fn open_address(&mut self) {
        self.drafts.leave();
        self.is_arriving = true;
        self.driver.hides_answers = self.layout.hides(Layout::ANSWER);
        let address = host::read_address();
        let is_here = host::last_kept_at().is_some_and(|kept| is_same_work(&kept, &address));
        match serde_wasm_bindgen::from_value(host::recall_unaddressed(is_here)) {
            Ok(State { link, edits }) => {
                self.as_linked = false;
                self.driver.navigate(link, edits);
            }
            Err(_) => self.driver.navigate(address, Vec::new()),
        }
    }

    /// Called once the driver has an edit of `key`.
    pub(super) fn keep_edit(&mut self, key: &str, gesture: Gesture) {
        self.keep_unaddressed();
        if key == Edit::EXAMPLE {
            self.drafts.branch();
        }
        // A number or a choice is kept when the engine has said what follows from it.
        let is_text = self.driver.field(key).is_some_and(|field| field.is_text);
        if self.is_arriving || !is_text {
            return;
        }
        let is_program = key == Edit::PROGRAM || key == Edit::FILES;
        let is_opened_file = is_program && gesture == Gesture::Done;
        let selected = host::take_selected_length() as usize;
        let is_composing = host::take_composing();
        let cause = if is_opened_file {
            Cause::Replaced
        } else if is_composing && selected == 0 {
            Cause::Composing
        } else {
            Cause::Typed { selected }
        };
        self.keep_work(cause);
    }

    /// Called once the driver has a new form.
    pub(super) fn keep_form(&mut self) {
        let Some(lab) = self.driver.form.lab else {
            return;
        };
        if std::mem::take(&mut self.is_arriving) {
            let is_bare = self.as_linked && is_bare(&host::read_address());
            let work = Work::of(&self.driver);
            self.drafts.open(lab.name(), work, is_bare);
        }
        if !self.as_linked {
            self.keep_unaddressed();
            self.keep_work(Cause::Replaced);
        }
    }

    fn keep_work(&mut self, cause: Cause) {
        let has_replaced_text = self.drafts.observe(Work::of(&self.driver), cause);
        if has_replaced_text && host::drafts_are_stored() {
            self.dialog.announce(msg!("drafts.replaced"), &self.send);
        }
    }

    fn keep_unaddressed(&self) {
        if let Ok(state) = serde_wasm_bindgen::to_value(&self.driver.state()) {
            host::keep_unaddressed(state);
        }
    }

    pub(super) fn obey_drafting(&mut self, drafting: Drafting) {
        match drafting {
            Drafting::List => {
                self.drafts.reload();
                self.dialog.showing = Showing::History;
            }
            Drafting::Restore(id) => self.restore(&id),
            Drafting::Delete(id) => {
                if self.confirm("drafts.confirm") {
                    self.drafts.delete(&id);
                }
            }
            Drafting::DeleteAll => {
                if self.confirm("drafts.confirm-all") {
                    for draft in std::mem::take(&mut self.drafts.list) {
                        self.drafts.delete(&draft.id);
                    }
                }
            }
            Drafting::Dismiss => self.drafts.offered = None,
            Drafting::Stored => {
                if host::drafts_are_stored() {
                    self.drafts.tidy();
                }
            }
        }
    }

    fn restore(&mut self, id: &str) {
        let Some(draft) = self.drafts.restore(id) else {
            return;
        };
        self.dialog.showing = Showing::Nothing;
        self.as_linked = false;
        self.wants_entry = !self.view.embed;
        self.unfinished_edit = None;
        self.player.pause();
        self.driver.navigate(draft.link, draft.edits);
        self.keep_unaddressed();
    }

    fn confirm(&self, question: &'static str) -> bool {
        let answer = host::window().confirm_with_message(&self.words.get(question));
        answer.unwrap_or(false)
    }
}
