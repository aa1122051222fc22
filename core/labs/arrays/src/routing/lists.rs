//! Lists of nodes as users type them: a traced route, and the links to cut.

use super::config::MAX_NODES;
use lockstep_lab::joined;
use lockstep_parts::topology::Wiring;
use lockstep_protocol::{Diagnostic, Node, msg};
use lockstep_typed as typed;

const MAX_CUTS: usize = 256;

fn is_arrow(character: char) -> bool {
    matches!(
        typed::narrow(character),
        '-' | '>' | '<' | '=' | '→' | '↔' | '⇒' | '➔'
    )
}

/// Node numbers as books write them: `0 63 62`, `PU0→PU63→PU62`, `0->63->62`.
pub fn node_list(text: &str, nodes: u32, limit: usize) -> Result<Vec<Node>, Diagnostic> {
    let mut list = Vec::new();
    for item in typed::items(text, is_arrow) {
        let name = typed::normalised(item.text);
        // "PU0PU63" is what is left when the arrows of a slide are lost in copying.
        let numbers = name.split("pu").flat_map(|part| part.split("pe"));
        for digits in numbers.filter(|digits| !digits.is_empty()) {
            match digits.parse::<Node>() {
                Ok(node) if u32::from(node) < nodes => list.push(node),
                _ => {
                    let problem = msg!("routing.error.node", last = nodes - 1);
                    return Err(item.fault("bad-value", problem));
                }
            }
            if list.len() > limit {
                return Err(Diagnostic::error("limit", msg!("input.too-many", limit)));
            }
        }
    }
    Ok(list)
}

/// Pairs of nodes, each of which must be a link of one of the networks.
pub fn links(text: &str, wirings: &[Wiring]) -> Result<Vec<(Node, Node)>, Diagnostic> {
    let ends = node_list(text, wirings[0].nodes, 2 * MAX_CUTS)?;
    let mut links = Vec::new();
    for pair in ends.chunks(2) {
        let &[a, b] = pair else {
            let problem = msg!("routing.error.half-link", node = pair[0]);
            return Err(Diagnostic::error("bad-value", problem));
        };
        if !is_link(a, b, wirings) {
            let problem = msg!("routing.error.no-link", a, b);
            return Err(Diagnostic::error("bad-value", problem));
        }
        links.push((a, b));
    }
    Ok(links)
}

/// Rewrites a list of cuts for new networks, keeping those whose links they have too.
pub fn remaining_links(text: &str, wirings: &[Wiring]) -> String {
    let ends = node_list(text, MAX_NODES, 2 * MAX_CUTS).unwrap_or_default();
    let (pairs, _) = ends.as_chunks();
    let remaining = pairs.iter().filter(|&&[a, b]| is_link(a, b, wirings));
    joined(remaining.map(|[a, b]| format!("{a}-{b}")), " ")
}

fn is_link(a: Node, b: Node, wirings: &[Wiring]) -> bool {
    let has_link =
        |wiring: &Wiring| u32::from(a.max(b)) < wiring.nodes && wiring.joins(a.into(), b.into());
    wirings.iter().any(has_link)
}
