//! A row of tabs at the head of a pane. `web/js/screen/tabs.ts` gives it its keys.

use crate::app::App;
use crate::command::{Command, on};
use crate::markup::{element, text};
use yew::prelude::*;

pub struct Tab {
    pub name: String,
    pub label: String,
    /// A count or a mark after the label.
    pub badge: Html,
    pub is_open: bool,
    pub open: Command,
}

/// `label` is the key of the row's name. `tools` go at its end.
pub fn head(app: &App, label: &'static str, tabs: Vec<Tab>, tools: Html) -> Html {
    let tabs: Vec<_> = tabs.into_iter().map(|tab| button(app, tab)).collect();
    let list = html!(<div role="tablist" aria-label={app.words.get(label)}>{tabs}</div>);
    element("div", "pane-head", vec![list, tools])
}

fn button(app: &App, tab: Tab) -> Html {
    html! {
        <button type="button" role="tab" data-tab={tab.name} aria-selected={tab.is_open.to_string()}
            tabindex={if tab.is_open { "0" } else { "-1" }} onclick={on(&app.send, tab.open)}>
            {text("span", "", &tab.label)}
            {tab.badge}
        </button>
    }
}

/// What a tab holds. It scrolls, so the keyboard can reach it.
pub fn body(label: String, is_open: bool, content: Html) -> Html {
    html! {
        <div class="pane-body" role="tabpanel" tabindex="0" aria-label={label} hidden={!is_open}>
            {content}
        </div>
    }
}
