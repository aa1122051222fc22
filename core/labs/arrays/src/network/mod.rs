//! The `network` lab: interconnection functions and their compositions. A step applies one
//! function.

pub(crate) mod config;
pub(crate) mod expression;
mod findings;
mod names;
mod narration;
pub(crate) mod notation;
pub(crate) mod pictures;
mod scanner;

use config::Config;
use expression::Subscripts;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, figures, object, setup};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{Figure, Msg, Panel};
use lockstep_switching::functions::{self, Function};
use serde_json::Value;
pub const LAB: Lab = Lab {
    name: "network",
    examples: &[
        ("cube-shuffle", &[]),
        ("book", &[("nodes", "32"), ("apply", "σ(Cube0(18))")]),
        (
            "cube",
            &[("nodes", "8"), ("apply", "cube1"), ("input", "5")],
        ),
        ("pm2i", &[("apply", "PM2+3")]),
        (
            "shuffles",
            &[
                ("nodes", "8"),
                ("apply", "shuffle shuffle shuffle"),
                ("input", "3"),
            ],
        ),
        ("butterfly-reverse", &[("apply", "butterfly reverse")]),
        (
            "sub-super",
            &[("apply", "subshuffle3 supershuffle3"), ("input", "6")],
        ),
        ("shift", &[("apply", "shift+1 mod 4"), ("input", "7")]),
        ("groups", &[("apply", "flip4 flip8 flip16")]),
    ],
    declare: |fields| setup::<Composition>(config::declare(fields)),
};

pub(crate) struct Composition {
    bits: u32,
    /// The functions, in the order in which they apply.
    functions: Vec<Function>,
    subscripts: Subscripts,
    input: u32,
    /// Where each line ends up.
    mapping: Vec<u32>,
}

impl Composition {
    fn name(&self, function: Function) -> String {
        names::written(function, self.bits, self.subscripts)
    }

    /// The whole composition applied to `argument`, as in σ(Cube₀(x)).
    fn formula(&self, argument: &str) -> String {
        let names = self.functions.iter().map(|&function| self.name(function));
        names::nested(names, argument)
    }

    /// Where a word is at the start, and after each function.
    fn way(&self, mut line: u32) -> Vec<u32> {
        let mut way = vec![line];
        for function in &self.functions {
            line = function.apply(line, self.bits);
            way.push(line);
        }
        way
    }

    fn output(&self) -> u32 {
        self.mapping[self.input as usize]
    }
}

impl Model for Composition {
    type Config = Config;
    type Machine = Counter;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(Self {
            mapping: functions::mapping(&config.functions, config.bits),
            bits: config.bits,
            functions: config.functions,
            subscripts: config.subscripts,
            input: config.input,
        })
    }
    fn start(&self) -> Counter {
        Counter::up_to(self.functions.len() as u32)
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        let moved = (0..).zip(&self.mapping).filter(|(from, to)| from != *to);
        figures(vec![
            ("moved", moved.count().into()),
            (
                "permutation-cycles",
                functions::cycles(&self.mapping).len().into(),
            ),
            ("destination", self.output().to_string().into()),
        ])
    }

    fn results(&self, _: &Counter) -> Value {
        object(vec![
            ("mapping", self.mapping.as_slice().into()),
            ("inverse", functions::inverse(&self.mapping).into()),
            ("cycles", functions::cycles(&self.mapping).into()),
            ("input", self.input.into()),
            ("output", self.output().into()),
        ])
    }
}

impl View for Composition {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        vec![narration::sentence(self, now.at as usize)]
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        vec![pictures::wires(self, now.at), pictures::bits(self, now.at)]
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        vec![findings::working(self), findings::table(self)]
    }
}
