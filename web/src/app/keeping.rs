//! Hands the user's work to the history and to the tab's own store at each edit and each new form.

use super::App;
use crate::command::{Drafting, Gesture};
use crate::drafts::{Cause, Work};
use crate::host;
use crate::share::Showing;
use lockstep_protocol::{Edit, Named, Presentation, msg};

/// A link, and the edits that it does not hold yet. It is the `Unaddressed` of `web/js/keeping/unaddressed.ts`.
#[derive(serde::Serialize, serde::Deserialize)]
struct Unaddressed {
    link: String,
    edits: Vec<Edit>,
}

/// Whether the address names a lab and how to show it, but none of its parameters.
fn is_bare(address: &str) -> bool {
    let Some((_, query)) = address.split_once('?') else {
        return true;
    };
    query.split('&').all(|pair| {
        let key = pair.split_once('=').map_or(pair, |(key, _)| key);
        key == "v" || Presentation::KEYS.contains(&key) || Presentation::LAYOUT_KEYS.contains(&key)
    })
}

impl App {
    /// Opens the address, or the later state that this tab had reached when it was last at that address.
    pub(super) fn open_address(&mut self) {
        self.drafts.leave();
        self.is_arriving = true;
        match serde_wasm_bindgen::from_value(host::recall_unaddressed()) {
            Ok(Unaddressed { link, edits }) => {
                self.as_linked = false;
                self.driver.navigate(link, edits);
            }
            Err(_) => self.driver.navigate(host::read_address(), Vec::new()),
        }
    }

    /// The link to hand to someone else. Text that the engine has not answered for is added to it, unpacked.
    pub fn link_to_share(&self, embed: bool) -> String {
        let link = self.link(embed);
        let unanswered = self.driver.unanswered_texts();
        if unanswered.is_empty() {
            return host::full_address(&link);
        }
        let is_outdated = |pair: &&str| {
            let key = pair.split(['=', '.']).next();
            unanswered.iter().any(|edit| key == Some(&edit.key))
        };
        let mut pairs: Vec<String> = link
            .split('&')
            .filter(|pair| !is_outdated(pair))
            .map(str::to_owned)
            .collect();
        for Edit { key, value } in &unanswered {
            pairs.push(format!(
                "{key}={}",
                js_sys::encode_uri_component(value.as_deref().unwrap_or_default())
            ));
        }
        host::full_address(&pairs.join("&"))
    }

    /// Called once the driver has an edit of `key`.
    pub(super) fn keep_edit(&mut self, key: &str, gesture: Gesture) {
        self.keep_unaddressed();
        if key == Edit::EXAMPLE {
            self.drafts.branch();
        }
        // A number or a choice is kept when the engine has said what follows from it.
        if self.is_arriving
            || !self
                .driver
                .form
                .fields
                .iter()
                .any(|field| field.key == key && field.is_text)
        {
            return;
        }
        let is_opened_file =
            gesture == Gesture::Done && [Edit::PROGRAM, Edit::FILES].contains(&key);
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
            self.drafts
                .open(lab.name(), Work::of(&self.driver), is_bare);
        }
        if !self.as_linked {
            self.keep_unaddressed();
            self.keep_work(Cause::Replaced);
        }
    }

    fn keep_work(&mut self, cause: Cause) {
        if self.drafts.observe(Work::of(&self.driver), cause) && host::drafts_are_stored() {
            self.dialog.announce(msg!("drafts.replaced"), &self.send);
        }
    }

    fn keep_unaddressed(&self) {
        let (link, edits) = self.driver.state();
        if let Ok(state) = serde_wasm_bindgen::to_value(&Unaddressed { link, edits }) {
            host::keep_unaddressed(state);
        }
    }

    fn confirm(&self, question: &'static str) -> bool {
        host::window()
            .confirm_with_message(&self.words.get(question))
            .unwrap_or(false)
    }

    pub(super) fn obey_drafting(&mut self, drafting: Drafting) {
        match drafting {
            Drafting::List => {
                self.drafts.reload();
                self.dialog.showing = Showing::History;
            }
            Drafting::Restore(id) => {
                let Some(draft) = self.drafts.restore(&id) else {
                    return;
                };
                self.dialog.showing = Showing::Nothing;
                self.as_linked = false;
                self.push_address = !self.view.embed;
                self.gesture = None;
                self.player.pause();
                self.driver.navigate(draft.link, draft.edits);
                self.keep_unaddressed();
            }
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
}
