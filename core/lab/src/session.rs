//! The engine's side of the conversation with the page.

use crate::lab::Labs;
use crate::lens::Lens;
use crate::link::Params;
use crate::open::{Context, open};
use crate::run::Run;
use crate::search::Search;
use lockstep_protocol::{Diagnostic, Edit, Form, Jump, Outcome, Reply, Request, msg};

const HISTORY_BYTES: usize = 192 << 20;

#[derive(Default)]
pub struct Session {
    labs: Labs,
    /// The last valid run. It outlives a slip in the form, so that its slow results can be reused.
    run: Option<Box<dyn Run>>,
    valid: bool,
    /// `run` is the run of `link`, even if a lens field there has a slip in it.
    run_fits: bool,
    /// The link of the last form.
    link: String,
    lens: Lens,
    target: Option<u64>,
    /// Takes the place of `target` until it has arrived.
    search: Option<Search>,
    /// On the way to `target`, stop at breakpoints.
    breaking: bool,
    findings_sent: bool,
    /// The step that the link asked for, until it has been checked against the run's length.
    linked_step: Option<(u64, Form)>,
    gesture: Option<Gesture>,
    /// The numbers and choices that the user has set since the link was opened.
    choices: Vec<Edit>,
}

/// A run of typing or dragging in one place. Each of its edits is applied to the link from before the first, so that a
/// field which has to give way to the "1" of "128" has its value back at the "8".
struct Gesture {
    keys: Vec<String>,
    origin: String,
}

impl Session {
    pub fn new(labs: Labs) -> Self {
        Self {
            labs,
            ..Self::default()
        }
    }

    /// Works on `request` until it is done or `has_time` says no. Core has no clock of its own.
    pub fn handle(&mut self, request: Request, has_time: &mut dyn FnMut() -> bool) -> Reply {
        let mut form = None;
        match request {
            Request::Open {
                link,
                edits,
                settled,
            } => form = Some(self.open(&link, &edits, settled)),
            Request::Seek(step) => self.aim(Some(step), false),
            Request::RunTo(step) => self.aim(Some(step), !self.lens.breakpoints.is_empty()),
            Request::Continue => {}
        }
        let Some(run) = self.run.as_deref_mut().filter(|_| self.valid) else {
            return Reply {
                form,
                outcome: Outcome::Invalid,
            };
        };
        let mut work = |run: &mut dyn Run| match self.target {
            Some(step) if self.breaking && self.findings_sent => {
                run.run_to(step, &self.lens.breakpoints)
            }
            target => run.extend(u64::MAX).or_else(|| match &mut self.search {
                Some(search) => run.search(search),
                None => run.seek(target.unwrap_or_else(|| run.opening_step())),
            }),
        };
        while let Some(done) = work(run) {
            if !has_time() {
                if let Some(forecast) = run.forecast() {
                    return Reply {
                        form,
                        outcome: Outcome::Forecast(Box::new(forecast)),
                    };
                }
                return Reply {
                    form,
                    outcome: Outcome::Working(done),
                };
            }
        }
        (self.target, self.search, self.breaking) = (Some(run.step()), None, false);
        if let Some((step, mut opened)) = self
            .linked_step
            .take()
            .filter(|(step, _)| *step > run.steps())
        {
            let message = msg!("link.past-end", step, steps = run.steps());
            opened
                .diagnostics
                .push(Diagnostic::warning("out-of-range", message));
            form = Some(opened);
        }
        let findings =
            (!std::mem::replace(&mut self.findings_sent, true)).then(|| run.findings(&self.lens));
        Reply {
            form,
            outcome: Outcome::Drawn {
                frame: Box::new(run.frame(&self.lens)),
                findings,
            },
        }
    }

    fn aim(&mut self, target: Option<u64>, breaking: bool) {
        (self.target, self.search, self.breaking) = (target, None, breaking);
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
            history_bytes: HISTORY_BYTES,
        };
        let opened = open(self.labs, Params::from_link(&origin), &context);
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
        self.lens = opened.lens;
        self.valid = !form.diagnostics.iter().any(Diagnostic::is_error);
        self.run_fits = opened.same_run || opened.run.is_some();
        // A jump that was made before choosing an example was meant for another run.
        let mut jump = all_edits
            .iter()
            .rev()
            .take_while(|edit| edit.key != Edit::EXAMPLE)
            .find_map(Edit::jump);
        if !opened.same_run {
            self.aim(opened.view.step.filter(|_| all_edits.is_empty()), false);
            self.linked_step = self.target.map(|step| (step, form.clone()));
            self.findings_sent = false;
            self.run = opened.run.or(self.run.take());
        } else if let Some((run, edit)) = self.run.as_ref().zip(edits.last()).filter(|_| self.valid)
        {
            jump = jump.or_else(|| run.follow(&self.lens, &edit.key)?.jump());
        }
        match jump {
            Some(Jump::Step(step)) => self.aim(Some(step), false),
            Some(Jump::Reach(which, value)) => {
                (self.search, self.breaking) = (Some(Search::new(which, value)), false)
            }
            None => {}
        }
        form
    }
}
