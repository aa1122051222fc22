//! The run that drives any lab through one interface.

use crate::answer::{self, Concealed};
use crate::lens::Lens;
use crate::search::Search;
use crate::timeline::Timeline;
use crate::view::View;
use lockstep_parts::Machine;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Cursor, Diagnostic, Edit, Figure, Findings, Frame, Panel, Refusal};
use serde_json::Value;
use std::any::Any;
use std::rc::Rc;

/// Starts a run, given the previous one and a budget in bytes for history.
pub type Setup = Box<dyn FnOnce(Option<&dyn Run>, usize) -> Result<Box<dyn Run>, Refusal>>;

/// The operations in one call of [`Run::extend`] or [`Run::seek`]. They take well under a millisecond.
pub const FUEL: u64 = 100_000;

/// Takes a run that is made only for comparison a little further, and hands it over once it has
/// halted.
pub fn rerun<M: Machine>(running: &mut Option<M>) -> Option<M> {
    running.as_mut()?.run(u64::MAX, FUEL);
    running.take_if(|machine| machine.halted())
}

/// A model, its view and its timeline, with their types erased.
///
/// The methods that return `Option<f32>` do one slice of a long task. They give the share of it that
/// is done, or `None` once it is over.
pub trait Run: Any {
    /// Makes the run longer, until it halts or has taken `max_steps`.
    fn extend(&mut self, max_steps: u64) -> Option<f32>;
    fn forecast(&mut self) -> Option<Forecast>;
    /// Goes towards `step`, forwards or backwards.
    fn seek(&mut self, step: u64) -> Option<f32>;
    /// Goes on towards `step`, but not past a breakpoint.
    fn run_to(&mut self, step: u64, breakpoints: &[u32]) -> Option<f32>;
    /// Goes towards the goal of `search`.
    fn search(&mut self, search: &mut Search) -> Option<f32>;
    fn follow(&self, lens: &Lens, key: &str) -> Option<Edit>;
    /// The step that is in view.
    fn step(&self) -> u64;
    /// The length of the run so far.
    fn steps(&self) -> u64;
    fn halted(&self) -> bool;
    fn opening_step(&self) -> u64;
    fn frame(&self, lens: &Lens) -> Frame;
    /// Takes the answer out of the frame of the step in view.
    fn conceal(&self, frame: &mut Frame);
    fn fault(&self) -> Option<Diagnostic>;
    fn stdout(&self) -> String;
    fn findings(&self, lens: &Lens) -> Findings;
    fn reports(&self) -> Vec<Diagnostic>;
    fn figures(&self) -> Vec<Figure>;
    fn limit_history(&mut self, bytes: usize);
    fn results(&self) -> Value;
    fn warnings(&self) -> Vec<Diagnostic>;
}

struct ModelRun<M: View> {
    model: M,
    timeline: Timeline<M::Machine>,
    /// The API keeps no history, and skips the work that only the panels need.
    is_shown: bool,
}

/// What a lab's `declare` returns, once it has read the `config` of the model `M` from the fields.
pub fn setup<M: View>(config: M::Config) -> Setup {
    Box::new(|previous, history_bytes| {
        let previous = previous.and_then(|run| (run as &dyn Any).downcast_ref::<ModelRun<M>>());
        let model = M::build(config, previous.map(|run| &run.model))?;
        let timeline = Timeline::new(model.start(), history_bytes);
        Ok(Box::new(ModelRun {
            timeline,
            model,
            is_shown: history_bytes > 0,
        }))
    })
}

impl<M: View> Run for ModelRun<M> {
    fn extend(&mut self, max_steps: u64) -> Option<f32> {
        if let Some(done) = self.model.prepare() {
            return Some(done);
        }
        if !self.timeline.extend(max_steps, FUEL) {
            return Some(self.timeline.end().progress());
        }
        if !self.is_shown {
            return None;
        }
        self.model.survey(self.timeline.end())
    }

    fn forecast(&mut self) -> Option<Forecast> {
        if self.halted() {
            return None;
        }
        self.model.forecast(self.timeline.end())
    }

    fn seek(&mut self, step: u64) -> Option<f32> {
        if self.timeline.seek(step, FUEL) {
            return None;
        }
        Some(self.timeline.step() as f32 / step as f32)
    }

    fn run_to(&mut self, step: u64, breakpoints: &[u32]) -> Option<f32> {
        let stops = |now: &M::Machine| is_at_breakpoint(&self.model.cursor(now), breakpoints);
        if self.timeline.run_until(step, FUEL, &stops) {
            return None;
        }
        Some(self.timeline.step() as f32 / self.timeline.steps().min(step) as f32)
    }

    fn search(&mut self, search: &mut Search) -> Option<f32> {
        search.advance(&mut self.timeline, FUEL, &|now, which| {
            self.model.measure(now, which)
        })
    }

    fn follow(&self, lens: &Lens, key: &str) -> Option<Edit> {
        self.model.follow(self.timeline.now(), lens, key)
    }

    fn step(&self) -> u64 {
        self.timeline.step()
    }

    fn fault(&self) -> Option<Diagnostic> {
        self.model.fault(self.timeline.end())
    }

    fn stdout(&self) -> String {
        self.model.stdout(self.timeline.end())
    }

    fn steps(&self) -> u64 {
        self.timeline.steps()
    }

    fn halted(&self) -> bool {
        self.timeline.end().halted()
    }

    fn opening_step(&self) -> u64 {
        self.model.opening_step(self.timeline.end())
    }

    fn frame(&self, lens: &Lens) -> Frame {
        let now = self.timeline.now();
        let cursor = self.model.cursor(now);
        Frame {
            step: self.timeline.step(),
            steps: self.steps(),
            pinned: None,
            narration: self.model.narration(now),
            pictures: shared(self.model.pictures(now, self.timeline.end(), lens)),
            strides: self.model.strides(now),
            at_breakpoint: is_at_breakpoint(&cursor, &lens.breakpoints),
            cursor,
            fault: self.fault(),
            withheld: None,
        }
    }

    fn conceal(&self, frame: &mut Frame) {
        let own_rules = |step: &mut Concealed| self.model.conceal(self.timeline.now(), step);
        answer::conceal(frame, M::SPOILERS, &own_rules);
    }

    fn findings(&self, lens: &Lens) -> Findings {
        let end = self.timeline.end();
        let mut panels = self.model.details(end, lens);
        panels.append(&mut self.model.findings(end));
        Findings {
            panels: shared(panels),
            pinned: None,
            margins: self.model.margins(end),
            reports: self.reports(),
        }
    }

    fn reports(&self) -> Vec<Diagnostic> {
        self.model.reports(self.timeline.end())
    }

    fn figures(&self) -> Vec<Figure> {
        self.model.figures(self.timeline.end())
    }

    fn limit_history(&mut self, bytes: usize) {
        self.timeline.limit_history(bytes);
    }

    fn results(&self) -> Value {
        self.model.results(self.timeline.end())
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.model.warnings()
    }
}

fn is_at_breakpoint(cursor: &Cursor, breakpoints: &[u32]) -> bool {
    cursor.next.is_some_and(|line| breakpoints.contains(&line))
}

fn shared(panels: Vec<Panel>) -> Vec<Rc<Panel>> {
    panels.into_iter().map(Rc::new).collect()
}
