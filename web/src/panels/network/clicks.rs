//! What a click on a network does, for each tool.

use super::layout::Layout;
use crate::command::{Command, Gesture, Pointing};
use crate::panels::canvas::Point;
use lockstep_protocol::{Edit, Network, Node, Tool};

const REACH: f64 = 14.0;

pub fn link_at(network: &Network, layout: &Layout, pointer: Point) -> Option<(Node, Node)> {
    let links = network
        .links
        .iter()
        .map(|link| link.ends)
        .chain(network.route.windows(2).map(|hop| (hop[0], hop[1])));
    let distances = links.map(|ends| (ends, layout.wire(ends.0, ends.1).distance_to(pointer)));
    distances
        .filter(|&(_, distance)| distance <= REACH)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(ends, _)| ends)
}

/// Cuts the link, or mends it if it is cut.
pub fn on_link(network: &Network, (a, b): (Node, Node)) -> Command {
    let mut cuts = network.cuts.clone();
    cuts.retain(|&cut| cut != (a, b) && cut != (b, a));
    if cuts.len() == network.cuts.len() {
        cuts.push((a, b));
    }
    edit(
        "cuts",
        cuts.iter().map(|(a, b)| format!("{a}-{b}")).collect(),
    )
}

pub fn on_node(network: &Network, node: Node, pointing: Pointing) -> Command {
    if network.tool == Tool::Trace {
        let mut trace = if network.trace.is_empty() {
            vec![network.from]
        } else {
            network.trace.clone()
        };
        // A node that is already on the route takes the route back to there; its last node is removed.
        match trace.iter().position(|&known| known == node) {
            Some(index) if index + 1 == network.trace.len() => trace.truncate(index),
            Some(index) => trace.truncate(index + 1),
            None => trace.push(node),
        }
        return edit("trace", trace.iter().map(Node::to_string).collect());
    }
    match pointing.source {
        Some(from) if from != node => {
            Command::Launch(vec![Edit::set("from", from), Edit::set("to", node)])
        }
        chosen => Command::Point(Pointing {
            source: chosen.xor(Some(node)),
            ..pointing
        }),
    }
}

fn edit(key: &str, items: Vec<String>) -> Command {
    Command::Edit(vec![Edit::set(key, items.join(" "))], Gesture::Done)
}
