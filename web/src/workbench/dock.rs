//! The pane under the editor: what the program printed, its problems, its variables and its input.

use super::panes::DockTab;
use super::tabs::{self, Tab};
use super::{Arranging, Pane, fill_button};
use crate::app::App;
use crate::command::Command;
use crate::markup::{element, text};
use crate::{editor, form, results};
use lockstep_protocol::{Body, LabId, Msg, Named, Panel, Workbench};
use std::rc::Rc;
use yew::prelude::*;

/// The height that the dock's pictures are laid out for. They scroll in less.
const PICTURE_ROOM: i32 = 320;

struct Dock<'a> {
    app: &'a App,
    lab: LabId,
    workbench: &'a Workbench,
    problems: usize,
    is_c: bool,
}

pub fn view(app: &App, lab: LabId, workbench: &Workbench) -> Html {
    let dock = Dock {
        app,
        lab,
        workbench,
        problems: editor::problems(&app.driver).len(),
        is_c: editor::syntax(&app.driver).is_some_and(|syntax| syntax.is_c()),
    };
    let open = app.panes.dock_tab().unwrap_or_else(|| dock.first_tab());
    let mut tabs = Vec::new();
    let mut bodies = Vec::new();
    for &tab in DockTab::ALL {
        let is_open = tab == open;
        tabs.push(Tab {
            name: tab.name().to_owned(),
            label: dock.label(tab),
            badge: dock.badge(tab),
            is_open,
            open: Command::Arrange(Arranging::Dock(tab)),
        });
        let content = dock.content(tab, is_open);
        bodies.push(tabs::body(dock.label(tab), is_open, content));
    }
    let head = tabs::head(app, "workbench.dock", tabs, fill_button(app, Pane::Dock));
    element("div", "pane dock", vec![head, Html::from_iter(bodies)])
}

fn has_printed(panel: &Panel) -> bool {
    matches!(&panel.body, Body::Output(printed) if !printed.is_empty())
}

impl Dock<'_> {
    /// An assembly program that prints nothing is best followed in its registers.
    fn first_tab(&self) -> DockTab {
        let output = results::named(self.app, &self.workbench.output);
        let has_printed = output.iter().any(|panel| has_printed(panel));
        let has_registers = !results::named(self.app, &self.workbench.variables).is_empty();
        if self.problems > 0 {
            DockTab::Problems
        } else if !self.is_c && !has_printed && has_registers {
            DockTab::Variables
        } else {
            DockTab::Output
        }
    }

    fn label(&self, tab: DockTab) -> String {
        match tab {
            DockTab::Variables if !self.is_c => self.app.words.get("dock.registers"),
            _ => self.app.words.text(&Msg::within("dock", tab.name())),
        }
    }

    fn badge(&self, tab: DockTab) -> Html {
        match tab {
            DockTab::Problems if self.problems == 0 && self.app.driver.is_answer_hidden() => {
                text("span", "", "?")
            }
            DockTab::Problems => {
                let class = if self.problems > 0 { "badge bad" } else { "" };
                text("span", class, &self.problems.to_string())
            }
            DockTab::Input => self.input_mark(),
            DockTab::Output | DockTab::Variables => Html::default(),
        }
    }

    /// A dot says that the program reads some input, and turns red if that has a mistake.
    fn input_mark(&self) -> Html {
        let fields = form::input_fields(self.app);
        if fields.iter().any(|field| self.app.is_invalid(field)) {
            return element("span", "dot bad", Vec::new());
        }
        if fields.iter().any(|field| !field.folded || field.is_own) {
            return element("span", "dot", Vec::new());
        }
        Html::default()
    }

    /// Errors are there while their tab is closed, so that a screen reader hears of them.
    fn content(&self, tab: DockTab, is_open: bool) -> Html {
        let Self { app, workbench, .. } = *self;
        let checks = results::all(app).filter(|panel| panel.id == Workbench::CHECKS);
        match tab {
            DockTab::Problems => {
                let found: Vec<_> = checks.filter(|_| is_open).collect();
                let panels = if found.is_empty() && self.problems > 0 {
                    Html::default()
                } else {
                    self.panels(&found, "dock.no-problems")
                };
                Html::from_iter([editor::error_list(app), panels])
            }
            _ if !is_open => Html::default(),
            DockTab::Output => {
                let mut panels = results::named(app, &workbench.output);
                // A clean bill of health needs no tab of its own.
                if self.problems == 0 {
                    panels.extend(checks);
                }
                self.panels(&panels, "dock.no-output")
            }
            DockTab::Variables => {
                let panels = results::named(app, &workbench.variables);
                self.panels(&panels, "dock.no-variables")
            }
            DockTab::Input if form::input_fields(app).is_empty() => self.absent("dock.no-input"),
            DockTab::Input => form::input(app),
        }
    }

    /// `absent` is the key of what to say if there are none.
    fn panels(&self, panels: &[&Rc<Panel>], absent: &'static str) -> Html {
        // Nothing can be said of a program that has not run.
        if self.app.driver.frame.is_none() {
            return Html::default();
        }
        if panels.is_empty() && self.app.driver.is_answer_hidden() {
            return self.absent("answer.hidden");
        }
        if panels.is_empty() {
            return self.absent(absent);
        }
        results::stacked(self.app, self.lab, panels, PICTURE_ROOM)
    }

    fn absent(&self, message: &'static str) -> Html {
        text("p", "absent", &self.app.words.get(message))
    }
}
