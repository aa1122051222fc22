//! A word travels between two nodes, in two networks side by side.

mod config;
mod findings;
mod side;
mod trace;
mod working;

use config::Config;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, object, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Diagnostic, Msg, Panel, Tone, msg};
use serde_json::Value;
use side::Side;

pub const LAB: Lab = Lab {
    name: "routing",
    examples: &[
        ("pu0-pu36", &[]),
        (
            "own-route",
            &[("trace", "0 63 55 47 39 38 37 36"), ("tool", "trace")],
        ),
        ("torus", &[("beside", "torus")]),
        ("corners", &[("to", "63")]),
        (
            "detour",
            &[
                ("nodes", "16"),
                ("from", "5"),
                ("to", "6"),
                ("cuts", "5-6"),
                ("tool", "cut"),
            ],
        ),
        (
            "ring",
            &[
                ("topology", "ring"),
                ("nodes", "16"),
                ("from", "2"),
                ("to", "13"),
            ],
        ),
        (
            "hypercube",
            &[
                ("topology", "hypercube"),
                ("nodes", "16"),
                ("from", "6"),
                ("to", "13"),
            ],
        ),
        ("pm2i", &[("topology", "pm2i"), ("nodes", "8"), ("to", "3")]),
        (
            "shuffle-exchange",
            &[
                ("topology", "shuffle-exchange"),
                ("nodes", "32"),
                ("from", "5"),
                ("to", "7"),
            ],
        ),
        ("large", &[("nodes", "4096"), ("to", "2080")]),
    ],
    declare: |fields| setup::<Routing>(config::declare(fields)),
};

struct Routing {
    config: Config,
    /// The user's network, then the one beside it, if any.
    sides: Vec<Side>,
}

impl Model for Routing {
    type Config = Config;
    type Machine = Counter;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let known = previous.map_or(&[][..], |lab| &lab.sides);
        let tones = [Tone::Main, Tone::Beside];
        let sides = config
            .networks
            .iter()
            .zip(tones)
            .map(|(choice, tone)| Side::new(&config, choice, tone, known));
        Ok(Self {
            sides: sides.collect::<Result<_, Diagnostic>>()?,
            config,
        })
    }

    fn prepare(&mut self) -> Option<f32> {
        let worked = self
            .sides
            .iter_mut()
            .any(|side| side.census.advance(&side.graph));
        let done: f32 = self.sides.iter().map(|side| side.census.progress()).sum();
        worked.then(|| done / self.sides.len() as f32)
    }

    fn start(&self) -> Counter {
        Counter::up_to(
            self.sides
                .iter()
                .filter_map(|side| side.paths.distance())
                .max()
                .unwrap_or(0)
                .into(),
        )
    }

    fn results(&self, _: &Counter) -> Value {
        let mut results = self.sides[0].results(&self.config);
        results.push((
            "beside",
            self.sides
                .get(1)
                .map(|side| object(side.results(&self.config)))
                .into(),
        ));
        object(results)
    }
}

impl View for Routing {
    fn opening_step(&self, _: &Counter) -> u64 {
        0
    }

    fn narration(&self, now: &Counter) -> Vec<Msg> {
        let Config { from, to, .. } = self.config;
        match now.at {
            0 if from == to => vec![msg!("routing.say.same", from)],
            0 if self.sides.iter().any(|side| !side.route.is_empty()) => {
                vec![msg!("routing.say.start", from, to)]
            }
            step => self
                .sides
                .iter()
                .map(|side| side.narration(step as usize, to))
                .collect(),
        }
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        let farthest = self
            .sides
            .iter()
            .map(|side| side.paths.farthest())
            .max()
            .unwrap_or(0);
        self.sides
            .iter()
            .map(|side| side.picture(&self.config, now.at, farthest))
            .collect()
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        findings::panels(&self.config, &self.sides)
    }
}
