//! What the lanes do, as labelled bars. Bars of one look are a single path, however many there are.

use super::plot::Plot;
use crate::panels::canvas::{Canvas, Looks, Path, Point, Rect, classes, mark_class, small_width};
use lockstep_protocol::Mark;

pub struct Spans<'a> {
    plot: &'a Plot,
    corner_radius: f64,
    bars: Looks,
    stripes: Path,
    labels: Canvas,
    /// The labels beyond the cursor, which are drawn over its veil.
    labels_ahead: Canvas,
}

/// Work goes underneath, so that a wait shows even if it is thinner than a pixel.
fn depth(mark: Mark) -> u8 {
    match mark {
        Mark::Busy => 0,
        Mark::Held => 2,
        _ => 1,
    }
}

/// The shade of a job's bars, which alternates from one job to the next.
pub fn shade_class(hue: u32) -> &'static str {
    if hue == 1 { "alternate" } else { "" }
}

impl<'a> Spans<'a> {
    pub fn new(plot: &'a Plot, corner_radius: f64) -> Self {
        Self {
            plot,
            corner_radius,
            bars: Looks::default(),
            stripes: Path::default(),
            labels: Canvas::default(),
            labels_ahead: Canvas::default(),
        }
    }

    pub fn add(&mut self, mark: Mark, hue: Option<u32>, bar: Rect) {
        let path = self.bars.path(mark, hue);
        if mark != Mark::Waiting {
            return path.rounded_rect(bar, self.corner_radius);
        }
        path.rect(bar);
        if !self.plot.is_thin() {
            self.stripes.stripes(bar);
        }
    }

    /// Writes on a bar, in whatever way can be read against its look.
    pub fn label(&mut self, mark: Mark, at: Point, text: String) {
        if mark == Mark::Waiting {
            let backing = Rect::around(at, small_width(&text), 12.0);
            self.labels.rect("waste", backing, 3.0);
        }
        if self.plot.now.is_some_and(|now| at.x > self.plot.x(now)) {
            self.labels_ahead.text("middle small", at, text);
        } else if mark == Mark::Busy {
            self.labels.text("middle small inverse", at, text);
        } else {
            self.labels.text("middle small", at, text);
        }
    }

    /// Adds everything to the picture as a group, but for the labels beyond the cursor. It returns
    /// those, for [`Plot::cursor`].
    pub fn paint(
        self,
        canvas: &mut Canvas,
        class: &'static str,
        hue_class: fn(u32) -> &'static str,
    ) -> Canvas {
        let mut layer = Canvas::default();
        for level in 0..=depth(Mark::Held) {
            for (look, path) in &self.bars.0 {
                if depth(look.mark) == level {
                    let hue = look.hue.map_or("", hue_class);
                    layer.path(classes(&[mark_class(look.mark), hue]), path.clone());
                }
            }
        }
        layer.path("stripes", self.stripes);
        canvas.group(class, layer);
        canvas.layer(self.labels);
        self.labels_ahead
    }
}
