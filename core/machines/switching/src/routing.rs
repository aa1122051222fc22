//! Requests steering themselves through a fabric, and the passes that it takes to carry them all.

use super::benes;
use super::colouring::Clashes;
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
    /// The line on which the loser came, and the one that it wanted.
    pub came: u32,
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

impl Fabric {
    /// What a move takes hold of, and how it wants that to be.
    fn claim(&self, stage: u32, line: u32, next: u32) -> (usize, u32) {
        match self.kind {
            Kind::Crossbar => (next as usize, line),
            _ if self.broadcasts => (next as usize, line ^ next),
            _ => (self.signal(stage, line), line ^ next),
        }
    }

    /// Each switch copies its bit from `goal`: that is destination-tag routing.
    fn steer(&self, stage: u32, line: u32, goal: u32) -> u32 {
        let bit = 1 << self.bit(stage);
        if self.kind == Kind::Crossbar {
            goal
        } else {
            line & !bit | goal & bit
        }
    }

    /// Where two clash, the one that came on the lower-numbered line wins.
    pub fn send(&self, requests: &[Request]) -> Round {
        let mut trails: Vec<Trail> = requests
            .iter()
            .map(|&request| Trail {
                request,
                lines: vec![request.from],
            })
            .collect();
        let (mut clashes, mut signals) = (Vec::new(), self.unset());
        let middles = (self.kind == Kind::Benes).then(|| benes::middles(requests, self.bits));
        for stage in 0..self.stages() {
            let mut moving: Vec<(u32, usize)> = trails
                .iter()
                .enumerate()
                .filter_map(|(index, trail)| Some((*trail.lines.get(stage as usize)?, index)))
                .collect();
            moving.sort_unstable();
            let mut held: Vec<Option<(u32, Request)>> = vec![None; self.lines() as usize];
            for (line, index) in moving {
                let request = requests[index];
                let middle = middles.as_ref().filter(|_| stage + 1 < self.bits);
                let next = self.steer(
                    stage,
                    line,
                    middle.map_or(request.to, |middles| middles[index]),
                );
                let (part, how) = self.claim(stage, line, next);
                match *held[part].get_or_insert((how, request)) {
                    (other, winner) if other != how => clashes.push(Clash {
                        stage,
                        winner,
                        loser: request,
                        came: line,
                        wanted: next,
                    }),
                    _ => {
                        trails[index].lines.push(next);
                        self.set(&mut signals, stage, line, next);
                    }
                }
            }
        }
        Round {
            trails,
            clashes,
            signals,
        }
    }

    fn set(&self, signals: &mut Signals, stage: u32, line: u32, next: u32) {
        let own = if line == next {
            Setting::Straight
        } else {
            Setting::Exchange
        };
        let signal = &mut signals[stage as usize][self.signal(stage, line)];
        let both = [Setting::Upper, Setting::Lower][(line >> self.bit(stage) & 1) as usize];
        *signal = Some(if signal.is_none_or(|earlier| earlier == own) {
            own
        } else {
            both
        });
    }

    /// The requests must all differ.
    pub fn schedule(&self, requests: &[Request]) -> Schedule {
        let (numbers, bound) = match self.kind {
            Kind::Benes => (benes::passes(requests, self.lines() as usize), usize::MAX),
            Kind::Crossbar => {
                let mut asked = vec![0; self.lines() as usize];
                let turn = |request: &Request| {
                    asked[request.to as usize] += 1;
                    asked[request.to as usize] - 1
                };
                (requests.iter().map(turn).collect(), usize::MAX)
            }
            Kind::Omega | Kind::Cube => self.colour(requests),
        };
        let mut passes = vec![Vec::new(); numbers.iter().max().map_or(0, |last| last + 1)];
        requests
            .iter()
            .zip(numbers)
            .for_each(|(&request, pass)| passes[pass].push(request));
        passes.sort_unstable();
        Schedule {
            bound: bound.min(passes.len()),
            passes,
        }
    }

    /// Each request has only one way through these networks.
    fn colour(&self, requests: &[Request]) -> (Vec<usize>, usize) {
        let mut clashes = Clashes::among(requests.len());
        let mut lines: Vec<u32> = requests.iter().map(|request| request.from).collect();
        let mut crowds = vec![self.busiest(&lines)];
        for stage in 0..self.stages() {
            let mut claims = vec![[Vec::new(), Vec::new()]; self.lines() as usize];
            for (index, line) in lines.iter_mut().enumerate() {
                let next = self.steer(stage, *line, requests[index].to);
                let (part, how) = self.claim(stage, std::mem::replace(line, next), next);
                claims[part][usize::from(how != 0)].push(index);
            }
            claims
                .iter()
                .for_each(|[straight, across]| clashes.add(straight, across));
            crowds.push(self.busiest(&lines));
        }
        // Under stage control any start finds the largest group.
        crowds.truncate(if self.control == Control::Stage {
            1
        } else {
            usize::MAX
        });
        clashes.schedule(
            crowds
                .iter()
                .map(|crowd| clashes.bound(crowd))
                .max()
                .unwrap_or(0),
        )
    }

    /// The requests on the line that has most.
    fn busiest(&self, lines: &[u32]) -> Vec<usize> {
        let mut crowds = vec![Vec::new(); self.lines() as usize];
        lines
            .iter()
            .enumerate()
            .for_each(|(index, &line)| crowds[line as usize].push(index));
        crowds.into_iter().max_by_key(Vec::len).unwrap_or_default()
    }
}
