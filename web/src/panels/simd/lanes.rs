//! An instruction's rows of lanes, or the flags that it sets.

use super::cells::{self, Lettering};
use super::overflow::{badge, overflow_class};
use super::scene::{SOURCE_CLASSES, Scene, edge_towards};
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use crate::panels::stage::Stage;

impl Scene<'_> {
    /// AVX mostly works on two halves of 128 bits, each on its own.
    pub fn halves(&self) -> Canvas {
        let (mut canvas, layout) = (Canvas::default(), &self.layout);
        let right = self
            .lanes
            .iter()
            .flatten()
            .map(|lane| lane.x + lane.width + 1.0)
            .fold(0.0, f64::max);
        for part in 1..layout.parts {
            let y = layout.height / layout.parts as f64 * part as f64;
            canvas.line("guide", Point(0.0, y), Point(right, y));
        }
        if layout.parts == 1 && layout.rows.iter().all(|row| row.bytes() == 32) {
            let x = (layout.left + right) / 2.0;
            canvas.line("guide", Point(x, 0.0), Point(x, layout.height));
        }
        canvas
    }

    fn lane_class(&self, row: usize, lane: usize) -> (String, &'static str) {
        let tinted = |source: usize| (["vector-lane", SOURCE_CLASSES[source]].join(" "), "");
        if self.picture.control == Some(row as u8) {
            return ("vector-lane from-control".to_owned(), "");
        }
        if row < self.result {
            return if self.is_read(row, lane) {
                tinted(row)
            } else {
                ("vector-lane unread".to_owned(), "quiet")
            };
        }
        let origin = &self.picture.origins[lane];
        let plain = |class: &str, text| (class.to_owned(), text);
        match (origin.overflow, &origin.from[..]) {
            _ if !self.has_run() => plain("cell ahead", ""),
            (Some(overflow), _) => (["vector-lane", overflow_class(overflow)].join(" "), ""),
            (_, []) => plain("vector-lane constant", ""),
            _ => plain("cell computed", "inverse"),
        }
    }

    pub fn row(&self, index: usize) -> Canvas {
        let (mut canvas, layout, row) = (Canvas::default(), &self.layout, self.layout.rows[index]);
        let lettering = Lettering::new(row, layout.lane_width(index), layout.lane_height);
        for part in 0..layout.parts {
            let y = layout.top(index, part) + layout.lane_height / 2.0;
            cells::name(
                &mut canvas,
                if index == self.result { "strong" } else { "" },
                y - 6.0,
                row,
                layout.left,
            );
            canvas.text("small quiet", Point(0.0, y + 7.0), lettering.kind(row));
        }
        let (is_top, is_bottom) = (
            layout.order.first() == Some(&index),
            layout.order.last() == Some(&index),
        );
        // The lowest row is numbered too, if it is cut differently from the highest.
        let differs = row.cells.len() != layout.rows[layout.order[0]].cells.len();
        for (lane, (cell, &rect)) in row.cells.iter().zip(&self.lanes[index]).enumerate() {
            let (class, text_class) = self.lane_class(index, lane);
            let joins = |link: (usize, usize, usize)| {
                [(self.result, link.0), (link.1, link.2)].contains(&(index, lane))
            };
            let is_lit = self.pointed.is_some_and(|at| {
                at == (index, lane) || self.links().any(|link| joins(link) && self.is_lit(link))
            });
            canvas.rect(
                if is_lit { class + " lit" } else { class },
                rect,
                (rect.width / 6.0).min(5.0),
            );
            if index < self.result || self.has_run() {
                lettering.write(&mut canvas, text_class, rect, cell);
            }
            if is_top || is_bottom && differs && layout.parts == 1 && row.cells.len() > 1 {
                let y = if is_top {
                    rect.y - 7.5
                } else {
                    rect.y + rect.height + 7.0
                };
                canvas.text(
                    "middle tiny quiet",
                    Point(rect.centre().0, y),
                    lane.to_string(),
                );
            }
        }
        for (origin, rect) in self.picture.origins.iter().zip(&self.lanes[index]) {
            if let Some(overflow) = origin
                .overflow
                .filter(|_| index == self.result && self.has_run())
            {
                badge(
                    &mut canvas,
                    overflow,
                    Point(rect.x + rect.width - 5.5, rect.y + rect.height + 1.5),
                );
            }
        }
        canvas
    }

    /// In the place of a result.
    pub fn flags(&self, stage: &Stage) -> Canvas {
        let (mut canvas, layout, flags) = (Canvas::default(), &self.layout, &self.picture.flags);
        let (middle, y) = (
            (layout.left + stage.width) / 2.0,
            layout.top(self.result, 0),
        );
        let pitch = ((stage.width - layout.left) / flags.len() as f64).min(72.0);
        let mut funnel = Path::default();
        for pair in self.lanes[..self.result].windows(2) {
            for (&upper, &lower) in pair[0].iter().zip(&pair[1]) {
                funnel.line(edge_towards(upper, lower), edge_towards(lower, upper));
            }
        }
        for lane in self.lanes[..self.result].last().into_iter().flatten() {
            funnel.flow(
                Point(lane.centre().0, lane.y + lane.height),
                Point(middle, y - 4.0),
            );
        }
        canvas.path("strand from-all", funnel);
        for (index, (name, set)) in flags.iter().enumerate() {
            let x = middle + pitch * (index as f64 - flags.len() as f64 / 2.0);
            let rect = Rect::new(x + 2.0, y, pitch - 4.0, layout.lane_height);
            let (class, text_class, text) = match (self.has_run(), set) {
                (false, _) => ("cell ahead", "middle quiet", name.clone()),
                (_, true) => ("cell computed", "middle inverse", format!("{name} = 1")),
                (_, false) => ("cell", "middle", format!("{name} = 0")),
            };
            canvas.rect(class, rect, 5.0);
            canvas.text(text_class, rect.centre(), text);
        }
        canvas
    }
}
