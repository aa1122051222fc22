//! The `multistage` lab: routing requests through Omega, the multistage cube, Beneš or a crossbar,
//! or setting their switches by hand. A step is one stage.

mod config;
mod design;
mod findings;
mod labels;
mod narration;
mod pictures;
mod reader;
mod requests;
mod rounds;
mod signals;

use config::{Config, Task};
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::Opening;
use lockstep_lab::{Concealed, Lab, Model, Refusal, View, figures, object, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Edit, Figure, Msg, Panel, Stride, msg};
use lockstep_switching::routing::{Clash, Request};
use rounds::{Multistage, followed_trail};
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

impl Model for Multistage {
    type Config = Config;
    type Machine = Counter;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(match config.task {
            Task::Route(requests) => Self::routed(config.design, requests),
            Task::Set(signals) => Self::set_by_hand(config.design, signals),
        })
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.steps())
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        figures(vec![
            ("passes", self.schedule.passes.len().into()),
            ("conflicts", self.first_round.clashes.len().into()),
        ])
    }

    fn results(&self, _: &Counter) -> Value {
        let pairs = |requests: &[Request]| -> Value {
            let pair = |request: &Request| vec![request.from, request.to];
            requests.iter().map(pair).collect()
        };
        let conflict = |clash: &Clash| {
            object(vec![
                ("stage", self.design.stage_number(clash.stage).into()),
                ("switch", self.design.switch_of(clash).into()),
                ("requests", pairs(&[clash.winner, clash.loser])),
            ])
        };
        let passes = &self.schedule.passes;
        let conflicts = self.first_round.clashes.iter().map(conflict);
        object(vec![
            ("blocked", self.blocked().into()),
            ("passes", passes.len().into()),
            ("least_passes", self.schedule.bound.into()),
            ("schedule", passes.iter().map(|pass| pairs(pass)).collect()),
            ("signals", self.signals().into()),
            ("conflicts", conflicts.collect()),
            ("mapping", self.permutation().into()),
        ])
    }
}

impl View for Multistage {
    const SPOILERS: &[&str] = &[
        "multistage.say.pass",
        "multistage.title-try",
        "multistage.title-pass",
    ];

    /// The lab opens just after the first clash, or else at the end of the first round.
    fn opening(&self, _: &Counter) -> Opening {
        Opening::at(match self.first_round.clashes.first() {
            Some(clash) => (clash.stage + 1).into(),
            None => self.design.fabric.stages().into(),
        })
    }

    fn narration(&self, now: &Counter) -> Vec<Msg> {
        narration::sentences(self, now.at)
    }

    fn pictures(&self, now: &Counter, _: &Counter, lens: &Lens) -> Vec<Panel> {
        let moment = self.moment(now.at);
        self.with_round(moment.round, |round| {
            let followed = followed_trail(round, lens.input);
            vec![
                pictures::network(self, round, now.at, followed),
                narration::way(self, round, moment.reached, followed),
            ]
        })
    }

    /// If there are several rounds, the user can also step by whole rounds.
    fn strides(&self, now: &Counter) -> Vec<Stride> {
        if !self.blocked() {
            return Vec::new();
        }
        let stages = self.design.fabric.stages();
        let start_of = |round: u32| Edit::step((round * stages).into());
        vec![Stride {
            label: msg!("multistage.stride"),
            back: (now.at > 0).then(|| start_of((now.at - 1) / stages)),
            forward: (now.at < self.steps()).then(|| start_of(now.at / stages + 1)),
        }]
    }

    /// Only a permutation that blocks has rounds to step by.
    fn conceal(&self, _: &Counter, step: &mut Concealed) {
        step.strides.clear();
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        findings::panels(self)
    }
}
