//! The wires between an instruction's lanes, and the operators on them.

use super::scene::{SOURCE_CLASSES, Scene, edge_towards};
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};

/// More wires than this are drawn fine.
const MOST_BOLD_WIRES: usize = 72;

impl Scene<'_> {
    fn wire(&self, (made, source, lane): (usize, usize, usize)) -> Path {
        let (from, to, mut path) = (
            self.lanes[source][lane],
            self.lanes[self.result][made],
            Path::default(),
        );
        let (mut start, mut end) = (edge_towards(from, to), edge_towards(to, from));
        let is_between = |rect: &&Rect| (rect.y - from.y) * (rect.y - to.y) < 0.0;
        let passed = self
            .lanes
            .iter()
            .flatten()
            .filter(is_between)
            .map(|rect| edge_towards(*rect, to).1);
        let turn = passed.fold(start.1, |turn, y| {
            if (y - end.1).abs() < (turn - end.1).abs() {
                y
            } else {
                turn
            }
        });
        if turn != start.1
            && (!self.layout.in_columns || self.picture.origins[made].from.len() == 1)
        {
            // It passes a lane that it has nothing to do with, so it keeps to the side.
            start.0 = from.x + (0.15 * from.width).min(10.0);
            end.0 = to.x + (0.15 * to.width).min(10.0);
        }
        let bend = (turn + end.1) / 2.0;
        path.line(start, Point(start.0, turn));
        path.command('C', &[Point(start.0, bend), Point(end.0, bend), end]);
        path
    }

    pub fn wires(&self, is_new: bool) -> Canvas {
        let (mut canvas, mut lit) = (Canvas::default(), Path::default());
        let is_fine = self.links().count() > MOST_BOLD_WIRES;
        let extras = [
            (is_fine, " fine"),
            (is_new, " drawing"),
            (self.pointed.is_some(), " dimmed"),
        ];
        let extras: String = extras
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, class)| *class)
            .collect();
        for link in self.links() {
            let path = self.wire(link);
            if self.is_lit(link) {
                lit.append(&path);
            }
            if self.picture.control == Some(link.1 as u8) {
                continue;
            }
            let tone = if self.layout.in_columns {
                "from-all"
            } else {
                SOURCE_CLASSES[link.1]
            };
            canvas.path_with(
                format!("strand {tone}{extras}").into(),
                path,
                &[("pathLength", 1.0)],
            );
        }
        canvas.path("edge lit", lit);
        canvas
    }

    pub fn operators(&self) -> Canvas {
        let (mut canvas, symbols) = (Canvas::default(), &self.picture.symbols);
        let mut write = |at: Point, index: usize, room: f64| {
            let Some(symbol) = symbols.get(index).or(symbols.last()) else {
                return;
            };
            let height = if self.layout.lane_height < 26.0 {
                12.0
            } else {
                19.0_f64.min(room)
            };
            let width = (text_width(symbol) + 6.0).min(room + 1.0).max(height);
            canvas.rect("operator", Rect::around(at, width, height), height / 2.0);
            let class = if text_width(symbol) > room {
                "middle tiny"
            } else {
                "middle strong"
            };
            canvas.text(class, at - Point(0.0, 0.5), symbol.clone());
        };
        if self.layout.in_columns {
            for (index, pair) in self.layout.order[..self.result].windows(2).enumerate() {
                for (lane, (upper, lower)) in self.lanes[pair[0]]
                    .iter()
                    .zip(&self.lanes[pair[1]])
                    .enumerate()
                {
                    if self.is_read(pair[0], lane) && self.is_read(pair[1], lane) {
                        write(
                            upper.centre().between(lower.centre(), 0.5),
                            index,
                            upper.width,
                        );
                    }
                }
            }
            // An operator after the last source joins neighbouring columns.
            for rect in self.lanes[self.result]
                .iter()
                .filter(|_| symbols.len() == self.result)
            {
                write(
                    Point(rect.centre().0, rect.y - 0.3 * rect.height),
                    self.result - 1,
                    rect.width,
                );
            }
            return canvas;
        }
        for (origin, rect) in self.picture.origins.iter().zip(&self.lanes[self.result]) {
            let Some(&(source, lane)) = origin.from.last() else {
                continue;
            };
            let edge = edge_towards(*rect, self.lanes[usize::from(source)][usize::from(lane)]);
            // A lane that a scalar instruction only copies has one origin, where its first lane has more.
            if origin.from.len() > 1
                || self.picture.origins[0].from.len() == 1 && (self.result == 1 || source > 0)
            {
                write(
                    edge.towards(rect.centre(), -0.42 * self.layout.lane_height),
                    0,
                    rect.width,
                );
            }
        }
        canvas
    }
}
