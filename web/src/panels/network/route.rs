//! The word's route through a network, and the route that the user traces.

use super::layout::Layout;
use crate::panels::canvas::{Canvas, Path, Stage};
use crate::panels::notes;
use lockstep_protocol::{Network, Node, Tool, msg};
use yew::prelude::*;

/// While users trace a route of their own, the picture does not give the answer away.
pub fn shown(network: &Network) -> &[Node] {
    let route = &network.route;
    if network.tool != Tool::Trace {
        return route;
    }
    &route[..route.len().min(network.travelled as usize + 1)]
}

/// The start of the user's route, as far as links join its nodes.
fn joined_trace(network: &Network) -> &[Node] {
    &network.trace[..network.trace_joined as usize]
}

/// Whether either route goes along a link.
pub fn follows(network: &Network, (one, other): (Node, Node)) -> bool {
    let has_hop = |nodes: &[Node]| {
        nodes
            .windows(2)
            .any(|hop| hop == [one, other] || hop == [other, one])
    };
    has_hop(&network.route) || has_hop(joined_trace(network))
}

fn along(layout: &Layout, nodes: &[Node]) -> Path {
    let mut path = Path::default();
    for hop in nodes.windows(2) {
        layout.wire(hop[0], hop[1]).trace(&mut path);
    }
    path
}

pub fn draw(network: &Network, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let joined = joined_trace(network);
    canvas.path("trace", along(layout, joined));
    let mut missing_link = Path::default();
    if let (Some(&last), Some(&next)) = (joined.last(), network.trace.get(joined.len())) {
        missing_link.line(layout.at(last), layout.at(next));
    }
    canvas.path("trace broken", missing_link);
    if network.route.is_empty() {
        return canvas;
    }

    let now = network.travelled as usize;
    canvas.path("route ahead", along(layout, &shown(network)[now..]));
    canvas.path("route", along(layout, &network.route[..now + 1]));
    if network.moving {
        let hop = along(layout, &network.route[now - 1..now + 1]);
        canvas.carry(hop, "", (2.0 * layout.radius).max(10.0));
    }
    canvas
}

/// The route in words, shortened around the word; or else what the next click will do.
pub fn caption(network: &Network, stage: &Stage) -> Html {
    if let Some(from) = stage.pointing.source {
        return notes::caption(stage.words.rich(&msg!("network.choose-goal", from)));
    }
    let route = shown(network);
    let now = network.travelled as usize;
    let listed = if network.distances.len() > 100 { 5 } else { 9 };
    let first = now
        .saturating_sub(listed / 2)
        .min(route.len().saturating_sub(listed));
    let is_listed = |index: usize| {
        (first..first + listed).contains(&index) || index == 0 || index + 1 == route.len()
    };

    let mut pieces = Vec::new();
    for (index, node) in route.iter().enumerate() {
        let text = if is_listed(index) {
            node.to_string()
        } else if is_listed(index + 1) {
            "…".to_owned()
        } else {
            continue;
        };
        if index > 0 {
            pieces.push(Html::from(" → "));
        }
        if index == now {
            pieces.push(html!(<strong>{text}</strong>));
        } else {
            pieces.push(Html::from(text));
        }
    }
    notes::caption(pieces.into_iter().collect())
}
