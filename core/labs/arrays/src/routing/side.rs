//! One of the two networks, with the word's route through it.

use super::config::{Config, MAX_ROUTE, NetworkChoice, name};
use super::trace::Judgement;
use lockstep_parts::census::Census;
use lockstep_parts::graph::Graph;
use lockstep_parts::paths::Paths;
use lockstep_parts::topology::{Move, Topology};
use lockstep_protocol::{
    Body, Diagnostic, Edit, Link, Msg, Named, Network, Node, Note, Panel, Shape, Tone, Verdict,
    Width, msg, number,
};
use serde_json::Value;
use std::rc::Rc;

/// More chords or cube edges than this are a grey blot, not a picture.
const MOST_TANGLED_LINKS: usize = 450;

pub struct Side {
    pub graph: Rc<Graph>,
    /// The same network with no link cut.
    pub intact: Rc<Graph>,
    cuts: Vec<(Node, Node)>,
    pub census: Census,
    pub paths: Paths,
    pub route: Vec<Node>,
    pub tone: Tone,
    route_number: u64,
    route_key: &'static str,
}

impl Side {
    pub fn new(
        config: &Config,
        choice: &NetworkChoice,
        tone: Tone,
        known: &[Self],
    ) -> Result<Self, Diagnostic> {
        let same = known
            .iter()
            .find(|side| side.graph.wiring == choice.wiring && side.cuts == config.cuts);
        let (graph, intact, census) = same.map_or_else(
            || {
                let graph = Rc::new(Graph::new(choice.wiring, &config.cuts));
                let intact = if graph.cuts.is_empty() {
                    graph.clone()
                } else {
                    Rc::new(Graph::new(choice.wiring, &[]))
                };
                let census = Census::new(&graph);
                (graph, intact, census)
            },
            |side| (side.graph.clone(), side.intact.clone(), side.census.clone()),
        );
        let paths = Paths::new(&graph, config.from, config.to);
        if u128::from(choice.route) > paths.count().max(1) {
            let message = msg!(
                "routing.error.route",
                route = choice.route,
                count = paths.count() as u64
            );
            return Err(Diagnostic::error("out-of-range", message).on(choice.route_key));
        }
        let route = paths.nth(&graph, u128::from(choice.route) - 1);
        Ok(Self {
            graph,
            intact,
            cuts: config.cuts.clone(),
            census,
            paths,
            route,
            tone,
            route_number: choice.route,
            route_key: choice.route_key,
        })
    }

    pub fn name(&self) -> Msg {
        name(self.graph.wiring.topology)
    }

    pub fn hop(&self, from: Node, to: Node) -> Option<Move> {
        self.graph.wiring.move_between(from.into(), to.into())
    }

    pub fn count(&self) -> Msg {
        match self.paths.count() {
            u128::MAX => msg!("routing.countless"),
            count @ ..1_000_000_000_000_000 => Msg::plain(count as u64),
            count => Msg::plain(number::typeset(&count.to_string())),
        }
    }

    pub fn narration(&self, step: usize, goal: Node) -> Msg {
        let message = match self.route.get(step.saturating_sub(1)..=step) {
            Some(&[from, to]) => {
                let left = self.route.len() - 1 - step;
                let message = if left == 0 {
                    msg!("routing.say.arrive")
                } else {
                    msg!("routing.say.hop", left)
                };
                message
                    .with("from", from)
                    .with("to", to)
                    .with("move", self.hop(from, to).map_or(Msg::plain(""), move_name))
            }
            _ if self.route.is_empty() => msg!("routing.say.unreachable", to = goal),
            _ => msg!("routing.say.waiting", steps = self.route.len() - 1),
        };
        message.with("network", self.name())
    }

    pub fn picture(&self, config: &Config, step: u32, farthest: u16) -> Panel {
        let hops = self.route.len().saturating_sub(1) as u32;
        let network = Network {
            shape: self.shape(),
            distances: self.paths.distances.clone(),
            // Beside a far longer network, a shared scale would leave this one blank.
            farthest: farthest.min(2 * self.paths.farthest()),
            links: self.links(config),
            from: config.from,
            to: config.to,
            route: self.route.clone(),
            travelled: step.min(hops),
            moving: (1..=hops).contains(&step),
            trace: config.trace.clone(),
            trace_joined: super::trace::joined(&self.graph, &config.trace) as u32,
            cuts: config.cuts.clone(),
            tool: config.tool,
        };
        let id = if self.tone == Tone::Main {
            "network"
        } else {
            "network-beside"
        };
        let width = if config.networks.len() == 1 {
            Width::Full
        } else {
            Width::Half
        };
        let headline = self
            .paths
            .distance()
            .map_or(msg!("routing.no-route"), |steps| {
                msg!("routing.steps", steps)
            });
        let verdict = Judgement::of(self, config).map(Judgement::note);
        Panel {
            headline: Some(headline),
            tone: self.tone,
            notes: verdict.into_iter().chain([self.pager()]).collect(),
            ..Panel::new(id, self.name(), width, Body::Network(network))
        }
    }

    fn shape(&self) -> Shape {
        match self.graph.wiring.topology {
            Topology::Illiac | Topology::Mesh | Topology::Torus => Shape::Grid,
            Topology::Line => Shape::Line,
            Topology::Ring | Topology::Pm2i => Shape::Circle,
            Topology::Hypercube => Shape::Cube,
            Topology::ShuffleExchange => Shape::Shuffle,
        }
    }

    fn links(&self, config: &Config) -> Vec<Link> {
        let graph = &self.graph;
        let tangled = matches!(
            graph.wiring.topology,
            Topology::Hypercube | Topology::Pm2i | Topology::ShuffleExchange
        );
        let all = !tangled || graph.links().nth(MOST_TANGLED_LINKS).is_none();
        let at_an_end = |node| node == config.from || node == config.to;
        let shown = graph
            .links()
            .filter(|&(a, b)| all || at_an_end(a) || at_an_end(b));
        let whole = shown.map(|ends| Link {
            ends,
            one_way: graph.is_one_way(ends.0, ends.1),
            cut: false,
        });
        // A cut shuffle link is drawn where it ran, which depends on its direction.
        let forwards = |&(a, b): &(Node, Node)| {
            if self.hop(a, b).is_some() {
                (a, b)
            } else {
                (b, a)
            }
        };
        whole
            .chain(graph.cuts.iter().map(|cut| Link {
                ends: forwards(cut),
                one_way: false,
                cut: true,
            }))
            .collect()
    }

    fn pager(&self) -> Note {
        let (route, last) = (
            self.route_number,
            self.paths.count().min(MAX_ROUTE.into()) as u64,
        );
        let turn_to = |route| vec![Edit::set(self.route_key, route)];
        match last {
            0 => Note::judged(Verdict::Bad, msg!("routing.cut-off")),
            1 => msg!("routing.only-path").into(),
            _ => Note::from(msg!("routing.path-of", route, count = self.count()))
                .offering(
                    msg!("routing.previous"),
                    turn_to(if route == 1 { last } else { route - 1 }),
                )
                .offering(msg!("routing.next"), turn_to(route % last + 1)),
        }
    }

    pub fn results(&self, config: &Config) -> Vec<(&'static str, Value)> {
        let count = self.paths.count();
        vec![
            ("topology", self.graph.wiring.topology.name().into()),
            ("distance", self.paths.distance().into()),
            ("path", self.route.clone().into()),
            (
                "path_count",
                (count < u128::MAX).then(|| count.to_string()).into(),
            ),
            ("diameter", self.census.diameter().into()),
            ("degree", self.graph.degree().into()),
            ("mean_distance", self.census.mean_distance().into()),
            ("reached_by_step", self.paths.reached_by_step().into()),
            (
                "trace",
                Judgement::of(self, config).map(Judgement::result).into(),
            ),
        ]
    }
}

pub fn signed(offset: i32) -> String {
    format!(
        "{}{}",
        if offset < 0 { '−' } else { '+' },
        offset.unsigned_abs()
    )
}

fn move_name(step: Move) -> Msg {
    match step {
        Move::Offset(offset) => Msg::plain(signed(offset)),
        Move::Across(1) => msg!("routing.move.east"),
        Move::Across(_) => msg!("routing.move.west"),
        Move::Down(1) => msg!("routing.move.south"),
        Move::Down(_) => msg!("routing.move.north"),
        Move::Cube(bit) => msg!("routing.move.cube", bit),
        Move::Shuffle => msg!("routing.move.shuffle"),
        Move::Exchange => msg!("routing.move.exchange"),
    }
}
