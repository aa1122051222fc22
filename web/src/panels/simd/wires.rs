//! The wires between an instruction's lanes, and the operators on them.

use super::cells;
use super::scene::{LaneId, Link, SOURCE_CLASSES, Scene, edge_towards};
use crate::panels::canvas::{Canvas, Path, Point, Rect, Stage, class_if, classes, text_width};
use lockstep_protocol::simd::SourceLane;

/// More wires than this are drawn fine.
const MOST_BOLD_WIRES: usize = 72;

impl Scene<'_> {
    /// A wire runs straight past any rows in its way, and then curves to the lane that it makes.
    fn wire(&self, link: &Link) -> Path {
        let from = self.rect(link.read);
        let to = self.rect(link.made);
        let mut start = edge_towards(from, to);
        let mut end = edge_towards(to, from);
        let mut turn = start.y;
        for &other in self.lanes.iter().flatten() {
            let is_between = (other.y - from.y) * (other.y - to.y) < 0.0;
            let edge = edge_towards(other, to).y;
            if is_between && (edge - end.y).abs() < (turn - end.y).abs() {
                turn = edge;
            }
        }
        let joins_column =
            self.layout.in_columns && self.picture.origins[link.made.lane].from.len() != 1;
        if turn != start.y && !joins_column {
            // The wire passes a lane that it has nothing to do with, so it keeps to the side.
            start.x = from.x + (0.15 * from.width).min(10.0);
            end.x = to.x + (0.15 * to.width).min(10.0);
        }
        let bend = (turn + end.y) / 2.0;
        let mut path = Path::through(&[start, Point::new(start.x, turn)]);
        path.cubic_to(Point::new(start.x, bend), Point::new(end.x, bend), end);
        path
    }

    /// The wires of a control operand show only while they are pointed at.
    pub fn wires(&self) -> Canvas {
        let fine = class_if(self.links.len() > MOST_BOLD_WIRES, "fine");
        let dimmed = class_if(self.pointed.is_some(), "dimmed");
        let mut canvas = Canvas::default();
        let mut lit = Path::default();
        for link in &self.links {
            let path = self.wire(link);
            if self.is_lit(link) {
                lit.append(&path);
            }
            if !self.is_control(link.read.row) {
                let tone = if self.layout.in_columns {
                    "from-all"
                } else {
                    SOURCE_CLASSES[link.read.row]
                };
                canvas.path(classes(&["strand", tone, fine, dimmed]), path);
            }
        }
        canvas.path("edge lit", lit);
        canvas
    }

    /// Each lane that was read goes along its wire, or else down into the flags.
    pub fn words(&self, stage: &Stage) -> Canvas {
        let mut canvas = Canvas::default();
        let mut carry = |way: Path, read: LaneId| {
            let row = self.layout.rows[read.row];
            let word = cells::digits(&row.cells[read.lane], row.in_hex);
            canvas.carry(way, word, self.rect(read).width);
        };
        for link in &self.links {
            if !self.is_control(link.read.row) {
                carry(self.wire(link), link.read);
            }
        }
        if self.picture.result.cells.is_empty() {
            for (row, lanes) in self.lanes[..self.result].iter().enumerate() {
                for (lane, rect) in lanes.iter().enumerate() {
                    let mut way = Path::default();
                    way.flow(rect.centre(), self.spout(stage));
                    carry(way, LaneId { row, lane });
                }
            }
        }
        canvas
    }

    pub fn operators(&self) -> Canvas {
        let mut canvas = Canvas::default();
        if self.layout.in_columns {
            self.operators_in_columns(&mut canvas);
        } else {
            self.operators_at_result(&mut canvas);
        }
        canvas
    }

    /// Writes an operator between each two sources, as in a sum on paper.
    fn operators_in_columns(&self, canvas: &mut Canvas) {
        for (index, pair) in self.layout.order[..self.result].windows(2).enumerate() {
            let lanes = self.lanes[pair[0]].iter().zip(&self.lanes[pair[1]]);
            for (lane, (upper, lower)) in lanes.enumerate() {
                if self.is_read(pair[0], lane) && self.is_read(pair[1], lane) {
                    let at = upper.centre().between(lower.centre(), 0.5);
                    self.operator(canvas, index, at, upper.width);
                }
            }
        }
        // An operator after the last source joins neighbouring columns.
        if self.picture.symbols.len() == self.result {
            for rect in &self.lanes[self.result] {
                let at = Point::new(rect.centre().x, rect.y - 0.3 * rect.height);
                self.operator(canvas, self.result - 1, at, rect.width);
            }
        }
    }

    /// Writes an operator where the wires meet each lane of the result.
    fn operators_at_result(&self, canvas: &mut Canvas) {
        let origins = &self.picture.origins;
        for (origin, &rect) in origins.iter().zip(&self.lanes[self.result]) {
            let Some(&SourceLane { source, lane }) = origin.from.last() else {
                continue;
            };
            // A scalar instruction only copies its upper lanes, and they come from its first
            // source.
            let is_unary = origins[0].from.len() == 1 && (self.result == 1 || source > 0);
            if origin.from.len() > 1 || is_unary {
                let edge = edge_towards(rect, self.lanes[usize::from(source)][usize::from(lane)]);
                let at = edge.towards(rect.centre(), -0.42 * self.layout.lane_height);
                self.operator(canvas, 0, at, rect.width);
            }
        }
    }

    fn operator(&self, canvas: &mut Canvas, index: usize, at: Point, room: f64) {
        let symbols = &self.picture.symbols;
        let Some(symbol) = symbols.get(index).or(symbols.last()) else {
            return;
        };
        let height = if self.layout.lane_height < 26.0 {
            12.0
        } else {
            room.min(19.0)
        };
        let width = (text_width(symbol) + 6.0).min(room + 1.0).max(height);
        canvas.rect("operator", Rect::around(at, width, height), height / 2.0);
        let class = if text_width(symbol) > room {
            "middle tiny"
        } else {
            "middle strong"
        };
        canvas.text(class, at - Point::new(0.0, 0.5), symbol.clone());
    }
}
