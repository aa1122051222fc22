//! An instruction once it is laid out: which lane feeds which, and which is pointed at.

use super::layout::Layout;
use crate::panels::canvas::{Point, Rect, Stage};
use lockstep_protocol::simd::{Moment, Overflow, SourceLane, Wires};

/// The colour of each source.
pub const SOURCE_CLASSES: [&str; 4] = ["from-a", "from-b", "from-c", "from-c"];

/// A lane of a source, or of the result.
#[derive(Clone, Copy, PartialEq)]
pub struct LaneId {
    pub row: usize,
    pub lane: usize,
}

/// A wire from a lane that was read to the lane of the result that it made.
pub struct Link {
    pub read: LaneId,
    pub made: LaneId,
}

impl Link {
    pub fn touches(&self, lane: LaneId) -> bool {
        self.read == lane || self.made == lane
    }
}

pub struct Scene<'a> {
    pub picture: &'a Wires,
    pub layout: Layout<'a>,
    /// The place of each lane of each row.
    pub lanes: Vec<Vec<Rect>>,
    /// The index of the result's row, which is the last.
    pub result: usize,
    pub links: Vec<Link>,
    pub pointed: Option<LaneId>,
}

impl<'a> Scene<'a> {
    pub fn new(picture: &'a Wires, height: f64, stage: &Stage) -> Self {
        let layout = Layout::new(picture, stage.width, height);
        let mut lanes = Vec::new();
        let mut pointed = None;
        for row in 0..layout.rows.len() {
            let rects = layout.lanes(row);
            let lane = rects
                .iter()
                .position(|rect| stage.points_at(rect.inset(-1.0)));
            pointed = pointed.or(lane.map(|lane| LaneId { row, lane }));
            lanes.push(rects);
        }
        Self {
            picture,
            layout,
            lanes,
            result: picture.sources.len(),
            links: links(picture),
            pointed,
        }
    }

    pub fn rect(&self, id: LaneId) -> Rect {
        self.lanes[id.row][id.lane]
    }

    pub fn is_lit(&self, link: &Link) -> bool {
        self.pointed.is_some_and(|pointed| link.touches(pointed))
    }

    /// An instruction that only sets flags reads every lane.
    pub fn is_read(&self, row: usize, lane: usize) -> bool {
        let id = LaneId { row, lane };
        self.picture.origins.is_empty() || self.links.iter().any(|link| link.read == id)
    }

    pub fn is_control(&self, row: usize) -> bool {
        self.picture.control == Some(row as u8)
    }

    pub fn has_run(&self) -> bool {
        self.picture.moment != Moment::NotYet
    }

    /// The values of a result are kept back until the instruction has run.
    pub fn shows_values(&self, row: usize) -> bool {
        row < self.result || self.has_run()
    }

    pub fn overflow(&self, id: LaneId) -> Option<Overflow> {
        if id.row != self.result || !self.has_run() {
            return None;
        }
        self.picture.origins.get(id.lane)?.overflow
    }
}

fn links(picture: &Wires) -> Vec<Link> {
    let mut links = Vec::new();
    for (lane, origin) in picture.origins.iter().enumerate() {
        let made = LaneId {
            row: picture.sources.len(),
            lane,
        };
        let mut link = |row, lane| {
            links.push(Link {
                read: LaneId { row, lane },
                made,
            })
        };
        for &SourceLane { source, lane } in &origin.from {
            link(source.into(), lane.into());
        }
        if let Some(control) = picture.control.map(usize::from)
            && lane < picture.sources[control].cells.len()
        {
            link(control, lane);
        }
    }
    links
}

/// The middle of the top or the bottom of `rect`, whichever faces `other`.
pub fn edge_towards(rect: Rect, other: Rect) -> Point {
    let y = if other.y > rect.y {
        rect.bottom()
    } else {
        rect.y
    };
    Point::new(rect.centre().x, y)
}
