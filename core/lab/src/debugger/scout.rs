//! Runs a copy of the machine ahead of the timeline, to find the place at which to stop.

use super::{Debugger, Visit, VisitKind};
use crate::lens::Lens;
use lockstep_parts::Machine;
use std::mem::take;

/// What looking at a step costs, in the units of [`Machine::step`].
const FUEL_PER_STEP: u64 = 4;

/// A place in a run.
#[derive(Clone, Copy)]
pub struct Stop {
    pub step: u64,
    /// The index of a visit of the next step, if the place is a pause at one.
    pub visit: Option<usize>,
}

impl Stop {
    pub fn at_step(step: u64) -> Self {
        Self { step, visit: None }
    }
}

/// What a scout looks for, besides breakpoints.
#[derive(Clone, Copy)]
pub enum Aim {
    Nothing,
    /// Not even a breakpoint counts if it is on the step's only statement, which a plain step runs.
    EndOfStep,
    NextStatement,
    Into,
    Over,
    Out,
    Line(u32),
}

pub struct Scout<M> {
    pub machine: M,
    pub step: u64,
    /// It goes no further than this step.
    pub last_step: u64,
    /// How many visits of the next step have been made already.
    pub visits_made: usize,
    pub aim: Aim,
    pub lens: Lens,
    pub breakpoints: Vec<u32>,
    /// Where the worker that is followed started from. With none, any worker will do.
    pub origin: Option<Visit>,
    /// That worker's next visit is `origin` itself.
    pub is_origin_ahead: bool,
    /// The first time that another worker came to the line that is aimed at. It is taken if the
    /// followed worker does not come there.
    pub second_best: Option<Stop>,
}

pub fn is_breakpoint(visit: &Visit, breakpoints: &[u32]) -> bool {
    visit.kind == VisitKind::Line && breakpoints.contains(&visit.line)
}

fn begins_statement(visit: &Visit) -> bool {
    visit.kind != VisitKind::Midway
}

impl<M: Machine> Scout<M> {
    /// Spends `fuel` on looking, and returns the place if it is found.
    pub fn advance(&mut self, debugger: &dyn Debugger<M>, mut fuel: u64) -> Option<Stop> {
        let mut visits = Vec::new();
        while self.step < self.last_step {
            if fuel == 0 {
                return None;
            }
            visits.clear();
            visits.extend(self.prepare_step(debugger));
            fuel = fuel.saturating_sub(self.machine.step() + FUEL_PER_STEP);
            if let Some(probe) = debugger.probe(&mut self.machine) {
                visits.extend_from_slice(probe.visits());
            }
            if let Some(stop) = self.look_through(&visits, debugger) {
                return Some(stop);
            }
            self.step += 1;

            let has_ended = |origin: &mut Visit| debugger.has_ended(&self.machine, origin.worker);
            if self.origin.take_if(has_ended).is_some() && self.second_best.is_some() {
                break;
            }
        }
        let last_visit = self.prepare_step(debugger);
        let stop = self.look_through(last_visit.as_slice(), debugger);
        Some(
            stop.or(self.second_best)
                .unwrap_or(Stop::at_step(self.step)),
        )
    }

    /// Arms the probe. A machine that has none makes its visit between steps, and that is returned.
    fn prepare_step(&mut self, debugger: &dyn Debugger<M>) -> Option<Visit> {
        if let Some(probe) = debugger.probe(&mut self.machine) {
            probe.arm(None);
            return None;
        }
        let standing = debugger.standing(&self.machine, &self.lens);
        standing.filter(begins_statement)
    }

    fn look_through(&mut self, visits: &[Visit], debugger: &dyn Debugger<M>) -> Option<Stop> {
        let mut statements = visits.iter().filter(|visit| begins_statement(visit));
        if matches!(self.aim, Aim::EndOfStep) && statements.nth(1).is_none() {
            return None;
        }
        for (index, visit) in visits.iter().enumerate().skip(take(&mut self.visits_made)) {
            let here = Stop {
                step: self.step,
                visit: Some(index),
            };
            let is_followed = self.origin.is_some_and(|from| from.worker == visit.worker);
            if is_followed && take(&mut self.is_origin_ahead) {
                continue;
            }
            let is_wanted = match self.origin {
                Some(origin) if is_followed => self.aim.is_reached(&origin, visit),
                Some(origin) => {
                    let goes_into_launch = matches!(self.aim, Aim::Into | Aim::Line(_))
                        && debugger.launches_others(origin.worker);
                    goes_into_launch && self.aim.is_reached_by_anyone(visit)
                }
                None => self.aim.is_reached_by_anyone(visit),
            };
            if is_wanted {
                return Some(here);
            }
            if is_breakpoint(visit, &self.breakpoints) {
                return Some(self.second_best.unwrap_or(here));
            }
            if matches!(self.aim, Aim::Line(_)) && self.aim.is_reached_by_anyone(visit) {
                self.second_best.get_or_insert(here);
            }
        }
        None
    }
}

impl Aim {
    /// Whether the worker that started from `origin` has arrived.
    fn is_reached(self, origin: &Visit, visit: &Visit) -> bool {
        let has_returned = visit.depth < origin.depth;
        let has_called = visit.depth > origin.depth;
        let is_on_new_line = begins_statement(visit) && visit.line != origin.line;
        match self {
            Self::Into => has_returned || is_on_new_line || (has_called && begins_statement(visit)),
            Self::Over => has_returned || (is_on_new_line && !has_called),
            Self::Out => has_returned,
            _ => self.is_reached_by_anyone(visit),
        }
    }

    fn is_reached_by_anyone(self, visit: &Visit) -> bool {
        match self {
            Self::Nothing | Self::EndOfStep => false,
            Self::NextStatement | Self::Into | Self::Over | Self::Out => begins_statement(visit),
            Self::Line(line) => is_breakpoint(visit, &[line]),
        }
    }
}
