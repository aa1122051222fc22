//! The derivation of a distance, as a student would write it.

use super::config::Config;
use super::narration::signed;
use super::side::Side;
use lockstep_lab::joined;
use lockstep_parts::paths::Paths;
use lockstep_parts::topology::{Move, Topology};
use lockstep_protocol::{Msg, Node, msg};

pub fn lines(side: &Side, config: &Config) -> Vec<Msg> {
    let Config { from, to, .. } = *config;
    if from == to {
        return vec![msg!("routing.say.same", from)];
    }
    // The derivation is for the intact network. What the cuts change is said after it.
    let route = Paths::new(&side.intact, from, to).nth(&side.intact, 0);
    let hops = route.windows(2);
    let moves: Vec<Move> = hops.filter_map(|hop| side.hop(hop[0], hop[1])).collect();
    let distance = derivation(side, config, &route, &moves)
        .with("from", from)
        .with("to", to)
        .with("steps", moves.len());
    let mut lines = vec![distance];
    if side.graph.cuts.is_empty() {
        lines.extend(orderings(&moves, side));
    } else {
        lines.push(detour(side, moves.len()));
    }
    lines
}

fn derivation(side: &Side, config: &Config, route: &[Node], moves: &[Move]) -> Msg {
    let Config { from, to, .. } = *config;
    let wiring = side.graph.wiring;
    let width = wiring.bits() as usize;
    let binary = |node: Node| format!("{node:0width$b}");
    match wiring.topology {
        Topology::Illiac | Topology::Ring | Topology::Pm2i => {
            offsets(moves).with("nodes", wiring.nodes)
        }
        Topology::Line => msg!("routing.work.line"),
        Topology::Mesh | Topology::Torus => grid(side, config),
        Topology::Hypercube => msg!(
            "routing.work.cube",
            a = binary(from),
            b = binary(to),
            xor = binary(from ^ to)
        ),
        Topology::ShuffleExchange => {
            let chain = joined(route.iter().map(|&node| binary(node)), " → ");
            msg!("routing.work.shuffle", chain)
        }
    }
}

fn detour(side: &Side, intact_steps: usize) -> Msg {
    match side.paths.distance().map(usize::from) {
        None => msg!("routing.cut-off"),
        Some(steps) if steps == intact_steps => {
            msg!("routing.work.no-detour", steps, count = side.count())
        }
        Some(steps) => msg!("routing.work.detour", steps, extra = steps - intact_steps),
    }
}

/// One kind of move, and how often a route makes it.
struct Tally {
    step: Move,
    times: u32,
}

fn tally(moves: &[Move]) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    for &step in moves {
        match tallies.iter_mut().find(|tally| tally.step == step) {
            Some(tally) => tally.times += 1,
            None => tallies.push(Tally { step, times: 1 }),
        }
    }
    tallies
}

/// The route as a sum, such as 4 × (−1) + 3 × (−8).
fn offsets(moves: &[Move]) -> Msg {
    let offset = |step: Move| match step {
        Move::Offset(offset) => offset,
        _ => 0,
    };
    let term = |&Tally { step, times }: &Tally| format!("{times} × ({})", signed(offset(step)));
    let terms = joined(tally(moves).iter().map(term), " + ");
    let net: i32 = moves.iter().map(|&step| offset(step)).sum();
    msg!("routing.work.offsets", net, terms)
}

/// The distance as the rows apart plus the columns apart.
fn grid(side: &Side, config: &Config) -> Msg {
    let length = side.graph.wiring.side;
    let place = |node: Node| (u32::from(node) / length, u32::from(node) % length);
    let (row_a, column_a) = place(config.from);
    let (row_b, column_b) = place(config.to);
    let term = |a: u32, b: u32| match side.topology() {
        Topology::Torus => format!("min({0}, {length} − {0})", a.abs_diff(b)),
        _ => format!("|{b} − {a}|"),
    };
    let terms = format!("{} + {}", term(row_a, row_b), term(column_a, column_b));
    msg!("routing.work.grid", row_a, column_a, row_b, column_b, terms)
}

/// Explains the count of shortest paths, if it is just the number of orders of one set of moves.
fn orderings(moves: &[Move], side: &Side) -> Option<Msg> {
    let tallies = tally(moves);
    let moves_commute = side.topology() != Topology::ShuffleExchange;
    let matches_count = (multinomial(&tallies) / side.paths.count() as f64 - 1.0).abs() < 1e-9;
    if !moves_commute || tallies.len() < 2 || !matches_count {
        return None;
    }
    let repeated = tallies.iter().filter(|tally| tally.times > 1);
    let divisor = joined(repeated.map(|tally| format!("{}!", tally.times)), " × ");
    let mut formula = format!("{}!", moves.len());
    if !divisor.is_empty() {
        formula += &format!(" / ({divisor})");
    }
    Some(msg!("routing.work.orders", formula, count = side.count()))
}

/// The number of orders of these moves. It is built a factor at a time, as factorials overflow.
fn multinomial(tallies: &[Tally]) -> f64 {
    let mut orders = 1.0;
    let mut placed = 0.0;
    for tally in tallies {
        for nth in 1..=tally.times {
            placed += 1.0;
            orders *= placed / f64::from(nth);
        }
    }
    orders
}
