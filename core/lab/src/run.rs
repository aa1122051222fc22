//! The run that drives any lab through one interface.

use crate::answer::{self, Concealed};
use crate::debugger::{Controller, Errand, step_until};
use crate::last_write::{self, Origin, Progress, WriteSearch};
use crate::lens::Lens;
use crate::opening::{Interest, Mark, Opening};
use crate::previous::Previous;
use crate::search::Search;
use crate::timeline::Timeline;
use crate::view::View;
use lockstep_parts::Machine;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Diagnostic, Edit, Figure, Findings, Frame, Panel, Refusal};
use serde_json::Value;
use std::any::Any;
use std::borrow::Cow;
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
    /// Gives the debugger an errand, from the place that is in view.
    fn begin(&mut self, errand: Errand, lens: &Lens);
    /// Goes on with that errand.
    fn travel(&mut self) -> Option<f32>;
    /// Goes towards the goal of `search`.
    fn search(&mut self, search: &mut Search) -> Option<f32>;
    /// Begins to search back from the step in view for a write to `place`.
    fn watch(&mut self, place: &str);
    /// Goes on with that search. It is `None` if the lab has no such place.
    fn find_write(&mut self) -> Option<Progress>;
    fn follow(&self, lens: &Lens, key: &str) -> Option<Edit>;
    /// Goes on getting the step before the one in view, if the frame needs it.
    fn recall(&mut self) -> Option<f32>;
    /// The step that is in view.
    fn step(&self) -> u64;
    /// The length of the run so far.
    fn steps(&self) -> u64;
    fn halted(&self) -> bool;
    fn opening(&self) -> Opening;
    fn marks(&self) -> &'static [Mark];
    /// How much there is to see at the step in view.
    fn interest(&self) -> Interest;
    fn line_just_run(&self) -> Option<u32>;
    /// The fuel that the run takes to reach the step in view.
    fn fuel_spent(&self) -> u64;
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
    previous: Previous<M::Machine>,
    write_search: Option<WriteSearch<M::Machine>>,
    /// The API keeps no history, and skips the work that only the panels need.
    is_shown: bool,
    /// Only a lab with a program has one.
    controller: Option<Box<Controller<M::Machine>>>,
}

impl<M: View> ModelRun<M> {
    /// The machine that is in view. The debugger may have paused it in the middle of a step.
    fn now(&self) -> &M::Machine {
        match self.model.debugger().and(self.controller.as_ref()) {
            Some(controller) => controller.now(&self.timeline),
            None => self.timeline.now(),
        }
    }

    /// The index of the visit at which the debugger has paused, inside the next step.
    fn pause(&self) -> Option<usize> {
        self.controller.as_ref()?.inner_pause(self.timeline.step())
    }

    /// The machine one statement before a pause, or else one step before the step in view.
    fn before(&self) -> Option<Cow<'_, M::Machine>> {
        if let Some(visit @ 1..) = self.pause() {
            let mut machine = self.timeline.now().clone();
            step_until(self.model.debugger()?, &mut machine, Some(visit - 1))?;
            return Some(Cow::Owned(machine));
        }
        self.previous
            .before(self.timeline.step())
            .map(Cow::Borrowed)
    }

    fn leave_pause(&mut self) {
        if let Some(controller) = self.model.debugger().and(self.controller.as_mut()) {
            controller.leave();
        }
    }
}

/// What a lab's `declare` returns, once it has read the `config` of the model `M` from the fields.
pub fn setup<M: View>(config: M::Config) -> Setup {
    Box::new(|previous, history_bytes| {
        let previous = previous.and_then(|run| (run as &dyn Any).downcast_ref::<ModelRun<M>>());
        let model = M::build(config, previous.map(|run| &run.model))?;
        let mut start = model.start();
        let debugger = model.debugger();
        let controller = debugger.map(|debugger| Box::new(Controller::new(debugger, &mut start)));
        let timeline = Timeline::new(start, history_bytes);
        Ok(Box::new(ModelRun {
            timeline,
            previous: Previous::default(),
            write_search: None,
            model,
            is_shown: history_bytes > 0,
            controller,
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
        self.leave_pause();
        if self.timeline.seek(step, FUEL) {
            return None;
        }
        Some(self.timeline.step() as f32 / step as f32)
    }

    fn begin(&mut self, errand: Errand, lens: &Lens) {
        if let Some((debugger, controller)) = self.model.debugger().zip(self.controller.as_mut()) {
            controller.begin(errand, debugger, &self.timeline, lens);
        }
    }

    fn travel(&mut self) -> Option<f32> {
        let debugger = self.model.debugger()?;
        self.controller
            .as_mut()?
            .travel(debugger, &mut self.timeline)
    }

    fn search(&mut self, search: &mut Search) -> Option<f32> {
        self.leave_pause();
        search.advance(&mut self.timeline, FUEL, &|now, which| {
            self.model.measure(now, which)
        })
    }

    fn watch(&mut self, place: &str) {
        let watch = self.model.watch(self.now(), place);
        self.write_search = watch.map(|watch| {
            let step = self.timeline.step();
            let start = match self.pause() {
                Some(_) => Some(self.timeline.now()),
                None => self.previous.before(step),
            };
            let origin = Origin {
                step,
                pause: self.pause(),
                start: start.cloned(),
            };
            last_write::search(watch, origin)
        });
    }

    fn find_write(&mut self) -> Option<Progress> {
        let progress = self.write_search.as_mut()?(&mut self.timeline, self.model.debugger());
        if let Progress::Over(_) = progress {
            self.write_search = None;
        }
        Some(progress)
    }

    fn follow(&self, lens: &Lens, key: &str) -> Option<Edit> {
        self.model.follow(self.now(), lens, key)
    }

    fn recall(&mut self) -> Option<f32> {
        if !M::HAS_VARIABLES || self.previous.recall(&self.timeline, FUEL) {
            return None;
        }
        Some(1.0)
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

    fn opening(&self) -> Opening {
        self.model.opening(self.timeline.end())
    }

    fn marks(&self) -> &'static [Mark] {
        M::MARKS
    }

    fn interest(&self) -> Interest {
        self.model
            .interest(self.timeline.now(), self.timeline.end())
    }

    fn line_just_run(&self) -> Option<u32> {
        self.model.cursor(self.timeline.now()).ran
    }

    fn fuel_spent(&self) -> u64 {
        self.timeline.fuel_spent()
    }

    fn frame(&self, lens: &Lens) -> Frame {
        let now = self.now();
        let mut pictures = self.model.pictures(now, self.timeline.end(), lens);
        if M::HAS_VARIABLES {
            let before = self.before();
            pictures.extend(self.model.variables(now, before.as_deref(), lens));
        }
        let mut frame = Frame {
            step: self.timeline.step(),
            steps: self.steps(),
            pinned: None,
            narration: self.model.narration(now),
            pictures: shared(pictures),
            readings: self.model.readings(now, lens),
            strides: self.model.strides(now),
            cursor: self.model.cursor(now),
            at_breakpoint: false,
            debugging: None,
            fault: self.fault(),
            withheld: None,
        };
        if let Some((debugger, controller)) = self.model.debugger().zip(self.controller.as_ref()) {
            controller.describe(&mut frame, debugger, now, lens);
        }
        frame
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
            language: self.model.language().map(str::to_owned),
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

fn shared(panels: Vec<Panel>) -> Vec<Rc<Panel>> {
    panels.into_iter().map(Rc::new).collect()
}
