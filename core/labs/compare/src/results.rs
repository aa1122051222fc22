//! What the API returns.

use super::crossovers;
use super::model::{Comparison, Links};
use super::trials::Trials;
use lockstep_lab::object;
use lockstep_protocol::Named;
use serde_json::Value;

pub fn results(comparison: &Comparison) -> Value {
    let trials = &comparison.trials;
    let mut machines = Vec::new();
    for links in &comparison.links {
        machines.push((links.kind.name(), figures(trials, links)));
    }
    object(vec![
        ("answer", trials.answer(trials.config.n).into()),
        ("agrees", trials.first_disagreement().is_none().into()),
        ("sizes", trials.config.sizes.as_slice().into()),
        ("machines", object(machines)),
    ])
}

/// One machine's figures, or null if it did not finish.
fn figures(trials: &Trials, links: &Links) -> Value {
    let kind = links.kind;
    let Some(score) = trials.score(kind) else {
        return Value::Null;
    };
    let sizes = trials.config.sizes.iter();
    let speedups = sizes.map(|&n| trials.speedup_at(kind, n));
    let mut overtakes = Vec::new();
    for crossover in crossovers::overtaken(trials, kind) {
        overtakes.push((crossover.other.name(), crossover.n.into()));
    }
    object(vec![
        ("processors", score.processors.into()),
        ("instructions", score.parallel.instructions.into()),
        ("cycles", score.parallel.cycles.into()),
        ("serial_cycles", score.serial.cycles.into()),
        ("work", score.work().into()),
        ("speedup", score.speedup().into()),
        ("efficiency", score.efficiency().into()),
        ("speedups", speedups.collect()),
        ("gains_from", crossovers::gains_from(trials, kind).into()),
        ("overtakes", object(overtakes)),
        ("link", links.parallel.as_str().into()),
        ("serial_link", links.serial.as_str().into()),
    ])
}
