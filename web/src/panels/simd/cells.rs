//! Fitting a row's values into its lanes, and its name into the margin.

use crate::panels::canvas::{Canvas, Point, Rect, text_width};
use crate::panels::marks::clipped;
use lockstep_protocol::simd::{Cell, Row};
use lockstep_protocol::{Msg, msg};

/// Classes of text from the largest down, each with the width of a digit and the room to leave beside a value.
const SIZES: [(&str, f64, f64); 4] = [
    ("digit", 9.0, 10.0),
    ("", 7.6, 6.0),
    ("small", 6.6, 3.5),
    ("tiny", 5.5, 1.5),
];

/// How a row's values are written.
#[derive(Clone, Copy)]
pub struct Lettering {
    size: usize,
    in_hex: bool,
    most_characters: usize,
}

impl Lettering {
    /// The largest that fits, if any does.
    fn fitted(row: &Row, in_hex: bool, lane_width: f64) -> Option<Self> {
        let lengths = row
            .cells
            .iter()
            .map(|cell| if in_hex { &cell.hex } else { &cell.short }.chars().count());
        let most_characters = lengths.max().unwrap_or(0);
        let size = SIZES
            .iter()
            .position(|(_, digit, spare)| digit * most_characters as f64 + spare <= lane_width)?;
        Some(Self {
            size,
            in_hex,
            most_characters,
        })
    }

    /// Its values can be read as they are meant to be, from the back of a room too.
    pub fn is_comfortable(row: &Row, lane_width: f64) -> bool {
        Self::fitted(row, row.in_hex, lane_width)
            .is_some_and(|lettering| lettering.size < SIZES.len() - 1)
    }

    /// Hexadecimal is shorter than decimal, so it is tried before cutting values short.
    pub fn new(row: &Row, lane_width: f64, lane_height: f64) -> Self {
        let cut = Self {
            size: SIZES.len() - 1,
            in_hex: row.in_hex,
            most_characters: (lane_width / 5.5) as usize,
        };
        let fitted = Self::fitted(row, row.in_hex, lane_width)
            .or(Self::fitted(row, true, lane_width))
            .unwrap_or(cut);
        Self {
            size: fitted.size.max(usize::from(lane_height < 26.0)),
            ..fitted
        }
    }

    pub fn write(self, canvas: &mut Canvas, class: &str, rect: Rect, cell: &Cell) {
        let mut text = if self.in_hex { &cell.hex } else { &cell.short }.clone();
        if text.chars().count() > self.most_characters {
            text = text
                .chars()
                .take(self.most_characters.saturating_sub(1))
                .chain(['…'])
                .collect();
        }
        canvas.text(
            ["middle lane-value", SIZES[self.size].0, class].join(" "),
            rect.centre(),
            text,
        );
    }

    /// What the margin says of the lanes.
    pub fn kind(self, row: &Row) -> String {
        if self.in_hex { "hex" } else { &row.kind }.to_owned()
    }
}

pub fn margin<'a>(rows: impl Iterator<Item = &'a Row>, width: f64) -> f64 {
    rows.map(|row| text_width(&row.name) + 6.0)
        .fold(28.0, f64::max)
        .min((0.15 * width).max(50.0))
}

pub fn name(canvas: &mut Canvas, class: &'static str, y: f64, row: &Row, margin: f64) {
    canvas.text(class, Point(0.0, y), clipped(&row.name, margin - 4.0));
}

/// A lane's value in decimal and in hexadecimal.
pub fn detail(row: &Row, lane: usize) -> Msg {
    let Cell { exact, hex, .. } = &row.cells[lane];
    msg!(
        "simd.lane",
        name = &*row.name,
        lane,
        value = &**exact,
        hex = &**hex
    )
}
