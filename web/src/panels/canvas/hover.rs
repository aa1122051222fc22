//! Tooltips and clicks for whatever part of a picture the pointer is on.

use super::{Canvas, Drawing, LINE, Point, Rect, Stage, text_width, widest, wrapped};
use lockstep_protocol::{Edit, Msg};

const WIDEST_TOOLTIP: f64 = 320.0;

/// What lies under the pointer.
pub struct Hover {
    /// The tooltip goes next to this point.
    pub at: Point,
    pub details: Vec<Msg>,
    /// What a click does.
    pub edits: Vec<Edit>,
}

impl Hover {
    /// Something that has a tooltip, and ignores clicks.
    pub fn new(at: Point, details: Vec<Msg>) -> Self {
        Self {
            at,
            details,
            edits: Vec::new(),
        }
    }

    /// Something that has a tooltip of one sentence, and makes these edits when it is clicked.
    pub fn clickable(at: Point, detail: &Msg, edits: &[Edit]) -> Self {
        Self {
            at,
            details: vec![detail.clone()],
            edits: edits.to_vec(),
        }
    }
}

/// A search for the shape that is nearest to the pointer.
pub struct Nearest<T> {
    pub found: Option<T>,
    /// The distance to what was found, or else how far the search reaches.
    pub distance: f64,
}

impl<T> Nearest<T> {
    pub fn within(reach: f64) -> Self {
        Self {
            found: None,
            distance: reach,
        }
    }

    /// Of shapes that are equally near, the one that is offered first is kept.
    pub fn offer(&mut self, shape: T, distance: f64) {
        if distance < self.distance || (distance == self.distance && self.found.is_none()) {
            self.found = Some(shape);
            self.distance = distance;
        }
    }
}

impl Stage<'_> {
    /// Completes a picture that is as wide as the stage, with the hover's tooltip and its click.
    pub fn finish(&self, canvas: Canvas, height: f64, hover: Option<Hover>) -> Drawing {
        let mut drawing = Drawing::new(canvas, self.width, height);
        let Some(hover) = hover else {
            return drawing;
        };
        if !hover.details.is_empty() {
            let room = (self.width - 20.0).min(WIDEST_TOOLTIP);
            let mut lines = Vec::new();
            for detail in &hover.details {
                for line in wrapped(&self.words.text(detail), room) {
                    lines.push(("", line));
                }
            }
            drawing.tooltip(hover.at, lines);
        }
        drawing.edit_on_click(&hover.edits);
        drawing
    }
}

impl Drawing {
    /// Adds a box of lines, each after its class. It goes next to `at`, and stays in the picture.
    pub fn tooltip(&mut self, at: Point, lines: Vec<(&'static str, String)>) {
        let width = 16.0 + widest(&lines, |(_, line)| text_width(line));
        let height = 8.0 + LINE * lines.len() as f64;
        let x = if at.x + 14.0 + width < self.size.x {
            at.x + 14.0
        } else {
            (at.x - 14.0 - width).max(1.0)
        };
        let would_cover = at.y < height + 13.0 && x + width > at.x && x < at.x;
        let y = if would_cover {
            at.y + 18.0
        } else {
            at.y - height - 12.0
        };
        let y = y.min(self.size.y - height - 1.0).max(1.0);

        let mut layer = Canvas::default();
        layer.rect("tooltip", Rect::new(x, y, width, height), 6.0);
        for (row, (class, line)) in lines.into_iter().enumerate() {
            let middle = y + 4.0 + LINE * (row as f64 + 0.5);
            layer.text(class, Point::new(x + 8.0, middle), line);
        }
        self.canvas.layer(layer);
    }
}
