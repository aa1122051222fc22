//! Takes a run to the place that the user asks for, and describes the pause there.

use super::scout::{Aim, Scout, Stop, is_breakpoint};
use super::{Debugger, Visit, VisitKind, step_until};
use crate::lens::Lens;
use crate::run::FUEL;
use crate::timeline::Timeline;
use lockstep_parts::Machine;
use lockstep_protocol::debugging::{Debugging, Motion};
use lockstep_protocol::{Cursor, Frame, Msg, msg};
use std::rc::Rc;

/// A machine is some times slower while it is probed, so a slice of that has less fuel.
const SCOUTING_FUEL: u64 = FUEL / 4;

#[derive(Clone, Copy)]
pub enum Errand {
    Go(Motion),
    /// Goes on to this step, but not past a breakpoint.
    RunTo(u64),
    /// Goes to the pause that a link names.
    Restore {
        step: u64,
        statement: u32,
    },
}

struct Pause<M> {
    step: u64,
    /// The index of `visit` among those of the next step.
    index: usize,
    visit: Visit,
    /// The machine in the middle of the next step, unless the pause is at the step itself.
    machine: Option<M>,
}

enum Journey<M> {
    Scouting(Box<Scout<M>>),
    Arriving(Stop),
}

pub struct Controller<M> {
    /// The lines that have code, in order.
    lines: Vec<u32>,
    has_probe: bool,
    journey: Option<Journey<M>>,
    pause: Option<Pause<M>>,
}

impl<M: Machine> Controller<M> {
    pub fn new(debugger: &dyn Debugger<M>, start: &mut M) -> Self {
        let mut lines = debugger.lines();
        lines.sort_unstable();
        Self {
            lines,
            has_probe: debugger.probe(start).is_some(),
            journey: None,
            pause: None,
        }
    }

    /// The timeline is being taken elsewhere.
    pub fn leave(&mut self) {
        self.journey = None;
        self.pause = None;
    }

    fn pause_at(&self, step: u64) -> Option<&Pause<M>> {
        self.pause.as_ref().filter(|pause| pause.step == step)
    }

    /// The index of the visit at which the run is paused, if that is inside the step after `step`.
    pub fn inner_pause(&self, step: u64) -> Option<usize> {
        let pause = self.pause_at(step)?;
        pause.machine.as_ref().map(|_| pause.index)
    }

    /// The machine to draw.
    pub fn now<'a>(&'a self, timeline: &'a Timeline<M>) -> &'a M {
        let pause = self.pause_at(timeline.step());
        let paused = pause.and_then(|pause| pause.machine.as_ref());
        paused.unwrap_or(timeline.now())
    }

    /// The first line with code, from this one down.
    fn line_from(&self, line: u32) -> Option<u32> {
        let index = self.lines.partition_point(|&earlier| earlier < line);
        self.lines.get(index).copied()
    }

    fn stops(&self, lens: &Lens) -> Vec<u32> {
        let lines = lens.breakpoints.iter();
        lines.filter_map(|&line| self.line_from(line)).collect()
    }

    pub fn begin(
        &mut self,
        errand: Errand,
        debugger: &dyn Debugger<M>,
        timeline: &Timeline<M>,
        lens: &Lens,
    ) {
        let step = timeline.step();
        let pause = self.pause_at(step);
        let inner_pause = pause.filter(|pause| pause.machine.is_some());
        let scout = |aim, last_step| self.scout(aim, last_step, debugger, timeline, lens);
        let journey = match errand {
            Errand::Restore { step, statement } => Journey::Arriving(Stop {
                step,
                visit: (statement as usize).checked_sub(1),
            }),
            Errand::RunTo(last_step) => scout(Aim::Nothing, last_step),
            Errand::Go(Motion::Back) => Journey::Arriving(match inner_pause {
                Some(pause) => Stop {
                    step,
                    visit: pause.index.checked_sub(1),
                },
                None => Stop::at_step(step.saturating_sub(1)),
            }),
            Errand::Go(Motion::Forward) if inner_pause.is_some() => {
                scout(Aim::NextStatement, step + 1)
            }
            Errand::Go(Motion::Forward) => scout(Aim::EndOfStep, step + 1),
            Errand::Go(Motion::Into) => scout(Aim::Into, u64::MAX),
            Errand::Go(Motion::Over) => scout(Aim::Over, u64::MAX),
            Errand::Go(Motion::Out) => {
                let stack = debugger.stack(self.now(timeline), lens);
                if !stack.is_some_and(|stack| stack.has_callers()) {
                    self.journey = None;
                    return;
                }
                scout(Aim::Out, u64::MAX)
            }
            Errand::Go(Motion::ToLine(line)) => {
                let aim = self.line_from(line).map_or(Aim::Nothing, Aim::Line);
                scout(aim, u64::MAX)
            }
        };
        self.journey = Some(journey);
    }

    fn scout(
        &self,
        aim: Aim,
        last_step: u64,
        debugger: &dyn Debugger<M>,
        timeline: &Timeline<M>,
        lens: &Lens,
    ) -> Journey<M> {
        let step = timeline.step();
        let pause = self.pause_at(step);
        let mut origin = None;
        let mut is_origin_ahead = false;
        if matches!(aim, Aim::Into | Aim::Over | Aim::Out | Aim::Line(_)) {
            origin = debugger.standing(self.now(timeline), lens);
            if let Some(pause) = pause
                && origin.is_none_or(|origin| origin.worker == pause.visit.worker)
            {
                origin = Some(pause.visit);
            } else if let Some(origin) = origin {
                is_origin_ahead = origin.kind != VisitKind::Midway;
            }
        }
        // An assembly program that has come to a line by any means has stopped at it. Only at the
        // start has it not come there yet.
        let visits_made = match pause {
            Some(pause) => pause.index + 1,
            None => usize::from(!self.has_probe && step > 0 && !is_origin_ahead),
        };
        Journey::Scouting(Box::new(Scout {
            machine: timeline.now().clone(),
            step,
            last_step: last_step.min(timeline.steps()),
            visits_made,
            aim,
            lens: lens.clone(),
            breakpoints: self.stops(lens),
            origin,
            is_origin_ahead,
            second_best: None,
        }))
    }

    /// Does one slice of the errand. Returns the share done, or `None` once it is over.
    pub fn travel(
        &mut self,
        debugger: &dyn Debugger<M>,
        timeline: &mut Timeline<M>,
    ) -> Option<f32> {
        let stop = match self.journey.as_mut()? {
            Journey::Arriving(stop) => *stop,
            Journey::Scouting(scout) => match scout.advance(debugger, SCOUTING_FUEL) {
                Some(stop) => stop,
                None => return Some(scout.step as f32 / scout.last_step as f32),
            },
        };
        self.leave();
        if !timeline.seek(stop.step, FUEL) {
            self.journey = Some(Journey::Arriving(stop));
            return Some(stop.step as f32 / timeline.steps() as f32);
        }
        self.pause = self.make_pause(stop.visit?, debugger, timeline);
        None
    }

    /// There is no pause if the next step has no such visit, as when a link has been altered.
    fn make_pause(
        &self,
        index: usize,
        debugger: &dyn Debugger<M>,
        timeline: &Timeline<M>,
    ) -> Option<Pause<M>> {
        let now = timeline.now();
        if self.has_probe && now.halted() {
            return None;
        }
        let (visit, machine) = if self.has_probe {
            let mut machine = now.clone();
            let visit = *step_until(debugger, &mut machine, Some(index))?.get(index)?;
            (visit, Some(machine))
        } else if index == 0 {
            (debugger.standing(now, &Lens::default())?, None)
        } else {
            return None;
        };
        Some(Pause {
            step: timeline.step(),
            index,
            visit,
            machine,
        })
    }

    /// Adds the debugger's part to a frame that was drawn from `now`.
    pub fn describe(&self, frame: &mut Frame, debugger: &dyn Debugger<M>, now: &M, lens: &Lens) {
        let stops = self.stops(lens);
        let standing = debugger.standing(now, lens);
        let pause = self.pause_at(frame.step);
        let paused = match pause {
            Some(pause) => Some(pause.visit),
            None if self.has_probe || frame.step == 0 => None,
            None => standing.filter(|visit| is_breakpoint(visit, &stops)),
        };
        frame.at_breakpoint = paused.is_some_and(|visit| is_breakpoint(&visit, &stops));

        let mut stack = debugger.stack(now, lens);
        if self.has_probe && !now.halted() {
            frame.cursor.next = standing.map(|visit| visit.line).filter(|&line| line > 0);
        }
        if let Some(visit) = paused {
            if self.has_probe {
                frame.narration.clear();
                frame.cursor = Cursor {
                    ran: None,
                    next: Some(visit.line),
                };
            }
            let who = debugger.name(now, visit.worker);
            frame.narration.push(tell_pause(&visit, who));
            if let Some(stack) = &mut stack
                && standing.is_some_and(|standing| standing.worker == visit.worker)
            {
                stack.set_innermost_line(visit.line);
            }
        }
        if let Some(stack) = &stack {
            let who = standing.and_then(|visit| debugger.name(now, visit.worker));
            frame.pictures.extend(stack.panel(who).map(Rc::new));
        }

        let inner_pause = pause.filter(|pause| pause.machine.is_some());
        frame.debugging = Some(Debugging {
            paused_at: paused.map(|visit| visit.line),
            statement: inner_pause.map(|pause| pause.index as u32 + 1),
            stops,
            has_calls: stack.is_some(),
            can_step_out: !now.halted() && stack.is_some_and(|stack| stack.has_callers()),
        });
    }
}

fn tell_pause(visit: &Visit, who: Option<Msg>) -> Msg {
    let sentence = match (visit.kind, who) {
        (VisitKind::Midway, Some(who)) => msg!("debug.returned-in", who),
        (VisitKind::Midway, None) => msg!("debug.returned"),
        (_, Some(who)) => msg!("debug.paused-in", who),
        (_, None) => msg!("debug.paused"),
    };
    sentence.with("line", visit.line.to_string())
}
