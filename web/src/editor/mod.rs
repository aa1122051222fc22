//! The card that holds a lab's program. The editor inside it is `web/js/editor`.

mod files;
mod shown;

pub use files::Files;

use crate::app::App;
use crate::command::{Command, Gesture, Move, Send, Sharing, after, on};
use crate::driver::Driver;
use crate::host;
use crate::icon::button;
use crate::messages::message;
use lockstep_protocol::{Control, Diagnostic, Edit, LabId, Named, Syntax, msg};
use shown::Shown;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

pub fn card(app: &App, lab: LabId) -> Html {
    let App {
        words,
        driver,
        send,
        ..
    } = app;
    let program = driver
        .form
        .fields
        .iter()
        .find(|field| field.key == Edit::PROGRAM);
    let Some((program, Control::Program(syntax, keywords))) =
        program.map(|field| (field, &field.control))
    else {
        return Html::default();
    };
    let files = Files::of(driver);
    let file = files
        .as_ref()
        .zip(app.file.as_deref())
        .and_then(|(files, name)| files.get(name));
    let open = file.map(|(name, _)| name.as_str());
    let shown = Shown::new(app, program, (*syntax, keywords), file);
    let ending = match (syntax, lab.name()) {
        (Syntax::Assembly, "x86") => "asm",
        (Syntax::Assembly, _) => "txt",
        (Syntax::C, "gpu") => "cu",
        (Syntax::C, _) => "c",
    };
    let (name, text) = (
        open.map_or(format!("lockstep-{}.{ending}", lab.name()), str::to_owned),
        shown.text.clone(),
    );
    let save = Callback::from(move |_| host::save_text(&name, &text));
    let typing = matches!(app.gesture, Some((_, Gesture::Typing)));
    let error = |error: &Diagnostic| {
        let elsewhere = (error.file.as_deref() != open).then(|| {
            let label = error
                .file
                .clone()
                .unwrap_or_else(|| words.text(&program.label));
            button(
                "small",
                "",
                label,
                on(send, Command::ShowFile(error.file.clone())),
            )
        });
        message(
            app,
            "message bad",
            &error.message,
            elsewhere.unwrap_or_default(),
        )
    };
    let fault = shown::fault(driver).map(|(fault, step)| {
        let go = button(
            "small",
            "",
            words.get("editor.go-there"),
            on(send, Command::Move(Move::To(step))),
        );
        message(app, "message bad", &fault.message, go)
    });
    // Each file gets an editor, and so an undo history, of its own.
    let editor = html! {
        <Editor key={open.unwrap_or_default()} {shown} file={open.map(str::to_owned)} send={send.clone()} />
    };
    html! {
        <section key={lab.name()} class="panel editor" data-panel="program">
            <div class="panel-head">
                <h2 class={files.is_some().then_some("unseen")}>{words.text(&program.label)}</h2>
                if let Some(files) = &files { {files::tabs(app, files, open)} }
                {button("small", "", words.get("editor.open"), opener(send, files.clone()))}
                {button("small", "", words.get("editor.save"), save)}
            </div>
            if let Some((files, open)) = files.as_ref().zip(open) { {files::tools(app, files, open)} }
            {for [editor]}
            <div class={classes!("errors", typing.then_some("while-typing"))} role="alert">
                {for shown::errors(driver).map(error).chain(fault)}
            </div>
        </section>
    }
}

fn opener(send: &Send, files: Option<Files>) -> Callback<MouseEvent> {
    let send = send.clone();
    Callback::from(move |_| {
        let (files, shower) = (files.clone(), send.clone());
        after(host::open_files(files.is_some()), &send, move |picked| {
            let picked = picked.and_then(|picked| serde_wasm_bindgen::from_value(picked).ok());
            shower.emit(Command::ShowFile(None));
            match picked.map(|picked| opened(picked, files)) {
                Some(Some(edits)) => Command::Edit(edits, Gesture::Done),
                Some(None) => Command::Share(Sharing::Announce(msg!("files.one-program"))),
                None => Command::Share(Sharing::Announce(msg!("editor.unopened"))),
            }
        });
    })
}

/// Headers join the extra files, if the lab takes any. `None` if more than one other file was picked.
fn opened(picked: Vec<(String, String)>, files: Option<Files>) -> Option<Vec<Edit>> {
    let (headers, programs): (Vec<_>, Vec<_>) = picked
        .into_iter()
        .partition(|(name, _)| files.is_some() && files::is_header(name));
    let mut edits = match &programs[..] {
        [] => Vec::new(),
        [(_, text)] => vec![
            Edit::set(Edit::PROGRAM, text),
            Edit::set(Edit::BREAKPOINTS, ""),
        ],
        _ => return None,
    };
    if let Some(mut files) = files.filter(|_| !headers.is_empty()) {
        headers
            .into_iter()
            .for_each(|(name, text)| files.set(&name, text));
        edits.push(files.edit());
    }
    Some(edits)
}

/// The editor's text or its breakpoints have changed.
#[derive(Clone)]
pub struct Change {
    /// The extra file that the editor shows, unless it shows the program.
    file: Option<String>,
    /// `None` if only the breakpoints changed.
    text: Option<String>,
    breakpoints: String,
}

impl Change {
    pub fn into_edits(self, driver: &Driver) -> Option<(Vec<Edit>, Gesture)> {
        let breakpoints = Edit::set(Edit::BREAKPOINTS, self.breakpoints);
        match (self.file, self.text) {
            (Some(name), Some(text)) => {
                let mut files = Files::of(driver)?;
                files.set(&name, text);
                Some((vec![files.edit()], Gesture::Typing))
            }
            (Some(_), None) => None,
            (None, Some(text)) => Some((
                vec![Edit::set(Edit::PROGRAM, text), breakpoints],
                Gesture::Typing,
            )),
            (None, None) => Some((vec![breakpoints], Gesture::Done)),
        }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    shown: Shown,
    /// The name of the extra file that is shown, unless the program is. It never changes for one editor.
    file: Option<String>,
    send: Send,
}

struct Editor {
    parent: NodeRef,
    changed: Closure<dyn Fn(Option<String>, String)>,
}

impl Component for Editor {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let file = context.props().file.clone();
        let send = context.props().send.clone();
        let changed = Closure::new(move |text, breakpoints| {
            send.emit(Command::EditorChanged(Change {
                file: file.clone(),
                text,
                breakpoints,
            }));
        });
        Self {
            parent: NodeRef::default(),
            changed,
        }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html!(<div ref={&self.parent} class="code" />)
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Props { shown, send, .. } = context.props();
        let (Some(parent), Ok(shown)) = (self.parent.cast(), serde_wasm_bindgen::to_value(shown))
        else {
            return;
        };
        let showing = host::show_editor(&parent, shown, &self.changed);
        if first {
            after(showing, send, |loaded| {
                Command::Share(
                    loaded.map_or(Sharing::Announce(msg!("editor.plain")), |_| Sharing::Quiet),
                )
            });
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        host::close_editor();
    }
}
