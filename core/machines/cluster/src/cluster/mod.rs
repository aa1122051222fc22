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
use lockstep_protocol::named;

/// A router's own links to the switches are never the bottleneck.
const UNLIMITED: u64 = u64::MAX / 2;

named! {
    pub enum Line { Internet = "internet", Partner = "partner" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Rack(u32),
    Switch(u32),
    /// The far end of a line.
    Outside(Line),
}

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
    /// From each rack to each switch.
    pub links: u32,
    pub link_rate: u32,
    pub line_rates: [u32; 2],
    /// A rack passes on other racks' traffic from one switch to another.
    pub relays: bool,
}

impl Design {
    fn index(&self, part: Part) -> usize {
        (match part {
            Part::Line(line) => line as u32,
            Part::Switch(switch) => 2 + switch,
            Part::Link { rack, switch, link } => {
                2 + self.switches + (rack * self.switches + switch) * self.links + link
            }
        }) as usize
    }

    /// The links between one rack and one switch.
    pub fn bundle(&self, rack: u32, switch: u32) -> impl Iterator<Item = Part> + use<> {
        (0..self.links).map(move |link| Part::Link { rack, switch, link })
    }

    /// Of all one rack's links together.
    pub fn rack_rate(&self) -> u32 {
        self.switches * self.links * self.link_rate
    }
}

pub struct Cluster {
    pub design: Design,
    /// In the order given, with no repeats.
    pub failures: Vec<Part>,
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
    pub fn new(design: Design, mut failures: Vec<Part>) -> Self {
        let mut failed = vec![
            false;
            design.index(Part::Link {
                rack: design.racks,
                switch: 0,
                link: 0
            })
        ];
        failures.retain(|&part| !std::mem::replace(&mut failed[design.index(part)], true));
        Self {
            design,
            failures,
            failed,
        }
    }

    pub fn has_failed(&self, part: Part) -> bool {
        self.failed[self.design.index(part)]
    }

    /// None, if the switch has failed.
    pub fn working_links(&self, rack: u32, switch: u32) -> impl Iterator<Item = Part> {
        let is_up = !self.has_failed(Part::Switch(switch));
        self.design
            .bundle(rack, switch)
            .filter(move |&link| is_up && !self.has_failed(link))
    }

    /// From a rack to another, or to the outside.
    pub fn flow(&self, from: u32, to: Stop) -> Flow {
        let Design {
            racks,
            switches,
            link_rate,
            ..
        } = self.design;
        let (source, router) = (from as usize, (racks + switches) as usize);
        let mut network = Network::new(router + 2);
        let takes_part = |&rack: &u32| self.design.relays || rack == from || Stop::Rack(rack) == to;
        for rack in (0..racks).filter(takes_part) {
            for switch in 0..switches {
                let capacity =
                    self.working_links(rack, switch).count() as u64 * u64::from(link_rate);
                network.join([rack as usize, (racks + switch) as usize], capacity);
            }
        }
        let sink = match to {
            Stop::Rack(rack) => rack as usize,
            Stop::Switch(switch) => (racks + switch) as usize,
            Stop::Outside(line) => {
                (racks as usize..router)
                    .for_each(|switch| network.join([switch, router], UNLIMITED));
                if !self.has_failed(Part::Line(line)) {
                    network.join(
                        [router, router + 1],
                        self.design.line_rates[line as usize].into(),
                    );
                }
                router + 1
            }
        };
        let stop = |node: usize| match node as u32 {
            rack if rack < racks => Some(Stop::Rack(rack)),
            switch if node < router => Some(Stop::Switch(switch - racks)),
            _ => (node == sink).then_some(to),
        };
        let mut paths = Vec::new();
        while let Some((nodes, rate)) = network.augment(source, sink, link_rate.into()) {
            paths.push(Path {
                stops: nodes.into_iter().filter_map(stop).collect(),
                rate: rate as u32,
            });
        }
        let mut bottleneck = Vec::new();
        for ends in network.cut(source) {
            match ends.map(stop) {
                [Some(Stop::Rack(rack)), Some(Stop::Switch(switch))] => {
                    bottleneck.extend(self.working_links(rack, switch))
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

/// A megabyte is 8 megabits.
pub fn seconds_to_send(megabytes: f64, rate: f64) -> f64 {
    8.0 * megabytes / rate
}
