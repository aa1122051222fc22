//! The comparator network, read off the run: an interchange only carries wires past each other.

use super::{Sorting, progress};
use lockstep_protocol::schematics::sorting::{Comparators, Layer, Picture};
use lockstep_protocol::{Panel, Width, msg};
use lockstep_sorting::{Move, Sorter};

const MOST_WIRES: usize = 32;

pub fn is_drawn(model: &Sorting) -> bool {
    model.config.algorithm.sorts() && !model.is_mesh() && model.pes() <= MOST_WIRES
}

pub fn panel(model: &Sorting, now: &Sorter) -> Option<Panel> {
    if !is_drawn(model) {
        return None;
    }
    let mut wire_at: Vec<u8> = (0..model.pes() as u8).collect();
    let mut layers = Vec::new();
    for machine in &model.trace[1..] {
        let (latest, step) = (machine.latest_move()?, machine.steps);
        let pairs = latest.pairs(model.plan.shape);
        if let Move::Interchange(_) = latest {
            pairs
                .into_iter()
                .for_each(|(one, other)| wire_at.swap(one, other));
        } else if latest.cost().compare > 0 {
            let values = model.values_at(step);
            let mut outputs = values.clone();
            wire_at
                .iter()
                .zip(values)
                .for_each(|(&wire, value)| outputs[usize::from(wire)] = value);
            let comparators = pairs
                .into_iter()
                .map(|(low, high)| (wire_at[low], wire_at[high]))
                .collect();
            layers.push(Layer {
                comparators,
                outputs,
                progress: progress(Some(step - 1), step, now),
                step,
            });
        }
    }
    let comparators: usize = layers.iter().map(|layer| layer.comparators.len()).sum();
    let size = msg!("sort.network.size", comparators, layers = layers.len());
    let picture = Picture::Comparators(Comparators {
        inputs: model.values_at(0),
        layers,
    });
    Some(Panel {
        notes: vec![size.into()],
        ..Panel::new("network", msg!("sort.network"), Width::Half, picture.into())
    })
}
