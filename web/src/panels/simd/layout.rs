//! Where the lanes of an instruction's operands go.
//!
//! Work that keeps to its column is set out like a sum on paper, with the result at the bottom. Otherwise the result
//! goes between its sources, so that no wire passes through a row. Lanes too narrow to read are split into parts, one
//! under another, provided that no wire would cross from one part to another.

use super::cells::{self, Lettering};
use crate::panels::canvas::Rect;
use lockstep_protocol::simd::{Row, Wires};

/// Above each part, for its lane numbers, and below it, for the badges of the result.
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
    bytes: usize,
    pitch: f64,
}

impl<'a> Layout<'a> {
    pub fn new(picture: &'a Wires, width: f64, height: f64) -> Self {
        let rows: Vec<&Row> = picture.sources.iter().chain([&picture.result]).collect();
        let (result, in_columns) = (picture.sources.len(), keeps_to_columns(picture));
        let mut order: Vec<usize> = (0..=result).collect();
        if !in_columns && result > 1 {
            order[1..].rotate_right(1);
        } else if let Some(origin) = picture.origins.first() {
            // As the operation reads them, which for a fused multiply-add is not as they are written.
            let first_read = |row: &usize| {
                origin
                    .from
                    .iter()
                    .position(|(source, _)| usize::from(*source) == *row)
            };
            order[..result].sort_by_key(first_read);
        }
        let mut layout = Self {
            left: cells::margin(rows.iter().copied(), width),
            bytes: rows.iter().map(|row| row.bytes()).max().unwrap_or(0).max(1),
            rows,
            order,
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
        let (parts, count) = (layout.parts as f64, layout.rows.len() as f64);
        layout.height = height.max(parts * (LEAST_PART_HEIGHT + 34.0 * (count - 3.0)));
        let room = layout.height / parts - HEAD - FOOT;
        layout.lane_height = (0.5 * room / count)
            .clamp(18.0, if picture.roomy { 40.0 } else { 32.0 })
            .round();
        layout.pitch = (room - layout.lane_height) / (count - 1.0).max(1.0);
        layout
    }

    fn is_comfortable(&self) -> bool {
        (0..self.rows.len())
            .all(|row| Lettering::is_comfortable(self.rows[row], self.lane_width(row)))
    }

    fn splits_into(&self, parts: usize, picture: &Wires) -> bool {
        let part = |row: &Row, lane: usize| lane * usize::from(row.lane_bytes) * parts / self.bytes;
        let stays = |(lane, from): (usize, &[(u8, u8)])| {
            from.iter().all(|&(source, read)| {
                part(self.rows[usize::from(source)], read.into()) == part(&picture.result, lane)
            })
        };
        self.bytes >= 8 * parts
            && self.rows.iter().all(|row| row.bytes() == self.bytes)
            && picture
                .origins
                .iter()
                .map(|origin| &origin.from[..])
                .enumerate()
                .all(stays)
    }

    /// Rows share one scale, but a short one is stretched if that is the only way to read it.
    pub fn lane_width(&self, row: usize) -> f64 {
        let (row, room) = (self.rows[row], (self.width - self.left) * self.parts as f64);
        let to_scale = room * f64::from(row.lane_bytes) / self.bytes as f64;
        if Lettering::is_comfortable(row, to_scale) {
            to_scale
        } else {
            room / row.cells.len() as f64
        }
    }

    /// Part 0 has the lowest lanes, and is at the bottom.
    pub fn top(&self, row: usize, part: usize) -> f64 {
        let place = self
            .order
            .iter()
            .position(|&other| other == row)
            .unwrap_or(0);
        self.height / self.parts as f64 * (self.parts - 1 - part) as f64
            + HEAD
            + self.pitch * place as f64
    }

    /// Every lane of a row, lowest first.
    pub fn lanes(&self, row: usize) -> Vec<Rect> {
        let (count, width) = (self.rows[row].cells.len(), self.lane_width(row));
        let (across, gap) = ((count / self.parts).max(1), (width / 12.0).clamp(1.5, 4.0));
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

/// Each lane of the result reads only what is straight above it, and some lane combines two sources.
fn keeps_to_columns(picture: &Wires) -> bool {
    let size = usize::from(picture.result.lane_bytes);
    let is_above = |lane: usize, &(source, read): &(u8, u8)| {
        usize::from(read) * usize::from(picture.sources[usize::from(source)].lane_bytes) / size
            == lane
    };
    let origins = || picture.origins.iter().map(|origin| &origin.from);
    picture.origins.is_empty()
        || !picture.symbols.is_empty()
            && origins().any(|from| from.iter().any(|read| read.0 != from[0].0))
            && origins()
                .enumerate()
                .all(|(lane, from)| from.iter().all(|read| is_above(lane, read)))
}
