//! Where the nodes of each shape of network go, and how its wires run.

use crate::panels::canvas::{Path, Point};
use js_sys::Math::{cos, sin};
use lockstep_protocol::{Node, Shape};
use std::f64::consts::TAU;

const LARGEST_RADIUS: f64 = 16.0;

pub struct Layout {
    pub shape: Shape,
    pub places: Vec<Point>,
    pub radius: f64,
    pub size: Point,
    /// Of a grid: nodes in a row, and the distance between them.
    side: Node,
    pitch: f64,
}

pub enum Wire {
    Straight(Point, Point),
    /// With its control point in the middle.
    Bent(Point, Point, Point),
    /// From one edge of a grid to the other. At rest only its two stubs are drawn.
    Around([Point; 6]),
}

impl Layout {
    pub fn new(shape: Shape, nodes: usize, room: Point) -> Self {
        // A row of exchange pairs needs about 34 px a node.
        let shape = if shape == Shape::Shuffle && room.0 < 34.0 * nodes as f64 {
            Shape::Circle
        } else {
            shape
        };
        let mut layout = Self {
            shape,
            places: Vec::new(),
            radius: 0.0,
            size: room,
            side: nodes.isqrt() as Node,
            pitch: 0.0,
        };
        let count = nodes as f64;
        let index = (0..nodes).map(|node| node as f64);
        match shape {
            Shape::Grid => {
                let side = f64::from(layout.side);
                let radius = (0.37 * room.0.min(room.1) / (side + 1.0)).min(LARGEST_RADIUS);
                let margin = clearance(radius) + 4.0;
                layout.fit(
                    index
                        .map(|node| Point(node % side, (node / side).floor()))
                        .collect(),
                    1.0,
                    margin,
                );
            }
            Shape::Line => {
                // A long line folds back and forth.
                let across = if room.0 >= 40.0 * count {
                    count
                } else {
                    (count * room.0 / room.1).sqrt().ceil()
                };
                let fold = |node: f64| {
                    let (row, column) = ((node / across).floor(), node % across);
                    Point(
                        if row % 2.0 == 0.0 {
                            column
                        } else {
                            across - 1.0 - column
                        },
                        row,
                    )
                };
                layout.fit(index.map(fold).collect(), 1.0, 24.0);
            }
            Shape::Circle => {
                let places: Vec<Point> = index
                    .map(|node| Point(sin(TAU * node / count), -cos(TAU * node / count)))
                    .collect();
                let gap = (places[1] - places[0]).length();
                layout.fit(places, 1.05 * gap, 24.0);
                layout.radius = layout.radius.max(2.5);
            }
            Shape::Cube => layout.fit(
                (0..nodes).map(|node| corner(node, nodes)).collect(),
                0.72,
                24.0,
            ),
            Shape::Shuffle => {
                layout.fit(index.map(|node| Point(node, 0.0)).collect(), 0.95, 24.0);
                layout.centre_in(room.1.min(0.6 * room.0));
            }
        }
        layout
    }

    /// Scales `places` to the room. `gap` is the least distance between two of them.
    fn fit(&mut self, places: Vec<Point>, gap: f64, margin: f64) {
        let bound = |pick: fn(f64, f64) -> f64| {
            places
                .iter()
                .fold(places[0], |a, b| Point(pick(a.0, b.0), pick(a.1, b.1)))
        };
        let (low, extent) = (bound(f64::min), bound(f64::max) - bound(f64::min));
        let scale = ((self.size.0 - 2.0 * margin) / extent.0)
            .min((self.size.1 - 2.0 * margin) / extent.1)
            .min(120.0 / gap);
        let origin = Point((self.size.0 - scale * extent.0) / 2.0, margin) - low * scale;
        self.places = places
            .into_iter()
            .map(|place| origin + place * scale)
            .collect();
        self.size.1 = scale * extent.1 + 2.0 * margin;
        self.pitch = scale * gap;
        self.radius = (0.37 * self.pitch).min(LARGEST_RADIUS);
    }

    /// Centres the picture in a greater height.
    pub fn centre_in(&mut self, height: f64) {
        let shift = (height - self.size.1).max(0.0) / 2.0;
        self.places.iter_mut().for_each(|place| place.1 += shift);
        self.size.1 += 2.0 * shift;
    }

    pub fn at(&self, node: Node) -> Point {
        self.places[usize::from(node)]
    }

    /// The size of type that fits a node's number inside it, if any does.
    pub fn type_class(&self) -> Option<&'static str> {
        let digits = f64::from((self.places.len() - 1).ilog10() + 1).max(2.0);
        [(5.6, "middle"), (4.5, "middle small")]
            .into_iter()
            .find(|(width, _)| self.radius >= width * (digits + 2.0) / 2.0)
            .map(|(_, class)| class)
    }

    pub fn nearest(&self, point: Point) -> Option<Node> {
        let distances = (0..)
            .zip(&self.places)
            .map(|(node, &place)| (node, (place - point).length()));
        let reach = (1.3 * self.radius).max(12.0);
        distances
            .filter(|&(_, distance)| distance <= reach)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(node, _)| node)
    }

    pub fn wire(&self, from: Node, to: Node) -> Wire {
        let (a, b) = (self.at(from), self.at(to));
        let (middle, apart) = (a.between(b, 0.5), from.abs_diff(to));
        // Bent the same way whichever end it is drawn from.
        let bowed = |depth: f64| {
            Wire::Bent(
                a,
                middle + (if from < to { b - a } else { a - b }).turned() * depth,
                b,
            )
        };
        match self.shape {
            Shape::Grid if (a - b).length() > 1.2 * self.pitch => self.around(from, to),
            Shape::Circle if apart != 1 && usize::from(apart) != self.places.len() - 1 => {
                let centre = self.places[0].between(self.places[self.places.len() / 2], 0.5);
                Wire::Bent(a, middle.between(centre, 0.4), b)
            }
            Shape::Cube if apart >= 8 => bowed(0.16),
            Shape::Shuffle if from ^ to != 1 => {
                let rise = (0.9 * (b.0 - a.0)).clamp(-0.9 * self.size.1, 0.9 * self.size.1);
                Wire::Bent(a, middle - Point(0.0, rise), b)
            }
            _ => Wire::Straight(a, b),
        }
    }

    fn around(&self, from: Node, to: Node) -> Wire {
        let (low, high) = (self.at(from.min(to)), self.at(from.max(to)));
        let out = clearance(self.radius);
        let (across, down) = (Point(out, 0.0), Point(0.0, out));
        let lane = self.pitch / 2.0;
        let mut points = if from.abs_diff(to) == self.side * (self.side - 1) {
            let (top, bottom) = (low - down, high + down);
            [
                low,
                top,
                top + Point(lane, 0.0),
                bottom + Point(lane, 0.0),
                bottom,
                high,
            ]
        } else {
            let sign = if low.0 < high.0 { -1.0 } else { 1.0 };
            let (start, end) = (low + across * sign, high - across * sign);
            // The spiral closes from the last node to the first around the outside.
            let y = if high.1 - low.1 > 1.5 * self.pitch {
                high.1 + out
            } else {
                low.1 + lane
            };
            [low, start, Point(start.0, y), Point(end.0, y), end, high]
        };
        if from > to {
            points.reverse();
        }
        Wire::Around(points)
    }
}

/// How far from a grid's edge a wire runs around it: past the stubs, and their labels if there are any.
fn clearance(radius: f64) -> f64 {
    radius + if radius >= 8.5 { 27.0 } else { 10.0 }
}

/// The low three bits make a small cube; higher bits set such cubes out in rows and columns.
fn corner(node: usize, nodes: usize) -> Point {
    let within = [Point(1.25, 0.0), Point(0.0, 1.35), Point(0.6, -0.58)];
    let offset = |bit: usize| match bit.checked_sub(3) {
        None => within[bit],
        Some(high) if high % 2 == 0 => Point(3.0, 0.0) * f64::from(1 << (high / 2)),
        Some(high) => Point(0.0, 3.0) * f64::from(1 << (high / 2)),
    };
    (0..nodes.ilog2() as usize)
        .filter(|bit| node >> bit & 1 == 1)
        .fold(Point(0.0, 0.0), |place, bit| place + offset(bit))
}

impl Wire {
    /// The whole wire, as a word travels it.
    pub fn trace(&self, path: &mut Path) {
        match *self {
            Self::Straight(a, b) => path.line(a, b),
            Self::Bent(a, control, b) => {
                path.command('M', &[a]);
                path.command('Q', &[control, b]);
            }
            Self::Around(ref points) => path.append(&Path::rounded(points, 12.0)),
        }
    }

    /// The two stubs of a wire that wraps around, each from its node outwards.
    pub fn stubs(&self) -> Option<[(Point, Point); 2]> {
        let Self::Around(points) = self else {
            return None;
        };
        Some(
            [(points[0], points[1]), (points[5], points[4])]
                .map(|(node, out)| (node, node.between(out, 0.52))),
        )
    }

    /// The wire at rest.
    pub fn outline(&self, path: &mut Path) {
        match self.stubs() {
            Some(stubs) => stubs.iter().for_each(|&(a, b)| path.line(a, b)),
            None => self.trace(path),
        }
    }

    /// The point at this share of the way. For a wire that wraps around, the halves are its two stubs.
    pub fn point(&self, share: f64) -> Point {
        match *self {
            Self::Straight(a, b) => a.between(b, share),
            Self::Bent(a, control, b) => a
                .between(control, share)
                .between(control.between(b, share), share),
            Self::Around(points) if share <= 0.5 => points[0].between(points[1], 1.3 * share),
            Self::Around(points) => points[5].between(points[4], 1.3 * (1.0 - share)),
        }
    }

    /// Ends are left out, since they are shared with other wires.
    pub fn distance_to(&self, point: Point) -> f64 {
        (3..=29)
            .map(|index| (self.point(f64::from(index) / 32.0) - point).length())
            .fold(f64::MAX, f64::min)
    }
}
