//! A program's extra files, and the tabs that show, add, rename and remove them.

use super::problems::problems_in;
use crate::app::App;
use crate::command::{Command, Gesture, Send, Sharing, on};
use crate::driver::Driver;
use crate::form::value_of;
use crate::icon::{self, button, icon};
use crate::markup::text;
use js_sys::{JSON, Object};
use lockstep_protocol::{Edit, msg};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const HEADER_ENDINGS: [&str; 3] = [".h", ".cuh", ".hpp"];

#[derive(Clone, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

impl File {
    /// Reads a JavaScript array in which each file is a pair of its name and its text.
    pub fn read_all(pairs: JsValue) -> Option<Vec<Self>> {
        let pairs: Vec<(String, String)> = serde_wasm_bindgen::from_value(pairs).ok()?;
        let files = pairs.into_iter().map(|(name, text)| Self { name, text });
        Some(files.collect())
    }

    pub fn is_header(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        HEADER_ENDINGS.iter().any(|ending| name.ends_with(ending))
    }
}

/// The files in the order of their tabs. Their field holds them as a JSON object.
#[derive(Clone, Default, PartialEq)]
pub struct Files(Vec<File>);

impl Files {
    /// Gives `None` if the lab takes no files. A value that cannot be read has none, and the
    /// engine says what is wrong with it.
    pub fn of(driver: &Driver) -> Option<Self> {
        let json = driver.value(driver.field(Edit::FILES)?);
        Some(Self::from_json(json).unwrap_or_default())
    }

    fn from_json(json: &str) -> Option<Self> {
        let object: Object = JSON::parse(json).ok()?.dyn_into().ok()?;
        File::read_all(Object::entries(&object).into()).map(Self)
    }

    fn to_json(&self) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let pairs: Vec<_> = self.iter().map(|file| (&file.name, &file.text)).collect();
        let object = Object::from_entries(&serde_wasm_bindgen::to_value(&pairs).ok()?).ok()?;
        JSON::stringify(&object).ok().map(String::from)
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.0.iter()
    }

    pub fn get(&self, name: &str) -> Option<&File> {
        self.0.iter().find(|file| file.name == name)
    }

    fn get_mut(&mut self, name: &str) -> Option<&mut File> {
        self.0.iter_mut().find(|file| file.name == name)
    }

    pub fn set(&mut self, name: &str, text: String) {
        let name = name.to_owned();
        match self.get_mut(&name) {
            Some(file) => file.text = text,
            None => self.0.push(File { name, text }),
        }
    }

    /// The edit that gives the lab these files.
    pub fn edit(&self) -> Edit {
        Edit::set(Edit::FILES, self.to_json().unwrap_or_default())
    }

    /// Gives the lab these files, and shows one of them or the program.
    fn send(&self, send: &Send, show: Option<String>) {
        send.emit(Command::Edit(vec![self.edit()], Gesture::Done));
        send.emit(Command::ShowFile(show));
    }

    fn add_header(mut self, send: &Send) {
        let mut names = (1..).map(|number: u32| format!("header{number}.h"));
        let unused = names.find(|name| self.get(name).is_none());
        let name = unused.unwrap_or_default();
        self.set(&name, String::new());
        self.send(send, Some(name));
    }

    /// `event` is the change of the field that holds the new name.
    fn rename(mut self, old: &str, event: &Event, send: &Send) {
        let name = value_of(event).trim().to_owned();
        if name.is_empty() || self.get(&name).is_some() {
            let field: HtmlInputElement = event.target_unchecked_into();
            field.set_value(old);
            send.emit(Command::Share(Sharing::Announce(msg!("files.taken"))));
            return;
        }
        if let Some(file) = self.get_mut(old) {
            file.name.clone_from(&name);
        }
        self.send(send, Some(name));
    }

    fn remove(mut self, name: &str, send: &Send) {
        self.0.retain(|file| file.name != name);
        self.send(send, None);
    }
}

/// A tab for the program and one for each file, and the button that adds a file.
pub fn tabs(app: &App, files: &Files, open: Option<&str>) -> Html {
    let words = &app.words;
    let tab = |name: Option<&str>| {
        let problems = problems_in(&app.driver, name);
        let is_faulty = !files.0.is_empty() && problems.iter().any(|fault| fault.is_error());
        let label = name.map_or_else(|| words.get("code.program"), str::to_owned);
        html! {
            <button type="button" class="chip" aria-pressed={(name == open).to_string()}
                onclick={on(&app.send, Command::ShowFile(name.map(str::to_owned)))}>
                {label}
                if is_faulty {
                    {icon(icon::ALERT)}
                    {text("span", "unseen", &words.get("files.faulty"))}
                }
            </button>
        }
    };
    let mut tabs = vec![tab(None)];
    for file in files.iter() {
        tabs.push(tab(Some(&file.name)));
    }

    let files = files.clone();
    let send = app.send.clone();
    let add = Callback::from(move |_| files.clone().add_header(&send));
    html! {
        <>
            <div class="chips tabs" role="group" aria-label={words.get("files.tabs")}>{tabs}</div>
            {button("small compact", icon::PLUS, words.get("files.add"), add)}
        </>
    }
}

/// The open file's name, to change, and the button that removes the file.
pub fn tools(app: &App, files: &Files, open: &str) -> Html {
    let rename = {
        let files = files.clone();
        let old = open.to_owned();
        let send = app.send.clone();
        Callback::from(move |event| files.clone().rename(&old, &event, &send))
    };
    let remove = {
        let files = files.clone();
        let name = open.to_owned();
        let send = app.send.clone();
        Callback::from(move |_| files.clone().remove(&name, &send))
    };
    html! {
        <div class="file-tools">
            <label>
                {app.words.get("files.name")}
                // A controlled value would be put back at every frame of a run.
                <input key={open} type="text" spellcheck="false" autocapitalize="off"
                    ~defaultValue={open.to_owned()} onchange={rename} />
            </label>
            {button("small", icon::CROSS, app.words.get("files.remove"), remove)}
        </div>
    }
}
