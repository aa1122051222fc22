//! Requests steering themselves through a fabric, and the passes that it takes to carry them all.

use super::benes;
use super::colouring::{ClashGraph, Colouring, passes_used};
use super::fabric::{Control, Fabric, Kind, Setting, Signals};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Request {
    pub from: u32,
    pub to: u32,
}

/// A request's line before each stage that it reached, and after the last that it passed.
pub struct Trail {
    pub request: Request,
    pub lines: Vec<u32>,
}

/// Two requests that want one switch, signal or output in different ways. `loser` goes no further.
#[derive(Clone, Copy)]
pub struct Clash {
    pub stage: u32,
    pub winner: Request,
    pub loser: Request,
    /// The line on which the loser came.
    pub came: u32,
    /// The line on which it wanted to leave.
    pub wanted: u32,
}

/// Requests that are sent together.
pub struct Round {
    pub trails: Vec<Trail>,
    pub clashes: Vec<Clash>,
    pub signals: Signals,
}

pub struct Schedule {
    pub passes: Vec<Vec<Request>>,
    /// No schedule has fewer passes.
    pub bound: usize,
}

/// What a request takes hold of as it crosses a stage.
struct Claim {
    /// A control signal, or an outgoing line where a switch can serve its two outputs separately.
    resource: usize,
    /// How the request needs it to be. Requests that agree on this can share the resource.
    state: u32,
}

impl Fabric {
    fn claim(&self, stage: u32, line: u32, next: u32) -> Claim {
        if self.kind == Kind::Crossbar {
            return Claim {
                resource: next as usize,
                state: line,
            };
        }
        let resource = if self.broadcasts {
            next as usize
        } else {
            self.signal(stage, line)
        };
        Claim {
            resource,
            state: line ^ next,
        }
    }

    /// Destination-tag routing: each switch copies its own bit of the line's number from `goal`.
    fn steer(&self, stage: u32, line: u32, goal: u32) -> u32 {
        if self.kind == Kind::Crossbar {
            return goal;
        }
        let mask = 1 << self.bit(stage);
        line & !mask | goal & mask
    }

    /// Whether this stage is in the first half of a Beneš network, where the looping algorithm
    /// chooses the way.
    pub fn chooses_halves(&self, stage: u32) -> bool {
        self.kind == Kind::Benes && stage + 1 < self.bits
    }

    /// Sends all the requests at once. Where two clash, the one on the lower-numbered line wins.
    pub fn send(&self, requests: &[Request]) -> Round {
        let start = |&request: &Request| Trail {
            request,
            lines: vec![request.from],
        };
        let mut round = Round {
            trails: requests.iter().map(start).collect(),
            clashes: Vec::new(),
            signals: self.unset(),
        };
        let outputs: Vec<u32> = requests.iter().map(|request| request.to).collect();
        let middles = match self.kind {
            Kind::Benes => benes::middles(requests, self.bits),
            _ => Vec::new(),
        };
        for stage in 0..self.stages() {
            let goals = if self.chooses_halves(stage) {
                &middles
            } else {
                &outputs
            };
            self.cross_stage(&mut round, stage, goals);
        }
        round
    }

    /// Moves each request that has reached this stage through it, towards its entry in `goals`.
    fn cross_stage(&self, round: &mut Round, stage: u32, goals: &[u32]) {
        let mut arrivals = Vec::new();
        for (index, trail) in round.trails.iter().enumerate() {
            if let Some(&line) = trail.lines.get(stage as usize) {
                arrivals.push((line, index));
            }
        }
        arrivals.sort_unstable();

        let mut holders: Vec<Option<(u32, Request)>> = vec![None; self.lines() as usize];
        for (line, index) in arrivals {
            let trail = &mut round.trails[index];
            let next = self.steer(stage, line, goals[index]);
            let claim = self.claim(stage, line, next);
            let (state, holder) =
                *holders[claim.resource].get_or_insert((claim.state, trail.request));
            if state == claim.state {
                trail.lines.push(next);
                self.set_switch(&mut round.signals, stage, line, next);
            } else {
                round.clashes.push(Clash {
                    stage,
                    winner: holder,
                    loser: trail.request,
                    came: line,
                    wanted: next,
                });
            }
        }
    }

    /// Sets the switch that takes `line` to `next`. One that is wanted both ways broadcasts.
    fn set_switch(&self, signals: &mut Signals, stage: u32, line: u32, next: u32) {
        let wanted = if line == next {
            Setting::Straight
        } else {
            Setting::Exchange
        };
        let signal = &mut signals[stage as usize][self.signal(stage, line)];
        let setting = if signal.is_none_or(|earlier| earlier == wanted) {
            wanted
        } else if line >> self.bit(stage) & 1 == 0 {
            Setting::Upper
        } else {
            Setting::Lower
        };
        *signal = Some(setting);
    }

    /// Splits the requests, which must all differ, into passes that are free of clashes.
    pub fn schedule(&self, requests: &[Request]) -> Schedule {
        let Colouring {
            pass_of,
            lower_bound,
        } = match self.kind {
            Kind::Benes => Colouring::optimal(benes::passes(requests, self.lines() as usize)),
            Kind::Crossbar => Colouring::optimal(self.turns_at_outputs(requests)),
            Kind::Omega | Kind::Cube => self.colour(requests),
        };
        let mut passes = vec![Vec::new(); passes_used(&pass_of)];
        for (&request, pass) in requests.iter().zip(pass_of) {
            passes[pass].push(request);
        }
        passes.sort_unstable();
        Schedule {
            bound: lower_bound.min(passes.len()),
            passes,
        }
    }

    /// In a crossbar, a request waits only for the earlier requests to the same output.
    fn turns_at_outputs(&self, requests: &[Request]) -> Vec<usize> {
        let mut queue_lengths = vec![0; self.lines() as usize];
        let mut turns = Vec::new();
        for request in requests {
            turns.push(queue_lengths[request.to as usize]);
            queue_lengths[request.to as usize] += 1;
        }
        turns
    }

    /// In a banyan network each request has only one way, so which requests clash is known ahead.
    fn colour(&self, requests: &[Request]) -> Colouring {
        let mut graph = ClashGraph::new(requests.len());
        let mut lines: Vec<u32> = requests.iter().map(|request| request.from).collect();
        // The requests that crowd onto one line are good seeds for a clique.
        let mut seeds = vec![self.on_busiest_line(&lines)];
        for stage in 0..self.stages() {
            let mut straight = vec![Vec::new(); self.lines() as usize];
            let mut crossing = straight.clone();
            for (index, line) in lines.iter_mut().enumerate() {
                let next = self.steer(stage, *line, requests[index].to);
                let claim = self.claim(stage, *line, next);
                if claim.state == 0 {
                    straight[claim.resource].push(index);
                } else {
                    crossing[claim.resource].push(index);
                }
                *line = next;
            }
            for (straight, crossing) in straight.iter().zip(&crossing) {
                graph.add(straight, crossing);
            }
            // Under stage control any seed grows into the largest clique, so one is enough.
            if self.control != Control::Stage {
                seeds.push(self.on_busiest_line(&lines));
            }
        }
        let largest_clique = seeds.iter().map(|seed| graph.clique_size(seed)).max();
        graph.colour(largest_clique.unwrap_or(0))
    }

    /// Given each request's line, returns the requests on the line that has the most.
    fn on_busiest_line(&self, lines: &[u32]) -> Vec<usize> {
        let mut crowds = vec![Vec::new(); self.lines() as usize];
        for (index, &line) in lines.iter().enumerate() {
            crowds[line as usize].push(index);
        }
        crowds.into_iter().max_by_key(Vec::len).unwrap_or_default()
    }
}
