//! The card that holds a lab's program. The editor inside it is `web/js/editor`.

mod comments;
mod files;
mod problems;
mod readings;
mod shown;

pub use comments::Comments;
pub use files::Files;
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
    let shown = Shown::new(app, program, *syntax, keywords, file);

    // The tabs of a lab that takes files make its title needless, except to a screen reader.
    let title_class = if files.is_some() { "unseen" } else { "" };
    let tabs = files.as_ref().map(|files| files::tabs(app, files, open));
    let file_name = match open {
        Some(name) => name.to_owned(),
        None => format!("lockstep-{}.{}", lab.name(), syntax.file_ending()),
    };
    let head = vec![
        text("h2", title_class, &app.words.text(&program.label)),
        tabs.unwrap_or_default(),
        open_button(app, files.clone()),
        save_button(app, file_name, shown.text.clone()),
        find_button(app),
        tools,
    ];
    // Each file gets an editor, and so an undo history, of its own.
    let editor = html! {
        <Editor key={open.unwrap_or_default()} {shown} file={open.map(str::to_owned)}
            send={app.send.clone()} />
    };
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

fn save_button(app: &App, name: String, text: String) -> Html {
    let save = Callback::from(move |_| host::save_text(&name, &text));
    button("small", "", app.words.get("editor.save"), save)
}

fn open_button(app: &App, files: Option<Files>) -> Html {
    let send = app.send.clone();
    let open = Callback::from(move |_| ask_for_files(&send, files.clone()));
    button("small", "", app.words.get("editor.open"), open)
}

fn ask_for_files(send: &Send, files: Option<Files>) {
    let sender = send.clone();
    after(host::open_files(files.is_some()), send, move |picked| {
        sender.emit(Command::ShowFile(None));
        match picked.and_then(File::read_all) {
            Some(picked) => open(picked, files),
            None => Command::Share(Sharing::Announce(msg!("editor.unopened"))),
        }
    });
}

/// Headers join the extra files, if the lab takes any. One other file may replace the program.
fn open(picked: Vec<File>, mut files: Option<Files>) -> Command {
    let mut edits = Vec::new();
    let mut has_headers = false;
    for file in picked {
        if let Some(files) = &mut files
            && file.is_header()
        {
            files.set(&file.name, file.text);
            has_headers = true;
        } else if edits.is_empty() {
            edits.push(Edit::set(Edit::PROGRAM, file.text));
            edits.push(Edit::set(Edit::BREAKPOINTS, ""));
        } else {
            return Command::Share(Sharing::Announce(msg!("files.one-program")));
        }
    }
    if has_headers && let Some(files) = files {
        edits.push(files.edit());
    }
    Command::Edit(edits, Gesture::Done)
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
    pub fn into_edits(self, driver: &Driver, comments: &Comments) -> Option<(Vec<Edit>, Gesture)> {
        let breakpoints = Edit::set(Edit::BREAKPOINTS, self.breakpoints);
        match (self.file, self.text) {
            (Some(name), Some(text)) => {
                let mut files = Files::of(driver)?;
                files.set(&name, text);
                Some((vec![files.edit()], Gesture::Typing))
            }
            (Some(_), None) => None,
            (None, Some(text)) => Some((
                vec![
                    Edit::set(Edit::PROGRAM, comments.to_engine(text)),
                    breakpoints,
                ],
                Gesture::Typing,
            )),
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
