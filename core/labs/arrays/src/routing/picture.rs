//! The picture of each network, with the word on its way through it.

use super::config::{Config, MAX_ROUTE};
use super::side::Side;
use super::trace::{Judgement, linked_prefix};
use lockstep_parts::topology::Topology;
use lockstep_protocol::{Body, Edit, Link, Network, Note, Panel, Shape, Tone, Verdict, msg};

/// More chords or cube edges than this are a grey blot, not a picture.
const MOST_TANGLED_LINKS: usize = 450;

pub fn panels(config: &Config, sides: &[Side], step: u32) -> Vec<Panel> {
    // The networks share one scale of shades, so that their distances can be compared.
    let farthest = sides.iter().map(|side| side.paths.farthest()).max();
    let farthest = farthest.unwrap_or(0);
    sides
        .iter()
        .map(|side| panel(config, side, step, farthest))
        .collect()
}

fn panel(config: &Config, side: &Side, step: u32, farthest: u16) -> Panel {
    let hops = side.route.len().saturating_sub(1) as u32;
    let network = Network {
        shape: shape(side.topology()),
        distances: side.paths.distances.clone(),
        // Beside a far longer network, a shared scale would leave this one blank.
        farthest: farthest.min(2 * side.paths.farthest()),
        hides_distances: false,
        links: links(config, side),
        from: config.from,
        to: config.to,
        route: side.route.clone(),
        travelled: step.min(hops),
        moving: (1..=hops).contains(&step),
        trace: config.trace.clone(),
        trace_joined: linked_prefix(&side.graph, &config.trace) as u32,
        cuts: config.cuts.clone(),
        tool: config.tool,
    };
    let id = match side.tone {
        Tone::Main => "network",
        _ => "network-beside",
    };
    let body = Body::Network(network);
    let mut panel = Panel::new(id, side.name(), config.panel_width(), body);
    panel.tone = side.tone;
    panel.headline = Some(match side.paths.distance() {
        Some(steps) => msg!("routing.steps", steps),
        None => msg!("routing.no-route"),
    });
    if let Some(judgement) = Judgement::of(side, config) {
        panel.notes.push(judgement.note());
    }
    panel.notes.push(pager(side));
    panel
}

fn shape(topology: Topology) -> Shape {
    match topology {
        Topology::Illiac | Topology::Mesh | Topology::Torus => Shape::Grid,
        Topology::Line => Shape::Line,
        Topology::Ring | Topology::Pm2i => Shape::Circle,
        Topology::Hypercube => Shape::Cube,
        Topology::ShuffleExchange => Shape::Shuffle,
    }
}

/// The links to draw. Of a large and tangled network, only those at the route's two ends are drawn.
fn links(config: &Config, side: &Side) -> Vec<Link> {
    let graph = &side.graph;
    let is_tangled = matches!(
        side.topology(),
        Topology::Hypercube | Topology::Pm2i | Topology::ShuffleExchange
    );
    let draws_all = !is_tangled || graph.links().nth(MOST_TANGLED_LINKS).is_none();
    let is_an_end = |node| node == config.from || node == config.to;
    let mut links = Vec::new();
    for (a, b) in graph.links() {
        if draws_all || is_an_end(a) || is_an_end(b) {
            links.push(Link {
                ends: (a, b),
                one_way: graph.is_one_way(a, b),
                cut: false,
            });
        }
    }
    for &(a, b) in &graph.cuts {
        // A cut shuffle link is drawn where it ran, which depends on its direction.
        let runs_forwards = side.hop(a, b).is_some();
        links.push(Link {
            ends: if runs_forwards { (a, b) } else { (b, a) },
            one_way: false,
            cut: true,
        });
    }
    links
}

/// Says which of the shortest paths is drawn, with buttons for the one before and the one after.
fn pager(side: &Side) -> Note {
    let last = side.paths.count().min(MAX_ROUTE.into()) as u64;
    if last == 0 {
        return Note::judged(Verdict::Bad, msg!("routing.cut-off"));
    }
    if last == 1 {
        return msg!("routing.only-path").into();
    }
    let route = side.route_number;
    let previous = if route == 1 { last } else { route - 1 };
    let next = route % last + 1;
    let turn_to = |route| vec![Edit::set(side.route_key, route)];
    Note::from(msg!("routing.path-of", route, count = side.count()))
        .offering(msg!("routing.previous"), turn_to(previous))
        .offering(msg!("routing.next"), turn_to(next))
}
