//! Finds the largest type in which the cells, their queues and their results fit.

use super::parts::{margins, share};
use crate::panels::canvas::{Point, Rect, text_width};
use lockstep_protocol::schematics::systolic::{
    Detail, Flow, Index, MOST_QUEUED, Picture, Place, SUMS,
};

/// A size of type and its class.
#[derive(Clone, Copy)]
pub struct Type(pub f64, pub &'static str);

const HUGE: Type = Type(20.0, "type-20");
const LARGE: Type = Type(17.0, "type-17");
const MEDIUM: Type = Type(14.0, "type-14");
const NORMAL: Type = Type(12.0, "");
const SMALL: Type = Type(10.5, "small");
/// Best first: a type, and the fewest steps of each queue that must be seen.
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
/// For an arrow into the array or out of it, and for the dots that end a queue.
pub const ARROW: f64 = 14.0;
pub const ZERO: f64 = 34.0;

impl Type {
    pub fn width(self, text: &str) -> f64 {
        let subscripts = text
            .chars()
            .filter(|found| ('₀'..='₉').contains(found))
            .count();
        (text_width(text) - 2.7 * subscripts as f64) * self.0 / 12.0
    }

    pub fn line(self) -> f64 {
        self.0 + 4.0
    }

    pub fn wrapped(self, terms: &[String], room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for term in terms {
            match lines
                .last_mut()
                .filter(|line| self.width(line) + self.width(" ") + self.width(term) <= room + 0.1)
            {
                Some(line) => line.extend([" ", term]),
                None => lines.push(term.clone()),
            }
        }
        lines
    }
}

pub struct Layout {
    pub text: Type,
    /// The sizes of a factor, a sum and a cell.
    pub chip: Point,
    pub sum: Point,
    pub cell: Point,
    pub gap: Point,
    pub sum_lines: usize,
    /// The part of a sum's width that its name takes, if there is room for one.
    pub tag: f64,
    /// The steps shown to the left, above and below.
    pub shown: [u16; 3],
    pub height: f64,
    origin: Point,
    last_row: u16,
}

pub fn fitted(picture: &Picture, detail: &Detail, room: Point) -> Option<Layout> {
    let wanted = margins(picture);
    CHOICES.into_iter().find_map(|(text, least)| {
        (1..=MOST_LINES.min(detail.longest_sum.len()))
            .filter_map(|lines| Layout::new(picture, detail, room, text, lines))
            .find(|layout| {
                (0..3).all(|side| {
                    layout.shown[side] >= wanted[side].min([least, least, least.min(2)][side])
                })
            })
    })
}

impl Layout {
    fn new(
        picture: &Picture,
        detail: &Detail,
        room: Point,
        text: Type,
        sum_lines: usize,
    ) -> Option<Self> {
        let (chip_height, [rows, columns]) = (text.line() + 3.0, picture.shape.map(f64::from));
        let chip = Point(
            (text.width(&detail.longest_factor) + 7.0).max(chip_height),
            chip_height,
        );
        let lines = detail
            .longest_sum
            .chunks(detail.longest_sum.len().div_ceil(sum_lines));
        let widest = lines
            .map(|terms| text.width(&terms.join(" ")) + 8.0)
            .fold(2.0 * chip.0 + text.0, f64::max);
        let mut sum = Point(widest, text.line() * sum_lines as f64 + 3.0);
        let mut cell = Point(sum.0 + 2.0 * PADDING, chip.1 + sum.1 + 3.0 * PADDING);
        let delay = if picture.streams[0].flow == Flow::EastSlowly {
            chip.0 + 2.0
        } else {
            0.0
        };
        let mut gap = Point(text.0 + delay, text.0 - 1.0);
        let array = Point(columns * (cell.0 + gap.0), rows * (cell.1 + gap.1)) - gap;

        let (wanted, sums) = (margins(picture), picture.streams[SUMS].flow);
        let pitch = chip + Point(3.0, 3.0);
        let zeros = [Flow::East, Flow::South].map(|flow| if sums == flow { ZERO } else { 6.0 });
        let around = |steps: u16, pitch: f64, least: f64| {
            if steps == 0 {
                least
            } else {
                2.0 * ARROW + f64::from(steps) * pitch
            }
        };
        let extents = |[left, above, below]: [u16; 3]| {
            [
                around(left, pitch.0, zeros[0]),
                around(above, pitch.1, zeros[1]),
                around(below, pitch.1, 2.0),
            ]
        };
        let spare = |shown: [u16; 3]| {
            let [left, above, below] = extents(shown);
            room - array - Point(left + 2.0, above + below)
        };
        let [left, above, below] = wanted.map(|steps| steps.min(MOST_QUEUED));
        let left = (0..=left)
            .rev()
            .find(|&left| spare([left, 0, 0]).0 >= 0.0)?;
        let mut choices = (0..=above + below)
            .rev()
            .map(|steps| share(steps, above, below));
        let [above, below] =
            choices.find(|&[above, below]| spare([left, above, below]).1 >= 0.0)?;
        let shown = [left, above, below];

        // Spare room names the sums, then lengthens the wires, and what is left of it centres the picture.
        let tag = text.width(&detail.longest_name) + 0.7 * text.0;
        let tag = if tag * columns <= spare(shown).0 {
            tag
        } else {
            0.0
        };
        (sum.0, cell.0) = (sum.0 + tag, cell.0 + tag);
        let across = spare(shown).0 - tag * columns;
        let wider = (across / columns).min(1.5 * text.0);
        let taller = (spare(shown).1 / rows).min(0.6 * text.0);
        gap = gap + Point(wider, taller);
        let [left, above, below] = extents(shown);
        let origin = Point(left + (across - wider * (columns - 1.0)) / 2.0, above);
        let height = above + array.1 + taller * (rows - 1.0) + below;
        Some(Self {
            text,
            chip,
            sum,
            cell,
            gap,
            sum_lines,
            tag,
            shown,
            height,
            origin,
            last_row: picture.shape[0] - 1,
        })
    }

    pub fn cell(&self, [row, column]: Index) -> Rect {
        let (Point(x, y), pitch) = (self.origin, self.cell + self.gap);
        Rect::new(
            x + pitch.0 * f64::from(column),
            y + pitch.1 * f64::from(row),
            self.cell.0,
            self.cell.1,
        )
    }

    /// Where a cell holds a stream's value: the factors side by side, and the sum under them.
    pub fn port(&self, stream: usize, index: Index) -> Point {
        let cell = self.cell(index);
        let (middle, apart) = (cell.centre().0, (self.chip.0 + self.text.0) / 2.0);
        match stream {
            SUMS => Point(middle, cell.y + cell.height - PADDING - self.sum.1 / 2.0),
            _ => Point(
                middle + [-apart, apart][stream],
                cell.y + PADDING + self.chip.1 / 2.0,
            ),
        }
    }

    pub fn centre(&self, stream: usize, flow: Flow, place: Place) -> Point {
        let out = |steps: u16, length: f64| ARROW + (f64::from(steps) - 0.5) * (length + 3.0);
        match place {
            Place::In(index) => self.port(stream, index),
            Place::After(index) => Point(
                self.cell(index).x + self.cell.0 + self.gap.0 / 2.0 - 2.0,
                self.port(stream, index).1,
            ),
            Place::Queued { lane, steps } if flow == Flow::South => Point(
                self.port(stream, [0, lane]).0,
                self.origin.1 - out(steps, self.chip.1),
            ),
            Place::Queued { lane, steps } => Point(
                self.origin.0 - out(steps, self.chip.0),
                self.port(stream, [lane, 0]).1,
            ),
            Place::Left { column, steps } => {
                let cell = self.cell([self.last_row, column]);
                Point(
                    cell.centre().0,
                    cell.y + cell.height + out(steps, self.chip.1),
                )
            }
        }
    }
}
