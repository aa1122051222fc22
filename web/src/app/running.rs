//! Passes the user's edits to the engine, and takes its replies.

use super::{App, UnfinishedEdit};
use crate::command::{Command, Direction, Gesture, after};
use crate::driver::Status;
use crate::forecast::Forecaster;
use crate::share::Dialog;
use crate::workbench::{CODE_TAB, ExampleTab, Panes};
use crate::{form, host, panels};
use lockstep_protocol::{Edit, Outcome, Reply};
use wasm_bindgen::JsValue;

impl App {
    /// Forgets the lab that was shown. Its work was kept at each edit, so none is lost.
    pub(super) fn close_lab(&mut self) {
        self.driver.close();
        self.drafts.leave();
        self.forecaster = Forecaster::default();
        self.dialog = Dialog {
            element: self.dialog.element.clone(),
            ..Dialog::default()
        };
        self.file = None;
        self.panes = Panes::default();
    }

    pub(super) fn edit(&mut self, edits: Vec<Edit>, gesture: Gesture) {
        // A field may report its last change as it is taken off the page, after its lab is gone.
        if !self.route.is_lab() || self.lacks_parts() {
            return;
        }
        let only_jumps = !edits.is_empty() && edits.iter().all(|edit| edit.key == Edit::STEP);
        let key = edits.first().map_or("", |edit| &edit.key).to_owned();
        let unfinished = self.unfinished_edit.take();
        let continues_gesture = unfinished.is_some_and(|edit| edit.key == key);
        // An embedded lab must not fill its host page's history, and steps are not entries in it.
        if !self.view.embed && !only_jumps && !continues_gesture {
            self.wants_entry = true;
        }
        if gesture != Gesture::Done {
            let key = key.clone();
            self.unfinished_edit = Some(UnfinishedEdit { key, gesture });
        }

        self.example_tab.is_awaited |= key == Edit::EXAMPLE;
        self.as_linked = false;
        self.pointing.source = None;
        self.player.pause();
        self.driver.edit(edits, gesture == Gesture::Done);
        if !only_jumps {
            self.keep_edit(&key, gesture);
        }
    }

    /// Makes the edits that the page around this one has asked for.
    pub(super) fn take_edits_of_host(&mut self) {
        let texts = host::take_edits();
        let (pairs, _) = texts.as_chunks();
        let edits = pairs.iter().map(|[key, value]| Edit::set(key, value));
        self.edit(edits.collect(), Gesture::Done);
    }

    pub(super) fn stride(&mut self, index: usize, direction: Direction) {
        let frame = self.driver.frame.as_ref();
        let Some(stride) = frame.and_then(|frame| frame.strides.get(index)) else {
            return;
        };
        if let Some(edit) = direction.edit_of(stride) {
            self.edit(vec![edit.clone()], Gesture::Done);
        }
    }

    /// Sends the driver's next request, if it has one. This follows every command.
    pub(super) fn ask_engine(&mut self) {
        if self.driver.take_kill() {
            host::kill_engine();
        }
        if let Some(request) = self.driver.next_request() {
            // The entry is for this request's answer, and an earlier answer must not use it up.
            self.push_address |= std::mem::take(&mut self.wants_entry);
            let bytes = lockstep_protocol::wire::encode(&request);
            after(host::ask_engine(bytes), &self.send, Command::Replied);
        }
    }

    /// Takes the engine's reply, or `None` if the engine has died.
    pub(super) fn receive(&mut self, bytes: Option<JsValue>) {
        let reply = bytes.and_then(decode);
        self.forecaster.observe(reply.as_ref(), js_sys::Date::now());
        let lab_before = self.driver.form.lab;
        let has_form = reply.as_ref().is_some_and(|reply| reply.form.is_some());
        if let Some(reply) = &reply
            && let Outcome::Drawn { frame, .. } = &reply.outcome
            && std::mem::take(&mut self.driver.is_downloading)
        {
            panels::save_download(&frame.pictures);
        }
        if !self.driver.receive(reply) {
            return;
        }

        if lab_before != self.driver.form.lab {
            self.unfolded = false;
            self.panes = Panes::default();
            host::scroll_to_top();
        }
        let mut fields = self.driver.form.fields.iter();
        if fields.any(|field| form::is_under_settings(self, field) && self.is_invalid(field)) {
            self.unfolded = true;
        }
        if has_form {
            crate::cell_editor::settle(self);
            self.open_example_tab();
            self.keep_form();
            let is_typing = self.is_typing();
            self.panes.observe(&self.driver, is_typing);
        }
        self.show_code_that_never_ran();
        if !has_form {
            self.show_file_of_breakpoint();
        }
        self.player.observe(&self.driver);

        // Until a linked step has been reached, the address is the only place that holds it.
        let has_ended = matches!(self.driver.status, Status::Drawn | Status::Invalid);
        let is_edited = has_form && !self.as_linked;
        if has_ended || is_edited {
            self.write_address();
        }
    }

    /// Such a program has only its code to show on a phone, which stays open once it is mended.
    fn show_code_that_never_ran(&mut self) {
        let has_never_run = self.driver.status == Status::Invalid && self.driver.frame.is_none();
        if has_never_run && self.is_on_phone() && self.workbench().is_some() {
            self.layout.tab = Some(CODE_TAB.to_owned());
        }
    }

    /// Breakpoints are in the program itself, and not in its other files.
    fn show_file_of_breakpoint(&mut self) {
        let frame = self.driver.drawn_frame();
        if frame.is_some_and(|frame| frame.at_breakpoint) {
            self.file = None;
        }
    }

    /// A link that names a step or a tab has said where to look.
    fn open_example_tab(&mut self) {
        let form = &self.driver.form;
        if self.is_arriving {
            if self.layout.tab.is_some() || self.parameter(Edit::STEP).is_some() {
                self.example_tab = ExampleTab::of(form);
                return;
            }
            self.example_tab = ExampleTab::default();
            self.example_tab.is_awaited = true;
        }
        self.example_tab.follow(form, &mut self.layout.tab);
    }
}

fn decode(bytes: JsValue) -> Option<Reply> {
    lockstep_protocol::wire::decode(&js_sys::Uint8Array::new(&bytes).to_vec())
}
