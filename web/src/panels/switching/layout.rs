//! Where a wiring's lines and columns are.

use crate::panels::canvas::{Point, Rect, Stage, text_width, widest};
use lockstep_protocol::switching::Wiring;

const TOP: f64 = 24.0;
pub const TAG_DIGIT: f64 = 10.0;
/// With lines this far apart, a dot has room for its number inside it.
const ROOMY_PITCH: f64 = 17.0;
/// With lines this far apart, an output can say which input its word came from.
pub const LABELLED_PITCH: f64 = 14.0;

pub struct Layout {
    lines: u32,
    /// The distance from one line to the next.
    pub pitch: f64,
    /// The radius of the dots at the inputs and the outputs.
    pub radius: f64,
    /// Where the inputs are.
    left: f64,
    /// The distance from one column to the next.
    pub spacing: f64,
    pub switch_width: f64,
    /// The number of columns that have switches.
    stages: usize,
    pub width: f64,
}

impl Layout {
    pub fn new(picture: &Wiring, stage: &Stage) -> Self {
        let lines = picture.lines;
        let columns = picture.columns.len().max(1);
        let stages = if picture.board.is_some() {
            columns - 1
        } else {
            0
        };
        let least_pitch = match lines {
            ..=32 => 12.0,
            33..=Wiring::MOST_DRAWN => 8.0,
            _ => 0.0,
        };
        let pitch = ((stage.height - TOP - 4.0) / f64::from(lines))
            .max(least_pitch)
            .min(46.0);
        let radius = (0.44 * pitch).min(12.0);

        let mut margin = radius + 4.0;
        if pitch < ROOMY_PITCH {
            margin += text_width(&lines.to_string()) + 6.0;
        }
        let tag_width = widest(&picture.tags, |tag| tag.len() as f64 * TAG_DIGIT);
        let left = if tag_width > 0.0 {
            margin + tag_width + 8.0
        } else {
            margin
        };
        let names_sources = stages > 0 && pitch >= LABELLED_PITCH;
        let right = if names_sources { margin + 34.0 } else { margin };

        // The wires to the outputs need less room than a stage does.
        let spans = columns as f64 - if stages > 0 { 0.4 } else { 0.0 };
        let least_spacing = if lines > Wiring::MOST_DRAWN {
            0.0
        } else {
            40.0
        };
        let spacing = ((stage.width - left - right) / spans).max(least_spacing);
        let switch_width = (0.4 * spacing).min(1.7 * pitch.max(4.0)).min(62.0);
        Self {
            lines,
            pitch,
            radius,
            left,
            spacing,
            switch_width,
            stages,
            width: left + spans * spacing + right,
        }
    }

    pub fn is_roomy(&self) -> bool {
        self.pitch >= ROOMY_PITCH
    }

    /// The class of the number inside a dot.
    pub fn number_class(&self) -> &'static str {
        if self.radius < 10.0 {
            "middle small"
        } else {
            "middle"
        }
    }

    pub fn bottom(&self) -> f64 {
        TOP + self.pitch * f64::from(self.lines)
    }

    fn y(&self, position: u16) -> f64 {
        TOP + self.pitch * (f64::from(position) + 0.5)
    }

    pub fn input(&self, position: u16) -> Point {
        Point::new(self.left, self.y(position))
    }

    /// Where a line enters a column.
    pub fn entry(&self, column: usize, position: u16) -> Point {
        let back = if self.stages == 0 {
            0.0
        } else if column < self.stages {
            0.2 * self.spacing + self.switch_width / 2.0
        } else {
            0.4 * self.spacing
        };
        let x = self.left + self.spacing * (column + 1) as f64 - back;
        Point::new(x, self.y(position))
    }

    /// Where a line leaves a column.
    pub fn exit(&self, column: usize, position: u16) -> Point {
        let width = if column < self.stages {
            self.switch_width
        } else {
            0.0
        };
        self.entry(column, position) + Point::new(width, 0.0)
    }

    /// Where the wires into a column begin.
    pub fn before(&self, column: usize, position: u16) -> Point {
        match column {
            0 => self.input(position),
            _ => self.exit(column - 1, position),
        }
    }

    /// The corners of a wire into a column. It leaves and arrives level.
    pub fn wire(&self, column: usize, from: u16, to: u16) -> [Point; 4] {
        let start = self.before(column, from);
        let end = self.entry(column, to);
        let stub = Point::new(0.16 * (end.x - start.x), 0.0);
        [start, start + stub, end - stub, end]
    }

    pub fn switch(&self, column: usize, number: u16) -> Rect {
        let Point { x, y } = self.entry(column, 2 * number);
        let margin = 0.36 * self.pitch;
        Rect::new(x, y - margin, self.switch_width, self.pitch + 2.0 * margin)
    }
}
