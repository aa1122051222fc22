//! One of the two networks, with the word's route through it.

use super::config::{Config, NetworkChoice, name};
use super::trace::Judgement;
use lockstep_parts::census::Census;
use lockstep_parts::graph::Graph;
use lockstep_parts::paths::Paths;
use lockstep_parts::topology::{Move, Topology};
use lockstep_protocol::{Diagnostic, Msg, Named, Node, Tone, msg, number};
use serde_json::Value;
use std::rc::Rc;

/// A count below this is exact as a JavaScript number. A larger one is sent as text.
const EXACT_COUNTS: u128 = 1_000_000_000_000_000;

pub struct Side {
    pub graph: Rc<Graph>,
    /// The same network with no link cut.
    pub intact: Rc<Graph>,
    cuts: Vec<(Node, Node)>,
    pub census: Census,
    pub paths: Paths,
    /// The nodes of the chosen shortest path. It is empty if the cuts leave no path.
    pub route: Vec<Node>,
    pub tone: Tone,
    pub route_number: u64,
    pub route_key: &'static str,
}

impl Side {
    /// Takes over the graph and the census of a `known` side, if one has the same network.
    pub fn new(
        config: &Config,
        choice: &NetworkChoice,
        tone: Tone,
        known: &[Self],
    ) -> Result<Self, Diagnostic> {
        let same = known
            .iter()
            .find(|side| side.graph.wiring == choice.wiring && side.cuts == config.cuts);
        let graph = match same {
            Some(side) => side.graph.clone(),
            None => Rc::new(Graph::new(choice.wiring, &config.cuts)),
        };
        let intact = match same {
            Some(side) => side.intact.clone(),
            None if graph.cuts.is_empty() => graph.clone(),
            None => Rc::new(Graph::new(choice.wiring, &[])),
        };
        let census = match same {
            Some(side) => side.census.clone(),
            None => Census::new(&graph),
        };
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

    pub fn topology(&self) -> Topology {
        self.graph.wiring.topology
    }

    pub fn name(&self) -> Msg {
        name(self.topology())
    }

    pub fn hop(&self, from: Node, to: Node) -> Option<Move> {
        self.graph.wiring.move_between(from.into(), to.into())
    }

    /// The number of shortest paths, for a sentence.
    pub fn count(&self) -> Msg {
        match self.paths.count() {
            u128::MAX => msg!("routing.countless"),
            count @ ..EXACT_COUNTS => Msg::plain(count as u64),
            count => Msg::plain(number::typeset(&count.to_string())),
        }
    }

    pub fn results(&self, config: &Config) -> Vec<(&'static str, Value)> {
        let path_count = match self.paths.count() {
            u128::MAX => None,
            count => Some(count.to_string()),
        };
        let trace = Judgement::of(self, config).map(Judgement::result);
        vec![
            ("topology", self.topology().name().into()),
            ("distance", self.paths.distance().into()),
            ("path", self.route.clone().into()),
            ("path_count", path_count.into()),
            ("diameter", self.census.diameter().into()),
            ("degree", self.graph.degree().into()),
            ("mean_distance", self.census.mean_distance().into()),
            ("reached_by_step", self.paths.reached_by_step().into()),
            ("trace", trace.into()),
        ]
    }
}
