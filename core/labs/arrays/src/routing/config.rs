//! The lab's fields.

use super::lists::{links, node_list, remaining_links};
use lockstep_lab::fields::{Fields, named_choice, whole};
use lockstep_parts::topology::{Sizes, Topology, Wiring};
use lockstep_protocol::{Control, Diagnostic, Msg, Named, Node, Tool, Width, msg};
use lockstep_typed as typed;

pub const MAX_NODES: u32 = 4096;
const MAX_TRACE: usize = 2 * MAX_NODES as usize;
/// The largest whole number that a link or a JavaScript number holds exactly.
pub const MAX_ROUTE: u64 = 1 << 53;
/// The fields that decide which nodes and links there are.
const SIZE: &[&str] = &["topology", "nodes"];

pub struct Config {
    pub networks: Vec<NetworkChoice>,
    pub from: Node,
    pub to: Node,
    pub tool: Tool,
    pub trace: Vec<Node>,
    pub cuts: Vec<(Node, Node)>,
}

impl Config {
    /// The width of a panel that each network has one of.
    pub fn panel_width(&self) -> Width {
        if self.networks.len() == 1 {
            Width::Full
        } else {
            Width::Half
        }
    }
}

pub struct NetworkChoice {
    pub wiring: Wiring,
    /// Which shortest path to take, from 1.
    pub route: u64,
    /// The field that holds `route`.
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
        .int_where(64, |text| read_size(topology, text));
    let beside = declare_beside(fields, topology, nodes);
    let from = fields.field("from").follows(SIZE).int(0, 0..=nodes - 1) as Node;
    let to = fields
        .field("to")
        .follows(SIZE)
        .int(nodes * 9 / 16, 0..=nodes - 1) as Node;
    let tool = fields.field("tool").choice("routing.tool", Tool::Ends);
    let mut wirings = vec![Wiring::new(topology, nodes)];
    if let Some(beside) = beside {
        wirings.push(Wiring::new(beside, nodes));
    }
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

    Config {
        networks: declare_routes(fields, &wirings),
        from,
        to,
        tool,
        trace,
        cuts,
    }
}

/// Declares which of its shortest paths each network takes.
fn declare_routes(fields: &mut Fields, wirings: &[Wiring]) -> Vec<NetworkChoice> {
    let rerouted = ["topology", "nodes", "beside", "from", "to", "cuts"]
        .iter()
        .any(|key| fields.edited(key));
    let mut networks = Vec::new();
    for (index, route_key) in ["route", "beside_route"].into_iter().enumerate() {
        let route = fields.when(index < wirings.len(), |fields| {
            let field = fields.field(route_key).folded().reset_if(rerouted);
            field.count(1, 1..=MAX_ROUTE)
        });
        if let Some(&wiring) = wirings.get(index) {
            networks.push(NetworkChoice {
                wiring,
                route,
                route_key,
            });
        }
    }
    networks
}

/// Reads a node count. If the topology does not allow it, the error names the nearest that it does.
fn read_size(topology: Topology, text: &str) -> Result<u32, Diagnostic> {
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

/// Declares the network to compare with. By default it is the one that books set against the first.
fn declare_beside(fields: &mut Fields, topology: Topology, nodes: u32) -> Option<Topology> {
    let rival = match topology {
        Topology::Illiac | Topology::Torus => Topology::Mesh,
        Topology::Mesh => Topology::Illiac,
        Topology::Line => Topology::Ring,
        Topology::Ring => Topology::Line,
        Topology::Hypercube => Topology::Pm2i,
        Topology::Pm2i | Topology::ShuffleExchange => Topology::Hypercube,
    };
    let mut options = vec![None];
    for &other in Topology::ALL {
        if other.allows(nodes) {
            options.push(Some(other));
        }
    }
    let choices = options
        .iter()
        .map(|option| named_choice("topology", option.map_or("none", Named::name)));
    let default = options.iter().position(|option| *option == Some(rival));
    // A network is never set beside itself just because the first one was changed to match.
    let twins = fields.edited("topology") && fields.text("beside") == Some(topology.name());
    let field = fields.field("beside").follows(SIZE).reset_if(twins);
    options[field.select(choices.collect(), default.unwrap_or(0), typed::normalised)]
}
