//! Sorting on a line or a mesh of PEs, with every routing step and compare step counted.

mod array;
mod charts;
mod config;
mod loading;
mod narration;
mod network;
mod phases;
mod snapshots;
mod sorted;
mod working;

use config::Config;
use loading::Loaded;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Opening};
use lockstep_lab::{Lab, Model, Refusal, View, figures, object, or_dash, setup};
use lockstep_parts::Machine;
use lockstep_protocol::sorting::Progress;
use lockstep_protocol::{Figure, Msg, Panel, Stride, number, sorting};
use lockstep_sorting::{Algorithm, Key, Plan, Ranks, Sorter, Tally};
use serde_json::Value;
use std::rc::Rc;

const MESH: (&str, &str) = ("algorithm", "mesh");
const ARTICLE_VALUES: (&str, &str) = ("values", "8 1 2 4 6 7 5 3");

pub const LAB: Lab = Lab {
    name: "sort",
    examples: &[
        ("batcher-merge", &[]),
        ("batcher-sort", &[ARTICLE_VALUES]),
        (
            "shuffle",
            &[("algorithm", "shuffle"), ("values", "0 1 4 5 2 3 6 7")],
        ),
        (
            "odd-even",
            &[("algorithm", "odd-even"), ("values", "6 5 4 3 2 1")],
        ),
        ("two-columns", &[MESH, ("values", "1 0 / 3 2 / 4 5 / 6 7")]),
        (
            "mesh-merge",
            &[
                MESH,
                ("values", "2 4 0 1 / 8 5 6 3 / 10 13 7 9 / 15 14 12 11"),
            ],
        ),
        ("mesh-sort", &[MESH, ("n", "64")]),
        ("bitonic", &[("algorithm", "bitonic"), ARTICLE_VALUES]),
        ("long-line", &[("algorithm", "odd-even"), ("n", "256")]),
        ("large", &[MESH, ("n", "4096")]),
    ],
    declare: |fields| setup::<Sorting>(config::declare(fields)),
};

/// Up to this many PEs, the model keeps the machine at every step, and values are seen to move.
const MOST_TRACED: usize = 256;
/// Up to this many PEs, values are written out.
const MOST_LISTED: usize = 64;

struct Sorting {
    config: Config,
    ranks: Ranks,
    loaded: Loaded,
    plan: Rc<Plan>,
    /// The machine before the first step and after each. It is empty for a large machine.
    trace: Vec<Sorter>,
}

impl Sorting {
    fn pes(&self) -> usize {
        self.plan.shape.pes()
    }

    fn is_mesh(&self) -> bool {
        self.config.algorithm == Algorithm::Mesh
    }

    fn value(&self, key: Key) -> sorting::Value {
        sorting::Value {
            number: self.ranks.value(key),
            level: self.ranks.level(key),
        }
    }

    fn values_at(&self, step: u32) -> Vec<sorting::Value> {
        self.trace[step as usize]
            .keys()
            .into_iter()
            .map(|key| self.value(key))
            .collect()
    }

    /// The values of `keys` as text, with ∞ for padding.
    fn list(&self, keys: &[Key]) -> String {
        let text = |&key: &Key| {
            self.ranks
                .value(key)
                .map_or("∞".to_owned(), number::as_typed)
        };
        keys.iter().map(text).collect::<Vec<_>>().join(" ")
    }

    /// The keys in snake order, without the padding.
    fn output(&self, end: &Sorter) -> Vec<Key> {
        let keys = end.keys();
        let shape = self.plan.shape;
        let pes = shape.snake(0, shape.columns).take(self.config.values.len());
        pes.map(|pe| keys[pe]).collect()
    }

    /// The time that `tally` takes, in compare steps.
    fn time(&self, tally: Tally) -> f64 {
        f64::from(tally.routing) * self.config.routing_time + f64::from(tally.compare)
    }

    /// The most comparisons that one processor needs to merge `count` values, or to merge sort
    /// them.
    fn serial_time(&self, count: usize) -> f64 {
        if self.loaded.only_merge {
            return (count - 1) as f64;
        }
        let power = count.next_power_of_two();
        (count * power.ilog2() as usize + 1 - power) as f64
    }

    fn speedup(&self, end: &Sorter) -> f64 {
        self.serial_time(self.config.values.len()) / self.time(end.tally)
    }
}

/// Where the run stands in relation to something that takes the steps from `first` to `last`.
fn progress(first: u32, last: u32, now: &Sorter) -> Progress {
    if now.steps > last {
        Progress::Done
    } else if now.steps >= first {
        Progress::Current
    } else {
        Progress::Ahead
    }
}

fn with_tally(message: Msg, tally: Tally) -> Msg {
    message
        .with("routing", tally.routing)
        .with("compare", tally.compare)
}

impl Model for Sorting {
    type Config = Config;
    type Machine = Sorter;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let (ranks, keys) = Ranks::of(&config.values);
        let loaded = loading::load(&config, &keys, &ranks)?;
        let plan = Rc::new(Plan::new(config.algorithm, loaded.shape, loaded.only_merge));
        let mut model = Self {
            config,
            ranks,
            loaded,
            plan,
            trace: Vec::new(),
        };
        if model.pes() <= MOST_TRACED {
            let mut machine = model.start();
            model.trace.push(machine.clone());
            while !machine.halted() {
                machine.step();
                model.trace.push(machine.clone());
            }
        }
        Ok(model)
    }

    fn start(&self) -> Sorter {
        Sorter::new(self.plan.clone(), self.loaded.keys.clone())
    }

    fn figures(&self, end: &Sorter) -> Vec<Figure> {
        let speedup = self.config.algorithm.sorts().then(|| self.speedup(end));
        figures(vec![
            ("routing-steps", end.tally.routing.into()),
            ("compare-steps", end.tally.compare.into()),
            ("speedup", or_dash(speedup)),
        ])
    }

    fn results(&self, end: &Sorter) -> Value {
        let shape = self.plan.shape;
        let sorts = self.config.algorithm.sorts();
        let list = |keys: &[Key]| {
            keys.iter()
                .map(|&key| self.ranks.value(key))
                .collect::<Value>()
        };
        let task = if self.loaded.only_merge {
            "merge"
        } else {
            "sort"
        };
        let speedup = self.speedup(end);
        let grid = if self.is_mesh() {
            end.keys().chunks(shape.columns).map(list).collect()
        } else {
            Value::Null
        };
        object(vec![
            ("output", list(&self.output(end))),
            ("routing_steps", end.tally.routing.into()),
            ("compare_steps", end.tally.compare.into()),
            ("task", sorts.then_some(task).into()),
            ("rows", shape.rows.into()),
            ("columns", shape.columns.into()),
            ("grid", grid),
            ("last_exchange", end.last_exchange.into()),
            ("speedup", sorts.then_some(speedup).into()),
        ])
    }
}

impl View for Sorting {
    /// The lab opens in the second half of the run, where the order has begun to show.
    fn opening(&self, end: &Sorter) -> Opening {
        let steps = u64::from(end.steps);
        Opening {
            among: steps.div_ceil(2)..steps,
            otherwise: steps.div_ceil(2),
        }
    }

    /// A comparison shows more than a move, and the more pairs it exchanges the better.
    fn interest(&self, now: &Sorter, _: &Sorter) -> Interest {
        const MOVES: u8 = 1;
        const COMPARES: u8 = 2;
        if now.exchanged == 0 {
            return Interest::NONE;
        }
        let latest = now.latest_move();
        let compares = latest.is_some_and(|latest| latest.cost().compare > 0);
        Interest {
            kind: if compares { COMPARES } else { MOVES },
            degree: now.exchanged.into(),
        }
    }

    fn narration(&self, now: &Sorter) -> Vec<Msg> {
        narration::sentences(self, now)
    }

    fn strides(&self, now: &Sorter) -> Vec<Stride> {
        phases::strides(self, now)
    }

    fn pictures(&self, now: &Sorter, end: &Sorter, _: &Lens) -> Vec<Panel> {
        let mut panels = vec![array::panel(self, now, end)];
        panels.extend(network::panel(self, now));
        panels.extend(snapshots::panels(self, now));
        panels
    }

    fn findings(&self, end: &Sorter) -> Vec<Panel> {
        let mut panels = vec![working::panel(self, end)];
        panels.extend(phases::table(self));
        panels.extend(sorted::panel(self, end));
        // A shuffle has no second picture, so its table goes beside the machine.
        if !self.config.algorithm.sorts() {
            panels.reverse();
        }
        panels.extend(charts::panels(self, end));
        panels
    }
}
