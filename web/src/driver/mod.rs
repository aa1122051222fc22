//! The page's side of the conversation with the engine.
//!
//! One request is out at a time, and what the user does meanwhile is merged into the next. So a
//! slow engine skips states, and never falls behind. The driver holds a link and the edits made
//! since, and those two always say what the form shows: an edit is dropped only when a form comes
//! back whose link includes it. That is why no crash or stop can lose the user's text.
//!
//! The driver never calls the browser. [`Driver::next_request`] and [`Driver::receive`] are its
//! two ends.

#[cfg(test)]
mod tests;

use lockstep_protocol::debugging::Motion;
use lockstep_protocol::{Edit, Field, Findings, Form, Frame, Outcome, Panel, Reply, Request};
use serde::{Deserialize, Serialize};
use std::mem::take;
use std::rc::Rc;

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
    /// The requests that go on from wherever the one before ends, and so must wait for that.
    queued: Vec<Request>,
    /// One of those is with the engine.
    going: bool,

    /// The variables that the engine is yet to be asked to unfold or fold.
    unfoldings: Vec<u64>,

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

/// What the views ask.
impl Driver {
    /// The step that is shown, or soon will be.
    pub fn step(&self) -> Option<u64> {
        self.target.or(self.frame.as_ref().map(|frame| frame.step))
    }

    fn has_breakpoints(&self) -> bool {
        let field = self.field(Edit::BREAKPOINTS);
        field.is_some_and(|field| !self.value(field).is_empty())
    }

    /// The statement of the next step that the debugger has paused at, if the pause is inside it.
    pub fn statement(&self) -> Option<u32> {
        self.drawn_frame()?.debugging.as_ref()?.statement
    }

    /// Whether only the engine can tell where one step forwards or back will end.
    pub fn is_debugging(&self) -> bool {
        let is_going = self.going || !self.queued.is_empty();
        is_going || self.has_breakpoints() || self.statement().is_some()
    }

    pub fn shown_step(&self) -> u64 {
        self.frame.as_ref().map_or(0, |frame| frame.step)
    }

    /// The length of the run that is shown.
    pub fn steps(&self) -> u64 {
        self.frame.as_ref().map_or(0, |frame| frame.steps)
    }

    /// The frame, unless it is only left over from an earlier state.
    pub fn drawn_frame(&self) -> Option<&Frame> {
        match self.status {
            Status::Drawn => self.frame.as_ref(),
            _ => None,
        }
    }

    /// The form of a new run comes before its first frame, and must not give the answer away.
    pub fn is_answer_hidden(&self) -> bool {
        let is_withheld = self.frame.as_ref().is_some_and(|it| it.withheld.is_some());
        is_withheld || (self.hides_answers && self.opening && self.status != Status::Drawn)
    }

    /// The panels that are out of sight because the answer is hidden.
    pub fn withheld_panels(&self) -> Vec<&Rc<Panel>> {
        let mut panels = Vec::new();
        if let Some(Frame {
            withheld: Some(pictures),
            ..
        }) = &self.frame
        {
            panels.extend(pictures);
            panels.extend(&self.withheld.panels);
        }
        panels
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.form.fields.iter().find(|field| field.key == key)
    }

    /// A field's text, with what the user has typed since the engine last answered.
    pub fn value<'a>(&'a self, field: &'a Field) -> &'a str {
        let latest = self.edits.iter().rfind(|edit| edit.key == field.key);
        let typed = latest.and_then(|edit| edit.value.as_deref());
        typed.unwrap_or(&field.value)
    }

    /// The programs and data that the user has typed since the engine last answered.
    pub fn unanswered_texts(&self) -> Vec<Edit> {
        let mut texts = Vec::new();
        for field in &self.form.fields {
            if field.is_text && self.value(field) != field.value {
                texts.push(Edit::set(&field.key, self.value(field)));
            }
        }
        texts
    }

    /// What opens the form as it is shown. Only the last edit of each parameter counts.
    pub fn state(&self) -> State {
        let mut edits = Vec::new();
        for (index, edit) in self.edits.iter().enumerate() {
            let mut later = self.edits[index + 1..].iter();
            if edit.key != Edit::STEP && later.all(|later| later.key != edit.key) {
                edits.push(edit.clone());
            }
        }
        State {
            link: self.link.clone(),
            edits,
        }
    }

    /// The engine has the input of a lab that is on the page, and has not yet answered.
    pub fn is_reading(&self) -> bool {
        self.reading && self.form.lab.is_some()
    }

    pub fn is_idle(&self) -> bool {
        let has_request = self.answer_request.is_some() || !self.queued.is_empty();
        !self.waiting && !self.must_open && !self.must_seek && !has_request
    }

    /// What is on the page is not yet what the link says.
    pub fn is_busy(&self) -> bool {
        match self.status {
            Status::Working(_) => true,
            Status::Loading | Status::Drawn | Status::Invalid => self.opening,
            Status::Stopped(_) | Status::Interrupted | Status::Crashed => {
                self.must_open || self.reading
            }
        }
    }

    /// The findings are those of the text in the editor, so their lines can be trusted.
    pub fn findings_are_fresh(&self) -> bool {
        let is_of_program = |edit: &Edit| edit.key == Edit::PROGRAM || edit.key == Edit::FILES;
        match self.status {
            Status::Drawn => !self.edits.iter().any(is_of_program),
            Status::Working(_) | Status::Stopped(_) => !self.opening,
            Status::Loading | Status::Invalid | Status::Interrupted | Status::Crashed => false,
        }
    }
}

/// The conversation itself.
impl Driver {
    /// Returns true once after each stop that only the end of the worker can bring about.
    pub fn take_kill(&mut self) -> bool {
        take(&mut self.must_kill)
    }

    pub fn next_request(&mut self) -> Option<Request> {
        if self.waiting {
            return None;
        }
        let request = if self.must_open {
            self.open_request()
        } else if let Some(request) = self.answer_request.take() {
            request
        } else if take(&mut self.must_seek) {
            Request::Seek(self.target?)
        } else if let Some(variable) = self.unfoldings.pop() {
            Request::Unfold(variable)
        } else if matches!(self.status, Status::Working(_)) {
            Request::Continue
        } else if !self.queued.is_empty() {
            self.going = true;
            self.target = None;
            self.queued.remove(0)
        } else {
            return None;
        };
        // To ask for anything new is to end a stop.
        if let Status::Stopped(done) = self.status {
            self.status = Status::Working(done);
        }
        self.waiting = true;
        Some(request)
    }

    fn open_request(&mut self) -> Request {
        self.edits_sent = if take(&mut self.form_first) {
            0
        } else {
            self.edits.len()
        };
        self.must_open = self.edits_sent < self.edits.len();
        self.reading = true;
        Request::Open {
            link: self.link.clone(),
            edits: self.edits[..self.edits_sent].to_vec(),
            settled: take(&mut self.settled),
            hides_answer: self.hides_answers,
        }
    }

    /// Takes the engine's reply, or `None` if the engine died. Returns false if the reply no
    /// longer matters.
    pub fn receive(&mut self, reply: Option<Reply>) -> bool {
        self.waiting = false;
        self.reading = false;
        if take(&mut self.obsolete) {
            return false;
        }
        let Some(Reply { form, outcome }) = reply else {
            self.status = Status::Crashed;
            self.queued.clear();
            self.must_seek = false;
            self.unfoldings.clear();
            self.edits_sent = 0;
            return true;
        };
        if let Some(form) = form {
            self.take_form(form);
        }
        match outcome {
            Outcome::Working(done) => self.take_progress(done),
            Outcome::Forecast(forecast) => self.take_progress(forecast.done),
            Outcome::Invalid => self.finish(Status::Invalid),
            Outcome::Drawn { frame, findings } => {
                self.take_frame(*frame, findings);
                self.finish(Status::Drawn);
            }
        }
        true
    }

    fn take_form(&mut self, form: Form) {
        if form.lab != self.form.lab {
            self.frame = None;
            self.findings = Findings::default();
        }
        self.edits.drain(..take(&mut self.edits_sent));
        self.link.clone_from(&form.link);
        self.form = form;
    }

    /// A stop holds even if this progress was already on its way.
    fn take_progress(&mut self, done: f32) {
        self.status = match self.status {
            Status::Stopped(_) => Status::Stopped(done),
            _ => Status::Working(done),
        };
    }

    fn take_frame(&mut self, frame: Frame, findings: Option<Findings>) {
        let is_next_step = self.frame.is_some() && self.shown_step() + 1 == frame.step;
        self.advanced = is_next_step && findings.is_none();
        if self.frame.as_ref().is_some_and(|it| it.withheld.is_some()) {
            self.findings = take(&mut self.withheld);
        }
        if let Some(findings) = findings {
            self.findings = findings;
        }
        if frame.withheld.is_some() {
            self.withheld = take(&mut self.findings);
        }
        self.frame = Some(frame);
    }

    /// The engine has done all that was asked of it, but the user may have asked for more since.
    fn finish(&mut self, status: Status) {
        self.status = status;
        self.opening = self.must_open;
        self.going = false;
        if !self.must_seek {
            self.target = None;
        }
    }
}
