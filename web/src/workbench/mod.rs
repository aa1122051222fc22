//! The page of a lab with a program. It fills the window, and only its panes scroll.
//!
//! ```text
//! ┌ editor ────────┐┌ machine ──────────────┐
//! │                ││ the lab's panels,     │
//! ├ dock ──────────┤│ a tab at a time       │
//! └────────────────┘└───────────────────────┘
//! ```
//!
//! A phone shows the machine, or else the editor and the dock. `web/js/screen/dividers.ts` moves
//! the lines between the panes.

mod dock;
mod example_tab;
mod machine;
mod panes;
mod tabs;

pub use example_tab::ExampleTab;
pub use panes::{Arranging, Pane, Panes};

use crate::app::App;
use crate::command::Command;
use crate::markup::element;
use crate::{editor, icon};
use lockstep_protocol::{LabId, Workbench};
use yew::prelude::*;

/// The tab that a phone has for the editor and the dock. A wider screen always shows those.
pub const CODE_TAB: &str = "code";

pub fn view(app: &App, lab: LabId, workbench: &Workbench) -> Html {
    let panes = &app.panes;
    let class = classes!(
        "workbench",
        panes.is_program_short.then_some("short"),
        shows_code(app).then_some("on-code")
    );
    let source = vec![
        editor::card(app, lab, fill_button(app, Pane::Editor)),
        divider(app, "horizontal", "workbench.divider-dock"),
        dock::view(app, lab, workbench),
    ];
    html! {
        <div {class} data-filled={panes.filled.map(Pane::name)}>
            {element("div", "source", source)}
            {divider(app, "vertical", "workbench.divider")}
            {machine::view(app, lab, workbench)}
        </div>
    }
}

fn shows_code(app: &App) -> bool {
    is_tab_linked(app, CODE_TAB)
}

pub fn hides_dock(app: &App) -> bool {
    match app.panes.filled {
        Some(pane) => pane != Pane::Dock,
        None => app.workbench().is_some() && app.is_on_phone() && !shows_code(app),
    }
}

fn is_tab_linked(app: &App, name: &str) -> bool {
    let linked = app.layout.tab.as_deref();
    linked.is_some_and(|linked| linked.trim().eq_ignore_ascii_case(name))
}

/// Its script corrects the value whenever it takes the focus or moves.
fn divider(app: &App, orientation: &'static str, label: &'static str) -> Html {
    html! {
        <div class="divider" role="separator" tabindex="0" aria-orientation={orientation}
            aria-valuenow="50" aria-label={app.words.get(label)} />
    }
}

/// The button that gives a pane the whole window, and then gives it back.
fn fill_button(app: &App, pane: Pane) -> Html {
    let (strokes, label, filled) = if app.panes.filled == Some(pane) {
        (icon::SHRINK, "workbench.restore", None)
    } else {
        (icon::GROW, "workbench.fill", Some(pane))
    };
    let fill = Command::Arrange(Arranging::Fill(filled));
    app.button("compact bare fill", strokes, label, fill)
}
