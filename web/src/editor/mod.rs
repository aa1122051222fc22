//! The card that holds a lab's program. The editor inside it is `web/js/editor`.

mod comments;
mod files;
mod opening;
mod problems;
mod readings;
mod shown;

pub use comments::Comments;
pub use files::{Contents, Files};
pub use opening::{Opening, choice_of_program};
pub use problems::{error_list, errors, problems};

use crate::app::App;
use crate::command::{Command, Gesture, Send, Sharing, after, on};
use crate::driver::Driver;
use crate::host;
use crate::icon::{MAGNIFIER, button};
use crate::markup::{element, text};
use files::File;
use lockstep_protocol::{Control, Edit, LabId, Named, Syntax, msg};
use shown::Shown;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

pub fn syntax(driver: &Driver) -> Option<Syntax> {
    match driver.field(Edit::PROGRAM)?.control {
        Control::Program(syntax, _) => Some(syntax),
        _ => None,
    }
}

/// The card, with `tools` at the end of its head, or nothing for a lab that has no program.
pub fn card(app: &App, lab: LabId, tools: Html) -> Html {
    let Some(program) = app.driver.field(Edit::PROGRAM) else {
        return Html::default();
    };
    let Control::Program(syntax, keywords) = &program.control else {
        return Html::default();
    };
    let files = Files::of(&app.driver);
    let file = match (&files, &app.file) {
        (Some(files), Some(name)) => files.get(name),
        _ => None,
    };
    let open = file.map(|file| file.name.as_str());
    let editor_of = |text| {
        let shown = Shown::new(app, program, *syntax, keywords, text);
        // Each file gets an editor, and so an undo history, of its own.
        html! {
            <Editor key={open.unwrap_or_default()} {shown} file={open.map(str::to_owned)}
                send={app.send.clone()} />
        }
    };
    let editor = match file.map(|file| &file.contents) {
        None => editor_of(None),
        Some(Contents::Text(text)) => editor_of(open.zip(Some(text.as_str()))),
        Some(Contents::Bytes { base64 }) => files::binary(app, base64),
    };

    // The tabs of a lab that takes files make its title needless, except to a screen reader.
    let title_class = if files.is_some() { "unseen" } else { "" };
    let tabs = files.as_ref().map(|files| files::tabs(app, files, open));
    let saved = file.cloned().unwrap_or_else(|| {
        let text = app
            .comments
            .to_reader(app.driver.value(program), &app.words);
        Rc::new(File {
            name: format!("lockstep-{}.{}", lab.name(), file_ending(app, *syntax)),
            contents: Contents::Text(text),
        })
    });
    let head = vec![
        text("h2", title_class, &app.words.text(&program.label)),
        tabs.unwrap_or_default(),
        opening::buttons(app, files.is_some()),
        save_button(app, saved),
        find_button(app),
        tools,
    ];
    html! {
        <section key={lab.name()} class="panel editor" data-panel="program">
            {element("div", "panel-head", head)}
            if let (Some(files), Some(open)) = (&files, open) { {files::tools(app, files, open)} }
            {for [editor]}
            // The workbench lists the errors in its dock.
            if app.workbench().is_none() { {error_list(app)} }
        </section>
    }
}

/// Text that leads to a line of the program, or of an extra file. The editor hears the click too,
/// and moves its cursor: see web/js/editor/go-to-line.ts.
pub fn line_button(send: &Send, file: Option<String>, line: u32, content: Html) -> Html {
    html! {
        <button type="button" class="to-line" data-go-to-line={line.to_string()}
            onclick={on(send, Command::ShowFile(file))}>{content}</button>
    }
}

/// The editor hears the click: see web/js/editor/find.ts.
fn find_button(app: &App) -> Html {
    let label = app.words.get("editor.find");
    button("compact bare find", MAGNIFIER, label, Callback::noop())
}

/// The ending tells the language when the file is opened again.
fn file_ending(app: &App, syntax: Syntax) -> &'static str {
    let chosen = app
        .driver
        .field(Edit::LANGUAGE)
        .filter(|field| field.is_own);
    let language = chosen.map(|field| &field.value);
    match language.or(app.driver.findings.language.as_ref()) {
        Some(language) if language == "c++" && syntax == Syntax::C => "cpp",
        _ => syntax.file_ending(),
    }
}

fn save_button(app: &App, file: Rc<File>) -> Html {
    let save = Callback::from(move |_| match &file.contents {
        Contents::Text(text) => host::save_text(&file.name, text),
        Contents::Bytes { base64 } => host::save_base64(&file.name, base64),
    });
    button("small", "", app.words.get("editor.save"), save)
}

/// The editor's text or its breakpoints have changed.
#[derive(Clone)]
pub struct Change {
    /// The extra file that the editor shows, unless it shows the program.
    file: Option<String>,
    /// `None` if only the breakpoints changed.
    text: Option<String>,
    breakpoints: String,
    /// The user has pasted over the whole text.
    is_replaced: bool,
}

impl Change {
    pub fn into_edits(self, driver: &Driver, comments: &Comments) -> Option<(Vec<Edit>, Gesture)> {
        let breakpoints = Edit::set(Edit::BREAKPOINTS, self.breakpoints);
        match (self.file, self.text) {
            (Some(name), Some(text)) => {
                let mut files = Files::of(driver)?;
                files.set(&name, text);
                Some((vec![files.edit()], Gesture::Typing))
            }
            (Some(_), None) => None,
            (None, Some(text)) => {
                let program = Edit::set(Edit::PROGRAM, comments.to_engine(text));
                let mut edits = vec![program, breakpoints];
                // The language came from the name of a file whose text is now gone.
                let language = driver.field(Edit::LANGUAGE);
                if self.is_replaced && language.is_some_and(|language| language.is_own) {
                    edits.push(Edit::set(Edit::LANGUAGE, "auto"));
                }
                Some((edits, Gesture::Typing))
            }
            (None, None) => Some((vec![breakpoints], Gesture::Done)),
        }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    shown: Shown,
    /// The name of the extra file that is shown, unless the program is. It never changes for one
    /// editor.
    file: Option<String>,
    send: Send,
}

struct Editor {
    parent: NodeRef,
    changed: Closure<dyn Fn(Option<String>, String, bool)>,
}

impl Component for Editor {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let file = context.props().file.clone();
        let send = context.props().send.clone();
        let changed = Closure::new(move |text, breakpoints, is_replaced| {
            send.emit(Command::EditorChanged(Change {
                file: file.clone(),
                text,
                breakpoints,
                is_replaced,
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
            after(showing, send, |loaded| match loaded {
                Some(_) => Command::Share(Sharing::Quiet),
                None => Command::Share(Sharing::Announce(msg!("editor.plain"))),
            });
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        host::close_editor();
    }
}
