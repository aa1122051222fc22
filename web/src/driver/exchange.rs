//! The conversation itself: the next request to send, and what each reply changes.

use super::{Driver, Status};
use lockstep_protocol::folder::Wanted;
use lockstep_protocol::{Findings, Form, Frame, Outcome, Reply, Request};
use std::mem::take;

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
        } else if self.status == Status::Drawn
            && let Some(wanted) = self.wanted_file.take()
        {
            self.is_downloading = matches!(wanted, Wanted::Download(_));
            Request::File(wanted)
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
