use lockstep_lab::fields::{Fields, named_choice, whole};
use lockstep_lab::joined;
use lockstep_parts::topology::{Sizes, Topology, Wiring};
use lockstep_protocol::{Control, Diagnostic, Msg, Named, Node, Tool, msg};
use lockstep_typed as typed;

pub const MAX_NODES: u32 = 4096;
const MAX_CUTS: usize = 256;
const MAX_TRACE: usize = 2 * MAX_NODES as usize;
/// The largest whole number that a link or a JavaScript number holds exactly.
pub const MAX_ROUTE: u64 = 1 << 53;
const SIZE: &[&str] = &["topology", "nodes"];

pub struct Config {
    pub networks: Vec<NetworkChoice>,
    pub from: Node,
    pub to: Node,
    pub tool: Tool,
    pub trace: Vec<Node>,
    pub cuts: Vec<(Node, Node)>,
}

pub struct NetworkChoice {
    pub wiring: Wiring,
    /// Which shortest path to take, from 1, and the parameter that says so.
    pub route: u64,
    pub route_key: &'static str,
}

pub fn name(topology: Topology) -> Msg {
    Msg::within("topology", topology.name())
}

pub fn declare(fields: &mut Fields) -> Config {
    let topology = fields
        .field("topology")
        .choice("topology", Topology::Illiac);
    let nodes = fields
        .field("nodes")
        .follows(&["topology"])
        .int_where(64, |text| size(topology, text));
    let beside = declare_beside(fields, topology, nodes);
    let from = fields.field("from").follows(SIZE).int(0, 0..=nodes - 1) as Node;
    let to = fields
        .field("to")
        .follows(SIZE)
        .int(nodes * 9 / 16, 0..=nodes - 1) as Node;
    let tool = fields.field("tool").choice("routing.tool", Tool::Ends);
    let wirings: Vec<Wiring> = [Some(topology), beside]
        .into_iter()
        .flatten()
        .map(|t| Wiring::new(t, nodes))
        .collect();
    // A route that was traced between other ends is no answer to the new ones.
    let has_new_ends = (fields.edited("from") || fields.edited("to")) && !fields.edited("trace");
    let trace = fields
        .field("trace")
        .follows(SIZE)
        .reset_if(has_new_ends)
        .folded_if(tool != Tool::Trace)
        .placeholder(msg!("routing.hint.trace"))
        .parsed(Control::List, |text| node_list(text, nodes, MAX_TRACE));
    let cuts = fields
        .field("cuts")
        .follows(&["topology", "nodes", "beside"])
        .salvaged_by(&|text| remaining_links(text, &wirings))
        .folded_if(tool != Tool::Cut)
        .placeholder(msg!("routing.hint.cuts"))
        .parsed(Control::List, |text| links(text, &wirings));

    let rerouted = ["topology", "nodes", "beside", "from", "to", "cuts"]
        .iter()
        .any(|key| fields.edited(key));
    let mut networks = Vec::new();
    for (index, route_key) in ["route", "beside_route"].into_iter().enumerate() {
        let wiring = wirings.get(index).copied();
        let route = fields.when(wiring.is_some(), |fields| {
            fields
                .field(route_key)
                .folded()
                .reset_if(rerouted)
                .count(1, 1..=MAX_ROUTE)
        });
        networks.extend(wiring.map(|wiring| NetworkChoice {
            wiring,
            route,
            route_key,
        }));
    }
    Config {
        networks,
        from,
        to,
        tool,
        trace,
        cuts,
    }
}

fn size(topology: Topology, text: &str) -> Result<u32, Diagnostic> {
    let smallest = if topology.sizes() == Sizes::Square {
        4
    } else {
        2
    };
    let nodes = whole(text, smallest..=MAX_NODES)?;
    if topology.allows(nodes) {
        return Ok(nodes);
    }
    let below = (smallest..nodes)
        .rfind(|&size| topology.allows(size))
        .unwrap_or(smallest);
    let above = (nodes..MAX_NODES)
        .find(|&size| topology.allows(size))
        .unwrap_or(MAX_NODES);
    let message = match topology.sizes() {
        Sizes::Square => msg!("routing.error.square", nodes, below, above),
        _ => msg!("routing.error.power", nodes, below, above),
    };
    Err(Diagnostic::error("bad-value", message))
}

fn declare_beside(fields: &mut Fields, topology: Topology, nodes: u32) -> Option<Topology> {
    let rival = match topology {
        Topology::Illiac | Topology::Torus => Topology::Mesh,
        Topology::Mesh => Topology::Illiac,
        Topology::Line => Topology::Ring,
        Topology::Ring => Topology::Line,
        Topology::Hypercube => Topology::Pm2i,
        Topology::Pm2i | Topology::ShuffleExchange => Topology::Hypercube,
    };
    let possible = Topology::ALL
        .iter()
        .copied()
        .filter(|other| other.allows(nodes));
    let options: Vec<Option<Topology>> = std::iter::once(None).chain(possible.map(Some)).collect();
    let choices = options
        .iter()
        .map(|option| named_choice("topology", option.map_or("none", Named::name)));
    let default = options
        .iter()
        .position(|option| *option == Some(rival))
        .unwrap_or(0);
    // A network is never set beside itself just because the first one was changed to match.
    let twins = fields.edited("topology") && fields.text("beside") == Some(topology.name());
    options[fields.field("beside").follows(SIZE).reset_if(twins).select(
        choices.collect(),
        default,
        typed::normalised,
    )]
}

/// Node numbers as books write them: `0 63 62`, `PU0→PU63→PU62`, `0->63->62`.
fn node_list(text: &str, nodes: u32, limit: usize) -> Result<Vec<Node>, Diagnostic> {
    let arrow = |character| {
        matches!(
            typed::narrow(character),
            '-' | '>' | '<' | '=' | '→' | '↔' | '⇒' | '➔'
        )
    };
    let mut list = Vec::new();
    for item in typed::items(text, arrow) {
        let name = typed::normalised(item.text);
        // "PU0PU63" is what is left when the arrows of a slide are lost in copying.
        for digits in name
            .split("pu")
            .flat_map(|part| part.split("pe"))
            .filter(|digits| !digits.is_empty())
        {
            let node = digits
                .parse()
                .ok()
                .filter(|&node: &Node| u32::from(node) < nodes);
            list.push(node.ok_or_else(|| {
                item.fault("bad-value", msg!("routing.error.node", last = nodes - 1))
            })?);
            if list.len() > limit {
                return Err(Diagnostic::error("limit", msg!("input.too-many", limit)));
            }
        }
    }
    Ok(list)
}

fn is_link(a: Node, b: Node, wirings: &[Wiring]) -> bool {
    let (a, b) = (u32::from(a), u32::from(b));
    wirings
        .iter()
        .any(|wiring| a.max(b) < wiring.nodes && wiring.joins(a, b))
}

/// The cuts whose links these networks have too.
fn remaining_links(text: &str, wirings: &[Wiring]) -> String {
    let ends = node_list(text, MAX_NODES, 2 * MAX_CUTS).unwrap_or_default();
    let remaining = ends
        .as_chunks()
        .0
        .iter()
        .filter(|&&[a, b]| is_link(a, b, wirings));
    joined(remaining.map(|[a, b]| format!("{a}-{b}")), " ")
}

fn links(text: &str, wirings: &[Wiring]) -> Result<Vec<(Node, Node)>, Diagnostic> {
    let ends = node_list(text, wirings[0].nodes, 2 * MAX_CUTS)?;
    let link = |pair: &[Node]| match *pair {
        [a, b] if is_link(a, b, wirings) => Ok((a, b)),
        [a, b] => Err(msg!("routing.error.no-link", a, b)),
        _ => Err(msg!("routing.error.half-link", node = pair[0])),
    };
    ends.chunks(2)
        .map(link)
        .collect::<Result<_, _>>()
        .map_err(|message| Diagnostic::error("bad-value", message))
}
