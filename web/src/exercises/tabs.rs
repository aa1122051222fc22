//! A worksheet's title and its three tabs.

use super::host::Sheet;
use super::visit::Visit;
use super::widgets::{Element, div, link, tag};
use lockstep_protocol::{Address, Msg, Named, named};
use yew::prelude::*;

named! {
    pub enum Tab { Answer = "answer", Print = "print", Mark = "mark" }
}

impl Tab {
    pub fn of(address: Address) -> Self {
        let view = address.get("view").unwrap_or_default();
        Self::from_name(&view).unwrap_or(Self::Answer)
    }

    /// The link to this tab of a worksheet.
    pub fn link(self, sheet_link: &str) -> String {
        match self {
            Self::Answer => sheet_link.to_owned(),
            _ => Address::new(sheet_link).with("view", self.name()),
        }
    }
}

pub fn title(visit: &Visit, sheet: &Sheet) -> String {
    let title = sheet.title();
    if title.is_empty() {
        return visit.say("exercises.sheet");
    }
    title
}

/// The head of a worksheet.
pub struct Tabs {
    current: Tab,
    title: String,
    /// The worksheet's link, with the seed and the answers that the other tabs should get.
    pub link: String,
}

impl Tabs {
    pub fn new(visit: &Visit, current: Tab, sheet: &Sheet, link: String) -> Self {
        Self {
            current,
            title: title(visit, sheet),
            link,
        }
    }

    pub fn view(&self, visit: &Visit) -> Element {
        self.view_with(visit, &|_| Callback::noop())
    }

    /// `pressed` gives the listener for a click on each tab.
    pub fn view_with(&self, visit: &Visit, pressed: &dyn Fn(Tab) -> Callback<Event>) -> Element {
        let mut bar = tag("nav")
            .class("ex-tabs")
            .attribute("aria-label", visit.say("exercises.tab.name"));
        for &tab in Tab::ALL {
            let name = visit.word(Msg::within("exercises.tab", tab.name()));
            let mut anchor = link(visit.styled(&tab.link(&self.link)), name).on_click(pressed(tab));
            if tab == self.current {
                anchor = anchor.fixed("aria-current", "page");
            }
            bar = bar.child(anchor);
        }
        div("ex-top")
            .child(tag("h1").text(self.title.clone()))
            .child(bar)
    }
}
