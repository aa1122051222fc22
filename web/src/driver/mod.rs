//! The page's side of the conversation with the engine.
//!
//! One request is out at a time, and what the user does meanwhile is merged into the next. So a
//! slow engine skips states, and never falls behind. The driver holds a link and the edits made
//! since, and those two always say what the form shows: an edit is dropped only when a form comes
//! back whose link includes it. That is why no crash or stop can lose the user's text.
//!
//! The driver never calls the browser. [`Driver::next_request`] and [`Driver::receive`] are its
//! two ends.

mod exchange;
mod queries;
#[cfg(test)]
mod tests;

use lockstep_protocol::debugging::Motion;
use lockstep_protocol::folder::Wanted;
use lockstep_protocol::{Address, Edit, Findings, Form, Frame, Request};
use serde::{Deserialize, Serialize};

/// A key that is held down must not leave the run going on long after it is let go.
const MOST_QUEUED: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Loading,
    Drawn,
    Invalid,
    /// The engine has done this share of the work.
    Working(f32),
    /// The user stopped the run with this share of the work done.
    Stopped(f32),
    /// The user stopped the engine while it was reading their input, so it has no run to go on
    /// with.
    Interrupted,
    Crashed,
}

impl Status {
    pub fn has_no_engine(self) -> bool {
        matches!(self, Self::Interrupted | Self::Crashed)
    }
}

/// A link, and the edits that it does not hold yet. It is the `State` of `web/js/keeping`.
#[derive(Serialize, Deserialize)]
pub struct State {
    pub link: String,
    pub edits: Vec<Edit>,
}

#[derive(Default)]
pub struct Driver {
    pub form: Form,
    /// The last good picture stays up, dimmed, while the form is invalid.
    pub frame: Option<Frame>,
    pub findings: Findings,
    /// The findings are here while the answer is hidden, and `findings` is then empty.
    withheld: Findings,
    /// Each new run starts with its answer hidden.
    pub hides_answers: bool,
    /// A request to hide or to show the answer, which has not gone out yet.
    answer_request: Option<Request>,
    pub status: Status,
    /// The frame is one step on from the one before it.
    pub advanced: bool,

    link: String,
    /// The edits that `link` does not hold yet. The first `edits_sent` are with the engine.
    edits: Vec<Edit>,
    edits_sent: usize,
    /// The user has finished a gesture since the last `Open` went out.
    settled: bool,
    /// The next request is an `Open`.
    must_open: bool,
    /// The link is opened without the edits first, so that they are shown even if the engine
    /// never answers for them.
    form_first: bool,
    /// The link or its edits have changed, and the result has not been drawn yet.
    opening: bool,

    /// The step that the user last asked for, until it is drawn.
    target: Option<u64>,
    /// The request for `target` has not gone out yet.
    must_seek: bool,
    /// The user, or their link, has chosen where in the run to be. Until then it is where it opened.
    has_moved: bool,
    /// The requests that go on from wherever the one before ends, and so must wait for that.
    queued: Vec<Request>,
    /// One of those is with the engine.
    going: bool,

    /// The variables that the engine is yet to be asked to unfold or fold.
    unfoldings: Vec<u64>,
    /// What the engine is yet to be told about the folder. It waits for a run that is drawn.
    pub wanted_file: Option<Wanted>,
    /// The next frame brings a file to save. The engine may send that frame again later.
    pub is_downloading: bool,

    /// A request is out.
    waiting: bool,
    /// The request that is out is an `Open`. The engine reads and compiles in one slice, however
    /// long that takes.
    reading: bool,
    /// The reply that is on its way is for a link that the user has left, or from an engine that
    /// they have stopped.
    obsolete: bool,
    must_kill: bool,
}

/// What the user asks for.
impl Driver {
    pub fn navigate(&mut self, link: String, edits: Vec<Edit>) {
        self.has_moved = Address::new(&link).get(Edit::STEP).is_some();
        self.link = link;
        self.edits = edits;
        self.form_first = true;
        self.edits_sent = 0;
        self.obsolete = self.waiting;
        self.reopen();
    }

    /// Forgets the lab. An engine that is still reading is ended, or the next lab might wait long
    /// for it.
    pub fn close(&mut self) {
        *self = Self {
            waiting: self.waiting,
            obsolete: self.waiting,
            must_kill: self.reading || self.must_kill,
            ..Self::default()
        };
    }

    pub fn edit(&mut self, edits: Vec<Edit>, settled: bool) {
        for edit in &edits {
            let is_lens = self.field(&edit.key).is_some_and(|field| field.is_lens);
            if !is_lens {
                self.has_moved = edit.key == Edit::STEP;
            }
        }
        self.edits.extend(edits);
        self.settled |= settled;
        self.reopen();
    }

    fn reopen(&mut self) {
        self.must_open = true;
        self.opening = true;
        self.answer_request
            .take_if(|request| matches!(request, Request::ShowAnswer));
        self.target = None;
        self.must_seek = false;
        self.queued.clear();
    }

    pub fn seek(&mut self, step: u64) {
        if self.status.has_no_engine() {
            return;
        }
        self.has_moved = true;
        self.target = Some(step);
        self.must_seek = true;
        self.queued.clear();
    }

    /// Goes back to the start of the run, with its answer hidden.
    pub fn hide_answer(&mut self) {
        self.queued.clear();
        self.target = None;
        self.must_seek = false;
        self.ask_about_answer(Request::HideAnswer);
    }

    pub fn show_answer(&mut self) {
        self.ask_about_answer(Request::ShowAnswer);
    }

    fn ask_about_answer(&mut self, request: Request) {
        if !self.status.has_no_engine() {
            self.answer_request = Some(request);
        }
    }

    /// A run opens at its end or in its middle, but one who runs to a line expects it to begin at the
    /// beginning. So does one who asks for that at the end.
    pub fn rewind_for_debugging(&mut self) {
        let has_ended = self.is_idle() && self.step() == Some(self.steps());
        if has_ended || !self.has_moved {
            self.seek(0);
        }
    }

    pub fn run_to(&mut self, step: u64) {
        if self.has_breakpoints() {
            self.queue(Request::RunTo(step));
        } else {
            self.seek(step);
        }
    }

    pub fn go(&mut self, motion: Motion) {
        self.queue(Request::Go(motion));
    }

    fn queue(&mut self, request: Request) {
        self.has_moved = true;
        if !self.status.has_no_engine() && self.queued.len() < MOST_QUEUED {
            self.queued.push(request);
        }
    }

    pub fn unfold(&mut self, variable: u64) {
        if !self.status.has_no_engine() {
            self.unfoldings.push(variable);
        }
    }

    pub fn stop(&mut self) {
        self.queued.clear();
        if self.is_reading() {
            self.status = Status::Interrupted;
            self.must_open = false;
            self.must_seek = false;
            self.unfoldings.clear();
            self.edits_sent = 0;
            self.reading = false;
            self.obsolete = true;
            self.must_kill = true;
        } else if let Status::Working(done) = self.status {
            self.status = Status::Stopped(done);
        }
    }

    /// Goes on after a stop or a crash.
    pub fn resume(&mut self) {
        if let Status::Stopped(done) = self.status {
            self.status = Status::Working(done);
        } else if self.status.has_no_engine() {
            let step = self.step();
            self.status = Status::Loading;
            self.reopen();
            // After an edit, the old step belongs to another run.
            if self.edits.is_empty()
                && let Some(step) = step
            {
                self.seek(step);
            }
        }
    }
}
