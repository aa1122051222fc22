//! The conversation between page and engine: one request, one short slice of work, one reply.

use crate::debugging::{Debugging, Motion};
use crate::outline::Reading;
use crate::wire::Codec;
use crate::{Diagnostic, Edit, Form, Msg, Panel, Verdict};
use serde::Serialize;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub enum Request {
    /// Runs `link` with `edits` applied. `settled` is false while the user is still typing or
    /// dragging.
    Open {
        link: String,
        edits: Vec<Edit>,
        settled: bool,
        /// A new run starts with its answer hidden.
        hides_answer: bool,
    },
    Seek(u64),
    /// Seeks forwards, but stops at the first breakpoint on the way.
    RunTo(u64),
    Go(Motion),
    /// Unfolds the [entry](crate::outline::Entry) with this key, or folds it. That is no edit: it
    /// is not in the link.
    Unfold(u64),
    /// Says what frames should hold of the program's files. That is not in the link either.
    File(crate::folder::Wanted),
    /// Goes on after [`Outcome::Working`]. To stop a run, the page just does not send this.
    Continue,
    /// Goes to the start, and hides the answer until it is asked for or the run reaches its end.
    HideAnswer,
    ShowAnswer,
}

#[derive(Debug, Codec, Serialize)]
pub struct Reply {
    /// Only the first reply to each `Open` has a form.
    pub form: Option<Form>,
    pub outcome: Outcome,
}

#[derive(Debug, Codec, Serialize)]
pub enum Outcome {
    /// There is no run, and the form's diagnostics say why.
    Invalid,
    /// The slice has ended with this share of the work done.
    Working(f32),
    Drawn {
        frame: Box<Frame>,
        /// Only the first frame of a run comes with the findings.
        findings: Option<Findings>,
    },
    /// The same as `Working`, from a lab that can tell how much work is left.
    Forecast(Box<crate::forecast::Forecast>),
}

/// What is the same at every step.
#[derive(Clone, Debug, Default, Codec, Serialize)]
pub struct Findings {
    pub panels: Vec<Rc<Panel>>,
    pub pinned: Option<crate::PinnedFindings>,
    pub margins: Vec<Margin>,
    /// Problems that did not halt the run.
    pub reports: Vec<Diagnostic>,
    /// The language in which the program was read, where it might have been another.
    pub language: Option<String>,
}

/// A note at the right of a line of the program. A line may have several.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Margin {
    pub line: u32,
    /// Two or three words.
    pub text: Msg,
    pub verdict: Option<Verdict>,
    /// The page shows this on hover, and under the editor while the cursor is on the line.
    pub detail: Msg,
}

/// A way to move that is larger than a step. The first two have keys.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Stride {
    /// A noun, such as "warp".
    pub label: Msg,
    /// Each edit is `None` where there is nowhere to go.
    pub back: Option<Edit>,
    pub forward: Option<Edit>,
}

/// The machine at one step.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Frame {
    pub step: u64,
    pub steps: u64,
    /// With a pinned run, `step` and `steps` are those of the longer of the two.
    pub pinned: Option<crate::PinnedFrame>,
    pub narration: Vec<Msg>,
    pub pictures: Vec<Rc<Panel>>,
    /// The values that the editor shows for the names in the program.
    pub readings: Vec<Reading>,
    pub strides: Vec<Stride>,
    pub cursor: Cursor,
    pub at_breakpoint: bool,
    /// Only a lab with a program has this.
    pub debugging: Option<Debugging>,
    /// What ends the run, at its last step, if the program goes wrong.
    pub fault: Option<Diagnostic>,
    /// While the answer is hidden, the panels that have been taken out of `pictures`. The page
    /// then holds the findings back too.
    pub withheld: Option<Vec<Rc<Panel>>>,
}

/// Where the program has got to. Lines count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Cursor {
    /// The line that this step ran.
    pub ran: Option<u32>,
    /// The line that is about to begin.
    pub next: Option<u32>,
}
