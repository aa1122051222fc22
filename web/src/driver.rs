//! The page's side of the conversation with the engine. One request is out at a time, and what the user
//! does meanwhile is merged into the next.

use lockstep_protocol::{Edit, Field, Findings, Form, Frame, Outcome, Reply, Request};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Loading,
    Drawn,
    Invalid,
    /// Each with the share of the work that is done.
    Working(f32),
    Stopped(f32),
    /// The user stopped the engine while it was reading their input, so it has no run to go on with.
    Interrupted,
    Crashed,
}

impl Status {
    fn has_no_engine(self) -> bool {
        matches!(self, Self::Interrupted | Self::Crashed)
    }
}

#[derive(Default)]
pub struct Driver {
    pub form: Form,
    /// The last good picture stays up, dimmed, while the form is invalid.
    pub frame: Option<Frame>,
    pub findings: Findings,
    pub status: Status,
    /// The frame is one step on from the one before it.
    pub advanced: bool,
    link: String,
    /// Edits that `link` does not hold yet. The first `edits_sent` are with the engine.
    edits: Vec<Edit>,
    edits_sent: usize,
    settled: bool,
    must_open: bool,
    /// The link is opened without the edits first, so that they are shown even if the engine never answers for them.
    form_first: bool,
    opening: bool,
    /// The step that the user last asked for, until it is drawn.
    target: Option<u64>,
    must_seek: bool,
    /// On the way to `target`, stop at breakpoints.
    breaking: bool,
    waiting: bool,
    /// The request that is out is an `Open`. The engine reads and compiles in one slice, however long that takes.
    reading: bool,
    /// The reply that is on its way is for a link that the user has left, or from an engine that they have stopped.
    obsolete: bool,
    must_kill: bool,
}

impl Driver {
    pub fn navigate(&mut self, link: String, edits: Vec<Edit>) {
        self.link = link;
        self.edits = edits;
        self.form_first = true;
        self.edits_sent = 0;
        self.obsolete = self.waiting;
        self.reopen();
    }

    /// Forgets the lab, on the way to the home page.
    pub fn close(&mut self) {
        *self = Self {
            waiting: self.waiting,
            obsolete: self.waiting,
            ..Self::default()
        };
    }

    pub fn edit(&mut self, edits: Vec<Edit>, settled: bool) {
        self.edits.extend(edits);
        self.settled |= settled;
        self.reopen();
    }

    fn reopen(&mut self) {
        (self.must_open, self.opening) = (true, true);
        (self.target, self.must_seek) = (None, false);
    }

    pub fn seek(&mut self, step: u64) {
        if !self.status.has_no_engine() {
            (self.target, self.must_seek, self.breaking) = (Some(step), true, false);
        }
    }

    pub fn run_to(&mut self, step: u64) {
        // A seek that has not gone out yet must not be lost, or the run would start from the wrong place.
        let breaking = !self.must_seek || self.breaking;
        self.seek(step);
        self.breaking = breaking;
    }

    pub fn stop(&mut self) {
        if self.is_reading() {
            self.status = Status::Interrupted;
            self.must_open = false;
            self.must_seek = false;
            self.edits_sent = 0;
            self.reading = false;
            self.obsolete = true;
            self.must_kill = true;
        } else if let Status::Working(done) = self.status {
            self.status = Status::Stopped(done);
        }
    }

    /// True once after each stop that only the end of the worker can bring about.
    pub fn take_kill(&mut self) -> bool {
        std::mem::take(&mut self.must_kill)
    }

    /// Goes on after a stop or a crash.
    pub fn resume(&mut self) {
        match self.status {
            Status::Stopped(done) => self.status = Status::Working(done),
            Status::Interrupted | Status::Crashed => {
                let step = self.step().filter(|_| self.edits.is_empty());
                self.status = Status::Loading;
                self.reopen();
                step.into_iter().for_each(|step| self.seek(step));
            }
            _ => {}
        }
    }

    /// The step that is shown, or soon will be.
    pub fn step(&self) -> Option<u64> {
        self.target.or(self.frame.as_ref().map(|frame| frame.step))
    }

    /// The link and the edits that together say what the form shows.
    pub fn state(&self) -> (String, Vec<Edit>) {
        let is_last_word = |&(index, edit): &(usize, &Edit)| {
            edit.key != Edit::STEP
                && self.edits[index + 1..]
                    .iter()
                    .all(|later| later.key != edit.key)
        };
        let edits = self
            .edits
            .iter()
            .enumerate()
            .filter(is_last_word)
            .map(|(_, edit)| edit.clone());
        (self.link.clone(), edits.collect())
    }

    /// The engine has the input of a lab that is on the page, and has not yet answered.
    pub fn is_reading(&self) -> bool {
        self.reading && self.form.lab.is_some()
    }

    pub fn is_idle(&self) -> bool {
        !self.waiting && !self.must_open && !self.must_seek
    }

    /// What is on the page is not yet what the link says.
    pub fn is_busy(&self) -> bool {
        match self.status {
            Status::Stopped(_) | Status::Interrupted | Status::Crashed => {
                self.must_open || self.reading
            }
            status => self.opening || matches!(status, Status::Working(_)),
        }
    }

    /// The findings are those of the text in the editor, so their lines can be trusted.
    pub fn findings_are_fresh(&self) -> bool {
        match self.status {
            Status::Drawn => self
                .edits
                .iter()
                .all(|edit| edit.key != Edit::PROGRAM && edit.key != Edit::FILES),
            Status::Working(_) | Status::Stopped(_) => !self.opening,
            Status::Loading | Status::Invalid | Status::Interrupted | Status::Crashed => false,
        }
    }

    /// A field's text, with what the user has typed since the engine last answered.
    pub fn value<'a>(&'a self, field: &'a Field) -> &'a str {
        let draft = self.edits.iter().rfind(|edit| edit.key == field.key);
        draft
            .and_then(|edit| edit.value.as_deref())
            .unwrap_or(&field.value)
    }

    /// The programs and data that the user has typed since the engine last answered.
    pub fn unanswered_texts(&self) -> Vec<Edit> {
        let is_unanswered = |field: &&Field| field.is_text && self.value(field) != field.value;
        let fields = self.form.fields.iter().filter(is_unanswered);
        fields
            .map(|field| Edit::set(&field.key, self.value(field)))
            .collect()
    }

    pub fn next_request(&mut self) -> Option<Request> {
        if self.waiting {
            return None;
        }
        let request = if self.must_open {
            self.edits_sent = if std::mem::take(&mut self.form_first) {
                0
            } else {
                self.edits.len()
            };
            self.must_open = self.edits_sent < self.edits.len();
            self.reading = true;
            Request::Open {
                link: self.link.clone(),
                edits: self.edits[..self.edits_sent].to_vec(),
                settled: std::mem::take(&mut self.settled),
            }
        } else if std::mem::take(&mut self.must_seek) {
            (if self.breaking {
                Request::RunTo
            } else {
                Request::Seek
            })(self.target?)
        } else if matches!(self.status, Status::Working(_)) {
            self.waiting = true;
            return Some(Request::Continue);
        } else {
            return None;
        };
        if let Status::Stopped(done) = self.status {
            self.status = Status::Working(done);
        }
        self.waiting = true;
        Some(request)
    }

    /// Takes the engine's reply, or `None` if the engine died. False if the reply no longer matters.
    pub fn receive(&mut self, reply: Option<Reply>) -> bool {
        self.waiting = false;
        self.reading = false;
        if std::mem::take(&mut self.obsolete) {
            return false;
        }
        let Some(Reply { form, outcome }) = reply else {
            (self.status, self.must_seek, self.edits_sent) = (Status::Crashed, false, 0);
            return true;
        };
        if let Some(form) = form {
            self.take_form(form);
        }
        self.status = match (outcome, self.status) {
            (Outcome::Working(done), Status::Stopped(_)) => Status::Stopped(done),
            (Outcome::Working(done), _) => Status::Working(done),
            (Outcome::Forecast(forecast), Status::Stopped(_)) => Status::Stopped(forecast.done),
            (Outcome::Forecast(forecast), _) => Status::Working(forecast.done),
            (Outcome::Invalid, _) => Status::Invalid,
            (Outcome::Drawn { frame, findings }, _) => {
                let follows = self
                    .frame
                    .as_ref()
                    .is_some_and(|shown| shown.step + 1 == frame.step);
                self.advanced = follows && findings.is_none();
                self.findings = findings.unwrap_or_else(|| std::mem::take(&mut self.findings));
                self.frame = Some(*frame);
                Status::Drawn
            }
        };
        if matches!(self.status, Status::Drawn | Status::Invalid) {
            self.opening = self.must_open;
            self.target = self.target.filter(|_| self.must_seek);
        }
        true
    }

    fn take_form(&mut self, form: Form) {
        if form.lab != self.form.lab {
            (self.frame, self.findings) = (None, Findings::default());
        }
        self.edits.drain(..std::mem::take(&mut self.edits_sent));
        self.link.clone_from(&form.link);
        self.form = form;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(link: &str, outcome: Outcome) -> Option<Reply> {
        Some(Reply {
            form: Some(Form {
                link: link.into(),
                ..Form::default()
            }),
            outcome,
        })
    }

    fn open(link: &str, edits: &[Edit]) -> Option<Request> {
        Some(Request::Open {
            link: link.into(),
            edits: edits.to_vec(),
            settled: false,
        })
    }

    #[test]
    fn edits_made_while_waiting_go_out_together_on_the_new_link() {
        let mut driver = Driver::default();
        driver.navigate("a".into(), Vec::new());
        assert_eq!(driver.next_request(), open("a", &[]));
        let edits = [Edit::set("to", 1), Edit::set("to", 12)];
        edits
            .iter()
            .for_each(|edit| driver.edit(vec![edit.clone()], false));
        assert_eq!(driver.next_request(), None);
        driver.receive(reply("b", Outcome::Invalid));
        assert_eq!(driver.next_request(), open("b", &edits));
    }

    #[test]
    fn a_stop_holds_even_if_progress_is_already_on_its_way() {
        let mut driver = Driver::default();
        driver.navigate("a".into(), Vec::new());
        driver.next_request();
        driver.receive(reply("a", Outcome::Working(0.1)));
        assert_eq!(driver.next_request(), Some(Request::Continue));
        driver.stop();
        driver.receive(Some(Reply {
            form: None,
            outcome: Outcome::Working(0.2),
        }));
        assert_eq!(
            (driver.next_request(), driver.status),
            (None, Status::Stopped(0.2))
        );
        driver.resume();
        assert_eq!(driver.next_request(), Some(Request::Continue));
    }

    #[test]
    fn typed_text_survives_a_crash() {
        let mut driver = Driver::default();
        driver.navigate("a".into(), Vec::new());
        driver.next_request();
        driver.receive(reply("a", Outcome::Invalid));
        driver.edit(vec![Edit::set("to", 5)], false);
        driver.next_request();
        driver.receive(None);
        assert_eq!(driver.next_request(), None);
        driver.resume();
        assert_eq!(driver.next_request(), open("a", &[Edit::set("to", 5)]));
    }

    #[test]
    fn edits_that_come_with_a_link_follow_its_form() {
        let mut driver = Driver::default();
        let edits = [Edit::set("program", "slow")];
        driver.navigate("a".into(), edits.to_vec());
        assert_eq!(driver.next_request(), open("a", &[]));
        driver.receive(reply("b", Outcome::Working(0.0)));
        assert_eq!(driver.next_request(), open("b", &edits));
    }

    #[test]
    fn a_stop_while_the_engine_reads_ends_the_engine_and_keeps_the_text() {
        let mut driver = Driver::default();
        driver.navigate("a".into(), Vec::new());
        driver.next_request();
        driver.receive(reply("a", Outcome::Invalid));
        driver.form.lab = lockstep_protocol::Named::from_name("gpu");
        let edits = [Edit::set("program", "slow")];
        driver.edit(edits.to_vec(), false);
        driver.next_request();
        driver.stop();
        assert!(driver.take_kill());
        driver.receive(None);
        assert_eq!(
            (driver.next_request(), driver.status),
            (None, Status::Interrupted)
        );
        driver.resume();
        assert_eq!(driver.next_request(), open("a", &edits));
    }

    #[test]
    fn a_reply_for_a_link_that_was_left_is_dropped() {
        let mut driver = Driver::default();
        driver.navigate("a".into(), Vec::new());
        driver.next_request();
        driver.navigate("b".into(), Vec::new());
        assert!(!driver.receive(reply("a", Outcome::Invalid)));
        assert_eq!(driver.next_request(), open("b", &[]));
    }
}
