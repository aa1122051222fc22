//! Runs every machine at every size, a slice at a time.

use super::config::Config;
use super::machines::{Kind, Runner};
use super::measure::{Measurement, Outcome};
use super::recipe::Recipe;
use super::score::Score;
use lockstep_protocol::Named;
use std::rc::Rc;

/// One run to make: a runner at a size.
#[derive(Clone, Copy, PartialEq)]
pub struct Trial {
    pub runner: Runner,
    pub n: u32,
}

/// A trial that has been made.
struct Record {
    trial: Trial,
    /// There is no outcome if the run did not finish.
    outcome: Option<Outcome>,
}

pub struct Trials {
    pub config: Config,
    /// The records are shared with the next `Trials`, if only the sizes change.
    records: Vec<Rc<Record>>,
    /// A stack of the trials that are left. A runner's sizes follow each other, so that each can
    /// take over the compiled program.
    waiting: Vec<Trial>,
    /// The run of the trial on top of the stack, once it has started.
    running: Option<Box<dyn Measurement>>,
    /// The run that ended last, which is kept for what it compiled.
    ended: Option<Box<dyn Measurement>>,
}

impl Trials {
    /// Plans every trial that `previous` has not already made.
    pub fn new(config: Config, previous: Option<&Self>) -> Self {
        let mut records = Vec::new();
        if let Some(previous) = previous
            && previous.config.settings == config.settings
        {
            records.clone_from(&previous.records);
            records.retain(|record| config.sizes.contains(&record.trial.n));
        }

        let mut waiting = Vec::new();
        for kind in Kind::ALL {
            for runner in [kind.serial(), kind.parallel()] {
                for &n in &config.sizes {
                    let trial = Trial { runner, n };
                    let is_made = records.iter().any(|record| record.trial == trial);
                    if !is_made && !waiting.contains(&trial) {
                        waiting.push(trial);
                    }
                }
            }
        }
        Self {
            config,
            records,
            waiting,
            running: None,
            ended: None,
        }
    }

    /// Does one slice of the work. Returns the share done, or `None` when there is no more.
    pub fn advance(&mut self) -> Option<f32> {
        let Some(&trial) = self.waiting.last() else {
            self.ended = None;
            return None;
        };
        if let Some(run) = &mut self.running {
            if run.advance() {
                let outcome = run.outcome(self.config.settings.problem, trial.n);
                self.finish(trial, outcome);
            }
        } else {
            self.start(trial);
        }
        let made = self.records.len();
        Some(made as f32 / (made + self.waiting.len()) as f32)
    }

    fn start(&mut self, trial: Trial) {
        let recipe = Recipe::new(trial.runner, &self.config.settings, trial.n);
        self.running = recipe.start(self.ended.take().as_deref());
        if self.running.is_none() {
            self.finish(trial, None);
        }
    }

    fn finish(&mut self, trial: Trial, outcome: Option<Outcome>) {
        self.records.push(Rc::new(Record { trial, outcome }));
        self.waiting.pop();
        self.ended = self.running.take();
    }

    fn outcome(&self, runner: Runner, n: u32) -> Option<&Outcome> {
        let trial = Trial { runner, n };
        let record = self.records.iter().find(|record| record.trial == trial)?;
        record.outcome.as_ref()
    }

    /// A machine's score at size `n`, if both of its runs finished.
    pub fn score_at(&self, kind: Kind, n: u32) -> Option<Score<'_>> {
        Some(Score {
            kind,
            processors: kind.processors(&self.config.settings),
            parallel: &self.outcome(kind.parallel(), n)?.cost,
            serial: &self.outcome(kind.serial(), n)?.cost,
        })
    }

    pub fn speedup_at(&self, kind: Kind, n: u32) -> Option<f64> {
        self.score_at(kind, n).map(Score::speedup)
    }

    /// A machine's score at the chosen size.
    pub fn score(&self, kind: Kind) -> Option<Score<'_>> {
        self.score_at(kind, self.config.n)
    }

    /// The scores of the parallel machines at the chosen size.
    pub fn parallel_scores(&self) -> impl Iterator<Item = Score<'_>> {
        Kind::all_parallel().filter_map(|kind| self.score(kind))
    }

    /// The scalar machine's answer, which the others are checked against.
    pub fn answer(&self, n: u32) -> &[f64] {
        match self.outcome(Runner::SCALAR, n) {
            Some(outcome) => &outcome.answer,
            None => &[],
        }
    }

    pub fn runs(&self) -> usize {
        self.records.len()
    }

    /// The first trial that gave no answer, or another than the scalar machine's.
    pub fn first_disagreement(&self) -> Option<Trial> {
        let agrees = |record: &Record| match &record.outcome {
            Some(outcome) => outcome.answer == self.answer(record.trial.n),
            None => false,
        };
        let record = self.records.iter().find(|record| !agrees(record))?;
        Some(record.trial)
    }
}
