//! What a step did, and why.

use super::{Sorting, phases};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};
use lockstep_sorting::{Kind, Move, Sorter};

pub fn sentences(model: &Sorting, now: &Sorter) -> Vec<Msg> {
    let Some((phase, index)) = model.plan.locate(now.steps) else {
        return vec![opening(model)];
    };
    let said = match phase.move_at(index) {
        Move::Spread => msg!("sort.say.spread"),
        Move::Hop {
            distance,
            away,
            homewards: false,
        } => msg!("sort.say.outwards", distance, away),
        Move::Hop { distance, away, .. } => {
            msg!("sort.say.homewards", distance, hop = distance - away)
        }
        Move::Meet { merge, .. } if merge == model.pes() => msg!("sort.say.last-meeting"),
        _ => phases::describe("sort.say", model, phase),
    };
    // A shuffle on its own has a phase for each of its rounds.
    let rounds = if matches!(phase.kind, Kind::Shuffle | Kind::Unshuffle) {
        phase.width / 2 - 1
    } else {
        phase.moves.len()
    };
    let said = said
        .with("round", index + 1)
        .with("rounds", rounds)
        .with("count", now.exchanged);
    let mut sentences = vec![said];
    if now.halted() && model.config.algorithm.sorts() {
        sentences.push(if model.is_mesh() {
            msg!("sort.say.snake-sorted")
        } else {
            msg!("sort.say.sorted")
        });
    }
    sentences
}

fn opening(model: &Sorting) -> Msg {
    let shape = model.plan.shape;
    let message = match (model.is_mesh(), model.loaded.only_merge) {
        (true, true) => msg!("sort.say.mesh-halves"),
        (true, false) => msg!("sort.say.mesh"),
        (false, true) => msg!("sort.say.line-halves"),
        (false, false) => msg!("sort.say.line"),
    };
    message
        .with("rows", shape.rows)
        .with("columns", shape.columns)
}
