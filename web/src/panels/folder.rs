//! The list of a program's files, with a preview of one of them.

use crate::Words;
use crate::command::{Command, Send, on};
use crate::host;
use crate::icon::{self, button};
use crate::markup::{element, text};
use lockstep_protocol::folder::{Entry, Folder, OpenFile, Preview, Wanted};
use lockstep_protocol::{Body, Msg, Panel, Printed, msg};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties)]
pub struct Props {
    pub panel: Rc<Panel>,
    pub words: Words,
    pub send: Send,
    /// The pinned run's folder shows the file that was chosen in the live one.
    pub is_pinned: bool,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.panel.fingerprint == other.panel.fingerprint && self.words == other.words
    }
}

/// The engine sends the files only while this is on the page.
pub struct FolderView {
    canvas: NodeRef,
}

impl Component for FolderView {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        let canvas = NodeRef::default();
        Self { canvas }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let Body::Folder(folder) = &props.panel.body else {
            return Html::default();
        };
        let rows = folder.files.iter().map(|file| row(file, folder, props));
        let mut parts = vec![element("ul", "", rows.collect())];
        if let Some(open) = &folder.open {
            parts.push(self.preview(open, &props.words));
        }
        element("div", "folder", parts)
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let props = context.props();
        let Body::Folder(folder) = &props.panel.body else {
            return;
        };
        if !folder.is_listed {
            let any = Wanted::Preview(String::new());
            props.send.emit(Command::WantFile(any));
        }
        if let Some(open) = &folder.open
            && let Preview::Image(image) = &open.preview
            && let Some(canvas) = self.canvas.cast()
        {
            host::paint(&canvas, image.width, image.height, &image.pixels);
        }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        let send = &context.props().send;
        send.emit(Command::WantFile(Wanted::Nothing));
    }
}

impl FolderView {
    fn preview(&self, file: &OpenFile, words: &Words) -> Html {
        match &file.preview {
            Preview::Image(_) => {
                html!(<canvas ref={&self.canvas} role="img" aria-label={file.name.clone()} />)
            }
            Preview::Text(text) if text.is_empty() => Html::default(),
            Preview::Text(text) => {
                let printed = Printed {
                    text: text.clone(),
                    stderr: false,
                };
                super::listing::output(&[printed], &Msg::plain(file.name.as_str()), words)
            }
        }
    }
}

fn row(file: &Entry, folder: &Folder, props: &Props) -> Html {
    let Props { words, send, .. } = props;
    let name = &file.name;
    let is_open = folder.open.as_ref().is_some_and(|open| open.name == *name);
    let origin = if file.is_written {
        msg!("folder.written")
    } else {
        msg!("folder.given")
    };
    let show = on(send, Command::WantFile(Wanted::Preview(name.clone())));
    let mut parts = vec![html! {
        <button type="button" class="file" aria-pressed={is_open.to_string()} onclick={show}>
            {text("code", "", name)}
            {text("span", "", &words.text(&origin.with("size", file.size)))}
        </button>
    }];
    if !props.is_pinned {
        let label = words.text(&msg!("folder.download", name = name.as_str()));
        let save = on(send, Command::WantFile(Wanted::Download(name.clone())));
        parts.push(button("compact bare", icon::DOWNLOAD, label, save));
    }
    element("li", "", parts)
}

/// Saves the file that a frame has brought because the user asked for it.
pub fn save_download(panels: &[Rc<Panel>]) {
    for panel in panels {
        if let Body::Folder(folder) = &panel.body
            && let Some(file) = &folder.open
            && let Some(bytes) = &file.download
        {
            host::save_bytes(&file.name, bytes);
        }
    }
}
