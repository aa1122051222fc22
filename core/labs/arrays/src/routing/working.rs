//! The derivation of a distance, as a student would write it.

use super::config::Config;
use super::side::{Side, signed};
use lockstep_lab::joined;
use lockstep_parts::paths::Paths;
use lockstep_parts::topology::{Move, Topology};
use lockstep_protocol::{Msg, Node, msg};

pub fn lines(side: &Side, config: &Config) -> Vec<Msg> {
    let Config { from, to, .. } = *config;
    if from == to {
        return vec![msg!("routing.say.same", from)];
    }
    let wiring = side.graph.wiring;
    let route = Paths::new(&side.intact, from, to).nth(&side.intact, 0);
    let moves: Vec<Move> = route
        .windows(2)
        .filter_map(|hop| side.hop(hop[0], hop[1]))
        .collect();
    let binary = |node: Node| format!("{node:00$b}", wiring.bits() as usize);

    let distance = match wiring.topology {
        Topology::Illiac | Topology::Ring | Topology::Pm2i => {
            offsets(&moves).with("nodes", wiring.nodes)
        }
        Topology::Line => msg!("routing.work.line"),
        Topology::Mesh | Topology::Torus => grid(side, config),
        Topology::Hypercube => {
            msg!(
                "routing.work.cube",
                a = binary(from),
                b = binary(to),
                xor = binary(from ^ to)
            )
        }
        Topology::ShuffleExchange => {
            msg!(
                "routing.work.shuffle",
                chain = joined(route.iter().map(|&node| binary(node)), " → ")
            )
        }
    };
    let mut lines = vec![
        distance
            .with("from", from)
            .with("to", to)
            .with("steps", moves.len()),
    ];
    if side.graph.cuts.is_empty() {
        lines.extend(orderings(&moves, side));
    } else {
        let detour = match side.paths.distance().map(usize::from) {
            None => msg!("routing.cut-off"),
            Some(steps) if steps == moves.len() => {
                msg!("routing.work.no-detour", steps, count = side.count())
            }
            Some(steps) => msg!("routing.work.detour", steps, extra = steps - moves.len()),
        };
        lines.push(detour);
    }
    lines
}

/// Each kind of move with the times that it is made.
fn tally(moves: &[Move]) -> Vec<(Move, u32)> {
    let mut tally: Vec<(Move, u32)> = Vec::new();
    for &step in moves {
        match tally.iter_mut().find(|(known, _)| *known == step) {
            Some((_, times)) => *times += 1,
            None => tally.push((step, 1)),
        }
    }
    tally
}

fn offsets(moves: &[Move]) -> Msg {
    let offset = |step: Move| {
        if let Move::Offset(offset) = step {
            offset
        } else {
            0
        }
    };
    let tally = tally(moves);
    let terms = tally
        .iter()
        .map(|&(step, times)| format!("{times} × ({})", signed(offset(step))));
    let net: i32 = moves.iter().map(|&step| offset(step)).sum();
    msg!("routing.work.offsets", net, terms = joined(terms, " + "))
}

fn grid(side: &Side, config: &Config) -> Msg {
    let length = side.graph.wiring.side;
    let place = |node: Node| (u32::from(node) / length, u32::from(node) % length);
    let ((row_a, column_a), (row_b, column_b)) = (place(config.from), place(config.to));
    let term = |a: u32, b: u32| match side.graph.wiring.topology {
        Topology::Torus => format!("min({0}, {length} − {0})", a.abs_diff(b)),
        _ => format!("|{b} − {a}|"),
    };
    let terms = format!("{} + {}", term(row_a, row_b), term(column_a, column_b));
    msg!("routing.work.grid", row_a, column_a, row_b, column_b, terms)
}

/// The count of shortest paths, where it is just the number of orders of one set of moves.
fn orderings(moves: &[Move], side: &Side) -> Option<Msg> {
    let tally = tally(moves);
    let (mut orders, mut placed) = (1.0, 0.0);
    for nth in tally.iter().flat_map(|&(_, times)| 1..=times) {
        placed += 1.0;
        orders *= placed / f64::from(nth);
    }
    let commute = side.graph.wiring.topology != Topology::ShuffleExchange;
    let explains =
        commute && tally.len() > 1 && (orders / side.paths.count() as f64 - 1.0).abs() < 1e-9;
    let repeats = joined(
        tally
            .iter()
            .filter(|(_, times)| *times > 1)
            .map(|(_, times)| format!("{times}!")),
        " × ",
    );
    let formula = format!("{}!", moves.len())
        + &if repeats.is_empty() {
            repeats
        } else {
            format!(" / ({repeats})")
        };
    explains.then(|| msg!("routing.work.orders", formula, count = side.count()))
}
