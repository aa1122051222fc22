//! What a click on a network does, for each tool.

use super::layout::Layout;
use crate::command::{Command, Gesture, Pointing};
use crate::panels::canvas::{Nearest, Point};
use lockstep_protocol::{Edit, Network, Node, Tool};

/// How far a finger may miss a link by.
const REACH: f64 = 14.0;

/// A dense network does not list all its links, so the hops of the route count too.
pub fn link_at(network: &Network, layout: &Layout, pointer: Point) -> Option<(Node, Node)> {
    let mut nearest = Nearest::within(REACH);
    let mut offer =
        |from, to| nearest.offer((from, to), layout.wire(from, to).distance_to(pointer));
    for link in &network.links {
        offer(link.ends.0, link.ends.1);
    }
    for hop in network.route.windows(2) {
        offer(hop[0], hop[1]);
    }
    nearest.found
}

/// Cuts the link, or mends it if it is cut.
pub fn on_link(network: &Network, (from, to): (Node, Node)) -> Command {
    let mut cuts = network.cuts.clone();
    cuts.retain(|&cut| cut != (from, to) && cut != (to, from));
    if cuts.len() == network.cuts.len() {
        cuts.push((from, to));
    }
    let cuts = cuts.iter().map(|(from, to)| format!("{from}-{to}"));
    set_list("cuts", cuts.collect())
}

/// Unless the user is tracing a route, a first click chooses a source and a second sends a word.
pub fn on_node(network: &Network, node: Node, pointing: Pointing) -> Command {
    if network.tool == Tool::Trace {
        let trace = traced_to(network, node);
        return set_list("trace", trace.iter().map(Node::to_string).collect());
    }
    let source = match pointing.source {
        None => Some(node),
        Some(from) if from == node => None,
        Some(from) => {
            let edits = vec![
                Edit::set("from", from),
                Edit::set("to", node),
                Edit::step(0),
            ];
            return Command::Launch(edits);
        }
    };
    Command::Point(Pointing { source, ..pointing })
}

/// A new node is added to the user's route. One that is already on it takes the route back to
/// there, and a click on its last node removes that.
fn traced_to(network: &Network, node: Node) -> Vec<Node> {
    let mut trace = network.trace.clone();
    if trace.is_empty() {
        trace.push(network.from);
    }
    match trace.iter().position(|&known| known == node) {
        Some(index) if index + 1 == network.trace.len() => trace.truncate(index),
        Some(index) => trace.truncate(index + 1),
        None => trace.push(node),
    }
    trace
}

fn set_list(key: &str, items: Vec<String>) -> Command {
    Command::Edit(vec![Edit::set(key, items.join(" "))], Gesture::Done)
}
