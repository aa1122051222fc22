//! The lab's model. All its work is done before the first step, and a step only counts.

use super::config::Config;
use super::machines::{Kind, Runner};
use super::recipe::Recipe;
use super::results;
use super::trials::Trials;
use lockstep_lab::{Model, Refusal, or_dash};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Figure, Named, msg};
use serde_json::Value;

pub struct Comparison {
    pub trials: Trials,
    /// The links of each machine, in the order of [`Kind::ALL`].
    pub links: Vec<Links>,
}

/// The links that open a machine's two runs in its own lab, at the chosen size.
pub struct Links {
    pub kind: Kind,
    pub parallel: String,
    pub serial: String,
}

impl Links {
    fn new(kind: Kind, config: &Config) -> Self {
        let link = |runner: Runner| Recipe::new(runner, &config.settings, config.n).link();
        Self {
            kind,
            parallel: link(kind.parallel()),
            serial: link(kind.serial()),
        }
    }
}

impl Model for Comparison {
    type Config = Config;
    type Machine = Counter;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let links = Kind::ALL.iter().map(|&kind| Links::new(kind, &config));
        Ok(Self {
            links: links.collect(),
            trials: Trials::new(config, previous.map(|previous| &previous.trials)),
        })
    }

    fn prepare(&mut self) -> Option<f32> {
        self.trials.advance()
    }

    /// There is a step for each machine, and then one that sums up.
    fn start(&self) -> Counter {
        Counter::up_to(Kind::ALL.len() as u32 + 1)
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        let mut figures = Vec::new();
        let mut greatest = 0.0;
        for &Links { kind, .. } in &self.links {
            let speedup = self.trials.score(kind).map(|score| score.speedup());
            greatest = speedup.unwrap_or(0.0).max(greatest);
            let label = msg!("pin.figure.speedup-of", machine = kind.label());
            figures.push(Figure::new(or_dash(speedup), label));
        }
        let main = Figure::new(greatest, msg!("pin.figure.greatest-speedup"));
        figures.insert(0, main);
        figures
    }

    fn results(&self, _: &Counter) -> Value {
        results::results(self)
    }
}
