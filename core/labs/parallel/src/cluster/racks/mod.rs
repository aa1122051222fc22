//! One transfer through the cluster. Each step finds a path for it, and the last shows why there
//! are no more.

mod config;
mod findings;
mod parts;
mod picture;

pub use config::declare;

use config::Config;
use lockstep_cluster::racks::{Cluster, Flow, Line, Part, Path, Stop};
use lockstep_cluster::seconds_to_send;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, figures, object, or_dash};
use lockstep_parts::counter::Counter;
use lockstep_protocol::cluster::switch_name;
use lockstep_protocol::{Figure, Msg, Named, Panel, msg};
use serde_json::Value;

/// How many flows one call of [`Model::prepare`] works out.
const SLICE: usize = 8;

pub struct Room {
    config: Config,
    cluster: Cluster,
    flow: Flow,
    /// The rate from the sender to each rack, with `None` for itself.
    reach: Vec<Option<u32>>,
    /// The rate from the sender to the far end of each line.
    outside: [u32; 2],
}

fn stop_name(stop: Stop) -> Msg {
    match stop {
        Stop::Rack(rack) => msg!("cluster.rack", rack = rack + 1),
        Stop::Switch(switch) => msg!("cluster.switch", name = switch_name(switch)),
        Stop::Outside(line) => Msg::within("cluster.outside", line.name()),
    }
}

fn route(stops: &[Stop]) -> Msg {
    let joined = |from, &to: &Stop| msg!("cluster.route", from, to = stop_name(to));
    stops[1..].iter().fold(stop_name(stops[0]), joined)
}

impl Room {
    /// Adds the two ends of the transfer to a message.
    fn between(&self, message: Msg) -> Msg {
        message
            .with("from", stop_name(Stop::Rack(self.config.from)))
            .with("to", stop_name(self.config.to))
    }

    /// How long the transfer takes at `rate`, if it can be made at all.
    fn seconds(&self, rate: u32) -> Option<f64> {
        (rate > 0).then(|| seconds_to_send(self.config.megabytes.into(), rate.into()))
    }

    /// How many other racks the sender can reach.
    fn reachable(&self) -> usize {
        self.reach
            .iter()
            .flatten()
            .filter(|&&rate| rate > 0)
            .count()
    }

    /// Why the flow can be no larger.
    fn bottleneck(&self) -> Msg {
        let Flow {
            rate, bottleneck, ..
        } = &self.flow;
        let message = match bottleneck[..] {
            _ if *rate == 0 => msg!("cluster.cut.nothing"),
            [Part::Line(_)] => msg!("cluster.cut.line"),
            _ => msg!(
                "cluster.cut.links",
                count = bottleneck.len(),
                each = self.config.design.link_rate
            ),
        };
        self.between(message.with("rate", *rate))
    }
}

impl Model for Room {
    type Config = Config;
    type Machine = Counter;

    fn build(mut config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let cluster = Cluster::new(config.design, std::mem::take(&mut config.failures));
        let flow = cluster.flow(config.from, config.to);
        let outside = [Line::Internet, Line::Partner]
            .map(|line| cluster.flow(config.from, Stop::Outside(line)).rate);
        Ok(Self {
            config,
            cluster,
            flow,
            reach: Vec::new(),
            outside,
        })
    }

    fn prepare(&mut self) -> Option<f32> {
        let from = self.config.from;
        let racks = self.config.design.racks;
        for rack in (self.reach.len() as u32..racks).take(SLICE) {
            let rate = (rack != from).then(|| self.cluster.flow(from, Stop::Rack(rack)).rate);
            self.reach.push(rate);
        }
        let done = self.reach.len() as u32;
        (done < racks).then(|| done as f32 / racks as f32)
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.flow.paths.len() as u32 + 1)
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        figures(vec![
            ("megabits", self.flow.rate.into()),
            ("seconds", or_dash(self.seconds(self.flow.rate))),
            ("reachable", self.reachable().into()),
        ])
    }

    fn results(&self, _: &Counter) -> Value {
        let Config {
            design, ports, pcs, ..
        } = self.config;
        let stop = |stop: &Stop| match *stop {
            Stop::Rack(rack) => Value::from(rack + 1),
            Stop::Switch(switch) => switch_name(switch).into(),
            Stop::Outside(line) => line.name().into(),
        };
        let path = |path: &Path| {
            object(vec![
                ("route", path.stops.iter().map(stop).collect()),
                ("rate", path.rate.into()),
            ])
        };
        let bottleneck = self.flow.bottleneck.iter().copied().map(parts::name);
        object(vec![
            ("max_racks", (ports / design.links).into()),
            ("links_per_rack", (design.switches * design.links).into()),
            ("rack_bandwidth", design.rack_rate().into()),
            ("pcs", (design.racks * pcs).into()),
            ("bandwidth", self.flow.rate.into()),
            ("seconds", self.seconds(self.flow.rate).into()),
            ("paths", self.flow.paths.iter().map(path).collect()),
            ("bottleneck", bottleneck.collect()),
            ("reachable", self.reachable().into()),
            ("to_racks", self.reach.iter().copied().collect()),
            ("to_internet", self.outside[0].into()),
            ("to_partner", self.outside[1].into()),
        ])
    }
}

impl View for Room {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        let Some(index) = (now.at as usize).checked_sub(1) else {
            return vec![self.between(msg!("cluster.step.start", data = self.config.megabytes))];
        };
        let Some(Path { stops, rate }) = self.flow.paths.get(index) else {
            return vec![self.bottleneck()];
        };
        let total: u32 = self.flow.paths[..=index].iter().map(|path| path.rate).sum();
        // A direct path has three stops: the sender, a switch and the target.
        let message = if *rate < self.config.design.link_rate {
            msg!("cluster.step.rest")
        } else if stops.len() <= 3 {
            msg!("cluster.step.path")
        } else {
            msg!("cluster.step.relay")
        };
        vec![
            message
                .with("route", route(stops))
                .with("rate", *rate)
                .with("total", total),
        ]
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        picture::panels(self, now.at)
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        vec![findings::working(self), findings::reach(self)]
    }
}
