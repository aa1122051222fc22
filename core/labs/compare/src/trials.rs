//! Runs every machine at every size, a slice at a time.

use super::config::Config;
use super::machines::{Kind, Runner};
use super::outcome::Outcome;
use super::recipe::Recipe;
use lockstep_lab::Job;
use lockstep_protocol::Named;
use std::rc::Rc;

struct Trial {
    runner: Runner,
    n: u32,
    /// `None` if the run did not finish.
    outcome: Option<Outcome>,
}

pub struct Trials {
    pub config: Config,
    done: Vec<Rc<Trial>>,
    /// The last comes first. A runner's sizes follow each other, so each can take over the compiled program.
    waiting: Vec<(Runner, u32)>,
    job: Option<Job>,
    is_running: bool,
}

/// A machine beside its own serial run.
#[derive(Clone, Copy)]
pub struct Score<'a> {
    pub kind: Kind,
    pub processors: u32,
    pub own: &'a Outcome,
    pub serial: &'a Outcome,
}

impl Score<'_> {
    pub fn speedup(self) -> f64 {
        self.serial.cycles as f64 / self.own.cycles as f64
    }

    pub fn work(self) -> u64 {
        u64::from(self.processors) * self.own.cycles
    }

    /// The Cray-1 has no processors to share its speedup among.
    pub fn efficiency(self) -> Option<f64> {
        (self.kind != Kind::Cray).then(|| self.speedup() / f64::from(self.processors))
    }
}

impl Trials {
    pub fn new(config: Config, previous: Option<&Self>) -> Self {
        let same = previous.filter(|previous| previous.config.settings == config.settings);
        let known = same.iter().flat_map(|previous| &previous.done);
        let done = known
            .filter(|trial| config.sizes.contains(&trial.n))
            .cloned()
            .collect();
        let mut trials = Self {
            config,
            done,
            waiting: Vec::new(),
            job: None,
            is_running: false,
        };
        for runner in Kind::ALL
            .iter()
            .flat_map(|kind| [kind.serial(), kind.parallel()])
        {
            for &n in &trials.config.sizes {
                if trials.trial(runner, n).is_none() && !trials.waiting.contains(&(runner, n)) {
                    trials.waiting.push((runner, n));
                }
            }
        }
        trials
    }

    /// Returns the share done, or `None` when there is no more.
    pub fn advance(&mut self) -> Option<f32> {
        let settings = &self.config.settings;
        let Some(&(runner, n)) = self.waiting.last() else {
            self.job = None;
            return None;
        };
        match self.job.as_mut().filter(|_| self.is_running) {
            Some(job) => {
                if job.advance(&mut || false) {
                    let outcome = Outcome::read(runner.kind, settings.problem, n, &job.report());
                    self.done.push(Rc::new(Trial { runner, n, outcome }));
                    self.waiting.pop();
                    self.is_running = false;
                }
            }
            None => {
                self.job = Some(Recipe::new(runner, settings, n).start(self.job.as_ref()));
                self.is_running = true;
            }
        }
        Some(self.done.len() as f32 / (self.done.len() + self.waiting.len()) as f32)
    }

    fn trial(&self, runner: Runner, n: u32) -> Option<&Trial> {
        self.done
            .iter()
            .map(|trial| &**trial)
            .find(|trial| (trial.runner, trial.n) == (runner, n))
    }

    fn outcome(&self, runner: Runner, n: u32) -> Option<&Outcome> {
        self.trial(runner, n)?.outcome.as_ref()
    }

    pub fn score_at(&self, kind: Kind, n: u32) -> Option<Score<'_>> {
        let (own, serial) = (
            self.outcome(kind.parallel(), n)?,
            self.outcome(kind.serial(), n)?,
        );
        Some(Score {
            kind,
            processors: kind.processors(&self.config.settings),
            own,
            serial,
        })
    }

    /// At the chosen size.
    pub fn score(&self, kind: Kind) -> Option<Score<'_>> {
        self.score_at(kind, self.config.n)
    }

    pub fn link(&self, runner: Runner) -> String {
        Recipe::new(runner, &self.config.settings, self.config.n).link()
    }

    /// The scalar machine's, which the others are checked against.
    pub fn answer(&self, n: u32) -> &[f64] {
        self.outcome(Kind::Scalar.serial(), n)
            .map_or(&[], |outcome| &outcome.answer)
    }

    pub fn runs(&self) -> usize {
        self.done.len()
    }

    /// A machine and a size at which it gave another answer, or none.
    pub fn dissent(&self) -> Option<(Kind, u32)> {
        let agrees = |trial: &Trial| {
            trial
                .outcome
                .as_ref()
                .is_some_and(|own| own.answer == self.answer(trial.n))
        };
        self.done
            .iter()
            .find(|trial| !agrees(trial))
            .map(|trial| (trial.runner.kind, trial.n))
    }
}
