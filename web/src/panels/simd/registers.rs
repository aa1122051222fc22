//! Registers as rows of lanes, the highest at the left. A row that is too long for one line takes
//! several.

use super::cells::{self, Lettering};
use crate::panels::canvas::{Canvas, Drawing, Hover, Point, Rect, Stage, text_width, widest};
use crate::panels::slots;
use lockstep_protocol::simd::{Registers, Row};

const LINE_PITCH: f64 = 19.0;
const GAP: f64 = 2.0;
/// The room at the right, for the lanes' type.
const KIND_WIDTH: f64 = 26.0;

pub fn draw(picture: &Registers, stage: &Stage) -> Drawing {
    let name_width = widest(&picture.rows, |row| text_width(&row.name));
    let left = cells::margin(name_width, stage.width) + 2.0;
    let room = stage.width - left - KIND_WIDTH;
    let mut canvas = Canvas::default();
    if picture.rows.is_empty() {
        canvas.text(
            "quiet",
            Point::new(0.0, 12.0),
            stage.words.get("simd.registers.none"),
        );
    }
    let mut hover = None;
    let mut pointed = None;
    let mut top = GAP;
    for (index, row) in (0..).zip(&picture.rows) {
        let (name_ink, shape, ink) = if picture.changed == Some(index) {
            ("strong", "block", "inverse")
        } else {
            ("quiet", "pool", "")
        };
        let across = lanes_across(row, room);
        let first_slot = Rect::new(left, top, room / across as f64, LINE_PITCH);
        let lettering = Lettering::new(row, first_slot.width, LINE_PITCH);

        let mut layer = Canvas::default();
        cells::name(&mut layer, name_ink, top + 9.0, row, left);
        layer.text(
            "end small quiet",
            Point::new(stage.width, top + 9.0),
            lettering.kind(row),
        );
        for (place, lane) in (0..row.cells.len()).rev().enumerate() {
            let slot = first_slot.in_grid(place, across);
            let rect = Rect::new(slot.x, slot.y, slot.width - 1.0, slot.height - 1.0);
            layer.rect(shape, rect, 3.0);
            lettering.write(&mut layer, ink, rect, &row.cells[lane]);
            let editable = picture.slots.get(index as usize).map(|slots| &slots[lane]);
            slots::mark_if_edited(&mut layer, editable, rect);
            if stage.points_at(rect) {
                let detail = slots::tooltip(editable, Some(cells::detail(row, lane)));
                hover = Some(Hover::new(rect.centre(), Vec::from_iter(detail)));
                pointed = editable;
            }
        }
        canvas.layer(layer);
        top += GAP + LINE_PITCH * row.cells.len().div_ceil(across) as f64;
    }
    let two_rows = GAP + 2.0 * (GAP + LINE_PITCH);
    let mut drawing = stage.finish(canvas, top.max(two_rows), hover);
    drawing.open_on_click(pointed);
    drawing
}

/// A row takes one line, two or four: the fewest on which it can be read.
fn lanes_across(row: &Row, room: f64) -> usize {
    let across = |lines: usize| (row.cells.len() / lines).max(1);
    let mut lines = 1;
    while lines < 4 && !Lettering::is_comfortable(row, room / across(lines) as f64) {
        lines *= 2;
    }
    across(lines)
}
