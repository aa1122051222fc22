//! Where the nodes of each shape of network go, and how its wires run.

use super::wire::Wire;
use crate::panels::canvas::{Nearest, Point};
use js_sys::Math::{cos, sin};
use lockstep_protocol::{Node, Shape};
use std::f64::consts::TAU;

const LARGEST_RADIUS: f64 = 16.0;
const MARGIN: f64 = 24.0;
/// What a node needs in a row of exchange pairs, and in a line that does not fold.
const SHUFFLE_PITCH: f64 = 34.0;
const LINE_PITCH: f64 = 40.0;

pub struct Layout {
    pub shape: Shape,
    pub places: Vec<Point>,
    pub radius: f64,
    pub size: Point,
    /// The number of nodes in a row, if this is a grid.
    side: Node,
    /// The least distance between two nodes.
    pitch: f64,
}

impl Layout {
    pub fn new(mut shape: Shape, nodes: usize, room: Point) -> Self {
        if shape == Shape::Shuffle && room.x < SHUFFLE_PITCH * nodes as f64 {
            shape = Shape::Circle;
        }
        let mut layout = Self {
            shape,
            places: (0..nodes)
                .map(|node| unscaled_place(shape, node, nodes, room))
                .collect(),
            radius: 0.0,
            size: room,
            side: nodes.isqrt() as Node,
            pitch: 0.0,
        };
        match shape {
            Shape::Grid => {
                let radius = 0.37 * room.x.min(room.y) / (f64::from(layout.side) + 1.0);
                layout.fit(1.0, clearance(radius.min(LARGEST_RADIUS)) + 4.0);
            }
            Shape::Line => layout.fit(1.0, MARGIN),
            Shape::Circle => {
                layout.fit(1.05 * layout.at(1).distance(layout.at(0)), MARGIN);
                layout.radius = layout.radius.max(2.5);
            }
            Shape::Cube => layout.fit(0.72, MARGIN),
            Shape::Shuffle => {
                layout.fit(0.95, MARGIN);
                layout.centre_in(room.y.min(0.6 * room.x));
            }
        }
        layout
    }

    /// Scales the places to the room. `gap` is the least distance between two of them before that.
    fn fit(&mut self, gap: f64, margin: f64) {
        let mut low = self.at(0);
        let mut high = low;
        for &Point { x, y } in &self.places {
            low = Point::new(low.x.min(x), low.y.min(y));
            high = Point::new(high.x.max(x), high.y.max(y));
        }
        let extent = high - low;
        let room = self.size - Point::new(margin, margin) * 2.0;
        let scale = (room.x / extent.x).min(room.y / extent.y).min(120.0 / gap);
        let origin = Point::new((self.size.x - scale * extent.x) / 2.0, margin) - low * scale;
        for place in &mut self.places {
            *place = origin + *place * scale;
        }
        self.size.y = scale * extent.y + 2.0 * margin;
        self.pitch = scale * gap;
        self.radius = (0.37 * self.pitch).min(LARGEST_RADIUS);
    }

    /// Centres the picture in a greater height.
    pub fn centre_in(&mut self, height: f64) {
        let shift = (height - self.size.y).max(0.0) / 2.0;
        for place in &mut self.places {
            place.y += shift;
        }
        self.size.y += 2.0 * shift;
    }

    pub fn at(&self, node: Node) -> Point {
        self.places[usize::from(node)]
    }

    /// The radius that rings around a node are measured from, so that they show around a dot too.
    pub fn ring_radius(&self) -> f64 {
        self.radius.max(4.0)
    }

    /// The size of type that fits a node's number inside it, if any does.
    pub fn type_class(&self) -> Option<&'static str> {
        let digits = f64::from((self.places.len() - 1).ilog10() + 1).max(2.0);
        let fits = |digit_width: f64| self.radius >= digit_width * (digits + 2.0) / 2.0;
        if fits(5.6) {
            Some("middle")
        } else if fits(4.5) {
            Some("middle small")
        } else {
            None
        }
    }

    pub fn nearest(&self, pointer: Point) -> Option<Node> {
        let mut nearest = Nearest::within((1.3 * self.radius).max(12.0));
        for (node, place) in (0..).zip(&self.places) {
            nearest.offer(node, place.distance(pointer));
        }
        nearest.found
    }

    pub fn wire(&self, source: Node, target: Node) -> Wire {
        let from = self.at(source);
        let to = self.at(target);
        let middle = from.between(to, 0.5);
        let apart = usize::from(source.abs_diff(target));
        let control = match self.shape {
            Shape::Grid if from.distance(to) > 1.2 * self.pitch => {
                return self.around(source, target);
            }
            Shape::Circle if apart != 1 && apart != self.places.len() - 1 => {
                let centre = self.places[0].between(self.places[self.places.len() / 2], 0.5);
                middle.between(centre, 0.4)
            }
            Shape::Cube if apart >= 8 => {
                // The wire bends the same way whichever end it is drawn from.
                let upwards = if source < target {
                    to - from
                } else {
                    from - to
                };
                middle + upwards.turned() * 0.16
            }
            Shape::Shuffle if source ^ target != 1 => {
                let rise = 0.9 * (to.x - from.x).min(self.size.y).max(-self.size.y);
                middle - Point::new(0.0, rise)
            }
            _ => return Wire::Straight { from, to },
        };
        Wire::Bent { from, control, to }
    }

    /// A wire that leaves a grid at one edge, runs back between two rows or columns, and comes in
    /// at the other.
    fn around(&self, from: Node, to: Node) -> Wire {
        let low = self.at(from.min(to));
        let high = self.at(from.max(to));
        let out = clearance(self.radius);
        let aisle = self.pitch / 2.0;
        let is_vertical = from.abs_diff(to) == self.side * (self.side - 1);
        let mut corners = if is_vertical {
            let top = low - Point::new(0.0, out);
            let bottom = high + Point::new(0.0, out);
            let aside = Point::new(aisle, 0.0);
            [low, top, top + aside, bottom + aside, bottom, high]
        } else {
            let outwards = Point::new(if low.x < high.x { -out } else { out }, 0.0);
            let start = low + outwards;
            let end = high - outwards;
            // The spiral closes from the last node to the first around the outside.
            let closes_spiral = high.y - low.y > 1.5 * self.pitch;
            let y = if closes_spiral {
                high.y + out
            } else {
                low.y + aisle
            };
            [
                low,
                start,
                Point::new(start.x, y),
                Point::new(end.x, y),
                end,
                high,
            ]
        };
        if from > to {
            corners.reverse();
        }
        Wire::Around(corners)
    }
}

/// How far from a grid's edge a wire runs around it: past the stubs, and their labels if they have
/// any.
fn clearance(radius: f64) -> f64 {
    radius + if radius >= 8.5 { 27.0 } else { 10.0 }
}

/// A node's place, in units of about one link.
fn unscaled_place(shape: Shape, node: usize, nodes: usize, room: Point) -> Point {
    let count = nodes as f64;
    match shape {
        Shape::Grid => {
            let side = nodes.isqrt();
            Point::new((node % side) as f64, (node / side) as f64)
        }
        Shape::Line if room.x < LINE_PITCH * count => {
            // A long line folds back and forth.
            let across = (count * room.x / room.y).sqrt().ceil() as usize;
            let row = node / across;
            let along = node % across;
            let column = if row.is_multiple_of(2) {
                along
            } else {
                across - 1 - along
            };
            Point::new(column as f64, row as f64)
        }
        Shape::Line | Shape::Shuffle => Point::new(node as f64, 0.0),
        Shape::Circle => {
            let angle = TAU * node as f64 / count;
            Point::new(sin(angle), -cos(angle))
        }
        Shape::Cube => cube_corner(node),
    }
}

/// The low three bits make a small cube; higher bits set such cubes out in rows and columns.
fn cube_corner(node: usize) -> Point {
    const EDGES: [Point; 3] = [
        Point::new(1.25, 0.0),
        Point::new(0.0, 1.35),
        Point::new(0.6, -0.58),
    ];
    const BETWEEN_CUBES: [Point; 2] = [Point::new(3.0, 0.0), Point::new(0.0, 3.0)];
    let mut place = Point::new(0.0, 0.0);
    for bit in (0..Node::BITS as usize).filter(|bit| node >> bit & 1 == 1) {
        let offset = match bit.checked_sub(EDGES.len()) {
            None => EDGES[bit],
            Some(high) => BETWEEN_CUBES[high % 2] * f64::from(1 << (high / 2)),
        };
        place = place + offset;
    }
    place
}
