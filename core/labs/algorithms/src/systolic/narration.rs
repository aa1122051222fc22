//! What a step did: the cell that is furthest on, and why others are idle.

use super::Systolic;
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, Named, msg, number};
use lockstep_systolic::Array;

pub fn say(model: &Systolic, now: &Array) -> Vec<Msg> {
    if now.step == 0 {
        return vec![Msg::within("systolic.say.start", model.design.name())];
    }
    let (waiting, busy) = (now.unreached(), now.busy);
    let idle = match (waiting, now.cell_count() - busy - waiting) {
        _ if now.halted() => msg!("systolic.say.done"),
        (0, 0) => msg!("systolic.say.full"),
        (_, 0) => msg!("systolic.say.filling", waiting),
        (0, passed) => msg!("systolic.say.draining", passed),
        (_, passed) => msg!("systolic.say.crossing", waiting, passed),
    };
    let unchanged = now
        .just_finished()
        .iter()
        .find(|result| !now.is_busy(result.cell.map(usize::from)));
    let unchanged = unchanged.map(|result| {
        msg!(
            "systolic.say.unchanged",
            result = model.equation(&result.sum)
        )
    });
    let met = meeting(model, now).unwrap_or_else(|| msg!("systolic.say.passing"));
    [met].into_iter().chain(unchanged).chain([idle]).collect()
}

fn meeting(model: &Systolic, now: &Array) -> Option<Msg> {
    let busy = now.cells().filter(|&cell| now.is_busy(cell));
    let (cell, sum) = busy
        .filter_map(|cell| Some((cell, now.sums.at(cell)?)))
        .max_by_key(|&(cell, sum)| (now.holds_result(cell), sum.terms))?;
    let (algebra, [_, product]) = (&model.algebra, sum.first_and_last()?);
    let [x, y] = [0, 1].map(|input| match algebra.has_symbols {
        true => algebra.factor(input, product[input]),
        false => model.names[input].entry(product[input]),
    });
    let working = match algebra.has_symbols {
        true => algebra.brief(sum),
        false => {
            format!(
                "{} + {} = {}",
                number::data(sum.before),
                algebra.product(product),
                algebra.brief(sum)
            )
        }
    };
    let message = if now.holds_result(cell) {
        msg!("systolic.say.finishes")
    } else {
        msg!("systolic.say.meets")
    };
    let named = message
        .with("cell", model.cell_name(cell))
        .with("name", model.sum_name(sum));
    Some(named.with("x", x).with("y", y).with("working", working))
}
