//! The `routing` lab: a word travels between two nodes, in two networks side by side.
//!
//! A step is one hop. The routes are found when the lab is built, so its machine only counts.

mod config;
mod findings;
mod lists;
mod narration;
mod picture;
mod side;
mod trace;
mod working;

use config::Config;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::Opening;
use lockstep_lab::{Concealed, Lab, Model, Refusal, View, figures, object, or_dash, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Figure, Msg, Panel, Tone};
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
        let mut sides = Vec::new();
        for (choice, tone) in config.networks.iter().zip([Tone::Main, Tone::Beside]) {
            sides.push(Side::new(&config, choice, tone, known)?);
        }
        Ok(Self { config, sides })
    }

    /// Takes the census of each network, a batch of searches at a time.
    fn prepare(&mut self) -> Option<f32> {
        let mut sides = self.sides.iter_mut();
        if !sides.any(|side| side.census.advance(&side.graph)) {
            return None;
        }
        let done: f32 = self.sides.iter().map(|side| side.census.progress()).sum();
        Some(done / self.sides.len() as f32)
    }

    fn start(&self) -> Counter {
        let distances = self.sides.iter().filter_map(|side| side.paths.distance());
        Counter::up_to(distances.max().unwrap_or(0).into())
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        let side = &self.sides[0];
        figures(vec![
            ("distance", or_dash(side.paths.distance())),
            ("diameter", or_dash(side.census.diameter())),
            ("mean-distance", or_dash(side.census.mean_distance())),
            ("degree", side.graph.degree().into()),
        ])
    }

    fn results(&self, _: &Counter) -> Value {
        let results_of = |side: &Side| side.results(&self.config);
        let mut results = results_of(&self.sides[0]);
        let beside = self.sides.get(1).map(results_of).map(object);
        results.push(("beside", beside.into()));
        object(results)
    }
}

impl View for Routing {
    const SPOILERS: &[&str] = &["routing.say.hop"];

    /// The lab opens with the word halfway along the first network's route.
    fn opening(&self, _: &Counter) -> Opening {
        let distance = self.sides[0].paths.distance().unwrap_or(0);
        Opening::at(distance.div_ceil(2).into())
    }

    fn narration(&self, now: &Counter) -> Vec<Msg> {
        narration::sentences(&self.config, &self.sides, now.at as usize)
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        picture::panels(&self.config, &self.sides, now.at)
    }

    /// The notes count the shortest paths.
    fn conceal(&self, _: &Counter, step: &mut Concealed) {
        for panel in &mut step.pictures {
            panel.notes.clear();
        }
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        findings::panels(&self.config, &self.sides)
    }
}
