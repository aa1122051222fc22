//! Finds the largest type in which the cells, their queues and their results fit.

use super::parts::Margins;
use crate::panels::canvas::{Point, Rect, text_width};
use lockstep_protocol::systolic::{Detail, Flow, Index, MOST_QUEUED, Place, SUMS, SystolicArray};

/// A size of type, in pixels, and its class.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub class: &'static str,
}

const HUGE: Type = Type {
    size: 20.0,
    class: "type-20",
};
const LARGE: Type = Type {
    size: 17.0,
    class: "type-17",
};
const MEDIUM: Type = Type {
    size: 14.0,
    class: "type-14",
};
pub const NORMAL: Type = Type {
    size: 12.0,
    class: "",
};
const SMALL: Type = Type {
    size: 10.5,
    class: "small",
};

/// What to try, best first: a type, and the fewest steps of each queue that must be seen.
const CHOICES: [(Type, u16); 9] = [
    (HUGE, 5),
    (LARGE, 5),
    (MEDIUM, 5),
    (NORMAL, 5),
    (MEDIUM, 3),
    (NORMAL, 3),
    (NORMAL, 2),
    (SMALL, 2),
    (SMALL, 1),
];
const MOST_LINES: usize = 4;
const PADDING: f64 = 4.0;
const QUEUE_GAP: f64 = 3.0;
/// The room for an arrow into the array or out of it, and for the dots that end a queue.
pub const ARROW: f64 = 14.0;
/// The room for the 0 that a moving sum starts from.
pub const ZERO: f64 = 34.0;

impl Type {
    pub fn width(self, text: &str) -> f64 {
        let subscripts = text.chars().filter(|found| ('₀'..='₉').contains(found));
        (text_width(text) - 2.7 * subscripts.count() as f64) * self.size / NORMAL.size
    }

    pub fn line_height(self) -> f64 {
        self.size + 4.0
    }

    pub fn wrapped(self, terms: &[String], room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for term in terms {
            let longer = |line: &str| self.width(line) + self.width(" ") + self.width(term);
            match lines.last_mut() {
                Some(line) if longer(line) <= room + 0.1 => {
                    line.push(' ');
                    line.push_str(term);
                }
                _ => lines.push(term.clone()),
            }
        }
        lines
    }
}

pub struct Layout {
    pub text: Type,
    /// The sizes of a factor, a sum, a cell, and the gap between two cells.
    pub chip: Point,
    pub sum: Point,
    pub cell: Point,
    pub gap: Point,
    pub sum_lines: usize,
    /// The part of a sum's width that its name takes, if there is room for one.
    pub tag_width: f64,
    pub shown: Margins,
    pub height: f64,
    origin: Point,
    shape: Index,
    sums_flow: Flow,
}

impl Layout {
    /// Returns `None` if the values do not fit in any type.
    pub fn fitted(picture: &SystolicArray, detail: &Detail, room: Point) -> Option<Self> {
        let wanted = Margins::wanted(picture);
        for &(text, fewest_steps) in &CHOICES {
            let least = wanted.at_most(fewest_steps);
            for sum_lines in 1..=MOST_LINES.min(detail.longest_sum.len()) {
                let mut layout = Self::tight(picture, detail, text, sum_lines);
                if let Some(shown) = layout.margins_within(room, wanted.at_most(MOST_QUEUED))
                    && shown.left >= least.left
                    && shown.above >= least.above
                    && shown.below >= least.below.min(2)
                {
                    layout.shown = shown;
                    layout.spread(room, detail);
                    return Some(layout);
                }
            }
        }
        None
    }

    /// The cells as small as this type allows, with no margins yet.
    fn tight(picture: &SystolicArray, detail: &Detail, text: Type, sum_lines: usize) -> Self {
        let chip_height = text.line_height() + 3.0;
        let chip_width = (text.width(&detail.longest_factor) + 7.0).max(chip_height);
        let mut sum_width = 2.0 * chip_width + text.size;
        let terms_in_line = detail.longest_sum.len().div_ceil(sum_lines);
        for terms in detail.longest_sum.chunks(terms_in_line) {
            sum_width = sum_width.max(text.width(&terms.join(" ")) + 8.0);
        }
        let sum_height = text.line_height() * sum_lines as f64 + 3.0;
        let has_delays = picture.streams[0].flow == Flow::EastSlowly;
        let delay_width = if has_delays { chip_width + 2.0 } else { 0.0 };
        Self {
            text,
            chip: Point::new(chip_width, chip_height),
            sum: Point::new(sum_width, sum_height),
            cell: Point::new(
                sum_width + 2.0 * PADDING,
                chip_height + sum_height + 3.0 * PADDING,
            ),
            gap: Point::new(text.size + delay_width, text.size - 1.0),
            sum_lines,
            tag_width: 0.0,
            shown: Margins::default(),
            height: 0.0,
            origin: Point::new(0.0, 0.0),
            shape: picture.shape,
            sums_flow: picture.streams[SUMS].flow,
        }
    }

    /// The room that a queue of so many steps takes on the side that this flow comes from.
    fn before(&self, steps: u16, flow: Flow) -> f64 {
        match steps {
            0 if self.sums_flow == flow => ZERO,
            0 => 6.0,
            _ => {
                let chip = if flow == Flow::South {
                    self.chip.y
                } else {
                    self.chip.x
                };
                2.0 * ARROW + f64::from(steps) * (chip + QUEUE_GAP)
            }
        }
    }

    /// The size of the whole picture with these margins.
    fn size(&self, margins: Margins) -> Point {
        let [rows, columns] = self.shape;
        let pitch = self.cell + self.gap;
        let cells = Point::new(f64::from(columns) * pitch.x, f64::from(rows) * pitch.y) - self.gap;
        let left = self.before(margins.left, Flow::East);
        let above = self.before(margins.above, Flow::South);
        let below = if margins.below == 0 {
            2.0
        } else {
            self.before(margins.below, Flow::South)
        };
        cells + Point::new(left + 2.0, above + below)
    }

    /// Returns as much of the wanted margins as fits in the room.
    fn margins_within(&self, room: Point, mut wanted: Margins) -> Option<Margins> {
        while self.size(wanted).x > room.x {
            wanted.left = wanted.left.checked_sub(1)?;
        }
        let mut steps = wanted.above + wanted.below;
        while self.size(wanted.sharing(steps)).y > room.y {
            steps = steps.checked_sub(1)?;
        }
        Some(wanted.sharing(steps))
    }

    /// Spare room names the sums, then lengthens the wires. What is left of it centres the picture.
    fn spread(&mut self, room: Point, detail: &Detail) {
        let rows = f64::from(self.shape[0]);
        let columns = f64::from(self.shape[1]);
        let mut spare = room - self.size(self.shown);
        let tag_width = self.text.width(&detail.longest_name) + 0.7 * self.text.size;
        if tag_width * columns <= spare.x {
            self.tag_width = tag_width;
            self.sum.x += tag_width;
            self.cell.x += tag_width;
            spare.x -= tag_width * columns;
        }
        self.gap.x += (spare.x / columns).min(1.5 * self.text.size);
        self.gap.y += (spare.y / rows).min(0.6 * self.text.size);

        let Point {
            x: width,
            y: height,
        } = self.size(self.shown);
        let left = self.before(self.shown.left, Flow::East) + (room.x - width) / 2.0;
        self.origin = Point::new(left, self.before(self.shown.above, Flow::South));
        self.height = height;
    }

    pub fn cell(&self, [row, column]: Index) -> Rect {
        let pitch = self.cell + self.gap;
        let x = self.origin.x + pitch.x * f64::from(column);
        let y = self.origin.y + pitch.y * f64::from(row);
        Rect::new(x, y, self.cell.x, self.cell.y)
    }

    /// Where a cell holds a stream's value: the factors side by side, and the sum under them.
    pub fn port(&self, stream: usize, index: Index) -> Point {
        let cell = self.cell(index);
        let middle = cell.centre().x;
        let apart = (self.chip.x + self.text.size) / 2.0;
        let factors_y = cell.y + PADDING + self.chip.y / 2.0;
        match stream {
            SUMS => Point::new(middle, cell.bottom() - PADDING - self.sum.y / 2.0),
            0 => Point::new(middle - apart, factors_y),
            _ => Point::new(middle + apart, factors_y),
        }
    }

    /// The centre of a value of this stream that is at `place`.
    pub fn centre(&self, stream: usize, flow: Flow, place: Place) -> Point {
        let out = |steps: u16, chip: f64| ARROW + (f64::from(steps) - 0.5) * (chip + QUEUE_GAP);
        match place {
            Place::In(index) => self.port(stream, index),
            Place::After(index) => {
                let x = self.cell(index).right() + self.gap.x / 2.0 - 2.0;
                Point::new(x, self.port(stream, index).y)
            }
            Place::Queued { lane, steps } if flow == Flow::South => {
                let x = self.port(stream, [0, lane]).x;
                Point::new(x, self.origin.y - out(steps, self.chip.y))
            }
            Place::Queued { lane, steps } => {
                let y = self.port(stream, [lane, 0]).y;
                Point::new(self.origin.x - out(steps, self.chip.x), y)
            }
            Place::Left { column, steps } => {
                let cell = self.cell([self.shape[0] - 1, column]);
                Point::new(cell.centre().x, cell.bottom() + out(steps, self.chip.y))
            }
        }
    }
}
