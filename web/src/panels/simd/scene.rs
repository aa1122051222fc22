//! An instruction once it is laid out: which lane feeds which, and which is pointed at.

use super::layout::Layout;
use crate::panels::canvas::{Point, Rect};
use crate::panels::stage::Stage;
use lockstep_protocol::simd::{Moment, Wires};

pub const SOURCE_CLASSES: [&str; 4] = ["from-a", "from-b", "from-c", "from-c"];

pub struct Scene<'a> {
    pub picture: &'a Wires,
    pub layout: Layout<'a>,
    /// By row and lane. The result is the last row.
    pub lanes: Vec<Vec<Rect>>,
    pub result: usize,
    /// The row and the lane under the pointer.
    pub pointed: Option<(usize, usize)>,
}

impl<'a> Scene<'a> {
    pub fn new(picture: &'a Wires, room: f64, stage: &Stage) -> Self {
        let layout = Layout::new(picture, stage.width, room);
        let lanes: Vec<Vec<Rect>> = (0..layout.rows.len())
            .map(|row| layout.lanes(row))
            .collect();
        let under_pointer = |lanes: &Vec<Rect>| {
            lanes
                .iter()
                .position(|lane| lane.inset(-1.0).holds(stage.pointer))
        };
        let pointed = lanes
            .iter()
            .enumerate()
            .find_map(|(row, lanes)| Some((row, under_pointer(lanes)?)));
        Self {
            picture,
            result: picture.sources.len(),
            layout,
            lanes,
            pointed,
        }
    }

    /// Every wire, as the lane of the result, then the source and its lane.
    pub fn links(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.picture
            .origins
            .iter()
            .enumerate()
            .flat_map(|(made, origin)| {
                let has_lane = |&source: &u8| made < self.lanes[usize::from(source)].len();
                let control = self
                    .picture
                    .control
                    .filter(has_lane)
                    .map(|source| (source, made as u8));
                origin
                    .from
                    .iter()
                    .copied()
                    .chain(control)
                    .map(move |(source, lane)| (made, source.into(), lane.into()))
            })
    }

    pub fn is_lit(&self, (made, source, lane): (usize, usize, usize)) -> bool {
        self.pointed == Some((self.result, made)) || self.pointed == Some((source, lane))
    }

    pub fn is_read(&self, row: usize, lane: usize) -> bool {
        self.picture.origins.is_empty() || self.links().any(|link| (link.1, link.2) == (row, lane))
    }

    pub fn has_run(&self) -> bool {
        self.picture.moment != Moment::NotYet
    }
}

/// The middle of the top or the bottom of `rect`, whichever faces `other`.
pub fn edge_towards(rect: Rect, other: Rect) -> Point {
    Point(
        rect.centre().0,
        if other.y > rect.y {
            rect.y + rect.height
        } else {
            rect.y
        },
    )
}
