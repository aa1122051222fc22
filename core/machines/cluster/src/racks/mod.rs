//! Racks on cluster switches, and what can still flow between them after failures.
//!
//! ```text
//! Internet ── router ──┬── switch A ──┬── router ── other data centre
//!                      │   ║  ║  ║    │
//!                      │   1  2  3 …  │    racks, each with its links to each switch
//!                      │   ║  ║  ║    │
//!                      └── switch B ──┘
//! ```
//!
//! Rates are in Mb/s. Racks, switches and links count from 0.

mod flow;

use flow::Network;
use lockstep_protocol::{Named, named};

/// A router's own links to the switches are never the bottleneck.
const UNLIMITED: u64 = u64::MAX / 2;

named! {
    /// A line from the cluster's routers to the outside.
    pub enum Line { Internet = "internet", Partner = "partner" }
}

/// A place on a path through the cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Rack(u32),
    Switch(u32),
    /// The far end of a line.
    Outside(Line),
}

/// Something that can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Switch(u32),
    Link { rack: u32, switch: u32, link: u32 },
    Line(Line),
}

#[derive(Clone, Copy, Debug)]
pub struct Design {
    pub racks: u32,
    pub switches: u32,
    /// How many links run from each rack to each switch.
    pub links: u32,
    pub link_rate: u32,
    /// The rate of each [`Line`].
    pub line_rates: [u32; 2],
    /// Whether a rack passes on other racks' traffic from one switch to another.
    pub relays: bool,
}

impl Design {
    /// Numbers the parts: first the two lines, then the switches, then the links rack by rack.
    fn index(&self, part: Part) -> usize {
        let first_switch = Line::ALL.len() as u32;
        let first_link = first_switch + self.switches;
        let index = match part {
            Part::Line(line) => line as u32,
            Part::Switch(switch) => first_switch + switch,
            Part::Link { rack, switch, link } => {
                first_link + (rack * self.switches + switch) * self.links + link
            }
        };
        index as usize
    }

    fn part_count(&self) -> usize {
        Line::ALL.len() + (self.switches + self.racks * self.switches * self.links) as usize
    }

    /// The nodes of the flow network are the racks, the switches, a router, and the outside.
    fn node(&self, stop: Stop) -> usize {
        match stop {
            Stop::Rack(rack) => rack as usize,
            Stop::Switch(switch) => (self.racks + switch) as usize,
            Stop::Outside(_) => self.router_node() + 1,
        }
    }

    fn router_node(&self) -> usize {
        (self.racks + self.switches) as usize
    }

    /// The stop at a node, in the network of a flow that ends at `to`. The router is no stop.
    fn stop(&self, node: usize, to: Stop) -> Option<Stop> {
        if node < self.racks as usize {
            Some(Stop::Rack(node as u32))
        } else if node < self.router_node() {
            Some(Stop::Switch(node as u32 - self.racks))
        } else if node == self.node(to) {
            Some(to)
        } else {
            None
        }
    }

    /// The links between one rack and one switch.
    pub fn bundle(&self, rack: u32, switch: u32) -> impl Iterator<Item = Part> + use<> {
        (0..self.links).map(move |link| Part::Link { rack, switch, link })
    }

    /// The rate of all one rack's links together.
    pub fn rack_rate(&self) -> u32 {
        self.switches * self.links * self.link_rate
    }
}

pub struct Cluster {
    pub design: Design,
    /// The failed parts in the order given, with no repeats.
    pub failures: Vec<Part>,
    /// Whether each part has failed, by [`Design::index`].
    failed: Vec<bool>,
}

pub struct Path {
    pub stops: Vec<Stop>,
    pub rate: u32,
}

/// A maximum flow, as paths that each fill at most one link of a rack.
pub struct Flow {
    pub paths: Vec<Path>,
    pub rate: u32,
    /// The working parts of a minimum cut. Their rates add up to the flow's.
    pub bottleneck: Vec<Part>,
}

impl Cluster {
    pub fn new(design: Design, failures: Vec<Part>) -> Self {
        let mut cluster = Self {
            design,
            failures: Vec::new(),
            failed: vec![false; design.part_count()],
        };
        for part in failures {
            if !cluster.has_failed(part) {
                cluster.failed[design.index(part)] = true;
                cluster.failures.push(part);
            }
        }
        cluster
    }

    pub fn has_failed(&self, part: Part) -> bool {
        self.failed[self.design.index(part)]
    }

    /// The links of a bundle that can carry traffic. There are none if the switch has failed.
    pub fn working_links(&self, rack: u32, switch: u32) -> impl Iterator<Item = Part> {
        let is_up = !self.has_failed(Part::Switch(switch));
        self.design
            .bundle(rack, switch)
            .filter(move |&link| is_up && !self.has_failed(link))
    }

    /// The working links that a flow from one rack may use on its way to `to`.
    fn network(&self, from: u32, to: Stop) -> Network {
        let design = &self.design;
        let router = design.router_node();
        let mut network = Network::new(router + 2);
        for rack in 0..design.racks {
            let takes_part = design.relays || rack == from || Stop::Rack(rack) == to;
            if !takes_part {
                continue;
            }
            for switch in 0..design.switches {
                let ends = [Stop::Rack(rack), Stop::Switch(switch)].map(|stop| design.node(stop));
                let links = self.working_links(rack, switch).count() as u64;
                network.join(ends, links * u64::from(design.link_rate));
            }
        }
        if let Stop::Outside(line) = to {
            for switch in 0..design.switches {
                network.join([design.node(Stop::Switch(switch)), router], UNLIMITED);
            }
            if !self.has_failed(Part::Line(line)) {
                let rate = design.line_rates[line as usize];
                network.join([router, design.node(to)], rate.into());
            }
        }
        network
    }

    /// The most that can flow from a rack to another, or to the outside.
    pub fn flow(&self, from: u32, to: Stop) -> Flow {
        let design = &self.design;
        let mut network = self.network(from, to);
        let source = design.node(Stop::Rack(from));
        let sink = design.node(to);
        let stop = |node| design.stop(node, to);

        let mut paths = Vec::new();
        while let Some(path) = network.augment(source, sink, design.link_rate.into()) {
            paths.push(Path {
                stops: path.nodes.into_iter().filter_map(stop).collect(),
                rate: path.amount as u32,
            });
        }
        let mut bottleneck = Vec::new();
        for ends in network.cut(source) {
            match ends.map(stop) {
                [Some(Stop::Rack(rack)), Some(Stop::Switch(switch))] => {
                    bottleneck.extend(self.working_links(rack, switch));
                }
                [_, Some(Stop::Outside(line))] => bottleneck.push(Part::Line(line)),
                _ => {}
            }
        }
        Flow {
            rate: paths.iter().map(|path| path.rate).sum(),
            paths,
            bottleneck,
        }
    }
}

/// What these paths send between two neighbouring stops, whichever way.
pub fn load(paths: &[Path], ends: [Stop; 2]) -> u32 {
    let sent = |hop: [Stop; 2]| -> u32 {
        paths
            .iter()
            .filter(|path| path.stops.windows(2).any(|pair| pair == hop))
            .map(|path| path.rate)
            .sum()
    };
    sent(ends).abs_diff(sent([ends[1], ends[0]]))
}
