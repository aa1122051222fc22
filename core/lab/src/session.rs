//! Answers the page's requests about one run.

use crate::debugger::Errand;
use crate::goal::Goal;
use crate::lab::Labs;
use crate::lens::Lens;
use crate::link::Params;
use crate::open::{Context, open};
use crate::opening::Mark;
use crate::run::Run;
use crate::search::Search;
use lockstep_protocol::{Diagnostic, Edit, Form, Frame, Jump, Msg, Outcome, Reply, Request, msg};

pub const HISTORY_BYTES: usize = 192 << 20;

#[derive(Default)]
pub struct Session {
    labs: Labs,
    history_bytes: usize,
    /// The last valid run. It outlives a slip in the form, so that its slow results can be reused.
    run: Option<Box<dyn Run>>,
    /// The last form had no error.
    is_valid: bool,
    /// `run` is the run of `link`, even if a lens field there has a slip in it.
    run_fits: bool,
    /// The link of the last form.
    link: String,
    lens: Lens,
    goal: Goal,
    /// Why the run has gone where it has. It is told before the next frame's narration.
    remark: Option<Msg>,
    /// This is set whenever another run is started, for the session's owner to take.
    pub has_new_run: bool,
    /// Findings do not change from step to step, so the page is sent them once.
    findings_sent: bool,
    /// The step that the link asked for, until it has been checked against the run's length.
    linked_step: Option<LinkedStep>,
    gesture: Option<Gesture>,
    /// The numbers and choices that the user has set since the link was opened.
    choices: Vec<Edit>,
}

struct LinkedStep {
    step: u64,
    /// The form is sent again, with a warning, if the run turns out to be shorter.
    form: Form,
}

/// A run of typing or dragging in one place. Each of its edits is applied to the link from before
/// the first, so that a field which has to give way to the "1" of "128" has its value back at the
/// "8".
struct Gesture {
    keys: Vec<String>,
    /// The link from before the first edit.
    origin: String,
}

impl Session {
    pub fn new(labs: Labs) -> Self {
        Self {
            labs,
            history_bytes: HISTORY_BYTES,
            ..Self::default()
        }
    }

    pub fn run(&self) -> Option<&dyn Run> {
        self.run.as_deref()
    }

    /// The frame of the step in view, without its answer.
    pub fn concealed_frame(&self) -> Option<Box<Frame>> {
        let run = self.run()?;
        let mut frame = Box::new(run.frame(&self.lens));
        run.conceal(&mut frame);
        Some(frame)
    }

    /// Sets the budget for the history of this run and of later ones.
    pub fn limit_history(&mut self, bytes: usize) {
        self.history_bytes = bytes;
        if let Some(run) = &mut self.run {
            run.limit_history(bytes);
        }
    }

    /// Works on `request` until it is done or `has_time` says no. The core has no clock of its own.
    pub fn handle(&mut self, request: Request, has_time: &mut dyn FnMut() -> bool) -> Reply {
        if !matches!(request, Request::Continue) {
            self.remark = None;
            self.lens.file = self.lens.file.without_download();
        }
        let mut form = None;
        match request {
            Request::Open {
                link,
                edits,
                settled,
                ..
            } => form = Some(self.open(&link, &edits, settled)),
            // Until a run has been shown, the debugger has no place to go on from.
            Request::RunTo(step) if self.findings_sent && !self.lens.breakpoints.is_empty() => {
                self.goal = Goal::Debugger(Some(Errand::RunTo(step)))
            }
            Request::Go(motion) if self.findings_sent => {
                self.goal = Goal::Debugger(Some(Errand::Go(motion)))
            }
            Request::Seek(step) | Request::RunTo(step) => self.goal = Goal::Step(step),
            Request::Unfold(key) => self.lens.toggle(key),
            Request::File(wanted) => self.lens.file = wanted,
            Request::HideAnswer => self.goal = Goal::Step(0),
            Request::Go(_) | Request::Continue | Request::ShowAnswer => {}
        }
        let outcome = self.work(has_time);
        if let Outcome::Drawn { frame, .. } = &outcome
            && let Some(warned) = self.check_linked_step(frame.steps)
        {
            form = Some(warned);
        }
        Reply { form, outcome }
    }

    fn work(&mut self, has_time: &mut dyn FnMut() -> bool) -> Outcome {
        let run = match self.run.as_deref_mut() {
            Some(run) if self.is_valid => run,
            _ => return Outcome::Invalid,
        };
        while let Some(done) = self.goal.approach(run, &self.lens, &mut self.remark) {
            if !has_time() {
                return match run.forecast() {
                    Some(forecast) => Outcome::Forecast(Box::new(forecast)),
                    None => Outcome::Working(done),
                };
            }
        }
        self.goal = Goal::Here;
        while let Some(done) = run.recall() {
            if !has_time() {
                return Outcome::Working(done);
            }
        }

        let mut findings = None;
        if !self.findings_sent {
            findings = Some(run.findings(&self.lens));
            self.findings_sent = true;
        }
        let mut frame = Box::new(run.frame(&self.lens));
        if let Some(remark) = self.remark.take() {
            frame.narration.insert(0, remark);
        }
        Outcome::Drawn { frame, findings }
    }

    /// The form with a warning, if the link asked for a step past the run's last.
    fn check_linked_step(&mut self, steps: u64) -> Option<Form> {
        let LinkedStep { step, mut form } = self.linked_step.take()?;
        if step <= steps {
            return None;
        }
        let message = msg!("link.past-end", step, steps);
        form.diagnostics
            .push(Diagnostic::warning("out-of-range", message));
        Some(form)
    }

    /// The link that `edits` are to be applied to.
    fn origin(&mut self, link: &str, edits: &[Edit], settled: bool) -> String {
        let mut keys: Vec<String> = edits.iter().map(|edit| edit.key.clone()).collect();
        keys.sort_unstable();
        keys.dedup();
        let origin = match self.gesture.take() {
            Some(gesture) if gesture.keys == keys && link == self.link => gesture.origin,
            _ => link.to_owned(),
        };
        if !settled && !keys.is_empty() {
            self.gesture = Some(Gesture {
                keys,
                origin: origin.clone(),
            });
        }
        origin
    }

    /// Adds the edits that set a number or a choice, and forgets those that the form no longer
    /// holds.
    fn remember_choices(&mut self, edits: &[Edit], form: &Form) {
        if edits.is_empty() {
            self.choices.clear();
        }
        let holds = |choice: &Edit| {
            let field = form
                .fields
                .iter()
                .find(|field| field.key == choice.key && !field.is_text);
            field.is_some_and(|field| choice.value.as_ref() == Some(&field.value))
        };
        for edit in edits {
            if !self.choices.contains(edit) && holds(edit) {
                self.choices.push(edit.clone());
            }
        }
        self.choices.retain(holds);
    }

    fn open(&mut self, link: &str, all_edits: &[Edit], settled: bool) -> Form {
        let edits: Vec<Edit> = all_edits
            .iter()
            .filter(|edit| edit.key != Edit::STEP)
            .cloned()
            .collect();
        let origin = self.origin(link, &edits, settled);
        let context = Context {
            edits: &edits,
            choices: &self.choices,
            previous: self.run.as_deref(),
            previous_fits: self.run_fits && !all_edits.is_empty() && link == self.link,
            history_bytes: self.history_bytes,
        };
        let opened = open(self.labs, Params::from_link(&origin), &context);
        let mut faults = opened.form.diagnostics.iter();
        if let Some(refusal) = faults.find(|fault| fault.code == Edit::ENTRY) {
            // A slip in one cell must not take the run away.
            let mut others = all_edits.to_vec();
            others.retain(|edit| edit.key != Edit::ENTRY);
            let mut form = self.open(link, &others, settled);
            let warning = Diagnostic::warning(Edit::ENTRY, refusal.message.clone());
            form.diagnostics.push(warning);
            return form;
        }
        let mut form = Form {
            link: opened.link(),
            ..opened.form
        };
        self.remember_choices(all_edits, &form);
        // A dormant field is simply hidden on the page.
        form.diagnostics
            .retain(|diagnostic| diagnostic.code != "unused-parameter");
        self.findings_sent &= self.lens.has_same_details(&opened.lens);
        self.link.clone_from(&form.link);
        self.lens = Lens {
            unfolded: std::mem::take(&mut self.lens.unfolded),
            file: std::mem::take(&mut self.lens.file),
            ..opened.lens
        };
        self.is_valid = !form.diagnostics.iter().any(Diagnostic::is_error);
        self.run_fits = opened.same_run || opened.run.is_some();
        // A jump that was made before choosing an example was meant for another run.
        let mut jump = all_edits
            .iter()
            .rev()
            .take_while(|edit| edit.key != Edit::EXAMPLE)
            .find_map(Edit::jump);
        let mark = self.mark(opened.run.as_deref(), &form);
        if let Some(workbench) = &mut form.workbench {
            workbench.example_tab = mark.and_then(|mark| mark.tab).map(str::to_owned);
        }
        if !opened.same_run {
            self.has_new_run = true;
            self.goal = Goal::Opening {
                marked_line: mark.and_then(|mark| mark.line),
            };
            self.linked_step = None;
            // After an edit, the step in the link belongs to the run before it.
            if let Some(step) = opened.view.step
                && all_edits.is_empty()
            {
                self.goal = match opened.view.statement {
                    Some(statement) if form.workbench.is_some() => {
                        Goal::Debugger(Some(Errand::Restore { step, statement }))
                    }
                    _ => Goal::Step(step),
                };
                self.linked_step = Some(LinkedStep {
                    step,
                    form: form.clone(),
                });
            }
            self.findings_sent = false;
            self.run = opened.run.or(self.run.take());
        } else if jump.is_none() && self.is_valid {
            jump = self.jump_after(edits.last());
        }
        match jump {
            Some(Jump::Step(step)) => self.goal = Goal::Step(step),
            Some(Jump::Reach { measure, value }) => {
                self.goal = Goal::Search(Search::new(measure, value))
            }
            // A place belongs to the run in which it was shown.
            Some(Jump::LastWrite(place)) => {
                if opened.same_run
                    && let Some(run) = &mut self.run
                {
                    run.watch(&place);
                    self.goal = Goal::LastWrite;
                }
            }
            None => {}
        }
        form
    }

    /// The mark of the example whose program is in the form, if it has one.
    fn mark(&self, new_run: Option<&dyn Run>, form: &Form) -> Option<&'static Mark> {
        let example = form.program_example.as_deref()?;
        let marks = new_run.or(self.run.as_deref())?.marks();
        marks.iter().find(|mark| mark.example == example)
    }

    /// The lab may answer an edit of its lens with a jump, as to the first step of a chosen thread.
    fn jump_after(&self, lens_edit: Option<&Edit>) -> Option<Jump> {
        let run = self.run.as_ref()?;
        run.follow(&self.lens, &lens_edit?.key)?.jump()
    }
}
