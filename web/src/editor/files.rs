//! A program's extra files, and the tabs that show, add, rename and remove them.

use super::shown::problems;
use crate::app::App;
use crate::command::{Command, Gesture, Send, Sharing, on};
use crate::driver::Driver;
use crate::form::value_of;
use crate::icon::{self, button, icon};
use js_sys::{JSON, Object};
use lockstep_protocol::{Diagnostic, Edit, msg};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const HEADER_ENDINGS: [&str; 3] = [".h", ".cuh", ".hpp"];

/// Names and texts, in the order of their tabs.
#[derive(Clone, Default, PartialEq)]
pub struct Files(Vec<(String, String)>);

pub fn is_header(name: &str) -> bool {
    HEADER_ENDINGS
        .iter()
        .any(|ending| name.to_ascii_lowercase().ends_with(ending))
}

impl Files {
    /// `None` if the lab takes none. A value that cannot be read has no files; the engine says what is wrong.
    pub fn of(driver: &Driver) -> Option<Self> {
        let field = driver
            .form
            .fields
            .iter()
            .find(|field| field.key == Edit::FILES)?;
        let object = JSON::parse(driver.value(field))
            .ok()
            .and_then(|value| value.dyn_into::<Object>().ok());
        let entries = object.and_then(|object| {
            serde_wasm_bindgen::from_value(Object::entries(&object).into()).ok()
        });
        Some(Self(entries.unwrap_or_default()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter()
    }

    pub fn get(&self, name: &str) -> Option<&(String, String)> {
        self.0.iter().find(|(known, _)| known == name)
    }

    pub fn set(&mut self, name: &str, text: String) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some(file) => file.1 = text,
            None => self.0.push((name.to_owned(), text)),
        }
    }

    pub fn edit(&self) -> Edit {
        let entries = serde_wasm_bindgen::to_value(&self.0)
            .ok()
            .filter(|_| !self.0.is_empty());
        let json = entries
            .and_then(|entries| JSON::stringify(&Object::from_entries(&entries).ok()?.into()).ok());
        Edit::set(Edit::FILES, json.map(String::from).unwrap_or_default())
    }

    fn send(&self, send: &Send, show: Option<String>) {
        send.emit(Command::Edit(vec![self.edit()], Gesture::Done));
        send.emit(Command::ShowFile(show));
    }
}

pub fn tabs(
    App {
        words,
        driver,
        send,
        ..
    }: &App,
    files: &Files,
    open: Option<&str>,
) -> Html {
    let tab = |name: Option<&str>| {
        let faulty = problems(driver, name).any(Diagnostic::is_error) && !files.0.is_empty();
        html! {
            <button type="button" class="chip" aria-pressed={(name == open).to_string()}
                onclick={on(send, Command::ShowFile(name.map(str::to_owned)))}>
                {name.map_or_else(|| words.get("code.program"), str::to_owned)}
                if faulty { {icon(icon::ALERT)}<span class="unseen">{words.get("files.faulty")}</span> }
            </button>
        }
    };
    let (before, send) = (files.clone(), send.clone());
    let add = Callback::from(move |_| {
        let mut files = before.clone();
        let mut names = (1..).map(|number: u32| format!("header{number}.h"));
        let name = names
            .find(|name| files.get(name).is_none())
            .unwrap_or_default();
        files.set(&name, String::new());
        files.send(&send, Some(name));
    });
    html! {
        <>
            <div class="chips tabs" role="group" aria-label={words.get("files.tabs")}>
                {for [None].into_iter().chain(files.0.iter().map(|(name, _)| Some(name.as_str()))).map(tab)}
            </div>
            {button("small compact", icon::PLUS, words.get("files.add"), add)}
        </>
    }
}

/// The open file's name, to change, and the button that removes it.
pub fn tools(App { words, send, .. }: &App, files: &Files, open: &str) -> Html {
    let (before, sender, old) = (files.clone(), send.clone(), open.to_owned());
    let rename = Callback::from(move |event: Event| {
        let (mut files, name) = (before.clone(), value_of(&event).trim().to_owned());
        if name.is_empty() || files.get(&name).is_some() {
            event
                .target_unchecked_into::<HtmlInputElement>()
                .set_value(&old);
            return sender.emit(Command::Share(Sharing::Announce(msg!("files.taken"))));
        }
        files
            .0
            .iter_mut()
            .filter(|(known, _)| *known == old)
            .for_each(|(known, _)| known.clone_from(&name));
        files.send(&sender, Some(name));
    });
    let (mut rest, send) = (files.clone(), send.clone());
    rest.0.retain(|(name, _)| name != open);
    html! {
        <div class="file-tools">
            <label>
                {words.get("files.name")}
                // A controlled value would be put back at every frame of a run.
                <input key={open} type="text" spellcheck="false" autocapitalize="off" ~defaultValue={open.to_owned()} onchange={rename} />
            </label>
            {button("small", icon::CROSS, words.get("files.remove"), Callback::from(move |_| rest.send(&send, None)))}
        </div>
    }
}
