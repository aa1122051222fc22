//! Pin and compare: a second run of any lab, which is stepped together with the live one.
//!
//! ```text
//!                        ┌─ Session: the live run, which takes the edits
//! page ═══ Conversation ─┤
//!                        └─ Session: the pinned run, which is sent to the same step
//! ```
//!
//! Neither session knows of the other. The pinned run's link travels as one parameter of the live
//! run's, and the pinned run is made again only when that parameter changes.

mod changes;
mod old_links;
pub(crate) mod parameter;
mod side;
mod summary;

pub use summary::{figures, or_dash};

use crate::answer::Secrecy;
use crate::lab::Labs;
use crate::session::HISTORY_BYTES;
use lockstep_protocol::debugging::Motion;
use lockstep_protocol::folder::Wanted;
use lockstep_protocol::{
    Address, Diagnostic, Edit, Findings, Form, Frame, Jump, Outcome, Pin, PinnedFindings,
    PinnedFrame, Reply, Request, msg,
};
use old_links::Recalled;
use side::Side;
use std::mem::{swap, take};
use std::rc::Rc;

/// The engine's side of the conversation with the page.
pub struct Conversation {
    labs: Labs,
    live: Side,
    pinned: Pinned,
    /// The `key=value` that `pinned` was made from. It is empty if nothing is pinned.
    piece: String,
    /// The step to show once the live run is at its end, since the pinned one may go on.
    wanted: u64,
    /// The step of the last frame.
    shown: u64,
    /// The link asked for `wanted`, which has yet to be checked against the longer run.
    is_step_linked: bool,
    /// The user has just tried to pin or swap a form that has no run.
    was_refused: bool,
    /// The pin has changed since the page was last sent the findings.
    has_new_pin: bool,
    /// The two runs have one answer, which stays hidden until the longer has ended.
    secrecy: Secrecy,
}

enum Pinned {
    Nothing,
    Run(Box<Side>),
    Figures(Recalled),
    Unreadable,
}

impl Conversation {
    pub fn new(labs: Labs) -> Self {
        Self {
            labs,
            live: Side::new(labs),
            pinned: Pinned::Nothing,
            piece: String::new(),
            wanted: 0,
            shown: 0,
            is_step_linked: false,
            was_refused: false,
            has_new_pin: false,
            secrecy: Secrecy::Shown,
        }
    }

    /// Works on `request` until it is done or `has_time` says no. The core has no clock of its own.
    pub fn handle(&mut self, request: Request, has_time: &mut dyn FnMut() -> bool) -> Reply {
        if let Request::Open {
            link,
            edits,
            settled,
            hides_answer,
        } = request
        {
            self.open(&link, &edits, settled);
            if take(&mut self.live.session.has_new_run) {
                self.start_run(hides_answer, &edits);
            }
        } else if matches!(request, Request::ShowAnswer) {
            self.secrecy = Secrecy::Shown;
        } else if !matches!(request, Request::Continue) {
            let request = self.beyond_live_run(&request).unwrap_or(request);
            if matches!(request, Request::HideAnswer) {
                self.secrecy = Secrecy::NewlyHidden;
            }
            if let Request::File(wanted) = &request {
                self.look_at_file(wanted, has_time);
            }
            self.wanted = match request {
                Request::Seek(step) | Request::RunTo(step) => step,
                Request::Unfold(_) | Request::File(_) => self.shown,
                _ => 0,
            };
            self.is_step_linked = false;
            self.live.ask(request, has_time);
        }
        let outcome = self.work(has_time);
        if let Outcome::Drawn { frame, .. } = &outcome {
            self.shown = frame.step;
        }
        let form = take(&mut self.live.has_new_form).then(|| self.form(&outcome));
        Reply { form, outcome }
    }

    /// The pinned run shows the same file. To look at one is not to reach the end of the run, so
    /// an answer that is hidden stays so.
    fn look_at_file(&mut self, wanted: &Wanted, has_time: &mut dyn FnMut() -> bool) {
        if self.secrecy == Secrecy::Hidden {
            self.secrecy = Secrecy::NewlyHidden;
        }
        if let Pinned::Run(pinned) = &mut self.pinned {
            pinned.ask(Request::File(wanted.without_download()), has_time);
        }
    }

    /// Past the end of the live run there is nothing to debug, so a motion is a plain step.
    fn beyond_live_run(&self, request: &Request) -> Option<Request> {
        let end = self.live.session.run()?.steps();
        match request {
            Request::Go(Motion::Back) if self.shown > end => Some(Request::Seek(self.shown - 1)),
            Request::Go(Motion::Back) => None,
            Request::Go(_) if self.shown >= end => Some(Request::Seek(self.shown + 1)),
            _ => None,
        }
    }

    /// Passes the edits to the live run, and obeys those of the pin in their places among them.
    fn open(&mut self, link: &str, all_edits: &[Edit], settled: bool) {
        let (mut own, mut piece) = parameter::split(link);
        let is_edited = !all_edits.is_empty();
        let mut edits = all_edits;
        self.was_refused = false;
        while let Some(index) = edits.iter().position(|edit| edit.key == Pin::KEY) {
            self.live.open(&own, &edits[..index], true, true);
            piece = self.obey(edits[index].value.as_deref(), piece);
            own.clone_from(&self.live.form.link);
            edits = &edits[index + 1..];
        }
        self.live.open(&own, edits, settled, is_edited);
        self.adopt(piece);

        self.is_step_linked = false;
        if !is_edited {
            let step = Address::new(link).get(Edit::STEP);
            let step = step.and_then(|step| step.parse().ok());
            self.is_step_linked = step.is_some();
            self.wanted = step.unwrap_or(u64::MAX);
        }
        for edit in edits {
            self.follow(edit);
        }
    }

    /// A run whose answer is hidden opens at its start, unless a step was asked for.
    fn start_run(&mut self, hides_answer: bool, edits: &[Edit]) {
        if !hides_answer {
            self.secrecy = Secrecy::Shown;
            return;
        }
        self.secrecy = Secrecy::NewlyHidden;
        if !self.is_step_linked && edits.last().and_then(Edit::jump).is_none() {
            self.wanted = 0;
            self.live.rewind();
        }
    }

    /// Returns the pin's parameter as it is after an edit of it.
    fn obey(&mut self, value: Option<&str>, piece: String) -> String {
        let own = parameter::piece_of(&self.live.form.link);
        match value {
            None | Some("") => String::new(),
            Some(Pin::THIS | Pin::SWAP) if !self.live.is_valid() => {
                self.was_refused = true;
                piece
            }
            Some(Pin::THIS) => own,
            Some(Pin::SWAP) => {
                self.adopt(piece);
                if let Pinned::Run(pinned) = &mut self.pinned {
                    swap(&mut self.live, pinned);
                    self.piece = own;
                    self.has_new_pin = true;
                }
                self.piece.clone()
            }
            Some(link) => parameter::piece_of(link),
        }
    }

    /// Starts the run that `piece` holds, unless that is the one that is pinned already.
    fn adopt(&mut self, piece: String) {
        let lab = self.live.form.lab;
        let is_of_other_lab = matches!(&self.pinned, Pinned::Run(run) if run.form.lab != lab);
        if piece == self.piece && !is_of_other_lab && !matches!(self.pinned, Pinned::Unreadable) {
            return;
        }
        // The old run goes first, so that there are never three histories.
        self.pinned = Pinned::Nothing;
        self.live.session.limit_history(HISTORY_BYTES);
        if !piece.is_empty() {
            self.pinned = self.read(&piece).unwrap_or(Pinned::Unreadable);
        }
        self.piece = piece;
        self.has_new_pin = true;
    }

    fn read(&mut self, piece: &str) -> Option<Pinned> {
        let (key, value) = parameter::read(piece)?;
        if key == old_links::KEY {
            return old_links::read(&value).map(Pinned::Figures);
        }
        self.live.session.limit_history(HISTORY_BYTES / 2);
        let mut run = Side::new(self.labs);
        run.session.limit_history(HISTORY_BYTES / 2);
        run.open(&value, &[], true, false);
        run.session.has_new_run = false;
        if !run.is_valid() || run.form.lab != self.live.form.lab {
            return None;
        }
        Some(Pinned::Run(Box::new(run)))
    }

    /// Keeps the shared step and the pinned run's lens in line with an edit of the live run.
    fn follow(&mut self, edit: &Edit) {
        if edit.key == Edit::STEP {
            self.wanted = match edit.jump() {
                Some(Jump::Step(step)) => step,
                _ => 0,
            };
        } else if !self.live.is_lens(&edit.key) {
            // A lab that opens at its end then shows both runs at theirs.
            self.wanted = u64::MAX;
        } else if let Pinned::Run(pinned) = &mut self.pinned
            && edit.key != Edit::BREAKPOINTS
            && self.live.is_valid()
        {
            pinned.look(edit);
            self.piece = parameter::piece_of(&pinned.form.link);
        }
    }

    fn work(&mut self, has_time: &mut dyn FnMut() -> bool) -> Outcome {
        if matches!(self.pinned, Pinned::Unreadable) {
            return Outcome::Invalid;
        }
        let mut frame = match self.live.finish(has_time) {
            Ok(frame) => frame,
            Err(outcome) => return outcome,
        };
        let mut is_new = self.live.has_new_findings || self.has_new_pin;
        if let Pinned::Run(pinned) = &mut self.pinned {
            let step = if frame.step < frame.steps {
                frame.step
            } else {
                self.wanted.max(frame.step)
            };
            match pinned.reach(step, has_time) {
                Ok(twin) => join(&mut frame, twin, step),
                // A forecast would name lines of a program that is not in the editor.
                Err(Outcome::Forecast(forecast)) => return Outcome::Working(forecast.done),
                Err(outcome) => return outcome,
            }
            is_new |= take(&mut pinned.has_new_findings);
            if self.is_step_linked && self.wanted > frame.steps {
                self.live.has_new_form = true;
                return self.drawn(frame, is_new);
            }
        }
        self.is_step_linked = false;
        self.wanted = frame.step;
        self.drawn(frame, is_new)
    }

    /// Both runs at this step, without their answers.
    fn concealed_frame(&self, step: u64) -> Option<Box<Frame>> {
        let mut frame = self.live.session.concealed_frame()?;
        if let Pinned::Run(pinned) = &self.pinned {
            join(&mut frame, pinned.session.concealed_frame()?, step);
        }
        Some(frame)
    }

    fn drawn(&mut self, mut frame: Box<Frame>, has_new_findings: bool) -> Outcome {
        if self.secrecy.hides(&frame) {
            let Some(concealed) = self.concealed_frame(frame.step) else {
                return Outcome::Invalid;
            };
            frame = concealed;
        }
        self.live.has_new_findings = false;
        self.has_new_pin = false;
        let findings = has_new_findings.then(|| self.findings());
        Outcome::Drawn { frame, findings }
    }

    fn findings(&self) -> Findings {
        let mut findings = self.live.findings.clone();
        let (figures, mut panels) = match &self.pinned {
            Pinned::Run(run) => (run.figures(), run.findings.panels.clone()),
            Pinned::Figures(recalled) => (Some(recalled.figures.clone()), Vec::new()),
            Pinned::Nothing | Pinned::Unreadable => return findings,
        };
        // A lab may show its figures under the summary's id while nothing is pinned.
        for panels in [&mut findings.panels, &mut panels] {
            panels.retain(|panel| panel.id != Pin::SUMMARY);
        }
        let summary = Rc::new(summary::panel(figures, self.live.figures()));
        findings.pinned = Some(PinnedFindings { summary, panels });
        findings
    }

    fn form(&self, outcome: &Outcome) -> Form {
        let mut form = self.live.form.clone();
        let diagnostics = &mut form.diagnostics;
        if self.was_refused {
            diagnostics.push(Diagnostic::warning("no-run", msg!("pin.no-run")));
        }
        let (changes, has_run) = match &self.pinned {
            Pinned::Nothing => return form,
            // The form's link leaves the pin out, so any edit is a way on.
            Pinned::Unreadable => {
                diagnostics.push(Diagnostic::error("bad-link", msg!("pin.unreadable")));
                return form;
            }
            Pinned::Figures(recalled) => (vec![recalled.origin.clone()], false),
            Pinned::Run(run) => {
                // The live run has checked the linked step against its own length only.
                diagnostics.retain(|warning| warning.message.key != "link.past-end");
                if let Outcome::Drawn { frame, .. } = outcome
                    && self.is_step_linked
                {
                    let message = msg!("link.past-end", step = self.wanted, steps = frame.steps);
                    diagnostics.push(Diagnostic::warning("out-of-range", message));
                }
                (changes::between(&run.form, &self.live.form), true)
            }
        };
        form.pin = Some(Pin { changes, has_run });
        form.link = [&form.link, "&", &self.piece].concat();
        form
    }
}

/// Makes one frame of two. It is as long as the longer run, and the shorter says where it ended.
fn join(live: &mut Frame, mut pinned: Box<Frame>, step: u64) {
    let steps = live.steps.max(pinned.steps);
    let step = step.min(steps);
    for frame in [&mut *live, &mut *pinned] {
        if frame.steps < step {
            let ended = msg!("pin.ended", step = frame.steps);
            frame.narration.insert(0, ended);
            frame.at_breakpoint = false;
        }
    }
    live.step = step;
    live.steps = steps;
    live.pinned = Some(PinnedFrame {
        narration: pinned.narration,
        pictures: pinned.pictures,
    });
}
