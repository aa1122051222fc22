//! The pane beside the editor, which shows the lab's panels a tab at a time.

use super::tabs::{self, Tab};
use super::{CODE_TAB, Pane, fill_button, is_tab_linked, shows_code};
use crate::app::App;
use crate::command::Command;
use crate::icon::{self, icon};
use crate::markup::{element, text};
use crate::{editor, results};
use lockstep_protocol::{Edit, LabId, Msg, Panel, Workbench};
use std::rc::Rc;
use yew::prelude::*;

/// The height of the header, the tabs and the transport together.
const HEIGHT_AROUND_PANE: i32 = 186;
/// A phone also has a row for the form, and a taller transport.
const HEIGHT_AROUND_PANE_ON_PHONE: i32 = 310;

/// A tab that has something to show.
struct Group<'a> {
    name: &'a str,
    panels: Vec<&'a Rc<Panel>>,
}

pub fn view(app: &App, lab: LabId, workbench: &Workbench) -> Html {
    let groups = groups(app, workbench);
    let linked = groups.iter().find(|group| is_tab_linked(app, group.name));
    let open = linked.or(groups.first());
    let (_, height) = app.viewport;
    let is_phone = app.is_on_phone();
    let is_on_code = is_phone && shows_code(app);

    let mut tabs = Vec::new();
    if is_phone {
        tabs.push(Tab {
            badge: problem_mark(app),
            ..tab(app, CODE_TAB, is_on_code)
        });
    }
    for group in &groups {
        let is_open = !is_on_code && open.is_some_and(|open| open.name == group.name);
        tabs.push(tab(app, group.name, is_open));
    }
    let mut parts = vec![
        tabs::head(app, "workbench.tabs", tabs, fill_button(app, Pane::Machine)),
        current_line(app),
    ];
    if let Some(open) = open {
        let around = if is_phone {
            HEIGHT_AROUND_PANE_ON_PHONE
        } else {
            HEIGHT_AROUND_PANE
        };
        let panels = results::stacked(app, lab, &open.panels, height - around);
        // Each tab starts at its top.
        let body = tabs::body(label(app, open.name), !is_on_code, panels);
        parts.push(html!(<>{for [html!(<key={open.name}>{body}</>)]}</>));
    }
    element("div", "pane machine", parts)
}

fn groups<'a>(app: &'a App, workbench: &'a Workbench) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    for (index, tab) in workbench.tabs.iter().enumerate() {
        let mut panels = results::named(app, &tab.panels);
        if index == 0 {
            panels.extend(results::all(app).filter(|panel| !workbench.places(&panel.id)));
        }
        if !panels.is_empty() {
            let name = &tab.name;
            groups.push(Group { name, panels });
        }
    }
    groups
}

fn label(app: &App, tab: &str) -> String {
    app.words.text(&Msg::within("tab", tab))
}

fn tab(app: &App, name: &str, is_open: bool) -> Tab {
    Tab {
        name: name.to_owned(),
        label: label(app, name),
        badge: Html::default(),
        is_open,
        open: Command::ShowTab(name.to_owned()),
    }
}

/// Tells a user who is looking at the picture that the code needs them.
fn problem_mark(app: &App) -> Html {
    if editor::problems(&app.driver).is_empty() {
        return Html::default();
    }
    let said = text("span", "unseen", &app.words.get("files.faulty"));
    element("span", "badge bad", vec![icon(icon::ALERT), said])
}

/// The line that has just run, for when the editor is out of sight.
fn current_line(app: &App) -> Html {
    if !app.is_on_phone() && app.panes.filled != Some(Pane::Machine) {
        return Html::default();
    }
    let Some(program) = app.driver.field(Edit::PROGRAM) else {
        return Html::default();
    };
    let cursor = app.driver.drawn_frame().map(|frame| frame.cursor);
    let number = cursor.and_then(|cursor| cursor.ran.or(cursor.next));
    let mut parts = Vec::new();
    if let Some(number) = number {
        let program = app.comments.to_reader(&program.value, &app.words);
        let line = program.lines().nth(number.saturating_sub(1) as usize);
        parts.push(text("span", "", &number.to_string()));
        parts.push(text("code", "", line.unwrap_or_default().trim()));
    }
    element("p", "current-line", parts)
}
