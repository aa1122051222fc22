//! Omega, the multistage cube, Beneš and the crossbar: routing requests through them, or setting their switches.

mod config;
mod findings;
mod narration;
mod pictures;
mod reader;
mod requests;
mod signals;

use config::{Labels, Numbering};
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, object, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Edit, Msg, Panel, Stride, msg};
use lockstep_switching::fabric::{Fabric, Kind, Setting, Signals};
use lockstep_switching::routing::{Clash, Request, Round, Schedule, Trail};
use serde_json::Value;

pub const LAB: Lab = Lab {
    name: "multistage",
    examples: &[
        ("omega", &[]),
        ("omega-blocks", &[("permutation", "(0 6 4 7 3)(1 5)(2)")]),
        ("two-pairs", &[("permutation", "5→0, 7→1")]),
        ("butterfly", &[("permutation", "butterfly")]),
        ("broadcast", &[("permutation", "2→all")]),
        (
            "n-cube",
            &[("network", "cube"), ("permutation", "5→0, 7→1")],
        ),
        (
            "staran-flip",
            &[
                ("network", "cube"),
                ("control", "stage"),
                ("permutation", "0↔5, 1↔4, 2↔7, 3↔6"),
            ],
        ),
        (
            "staran-shift",
            &[
                ("network", "cube"),
                ("control", "partial-stage"),
                ("permutation", "shift+1"),
            ],
        ),
        (
            "control-word",
            &[
                ("network", "cube"),
                ("mode", "switches"),
                ("control", "stage"),
                ("signals", "011"),
            ],
        ),
        (
            "own-switches",
            &[("mode", "switches"), ("signals", "0100,0000,00u0")],
        ),
        ("benes", &[("network", "benes"), ("permutation", "reverse")]),
        (
            "crossbar",
            &[
                ("network", "crossbar"),
                ("permutation", "0→3, 1→6, 2→3, 4→0,1, 5→7, 7→4"),
            ],
        ),
        (
            "reversal-1024",
            &[("nodes", "1024"), ("permutation", "reverse")],
        ),
    ],
    declare: |fields| setup::<Multistage>(config::declare(fields)),
};

/// A network, and how the user's book names its parts.
#[derive(Clone, Copy)]
struct Design {
    fabric: Fabric,
    numbering: Numbering,
    labels: Labels,
}

enum Task {
    Route(Vec<Request>),
    Set(Signals),
}

/// A step is one stage. If the requests block, they are first all tried at once, and then sent in passes.
struct Multistage {
    design: Design,
    /// The user set the switches, and the requests are what comes of that.
    by_hand: bool,
    requests: Vec<Request>,
    schedule: Schedule,
    /// Everything sent at once. A Beneš network has no such try if an input or an output is asked twice.
    first: Round,
    has_try: bool,
}

impl Design {
    fn stage_number(&self, stage: u32) -> u32 {
        self.numbering.number(stage, self.fabric.stages())
    }

    fn line_name(&self, stage: u32, line: u32) -> u32 {
        if self.labels == Labels::Position {
            self.fabric.position(stage, line)
        } else {
            line
        }
    }
}

fn arrow(request: Request) -> String {
    format!("{}→{}", request.from, request.to)
}

impl Multistage {
    fn blocked(&self) -> bool {
        self.schedule.passes.len() > 1
    }

    fn rounds(&self) -> u32 {
        self.schedule.passes.len().max(1) as u32 + u32::from(self.has_try)
    }

    /// The round that a step is in, and how many of its stages have been passed.
    fn place(&self, step: u32) -> (u32, u32) {
        let stages = self.design.fabric.stages();
        let round = step.saturating_sub(1) / stages;
        (round, step - round * stages)
    }

    /// From 1. `None` for the try.
    fn pass_of(&self, round: u32) -> Option<u32> {
        Some(round + 1 - u32::from(self.has_try)).filter(|&pass| pass > 0)
    }

    fn with_round<T>(&self, round: u32, look: impl FnOnce(&Round) -> T) -> T {
        match round {
            0 => look(&self.first),
            _ => look(
                &self
                    .design
                    .fabric
                    .send(&self.schedule.passes[(round - u32::from(self.has_try)) as usize]),
            ),
        }
    }

    /// The user's choice, if it sends in this round. Otherwise one that is blocked, or else one that goes somewhere.
    fn followed<'a>(&self, round: &'a Round, lens: &Lens) -> Option<&'a Trail> {
        let wanted = |trail: &&Trail| Some(trail.request.from) == lens.input;
        let blocked = |trail: &&Trail| {
            round
                .clashes
                .first()
                .is_some_and(|clash| clash.loser == trail.request)
        };
        let trails = || round.trails.iter();
        let moves = |trail: &&Trail| trail.request.from != trail.request.to;
        trails()
            .find(wanted)
            .or(trails().find(blocked))
            .or(trails().find(moves))
            .or(round.trails.first())
    }

    /// The control signals of each pass, up to a number of them.
    fn signals(&self, most: usize) -> Vec<String> {
        let rounds = (u32::from(self.has_try)..self.rounds()).take(most);
        let staged = rounds.filter(|_| self.design.fabric.kind != Kind::Crossbar);
        staged
            .map(|round| self.with_round(round, |round| self.design.spell(&round.signals)))
            .collect()
    }

    /// Each input's output, if every input has one of its own.
    fn permutation(&self) -> Option<Vec<u32>> {
        let mut taken = vec![false; self.design.fabric.lines() as usize];
        let own = |(input, request): (u32, &Request)| {
            (request.from == input && !std::mem::replace(&mut taken[request.to as usize], true))
                .then_some(request.to)
        };
        let outputs: Option<Vec<u32>> = (0..).zip(&self.requests).map(own).collect();
        outputs.filter(|outputs| outputs.len() == self.design.fabric.lines() as usize)
    }

    fn switch_of(&self, clash: &Clash) -> u32 {
        match self.design.fabric.kind {
            Kind::Crossbar => clash.wanted,
            _ => self.design.fabric.position(clash.stage, clash.came) / 2,
        }
    }
}

impl Model for Multistage {
    type Config = (Design, Task);
    type Machine = Counter;

    fn build((design, task): Self::Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let fabric = design.fabric;
        Ok(match task {
            Task::Route(requests) => {
                let schedule = fabric.schedule(&requests);
                let has_try = schedule.passes.len() > 1 && fabric.kind != Kind::Benes;
                let first = fabric.send(
                    schedule
                        .passes
                        .first()
                        .filter(|_| !has_try)
                        .unwrap_or(&requests),
                );
                Self {
                    design,
                    by_hand: false,
                    requests,
                    schedule,
                    first,
                    has_try,
                }
            }
            Task::Set(mut signals) => {
                signals
                    .iter_mut()
                    .flatten()
                    .for_each(|signal| *signal = signal.or(Some(Setting::Straight)));
                let trail = |to: u32| {
                    let lines = fabric.way_to(&signals, to);
                    Trail {
                        request: Request { from: lines[0], to },
                        lines,
                    }
                };
                let mut trails: Vec<Trail> = (0..fabric.lines()).map(trail).collect();
                trails.sort_unstable_by_key(|trail| trail.request);
                let requests: Vec<Request> = trails.iter().map(|trail| trail.request).collect();
                let schedule = Schedule {
                    passes: vec![requests.clone()],
                    bound: 1,
                };
                let first = Round {
                    trails,
                    clashes: Vec::new(),
                    signals,
                };
                Self {
                    design,
                    by_hand: true,
                    requests,
                    schedule,
                    first,
                    has_try: false,
                }
            }
        })
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.rounds() * self.design.fabric.stages())
    }

    fn results(&self, _: &Counter) -> Value {
        let pair = |request: &Request| Value::from([request.from, request.to].as_slice());
        let clash = |clash: &Clash| {
            object(vec![
                ("stage", self.design.stage_number(clash.stage).into()),
                ("switch", self.switch_of(clash).into()),
                (
                    "requests",
                    [clash.winner, clash.loser].iter().map(pair).collect(),
                ),
            ])
        };
        object(vec![
            ("blocked", self.blocked().into()),
            ("passes", self.schedule.passes.len().into()),
            ("least_passes", self.schedule.bound.into()),
            (
                "schedule",
                self.schedule
                    .passes
                    .iter()
                    .map(|pass| pass.iter().map(pair).collect::<Value>())
                    .collect(),
            ),
            ("signals", self.signals(findings::MOST_SIGNALS).into()),
            ("conflicts", self.first.clashes.iter().map(clash).collect()),
            ("mapping", self.permutation().into()),
        ])
    }
}

impl View for Multistage {
    /// Just after the first clash, or else at the end of the first round.
    fn opening_step(&self, _: &Counter) -> u64 {
        self.first
            .clashes
            .first()
            .map_or(self.design.fabric.stages(), |clash| clash.stage + 1)
            .into()
    }

    fn narration(&self, now: &Counter) -> Vec<Msg> {
        narration::sentences(self, now.at)
    }

    fn pictures(&self, now: &Counter, _: &Counter, lens: &Lens) -> Vec<Panel> {
        let (round, reached) = self.place(now.at);
        self.with_round(round, |sent| {
            vec![
                pictures::network(self, sent, now.at, lens),
                narration::followed(self, sent, reached, lens),
            ]
        })
    }

    fn strides(&self, now: &Counter) -> Vec<Stride> {
        let (stages, at) = (self.design.fabric.stages(), now.at);
        let stride = Stride {
            label: msg!("multistage.stride"),
            back: (at > 0).then(|| Edit::step(((at - 1) / stages * stages).into())),
            forward: (at < self.rounds() * stages)
                .then(|| Edit::step(((at / stages + 1) * stages).into())),
        };
        Vec::from_iter(self.blocked().then_some(stride))
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        findings::panels(self)
    }
}
