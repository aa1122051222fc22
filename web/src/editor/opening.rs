//! The buttons that open files, and the dialog that asks which of several programs to take.

use crate::app::App;
use crate::command::{Command, Sharing, on};
use crate::host::Project;
use crate::icon::{self, button};
use crate::markup::{element, text};
use yew::prelude::*;

/// The stages of opening files.
#[derive(Clone)]
pub enum Opening {
    PickFiles,
    PickFolder,
    Dropped,
    /// The files have been read for the visit with this number, unless that failed.
    Read(u32, Option<Project>),
    Chosen(Project, String),
}

pub fn buttons(app: &App, takes_files: bool) -> Html {
    let pick_files = Command::Open(Opening::PickFiles);
    let mut buttons = vec![app.button("small", "", "editor.open", pick_files)];
    if takes_files {
        let pick = Command::Open(Opening::PickFolder);
        buttons.push(app.button("compact bare", icon::FOLDER, "open.folder", pick));
    }
    Html::from_iter(buttons)
}

pub fn choice_of_program(app: &App, project: &Project) -> Html {
    let choice = |name: String| {
        let choose = Command::Open(Opening::Chosen(project.clone(), name.clone()));
        button("", "", name, on(&app.send, choose))
    };
    let choices = project.programs().into_iter().map(choice).collect();
    Html::from_iter([
        text("h2", "", &app.words.get("open.choose")),
        text("p", "", &app.words.get("open.several")),
        element("div", "program-choices", choices),
        app.button("", "", "share.close", Command::Share(Sharing::Close)),
    ])
}
