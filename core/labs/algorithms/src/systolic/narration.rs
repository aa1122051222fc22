//! What a step did: the cell that is furthest on, and why others are idle.

use super::Systolic;
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, Named, msg, number};
use lockstep_systolic::Array;

pub fn say(model: &Systolic, now: &Array) -> Vec<Msg> {
    if now.step == 0 {
        return vec![Msg::within("systolic.say.start", model.design.name())];
    }
    let mut sentences = vec![meeting(model, now).unwrap_or_else(|| msg!("systolic.say.passing"))];
    let mut finished = now.just_finished().iter();
    if let Some(unchanged) = finished.find(|result| !now.is_busy(result.cell.map(usize::from))) {
        let result = model.equation(&unchanged.sum);
        sentences.push(msg!("systolic.say.unchanged", result));
    }
    sentences.push(idleness(now));
    sentences
}

/// A cell is idle because the data has not reached it yet, or has already passed it.
fn idleness(now: &Array) -> Msg {
    if now.halted() {
        return msg!("systolic.say.done");
    }
    let waiting = now.unreached();
    let passed = now.cell_count() - now.busy - waiting;
    match (waiting, passed) {
        (0, 0) => msg!("systolic.say.full"),
        (_, 0) => msg!("systolic.say.filling", waiting),
        (0, _) => msg!("systolic.say.draining", passed),
        _ => msg!("systolic.say.crossing", waiting, passed),
    }
}

/// What the busy cell with the most complete sum did, if any cell was busy.
fn meeting(model: &Systolic, now: &Array) -> Option<Msg> {
    let busy = now.cells().filter(|&cell| now.is_busy(cell));
    let (cell, sum) = busy
        .filter_map(|cell| Some((cell, now.sums.at(cell)?)))
        .max_by_key(|&(cell, sum)| (now.holds_result(cell), sum.terms))?;
    let [_, product] = sum.first_and_last()?;
    let algebra = &model.algebra;
    let factor = |input: usize| {
        if algebra.has_symbols {
            algebra.factor(input, product[input])
        } else {
            model.names[input].entry(product[input])
        }
    };
    let mut working = algebra.brief(sum);
    if !algebra.has_symbols {
        let before = number::data(sum.before);
        working = format!("{before} + {} = {working}", algebra.product(product));
    }
    let message = if now.holds_result(cell) {
        msg!("systolic.say.finishes")
    } else {
        msg!("systolic.say.meets")
    };
    let message = message
        .with("cell", model.cell_name(cell))
        .with("name", model.sum_name(sum))
        .with("x", factor(0))
        .with("y", factor(1))
        .with("working", working);
    Some(message)
}
