//! What the last hop did in each network.

use super::config::Config;
use super::side::Side;
use lockstep_parts::topology::Move;
use lockstep_protocol::{Msg, Node, msg};

pub fn sentences(config: &Config, sides: &[Side], step: usize) -> Vec<Msg> {
    let Config { from, to, .. } = *config;
    if step == 0 && from == to {
        return vec![msg!("routing.say.same", from)];
    }
    if step == 0 && sides.iter().any(|side| !side.route.is_empty()) {
        return vec![msg!("routing.say.start", from, to)];
    }
    let sentence = |side: &Side| hop(side, step, to).with("network", side.name());
    sides.iter().map(sentence).collect()
}

fn hop(side: &Side, step: usize, goal: Node) -> Msg {
    if side.route.is_empty() {
        return msg!("routing.say.unreachable", to = goal);
    }
    let steps = side.route.len() - 1;
    if !(1..=steps).contains(&step) {
        return msg!("routing.say.waiting", steps);
    }
    let from = side.route[step - 1];
    let to = side.route[step];
    let message = if step == steps {
        msg!("routing.say.arrive")
    } else {
        msg!("routing.say.hop", left = steps - step)
    };
    let way = side.hop(from, to).map_or(Msg::plain(""), move_name);
    message.with("from", from).with("to", to).with("move", way)
}

pub fn signed(offset: i32) -> String {
    let sign = if offset < 0 { '−' } else { '+' };
    format!("{sign}{}", offset.unsigned_abs())
}

fn move_name(step: Move) -> Msg {
    match step {
        Move::Offset(offset) => Msg::plain(signed(offset)),
        Move::Across(1) => msg!("routing.move.east"),
        Move::Across(_) => msg!("routing.move.west"),
        Move::Down(1) => msg!("routing.move.south"),
        Move::Down(_) => msg!("routing.move.north"),
        Move::Cube(bit) => msg!("routing.move.cube", bit),
        Move::Shuffle => msg!("routing.move.shuffle"),
        Move::Exchange => msg!("routing.move.exchange"),
    }
}
