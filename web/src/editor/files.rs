//! A program's extra files, and the tabs that show, add, rename and remove them.

use super::problems::problems_in;
use crate::app::App;
use crate::command::{Command, Gesture, Send, Sharing, on};
use crate::driver::{Driver, Status};
use crate::form::value_of;
use crate::icon::{self, button, icon};
use crate::markup::text;
use js_sys::{Array, JSON, Object, Reflect};
use lockstep_protocol::{Edit, Msg, msg};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub contents: Contents,
}

#[derive(Clone)]
pub enum Contents {
    Text(String),
    Bytes { base64: String },
}

const BASE64: &str = "base64";

impl Contents {
    fn read(value: &JsValue) -> Option<Self> {
        if let Some(text) = value.as_string() {
            return Some(Self::Text(text));
        }
        let base64 = Reflect::get(value, &BASE64.into()).ok()?.as_string()?;
        Some(Self::Bytes { base64 })
    }

    fn to_javascript(&self) -> Option<JsValue> {
        match self {
            Self::Text(text) => Some(text.into()),
            Self::Bytes { base64 } => {
                let object = Object::new();
                Reflect::set(&object, &BASE64.into(), &base64.into()).ok()?;
                Some(object.into())
            }
        }
    }
}

/// The files in the order of their tabs. Their field holds them as a JSON object.
#[derive(Clone, Default)]
pub struct Files(Vec<Rc<File>>);

thread_local! {
    /// The JSON that was read last, and its files. It may have megabytes, and every step draws them.
    static LAST_READ: RefCell<(String, Files)> = RefCell::default();
}

impl Files {
    /// Gives `None` if the lab takes no files. A value that cannot be read has none, and the
    /// engine says what is wrong with it.
    pub fn of(driver: &Driver) -> Option<Self> {
        let json = driver.value(driver.field(Edit::FILES)?);
        LAST_READ.with_borrow_mut(|(last_json, files)| {
            if last_json != json {
                *last_json = json.to_owned();
                *files = Self::from_json(json).unwrap_or_default();
            }
            Some(files.clone())
        })
    }

    fn from_json(json: &str) -> Option<Self> {
        let object: Object = JSON::parse(json).ok()?.dyn_into().ok()?;
        let mut files = Vec::new();
        for name in Object::keys(&object) {
            let contents = Contents::read(&Reflect::get(&object, &name).ok()?)?;
            let name = name.as_string()?;
            files.push(Rc::new(File { name, contents }));
        }
        Some(Self(files))
    }

    fn to_json(&self) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let pairs = Array::new();
        for File { name, contents } in self.iter() {
            pairs.push(&Array::of2(&name.into(), &contents.to_javascript()?));
        }
        let object = Object::from_entries(&pairs).ok()?;
        JSON::stringify(&object).ok().map(String::from)
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.0.iter().map(Rc::as_ref)
    }

    pub fn get(&self, name: &str) -> Option<&Rc<File>> {
        self.0.iter().find(|file| file.name == name)
    }

    fn get_mut(&mut self, name: &str) -> Option<&mut File> {
        let file = self.0.iter_mut().find(|file| file.name == name)?;
        Some(Rc::make_mut(file))
    }

    pub fn set(&mut self, name: &str, text: String) {
        let name = name.to_owned();
        let contents = Contents::Text(text);
        match self.get_mut(&name) {
            Some(file) => file.contents = contents,
            None => self.0.push(Rc::new(File { name, contents })),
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
                if name.is_none() { {language_mark(app)} }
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

/// Says in which language the program was read.
fn language_mark(app: &App) -> Html {
    match &app.driver.findings.language {
        Some(language) if app.driver.status != Status::Invalid => {
            let name = app.words.text(&Msg::within("c.language", language));
            text("span", "language", &name)
        }
        _ => Html::default(),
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

/// What takes the editor's place for a file that is not text.
pub fn binary(app: &App, base64: &str) -> Html {
    let size = base64.trim_end_matches('=').len() * 3 / 4;
    let message = msg!("files.binary", size);
    text("p", "binary-file", &app.words.text(&message))
}
