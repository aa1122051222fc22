//! Where a wiring's lines and columns are.

use crate::panels::canvas::{Point, Rect, text_width};
use crate::panels::stage::Stage;
use lockstep_protocol::schematics::switching::Wiring;

const TOP: f64 = 24.0;
pub const TAG_DIGIT: f64 = 10.0;

pub struct Layout {
    lines: u32,
    /// From one line to the next.
    pub pitch: f64,
    /// Of the dots at the inputs and the outputs.
    pub radius: f64,
    /// Where the inputs are, and from one column to the next.
    pub left: f64,
    spacing: f64,
    pub switch_width: f64,
    /// The columns that have switches.
    stages: usize,
    pub width: f64,
}

impl Layout {
    pub fn new(picture: &Wiring, stage: &Stage) -> Self {
        let (lines, count) = (picture.lines, picture.columns.len().max(1));
        let least = match lines {
            ..=32 => 12.0,
            33..=Wiring::MOST_DRAWN => 8.0,
            _ => 0.0,
        };
        let pitch = ((stage.height - TOP - 4.0) / f64::from(lines)).clamp(least, 46.0);
        let radius = (0.44 * pitch).min(12.0);
        let number = if pitch < 17.0 {
            text_width(&lines.to_string()) + 6.0
        } else {
            0.0
        };
        let tag = picture.tags.iter().map(String::len).max().unwrap_or(0) as f64 * TAG_DIGIT;
        let left = radius + 4.0 + number + if tag > 0.0 { tag + 8.0 } else { 0.0 };
        let stages = if picture.board.is_some() {
            count - 1
        } else {
            0
        };
        let right = radius
            + 4.0
            + number
            + if stages > 0 && pitch >= 14.0 {
                34.0
            } else {
                0.0
            };
        // The wires to the outputs need less room than a stage does.
        let spans = count as f64 - if stages > 0 { 0.4 } else { 0.0 };
        let narrowest = if lines > Wiring::MOST_DRAWN {
            0.0
        } else {
            40.0
        };
        let spacing = ((stage.width - left - right) / spans).max(narrowest);
        let switch_width = if stages > 0 {
            (0.4 * spacing).min(1.7 * pitch.max(4.0)).min(62.0)
        } else {
            0.0
        };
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

    /// A dot has room for its number inside it.
    pub fn is_roomy(&self) -> bool {
        self.pitch >= 17.0
    }

    pub fn bottom(&self) -> f64 {
        TOP + self.pitch * f64::from(self.lines)
    }

    pub fn spacing(&self) -> f64 {
        self.spacing
    }

    fn y(&self, position: u16) -> f64 {
        TOP + self.pitch * (f64::from(position) + 0.5)
    }

    pub fn input(&self, position: u16) -> Point {
        Point(self.left, self.y(position))
    }

    pub fn entry(&self, column: usize, position: u16) -> Point {
        let back = if self.stages == 0 {
            0.0
        } else if column < self.stages {
            0.2 * self.spacing + self.switch_width / 2.0
        } else {
            0.4 * self.spacing
        };
        Point(
            self.left + self.spacing * (column + 1) as f64 - back,
            self.y(position),
        )
    }

    pub fn exit(&self, column: usize, position: u16) -> Point {
        self.entry(column, position)
            + Point(
                if column < self.stages {
                    self.switch_width
                } else {
                    0.0
                },
                0.0,
            )
    }

    /// Where the wires into a column begin.
    pub fn before(&self, column: usize, position: u16) -> Point {
        column
            .checked_sub(1)
            .map_or(self.input(position), |previous| {
                self.exit(previous, position)
            })
    }

    pub fn switch(&self, column: usize, number: u16) -> Rect {
        let (corner, margin) = (self.entry(column, 2 * number), 0.36 * self.pitch);
        Rect::new(
            corner.0,
            corner.1 - margin,
            self.switch_width,
            self.pitch + 2.0 * margin,
        )
    }
}
