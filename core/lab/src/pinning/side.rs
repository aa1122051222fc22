//! One of the two runs: its session, and what that has last said.

use crate::lab::Labs;
use crate::session::Session;
use lockstep_protocol::{Diagnostic, Edit, Field, Figure, Findings, Form, Frame, Outcome, Request};

pub struct Side {
    pub session: Session,
    pub form: Form,
    pub findings: Findings,
    /// These two are set until the page has been sent what is new.
    pub has_new_form: bool,
    pub has_new_findings: bool,
    /// The answer to the latest request. It is `None` while that is still being worked on.
    frame: Option<Box<Frame>>,
    /// The progress that the session has reported and that has not been passed on.
    progress: Option<Outcome>,
}

impl Side {
    pub fn new(labs: Labs) -> Self {
        Self {
            session: Session::new(labs),
            form: Form::default(),
            findings: Findings::default(),
            has_new_form: false,
            has_new_findings: false,
            frame: None,
            progress: None,
        }
    }

    pub fn is_valid(&self) -> bool {
        !self.form.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn is_lens(&self, key: &str) -> bool {
        field(&self.form, key).is_some_and(|field| field.is_lens)
    }

    /// The figures of the finished run, or `None` if it ended in a fault.
    pub fn figures(&self) -> Option<Vec<Figure>> {
        let run = self.session.run()?;
        match run.fault() {
            Some(_) => None,
            None => Some(run.figures()),
        }
    }

    pub fn ask(&mut self, request: Request, has_time: &mut dyn FnMut() -> bool) {
        let reply = self.session.handle(request, has_time);
        if let Some(form) = reply.form {
            self.form = form;
            self.has_new_form = true;
        }
        self.frame = None;
        self.progress = None;
        match reply.outcome {
            Outcome::Drawn { frame, findings } => {
                self.frame = Some(frame);
                if let Some(findings) = findings {
                    self.findings = findings;
                    self.has_new_findings = true;
                }
            }
            progress => self.progress = Some(progress),
        }
    }

    /// Reads the link, and leaves the run to later. If the link `is_edited`, though perhaps only in
    /// its pin, a run that still fits is kept.
    pub fn open(&mut self, link: &str, edits: &[Edit], settled: bool, is_edited: bool) {
        let mut edits = edits.to_vec();
        if is_edited && edits.is_empty() {
            // A session starts afresh if there is no edit at all, and this one changes nothing.
            edits.push(Edit {
                key: Edit::STEP.to_owned(),
                value: None,
            });
        }
        let request = Request::Open {
            link: link.to_owned(),
            edits,
            settled,
            hides_answer: false,
        };
        self.ask(request, &mut || false);
        self.progress = None;
    }

    /// Makes the run open at its first step.
    pub fn rewind(&mut self) {
        self.ask(Request::Seek(0), &mut || false);
        self.progress = None;
    }

    /// Makes an edit of the lens, unless this run has no such place to look at.
    pub fn look(&mut self, edit: &Edit) {
        let Some(field) = field(&self.form, &edit.key).filter(|field| field.is_lens) else {
            return;
        };
        let undo = Edit::set(&edit.key, &field.value);
        for edit in [edit.clone(), undo] {
            self.open(&self.form.link.clone(), &[edit], true, true);
            if self.is_valid() {
                return;
            }
        }
    }

    /// Goes on with the latest request. Returns its frame, or else how things stand.
    pub fn finish(&mut self, has_time: &mut dyn FnMut() -> bool) -> Result<Box<Frame>, Outcome> {
        if self.frame.is_none() && self.progress.is_none() {
            self.ask(Request::Continue, has_time);
        }
        match &self.frame {
            Some(frame) => Ok(frame.clone()),
            None => Err(self.progress.take().unwrap_or(Outcome::Invalid)),
        }
    }

    /// Like [`finish`](Self::finish), for this step or the run's last.
    pub fn reach(
        &mut self,
        step: u64,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Result<Box<Frame>, Outcome> {
        let frame = self.frame.as_ref();
        if frame.is_none_or(|frame| frame.step != step.min(frame.steps)) {
            self.ask(Request::Seek(step), has_time);
        }
        self.finish(has_time)
    }
}

pub fn field<'a>(form: &'a Form, key: &str) -> Option<&'a Field> {
    form.fields.iter().find(|field| field.key == key)
}
