//! Where the lanes of an instruction's operands go.
//!
//! Work that keeps to its column is set out like a sum on paper, with the result at the bottom.
//! Otherwise the result goes between its sources, so that no wire passes through a row. Lanes too
//! narrow to read are split into parts, one under another, provided that no wire would cross from
//! one part to another.

use super::cells::{self, Lettering};
use crate::panels::canvas::{Rect, text_width, widest};
use lockstep_protocol::simd::{Origin, Row, SourceLane, Wires};

/// The room above each part, for its lane numbers, and below it, for the badges of the result.
const HEAD: f64 = 15.0;
const FOOT: f64 = 9.0;
const LEAST_PART_HEIGHT: f64 = 112.0;

pub struct Layout<'a> {
    /// The sources, then the result.
    pub rows: Vec<&'a Row>,
    /// Indexes into `rows`, from the top down.
    pub order: Vec<usize>,
    pub in_columns: bool,
    pub parts: usize,
    pub left: f64,
    pub height: f64,
    pub lane_height: f64,
    width: f64,
    /// The length of the longest row.
    bytes: usize,
    /// The distance from one row to the next.
    pitch: f64,
}

impl<'a> Layout<'a> {
    pub fn new(picture: &'a Wires, width: f64, height: f64) -> Self {
        let rows: Vec<&Row> = picture.sources.iter().chain([&picture.result]).collect();
        let in_columns = keeps_to_columns(picture);
        let name_width = widest(&rows, |row| text_width(&row.name));
        let mut layout = Self {
            left: cells::margin(name_width, width),
            bytes: rows.iter().map(|row| row.bytes()).fold(1, usize::max),
            rows,
            order: row_order(picture, in_columns),
            in_columns,
            parts: 1,
            height,
            lane_height: 0.0,
            width,
            pitch: 0.0,
        };
        while !layout.is_comfortable() && layout.splits_into(2 * layout.parts, picture) {
            layout.parts *= 2;
        }
        let parts = layout.parts as f64;
        let count = layout.rows.len() as f64;
        layout.height = height.max(parts * (LEAST_PART_HEIGHT + 34.0 * (count - 3.0)));
        let room = layout.height / parts - HEAD - FOOT;
        let tallest = if picture.roomy { 40.0 } else { 32.0 };
        layout.lane_height = (0.5 * room / count).max(18.0).min(tallest).round();
        layout.pitch = (room - layout.lane_height) / (count - 1.0).max(1.0);
        layout
    }

    fn is_comfortable(&self) -> bool {
        (0..self.rows.len())
            .all(|row| Lettering::is_comfortable(self.rows[row], self.lane_width(row)))
    }

    fn splits_into(&self, parts: usize, picture: &Wires) -> bool {
        let part = |row: &Row, lane: usize| lane * usize::from(row.lane_bytes) * parts / self.bytes;
        if self.bytes < 8 * parts || self.rows.iter().any(|row| row.bytes() != self.bytes) {
            return false;
        }
        every_wire(picture, &|source, read, made| {
            part(source, read) == part(&picture.result, made)
        })
    }

    /// Rows share one scale, but a short one is stretched if that is the only way to read it.
    pub fn lane_width(&self, row: usize) -> f64 {
        let row = self.rows[row];
        let room = (self.width - self.left) * self.parts as f64;
        let to_scale = room * f64::from(row.lane_bytes) / self.bytes as f64;
        if Lettering::is_comfortable(row, to_scale) {
            to_scale
        } else {
            room / row.cells.len() as f64
        }
    }

    /// Part 0 has the lowest lanes, and is at the bottom.
    pub fn top(&self, row: usize, part: usize) -> f64 {
        let place = self.order.iter().position(|&other| other == row);
        let part_top = self.height / self.parts as f64 * (self.parts - 1 - part) as f64;
        part_top + HEAD + self.pitch * place.unwrap_or(0) as f64
    }

    /// Every lane of a row, lowest first.
    pub fn lanes(&self, row: usize) -> Vec<Rect> {
        let count = self.rows[row].cells.len();
        let width = self.lane_width(row);
        let across = (count / self.parts).max(1);
        let gap = (width / 12.0).clamp(1.5, 4.0);
        let rect = |lane: usize| {
            let x = self.width - width * (lane % across + 1) as f64;
            Rect::new(
                x + gap / 2.0,
                self.top(row, lane / across),
                width - gap,
                self.lane_height,
            )
        };
        (0..count).map(rect).collect()
    }
}

/// The rows from the top down, as indexes among the sources and then the result.
fn row_order(picture: &Wires, in_columns: bool) -> Vec<usize> {
    let result = picture.sources.len();
    if !in_columns && result > 1 {
        let mut order = vec![0, result];
        order.extend(1..result);
        return order;
    }
    // The sources go in the order in which the operation reads them, which for a fused multiply-add
    // is not as they are written. Any that it does not read come first.
    let mut order: Vec<usize> = (0..result).collect();
    if let Some(origin) = picture.origins.first() {
        let mut read = Vec::new();
        for &SourceLane { source, .. } in &origin.from {
            if !read.contains(&source.into()) {
                read.push(usize::from(source));
            }
        }
        order.retain(|source| !read.contains(source));
        order.extend_from_slice(&read);
    }
    order.push(result);
    order
}

/// Whether every wire passes a test of its source, the lane that it reads and the lane that it
/// makes.
fn every_wire(picture: &Wires, test: &dyn Fn(&Row, usize, usize) -> bool) -> bool {
    for (made, origin) in picture.origins.iter().enumerate() {
        for &SourceLane { source, lane } in &origin.from {
            if !test(&picture.sources[usize::from(source)], lane.into(), made) {
                return false;
            }
        }
    }
    true
}

/// Each lane of the result reads only what is straight above it, and some lane combines two
/// sources.
fn keeps_to_columns(picture: &Wires) -> bool {
    if picture.origins.is_empty() {
        return true;
    }
    let combines = |origin: &Origin| {
        origin
            .from
            .windows(2)
            .any(|pair| pair[0].source != pair[1].source)
    };
    let result_bytes = usize::from(picture.result.lane_bytes);
    let is_above = |source: &Row, read: usize, made: usize| {
        read * usize::from(source.lane_bytes) / result_bytes == made
    };
    !picture.symbols.is_empty()
        && picture.origins.iter().any(combines)
        && every_wire(picture, &is_above)
}
