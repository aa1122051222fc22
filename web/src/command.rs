//! Everything that can happen to the page, and the ways to send it.

use js_sys::Promise;
use lockstep_protocol::debugging::Motion;
use lockstep_protocol::{Edit, Language, Msg, Node, Stride};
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
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    /// The edit that takes a stride this way, unless there is nowhere to go.
    pub fn edit_of(self, stride: &Stride) -> Option<&Edit> {
        match self {
            Self::Back => stride.back.as_ref(),
            Self::Forward => stride.forward.as_ref(),
        }
    }
}

/// What the transport can do to a run.
#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    PlayOrPause,
    /// It is time for the next step of a run that is playing.
    Tick,
    By(i64),
    To(u64),
    /// Runs to the end, or to the next breakpoint.
    Run,
    Go(Motion),
    Stop,
    Resume,
    /// Chooses one of the player's speeds.
    Speed(usize),
}

/// What can happen to the answer of a run.
#[derive(Clone, Copy)]
pub enum Answering {
    /// Shows the answer if it is hidden. Otherwise hides it, and that of each run to come.
    Toggle,
    Show,
    StopHiding,
}

/// What can happen to the dialog and the notice.
#[derive(Clone)]
pub enum Sharing {
    CopyLink,
    Embed,
    Save,
    Copy(String),
    /// The clipboard refused, so the user copies by hand.
    Offer(String),
    Announce(Msg),
    /// Takes the notice down.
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
    /// The address has changed.
    Navigate,
    /// The user or the network asks for another try at a download that failed.
    Retry,
    /// The download with this number has ended, with its parts unless it failed.
    Loaded(u32, Option<JsValue>),
    /// Changes a parameter in the address of a page that is no lab.
    SetParameter(&'static str, String),
    /// Runs the stop at this place in the lesson.
    RunStop(usize),
    /// The explanation of the stop at this place is being opened.
    ExplainStop(usize),

    Resize,
    /// A panel's width has changed, though the window's may not have.
    Remeasure,
    ChooseLanguage(Language),
    ToggleTheme,
    /// The lesson around this lab has changed the theme, the language or the projector mode.
    Restyled,
    ToggleProjector,

    Edit(Vec<Edit>, Gesture),
    /// Makes the edits that a note offers.
    TakeOffer(Vec<Edit>),
    /// An edit, after which the run plays from its start.
    Launch(Vec<Edit>),
    EditorChanged(crate::editor::Change),
    Open(crate::editor::Opening),
    /// Opens a register or a cell of memory.
    OpenCell(lockstep_protocol::cells::Slot),
    /// The open cell has an answer, or has been closed.
    CellAnswered(Option<String>),
    /// The page that embeds this one has edits.
    Steered,
    /// Takes one of the frame's strides.
    Stride(usize, Direction),
    Move(Move),
    Answer(Answering),
    /// The engine has answered with these bytes, or has died.
    Replied(Option<JsValue>),

    Draft(Drafting),
    /// Shows one of the program's extra files in the editor, or the program itself.
    ShowFile(Option<String>),
    /// Opens one of the tabs beside the editor.
    ShowTab(String),
    Arrange(crate::workbench::Arranging),
    Point(Pointing),
    Unfold(bool),
    /// Unfolds the variable with this key, or folds it.
    UnfoldVariable(u64),
    /// Asks the engine for one of the files in the program's folder.
    WantFile(lockstep_protocol::folder::Wanted),
    Share(Sharing),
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
    let send = send.clone();
    // With the closure boxed, every caller shares the code of one future.
    let command: Box<dyn FnOnce(_) -> _> = Box::new(command);
    wasm_bindgen_futures::spawn_local(async move {
        send.emit(command(JsFuture::from(promise).await.ok()))
    });
}
