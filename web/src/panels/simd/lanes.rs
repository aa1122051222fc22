//! An instruction's rows of lanes, or the flags that it sets.

use super::cells::{self, Lettering};
use super::overflow::{badge, overflow_class};
use super::scene::{LaneId, SOURCE_CLASSES, Scene, edge_towards};
use crate::panels::canvas::{Canvas, Path, Point, Rect, Stage, class_if, classes, widest};

const AVX_BYTES: usize = 32;

impl Scene<'_> {
    /// Lines between the parts that the rows are split into, or else between the two halves of 128
    /// bits that AVX mostly works on one by one.
    pub fn halves(&self) -> Canvas {
        let layout = &self.layout;
        let right = widest(&self.lanes, |row| widest(row, |lane| lane.right() + 1.0));
        let mut canvas = Canvas::default();
        for part in 1..layout.parts {
            let y = layout.height / layout.parts as f64 * part as f64;
            canvas.line("guide", Point::new(0.0, y), Point::new(right, y));
        }
        if layout.parts == 1 && layout.rows.iter().all(|row| row.bytes() == AVX_BYTES) {
            let x = (layout.left + right) / 2.0;
            canvas.line("guide", Point::new(x, 0.0), Point::new(x, layout.height));
        }
        canvas
    }

    /// The two classes of a lane's box, and the class of its text.
    fn lane_classes(&self, id: LaneId) -> ([&'static str; 2], &'static str) {
        let tinted = |tint| ["vector-lane", tint];
        if self.is_control(id.row) {
            (tinted("from-control"), "")
        } else if id.row < self.result && self.is_read(id.row, id.lane) {
            (tinted(SOURCE_CLASSES[id.row]), "")
        } else if id.row < self.result {
            (tinted("unread"), "quiet")
        } else if !self.has_run() {
            (["cell", "ahead"], "")
        } else if let Some(overflow) = self.overflow(id) {
            (tinted(overflow_class(overflow)), "")
        } else if self.picture.origins[id.lane].from.is_empty() {
            (tinted("constant"), "")
        } else {
            (["cell", "computed"], "inverse")
        }
    }

    pub fn row(&self, row: usize) -> Canvas {
        let layout = &self.layout;
        let contents = layout.rows[row];
        let lettering = Lettering::new(contents, layout.lane_width(row), layout.lane_height);
        let mut canvas = Canvas::default();
        for part in 0..layout.parts {
            let y = layout.top(row, part) + layout.lane_height / 2.0;
            let class = class_if(row == self.result, "strong");
            cells::name(&mut canvas, class, y - 6.0, contents, layout.left);
            canvas.text(
                "small quiet",
                Point::new(0.0, y + 7.0),
                lettering.kind(contents),
            );
        }

        let mut badges = Canvas::default();
        for (lane, cell) in contents.cells.iter().enumerate() {
            let id = LaneId { row, lane };
            let rect = self.rect(id);
            let ([shape, tint], ink) = self.lane_classes(id);
            let is_lit = self.pointed == Some(id)
                || self
                    .links
                    .iter()
                    .any(|link| self.is_lit(link) && link.touches(id));
            let class = classes(&[shape, tint, class_if(is_lit, "lit")]);
            canvas.rect(class, rect, (rect.width / 6.0).min(5.0));
            if self.shows_values(row) {
                lettering.write(&mut canvas, ink, rect, cell);
            }
            if let Some(y) = self.number_height(row, rect) {
                canvas.text(
                    "middle tiny quiet",
                    Point::new(rect.centre().x, y),
                    lane.to_string(),
                );
            }
            if let Some(overflow) = self.overflow(id) {
                badge(
                    &mut badges,
                    overflow,
                    Point::new(rect.right() - 5.5, rect.bottom() + 1.5),
                );
            }
        }
        canvas.layer(badges);
        canvas
    }

    /// Where a lane's number goes. The highest row is numbered, and so is the lowest if it is cut
    /// into lanes differently.
    fn number_height(&self, row: usize, lane: Rect) -> Option<f64> {
        let order = &self.layout.order;
        if row == order[0] {
            return Some(lane.y - 7.5);
        }
        let count = self.lanes[row].len();
        let differs = count > 1 && count != self.lanes[order[0]].len();
        if order.last() == Some(&row) && differs && self.layout.parts == 1 {
            return Some(lane.bottom() + 7.0);
        }
        None
    }

    /// The flags take the place of a result, and every lane is funnelled into them.
    pub fn flags(&self, stage: &Stage) -> Canvas {
        let layout = &self.layout;
        let spout = self.spout(stage);
        let top = layout.top(self.result, 0);
        let mut canvas = Canvas::default();
        canvas.path("strand from-all", self.funnel(spout));

        let count = self.picture.flags.len() as f64;
        let pitch = ((stage.width - layout.left) / count).min(72.0);
        for (index, flag) in self.picture.flags.iter().enumerate() {
            let x = spout.x + pitch * (index as f64 - count / 2.0);
            let rect = Rect::new(x + 2.0, top, pitch - 4.0, layout.lane_height);
            let (shape, ink, text) = if !self.has_run() {
                ("cell ahead", "middle quiet", flag.name.clone())
            } else if flag.is_set {
                ("cell computed", "middle inverse", cells::flag_text(flag))
            } else {
                ("cell", "middle", cells::flag_text(flag))
            };
            canvas.rect(shape, rect, 5.0);
            canvas.text(ink, rect.centre(), text);
        }
        canvas
    }

    /// Where the lanes' wires meet, over the middle of the flags.
    pub fn spout(&self, stage: &Stage) -> Point {
        let middle = (self.layout.left + stage.width) / 2.0;
        Point::new(middle, self.layout.top(self.result, 0) - 4.0)
    }

    fn funnel(&self, spout: Point) -> Path {
        let sources = &self.lanes[..self.result];
        let mut path = Path::default();
        for pair in sources.windows(2) {
            for (&upper, &lower) in pair[0].iter().zip(&pair[1]) {
                path.line(edge_towards(upper, lower), edge_towards(lower, upper));
            }
        }
        if let Some(lowest) = sources.last() {
            for lane in lowest {
                path.flow(Point::new(lane.centre().x, lane.bottom()), spout);
            }
        }
        path
    }
}
