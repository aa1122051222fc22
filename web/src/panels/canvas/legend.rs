//! The keys under pictures.

use super::marks::HEATS;
use super::{Canvas, LINE, Point, Rect, Stage, classes, heat_class, mark_class, text_width};
use lockstep_protocol::{Mark, Meaning, number};

const MARGIN: f64 = 2.0;
/// The room before a label, for its swatch, and the room after it.
const BEFORE_LABEL: f64 = 26.0;
const AFTER_LABEL: f64 = 12.0;

/// Entries side by side, which wrap onto further lines.
pub struct Legend {
    pub canvas: Canvas,
    width: f64,
    /// Where the next entry starts.
    next: Point,
}

impl Legend {
    pub fn new(top: f64, width: f64) -> Self {
        Self {
            canvas: Canvas::default(),
            width,
            next: Point::new(MARGIN, top + LINE / 2.0),
        }
    }

    /// The room that an entry takes.
    pub fn entry_width(label: &str) -> f64 {
        BEFORE_LABEL + text_width(label) + AFTER_LABEL
    }

    /// Adds a label, and returns the place in which the caller should draw its swatch.
    pub fn entry(&mut self, label: String) -> Rect {
        let length = BEFORE_LABEL + text_width(&label);
        if self.next.x > MARGIN && self.next.x + length > self.width {
            self.next = Point::new(MARGIN, self.next.y + LINE);
        }
        let Point { x, y } = self.next;
        self.canvas
            .text("quiet", Point::new(x + BEFORE_LABEL, y), label);
        self.next.x += length + AFTER_LABEL;
        Rect::new(x, y - 5.5, 20.0, 11.0)
    }

    /// Adds an entry whose swatch is a rectangle of this class.
    pub fn patch(&mut self, class: &'static str, label: String) {
        let swatch = self.entry(label);
        self.canvas.rect(class, swatch, 2.0);
    }

    pub fn hatched(&mut self, label: String) {
        let swatch = self.entry(label);
        self.canvas.hatch(swatch);
    }

    /// Adds the legend to a picture, and returns where it ends.
    pub fn finish(self, canvas: &mut Canvas) -> f64 {
        canvas.layer(self.canvas);
        self.next.y + LINE / 2.0
    }

    /// Draws a whole legend of marks, and returns where it ends.
    pub fn of_marks(canvas: &mut Canvas, top: f64, entries: &[Meaning], stage: &Stage) -> f64 {
        let mut legend = Self::new(top, stage.width);
        for Meaning { mark, text } in entries {
            let swatch = legend.entry(stage.words.text(text));
            legend.canvas.swatch(*mark, swatch);
        }
        let bottom = legend.finish(canvas);
        if entries.is_empty() { top } else { bottom }
    }
}

impl Canvas {
    /// How a mark looks in a legend.
    pub fn swatch(&mut self, mark: Mark, rect: Rect) {
        match mark {
            Mark::Waiting => self.hatch(rect),
            _ => self.rect(mark_class(mark), rect, 2.0),
        }
    }
}

/// Draws the colours of a heat map between its least and greatest values. Returns where they end.
pub fn heat_scale(canvas: &mut Canvas, top: f64, (low, high): (f64, f64)) -> f64 {
    const SIDE: f64 = 12.0;
    let mut layer = Canvas::default();
    let low = number::readable(low);
    let mut x = text_width(&low) + 8.0;
    let middle = top + SIDE / 2.0;
    layer.text("quiet", Point::new(1.0, middle), low);
    for heat in 0..HEATS {
        let class = classes(&["seamless", &heat_class(heat)]);
        layer.rect(class, Rect::new(x, top, SIDE, SIDE), 0.0);
        x += SIDE;
    }
    layer.text("quiet", Point::new(x + 7.0, middle), number::readable(high));
    canvas.layer(layer);
    top + 15.0
}
