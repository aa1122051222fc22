//! Registers as rows of lanes, the highest at the left. A row that is too long for one line takes several.

use super::cells::{self, Lettering};
use crate::panels::canvas::{Canvas, Point, Rect};
use crate::panels::hover::{Hover, finish};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::simd::{Registers, Row};

const PITCH: f64 = 21.0;
const KIND_WIDTH: f64 = 26.0;

pub fn draw(picture: &Registers, stage: &Stage) -> Drawing {
    let (mut canvas, mut hover, mut top) = (Canvas::default(), None, 2.0);
    let left = cells::margin(picture.rows.iter(), stage.width) + 2.0;
    let room = stage.width - left - KIND_WIDTH;
    if picture.rows.is_empty() {
        canvas.text(
            "quiet",
            Point(0.0, 12.0),
            stage.words.get("simd.registers.none").to_string(),
        );
    }
    for (index, row) in (0..).zip(&picture.rows) {
        let (mut layer, is_changed) = (Canvas::default(), picture.changed == Some(index));
        let across = lanes_across(row, room);
        let lane_width = room / across as f64;
        let lettering = Lettering::new(row, lane_width, PITCH);
        cells::name(
            &mut layer,
            if is_changed { "strong" } else { "quiet" },
            top + 9.0,
            row,
            left,
        );
        layer.text(
            "end small quiet",
            Point(stage.width, top + 9.0),
            lettering.kind(row),
        );
        for (place, (lane, cell)) in row.cells.iter().enumerate().rev().enumerate() {
            let (x, y) = (
                left + lane_width * (place % across) as f64,
                top + (PITCH - 2.0) * (place / across) as f64,
            );
            let rect = Rect::new(x, y, lane_width - 1.0, PITCH - 3.0);
            layer.rect(if is_changed { "block" } else { "pool" }, rect, 3.0);
            lettering.write(
                &mut layer,
                if is_changed { "inverse" } else { "" },
                rect,
                cell,
            );
            if rect.holds(stage.pointer) {
                hover = Some(Hover {
                    at: rect.centre(),
                    details: vec![cells::detail(row, lane)],
                    edits: Vec::new(),
                });
            }
        }
        top += 2.0 + (PITCH - 2.0) * row.cells.len().div_ceil(across) as f64;
        canvas.group("", 0, layer);
    }
    finish(canvas, top.max(2.0 + 2.0 * PITCH), hover, stage)
}

fn lanes_across(row: &Row, room: f64) -> usize {
    let counts = [1, 2, 4].map(|lines| (row.cells.len() / lines).max(1));
    counts
        .into_iter()
        .find(|&count| Lettering::is_comfortable(row, room / count as f64))
        .unwrap_or(counts[2])
}
