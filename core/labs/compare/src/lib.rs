//! One problem on every machine. Each run is a config of that machine's own lab.

mod config;
mod machines;
mod outcome;
mod pictures;
mod recipe;
mod results;
mod sentences;
mod sizes;
mod trials;

use config::Config;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Msg, Named, Panel};
use machines::Kind;
use pictures::Links;
use serde_json::Value;
use trials::Trials;

pub const LAB: Lab = Lab {
    name: "compare",
    examples: &[
        ("daxpy", &[]),
        ("short", &[("problem", "add"), ("n", "8")]),
        ("sum", &[("problem", "sum")]),
        ("matmul", &[("problem", "matmul")]),
    ],
    declare: |fields| setup::<Comparison>(config::declare(fields)),
};

struct Comparison {
    trials: Trials,
    links: Links,
}

impl Model for Comparison {
    type Config = Config;
    type Machine = Counter;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let trials = Trials::new(config, previous.map(|previous| &previous.trials));
        let links =
            |kind: &Kind| [kind.parallel(), kind.serial()].map(|runner| trials.link(runner));
        Ok(Self {
            links: Kind::ALL.iter().map(links).collect(),
            trials,
        })
    }

    fn prepare(&mut self) -> Option<f32> {
        self.trials.advance()
    }

    fn start(&self) -> Counter {
        Counter::up_to(Kind::ALL.len() as u32 + 1)
    }

    fn results(&self, _: &Counter) -> Value {
        results::results(&self.trials, &self.links)
    }
}

impl View for Comparison {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        sentences::narration(&self.trials, now.at)
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        vec![pictures::scoreboard(&self.trials, &self.links, now.at)]
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        let mut panels = vec![pictures::programs(&self.trials, &self.links)];
        panels.extend(sizes::panels(&self.trials));
        panels.push(sentences::working(&self.trials));
        panels
    }
}
