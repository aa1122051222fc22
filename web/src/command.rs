//! Everything that can happen to the page, and the ways to send it.

use js_sys::Promise;
use lockstep_protocol::{Edit, Language, Msg, Node};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

/// How an edit was made. A run of typing or dragging is one entry in the browser's history.
#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Typing,
    Dragging,
    Done,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    PlayOrPause,
    Tick,
    By(i64),
    To(u64),
    /// To the end, or to the next breakpoint.
    Run,
    Stop,
    Resume,
    Speed(usize),
}

#[derive(Clone)]
pub enum Sharing {
    CopyLink,
    Embed,
    Save,
    Copy(String),
    /// The clipboard refused, so the user copies by hand.
    Offer(String),
    Announce(Msg),
    Quiet,
    Close,
}

/// What can happen to the history of drafts. A draft is named by its id.
#[derive(Clone)]
pub enum Drafting {
    List,
    Restore(String),
    Delete(String),
    DeleteAll,
    /// The user does not want the draft that was offered.
    Dismiss,
    /// A write that was put off has been tried, and may have failed.
    Stored,
}

/// What the user is pointing at, shared by the panels that can show it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pointing {
    pub node: Option<Node>,
    /// The first of two clicks.
    pub source: Option<Node>,
}

#[derive(Clone)]
pub enum Command {
    Navigate,
    Resize,
    Edit(Vec<Edit>, Gesture),
    /// An edit, after which the run plays from its start.
    Launch(Vec<Edit>),
    Draft(Drafting),
    Move(Move),
    /// One of the frame's strides, forwards if true.
    Stride(usize, bool),
    /// Shows one of the program's extra files in the editor, or the program itself.
    ShowFile(Option<String>),
    EditorChanged(crate::editor::Change),
    Point(Pointing),
    Unfold(bool),
    Share(Sharing),
    ChooseLanguage(Language),
    ToggleTheme,
    /// The lesson around this lab has changed the theme.
    Restyled,
    ToggleProjector,
    /// The page that embeds this one has edits.
    Steered,
    Replied(Option<JsValue>),
    Translated(Language, Option<JsValue>),
}

pub type Send = Callback<Command>;

/// A handler that sends `command` whatever the event.
pub fn on(send: &Send, command: Command) -> Callback<MouseEvent> {
    send.reform(move |_| command.clone())
}

/// Sends a command once `promise` has settled, with its value if it was kept.
pub fn after(
    promise: Promise,
    send: &Send,
    command: impl FnOnce(Option<JsValue>) -> Command + 'static,
) {
    let (send, command): (Send, Box<dyn FnOnce(_) -> _>) = (send.clone(), Box::new(command));
    wasm_bindgen_futures::spawn_local(async move {
        send.emit(command(JsFuture::from(promise).await.ok()))
    });
}
