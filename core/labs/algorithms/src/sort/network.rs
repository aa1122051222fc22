//! The comparator network, read off the run: an interchange only carries wires past each other.

use super::{Sorting, progress};
use lockstep_protocol::sorting::{Comparators, Layer};
use lockstep_protocol::{Body, Panel, Width, msg};
use lockstep_sorting::{Move, Pair, Sorter};

const MOST_WIRES: usize = 32;

pub fn is_drawn(model: &Sorting) -> bool {
    model.config.algorithm.sorts() && !model.is_mesh() && model.pes() <= MOST_WIRES
}

pub fn panel(model: &Sorting, now: &Sorter) -> Option<Panel> {
    if !is_drawn(model) {
        return None;
    }
    // The wire of the network whose value each PE holds.
    let mut wire_at: Vec<u8> = (0..model.pes() as u8).collect();
    let mut layers = Vec::new();
    for machine in &model.trace[1..] {
        let latest = machine.latest_move()?;
        let pairs = latest.pairs(model.plan.shape);
        if let Move::Interchange(_) = latest {
            for Pair { low, high } in pairs {
                wire_at.swap(low, high);
            }
        } else if latest.cost().compare > 0 {
            layers.push(layer(model, now, machine.steps, &pairs, &wire_at));
        }
    }
    let comparators: usize = layers.iter().map(|layer| layer.comparators.len()).sum();
    let size = msg!("sort.network.size", comparators, layers = layers.len());
    let picture = Body::Comparators(Comparators {
        inputs: model.values_at(0),
        layers,
    });
    Some(Panel {
        notes: vec![size.into()],
        ..Panel::new("network", msg!("sort.network"), Width::Half, picture)
    })
}

/// The comparisons of one step, with the value that they leave on each wire.
fn layer(model: &Sorting, now: &Sorter, step: u32, pairs: &[Pair], wire_at: &[u8]) -> Layer {
    let values = model.values_at(step);
    let mut outputs = values.clone();
    for (&wire, value) in wire_at.iter().zip(values) {
        outputs[usize::from(wire)] = value;
    }
    let comparator = |pair: &Pair| (wire_at[pair.low], wire_at[pair.high]);
    Layer {
        comparators: pairs.iter().map(comparator).collect(),
        outputs,
        progress: progress(step, step, now),
        step,
    }
}
