//! A static network of nodes and links.

use crate::named;
use crate::wire::Codec;
use serde::Serialize;

pub type Node = u16;

/// A word on its way through a network. Clicks edit the parameters `from`, `to`, `trace` and
/// `cuts`.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Network {
    pub shape: Shape,
    /// Steps from `from` to each node; `None` where it cannot be reached.
    pub distances: Vec<Option<u16>>,
    /// The distance with the strongest shade. Two networks side by side share it if they can.
    pub farthest: u16,
    /// The distances are the answer, which is hidden, and so all are given as 0.
    pub hides_distances: bool,
    /// A dense network lists only its cut links and those at the two ends.
    pub links: Vec<Link>,
    pub from: Node,
    pub to: Node,
    /// Empty if `to` cannot be reached.
    pub route: Vec<Node>,
    /// The word's place in `route`.
    pub travelled: u32,
    /// The word moved in this step.
    pub moving: bool,
    /// The user's own route, and how many of its nodes are joined by links here.
    pub trace: Vec<Node>,
    pub trace_joined: u32,
    /// Every cut that the user made, in this network or the one beside it.
    pub cuts: Vec<(Node, Node)>,
    pub tool: Tool,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Shape {
    /// Square, numbered row by row.
    Grid,
    Line,
    Circle,
    Cube,
    /// Exchange pairs side by side, shuffles arching between them.
    Shuffle,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Link {
    pub ends: (Node, Node),
    pub one_way: bool,
    pub cut: bool,
}

named! {
    /// What a click on a network does.
    #[derive(Codec, Serialize)]
    pub enum Tool { Ends = "ends", Trace = "trace", Cut = "cut" }
}
