//! Takes in the files that the user opens or drops. `web/js/project` reads them and sorts them out.

use super::App;
use crate::command::{Command, Gesture, after};
use crate::editor::Opening;
use crate::host::{self, Project};
use crate::share::Showing;
use lockstep_protocol::{Edit, Msg, msg};
use serde::Deserialize;
use wasm_bindgen::JsCast;

/// A list of files takes longer to read than other notices.
const NOTICE_MS: u32 = 12_000;

/// The `Opened` of `web/js/project/types.ts`.
#[derive(Deserialize)]
struct Opened {
    edits: Vec<Edit>,
    shown: Option<String>,
    remarks: Vec<Remark>,
}

#[derive(Deserialize)]
struct Remark {
    key: String,
    value: String,
}

impl App {
    pub(super) fn obey_opening(&mut self, opening: Opening) {
        let takes_files = self.driver.field(Edit::FILES).is_some();
        let program = self.value_of(Edit::PROGRAM);
        let reading = match opening {
            Opening::PickFiles => host::pick_files(false, takes_files, program),
            Opening::PickFolder => host::pick_files(true, takes_files, program),
            Opening::Dropped => host::take_dropped(takes_files, program),
            // The files were meant for a lab that the user has left.
            Opening::Read(visit, _) if visit != self.visits => return,
            Opening::Read(_, Some(project)) => return self.take_project(project),
            Opening::Read(_, None) => {
                return self.dialog.announce(msg!("editor.unopened"), &self.send);
            }
            Opening::Chosen(project, name) => return self.open_project(&project, Some(&name)),
        };
        let visit = self.visits;
        after(reading, &self.send, move |project| {
            Command::Open(Opening::Read(visit, project.map(JsCast::unchecked_into)))
        });
    }

    fn value_of(&self, key: &str) -> &str {
        let field = self.driver.field(key);
        field.map_or("", |field| self.driver.value(field))
    }

    fn take_project(&mut self, project: Project) {
        let programs = project.programs();
        if programs.len() > 1 {
            self.dialog.showing = Showing::Programs(project);
        } else {
            self.open_project(&project, programs.first().map(String::as_str));
        }
    }

    fn open_project(&mut self, project: &Project, program: Option<&str>) {
        self.dialog.showing = Showing::Nothing;
        let opened = project.open(program, self.value_of(Edit::FILES));
        let Ok(mut opened) = serde_wasm_bindgen::from_value::<Opened>(opened) else {
            return;
        };
        let has_field = |edit: &Edit| self.driver.field(&edit.key).is_some();
        opened.edits.retain(has_field);
        if !opened.edits.is_empty() {
            self.file = opened.shown;
            self.edit(opened.edits, Gesture::Done);
        }
        let sentences = opened.remarks.into_iter().map(sentence);
        if let Some(notice) = sentences.reduce(|first, next| msg!("open.and", first, next)) {
            self.dialog.announce_for(NOTICE_MS, notice, &self.send);
        }
    }
}

fn sentence(Remark { key, value }: Remark) -> Msg {
    Msg::within("open", &key).with("value", value)
}
