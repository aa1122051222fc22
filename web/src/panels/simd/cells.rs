//! Fitting a row's values into its lanes, and its name into the margin.

use crate::panels::canvas::{Canvas, Point, Rect, classes, clipped};
use lockstep_protocol::simd::{Cell, Flag, Row};
use lockstep_protocol::{Msg, msg};

/// A size of type.
struct Size {
    class: &'static str,
    digit_width: f64,
    /// The room to leave beside a value.
    padding: f64,
}

/// The sizes, from the largest down.
const SIZES: [Size; 4] = [
    Size {
        class: "digit",
        digit_width: 9.0,
        padding: 10.0,
    },
    Size {
        class: "",
        digit_width: 7.6,
        padding: 6.0,
    },
    Size {
        class: "small",
        digit_width: 6.6,
        padding: 3.5,
    },
    Size {
        class: "tiny",
        digit_width: 5.5,
        padding: 1.5,
    },
];
const SMALLEST: usize = SIZES.len() - 1;

/// How a row's values are written.
#[derive(Clone, Copy)]
pub struct Lettering {
    /// An index into [`SIZES`].
    size: usize,
    in_hex: bool,
    most_characters: usize,
}

pub fn digits(cell: &Cell, in_hex: bool) -> &str {
    if in_hex { &cell.hex } else { &cell.short }
}

impl Lettering {
    /// Hexadecimal is shorter than decimal, so it is tried before values are cut short.
    pub fn new(row: &Row, lane_width: f64, lane_height: f64) -> Self {
        let cut_short = Self {
            size: SMALLEST,
            in_hex: row.in_hex,
            most_characters: (lane_width / SIZES[SMALLEST].digit_width) as usize,
        };
        let as_meant = Self::fitted(row, row.in_hex, lane_width);
        let mut lettering = as_meant
            .or(Self::fitted(row, true, lane_width))
            .unwrap_or(cut_short);
        // The largest size needs a tall lane.
        if lane_height < 26.0 {
            lettering.size = lettering.size.max(1);
        }
        lettering
    }

    /// The largest lettering that fits, if any does.
    fn fitted(row: &Row, in_hex: bool, lane_width: f64) -> Option<Self> {
        let mut most_characters = 0;
        for cell in &row.cells {
            most_characters = digits(cell, in_hex).chars().count().max(most_characters);
        }
        let fits =
            |size: &Size| size.digit_width * most_characters as f64 + size.padding <= lane_width;
        Some(Self {
            size: SIZES.iter().position(fits)?,
            in_hex,
            most_characters,
        })
    }

    /// Whether a row's values can be read as they are meant to be, from the back of a room too.
    pub fn is_comfortable(row: &Row, lane_width: f64) -> bool {
        Self::fitted(row, row.in_hex, lane_width).is_some_and(|fitted| fitted.size < SMALLEST)
    }

    pub fn write(self, canvas: &mut Canvas, class: &str, rect: Rect, cell: &Cell) {
        let mut text = digits(cell, self.in_hex).to_owned();
        if text.chars().count() > self.most_characters {
            let kept = self.most_characters.saturating_sub(1);
            text = text.chars().take(kept).collect();
            text.push('…');
        }
        let class = classes(&["middle lane-value", SIZES[self.size].class, class]);
        canvas.text(class, rect.centre(), text);
    }

    /// What the margin says of the lanes.
    pub fn kind(self, row: &Row) -> String {
        let kind = if self.in_hex { "hex" } else { &row.kind };
        kind.to_owned()
    }
}

/// The room at the left of a picture for names as wide as this.
pub fn margin(name_width: f64, picture_width: f64) -> f64 {
    let most = (0.15 * picture_width).max(50.0);
    (name_width + 6.0).max(28.0).min(most)
}

pub fn name(canvas: &mut Canvas, class: &'static str, y: f64, row: &Row, margin: f64) {
    canvas.text(class, Point::new(0.0, y), clipped(&row.name, margin - 4.0));
}

/// A lane's value in decimal and in hexadecimal.
pub fn detail(row: &Row, lane: usize) -> Msg {
    let cell = &row.cells[lane];
    msg!(
        "simd.lane",
        name = &*row.name,
        lane,
        value = &*cell.exact,
        hex = &*cell.hex
    )
}

pub fn flag_text(Flag { name, is_set }: &Flag) -> String {
    format!("{name} = {}", u8::from(*is_set))
}
