//! The rounds in which the requests are sent.
//!
//! Requests that block are first all tried at once, which shows where they clash, and are then sent
//! in the passes of a schedule. The trial and the passes are the rounds. Only the first round is
//! kept; any other is run again when it is looked at.

use super::design::Design;
use lockstep_switching::fabric::{Kind, Setting, Signals};
use lockstep_switching::routing::{Request, Round, Schedule, Trail};

/// The passes whose signals are worked out. Each takes a run through the network.
const MOST_SIGNALS: usize = 64;

pub struct Multistage {
    pub design: Design,
    /// Whether the user set the switches, so that the requests are what comes of that.
    pub by_hand: bool,
    pub requests: Vec<Request>,
    pub schedule: Schedule,
    pub first_round: Round,
    /// Whether the first round is a trial. A Beneš network has none, since its routing needs each
    /// input and output to be asked for only once.
    has_trial: bool,
}

/// Where a step falls in the run.
#[derive(Clone, Copy)]
pub struct Moment {
    pub round: u32,
    /// How many of the round's stages have been passed.
    pub reached: u32,
}

impl Multistage {
    pub fn routed(design: Design, requests: Vec<Request>) -> Self {
        let fabric = design.fabric;
        let schedule = fabric.schedule(&requests);
        let has_trial = schedule.passes.len() > 1 && fabric.kind != Kind::Benes;
        let first_round = match schedule.passes.first() {
            Some(pass) if !has_trial => fabric.send(pass),
            _ => fabric.send(&requests),
        };
        Self {
            design,
            by_hand: false,
            requests,
            schedule,
            first_round,
            has_trial,
        }
    }

    /// Follows each output back through the user's switches, to find its input.
    pub fn set_by_hand(design: Design, mut signals: Signals) -> Self {
        for signal in signals.iter_mut().flatten() {
            signal.get_or_insert(Setting::Straight);
        }
        let mut trails = Vec::new();
        for to in 0..design.fabric.lines() {
            let lines = design.fabric.way_to(&signals, to);
            let request = Request { from: lines[0], to };
            trails.push(Trail { request, lines });
        }
        trails.sort_unstable_by_key(|trail| trail.request);
        let requests: Vec<Request> = trails.iter().map(|trail| trail.request).collect();
        Self {
            design,
            by_hand: true,
            schedule: Schedule {
                passes: vec![requests.clone()],
                bound: 1,
            },
            requests,
            first_round: Round {
                trails,
                clashes: Vec::new(),
                signals,
            },
            has_trial: false,
        }
    }

    pub fn blocked(&self) -> bool {
        self.schedule.passes.len() > 1
    }

    fn rounds(&self) -> u32 {
        self.schedule.passes.len().max(1) as u32 + u32::from(self.has_trial)
    }

    pub fn steps(&self) -> u32 {
        self.rounds() * self.design.fabric.stages()
    }

    pub fn moment(&self, step: u32) -> Moment {
        let stages = self.design.fabric.stages();
        let round = step.saturating_sub(1) / stages;
        Moment {
            round,
            reached: step - round * stages,
        }
    }

    /// The number of a round's pass, from 1, or `None` for the trial.
    pub fn pass_of(&self, round: u32) -> Option<u32> {
        if !self.has_trial {
            Some(round + 1)
        } else if round > 0 {
            Some(round)
        } else {
            None
        }
    }

    pub fn with_round<T>(&self, round: u32, look: impl FnOnce(&Round) -> T) -> T {
        if round == 0 {
            return look(&self.first_round);
        }
        let pass = &self.schedule.passes[(round - u32::from(self.has_trial)) as usize];
        look(&self.design.fabric.send(pass))
    }

    /// The control signals of the first passes, as text. A crossbar has none.
    pub fn signals(&self) -> Vec<String> {
        if self.design.fabric.kind == Kind::Crossbar {
            return Vec::new();
        }
        let passes = u32::from(self.has_trial)..self.rounds();
        let spell = |round| self.with_round(round, |round| self.design.spell(&round.signals));
        passes.take(MOST_SIGNALS).map(spell).collect()
    }

    /// Each input's output, if every input has one of its own.
    pub fn permutation(&self) -> Option<Vec<u32>> {
        let lines = self.design.fabric.lines() as usize;
        if self.requests.len() != lines {
            return None;
        }
        let mut taken = vec![false; lines];
        for (input, request) in (0..).zip(&self.requests) {
            if request.from != input || taken[request.to as usize] {
                return None;
            }
            taken[request.to as usize] = true;
        }
        Some(self.requests.iter().map(|request| request.to).collect())
    }
}

/// The request to follow: the user's choice, if it sends in this round, or else one that is
/// blocked, or else one that goes somewhere.
pub fn followed_trail(round: &Round, chosen_input: Option<u32>) -> Option<&Trail> {
    let first_loser = round.clashes.first().map(|clash| clash.loser);
    let find =
        |wanted: &dyn Fn(Request) -> bool| round.trails.iter().find(|trail| wanted(trail.request));
    find(&|request| Some(request.from) == chosen_input)
        .or_else(|| find(&|request| Some(request) == first_loser))
        .or_else(|| find(&|request| request.from != request.to))
        .or(round.trails.first())
}
