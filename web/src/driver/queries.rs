//! What the views ask of the driver.

use super::{Driver, State, Status};
use lockstep_protocol::{Edit, Field, Frame, Panel};
use std::rc::Rc;

impl Driver {
    /// The step that is shown, or soon will be.
    pub fn step(&self) -> Option<u64> {
        self.target.or(self.frame.as_ref().map(|frame| frame.step))
    }

    pub fn has_breakpoints(&self) -> bool {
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
