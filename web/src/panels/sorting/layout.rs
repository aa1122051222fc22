//! Where the PEs of a line or a mesh go, and the values in them.

use super::values;
use crate::panels::canvas::{Point, Rect, widest};
use lockstep_protocol::sorting::{Array, Tile};

/// With less room than this for each PE, or with more values, only their colours are drawn.
const LEAST_PITCH: f64 = 15.0;
const MOST_DETAILED: usize = 256;
/// The room under a line, for its PEs' numbers.
pub const PE_NUMBERS: f64 = 18.0;

pub struct Layout {
    columns: u32,
    /// The rectangle around all the PEs.
    pub area: Rect,
    pub pitch: Point,
    pub pe_size: Point,
    /// The room for bars above a line.
    pub bars_height: f64,
    pub detailed: bool,
    pub type_class: Option<&'static str>,
    /// Some PEs hold two values, so every value takes half of one.
    halved: bool,
}

impl Layout {
    pub fn new(array: &Array, room: Point) -> Self {
        let rows = f64::from(array.rows);
        let columns = f64::from(array.columns);
        let across = (room.x - 8.0) / columns;
        let down = (room.y / rows).min(76.0);
        let is_line = array.rows == 1;
        let detailed = across.min(down) >= LEAST_PITCH && array.tiles.len() <= MOST_DETAILED;
        let written = if detailed { &array.tiles[..] } else { &[] };
        let number_width = widest(written, |tile| values::width(&tile.value));

        let (widest_pitch, row_pitch) = match (is_line, detailed) {
            (true, true) => ((number_width + 30.0).max(84.0), across.clamp(46.0, 62.0)),
            (true, false) => (across, 8.0),
            (false, true) => (
                (1.5 * down).max(1.6 * number_width + 12.0),
                down.min(across),
            ),
            (false, false) => ((1.6 * down).max(160.0 / columns), down.min(1.6 * across)),
        };
        let pitch = Point::new(across.min(widest_pitch), row_pitch);
        let link = |pitch: f64| {
            if detailed {
                (0.34 * pitch - 4.0).min(22.0)
            } else {
                0.0
            }
        };
        // Long numbers take room from the links.
        let least_width = (number_width + 4.0).min(pitch.x - 3.0);
        let pe_size = Point::new(
            (pitch.x - link(pitch.x)).max(least_width),
            pitch.y - link(pitch.y),
        );

        let bars_height = if is_line {
            (room.y - pitch.y - PE_NUMBERS).min(0.45 * room.x)
        } else {
            0.0
        };
        let width = pitch.x * columns;
        let halved = array.tiles.iter().any(|tile| tile.guest);
        let tile_height = if halved { pe_size.y / 2.0 } else { pe_size.y };
        Self {
            columns: array.columns,
            area: Rect::new(
                (room.x - width) / 2.0,
                bars_height + 2.0,
                width,
                pitch.y * rows,
            ),
            pitch,
            pe_size,
            bars_height,
            detailed,
            type_class: values::type_for(number_width, pe_size.x, tile_height),
            halved,
        }
    }

    /// The length of the shortest link between two PEs.
    pub fn link_length(&self) -> f64 {
        let gap = self.pitch - self.pe_size;
        gap.x.min(gap.y)
    }

    pub fn at(&self, row: u32, column: u32) -> Point {
        let x = self.pitch.x * (f64::from(column) + 0.5);
        let y = self.pitch.y * (f64::from(row) + 0.5);
        self.area.corner() + Point::new(x, y)
    }

    pub fn centre(&self, pe: u16) -> Point {
        self.at(u32::from(pe) / self.columns, u32::from(pe) % self.columns)
    }

    pub fn pe(&self, pe: u16) -> Rect {
        Rect::around(self.centre(pe), self.pe_size.x, self.pe_size.y)
    }

    /// A PE, with its half of each link around it.
    pub fn slot(&self, pe: u16) -> Rect {
        Rect::around(self.centre(pe), self.pitch.x, self.pitch.y)
    }

    pub fn tile(&self, tile: &Tile) -> Rect {
        let whole = self.pe(tile.pe);
        if !self.halved {
            return whole;
        }
        // A guest lies on the side of the row that it came from.
        let is_even_row = (u32::from(tile.pe) / self.columns).is_multiple_of(2);
        let half = whole.height / 2.0;
        let top = if tile.guest == is_even_row {
            whole.y + half + 0.5
        } else {
            whole.y
        };
        whole.with_y(top, half - 0.5)
    }

    /// The bar above a value in a line, whose height shows its rank.
    pub fn bar(&self, tile: &Tile) -> Rect {
        let rank = f64::from(tile.value.level) / f64::from(u8::MAX);
        let height = (self.bars_height - 8.0) * (0.06 + 0.94 * rank);
        let mut width = self.pe_size.x;
        if self.detailed {
            width = (0.7 * width).min(34.0);
        }
        let mut left = self.centre(tile.pe).x - width / 2.0;
        if self.halved {
            width /= 2.0;
        }
        if tile.guest {
            left += width;
        }
        Rect::new(left, self.bars_height - height, width, height)
    }
}
